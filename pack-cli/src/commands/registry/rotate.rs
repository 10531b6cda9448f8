use std::path::PathBuf;
use std::time::Duration;

use pack_format::{Code, Error, Result};
use pack_ledger::{Envelope, Payload, PublicKey, Role, RootStatement, SecretKey};
use pack_review::timestamp;
use registry_server::Registry;
use serde::Serialize;

use crate::commands::sign::{envelope_text, read_envelope};
use crate::context::Context;
use crate::failure::Outcome;
use crate::files::{self, Kind};
use crate::keys::{self, Signer};
use crate::output::Report;
use crate::registry_dir::{self, ROOT_LIFETIME, RegistryDir};

/// Renew the root statement with a new log key. A server that is running takes it up by itself
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    dir: RegistryDir,
    /// A root key to sign with. Enough of the old keys must sign, and enough of the new [default: --key]
    #[arg(long = "root-key", value_name = "KEY")]
    root_keys: Vec<String>,
    #[command(flatten)]
    changes: Changes,
    /// Write the statement for the root keys to sign elsewhere, and log nothing yet
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Log a statement that was written with --out and signed
    #[arg(long, value_name = "FILE", conflicts_with_all = ["out", "root_keys", "Changes"])]
    signed: Option<PathBuf>,
}

#[derive(clap::Args)]
struct Changes {
    /// After a stolen server or a restore: have nodes drop any entries that this database lacks
    #[arg(long)]
    restart: bool,
    /// A copy of log/roots, for root statements that this database has lost [default: DIR/roots.json]
    #[arg(long, value_name = "FILE", requires = "restart")]
    roots: Option<PathBuf>,
    /// Renew the statement, and go on with the log key that it names
    #[arg(long, conflicts_with = "restart")]
    keep_log_key: bool,
    #[arg(long, value_name = "PUB")]
    add_root: Vec<String>,
    #[arg(long, value_name = "PUB")]
    retire_root: Vec<String>,
    /// How many root keys must sign from now on
    #[arg(long, value_name = "N")]
    root_threshold: Option<usize>,
    /// How long the new statement is good for
    #[arg(long, default_value = ROOT_LIFETIME, value_name = "TIME")]
    #[arg(value_parser = humantime::parse_duration)]
    expires_in: Duration,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Rotation {
    Logged { index: u64, sequence: u64, log_key: PublicKey, expires: String, restart: Option<u64> },
    Written { path: String },
}

impl Args {
    pub async fn run(self, context: &Context) -> Outcome {
        let registry = self.dir.load().await?;
        let rotation = match &self.signed {
            Some(path) => self.log(&registry, &read_envelope(path)?).await,
            None => self.rotate(context, &registry).await,
        };
        registry.close().await;
        context.report(&rotation?)
    }

    async fn rotate(&self, context: &Context, registry: &Registry) -> Result<Rotation> {
        self.log_lost_roots(registry).await?;
        let new_key = (!self.changes.keep_log_key).then(SecretKey::generate);
        let statement = self.changes.next_statement(registry, new_key.as_ref())?;
        let mut envelope = Envelope::of(&statement);
        match (self.root_keys.is_empty(), context.settings()?.key.is_some()) {
            (true, true) => envelope = context.key()?.sign(envelope)?,
            (true, false) if self.out.is_none() => {
                return Err(Error::new(Code::Usage, "this command needs `--root-key KEY`")
                    .hint("or pass `--out FILE`, for the root keys to sign elsewhere"));
            }
            _ => {}
        }
        let signers =
            self.root_keys.iter().map(|key| Signer::read(key)).collect::<Result<Vec<_>>>()?;
        let envelope = keys::sign_with_all(envelope, &signers)?;
        match &self.out {
            Some(out) => files::require_absent(out)?,
            None => {
                _ = registry
                    .check(&envelope)
                    .await
                    .map_err(crate::commands::submit::suggest_out_option)?
            }
        }
        // A log whose key was lost could never be served, so the key is saved first.
        new_key.map_or(Ok(()), |key| self.dir.save_log_key(&key))?;
        let Some(out) = &self.out else { return self.log(registry, &envelope).await };
        files::create(&[(out, envelope_text(&envelope).as_bytes(), Kind::Original)])?;
        Ok(Rotation::Written { path: out.display().to_string() })
    }

    async fn log_lost_roots(&self, registry: &Registry) -> Result<()> {
        let own = Some(self.dir.roots_file()).filter(|path| path.exists());
        let Some(path) = self.changes.roots.clone().or(own) else { return Ok(()) };
        let unusable = |code, problem: &str| Error::new(code, problem).about(path.display());
        let known: Vec<Envelope> =
            serde_json::from_str(&files::read_text(&path)?).map_err(|_| {
                unusable(Code::StatementInvalid, "this is not a list of root statements")
                    .hint("name a copy of `log/roots`")
            })?;
        registry
            .recover_lost_roots(&known, self.changes.restart)
            .await
            .map_err(|error| error.about(path.display()))
    }

    async fn log(&self, registry: &Registry, envelope: &Envelope) -> Result<Rotation> {
        let root = RootStatement::open(envelope)?;
        let index = registry.submit(envelope).await?.index;
        self.dir.save_roots(&registry.standing().0.envelopes())?;
        self.dir.save_trust(&root.origin, &root.root)?;
        let RootStatement { sequence, log_key, expires, restart, .. } = root;
        let (expires, restart) = (timestamp(expires), restart.map(|head| head.size));
        Ok(Rotation::Logged { index, sequence, log_key, expires, restart })
    }
}

impl Changes {
    fn next_statement(
        &self,
        registry: &Registry,
        new_key: Option<&SecretKey>,
    ) -> Result<RootStatement> {
        let draft = registry.draft_next_root(self.restart)?;
        Ok(RootStatement {
            root: self.next_role(&draft.root)?,
            log_key: new_key.map_or(draft.log_key, SecretKey::public),
            expires: registry_dir::expiry(self.expires_in)?,
            ..draft
        })
    }

    fn next_role(&self, present: &Role) -> Result<Role> {
        let retired = keys::read_all_public(&self.retire_root)?;
        if let Some(key) = retired.difference(&present.keys).next() {
            return Err(Error::new(Code::KeyInvalid, format!("{key} is not a root key"))
                .hint("the registry's `trust.toml` lists them"));
        }
        let keys = &(&present.keys - &retired) | &keys::read_all_public(&self.add_root)?;
        let role = Role { keys, threshold: self.root_threshold.unwrap_or(present.threshold) };
        role.validate("the root keys", 1)
            .map_err(|error| Error::new(Code::Usage, error.message))?;
        Ok(role)
    }
}

impl Report for Rotation {
    fn lines(&self) -> Vec<String> {
        match self {
            Self::Written { path } => vec![format!(
                "wrote {path}; sign it with `b3pack sign`, then log it with `b3pack registry rotate DIR --signed {path}`"
            )],
            Self::Logged { index, sequence, log_key, expires, restart } => {
                let logged = format!(
                    "logged root statement {sequence} as entry {index}, good until {expires}"
                );
                let restarted =
                    restart.map(|size| format!("nodes go on from the first {size} entries"));
                [logged, format!("the log key is {log_key}")].into_iter().chain(restarted).collect()
            }
        }
    }
}
