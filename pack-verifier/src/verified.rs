use std::ops::Deref;

use pack_format::{Archive, Fields, Key, Pack};
use pack_ledger::Release;

use crate::Refusal;

/// A pack that its namespace's publishers signed, that the log holds, and that stood when it was
/// loaded. Only [`Verifier::load`](crate::Verifier::load) can make one.
///
/// It dereferences to the [`Pack`], for the manifest, actions, schemas and scripts.
pub struct VerifiedPack {
    pub(crate) release: Release,
    pub(crate) archive: Archive,
    pub(crate) pack: Pack,
    pub(crate) refused: Vec<Refusal>,
    pub(crate) warnings: Vec<String>,
}

impl VerifiedPack {
    /// The release's digest, reach, signers and status.
    pub fn release(&self) -> &Release {
        &self.release
    }

    /// Whether the pack may send a request to `url` or, with a `slot`, send that connection's
    /// credential there. `fields` are the connection's, for hosts such as `{site}.atlassian.net`.
    pub fn may_reach(&self, url: &str, slot: Option<&Key>, fields: &Fields) -> bool {
        url.parse().is_ok_and(|url| self.release.reach.allows(slot, &url, fields))
    }

    /// The files, byte for byte as they were signed.
    pub fn archive(&self) -> &Archive {
        &self.archive
    }

    /// The model alone, for a runtime to keep.
    pub fn into_pack(self) -> Pack {
        self.pack
    }

    /// Entries that the registry logged against the rules, and that were passed over. Report them.
    pub fn refused(&self) -> &[Refusal] {
        &self.refused
    }

    /// Those of its [`PackLog`](crate::PackLog::warnings).
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }
}

impl Deref for VerifiedPack {
    type Target = Pack;

    fn deref(&self) -> &Pack {
        &self.pack
    }
}

impl std::fmt::Debug for VerifiedPack {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "VerifiedPack({} {})", self.release, self.release.digest)
    }
}
