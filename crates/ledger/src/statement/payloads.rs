//! The payloads. The meaning of a `v1` statement never changes.

use std::collections::BTreeSet;
use std::sync::Arc;

use pack_format::{
    Archive, Code, Digest, Error, Manifest, Namespace, Pack, PackName, Reach, Result, Version,
};
use serde::{Deserialize, Serialize};

use crate::proof::Head;
use crate::{Origin, PublicKey, Role};

/// Names the keys that govern a registry. The old and the new root keys sign it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct RootStatement {
    pub origin: Origin,
    /// Counts from 1.
    pub sequence: u64,
    /// The hash of the previous root's payload, so that pinning a root pins those before it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub previous: Option<Digest>,
    pub root: Role,
    /// The key that signs checkpoints.
    pub log_key: PublicKey,
    /// Unix seconds.
    pub expires: u64,
    /// The entries that the log goes on from, with a new log key. Nodes drop any others that they hold.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub restart: Option<Head>,
}

/// Names a namespace's keys. The root keys sign the first, and the owners each later one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct NamespaceStatement {
    pub origin: Origin,
    pub namespace: Namespace,
    /// Counts from 1 for each namespace.
    pub sequence: u64,
    /// Whether the root keys sign in place of owners who are lost.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub recovery: bool,
    pub owners: Role,
    pub publishers: Role,
    /// The threshold is the approvals that a release needs. Zero asks for no reviews.
    pub reviewers: Role,
    /// Keys that this statement takes out of use. What they signed stays good.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub retired: BTreeSet<PublicKey>,
    /// Keys that this statement revokes, for good.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub revoked: Vec<RevokedKey>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct RevokedKey {
    pub key: PublicKey,
    /// The log index from which the key's releases and approvals do not count.
    pub since: u64,
}

/// Publishes one version of a pack. The namespace's publishers sign it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct ReleaseStatement {
    pub origin: Origin,
    pub namespace: Namespace,
    pub name: PackName,
    pub version: Version,
    pub digest: Digest,
    /// The archive's unpacked size.
    pub size: u64,
    pub reach: Arc<Reach>,
}

/// Changes how a release is selected. Publishers or owners sign it; only owners revoke.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct StatusStatement {
    pub origin: Origin,
    pub namespace: Namespace,
    pub name: PackName,
    pub version: Version,
    /// Counts from 1 for each release.
    pub sequence: u64,
    pub change: StatusChange,
    /// Shown to whoever resolves or fetches the release.
    pub reason: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum StatusChange {
    Yank,
    Unyank,
    Deprecate,
    Revoke,
}

/// One reviewer's decision on a release that they did not sign.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct ReviewStatement {
    pub origin: Origin,
    pub namespace: Namespace,
    pub name: PackName,
    pub version: Version,
    pub digest: Digest,
    pub reviewer: PublicKey,
    /// Counts from 1 for each release and reviewer, so that reviewers never race each other.
    pub sequence: u64,
    pub decision: Decision,
    pub comment: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Decision {
    Approve,
    Reject,
}

impl std::fmt::Display for Decision {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(if *self == Self::Approve { "approval" } else { "rejection" })
    }
}

/// What a statement of a later kind or version must still say.
#[derive(Clone, Debug, Deserialize)]
pub struct UnknownStatement {
    pub origin: Origin,
    pub namespace: Namespace,
    pub name: Option<PackName>,
}

impl NamespaceStatement {
    pub fn roles(&self) -> [(&'static str, &Role); 3] {
        [("owners", &self.owners), ("publishers", &self.publishers), ("reviewers", &self.reviewers)]
    }

    /// The first statement of a namespace, whose owners start as its publishers too.
    pub fn claim(origin: Origin, namespace: Namespace, owners: Role) -> Self {
        let publishers = Role::any_of(owners.keys.iter().copied());
        let (reviewers, retired, revoked) = Default::default();
        Self {
            origin,
            namespace,
            sequence: 1,
            recovery: false,
            owners,
            publishers,
            reviewers,
            retired,
            revoked,
        }
    }
}

impl ReleaseStatement {
    pub fn of(origin: Origin, manifest: &Manifest, archive: &Archive) -> Self {
        Self {
            origin,
            namespace: manifest.name.namespace(),
            name: manifest.name.clone(),
            version: manifest.version.clone(),
            digest: archive.digest(),
            size: archive.size(),
            reach: manifest.reach().into(),
        }
    }

    /// Unpacks the archive that this statement signs, and checks that the pack inside says the same.
    pub fn read_archive(&self, packed: &[u8]) -> Result<(Archive, Pack)> {
        let archive = Archive::unpack_expecting(packed, self.digest, self.size)?;
        let pack = archive.read()?;
        self.require_describes(&archive, &pack).map(|()| (archive, pack))
    }

    /// Checks that an archive which is already unpacked is the one that this statement signs.
    pub fn require_describes(&self, archive: &Archive, pack: &Pack) -> Result<()> {
        archive.require(self.digest, self.size)?;
        let Manifest { name, version, .. } = &pack.manifest;
        let problem = if (name, version) != (&self.name, &self.version) {
            format!("the statement is for {self}, but the archive holds {pack}")
        } else if pack.manifest.reach() != *self.reach {
            format!("the hosts in the archive of {pack} are not those in its statement")
        } else {
            return Ok(());
        };
        Err(Error::new(Code::ManifestMismatch, problem)
            .hint("`b3pack sign` writes a statement that matches"))
    }
}

impl std::fmt::Display for ReleaseStatement {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} {}", self.name, self.version)
    }
}
