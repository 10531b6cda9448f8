//! Writes a verified pack's files to a folder, and destroys nothing that cannot be fetched again.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use pack_format::archive::{MAX_FILES, MAX_UNPACKED_BYTES};
use pack_format::{Archive, Code, Digest, Error, PackFile, Result};
use pack_verifier::VerifiedPack;
use rayon::prelude::*;

use crate::files;

/// Where files wait, inside the folder. The folder itself is kept: it may be a mount point, or a
/// shell's working folder.
const STAGE: &str = ".b3pack-unpacking";

/// `out` must be absent, empty, or an exact copy of an archive that `is_release`.
pub fn replace(
    out: &Path,
    pack: &VerifiedPack,
    is_release: impl Fn(Digest) -> Result<bool>,
) -> Result<()> {
    let (contents, stage) = (pack.archive().files()?, out.join(STAGE));
    let taken = || {
        let message = format!(
            "{} holds something other than a release of {}",
            out.display(),
            pack.manifest.name
        );
        Error::new(Code::OutputExists, message).hint("choose a new or empty folder")
    };
    fs::create_dir_all(out)
        .map_err(|cause| if out.exists() { taken() } else { Error::io("write", out)(cause) })?;
    let _turn = files::lock_folder(out);
    _ = fs::remove_dir_all(&stage);
    let old = top_level(out).map_err(Error::io("list", out))?;
    match (!old.is_empty()).then(|| digest_of(out)) {
        Some(Some(found)) if found == pack.release().digest => Ok(()),
        Some(found) if !found.map_or(Ok(false), is_release)? => Err(taken()),
        _ => {
            let written =
                write(&stage.join("new"), &contents).and_then(|()| swap(out, &old, &stage));
            _ = fs::remove_dir_all(&stage);
            written.map_err(Error::io("write", out))
        }
    }
}

fn write(dir: &Path, contents: &[(PackFile, &[u8])]) -> io::Result<()> {
    let paths: Vec<_> = contents.iter().map(|(file, _)| dir.join(file.to_string())).collect();
    let folders: HashSet<_> = paths.iter().map(|path| files::parent(path)).collect();
    folders.into_iter().try_for_each(fs::create_dir_all)?;
    paths.par_iter().zip(contents).try_for_each(|(path, (_, bytes))| fs::write(path, bytes))
}

/// The manifest leaves first and arrives last, so a folder that has one is whole.
fn swap(out: &Path, old: &[PathBuf], stage: &Path) -> io::Result<()> {
    let move_to = |dir: &Path, path: &PathBuf| {
        fs::rename(path, dir.join(path.file_name().unwrap_or_default()))
    };
    old.iter().rev().try_for_each(|path| move_to(stage, path))?;
    top_level(&stage.join("new"))?.iter().try_for_each(|path| move_to(out, path))
}

/// What a folder holds, with the manifest last.
fn top_level(dir: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths =
        dir.read_dir()?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.sort_by_key(|path| path.ends_with(PackFile::Manifest.to_string()));
    Ok(paths)
}

/// The digest of the archive that `dir` is an exact copy of, if it could be one.
fn digest_of(dir: &Path) -> Option<Digest> {
    let (mut found, mut room) = (Vec::new(), MAX_UNPACKED_BYTES);
    let mut folders = vec![String::new()];
    while let Some(folder) = folders.pop() {
        for entry in dir.join(&folder).read_dir().ok()? {
            let entry = entry.ok()?;
            let (path, kind) =
                (folder.clone() + entry.file_name().to_str()?, entry.file_type().ok()?);
            if kind.is_dir() && folder.is_empty() {
                folders.push(path + "/");
                continue;
            }
            (kind.is_file() && found.len() < MAX_FILES).then_some(())?;
            let bytes = files::read(&entry.path(), room).ok()?;
            room -= bytes.len() as u64;
            found.push((path, bytes));
        }
    }
    Archive::of_files(found).ok().map(|archive| archive.digest())
}
