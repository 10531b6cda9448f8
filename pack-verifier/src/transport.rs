//! Where a registry's bytes come from. Nothing that a transport returns is trusted.

use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};

use pack_format::{Code, Error, Result};

use crate::Http;

/// Reads the files of a registry or a mirror.
pub trait Transport: Send + Sync {
    /// The file at `path`, such as `log/checkpoint`, or `None` if there is none. It is an error if
    /// the file has more than `max_bytes`, and the transport must not read much past that.
    fn get(&self, path: &str, max_bytes: u64) -> Result<Option<Vec<u8>>>;

    /// Whether the files should be current. If so, `max_age` is a day unless the trust file sets it.
    fn is_live(&self) -> bool {
        true
    }
}

impl<T: Transport + ?Sized> Transport for Box<T> {
    fn get(&self, path: &str, max_bytes: u64) -> Result<Option<Vec<u8>>> {
        (**self).get(path, max_bytes)
    }

    fn is_live(&self) -> bool {
        (**self).is_live()
    }
}

/// The transport for a URL or for a folder's path.
pub fn registry(location: &str) -> Result<Box<dyn Transport>> {
    Ok(match location.contains("://") {
        true => Box::new(Http::new(location)?),
        false => Box::new(Folder(location.into())),
    })
}

/// A mirror on disk: a folder with `log/` and `blobs/`.
#[derive(Clone, Debug)]
pub struct Folder(pub PathBuf);

impl Transport for Folder {
    fn get(&self, path: &str, max_bytes: u64) -> Result<Option<Vec<u8>>> {
        if !self.0.join("log").is_dir() {
            return Err(Error::new(
                Code::Unreachable,
                format!("{} is not a mirror: it has no `log` folder", self.0.display()),
            )
            .hint("give a mirror's folder, or a URL that starts with `https://` or `http://`"));
        }
        read_bounded(&self.0.join(path), max_bytes)
    }

    fn is_live(&self) -> bool {
        false
    }
}

pub(crate) fn read_bounded(path: &Path, max_bytes: u64) -> Result<Option<Vec<u8>>> {
    let size = match std::fs::metadata(path) {
        Err(cause) if matches!(cause.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            return Ok(None);
        }
        // A pipe would never open, and a device would never end.
        Ok(about) if !about.is_file() => return Ok(None),
        about => about.map_err(Error::io("read", path))?.len(),
    };
    let read = File::open(path).and_then(|file| read_to_limit(file, size, max_bytes));
    read.map_err(Error::io("read", path))?
        .map(Some)
        .ok_or_else(|| too_long(path.display(), max_bytes))
}

/// `None` if there are more than `max_bytes`. `expected` only says how much to reserve.
pub(crate) fn read_to_limit(
    reader: impl Read,
    expected: u64,
    max_bytes: u64,
) -> std::io::Result<Option<Vec<u8>>> {
    if expected > max_bytes {
        return Ok(None);
    }
    let mut bytes = Vec::with_capacity(expected as usize + 1);
    let size = reader.take(max_bytes + 1).read_to_end(&mut bytes)?;
    Ok((size as u64 <= max_bytes).then_some(bytes))
}

pub(crate) fn too_long(what: impl std::fmt::Display, max_bytes: u64) -> Error {
    Error::new(
        Code::LimitExceeded,
        format!("{what} is longer than the {max_bytes} bytes that it can be"),
    )
    .hint("check the registry's address, or try another mirror")
}
