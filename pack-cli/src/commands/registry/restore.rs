use std::path::PathBuf;

use pack_format::{Code, Error, Result};
use pack_verifier::Fault;
use registry_server::{Registry, Restored, Restoring};
use serde::Serialize;

use crate::context::Context;
use crate::failure::Outcome;
use crate::files;
use crate::output::{Report, messages};
use crate::registry_dir::RegistryDir;

/// Rebuild a registry from a mirror, which is audited against --trust first
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    dir: RegistryDir,
    /// The folder that `b3pack mirror` wrote
    #[arg(long, value_name = "MIRROR")]
    from: PathBuf,
    /// Keep only this many entries, and leave out those that came after
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    entries: Option<u64>,
    /// Use the store of a database that is lost for good
    #[arg(long)]
    take_over_store: bool,
}

#[derive(Serialize)]
struct Outline {
    dir: String,
    entries: u64,
    lost: Vec<Fault>,
    needs_restart: bool,
    private: bool,
}

impl Args {
    pub async fn run(self, context: &Context) -> Outcome {
        let (trust, path) = (context.trust()?, &self.dir.dir);
        if !self.from.is_dir() {
            let error = Error::new(Code::Usage, "`--from` is not a folder");
            return Err(error
                .hint("`b3pack mirror DIR` copies a registry or a served mirror to one")
                .into());
        }
        // With its old key, a registry that lacks entries would start, and fork its own log.
        let (storage, has_key) = (self.dir.storage()?, !self.dir.log_keys()()?.is_empty());
        if has_key && !storage.notes_what_it_signed() {
            let error =
                Error::new(Code::OutputExists, format!("{} has a log key already", path.display()));
            return Err(error.hint("restore into a new folder").into());
        }
        std::fs::create_dir_all(path).map_err(Error::io("create", path))?;
        let scratch = tempfile::tempdir_in(path).map_err(Error::io("write", path))?;
        let asked =
            Restoring { mirror: &self.from, keep: self.entries, takes_over: self.take_over_store };
        let restored = Registry::restore(&storage, asked, &trust, scratch.path()).await;
        drop(scratch);
        let Restored { entries, roots, lost, is_private } =
            restored.inspect_err(|_| _ = std::fs::remove_dir(path))?;
        self.dir.save_roots_if_more(&roots)?;
        if files::require_absent(&self.dir.trust_file()).is_ok() {
            self.dir.save_trust(trust.origin(), trust.root())?;
        }
        for fault in &lost {
            messages::warning(format!(
                "{}; publishing its signed archive file again mends it",
                fault.message
            ));
        }
        let needs_restart = !has_key || !self.can_go_on().await?;
        let dir = path.display().to_string();
        context.report(&Outline { dir, entries, lost, needs_restart, private: is_private })
    }

    /// Whether the folder's key and the restored log are those that nodes last saw.
    async fn can_go_on(&self) -> Result<bool> {
        let registry = self.dir.load().await?;
        let log_key = registry.standing().0.current().map(|root| root.log_key);
        registry.close().await;
        Ok(registry.require_whole().is_ok()
            && log_key.is_some_and(|it| registry.log_key(&it).is_ok()))
    }
}

impl Report for Outline {
    fn lines(&self) -> Vec<String> {
        let Self { dir, entries, .. } = self;
        let next = match self.needs_restart {
            true => format!(
                "it needs a new log key: b3pack registry rotate {dir} --restart --root-key KEY"
            ),
            false => "it has all that the registry signed, and can be served".into(),
        };
        let access = match self.private {
            true => format!(
                "it is private, and needs new tokens: b3pack registry token {dir} --name NAME"
            ),
            false => "it is public, unless you make a token or serve it with `--private`".into(),
        };
        vec![format!("restored {entries} entries to {dir}"), next, access]
    }
}
