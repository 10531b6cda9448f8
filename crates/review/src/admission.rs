//! What admission requires of a new release's contents, once the ledger has accepted its statement. The registry
//! and a [rehearsal](crate::Rehearsal) both run it.

use pack_format::{Pack, Result};
use pack_ledger::{Ledger, Release, ReleaseStatement};

/// Whether the caller has already required that the pack has no lint errors.
#[derive(Clone, Copy, PartialEq)]
pub enum Lint {
    Pending,
    Passed,
}

/// Returns the release from which `statement` must be a large enough step. A new major version has none.
pub fn find_baseline<'a>(ledger: &'a Ledger, statement: &ReleaseStatement) -> Option<&'a Release> {
    ledger.history(&statement.name).ok()??.baseline_in_line(&statement.version)
}

/// Requires a clean pack, and then a version that covers its changes from the baseline.
pub fn require_admissible(
    pack: &Pack,
    lint: Lint,
    read_baseline: impl FnOnce() -> Result<Option<Pack>>,
) -> Result<()> {
    if lint == Lint::Pending {
        pack_check::require_clean(pack)?;
    }
    read_baseline()?.map_or(Ok(()), |baseline| pack_check::require_enough(&baseline, pack))
}
