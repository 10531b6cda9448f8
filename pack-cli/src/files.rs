//! Reads with a limit, and writes that are whole or not there at all.

use std::fs::File;
use std::io::{ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use pack_format::archive::MAX_PACKED_BYTES;
use pack_format::{Code, Error, Result, text};
use tempfile::NamedTempFile;

/// Keys, signatures, statements and settings are all far smaller.
const MAX_TEXT_BYTES: u64 = 1 << 20;

pub fn read_archive(path: &Path) -> Result<Vec<u8>> {
    read(path, MAX_PACKED_BYTES)
}

pub fn read_text(path: &Path) -> Result<String> {
    text::decode(&read(path, MAX_TEXT_BYTES)?).map_err(|error| error.about(path.display()))
}

pub fn read(path: &Path, max_bytes: u64) -> Result<Vec<u8>> {
    let read = File::open(path).and_then(|file| {
        let mut bytes = Vec::with_capacity(file.metadata()?.len().min(max_bytes) as usize + 1);
        file.take(max_bytes + 1).read_to_end(&mut bytes).map(|_| bytes)
    });
    match read.map_err(Error::io("read", path))? {
        bytes if bytes.len() as u64 <= max_bytes => Ok(bytes),
        _ => {
            let message = format!("{} is over {} MiB", path.display(), max_bytes >> 20);
            Err(Error::new(Code::LimitExceeded, message).hint("check that it is the right file"))
        }
    }
}

/// `FILE.sig` for `FILE`.
pub fn beside(path: &Path, extension: &str) -> PathBuf {
    path.with_added_extension(extension)
}

pub fn parent(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Waits until no other b3pack changes the folder, where the system can lock one. Dropping lets go.
pub fn lock_folder(dir: &Path) -> Option<File> {
    File::open(dir).ok().filter(|folder| folder.lock().is_ok())
}

/// What a file is worth, which decides how it is written.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// It can be made again, so nobody waits for the disk.
    Derived,
    Original,
    /// An original that only its owner may read.
    Secret,
}

/// Replaces a file in one step. A link is followed, and the file's permissions are kept.
pub fn replace(path: &Path, bytes: &[u8], kind: Kind) -> Result<()> {
    let real = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let write = || {
        let existing = real.metadata().ok();
        if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
            return Err(std::io::Error::other("it is not a regular file"));
        }
        let draft = draft(&real, bytes, kind)?;
        existing.map_or(Ok(()), |old| draft.as_file().set_permissions(old.permissions()))?;
        Ok(draft.persist(&real).map(drop)?)
    };
    write().map_err(Error::io("write", path))
}

/// Writes files that do not exist yet: all of them, or none.
pub fn create(files: &[(&Path, &[u8], Kind)]) -> Result<()> {
    files.iter().try_for_each(|(path, ..)| require_absent(path))?;
    for (done, (path, bytes, kind)) in files.iter().enumerate() {
        if let Err(cause) = draft(path, bytes, *kind).and_then(|it| Ok(it.persist_noclobber(path)?))
        {
            files[..done].iter().for_each(|(path, ..)| _ = std::fs::remove_file(path));
            return Err(match cause.kind() {
                ErrorKind::AlreadyExists if path.exists() => exists(path),
                _ => Error::io("write", path)(cause),
            });
        }
    }
    Ok(())
}

pub fn require_absent(path: &Path) -> Result<()> {
    path.symlink_metadata().map_or(Ok(()), |_| Err(exists(path)))
}

fn exists(path: &Path) -> Error {
    Error::new(Code::OutputExists, format!("{} already exists", path.display()))
        .hint("choose another place, or move it away first")
}

fn draft(path: &Path, bytes: &[u8], kind: Kind) -> std::io::Result<NamedTempFile> {
    std::fs::create_dir_all(parent(path))?;
    let mut draft = match kind {
        Kind::Secret => NamedTempFile::new_in(parent(path))?,
        _ => tempfile::Builder::new().make_in(parent(path), |path| File::create_new(path))?,
    };
    draft.write_all(bytes)?;
    if kind != Kind::Derived {
        draft.as_file().sync_all()?;
    }
    Ok(draft)
}
