//! Puts serde's messages in a publisher's words.

use pack_format::text::{self, quoted};
use pack_format::typed::describe_expected;
use pack_format::{Finding, Location};
use serde_json::Value;

use crate::typed::parent;

pub const UNKNOWN_KEY: &str = "key_unknown";
const INVALID: &str = "value_invalid";

pub struct Mistake {
    pub finding: Finding,
    pub remedy: Remedy,
}

/// What would let reading go on.
pub enum Remedy {
    Rename(String),
    Supply(Location),
    Remove,
}

impl Mistake {
    pub fn of(message: &str, at: &Location, document: &Value) -> Self {
        if let Some((key, known)) = unknown(message, "unknown field `") {
            // serde reads `auth` whole to find its type, so there the path stops short of the key.
            let is_short = !at.pointer.ends_with(&pack_format::json::pointer_step(key));
            let at = if is_short { at.at(key) } else { at.clone() };
            let is_absent = |name: &&str| {
                document.pointer(parent(&at.pointer)).is_some_and(|it| it.get(name).is_none())
            };
            let meant = text::misspelt(key, known.iter().copied()).filter(is_absent);
            let finding = at
                .error(UNKNOWN_KEY, format!("unknown key {}", quoted(key)))
                .hint(choose(key, &known));
            return Self {
                finding,
                remedy: meant.map_or(Remedy::Remove, |it| Remedy::Rename(it.into())),
            };
        }
        if let Some(key) = message.strip_prefix("missing field ") {
            let finding = at
                .error("key_missing", format!("{key} is missing"))
                .hint(format!("add {key} here"));
            return Self { finding, remedy: Remedy::Supply(at.at(key.trim_matches('`'))) };
        }
        Self {
            finding: invalid(message, at, document.pointer(&at.pointer)),
            remedy: Remedy::Remove,
        }
    }
}

fn invalid(message: &str, at: &Location, found: Option<&Value>) -> Finding {
    if let Some((word, known)) = unknown(message, "unknown variant `") {
        return at
            .error(INVALID, format!("{} is not one of the choices", quoted(word)))
            .hint(choose(word, &known));
    }
    let wrong_type =
        message.starts_with("invalid ").then(|| message.rsplit_once(", expected ")).flatten();
    match (wrong_type, message.split_once("; ")) {
        (Some((_, expected)), _) => mistyped(at, expected, found.unwrap_or(&Value::Null)),
        (None, Some((message, hint))) => at.error(INVALID, message).hint(hint),
        (None, None) => at.error(INVALID, message),
    }
}

/// The word that serde did not know, and the words that it lists.
fn unknown<'a>(message: &'a str, prefix: &str) -> Option<(&'a str, Vec<&'a str>)> {
    let (word, known) = message.strip_prefix(prefix)?.split_once("`, ")?;
    Some((word, known.split('`').skip(1).step_by(2).collect()))
}

fn choose(word: &str, known: &[&str]) -> String {
    let all = if known.is_empty() {
        "remove it".to_owned()
    } else {
        format!("use one of: {}", known.join(", "))
    };
    text::suggest(word, known.iter().copied(), all)
}

fn mistyped(at: &Location, expected: &str, found: &Value) -> Finding {
    let expected = describe_expected(expected);
    let (found, hint) = match found {
        Value::Null if at.pointer.is_empty() => {
            ("an empty file".to_owned(), Some("`b3pack init` writes an example"))
        }
        Value::Null => ("nothing".to_owned(), Some("give it a value, or remove it")),
        Value::Number(_) if expected.starts_with("a version") => (
            "a number".to_owned(),
            Some("YAML reads `1.10` as the number 1.1, so write all three parts"),
        ),
        Value::Number(_) | Value::Bool(_) if expected == "a string" => {
            (format!("`{found}`"), Some("put it in quotes"))
        }
        Value::Object(_) if expected == "a string" => {
            ("a mapping".to_owned(), Some("put text that starts with `{` in quotes"))
        }
        Value::Object(_) => ("a mapping".to_owned(), None),
        Value::Array(_) => ("a list".to_owned(), None),
        Value::String(text) => (
            format!("the text {}", quoted(text)),
            match expected {
                "a list" => Some("write it as `[item]`"),
                "a whole number" if text.parse::<i64>().is_ok() => Some("write it without quotes"),
                "`true` or `false`" if text.parse::<bool>().is_ok() => {
                    Some("write it without quotes")
                }
                "a whole number" => Some("write it in digits"),
                "`true` or `false`" => Some("write `true` or `false`"),
                _ => None,
            },
        ),
        _ => (format!("`{found}`"), None),
    };
    let key = at
        .pointer
        .rsplit('/')
        .next()
        .filter(|key| !key.is_empty() && key.parse::<usize>().is_err());
    let context = key.map(|key| format!(" for {}", quoted(key))).unwrap_or_default();
    let finding = at.error(INVALID, format!("expected {expected}, found {found}{context}"));
    finding.hint(hint.map_or_else(|| format!("write {expected} here"), str::to_owned))
}
