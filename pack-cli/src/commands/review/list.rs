use pack_format::{Namespace, PackName, Result};
use pack_review::Held;
use rayon::prelude::*;
use serde::Serialize;

use crate::context::Context;
use crate::failure::Outcome;
use crate::output::{Report, messages, table};
use crate::remote::{Remote, skip_unreadable};

/// List the releases that are held, the oldest first
#[derive(clap::Args)]
pub struct Args {
    /// Only this namespace's
    #[arg(value_name = "NS")]
    namespace: Option<String>,
}

#[derive(Serialize)]
struct Queue {
    releases: Vec<Held>,
}

impl Args {
    pub fn run(self, context: &Context) -> Outcome {
        let namespace: Option<Namespace> = self.namespace.as_deref().map(str::parse).transpose()?;
        let remote = Remote::synced(context)?;
        let mut names = remote.verifier.packs()?;
        if let Some(namespace) = namespace {
            remote.verifier.keys_of(&namespace)?;
            names.retain(|name| name.namespace() == namespace);
        }
        let held = names.into_par_iter().map(|name| held_releases(&remote, &name));
        let mut releases: Vec<_> =
            held.collect::<Result<Vec<_>>>()?.into_iter().flatten().collect();
        releases.sort_by_key(|release| release.index);
        if releases.is_empty() {
            messages::note("no release is held");
        }
        context.report(&Queue { releases })
    }
}

fn held_releases(remote: &Remote, name: &PackName) -> Result<Vec<Held>> {
    let Some(log) = skip_unreadable(remote.log_of(name))? else { return Ok(Vec::new()) };
    Ok(log.keys().into_iter().flat_map(|keys| Held::all(log.history(), keys)).collect())
}

impl Report for Queue {
    fn lines(&self) -> Vec<String> {
        let rows = self.releases.iter().map(|it| {
            let rejected = match &it.rejected {
                Some(version) if *version != it.version => {
                    format!(", follows the rejected {version}")
                }
                Some(_) => ", rejected".to_owned(),
                None => String::new(),
            };
            let approvals = format!("{} of {}{rejected}", it.approvals, it.approvals_needed);
            [format!("{}@{}", it.name, it.version), approvals, it.reach.sentences().join("; ")]
        });
        let heading = (!self.releases.is_empty())
            .then(|| ["release", "approvals", "reach"].map(str::to_owned));
        table(heading.into_iter().chain(rows))
    }
}
