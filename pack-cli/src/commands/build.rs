use std::path::{Path, PathBuf};

use pack_format::{Archive, Code, Digest, Error, Manifest, PackName, Result, Version};
use serde::Serialize;

use crate::context::Context;
use crate::failure::Outcome;
use crate::files::{self, Kind};
use crate::operand::ARCHIVE_EXTENSION;
use crate::output::Report;
use crate::sources::Folder;

/// Lint a pack, and write its archive
#[derive(clap::Args)]
pub struct Args {
    /// The pack's folder
    #[arg(default_value = ".")]
    dir: PathBuf,
    /// The archive's file, or a folder for it [default: NAMESPACE.NAME-VERSION.b3pack]
    #[arg(long, short, value_name = "FILE")]
    out: Option<PathBuf>,
}

#[derive(Serialize)]
struct Built<'a> {
    name: &'a PackName,
    version: &'a Version,
    digest: Digest,
    path: String,
}

impl Args {
    pub fn run(self, context: &Context) -> Outcome {
        let folder = Folder::read(&self.dir)?;
        let pack = || Archive::of(folder.pack()).and_then(|it| Ok((it.digest(), it.compress()?)));
        let (linted, packed) = rayon::join(|| folder.require_clean(), pack);
        let (digest, packed) = linted.and(packed.map_err(Into::into))?;
        let Manifest { name, version, .. } = &folder.pack().manifest;
        let file = format!("{}-{version}.{ARCHIVE_EXTENSION}", name.as_str().replace('/', "."));
        let path = match self.out {
            Some(out) if out.is_dir() || out.to_string_lossy().ends_with('/') => out.join(file),
            Some(out) => out,
            None => file.into(),
        };
        require_replaceable(&path)?;
        files::replace(&path, &packed, Kind::Derived)?;
        let path = path.display().to_string();
        context.report(&Built { name, version, digest, path })
    }
}

/// An earlier archive can be built again, but a key or a source file named by mistake cannot.
fn require_replaceable(path: &Path) -> Result<()> {
    let old = if path.is_file() { files::read_archive(path)? } else { Vec::new() };
    match old.is_empty() || Archive::could_be(&old) {
        true => Ok(()),
        false => {
            let message = format!("{} exists, and is not an archive", path.display());
            Err(Error::new(Code::OutputExists, message).hint("choose another `--out`"))
        }
    }
}

impl Report for Built<'_> {
    fn lines(&self) -> Vec<String> {
        let Self { name, version, digest, path } = self;
        vec![format!("built {name} {version} {digest}"), format!("wrote {path}")]
    }
}
