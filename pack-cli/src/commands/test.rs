use std::path::PathBuf;

use pack_format::{Code, Error, PackName};
use serde::Serialize;

use crate::cases::{Failed, Tested};
use crate::context::Context;
use crate::failure::{Failure, Outcome};
use crate::output::{Report, joined};
use crate::sources::{self, Folder};

/// Run the cases in a pack's tests folder through the real runtime, with no network
#[derive(clap::Args)]
pub struct Args {
    /// Packs' folders, or a folder of packs
    #[arg(default_value = ".", value_name = "DIR")]
    dirs: Vec<PathBuf>,
    /// Only the cases whose name or action holds this
    #[arg(long, value_name = "WORDS")]
    only: Option<String>,
}

#[derive(Serialize)]
struct Run {
    ok: bool,
    packs: Vec<Row>,
}

#[derive(Serialize)]
struct Row {
    name: PackName,
    #[serde(flatten)]
    tested: Tested,
}

impl Args {
    pub fn run(self, context: &Context) -> Outcome {
        let test = |dir: &PathBuf| -> Outcome<_> {
            let folder = Folder::read_clean(dir)?;
            let tested = Tested::run(dir, &folder.source, self.only.as_deref())?;
            Ok(Row { name: folder.pack().manifest.name.clone(), tested })
        };
        let packs = sources::expand(&self.dirs).iter().map(test).collect::<Outcome<Vec<_>>>()?;
        let ok = packs.iter().all(|pack| pack.tested.failures.is_empty());
        if ok && self.only.is_some() && packs.iter().all(|pack| pack.tested.passed == 0) {
            return Err(Error::new(Code::Usage, "`--only` matches no case")
                .hint("give words from a case's name, or an action's")
                .into());
        }
        context.report(&Run { ok, packs })?;
        if ok { Ok(()) } else { Err(Failure::Findings) }
    }
}

impl Report for Run {
    fn lines(&self) -> Vec<String> {
        let of_pack = |Row { name, tested }: &Row| {
            let untested = (!tested.untested.is_empty())
                .then(|| format!("; no case calls {}", joined(&tested.untested)));
            let summary = format!("{name}: {}{}", tested.summary(), untested.unwrap_or_default());
            tested.failures.iter().flat_map(Failed::lines).chain([summary]).collect::<Vec<_>>()
        };
        self.packs.iter().flat_map(of_pack).collect()
    }
}
