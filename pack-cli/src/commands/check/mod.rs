mod report;

use std::path::{Path, PathBuf};

use pack_format::{Archive, Code, Error, Level, Manifest, Result};
use pack_ledger::{ReleaseStatement, Status};
use pack_review::ReachChange;
use pack_review::Rehearsal;
use pack_source::Source;

use crate::cases::Tested;
use crate::changes::{Changes, Format};
use crate::context::Context;
use crate::failure::{Failure, Outcome};
use crate::remote::Remote;
use crate::sources;
use report::{Checked, Checks, Verdict};

/// For a pull request, with no key: lint, tests, whether each version is enough, how reach changes, and
/// what will be held for review
#[derive(clap::Args)]
pub struct Args {
    /// Packs' folders, or a folder of packs
    #[arg(default_value = ".", value_name = "DIR")]
    dirs: Vec<PathBuf>,
    /// Markdown is for a comment or a job summary
    #[arg(long, default_value = "text")]
    format: Format,
}

impl Args {
    pub fn run(self, context: &Context) -> Outcome {
        let remote = Remote::synced(context)?;
        let mut rehearsal = Rehearsal::new(&remote);
        let check = |dir: &PathBuf| check(context, &remote, &mut rehearsal, dir);
        let packs = sources::expand(&self.dirs).iter().map(check).collect::<Result<Vec<_>>>()?;
        let ok = packs.iter().all(|pack| pack.verdict != Verdict::Refused);
        context.report_as(self.format, &Checks { ok, packs })?;
        if ok { Ok(()) } else { Err(Failure::Findings) }
    }
}

fn check(
    context: &Context,
    remote: &Remote,
    rehearsal: &mut Rehearsal,
    dir: &Path,
) -> Result<Checked> {
    let source = Source::read(dir)?;
    let mut checked = Checked::refused(dir);
    if source.problems.is_empty() {
        let pack = &source.pack;
        (checked.name, checked.version) =
            (Some(pack.manifest.name.clone()), Some(pack.manifest.version.clone()));
        let statement =
            ReleaseStatement::of(context.origin(None)?, &pack.manifest, &Archive::of(pack)?);
        match as_refusal(rehearsal.admit(&statement, pack))? {
            Ok(standing) if !standing.is_new => {
                // Tests are no part of a release, so a change may be to them alone.
                return Ok(checked.with_tests(Verdict::Unchanged, Tested::run(dir, &source, None)?));
            }
            Ok(standing) => {
                (checked.verdict, checked.held) =
                    (Verdict::Ready, standing.release.status == Status::Held)
            }
            Err(error) => checked.error = Some(error),
        }
        compare(remote, rehearsal, &source, &mut checked)?;
    }
    checked.findings = sources::findings(&source);
    if sources::count_errors(&checked.findings) > 0 {
        return Ok(Checked { verdict: Verdict::Refused, ..checked });
    }
    let verdict = checked.verdict;
    Ok(checked.with_tests(verdict, Tested::run(dir, &source, None)?))
}

/// Adds what changed and, if the version is refused, the one that would do.
fn compare(
    remote: &Remote,
    rehearsal: &Rehearsal,
    source: &Source,
    checked: &mut Checked,
) -> Result<()> {
    let (pack, log) = (&source.pack, remote.verifier.log_of(&source.pack.manifest.name)?);
    let (history, version) = (log.history(), &pack.manifest.version);
    let old = history.get(version).or_else(|| history.baseline(version));
    checked.against = old.map(|old| old.version.clone());
    checked.reach = ReachChange::between(old.map(|it| &*it.reach), &pack.manifest.reach());
    if let Some(old) = old {
        let diff = pack_check::diff(&remote.verifier.inspect(old)?.1, pack);
        checked.changes = Changes::of(diff, Level::Major, Some(source));
    }
    if checked.error.as_ref().is_some_and(|error| error.code != Code::NamespaceNotFound) {
        match as_refusal(remote.next_version(pack, history, Level::Major))? {
            Ok(bump) => {
                let bumped = Manifest { version: bump.version.clone(), ..pack.manifest.clone() };
                checked.held = rehearsal.would_hold(&bumped);
                checked.needs = Some(bump.version);
            }
            Err(error) => checked.error = Some(error),
        }
    }
    Ok(())
}

/// Sets a refusal of the pack apart from a failure to find out.
fn as_refusal<T>(outcome: Result<T>) -> Result<Result<T, Error>> {
    match outcome {
        Err(error) if Failure::status_of(&error) != 1 => Err(error),
        outcome => Ok(outcome),
    }
}
