//! Converts a document that a person wrote to one of our types. An error names the key and the forms that
//! the key takes, and no Rust type.

use std::fmt;

use serde::de::DeserializeOwned;
use serde_json::Value;
use serde_path_to_error::{Path, Segment};

use crate::json::pointer_step;
use crate::text::{clipped, quoted};

const MAX_MESSAGE_CHARS: usize = 400;

#[derive(PartialEq)]
pub struct TypeError {
    /// The JSON Pointer of the value at fault.
    pub pointer: String,
    /// In serde's wording, which [`Display`](fmt::Display) translates.
    pub message: String,
}

pub fn from_value<T: DeserializeOwned>(document: &Value) -> Result<T, TypeError> {
    deserialize(document)
        .map_err(|error| list_variants::<T>(document, find_member::<T>(document, error)))
}

fn deserialize<T: DeserializeOwned>(document: &Value) -> Result<T, TypeError> {
    serde_path_to_error::deserialize(document)
        .map_err(|error| TypeError::new(error.path(), error.inner().to_string()))
}

/// serde buffers a tagged mapping such as `auth`, and so reports a mistyped member at the mapping. The member
/// at fault is the one whose removal changes the error.
fn find_member<T: DeserializeOwned>(document: &Value, error: TypeError) -> TypeError {
    const MAX_MEMBERS: usize = 16;
    let is_about_member =
        error.message.starts_with("invalid ") && !error.message.starts_with("invalid type: map");
    let members =
        document.pointer(&error.pointer).and_then(Value::as_object).filter(|_| is_about_member);
    let is_at_fault = |key: &&String| {
        let mut probe = document.clone();
        probe
            .pointer_mut(&error.pointer)
            .and_then(Value::as_object_mut)
            .map(|members| members.remove(*key));
        deserialize::<T>(&probe).err().is_none_or(|other| other != error)
    };
    let keys = members.into_iter().flat_map(|members| members.keys()).filter(|key| *key != "type");
    match keys.take(MAX_MEMBERS).find(is_at_fault) {
        Some(key) => {
            TypeError { pointer: format!("{}{}", error.pointer, pointer_step(key)), ..error }
        }
        None => error,
    }
}

/// serde lists an enum's variants only for an unknown string, so this tries one.
fn list_variants<T: DeserializeOwned>(document: &Value, error: TypeError) -> TypeError {
    let Some((found, "variant identifier" | "string or map")) =
        error.message.rsplit_once(", expected ")
    else {
        return error;
    };
    let mut probe = document.clone();
    if let Some(value) = probe.pointer_mut(&error.pointer) {
        *value = "".into();
    }
    let listing = deserialize::<T>(&probe).err().map(|error| error.message).unwrap_or_default();
    match listing.strip_prefix("unknown variant ``, expected ") {
        Some(variants) => TypeError { message: format!("{found}, expected {variants}"), ..error },
        None => error,
    }
}

impl TypeError {
    pub fn new(path: &Path, message: String) -> Self {
        let steps = path.iter().map(|segment| match segment {
            Segment::Seq { index } => format!("/{index}"),
            Segment::Map { key } | Segment::Enum { variant: key } => pointer_step(key),
            Segment::Unknown => String::new(),
        });
        Self { pointer: steps.collect(), message }
    }
}

/// Translates what serde says that it expected.
pub fn describe_expected(expected: &str) -> &str {
    match expected {
        "a sequence" => "a list",
        "a map" => "a mapping",
        "a boolean" => "`true` or `false`",
        "u8" | "u16" | "u32" | "u64" | "usize" | "i32" | "i64" => "a whole number",
        "a nonzero u32" | "a nonzero usize" => "a whole number above 0",
        "f32" | "f64" => "a number",
        other if other.starts_with("struct ") => "a mapping",
        other => other,
    }
}

/// Translates what serde says that it found. A string is not quoted, because it may be a secret.
fn describe_found(found: &str) -> &str {
    match found {
        "sequence" => "a list",
        "map" => "a mapping",
        "unit value" => "null",
        other if other.starts_with("string ") => "text",
        other => other.find('`').map_or(other, |start| &other[start..]),
    }
}

impl fmt::Display for TypeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let path = self
            .pointer
            .trim_start_matches('/')
            .replace('/', ".")
            .replace("~1", "/")
            .replace("~0", "~");
        let key = (!path.is_empty()).then(|| quoted(&path));
        let mismatch = ["invalid type: ", "invalid value: "]
            .into_iter()
            .find_map(|prefix| self.message.strip_prefix(prefix));
        match (mismatch.and_then(|text| text.rsplit_once(", expected ")), key) {
            (Some((found, expected)), key) => {
                let subject = key.unwrap_or("the document".into());
                write!(
                    f,
                    "{subject} must be {}, not {}",
                    describe_expected(expected),
                    describe_found(found)
                )
            }
            (None, Some(key))
                if !self.message.starts_with("unknown field") || path.contains('.') =>
            {
                write!(f, "{key}: {}", clipped(&self.message, MAX_MESSAGE_CHARS))
            }
            (None, _) => f.write_str(&clipped(&self.message, MAX_MESSAGE_CHARS)),
        }
    }
}
