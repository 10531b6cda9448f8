use std::path::PathBuf;

use pack_source::{Diagnostic, Source};
use serde::Serialize;

use crate::context::Context;
use crate::failure::{Failure, Outcome};
use crate::output::{self, ci, counted, messages};
use crate::sources;

/// Find the mistakes in packs
#[derive(clap::Args)]
pub struct Args {
    /// Packs' folders, or a folder of packs
    #[arg(default_value = ".", value_name = "DIR")]
    dirs: Vec<PathBuf>,
    #[arg(long, default_value = "text")]
    format: Format,
    /// Exit with 1 for a warning too
    #[arg(long)]
    strict: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
    /// SARIF 2.1.0, for code scanning
    Sarif,
    /// Annotations for GitHub Actions
    Github,
}

#[derive(Serialize)]
struct Findings<'a> {
    findings: &'a [Diagnostic],
}

impl Args {
    pub fn run(self, context: &Context) -> Outcome {
        let (dirs, mut findings) = (sources::expand(&self.dirs), Vec::new());
        for dir in &dirs {
            findings.extend(sources::findings(&Source::read(dir)?));
        }
        let errors = sources::count_errors(&findings);
        match if context.json { Format::Json } else { self.format } {
            Format::Json => output::json(&Findings { findings: &findings })?,
            Format::Sarif => output::json(&ci::sarif(&findings))?,
            Format::Github => {
                output::lines(&Vec::from_iter(findings.iter().map(ci::github_annotation)))?
            }
            Format::Text => {
                messages::findings(anstream::stdout(), &findings);
                let (packs, warnings) =
                    (counted(dirs.len(), "pack"), counted(findings.len() - errors, "warning"));
                let help =
                    if findings.is_empty() { "" } else { "; `b3pack explain RULE` says more" };
                messages::note(format!(
                    "checked {packs}: {}, {warnings}{help}",
                    counted(errors, "error")
                ));
            }
        }
        if errors > 0 || self.strict && !findings.is_empty() {
            Err(Failure::Findings)
        } else {
            Ok(())
        }
    }
}
