//! Reverses a body's `Content-Encoding`.

use std::io::{self, Read};

use bytes::Bytes;
use flate2::read::{DeflateDecoder, MultiGzDecoder, ZlibDecoder};
use http::HeaderMap;
use http::header::CONTENT_ENCODING;
use ruzstd::decoding::StreamingDecoder;

/// Each costs a pass over the body.
const MAX_CODINGS: usize = 3;
/// The limit of RFC 9659 for HTTP.
const MAX_ZSTD_WINDOW_BYTES: u64 = 8 << 20;
const BROTLI_BUFFER_BYTES: usize = 16 << 10;

pub enum DecompressError {
    TooLarge,
    /// Completes a sentence that starts with "the body".
    Invalid(String),
}

/// Returns the compressions in the order that they were applied. A label that names none, such as
/// `identity`, `aws-chunked` or `UTF-8`, is left out.
fn get_codings(headers: &HeaderMap) -> impl Iterator<Item = &'static str> {
    const CODINGS: [&str; 7] =
        ["gzip", "x-gzip", "deflate", "br", "zstd", "compress", "x-compress"];
    let labels = headers
        .get_all(CONTENT_ENCODING)
        .iter()
        .flat_map(|value| value.as_bytes().split(|byte| *byte == b','));
    labels.filter_map(|label| {
        CODINGS
            .into_iter()
            .find(|coding| label.trim_ascii().eq_ignore_ascii_case(coding.as_bytes()))
    })
}

pub fn is_compressed(headers: &HeaderMap, body: &[u8]) -> bool {
    !body.is_empty() && get_codings(headers).next().is_some()
}

/// Returns `None` if `body` is not compressed.
pub fn decompress(
    headers: &HeaderMap,
    body: &[u8],
    max_bytes: usize,
) -> Result<Option<Bytes>, DecompressError> {
    if !is_compressed(headers, body) {
        return Ok(None);
    }
    let codings = Vec::from_iter(get_codings(headers));
    if codings.len() > MAX_CODINGS {
        return Err(DecompressError::Invalid(format!(
            "has more than {MAX_CODINGS} content encodings"
        )));
    }
    let mut decoded: Option<Vec<u8>> = None;
    for coding in codings.into_iter().rev() {
        let bytes = decode(coding, decoded.as_deref().unwrap_or(body), max_bytes as u64 + 1)
            .map_err(|cause| {
                DecompressError::Invalid(format!(
                    "has `Content-Encoding: {coding}`, but does not decompress: {cause}"
                ))
            })?;
        if bytes.len() > max_bytes {
            return Err(DecompressError::TooLarge);
        }
        decoded = Some(bytes);
    }
    Ok(decoded.map(Bytes::from))
}

/// Returns at most `limit` bytes.
fn decode(coding: &str, mut input: &[u8], limit: u64) -> io::Result<Vec<u8>> {
    let mut output = Vec::new();
    let mut append = |decoder: &mut dyn Read| {
        let remaining = limit - output.len() as u64;
        decoder.take(remaining).read_to_end(&mut output).map(|count| (count as u64) < remaining)
    };
    match coding {
        "gzip" | "x-gzip" => _ = append(&mut MultiGzDecoder::new(input))?,
        "deflate" if has_zlib_header(input) => _ = append(&mut ZlibDecoder::new(input))?,
        // Some servers omit the zlib wrapper (RFC 9110, 8.4.1.2).
        "deflate" => _ = append(&mut DeflateDecoder::new(input))?,
        "br" => {
            _ = append(&mut brotli_decompressor::Decompressor::new(input, BROTLI_BUFFER_BYTES))?
        }
        "zstd" => {
            let mut is_below_limit = true;
            while is_below_limit && !input.is_empty() {
                let frame =
                    StreamingDecoder::new_with_max_window_size(&mut input, MAX_ZSTD_WINDOW_BYTES);
                is_below_limit = append(&mut frame.map_err(io::Error::other)?)?;
            }
        }
        _ => return Err(io::Error::other("this compression is not supported")),
    }
    Ok(output)
}

/// RFC 1950, 2.2.
fn has_zlib_header(input: &[u8]) -> bool {
    matches!(*input, [method, flags, ..] if method & 0x0f == 8 && u16::from_be_bytes([method, flags]).is_multiple_of(31))
}
