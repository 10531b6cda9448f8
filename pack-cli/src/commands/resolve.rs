use pack_format::Reference;
use pack_ledger::ReleaseSummary;

use crate::context::Context;
use crate::failure::Outcome;
use crate::output::Report;
use crate::remote::{Remote, warn_of_status};

/// Say which release a reference selects
#[derive(clap::Args)]
pub struct Args {
    /// A reference, such as io.b3os/github@1
    #[arg(value_name = "REF")]
    reference: String,
}

impl Args {
    pub fn run(self, context: &Context) -> Outcome {
        let reference: Reference = self.reference.parse()?;
        let remote = Remote::sync_locked(context)?;
        let log = remote.log_of(&reference.pack)?;
        let release = log.resolve(&reference.selector)?;
        if reference.action.is_some() {
            // Only the archive says which actions there are.
            remote.verifier.load(&reference)?;
        }
        warn_of_status(release);
        context.report(&release.summary())
    }
}

impl Report for ReleaseSummary<'_> {
    fn lines(&self) -> Vec<String> {
        vec![format!("{} {} {}", self.name, self.version, self.digest)]
    }
}
