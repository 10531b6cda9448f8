//! Media types, and which of several is best to send or to read.

use serde_json::{Value, json};

use crate::document::Node;
use crate::shape::{is_binary, is_file_content};

pub const FORM: &str = "application/x-www-form-urlencoded";

/// In the order of preference.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Encoding {
    Json,
    Form,
    Multipart,
    Text,
    Bytes,
}

pub fn essence(media: &str) -> String {
    media.split([';', ',']).next().unwrap_or_default().trim().to_ascii_lowercase()
}

pub fn is_json(media: &str) -> bool {
    essence(media).ends_with("/json") || essence(media).ends_with("+json")
}

impl Encoding {
    pub fn of(media: &str, schema: Node) -> Self {
        let media = essence(media);
        match media.as_str() {
            FORM => Self::Form,
            _ if media.starts_with("multipart/") => Self::Multipart,
            _ if is_file_content(schema) => Self::Bytes,
            _ if is_json(&media) => Self::Json,
            "*/*" | "application/*" if !is_binary(&[schema]) => Self::Json,
            _ if is_textual(&media) => Self::Text,
            _ => Self::Bytes,
        }
    }
}

pub fn is_textual(media: &str) -> bool {
    const SUFFIXES: [&str; 8] =
        ["xml", "yaml", "json", "jsonl", "graphql", "sql", "csv", "javascript"];
    let media = essence(media);
    media.starts_with("text/") || SUFFIXES.iter().any(|suffix| media.ends_with(suffix))
}

/// Whether `media` is newline-delimited JSON.
pub fn is_json_lines(media: &str) -> bool {
    let subtype = essence(media).replace("application/", "").replace("x-", "");
    ["ndjson", "jsonl", "jsonlines"].contains(&subtype.as_str())
}

/// The media type to use, with its schema and whatever else is said of it.
pub fn best<'d>(
    choices: impl Iterator<Item = (&'d str, Node<'d>)>,
) -> Option<(Encoding, &'d str, Node<'d>)> {
    let all =
        choices.map(|(media, about)| (Encoding::of(media, about.get("schema")), media, about));
    all.min_by_key(|(encoding, media, _)| {
        // Bytes are labelled as JSON only if nothing else is declared.
        let is_mislabelled = *encoding == Encoding::Bytes && is_json(media);
        (
            *encoding,
            is_mislabelled,
            essence(media) != "application/json",
            media.contains('*'),
            *media,
        )
    })
}

/// The media types that a body or a part may be sent as. Some may be ranges, such as `image/*`.
pub struct MediaTypes(Vec<String>);

impl MediaTypes {
    /// Each of `declared` may be a comma-separated list. The first type is the preferred one.
    pub fn parse<'a>(declared: impl IntoIterator<Item = &'a str>) -> Self {
        let mut types = Vec::new();
        for media in declared.into_iter().flat_map(|list| list.split(',')).map(str::trim) {
            if media.contains('/') && !types.iter().any(|known| known == media) {
                types.push(media.to_owned());
            }
        }
        Self(types)
    }

    /// Returns the type to send when the caller chooses none.
    pub fn get_default(&self) -> Option<&str> {
        let concrete = self.0.iter().find(|media| !media.contains('*'));
        concrete.map(String::as_str).or_else(|| {
            Some(match essence(self.0.first()?).as_str() {
                "image/*" => "image/png",
                "audio/*" => "audio/mpeg",
                "video/*" => "video/mp4",
                "text/*" => "text/plain",
                "font/*" => "font/ttf",
                _ => "application/octet-stream",
            })
        })
    }

    /// Returns the schema of the input by which the caller chooses, or `None` if there is no choice.
    pub fn build_input_schema(&self, subject: &str) -> Option<Value> {
        let description = format!("The media type of {subject}: {}.", self.0.join(", "));
        let mut schema =
            json!({ "type": "string", "description": description, "default": self.get_default()? });
        if self.0.iter().any(|media| media.contains('*')) {
            let to_pattern = |media: &String| match essence(media).as_str() {
                "*/*" => ".+/.+".into(),
                media => media
                    .replace(|c: char| !c.is_ascii_alphanumeric() && !"/-*".contains(c), ".")
                    .replace('*', ".+"),
            };
            let alternatives = Vec::from_iter(self.0.iter().map(to_pattern)).join("|");
            schema["pattern"] = format!("^({alternatives})(;.*)?$").into();
        } else if self.0.len() > 1 {
            schema["enum"] = self.0.clone().into();
        } else {
            return None;
        }
        Some(schema)
    }
}
