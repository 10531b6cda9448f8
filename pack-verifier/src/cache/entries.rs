//! Writes and reads the log's entries.

use std::collections::{BTreeMap, HashSet};
use std::fs::File;
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::PathBuf;

use pack_format::{Error, Result};
use pack_ledger::tile::{self, LENGTH_BYTES};
use pack_ledger::tree::{Frontier, Hash, leaf_hash};
use pack_ledger::{Entry, Log, Subject};
use rayon::prelude::*;

use super::index::{Record, Tag};
use super::{Cache, Stored, damaged, open_at, read_to};

/// A run of entries, each behind its length, hashed and ready to be filed.
pub struct Batch {
    bytes: Vec<u8>,
    pub entries: Vec<Hashed>,
    /// The root of the run, if it fills a bundle.
    root: Option<Hash>,
}

pub struct Hashed {
    length: usize,
    pub leaf: Hash,
    pub subject: Option<(Tag, Subject)>,
}

impl Hashed {
    fn of(entry: &[u8]) -> Self {
        let subject = Entry::parse(entry).ok().and_then(|entry| Subject::of(&entry.envelope));
        let subject = subject.map(|subject| (Tag::of(&subject), subject));
        Self { length: entry.len(), leaf: leaf_hash(entry), subject }
    }
}

impl Batch {
    /// The first `width` entries of a bundle, or `None` if it is malformed or has fewer.
    pub fn of_bundle(mut bytes: Vec<u8>, width: u64) -> Option<Self> {
        let entries: Vec<_> = tile::split_bundle(&bytes)?
            .get(..width as usize)?
            .iter()
            .copied()
            .map(Hashed::of)
            .collect();
        bytes.truncate(stored_length(&entries));
        let root = (width == tile::WIDTH)
            .then(|| Frontier::from_iter(entries.iter().map(|entry| entry.leaf)).root());
        Some(Self { bytes, entries, root })
    }

    /// Drops the first `count` entries, and gives their tree.
    pub fn skip(&mut self, count: usize) -> Frontier {
        let skipped: Vec<_> = self.entries.drain(..count).collect();
        self.bytes.drain(..stored_length(&skipped));
        self.root = self.root.filter(|_| count == 0);
        skipped.iter().map(|entry| entry.leaf).collect()
    }
}

fn stored_length(entries: &[Hashed]) -> usize {
    entries.iter().map(|entry| LENGTH_BYTES + entry.length).sum()
}

/// A whole log, read from the cache.
pub struct Entries(Vec<u8>);

impl Entries {
    pub fn iter(&self) -> impl Iterator<Item = &[u8]> {
        let mut rest = &self.0[..];
        std::iter::from_fn(move || tile::take_entry(&mut rest))
    }

    pub fn to_log(&self) -> Result<Log> {
        let mut log = Log::default();
        self.iter().try_for_each(|entry| log.append(entry)).map(|()| log)
    }
}

/// Adds entries after those of a view. No reader sees them until a state that covers them is saved.
pub struct Appender<'a> {
    cache: &'a Cache,
    file: File,
    stored: Stored,
    records: BTreeMap<u8, Vec<u8>>,
    subjects: HashSet<Subject>,
}

impl Appender<'_> {
    pub fn frontier(&self) -> &Frontier {
        &self.stored.frontier
    }

    pub fn append(&mut self, batch: Batch) -> Result<()> {
        self.file
            .write_all(&batch.bytes)
            .map_err(Error::io("write", &self.cache.entries_path(&self.stored)))?;
        self.index(batch);
        Ok(())
    }

    fn index(&mut self, Batch { entries, root, .. }: Batch) {
        let Stored { frontier, entries_bytes, .. } = &mut self.stored;
        let first = frontier.size();
        match root {
            Some(root) => frontier.push(root, tile::HEIGHT),
            None => entries.iter().for_each(|entry| frontier.push(entry.leaf, 0)),
        }
        for (index, Hashed { length, leaf, subject }) in (first..).zip(entries) {
            let record = Record {
                index,
                offset: *entries_bytes + LENGTH_BYTES as u64,
                length: length as u64,
                leaf,
            };
            *entries_bytes = record.offset + record.length;
            if let Some((tag, subject)) = subject {
                record.write(tag, self.records.entry(tag.shard).or_default());
                self.subjects.insert(subject);
            }
        }
    }

    /// Gives what is stored now, and the subjects of the new entries.
    pub fn finish(mut self) -> Result<(Stored, HashSet<Subject>)> {
        self.file
            .sync_data()
            .map_err(Error::io("write", &self.cache.entries_path(&self.stored)))?;
        for (number, records) in &self.records {
            self.cache.extend_shard(&mut self.stored, *number, records)?;
        }
        Ok((self.stored, self.subjects))
    }
}

impl Cache {
    /// Only for the holder of the lock.
    pub fn append_after(&self, stored: Stored) -> Result<Appender<'_>> {
        self.require_lock()?;
        let file = open_at(&self.entries_path(&stored), stored.entries_bytes)?;
        Ok(Appender {
            cache: self,
            file,
            stored,
            records: BTreeMap::new(),
            subjects: HashSet::new(),
        })
    }

    /// The entries about `subjects`, with their indexes, in log order.
    pub fn entries_about(
        &self,
        stored: &Stored,
        subjects: &[Subject],
    ) -> Result<Vec<(u64, Entry)>> {
        let mut records = Vec::new();
        for subject in subjects {
            records.extend(self.records(stored, subject)?);
        }
        self.read_entries(stored, records)
    }

    fn read_entries(&self, stored: &Stored, mut records: Vec<Record>) -> Result<Vec<(u64, Entry)>> {
        records.sort_by_key(|record| record.index);
        let path = self.entries_path(stored);
        let mut file = File::open(&path).map_err(|_| damaged(&path))?;
        let mut read = |record: &Record| {
            let mut bytes = vec![0; record.length as usize];
            let read =
                file.seek(SeekFrom::Start(record.offset)).and_then(|_| file.read_exact(&mut bytes));
            read.ok()
                .filter(|()| leaf_hash(&bytes) == record.leaf)
                .ok_or_else(|| damaged(&path))?;
            Ok((record.index, Entry::parse(&bytes)?))
        };
        records.iter().map(&mut read).collect()
    }

    /// The subjects of the entries `indexes`, which another process may have stored.
    pub fn subjects_between(
        &self,
        stored: &Stored,
        indexes: std::ops::Range<u64>,
    ) -> Result<HashSet<Subject>> {
        let records = self.one_record_each(stored, &indexes)?;
        Ok(self
            .read_entries(stored, records)?
            .iter()
            .filter_map(|(_, entry)| Subject::of(&entry.envelope))
            .collect())
    }

    /// The hash and the subject of every entry. This reads the whole log.
    pub fn all_entries(&self, stored: &Stored) -> Result<Vec<Hashed>> {
        self.read_checked(stored, Hashed::of, |entry| entry.leaf).map(|(_, hashed)| hashed)
    }

    pub fn read_log(&self, stored: &Stored) -> Result<Entries> {
        self.read_checked(stored, leaf_hash, |leaf| *leaf).map(|(entries, _)| entries)
    }

    /// Every entry and what `digest` makes of each, checked against the view's root.
    fn read_checked<T: Send>(
        &self,
        stored: &Stored,
        digest: fn(&[u8]) -> T,
        leaf: fn(&T) -> Hash,
    ) -> Result<(Entries, Vec<T>)> {
        let path = self.entries_path(stored);
        let entries = Entries(read_to(&path, stored.entries_bytes)?);
        let digests: Vec<_> = Vec::from_iter(entries.iter()).into_par_iter().map(digest).collect();
        let frontier: Frontier = digests.iter().map(leaf).collect();
        if frontier == stored.frontier { Ok((entries, digests)) } else { Err(damaged(&path)) }
    }

    /// Writes the index again from the entries. Only for the holder of the lock.
    pub fn rebuild_index(&self, stored: &Stored) -> Result<()> {
        let entries = self.all_entries(stored)?;
        let mut appender =
            Appender { stored: stored.emptied(), ..self.append_after(stored.clone())? };
        appender.index(Batch { bytes: Vec::new(), entries, root: None });
        appender.finish().map(drop)
    }

    fn entries_path(&self, stored: &Stored) -> PathBuf {
        self.log.join(format!("entries-{}", stored.generation))
    }
}
