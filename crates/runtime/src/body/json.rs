//! JSON from a service or a script.

use serde::de::IgnoredAny;
use serde_json::{Deserializer, Value};

use super::{Decoded, Format};

/// Parses a body of JSON. Whitespace alone gives `None`. Several values in a row give a list, as does any
/// number of them in [`Format::JsonLines`].
pub fn parse_body(text: &str, format: Format, max_values: usize) -> Decoded<Option<Value>> {
    if text.trim_ascii().is_empty() {
        return Ok(None);
    }
    let parse_bounded = |text: &str| {
        if count_values(text.as_bytes()) > max_values {
            return Err(format!("has more than the limit of {max_values} JSON values"));
        }
        parse(text).map(Some).map_err(|cause| format!("is not valid JSON: {cause}"))
    };
    if format == Format::JsonLines {
        return parse_bounded(
            &join_values(text).map_err(|cause| format!("is not valid JSON: {cause}"))?,
        );
    }
    parse_bounded(text).or_else(|error| match join_values(text) {
        Ok(list) => parse_bounded(&list),
        Err(_) => Err(error),
    })
}

/// Rewrites a sequence of JSON values as the text of one list.
pub fn join_values(text: &str) -> serde_json::Result<String> {
    let mut values = Deserializer::from_str(text).into_iter::<IgnoredAny>();
    let mut list = String::from("[");
    let mut start = 0;
    while values.next().transpose()?.is_some() {
        list.extend([if start == 0 { "" } else { "," }, &text[start..values.byte_offset()]]);
        start = values.byte_offset();
    }
    Ok(list + "]")
}

/// About how many values `text` holds. One takes a hundred times the memory of its shortest spelling, so
/// a limit on bytes is not enough.
pub fn count_values(text: &[u8]) -> usize {
    let (mut count, mut rest) = (1, text);
    loop {
        let (outside, string) = rest.split_at(memchr::memchr(b'"', rest).unwrap_or(rest.len()));
        count += outside.iter().filter(|byte| matches!(byte, b',' | b'[' | b'{')).count();
        rest = string.get(1..).unwrap_or_default();
        loop {
            let Some(at) = memchr::memchr2(b'"', b'\\', rest) else { return count };
            let is_end = rest[at] == b'"';
            rest = rest.get(at + if is_end { 1 } else { 2 }..).unwrap_or_default();
            if is_end {
                break;
            }
        }
    }
}

/// Half of a surrogate pair, as a text that was cut short may end in, becomes U+FFFD.
pub fn parse(text: &str) -> serde_json::Result<Value> {
    serde_json::from_str(text).or_else(|_| serde_json::from_str(&without_lone_surrogates(text)))
}

fn without_lone_surrogates(mut rest: &str) -> String {
    let unit = |text: &str| u16::from_str_radix(text.strip_prefix("\\u")?.get(..4)?, 16).ok();
    let mut mended = String::with_capacity(rest.len());
    while let Some(at) = rest.find('\\') {
        let escape = &rest[at..];
        let (length, replacement) = match (unit(escape), escape.get(6..).and_then(unit)) {
            (Some(0xd800..0xdc00), Some(0xdc00..0xe000)) => (12, None),
            (Some(0xd800..0xe000), _) => (6, Some("\u{fffd}")),
            _ => (1 + usize::from(escape.starts_with("\\\\")), None),
        };
        mended.extend([&rest[..at], replacement.unwrap_or(&escape[..length])]);
        rest = &escape[length..];
    }
    mended + rest
}
