//! What an import wrote, so that the next one can tell the description's changes from the publisher's.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use pack_format::{Code, Digest, Error, PackFile, Result, Version, json, text};
use pack_openapi::{Choices, Imported, Names};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::files::{self, Kind};
use crate::output::counted;
use crate::schemas;

const FILE: &str = ".import.json";
const MANIFEST: &str = "pack.yaml";
const MAX_BYTES: u64 = pack_format::archive::MAX_UNPACKED_BYTES;

#[derive(Default, Serialize, Deserialize)]
pub struct Record {
    #[serde(default)]
    pub options: Choices,
    pub names: Names,
    /// A hash of each file as it was written.
    files: BTreeMap<String, String>,
}

/// The manifest's version is left out, since `bump` writes it.
fn hash(path: &str, text: &str) -> String {
    let kept =
        text.split_inclusive('\n').filter(|line| path != MANIFEST || !line.starts_with("version:"));
    Digest::of(String::from_iter(kept).as_bytes()).hex()[..16].into()
}

impl Record {
    pub fn read(dir: &Path) -> Result<Self> {
        let path = dir.join(FILE);
        if !path.exists() {
            return Ok(Self::default());
        }
        let record: Option<Self> =
            json::parse(text::decode(&files::read(&path, MAX_BYTES)?)?.as_bytes()).ok();
        // It says which files may be removed, so it can name only a pack's own.
        let is_ours = |path: &String| path.replace(".yaml", ".json").parse::<PackFile>().is_ok();
        record.filter(|it| it.files.keys().all(is_ours) && it.names.are_plain()).ok_or_else(|| {
            Error::new(Code::OutputExists, format!("{} is damaged", path.display()))
                .hint("restore it, or import into a new folder")
        })
    }

    pub fn version(&self, dir: &Path) -> Option<Version> {
        pack_source::read_foreign(&dir.join(MANIFEST)).ok()?["version"].as_str()?.parse().ok()
    }

    /// A file that the description did not change is left as the publisher has it, even if they removed
    /// it. Nothing is written if both have changed one. Gives the files that it removed.
    pub fn write(
        &self,
        dir: &Path,
        options: Choices,
        imported: &Imported,
        overwrite: bool,
    ) -> Result<Vec<String>> {
        let new = Self {
            options,
            names: imported.names.clone(),
            files: imported
                .files
                .par_iter()
                .map(|(path, text)| (path.clone(), hash(path, text)))
                .collect(),
        };
        let changed = Vec::from_iter(
            BTreeSet::from_iter(new.files.keys().chain(self.files.keys()))
                .into_iter()
                .filter(|path| new.files.get(*path) != self.files.get(*path)),
        );
        let is_new_folder = !dir.exists();
        let present = |path: &String| {
            let bytes = (!is_new_folder && dir.join(path).symlink_metadata().is_ok())
                .then(|| files::read(&dir.join(path), MAX_BYTES))?;
            Some(
                bytes
                    .and_then(|it| text::decode(&it))
                    .map(|it| hash(path, &it))
                    .unwrap_or_default(),
            )
        };
        let (mut work, mut conflicts) = (Vec::new(), Vec::new());
        for path in changed {
            match (present(path).as_ref(), self.files.get(path)) {
                (present, _) if present == new.files.get(path) => {}
                (None, Some(_)) if path.starts_with("actions/") => {}
                (Some(present), old) if Some(present) != old && path == "README.md" => {}
                (Some(present), old) if Some(present) != old && !overwrite => {
                    conflicts.push(path.as_str())
                }
                _ => work.push(path),
            }
        }
        self.require_no_conflict(dir, &conflicts)?;
        let for_editors =
            schemas::of_sources().map(|(file, text)| (format!(".schemas/{file}"), text));
        let texts = work
            .iter()
            .filter_map(|path| imported.files.get_key_value(*path))
            .chain(for_editors.iter().map(|(path, text)| (path, text)));
        // A new directory is filled under another name, so that an interrupted import leaves none behind.
        let staging_directory = files::parent(dir)
            .join(format!(".{}.partial", dir.file_name().unwrap_or_default().display()));
        let (output_directory, dir) = (dir, if is_new_folder { &staging_directory } else { dir });
        if is_new_folder && dir.exists() {
            std::fs::remove_dir_all(dir).map_err(Error::io("remove", dir))?;
        }
        let write = |(path, text): (&String, &String)| match is_new_folder {
            true => {
                std::fs::write(dir.join(path), text).map_err(Error::io("write", &dir.join(path)))
            }
            false => files::replace(&dir.join(path), text.as_bytes(), Kind::Derived),
        };
        for folder in
            BTreeSet::from_iter(texts.clone().filter_map(|(path, _)| Some(path.split_once('/')?.0)))
        {
            std::fs::create_dir_all(dir.join(folder)).map_err(Error::io("make", dir))?;
        }
        Vec::from_iter(texts).into_par_iter().try_for_each(write)?;
        let removed =
            Vec::from_iter(work.into_iter().filter(|path| !new.files.contains_key(*path)).cloned());
        for path in removed.iter().map(|path| dir.join(path)) {
            std::fs::remove_file(&path).map_err(Error::io("remove", &path))?;
        }
        files::replace(
            &dir.join(FILE),
            &serde_json::to_vec_pretty(&new).expect("its keys are text"),
            Kind::Derived,
        )?;
        if is_new_folder {
            std::fs::rename(dir, output_directory).map_err(Error::io("make", output_directory))?;
        }
        Ok(removed)
    }

    fn require_no_conflict(&self, dir: &Path, conflicts: &[&str]) -> Result<()> {
        let (problem, hint) = match conflicts {
            _ if self.files.is_empty()
                && pack_source::is_pack(dir)
                && !dir.join(MANIFEST).exists() =>
            {
                ("it already holds a pack".into(), "choose another folder")
            }
            [] => return Ok(()),
            _ if self.files.is_empty() => (
                format!("it already has {}, which no import wrote", conflicts[0]),
                "choose another folder, or pass `--overwrite`",
            ),
            _ => (
                format!(
                    "both you and the description have changed {}: {}",
                    counted(conflicts.len(), "file"),
                    text::clipped(&conflicts.join(", "), 300)
                ),
                "commit your work, import with `--overwrite`, and take your edits back from the difference",
            ),
        };
        Err(Error::new(Code::OutputExists, problem).about(dir.display()).hint(hint))
    }
}
