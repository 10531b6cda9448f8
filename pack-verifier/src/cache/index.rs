//! Finds the entries of a subject without reading the log.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::PathBuf;

use pack_format::{Digest, Error, Result};
use pack_ledger::Subject;
use pack_ledger::tree::Hash;
use serde::{Deserialize, Serialize};

use super::{Cache, Stored, damaged, open_at, read_to};

/// The saved length and hash of one file of records.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Shard(u64, Digest);

/// The hash of a subject: one byte picks the shard, and eight tell it from the others there.
#[derive(Clone, Copy, PartialEq)]
pub struct Tag {
    pub shard: u8,
    key: [u8; 8],
}

impl Tag {
    pub fn of(subject: &Subject) -> Self {
        let Digest([shard, a, b, c, d, e, f, g, h, ..]) = Digest::of(subject.as_str().as_bytes());
        Self { shard, key: [a, b, c, d, e, f, g, h] }
    }
}

/// Where one entry is in the log and in the file of entries, and what it hashes to.
pub struct Record {
    pub index: u64,
    pub offset: u64,
    pub length: u64,
    pub leaf: Hash,
}

const RECORD_BYTES: usize = 64;

impl Record {
    pub fn write(&self, tag: Tag, shard: &mut Vec<u8>) {
        shard.extend(
            [
                tag.key,
                self.index.to_be_bytes(),
                self.offset.to_be_bytes(),
                self.length.to_be_bytes(),
            ]
            .as_flattened(),
        );
        shard.extend(self.leaf.0);
    }

    fn read(bytes: &[u8; RECORD_BYTES]) -> Option<([u8; 8], Self)> {
        let [key, index, offset, length, ..] = *bytes.as_chunks().0 else { return None };
        let [index, offset, length] = [index, offset, length].map(u64::from_be_bytes);
        Some((key, Self { index, offset, length, leaf: Digest(*bytes.last_chunk()?) }))
    }
}

impl Cache {
    pub(super) fn records(&self, stored: &Stored, subject: &Subject) -> Result<Vec<Record>> {
        let tag = Tag::of(subject);
        let shard = self.read_shard(stored, tag.shard)?;
        let records = shard.as_chunks().0.iter().filter_map(Record::read);
        Ok(records.filter(|(key, _)| *key == tag.key).map(|(_, record)| record).collect())
    }

    /// One record for each subject that has an entry among `indexes`.
    pub(super) fn one_record_each(
        &self,
        stored: &Stored,
        indexes: &std::ops::Range<u64>,
    ) -> Result<Vec<Record>> {
        let mut by_subject = std::collections::HashMap::new();
        for number in stored.shards.keys() {
            let shard = self.read_shard(stored, *number)?;
            by_subject.extend(
                shard
                    .as_chunks()
                    .0
                    .iter()
                    .filter_map(Record::read)
                    .filter(|(_, record)| indexes.contains(&record.index)),
            );
        }
        Ok(by_subject.into_values().collect())
    }

    /// Returns the leaf hashes of the entries from `first_index` on, reading only the end of each shard. They
    /// are not checked, and some may be missing, so the caller compares their tree with the view's.
    pub fn read_leaves_from(&self, stored: &Stored, first_index: u64) -> Vec<Hash> {
        let max_bytes = (stored.frontier.size() - first_index) * RECORD_BYTES as u64;
        let read_tail = |(number, Shard(length, _)): (&u8, &Shard)| {
            let mut tail = vec![0; max_bytes.min(*length) as usize];
            let mut file = File::open(self.shard_path(stored, *number)).ok()?;
            file.seek(SeekFrom::Start(length - tail.len() as u64))
                .and_then(|_| file.read_exact(&mut tail))
                .ok()?;
            Some(Vec::from_iter(
                tail.as_chunks()
                    .0
                    .iter()
                    .filter_map(Record::read)
                    .map(|(_, it)| (it.index, it.leaf)),
            ))
        };
        let leaves = stored.shards.iter().filter_map(read_tail).flatten();
        BTreeMap::from_iter(leaves.filter(|(index, _)| *index >= first_index))
            .into_values()
            .collect()
    }

    /// The index is not flushed to disk: it can be rebuilt from the entries, which are.
    pub(super) fn extend_shard(
        &self,
        stored: &mut Stored,
        number: u8,
        records: &[u8],
    ) -> Result<()> {
        let (path, mut shard) = (self.shard_path(stored, number), self.read_shard(stored, number)?);
        self.require_lock()?;
        open_at(&path, shard.len() as u64)?
            .write_all(records)
            .map_err(Error::io("write", &path))?;
        shard.extend(records);
        stored.shards.insert(number, Shard(shard.len() as u64, Digest::of(&shard)));
        Ok(())
    }

    fn read_shard(&self, stored: &Stored, number: u8) -> Result<Vec<u8>> {
        let Some(&Shard(length, digest)) = stored.shards.get(&number) else {
            return Ok(Vec::new());
        };
        let path = self.shard_path(stored, number);
        let shard = read_to(&path, length)?;
        if Digest::of(&shard) == digest { Ok(shard) } else { Err(damaged(&path)) }
    }

    fn shard_path(&self, stored: &Stored, number: u8) -> PathBuf {
        self.log.join(format!("index/{}-{number:02x}", stored.generation))
    }
}
