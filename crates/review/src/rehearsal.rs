//! Runs the registry's admission on a copy of the verified log, with no key and no upload.

use std::collections::HashMap;

use pack_format::{Archive, Code, Digest, Error, Manifest, Pack, PackName, Result};
use pack_ledger::{History, Ledger, Release, ReleaseStatement, Status};

use crate::admission::{Lint, find_baseline, require_admissible};

/// What a registry has published.
pub trait ReleaseSource {
    /// Returns a ledger with at least the entries about the pack and its namespace.
    fn read_ledger(&self, name: &PackName) -> Result<Ledger>;
    fn read_pack(&self, release: &Release) -> Result<Pack>;
}

pub struct Rehearsal<'a> {
    source: &'a dyn ReleaseSource,
    /// Each pack's ledger, as it would be after the releases so far.
    ledgers: HashMap<PackName, Ledger>,
    /// One release may be the baseline of the next.
    admitted: HashMap<Digest, Pack>,
}

/// How a release would stand in the log.
pub struct Standing {
    pub release: Release,
    pub is_new: bool,
}

impl<'a> Rehearsal<'a> {
    pub fn new(source: &'a dyn ReleaseSource) -> Self {
        Self { source, ledgers: HashMap::new(), admitted: HashMap::new() }
    }

    pub fn get_ledger(&mut self, name: &PackName) -> Result<&Ledger> {
        if !self.ledgers.contains_key(name) {
            self.ledgers.insert(name.clone(), self.source.read_ledger(name)?);
        }
        Ok(&self.ledgers[name])
    }

    /// All of admission but the signatures and lint.
    pub fn admit(&mut self, statement: &ReleaseStatement, pack: &Pack) -> Result<Standing> {
        let judged = self.judge(statement, pack)?;
        self.accept(judged, pack, Lint::Passed)
    }

    /// The rest of [`admit`](Self::admit), for what [`judge`](Self::judge) has just given.
    pub fn accept(
        &mut self,
        (after, standing): (Ledger, Standing),
        pack: &Pack,
        lint: Lint,
    ) -> Result<Standing> {
        let statement = &standing.release;
        if standing.is_new {
            let read_pack = |release: &Release| {
                self.admitted
                    .get(&release.digest)
                    .cloned()
                    .map_or_else(|| self.source.read_pack(release), Ok)
            };
            require_admissible(pack, lint, || {
                find_baseline(&self.ledgers[&statement.name], statement).map(read_pack).transpose()
            })?;
            self.ledgers.insert(statement.name.clone(), after);
            self.admitted.insert(statement.digest, pack.clone());
        }
        Ok(standing)
    }

    /// The ledger's part of admission, and the ledger as it would be after.
    pub fn judge(
        &mut self,
        statement: &ReleaseStatement,
        pack: &Pack,
    ) -> Result<(Ledger, Standing)> {
        let before = self.get_ledger(&statement.name)?;
        let (history, mut after) = (before.history(&statement.name)?, before.clone());
        let is_new = history.is_none_or(|history| history.get(&statement.version).is_none());
        let release =
            after.rehearse(statement).map_err(|error| with_gains(error, pack, history))?;
        Ok((after, Standing { release, is_new }))
    }

    /// Whether a release with this manifest would wait for reviewers.
    pub fn would_hold(&self, manifest: &Manifest) -> bool {
        let status = || {
            let mut ledger = self.ledgers.get(&manifest.name)?.clone();
            let statement = ReleaseStatement::of(
                ledger.origin().clone(),
                manifest,
                &Archive::of_files(Vec::new()).ok()?,
            );
            Some(ledger.rehearse(&statement).ok()?.status)
        };
        status() == Some(Status::Held)
    }
}

/// The ledger knows reaches but no files. This adds where the pack spells each host that it gains.
fn with_gains(error: Error, pack: &Pack, history: Option<&History>) -> Error {
    let (manifest, reach) = (&pack.manifest, pack.manifest.reach());
    let limits = history.filter(|_| error.code == Code::MajorVersionRequired).into_iter();
    let limit = limits
        .flat_map(|history| history.limits(&manifest.version))
        .find(|limit| !reach.is_within(&limit.reach));
    let Some(limit) = limit else { return error };
    let (rule, label) = (error.code.as_str(), format!("{} could not reach this", limit.version));
    error.findings(
        reach
            .gains_over(&limit.reach)
            .map(|gain| manifest.locate(gain).error(rule, &label))
            .collect(),
    )
}
