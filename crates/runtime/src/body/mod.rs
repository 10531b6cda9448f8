//! Decodes the body of a response, a token reply or a webhook delivery.
//!
//! Text is decoded by its byte-order mark or declared charset, and as UTF-8 if it has neither. Bytes that
//! are invalid in that charset are an error, and never become U+FFFD.

pub mod compression;
pub mod form;
pub mod json;
pub mod xml;

use std::borrow::Cow;

use data_url::mime::Mime;
use encoding_rs::{Encoding, UTF_8};
use http::header::CONTENT_TYPE;
use http::{HeaderMap, HeaderValue};
use pack_format::text::quoted;
use serde_json::{Map, Value};

/// The error completes a sentence that starts with "the body", as in "is not valid UTF-8".
pub type Decoded<T> = Result<T, String>;

/// What a `Content-Type` says that a body is.
#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Json,
    /// Newline-delimited JSON, which is a list even if it has one value.
    JsonLines,
    Xml,
    Form,
    Multipart,
    Text,
    Binary,
    /// There is no valid `Content-Type`.
    Undeclared,
}

pub struct Body<'a> {
    pub bytes: &'a [u8],
    media_type: Option<Mime>,
    /// Applies if `media_type` declares no charset.
    default_charset: Option<&'a str>,
}

impl<'a> Body<'a> {
    pub fn new(headers: &HeaderMap, bytes: &'a [u8]) -> Self {
        let media_type =
            headers.get(CONTENT_TYPE).and_then(|value| decode_header(value).parse().ok());
        Self { bytes, media_type, default_charset: None }
    }

    pub fn get_format(&self) -> Format {
        let Some(Mime { type_, subtype, .. }) = &self.media_type else { return Format::Undeclared };
        let suffix = subtype.rsplit('+').next().unwrap_or_default();
        match (type_.as_str(), suffix) {
            (_, "json") => Format::Json,
            ("application", suffix) if suffix.starts_with("x-amz-json") => Format::Json,
            (
                "application",
                "ndjson" | "x-ndjson" | "jsonl" | "x-jsonl" | "jsonlines" | "x-jsonlines",
            ) => Format::JsonLines,
            ("application" | "text", "xml") => Format::Xml,
            ("application", "x-www-form-urlencoded") => Format::Form,
            ("multipart", "form-data") => Format::Multipart,
            ("text", _) | ("application", "graphql" | "javascript" | "x-yaml" | "yaml") => {
                Format::Text
            }
            _ => Format::Binary,
        }
    }

    fn get_parameter(&self, name: &str) -> Option<&str> {
        self.media_type
            .as_ref()?
            .get_parameter(name)
            .map(str::trim)
            .filter(|value| !value.is_empty())
    }

    /// The result is owned only if the bytes were transcoded. XML may declare its charset in its prolog.
    pub fn decode_text(&self) -> Decoded<Cow<'a, str>> {
        match self.get_parameter("charset") {
            None if self.get_format() == Format::Xml => self.decode_xml_text(),
            charset => decode_charset(self.bytes, charset.or(self.default_charset)),
        }
    }

    /// Like [`decode_text`](Self::decode_text), for a body that is XML whatever its media type says.
    pub fn decode_xml_text(&self) -> Decoded<Cow<'a, str>> {
        let prolog_charset = xml::declared_encoding(self.bytes).map(Encoding::name);
        decode_charset(self.bytes, self.get_parameter("charset").or(prolog_charset))
    }
}

fn decode_charset<'a>(bytes: &'a [u8], charset: Option<&str>) -> Decoded<Cow<'a, str>> {
    let declared = match charset {
        None => UTF_8,
        // The Encoding Standard reads this label as windows-1252, in which every byte is valid.
        Some(label) if label.eq_ignore_ascii_case("us-ascii") && !bytes.is_ascii() => {
            return Err(format!("is not valid {label}"));
        }
        Some(label) => Encoding::for_label_no_replacement(label.as_bytes())
            .or(is_plain_ascii(bytes, label).then_some(UTF_8))
            .ok_or_else(|| format!("has the unsupported charset {}", quoted(label)))?,
    };
    let (text, encoding, is_malformed) = declared.decode(bytes);
    if is_malformed {
        let name = charset
            .filter(|_| encoding == declared && encoding != UTF_8)
            .unwrap_or(encoding.name());
        return Err(format!("is not valid {name}"));
    }
    Ok(text)
}

/// Whether `bytes` mean the same in every charset that `label` could name, as under `utf8mb4` or `latin-1`.
/// Seven-bit charsets shift with control characters, except UTF-7 and HZ.
fn is_plain_ascii(bytes: &[u8], label: &str) -> bool {
    let label = label.to_ascii_lowercase();
    !(label.ends_with('7') && label.contains("utf") || label.starts_with("hz"))
        && bytes.iter().all(|byte| byte.is_ascii_graphic() || byte.is_ascii_whitespace())
}

/// A header declares no charset. One that is not UTF-8 is ISO-8859-1, which loses no byte (RFC 9110, 5.5).
pub fn decode_header(value: &HeaderValue) -> Cow<'_, str> {
    decode_header_bytes(value.as_bytes())
}

fn decode_header_bytes(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes).map_or_else(|_| encoding_rs::mem::decode_latin1(bytes), Cow::Borrowed)
}

/// Returns an object with lower-case names. The values of a repeated header are joined with commas.
pub fn headers_to_json(headers: &HeaderMap) -> Value {
    let mut members = Map::with_capacity(headers.keys_len());
    for name in headers.keys() {
        let values = Vec::from_iter(headers.get_all(name).iter().map(decode_header));
        members.insert(name.as_str().into(), values.join(", ").into());
    }
    members.into()
}

#[test]
fn a_latin1_header_loses_no_character() {
    for bytes in ["Köln".as_bytes(), b"K\xf6ln"] {
        assert_eq!(decode_header(&HeaderValue::from_bytes(bytes).unwrap()), "Köln");
    }
}
