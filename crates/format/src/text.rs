//! Text as people save it, and as it is safe to show.

use crate::{Code, Error, Result};

/// Decodes a file so that its byte-order mark and line ends make no difference.
pub fn decode(bytes: &[u8]) -> Result<String> {
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    if malformed || text.contains('\0') {
        let before = text.split(['\u{fffd}', '\0']).next().unwrap_or_default();
        let line = before.matches('\n').count() + 1;
        return Err(Error::new(Code::TextInvalid, format!("line {line} is not valid UTF-8 text"))
            .hint("save the file as UTF-8"));
    }
    Ok(match text.contains('\r') {
        true => text.replace("\r\n", "\n").replace('\r', "\n"),
        false => text.into_owned(),
    })
}

/// Whether a reader would not see `c`, or would see the text around it changed.
///
/// The zero-width joiners and emoji variation selectors are left out: scripts and emoji need them.
pub fn is_hidden(c: char) -> bool {
    match c {
        '\n' | '\t' => false,
        '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{115f}' | '\u{1160}' | '\u{180e}' | '\u{200b}' => {
            true
        }
        '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{206f}' => true,
        '\u{3164}' | '\u{fe00}'..='\u{fe0d}' | '\u{feff}' | '\u{ffa0}' => true,
        '\u{fff9}'..='\u{fffb}' | '\u{1d173}'..='\u{1d17a}' | '\u{e0000}'..='\u{e0fff}' => true,
        _ => c.is_control(),
    }
}

/// `text` on one line, with what a reader would not see spelled out.
pub fn visible(text: &str) -> std::borrow::Cow<'_, str> {
    let needs_escape = |c: char| c.is_control() || is_hidden(c);
    if !text.contains(needs_escape) {
        return text.into();
    }
    let show = |c: char| if needs_escape(c) { c.escape_default().to_string() } else { c.into() };
    text.chars().map(show).collect()
}

/// `text` with each of its [fields](fields_in) replaced. What a value holds is never replaced in turn.
pub fn fill_fields<'a>(text: &str, value_of: impl Fn(&str) -> std::borrow::Cow<'a, str>) -> String {
    let mut filled = String::new();
    let rest = fields_in(text).fold(text, |rest, field| {
        let (before, after) = rest.split_once(&format!("{{{field}}}")).unwrap_or((rest, ""));
        filled.extend([before, &value_of(field)]);
        after
    });
    filled + rest
}

/// The words of `getHTTPStatus`.
pub fn humps(run: &str) -> Vec<&str> {
    let bytes = run.as_bytes();
    let starts_word = |at: &usize| {
        // A lone `s` after capitals is a plural, as in `URLs`.
        let goes_on =
            bytes.get(at + 1).is_some_and(u8::is_ascii_lowercase) && &bytes[at + 1..] != b"s";
        bytes[*at].is_ascii_uppercase() && (bytes[at - 1].is_ascii_lowercase() || goes_on)
    };
    let cuts = Vec::from_iter(
        [0].into_iter().chain((1..run.len()).filter(starts_word)).chain([run.len()]),
    );
    cuts.windows(2).map(|cut| &run[cut[0]..cut[1]]).collect()
}

/// `1 error`, `2 errors`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Formats a limit or a size, as in `16 MiB`, `1.5 KiB` or `20 bytes`.
pub fn format_size(bytes: usize) -> String {
    let unit = [(1 << 30, "GiB"), (1 << 20, "MiB"), (1 << 10, "KiB")]
        .into_iter()
        .find(|(size, _)| bytes >= *size);
    match unit {
        Some((size, name)) if bytes.is_multiple_of(size) => format!("{} {name}", bytes / size),
        Some((size, name)) => format!("{:.1} {name}", bytes as f64 / size as f64),
        None => counted(bytes, "byte"),
    }
}

/// The start of `text`, with an ellipsis if there was more.
pub fn clipped(text: &str, max_chars: usize) -> String {
    let end = text.char_indices().nth(max_chars);
    end.map_or_else(|| text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
}

/// Someone's text in backticks, cut short enough for a message.
pub fn quoted(text: &str) -> String {
    const MAX_CHARS: usize = 120;
    // A backtick would end the quotation. A non-breaking space is often the very thing that is wrong.
    let shown = clipped(text, MAX_CHARS).replace('`', "\\u{60}").replace('\u{a0}', "\\u{a0}");
    format!("`{shown}`")
}

/// The choice that `word` is most likely a misspelling of.
pub fn nearest<'a>(word: &str, choices: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const LEAST_SIMILARITY: f64 = 0.75;
    let word = word.chars().take(100).collect::<String>().to_lowercase();
    choices
        .into_iter()
        .map(|choice| (strsim::jaro_winkler(&word, &choice.to_lowercase()), choice))
        .filter(|(similarity, _)| *similarity >= LEAST_SIMILARITY)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, choice)| choice)
}

/// The choice that `word` is one slip of the finger from, or two if it is long.
pub fn misspelt<'a>(word: &str, choices: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.chars().take(100).collect::<String>().to_lowercase();
    let slips = choices.into_iter().map(|it| (strsim::osa_distance(&word, &it.to_lowercase()), it));
    slips.filter(|(slips, choice)| *slips <= (choice.len() / 4).min(2)).min().map(|(_, it)| it)
}

/// A hint that offers the nearest choice, or else says `otherwise`.
pub fn suggest<'a>(
    word: &str,
    choices: impl IntoIterator<Item = &'a str>,
    otherwise: impl Into<String>,
) -> String {
    nearest(word, choices)
        .map_or_else(|| otherwise.into(), |near| format!("did you mean `{near}`?"))
}

/// The `{field}` names in an `auth` value or an address. A `${{ template }}` holds none.
pub fn fields_in(text: &str) -> impl Iterator<Item = &str> {
    let is_name = |name: &&str| {
        !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || "_-".contains(c))
    };
    text.match_indices('{')
        .filter(|(start, _)| !text[..*start].ends_with("${"))
        .filter_map(|(start, _)| {
            let rest = &text[start + 1..];
            rest.find(['{', '}'])
                .filter(|end| rest[*end..].starts_with('}'))
                .map(|end| &rest[..end])
        })
        .filter(is_name)
}

/// Gives a type with `FromStr` and `Display` its serde and JSON Schema form: a string.
#[macro_export]
#[doc(hidden)]
macro_rules! serde_as_text {
    ($type:ty, $expected:literal, $pattern:literal) => {
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                to.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                from.deserialize_str($crate::text::Parse($expected, std::marker::PhantomData))
            }
        }

        #[cfg(feature = "schema")]
        impl schemars::JsonSchema for $type {
            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($type).into()
            }

            fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
                schemars::json_schema!({ "type": "string", "description": $expected, "pattern": $pattern })
            }
        }
    };
}

#[doc(hidden)]
pub struct Parse<T>(pub &'static str, pub std::marker::PhantomData<T>);

impl<T: std::str::FromStr<Err = Error>> serde::de::Visitor<'_> for Parse<T> {
    type Value = T;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(self.0)
    }

    fn visit_str<E: serde::de::Error>(self, text: &str) -> Result<T, E> {
        text.parse().map_err(E::custom)
    }
}
