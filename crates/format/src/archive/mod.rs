//! The archive: a gzip of a tar that holds the compiled pack.
//!
//! A set of files has exactly one valid tar: ustar, sorted by path, regular files only, ASCII paths
//! of at most 100 bytes, mode 644, zero times and owners, no extension headers, and two closing zero
//! blocks. The digest is the SHA-256 of that tar, so the compressor does not matter.

mod gzip;
mod tar;

use std::collections::BTreeMap;

use rayon::prelude::*;
use serde::de::DeserializeOwned;

use crate::pack::upgrade_required;
use crate::{Code, Digest, Error, Manifest, Pack, PackFile, Result, json};

pub const MAX_PACKED_BYTES: u64 = 16 << 20;
pub const MAX_UNPACKED_BYTES: u64 = 64 << 20;
pub const MAX_FILES: usize = 20_000;

/// The tar of a pack, and its digest.
#[derive(Clone)]
pub struct Archive {
    tar: Vec<u8>,
    digest: Digest,
}

impl Archive {
    pub fn of(pack: &Pack) -> Result<Self> {
        let text = |text: &String| text.as_bytes().to_vec();
        let mut files = vec![(PackFile::Manifest, json::to_bytes(&pack.manifest))];
        files.extend(pack.readme.iter().map(|readme| (PackFile::Readme, text(readme))));
        files.extend(
            pack.actions
                .iter()
                .map(|(name, action)| (PackFile::Action(name.clone()), json::to_bytes(action))),
        );
        files.extend(
            pack.triggers
                .iter()
                .map(|(name, it)| (PackFile::Trigger(name.clone()), json::to_bytes(it))),
        );
        files.extend(
            pack.schemas
                .iter()
                .map(|(stem, schema)| (PackFile::Schema(stem.clone()), json::to_bytes(schema))),
        );
        files.extend(
            pack.scripts
                .iter()
                .map(|(stem, script)| (PackFile::Script(stem.clone()), text(script))),
        );
        Self::of_files(files.into_iter().map(|(file, bytes)| (file.to_string(), bytes)).collect())
    }

    /// The archive of these paths and contents, such as those of a folder that one was unpacked to.
    pub fn of_files(mut files: Vec<(String, Vec<u8>)>) -> Result<Self> {
        files.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        tar::write(&files).map(|tar| Self { digest: Digest::of(&tar), tar })
    }

    /// Whether a file begins as every archive does.
    pub fn could_be(bytes: &[u8]) -> bool {
        bytes.starts_with(&gzip::MAGIC)
    }

    /// Unpacks an archive that nobody has vouched for.
    pub fn unpack(packed: &[u8]) -> Result<Self> {
        gzip::inflate(packed, MAX_UNPACKED_BYTES)?
            .ok_or_else(|| too_large(MAX_UNPACKED_BYTES, "unpacked"))
    }

    /// Unpacks at most `size` bytes, and requires that they have `digest`.
    pub fn unpack_expecting(packed: &[u8], digest: Digest, size: u64) -> Result<Self> {
        let archive = gzip::inflate(packed, size.min(MAX_UNPACKED_BYTES)).map_err(|error| {
            match error.code {
                Code::ArchiveInvalid => mismatch(digest, &error.message),
                _ => error,
            }
        })?;
        let archive = archive.ok_or_else(|| mismatch(digest, "it is larger"))?;
        archive.require(digest, size).map(|()| archive)
    }

    /// Refuses any archive but the one with this digest and size.
    pub fn require(&self, digest: Digest, size: u64) -> Result<()> {
        match (self.digest == digest, self.size() == size) {
            (false, _) => Err(mismatch(digest, &format!("it is {}", self.digest))),
            (_, false) => Err(mismatch(digest, "it does not have the signed size")),
            _ => Ok(()),
        }
    }

    /// The bytes of an archive file.
    pub fn compress(&self) -> Result<Vec<u8>> {
        gzip::deflate(&self.tar)
    }

    pub fn digest(&self) -> Digest {
        self.digest
    }

    /// The unpacked size.
    pub fn size(&self) -> u64 {
        self.tar.len() as u64
    }

    /// Each file with its bytes. Every path is one of a pack's, so it stays inside any folder.
    pub fn files(&self) -> Result<Vec<(PackFile, &[u8])>> {
        tar::read(&self.tar)?.into_iter().map(|(path, bytes)| Ok((path.parse()?, bytes))).collect()
    }

    /// Parses every file, and checks that the parts fit together.
    pub fn read(&self) -> Result<Pack> {
        let (mut manifest, mut readme) = (None, None);
        let (mut actions, mut triggers, mut schemas, mut scripts) =
            (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for (file, bytes) in self.files()? {
            match file.clone() {
                PackFile::Manifest => manifest = Some(read_manifest(bytes)?),
                PackFile::Readme => readme = Some(read_text(&file, bytes)?),
                PackFile::Script(stem) => scripts.push((stem, read_text(&file, bytes)?)),
                PackFile::Action(name) => actions.push((name, file, bytes)),
                PackFile::Trigger(name) => triggers.push((name, file, bytes)),
                PackFile::Schema(stem) => schemas.push((stem, file, bytes)),
            }
        }
        let pack = Pack {
            manifest: manifest.ok_or_else(|| invalid("it has no pack.json"))?,
            actions: read_all(actions)?,
            triggers: read_all(triggers)?,
            schemas: read_all(schemas)?,
            scripts: scripts.into_iter().collect(),
            readme,
        };
        match pack.structural_faults().into_iter().next() {
            Some(fault) => Err(invalid(format!("{}: {}", fault.location.file, fault.message))),
            None => Ok(pack),
        }
    }
}

fn read_all<K: Ord + Send, T: DeserializeOwned + Send>(
    files: Vec<(K, PackFile, &[u8])>,
) -> Result<BTreeMap<K, T>> {
    let read = |(key, file, bytes)| Ok((key, read_json(&file, bytes)?));
    // Gathered in order first, so that the error reported does not depend on the threads.
    let results: Vec<_> = files.into_par_iter().map(read).collect();
    results.into_iter().collect()
}

fn read_manifest(bytes: &[u8]) -> Result<Manifest> {
    #[derive(serde::Deserialize)]
    struct Versioned {
        format: u32,
    }
    match read_json(&PackFile::Manifest, bytes)? {
        Versioned { format: Manifest::FORMAT } => read_json(&PackFile::Manifest, bytes),
        Versioned { format } => Err(upgrade_required(format!("the pack has format {format}"))),
    }
}

fn read_json<T: DeserializeOwned>(file: &PackFile, bytes: &[u8]) -> Result<T> {
    json::parse(bytes).map_err(|cause| match json::is_unknown_word(&cause) {
        true => upgrade_required(format!("{file}: {cause}")),
        false => invalid(format!("{file}: {cause}")),
    })
}

fn read_text(file: &PackFile, bytes: &[u8]) -> Result<String> {
    String::from_utf8(bytes.to_vec()).map_err(|_| invalid(format!("{file} is not UTF-8")))
}

fn invalid(problem: impl std::fmt::Display) -> Error {
    Error::new(Code::ArchiveInvalid, format!("not a valid pack archive: {problem}"))
        .hint("make archives with `b3pack build`")
}

fn mismatch(expected: Digest, problem: &str) -> Error {
    Error::new(Code::DigestMismatch, format!("the archive is not the signed {expected}: {problem}"))
        .hint("do not use it; get the archive again from a source that you trust")
}

fn too_large(limit: u64, state: &str) -> Error {
    Error::new(Code::LimitExceeded, format!("the archive is over {} MiB {state}", limit >> 20))
        .hint("split the pack, or trim its schemas")
}
