//! An argument that may be a source folder, an archive or a reference.

use std::path::Path;

use pack_format::{Archive, Pack, Reference, Result};
use pack_source::Source;

use crate::context::Context;
use crate::failure::Outcome;
use crate::files;
use crate::remote::Remote;
use crate::sources::Folder;

pub const ARCHIVE_EXTENSION: &str = "b3pack";

/// The reference that `text` is, unless it is a path.
pub fn as_reference(text: &str) -> Result<Option<Reference>> {
    let path = Path::new(text);
    // Only a namespace, with its dot, can come before a reference's first slash.
    let first_step = text.split_once('/').map_or("", |(first, _)| first);
    let is_path = path.exists()
        || !first_step.trim_start_matches('.').contains('.')
        || path.extension().is_some_and(|extension| extension == ARCHIVE_EXTENSION);
    (!is_path).then(|| text.parse()).transpose()
}

/// A pack, whether or not it passes lint or may be loaded.
pub enum Operand {
    Folder(Box<Folder>),
    Compiled(Box<Pack>),
}

impl Operand {
    pub fn read(context: &Context, text: &str) -> Outcome<Self> {
        let path = Path::new(text);
        let (_, pack) = match as_reference(text)? {
            Some(reference) => {
                let remote = Remote::sync_locked(context)?;
                remote
                    .verifier
                    .inspect(remote.log_of(&reference.pack)?.find_pinned(&reference.selector)?)?
            }
            None if path.is_dir() => return Ok(Self::Folder(Folder::read(path)?.into())),
            None => unpack(path, &files::read_archive(path)?)?,
        };
        Ok(Self::Compiled(pack.into()))
    }

    pub fn pack(&self) -> &Pack {
        match self {
            Self::Folder(folder) => folder.pack(),
            Self::Compiled(pack) => pack,
        }
    }

    pub fn source(&self) -> Option<&Source> {
        match self {
            Self::Folder(folder) => Some(&folder.source),
            Self::Compiled(_) => None,
        }
    }
}

/// Opens the archive that was read from `path`, which nobody has vouched for.
pub fn unpack(path: &Path, packed: &[u8]) -> Result<(Archive, Pack)> {
    let opened = Archive::unpack(packed).and_then(|it| it.read().map(|pack| (it, pack)));
    opened.map_err(|error| error.about(path.display()))
}
