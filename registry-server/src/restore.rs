//! Fills empty storage from a mirror.

use std::path::Path;
use std::time::{Duration, UNIX_EPOCH};

use pack_format::archive::MAX_PACKED_BYTES;
use pack_format::{Code, Error, Result, json};
use pack_ledger::{Entry, Envelope, Payload, RootStatement, Statement};
use pack_verifier::{Auditor, Fault, Folder, Transport, Trust, Verifier};
use rayon::prelude::*;

use crate::blobs::Blobs;
use crate::database::Database;
use crate::{PRIVATE_MARK, Registry, Storage, blocking, now, pairing};

/// What a restore is asked for.
pub struct Restoring<'a> {
    pub mirror: &'a Path,
    /// How many of its entries, if not all.
    pub keep: Option<u64>,
    /// Whether the store may be another database's, which can then no longer be served.
    pub takes_over: bool,
}

/// What a restore brought back.
pub struct Restored {
    pub entries: u64,
    /// The mirror's root statements, which may be more than the entries have.
    pub roots: Vec<Envelope>,
    /// The archives that the mirror lacks or has damaged. Publishing one again mends it.
    pub lost: Vec<Fault>,
    /// Whether the mirror or the store was a private registry's.
    pub is_private: bool,
}

/// The entries to keep, each of which the ledger takes.
struct Audited {
    entries: Vec<String>,
    lost: Vec<Fault>,
}

impl Registry {
    /// Audits a mirror, then stores its entries with their archives. `scratch` is a folder for the
    /// verifier's cache.
    pub async fn restore(
        storage: &Storage,
        Restoring { mirror, keep, takes_over }: Restoring<'_>,
        trust: &Trust,
        scratch: &Path,
    ) -> Result<Restored> {
        let folder = Folder(mirror.to_owned());
        let roots = folder.get("log/roots", Verifier::MAX_ROOTS_BYTES)?.unwrap_or_default();
        let roots: Vec<Envelope> = serde_json::from_slice(&roots).unwrap_or_default();
        let verifier = open_backup(&folder, &roots, trust, scratch)?;
        let Audited { entries, lost } = blocking(move || audit(&verifier, keep)).await?;
        let (blobs, database) =
            (Blobs::create(&storage.store).await?, Database::open(&storage.database).await?);
        let stored = async {
            database.require_empty().await.map_err(|error| match error.code {
                Code::OutputExists => error.hint(
                    "use an empty database; if a restore filled this one, go on with `b3pack registry rotate DIR --restart`",
                ),
                _ => error,
            })?;
            require_store_as_asked(&blobs, takes_over).await?;
            if mirror.join(PRIVATE_MARK).exists() {
                blobs.mark_private().await?;
            }
            for (index, entry) in (0..).zip(&entries) {
                if let Statement::Release(release) =
                    Statement::open(&Entry::parse(entry.as_bytes())?.envelope)?
                    && !lost.iter().any(|fault| fault.index == Some(index))
                    && let Some(packed) =
                        folder.get(&release.digest.blob_path(), MAX_PACKED_BYTES)?
                {
                    blobs.put(release.digest, packed.into()).await?;
                }
            }
            pairing::start(&database, &blobs, &entries).await?;
            blobs.is_marked_private().await
        };
        let outcome = stored.await;
        database.close().await;
        outcome.map(|is_private| Restored {
            entries: entries.len() as u64,
            roots,
            lost,
            is_private,
        })
    }
}

async fn require_store_as_asked(blobs: &Blobs, takes_over: bool) -> Result<()> {
    match (pairing::is_taken(blobs).await?, takes_over) {
        (true, false) => Err(Error::new(Code::OutputExists, "the store belongs to another database")
            .hint("use a new `--store`; if that database is lost for good, pass `--take-over-store`")),
        (false, true) => Err(Error::new(Code::Usage, "the store has no database to take it over from")
            .hint("name the registry's own folder, or the `--store` that holds its `blobs/`; a new store needs no `--take-over-store`")),
        _ => Ok(()),
    }
}

/// A mirror, as if it had only the first of its root statements.
struct Backup {
    folder: Folder,
    roots: Vec<Envelope>,
}

impl Transport for Backup {
    fn get(&self, path: &str, max_bytes: u64) -> Result<Option<Vec<u8>>> {
        match path {
            "log/roots" => Ok(Some(json::to_bytes(&self.roots))),
            _ => self.folder.get(path, max_bytes),
        }
    }

    fn is_live(&self) -> bool {
        false
    }
}

/// A run of `mirror` that was cut short may have left root statements that its checkpoint lacks.
fn open_backup(
    folder: &Folder,
    roots: &[Envelope],
    trust: &Trust,
    scratch: &Path,
) -> Result<Verifier> {
    let open = |roots: &[Envelope]| {
        // A backup is judged as of when its root was last good, because only a restored registry can renew it.
        let expiry =
            roots.last().and_then(|root| RootStatement::open(root).ok()).map(|it| it.expires);
        let time = UNIX_EPOCH + Duration::from_secs(now().min(expiry.unwrap_or(u64::MAX)));
        let backup = Backup { folder: folder.clone(), roots: roots.to_vec() };
        let trust = Trust::new(trust.origin().clone(), trust.root().clone())?;
        let verifier = Verifier::open(trust, backup, scratch)?.with_clock(move || time);
        verifier.sync().map(|_| verifier)
    };
    open(roots).or_else(|error| {
        (1..roots.len()).rev().find_map(|count| open(&roots[..count]).ok()).ok_or(error)
    })
}

fn audit(verifier: &Verifier, keep: Option<u64>) -> Result<Audited> {
    let mut auditor = Auditor::new(verifier);
    let size = auditor.run()?.size;
    let size = keep.map_or(size, |keep| keep.min(size));
    let entries: Vec<_> = auditor.log().entries(0..size).collect();
    let faults = auditor.report().faults.iter().filter(|it| it.index.is_some_and(|at| at < size));
    let (lost, refused): (Vec<_>, Vec<_>) = faults.cloned().partition(|fault| fault.is_of_archive);
    // The registry trusts its database's signatures, so it takes only what admission would have left.
    let is_padded =
        |entry: &&[u8]| !Entry::parse(entry).is_ok_and(|it| it.envelope.is_signed_as_labelled());
    let padded = entries.par_iter().position_first(is_padded).map(|index| index as u64);
    let padded = padded.map(|index| (index, "it has a signature that is not what it says"));
    let refused = refused.iter().filter_map(|fault| Some((fault.index?, fault.message.as_str())));
    match refused.chain(padded).min_by_key(|(index, _)| *index) {
        Some((index, problem)) => Err(Error::new(
            Code::LogInvalid,
            format!("no honest registry logged entry {index} of the mirror: {problem}"),
        )
        .hint(format!("pass `--entries {index}` to restore only the entries before it"))),
        None => {
            let text = |entry| String::from_utf8_lossy(entry).into_owned();
            Ok(Audited { entries: entries.into_iter().map(text).collect(), lost })
        }
    }
}
