//! URL-encoded and multipart forms, as JSON objects. A name that repeats has a list.

use base64::prelude::{BASE64_STANDARD, Engine};
use bytes::Bytes;
use data_url::mime::Mime;
use encoding_rs::mem::{decode_latin1, encode_latin1_lossy};
use futures_util::{FutureExt, stream};
use http::header::CONTENT_DISPOSITION;
use http::{HeaderMap, HeaderValue};
use pack_format::text::quoted;
use percent_encoding::percent_decode;
use serde_json::{Map, Value, json};

use super::{Body, Decoded, Format, decode_charset, decode_header_bytes};

const MAX_PARTS: usize = 1000;

impl Body<'_> {
    pub fn parse_form(&self) -> Decoded<Value> {
        parse_urlencoded(self.bytes, self.get_parameter("charset"))
    }

    /// A part with a file name is a [file object](Self::to_file), and any other is [text](Self::to_text_or_file).
    pub fn parse_multipart(&self) -> Decoded<Value> {
        let boundary = self
            .get_parameter("boundary")
            .ok_or("is multipart, but its `Content-Type` has no `boundary`")?;
        let chunks = stream::iter([Ok::<_, multer::Error>(Bytes::copy_from_slice(self.bytes))]);
        let mut multipart = multer::Multipart::new(chunks, boundary);
        let mut form_charset = self.get_parameter("charset").map(str::to_owned);
        let mut fields = Map::new();
        for _ in 0..=MAX_PARTS {
            let Some(field) = poll_multipart(multipart.next_field())? else {
                return Ok(fields.into());
            };
            let headers = field.headers().clone();
            let bytes = poll_multipart(field.bytes())?;
            let (name, file_name) = parse_disposition(&headers, form_charset.as_deref())?;
            let part =
                Body { default_charset: form_charset.as_deref(), ..Body::new(&headers, &bytes) };
            let value = match file_name {
                Some(file_name) => part.to_file(Some(&file_name)),
                None => part
                    .to_text_or_file()
                    .map_err(|cause| format!("has a part {} that {cause}", quoted(&name)))?,
            };
            // RFC 7578, 4.6.
            if name == "_charset_" {
                form_charset = value.as_str().map(str::to_owned);
            }
            insert_field(&mut fields, name, value);
        }
        Err(format!("has more than {MAX_PARTS} parts"))
    }

    /// Returns text. Bytes that are not text give a file object if their media type is binary, and otherwise an error.
    pub fn to_text_or_file(&self) -> Decoded<Value> {
        match self.decode_text() {
            Err(_) if matches!(self.get_format(), Format::Binary) => Ok(self.to_file(None)),
            text => text.map(Value::from),
        }
    }

    fn to_file(&self, file_name: Option<&str>) -> Value {
        json!({
            "filename": file_name,
            "content_type": self.media_type.as_ref().map(ToString::to_string),
            "size": self.bytes.len(),
            "base64": BASE64_STANDARD.encode(self.bytes),
        })
    }
}

/// Returns a part's field name and file name. The multipart parser's own accessors drop any that is not UTF-8.
fn parse_disposition(
    headers: &HeaderMap,
    charset: Option<&str>,
) -> Decoded<(String, Option<String>)> {
    let header = headers.get(CONTENT_DISPOSITION).map_or(&[][..], HeaderValue::as_bytes);
    // The parameters have a media type's syntax, in which a byte is one character. Browsers escape no backslash.
    let escaped = decode_latin1(header).replace('\\', r"\\").replace(r#"\\""#, r#"\""#);
    let parameters = format!("x/{escaped}").parse::<Mime>().ok();
    let get_bytes = |name| Some(encode_latin1_lossy(parameters.as_ref()?.get_parameter(name)?));
    let decode = |bytes: &[u8], charset| match charset {
        Some(_) => decode_charset(bytes, charset).map(String::from),
        None => Ok(decode_header_bytes(bytes).into()),
    };
    let name = get_bytes("name").ok_or("has a part with no `name` in its `Content-Disposition`")?;
    // RFC 8187: `CHARSET'LANGUAGE'PERCENT-ENCODED`.
    let extended = get_bytes("filename*").and_then(|value| {
        let mut components = str::from_utf8(&value).ok()?.splitn(3, '\'');
        let (charset, encoded) = (components.next()?, components.nth(1)?);
        decode_charset(&Vec::from_iter(percent_decode(encoded.as_bytes())), Some(charset))
            .map(String::from)
            .ok()
    });
    let file_name = match extended {
        None => get_bytes("filename").map(|bytes| decode(&bytes, charset)).transpose()?,
        extended => extended,
    };
    Ok((decode(&name, charset)?, file_name))
}

/// The whole body is in memory, so the parser waits only for input that is missing.
fn poll_multipart<T>(step: impl Future<Output = multer::Result<T>>) -> Decoded<T> {
    let result = step.now_or_never().unwrap_or(Err(multer::Error::IncompleteStream));
    result.map_err(|cause| format!("is not a valid multipart form: {cause}"))
}

/// `charset` is that of the percent-decoded bytes.
pub fn parse_urlencoded(encoded: &[u8], charset: Option<&str>) -> Decoded<Value> {
    let decode = |component: &[u8]| {
        let spaced =
            Vec::from_iter(component.iter().map(|&byte| if byte == b'+' { b' ' } else { byte }));
        decode_charset(&Vec::from_iter(percent_decode(&spaced)), charset).map(String::from)
    };
    let mut fields = Map::new();
    for pair in encoded.split(|byte| *byte == b'&').filter(|pair| !pair.is_empty()) {
        let mut components = pair.splitn(2, |byte| *byte == b'=');
        let name = decode(components.next().unwrap_or_default())?;
        let value = decode(components.next().unwrap_or_default())?;
        insert_field(&mut fields, name, value.into());
    }
    Ok(fields.into())
}

fn insert_field(fields: &mut Map<String, Value>, name: String, value: Value) {
    match fields.entry(name).or_insert(Value::Null) {
        absent @ Value::Null => *absent = value,
        Value::Array(values) => values.push(value),
        first => *first = Value::Array(vec![first.take(), value]),
    }
}
