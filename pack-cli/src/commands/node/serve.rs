use std::path::Path;

use pack_node::Settings;
use pack_verifier::Lock;

use crate::context::Context;
use crate::failure::Outcome;
use crate::node_dir::NodeDir;
use crate::node_options::{NodeOptions, period};
use crate::remote::Remote;
use crate::serving::{self, Listening, ServerOptions};
use crate::settings::DEFAULT_LOCK_FILE;

/// Follow a registry and serve its actions, until Ctrl-C or SIGTERM
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    dir: NodeDir,
    #[arg(long, default_value = "127.0.0.1:7700", value_name = "ADDR")]
    listen: String,
    /// How often to ask the registry for news
    #[arg(long, default_value = "10s", value_name = "TIME", value_parser = period)]
    sync_interval: humantime::Duration,
    #[command(flatten)]
    options: NodeOptions,
    #[command(flatten)]
    server: ServerOptions,
}

impl Args {
    pub async fn run(self, context: &Context) -> Outcome {
        self.server.start_log();
        let given = context.settings()?;
        let cache = given.cache.as_ref().map_or(self.dir.cache(), Into::into);
        // A server's working directory is incidental, and a lock file there would stop every pack that it lacks.
        let lock_file = given.lock.as_ref().and_then(|_| given.find_lock_file());
        if given.lock.is_none() && !given.no_lock && Path::new(DEFAULT_LOCK_FILE).exists() {
            tracing::warn!("the node does not use {DEFAULT_LOCK_FILE} unless `--lock` names it");
        }
        let verifier =
            Remote::in_cache(context, lock_file.as_ref().map(Lock::read).transpose()?, &cache)?
                .verifier;
        let (door, address) = self.server.listen(&self.listen).await?;
        let settings =
            Settings { lock_file, ..self.options.settings(context, address, *self.sync_interval)? };
        let node = self.dir.open(self.dir.database().await?, verifier, settings).await?;
        let stop = serving::stop_requested();
        context.report(&Listening::on(address))?;
        Ok(pack_node::serve(node, door, stop).await?)
    }
}
