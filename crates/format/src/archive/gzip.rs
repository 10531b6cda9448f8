//! One gzip member, and nothing after it.

use std::io::{self, Read, Write};
use std::sync::mpsc;

use flate2::Compression;
use flate2::bufread::GzDecoder;
use flate2::write::GzEncoder;

use sha2::{Digest as _, Sha256};

use super::{Archive, MAX_PACKED_BYTES, invalid, too_large};
use crate::{Digest, Result};

pub const MAGIC: [u8; 2] = [0x1f, 0x8b];
/// Higher levels take twice the time for a few per cent on JSON.
const LEVEL: u32 = 3;
/// One piece is hashed while the next is inflated.
const PIECE_BYTES: usize = 128 << 10;

pub fn deflate(tar: &[u8]) -> Result<Vec<u8>> {
    let mut encoder = GzEncoder::new(Vec::with_capacity(tar.len() / 3), Compression::new(LEVEL));
    let packed = encoder.write_all(tar).and_then(|()| encoder.finish());
    let packed = packed.expect("writing to memory cannot fail");
    check_packed_size(&packed).map(|()| packed)
}

/// `None` if there are more than `limit` bytes inside.
pub fn inflate(packed: &[u8], limit: u64) -> Result<Option<Archive>> {
    check_packed_size(packed)?;
    // The trailer's size is only a guess at how much to reserve; `take` sets the limit.
    let claimed = packed.last_chunk().map_or(0, |size| u32::from_le_bytes(*size));
    let (mut decoder, (sender, pieces)) = (GzDecoder::new(packed), mpsc::channel());
    let (read, archive) = rayon::join(
        || send_pieces(decoder.by_ref().take(limit + 1), sender),
        || gather(pieces, limit.min(claimed.into()) as usize),
    );
    read.map_err(|cause| invalid(format!("it is not intact gzip ({cause})")))?;
    match archive.size() {
        size if size > limit => Ok(None),
        _ if decoder.into_inner().is_empty() => Ok(Some(archive)),
        _ => Err(invalid("more data follows its first gzip member")),
    }
}

/// It never waits for the receiver, which may run only after it.
fn send_pieces(mut from: impl Read, to: mpsc::Sender<Vec<u8>>) -> io::Result<()> {
    loop {
        let mut piece = Vec::with_capacity(PIECE_BYTES);
        let size = from.by_ref().take(PIECE_BYTES as u64).read_to_end(&mut piece)?;
        if size == 0 || to.send(piece).is_err() {
            return Ok(());
        }
    }
}

fn gather(pieces: mpsc::Receiver<Vec<u8>>, capacity: usize) -> Archive {
    let (mut tar, mut hash) = (Vec::with_capacity(capacity), Sha256::new());
    for piece in pieces {
        hash.update(&piece);
        tar.extend_from_slice(&piece);
    }
    Archive { tar, digest: Digest(hash.finalize().into()) }
}

fn check_packed_size(packed: &[u8]) -> Result<()> {
    match packed.len() as u64 > MAX_PACKED_BYTES {
        true => Err(too_large(MAX_PACKED_BYTES, "packed")),
        false => Ok(()),
    }
}
