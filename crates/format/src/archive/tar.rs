//! The one valid tar encoding.
//!
//! The header is spelled out here because the digest depends on each of its bytes. The reader builds
//! the header that it expects and compares, so it cannot accept what the writer would not write.

use std::collections::HashSet;

use super::{MAX_FILES, MAX_UNPACKED_BYTES, invalid, too_large};
use crate::text::quoted;
use crate::{Code, Error, Result};

const BLOCK: usize = 512;
const END: [u8; 2 * BLOCK] = [0; 2 * BLOCK];
const MAX_PATH_BYTES: usize = 100;
const SIZE_FIELD: std::ops::Range<usize> = 124..135;
const TYPE_FIELD: usize = 156;

fn header(path: &str, size: usize) -> [u8; BLOCK] {
    let mut block = [0; BLOCK];
    let mut put = |at: usize, bytes: &[u8]| block[at..at + bytes.len()].copy_from_slice(bytes);
    put(0, path.as_bytes());
    put(100, b"0000644"); // mode
    put(108, b"0000000"); // owner
    put(116, b"0000000"); // group
    put(SIZE_FIELD.start, format!("{size:011o}").as_bytes());
    put(136, b"00000000000"); // time
    put(148, b"        "); // the checksum counts its own field as spaces
    put(TYPE_FIELD, b"0"); // a regular file
    put(257, b"ustar\x0000");
    put(329, b"0000000"); // device numbers
    put(337, b"0000000");
    let checksum: u32 = block.iter().copied().map(u32::from).sum();
    block[148..155].copy_from_slice(format!("{checksum:06o}\0").as_bytes());
    block
}

/// The rules that the writer and the reader both apply to the run of paths.
#[derive(Default)]
struct Paths<'a> {
    previous: &'a str,
    folded: HashSet<String>,
}

impl<'a> Paths<'a> {
    fn admit(&mut self, path: &'a str) -> Result<()> {
        let is_plain = |step: &str| {
            let allowed = |byte: u8| byte.is_ascii_alphanumeric() || b"._-".contains(&byte);
            !step.is_empty() && !step.starts_with('.') && step.bytes().all(allowed)
        };
        let refuse = |problem| Err(invalid(format!("the path {} {problem}", quoted(path))));
        if path.len() > MAX_PATH_BYTES || !path.split('/').all(is_plain) {
            return refuse("is not a plain relative path");
        }
        if !self.folded.insert(path.to_ascii_lowercase()) {
            return refuse("repeats another, perhaps in other letter case");
        }
        if path < std::mem::replace(&mut self.previous, path) {
            return refuse("is out of order");
        }
        if self.folded.len() > MAX_FILES {
            let message = format!("the archive has more than {MAX_FILES} files");
            return Err(Error::new(Code::LimitExceeded, message).hint("split the pack"));
        }
        Ok(())
    }
}

pub fn write(sorted_files: &[(String, Vec<u8>)]) -> Result<Vec<u8>> {
    let entry_size = |(_, bytes): &(_, Vec<u8>)| BLOCK + bytes.len().next_multiple_of(BLOCK);
    let size = sorted_files.iter().map(entry_size).sum::<usize>() + END.len();
    if size as u64 > MAX_UNPACKED_BYTES {
        return Err(too_large(MAX_UNPACKED_BYTES, "unpacked"));
    }
    let mut tar = Vec::with_capacity(size);
    let mut paths = Paths::default();
    for (path, bytes) in sorted_files {
        paths.admit(path)?;
        tar.extend_from_slice(&header(path, bytes.len()));
        tar.extend_from_slice(bytes);
        tar.resize(tar.len().next_multiple_of(BLOCK), 0);
    }
    tar.extend_from_slice(&END);
    Ok(tar)
}

pub fn read(mut tar: &[u8]) -> Result<Vec<(&str, &[u8])>> {
    let cut_short = || invalid("the tar is cut short");
    let mut files = Vec::new();
    let mut paths = Paths::default();
    while tar != END {
        let (block, rest) = tar.split_first_chunk::<BLOCK>().ok_or_else(cut_short)?;
        let (path, size) = read_header(block)?;
        paths.admit(path)?;
        if *block != header(path, size) {
            return Err(invalid(format!(
                "the header of {} is not plain ustar with mode 644 and zero times and owners",
                quoted(path)
            )));
        }
        let (padded, rest) =
            rest.split_at_checked(size.next_multiple_of(BLOCK)).ok_or_else(cut_short)?;
        let (bytes, padding) = padded.split_at(size);
        if *padding != END[..padding.len()] {
            return Err(invalid(format!("there is data in the padding after {}", quoted(path))));
        }
        files.push((path, bytes));
        tar = rest;
    }
    Ok(files)
}

fn read_header(block: &[u8; BLOCK]) -> Result<(&str, usize)> {
    if block[0] == 0 {
        return Err(invalid("the tar does not end in exactly two zero blocks"));
    }
    let path = block[..MAX_PATH_BYTES].split(|byte| *byte == 0).next().unwrap_or_default();
    let path = str::from_utf8(path).map_err(|_| invalid("a path is not ASCII"))?;
    let size = str::from_utf8(&block[SIZE_FIELD])
        .ok()
        .and_then(|octal| u32::from_str_radix(octal, 8).ok());
    match size {
        None => Err(invalid("it is not a tar")),
        Some(_) if block[TYPE_FIELD] != b'0' => {
            Err(invalid(format!("{} is not a regular file", quoted(path))))
        }
        Some(size) => Ok((path, size as usize)),
    }
}
