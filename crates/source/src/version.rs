//! Changes the version in a manifest, and no other byte.

use std::path::Path;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use pack_format::{Code, Error, PackFile, Result, Version, text};

use crate::Source;
use crate::positions::{Lines, Positions};

impl Source {
    /// The manifest's path, and the bytes that it would have with `version`, unless it was read so.
    pub fn manifest_with_version(&self, version: &Version) -> Result<Option<(&Path, Vec<u8>)>> {
        let unclear = || {
            Error::new(
                Code::VersionInvalid,
                "cannot find where the manifest spells out its version",
            )
            .hint(format!("write `version: {version}` by hand"))
        };
        let file = self.files.get(&PackFile::Manifest).ok_or_else(unclear)?;
        let manifest = file.parse(&PackFile::Manifest).map_err(|_| unclear())?;
        let old = manifest["version"].as_str().ok_or_else(unclear)?.to_owned();
        if old == version.to_string() {
            return Ok(None);
        }
        let start = Lines::of(&file.text).offset(Positions::of(&file.text).span("/version", false));
        let start = start
            .filter(|start| file.text[*start..].trim_start_matches(['"', '\'']).starts_with(&old))
            .ok_or_else(unclear)?;

        // The saved bytes differ from the text in their encoding and line ends, but hold the version
        // just as often.
        let mut bytes = std::fs::read(&file.path).map_err(Error::io("read", &file.path))?;
        if text::decode(&bytes)? != file.text {
            let message = format!("{} changed while it was being read", file.path.display());
            return Err(
                Error::new(Code::Io, message).hint(format!("write `version: {version}` in it"))
            );
        }
        let earlier = occurrences(&file.text.as_bytes()[..start], old.as_bytes()).count();
        let (old, new) = (encode_like(&bytes, &old), encode_like(&bytes, &version.to_string()));
        let at = occurrences(&bytes, &old).nth(earlier).ok_or_else(unclear)?;
        bytes.splice(at..at + old.len(), new);
        Ok(Some((&file.path, bytes)))
    }
}

fn occurrences(bytes: &[u8], wanted: &[u8]) -> impl Iterator<Item = usize> {
    bytes
        .windows(wanted.len())
        .enumerate()
        .filter(move |(_, window)| *window == wanted)
        .map(|(at, _)| at)
}

fn encode_like(file: &[u8], text: &str) -> Vec<u8> {
    match Encoding::for_bom(file) {
        Some((encoding, _)) if encoding == UTF_16LE => {
            text.encode_utf16().flat_map(u16::to_le_bytes).collect()
        }
        Some((encoding, _)) if encoding == UTF_16BE => {
            text.encode_utf16().flat_map(u16::to_be_bytes).collect()
        }
        _ => text.into(),
    }
}
