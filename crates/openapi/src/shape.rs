//! What a description's schema says of its values, through its `$ref`s and unions.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::document::Node;
use crate::media::is_textual;
use crate::shared::Mode;

/// How many schemas are looked at to learn one thing about another.
const MAX_RELATIVES: usize = 256;

const TYPES: [&str; 7] = ["object", "array", "string", "integer", "number", "boolean", "null"];

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Object,
    List,
    Plain,
    /// It may be of several kinds.
    Mixed,
    /// Nothing is said.
    Any,
}

/// A schema, and those that its `$ref` and `allOf` apply to the same value.
pub fn family<'d>(schemas: &[Node<'d>]) -> Vec<Node<'d>> {
    let (mut all, mut next) = (schemas.to_vec(), 0);
    while let Some(&schema) = all.get(next).filter(|_| all.len() < MAX_RELATIVES) {
        let target = schema.target().and_then(Result::ok).map(|it| it.node);
        let new = Vec::from_iter(
            target
                .into_iter()
                .chain(schema.get("allOf").items())
                .filter(|it| !all.iter().any(|known| std::ptr::eq(known.value, it.value))),
        );
        all.extend(new);
        next += 1;
    }
    all
}

pub fn variants<'d>(schema: Node<'d>) -> impl Iterator<Item = Node<'d>> {
    schema.get("oneOf").items().chain(schema.get("anyOf").items())
}

/// Null aside.
pub fn kind(schemas: &[Node]) -> Kind {
    fn within(schemas: &[Node], budget: &mut usize) -> Kind {
        let family = family(schemas);
        let Some(left) = budget.checked_sub(1) else { return Kind::Mixed };
        *budget = left;
        let of_type = |name: &&str| match *name {
            "object" => Kind::Object,
            "array" => Kind::List,
            _ => Kind::Plain,
        };
        let agreed = |kinds: Vec<Kind>| {
            kinds.into_iter().reduce(|a, b| if a == b { a } else { Kind::Mixed })
        };
        let typed = family.iter().find_map(|it| {
            agreed(types(*it).iter().filter(|name| **name != "null").map(of_type).collect())
        });
        let has = |keyword| family.iter().any(|it| it.get(keyword).present().is_some());
        let shaped = [
            ("properties", Kind::Object),
            ("additionalProperties", Kind::Object),
            ("items", Kind::List),
            ("enum", Kind::Plain),
        ];
        let choices =
            family.iter().flat_map(|it| variants(*it)).filter(|it| types(*it) != ["null"]);
        (typed
            .or_else(|| shaped.into_iter().find(|(keyword, _)| has(keyword)).map(|(_, kind)| kind)))
        .or_else(|| agreed(choices.map(|it| within(&[it], budget)).collect()))
        .unwrap_or(Kind::Any)
    }
    within(schemas, &mut { MAX_RELATIVES })
}

pub fn types(schema: Node) -> Vec<&'static str> {
    let named = Vec::from_iter(
        schema
            .text("type")
            .into_iter()
            .chain(schema.get("type").texts())
            .map(|it| if it == "file" { "string" } else { it }),
    );
    let has_bare_null = schema.get("type").items().any(|it| it.value.is_null());
    TYPES
        .into_iter()
        .filter(|known| {
            named.iter().any(|it| it.eq_ignore_ascii_case(known))
                || *known == "null" && has_bare_null
        })
        .collect()
}

/// One spelling, however the value was saved.
pub fn data(value: &Value) -> Value {
    match value {
        Value::Number(number)
            if number
                .as_f64()
                .is_some_and(|it| number.is_f64() && it.fract() == 0.0 && it.abs() < 1e15) =>
        {
            number.as_f64().map(|it| it as i64).into()
        }
        Value::Array(items) => items.iter().map(data).collect(),
        Value::Object(members) => {
            BTreeMap::from_iter(members).into_iter().map(|(key, it)| (key, data(it))).collect()
        }
        other => other.clone(),
    }
}

/// A value as the type that its schema names, since YAML reads an unquoted `1` as a number and authors
/// quote numbers. `None` if its spelling is lost: `1.10` was read as `1.1`.
pub fn typed(value: &Value, schema: Node) -> Option<Value> {
    match (&types(schema)[..], value) {
        (["string"], Value::Number(number)) if number.is_f64() => None,
        (["string"], Value::Number(_) | Value::Bool(_)) => Some(value.to_string().into()),
        (["integer" | "number" | "boolean"], Value::String(text))
            if let Ok(parsed) = text.parse() =>
        {
            Some(data(&parsed))
        }
        _ => Some(data(value)),
    }
}

pub fn is_nullable(schemas: &[Node]) -> bool {
    let mut all = family(schemas).into_iter().flat_map(|it| variants(it).chain([it]));
    all.any(|it| it.is("nullable") || it.is("x-nullable") || types(it).contains(&"null"))
}

/// Whether a property goes only the other way: a caller does not send a `readOnly` one.
pub fn is_withheld(property: Node, mode: Mode) -> bool {
    let keyword = if mode == Mode::Input { "readOnly" } else { "writeOnly" };
    family(&[property]).iter().any(|it| it.is(keyword))
}

/// Whether the value may be raw bytes.
pub fn is_binary(schemas: &[Node]) -> bool {
    let is_raw = |it: Node| {
        it.get("contentMediaType").present().is_some()
            && it.get("contentEncoding").present().is_none()
    };
    let mut candidates =
        family(schemas).into_iter().flat_map(|it| variants(it).map(Node::followed).chain([it]));
    candidates.any(|it| has_file_keyword(it) || is_raw(it))
}

/// Whether the value is always raw bytes, whatever media type it is listed under.
pub fn is_file_content(schema: Node) -> bool {
    // A JSON string can hold text of any media type, but not raw bytes.
    let is_raw_binary = |it: Node| {
        it.get("contentEncoding").present().is_none()
            && it.text("contentMediaType").is_some_and(|media| !is_textual(media))
    };
    family(&[schema]).into_iter().any(|it| has_file_keyword(it) || is_raw_binary(it))
        && !matches!(kind(&[schema]), Kind::Object | Kind::List)
}

fn has_file_keyword(schema: Node) -> bool {
    schema.text("format") == Some("binary") || schema.text("type") == Some("file")
}
