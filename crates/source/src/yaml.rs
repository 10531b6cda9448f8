//! YAML 1.2 with the core schema, read as the JSON value that it stands for.

use std::collections::{HashMap, HashSet};

use pack_format::json::MAX_NESTING;
use pack_format::text::quoted;
use saphyr_parser::{Event, Parser, ScalarStyle, ScanError, StrInput, Tag};
use serde_json::{Map, Number, Value};

use crate::file::Malformed;
use crate::positions::Span;

/// How many times its own size a file may grow to through anchors and aliases. Each alias copies its
/// anchor, so a few lines could otherwise fill the memory.
const MAX_GROWTH: usize = 32;
/// What a value weighs besides its text.
const VALUE_WEIGHT: usize = 8;
const QUOTE_TEMPLATE: &str =
    "put the whole value in quotes: YAML reads `: `, ` #` and braces in a bare template as its own";

#[derive(Clone, Copy, PartialEq)]
pub enum Dialect {
    /// What is likely to be a slip in a pack is refused.
    Pack,
    /// It has merge keys, as YAML 1.1 does, and a scalar that JSON lacks is text.
    Foreign,
}

pub fn parse(text: &str, dialect: Dialect) -> Result<Value, Malformed> {
    let mut loader = Loader {
        text,
        events: Parser::new_from_str(text),
        dialect,
        cuts: if dialect == Dialect::Pack { cuts(text) } else { HashSet::new() },
        anchors: HashMap::new(),
        weight: 0,
        deepest: 0,
    };
    let mut document = None;
    loop {
        match loader.next()? {
            (Event::StreamEnd, _) => return Ok(document.unwrap_or_default()),
            (Event::StreamStart | Event::DocumentStart(_) | Event::DocumentEnd, _) => {}
            (event, span) => match (loader.value(event, span, 0)?, &document) {
                (value, None) => document = Some(value),
                (Value::Null, _) => {}
                _ => {
                    return Err(malformed(
                        span,
                        "the file holds a second document",
                        "remove the `---` before this",
                    ));
                }
            },
        }
    }
}

/// The line and column of each ` #word` that has a template after it. A bare value that ends at one, as
/// in `Issue #${{ inputs.n }}`, was not meant to.
fn cuts(text: &str) -> HashSet<(usize, usize)> {
    let lines = text.lines().zip(1..).filter(|(line, _)| line.contains('#'));
    let cut = |(line, number): (&str, usize)| {
        let (before, after) = line.split_once(" #")?;
        (!after.starts_with(' ') && after.contains("${{")).then(|| (number, before.chars().count()))
    };
    lines.filter_map(cut).collect()
}

struct Loader<'a> {
    text: &'a str,
    events: Parser<'a, StrInput<'a>>,
    dialect: Dialect,
    cuts: HashSet<(usize, usize)>,
    anchors: HashMap<usize, Anchored>,
    /// The size of all that has been built or copied.
    weight: usize,
    /// The depth of the deepest collection in the value that is being read.
    deepest: usize,
}

struct Anchored {
    value: Value,
    weight: usize,
    height: usize,
}

impl<'a> Loader<'a> {
    fn next(&mut self) -> Result<(Event<'a>, Span), Malformed> {
        match self.events.next() {
            Some(Ok((event, span))) => Ok((event, span.into())),
            Some(Err(error)) => Err(explain(&error, self.text)),
            None => Ok((Event::StreamEnd, Span { line: 1, column: 0, width: 1 })),
        }
    }

    fn value(&mut self, event: Event<'a>, span: Span, depth: usize) -> Result<Value, Malformed> {
        let (weight_before, deepest_outside) =
            (self.weight, std::mem::replace(&mut self.deepest, depth));
        let (value, anchor) = match event {
            Event::Scalar(text, style, anchor, tag) => {
                self.grow(text.len(), depth, span)?;
                let end = (span.line, span.column.saturating_add(span.width));
                if style == ScalarStyle::Plain && self.cuts.contains(&end) {
                    return Err(malformed(
                        span,
                        "YAML takes the rest of this line for a comment",
                        QUOTE_TEMPLATE,
                    ));
                }
                let is_foreign = self.dialect == Dialect::Foreign;
                (
                    scalar(&text, style, tag.as_deref(), span).or_else(|fault| {
                        if is_foreign { Ok(Value::from(&*text)) } else { Err(fault) }
                    })?,
                    anchor,
                )
            }
            Event::SequenceStart(anchor, _) => (self.list(span, depth + 1)?, anchor),
            Event::MappingStart(anchor, _) => (self.map(span, depth + 1)?, anchor),
            Event::Alias(anchor) if self.anchors.contains_key(&anchor) => {
                let Anchored { weight, height, .. } = self.anchors[&anchor];
                self.grow(weight, depth + height, span)?;
                (self.anchors[&anchor].value.clone(), 0)
            }
            _ => {
                return Err(malformed(
                    span,
                    "an alias cannot stand inside its own anchor",
                    "a schema refers to itself with `$ref`",
                ));
            }
        };
        if anchor > 0 {
            let (weight, height) = (self.weight - weight_before, self.deepest - depth);
            self.grow(weight, depth, span)?;
            self.anchors.insert(anchor, Anchored { value: value.clone(), weight, height });
        }
        self.deepest = self.deepest.max(deepest_outside);
        Ok(value)
    }

    fn grow(&mut self, weight: usize, depth: usize, span: Span) -> Result<(), Malformed> {
        self.weight += VALUE_WEIGHT + weight;
        self.deepest = self.deepest.max(depth);
        if depth > MAX_NESTING {
            return Err(malformed(
                span,
                format!("nested more than {MAX_NESTING} deep"),
                "move part of it to `schemas/`",
            ));
        }
        if self.weight > (1 << 20) + MAX_GROWTH * self.text.len() {
            return Err(malformed(
                span,
                "aliases make the file too large",
                "share schemas with `$ref` instead",
            ));
        }
        Ok(())
    }

    fn list(&mut self, span: Span, depth: usize) -> Result<Value, Malformed> {
        self.grow(0, depth, span)?;
        let mut items = Vec::new();
        loop {
            match self.next()? {
                (Event::SequenceEnd, _) => return Ok(Value::Array(items)),
                (event, span) => items.push(self.value(event, span, depth)?),
            }
        }
    }

    fn map(&mut self, span: Span, depth: usize) -> Result<Value, Malformed> {
        self.grow(0, depth, span)?;
        let (mut members, mut merged) = (Map::new(), Vec::new());
        loop {
            let key = match self.next()? {
                (Event::MappingEnd, _) => {
                    for (key, value) in merged.into_iter().flatten() {
                        members.entry(key).or_insert(value);
                    }
                    return Ok(Value::Object(members));
                }
                (Event::Scalar(key, ScalarStyle::Plain, ..), _)
                    if key == "<<" && self.dialect == Dialect::Foreign =>
                {
                    let (event, span) = self.next()?;
                    let value = self.value(event, span, depth)?;
                    merged.extend(
                        value
                            .as_array()
                            .map_or(std::slice::from_ref(&value), Vec::as_slice)
                            .iter()
                            .filter_map(Value::as_object)
                            .cloned(),
                    );
                    continue;
                }
                (Event::Scalar(key, ScalarStyle::Plain, ..), span) if key == "<<" => {
                    return Err(malformed(
                        span,
                        "YAML 1.2 has no merge keys",
                        "write the keys out, or share a schema with `$ref`",
                    ));
                }
                (Event::Scalar(key, ..), span) if members.contains_key(&*key) => {
                    return Err(malformed(
                        span,
                        format!("the key {} is repeated", quoted(&key)),
                        "keep one of the two",
                    ));
                }
                (Event::Scalar(key, style, ..), span) => {
                    if self.dialect == Dialect::Pack {
                        require_whole_templates(&key, style, span)?;
                    }
                    self.grow(key.len(), depth, span)?;
                    key.into_owned()
                }
                (_, span) => {
                    return Err(malformed(
                        span,
                        "a key must be text",
                        "a template is written `${{ … }}`, with the `$`",
                    ));
                }
            };
            let (event, span) = self.next()?;
            members.insert(key, self.value(event, span, depth)?);
        }
    }
}

fn scalar(
    text: &str,
    style: ScalarStyle,
    tag: Option<&Tag>,
    span: Span,
) -> Result<Value, Malformed> {
    require_whole_templates(text, style, span)?;
    match tag {
        Some(tag) if !tag.is_yaml_core_schema() => Err(malformed(
            span,
            format!("the tag {} has no meaning here", quoted(&tag.to_string())),
            "if the `!` is part of the text, put the value in quotes",
        )),
        Some(tag) if tag.suffix == "str" => Ok(text.into()),
        None if style != ScalarStyle::Plain => Ok(text.into()),
        None if text.len() > 1
            && text.starts_with('0')
            && text.bytes().all(|it| it.is_ascii_digit()) =>
        {
            Err(malformed(
                span,
                "this number would lose its leading zero",
                "put it in quotes, or leave the zero out",
            ))
        }
        _ => plain(text).ok_or_else(|| {
            malformed(
                span,
                format!("JSON has no number {}", quoted(text)),
                "put it in quotes if it is text",
            )
        }),
    }
}

/// YAML ends a bare scalar at `: ` or ` #`, which silently cuts a template in two.
fn require_whole_templates(text: &str, style: ScalarStyle, span: Span) -> Result<(), Malformed> {
    match text.rsplit_once("${{") {
        Some((_, rest)) if style == ScalarStyle::Plain && !rest.contains("}}") => Err(malformed(
            span,
            "the template is cut short, or has no closing `}}`",
            QUOTE_TEMPLATE,
        )),
        _ => Ok(()),
    }
}

/// Resolves a bare scalar by the core schema. `None` for infinities and not-a-number.
pub fn plain(text: &str) -> Option<Value> {
    let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
    let in_radix = |prefix, radix| {
        let digits = text.strip_prefix(prefix).filter(|digits| !digits.starts_with('+'))?;
        u64::from_str_radix(digits, radix).ok().map(Value::from)
    };
    match text {
        "" | "~" | "null" | "Null" | "NULL" => Some(Value::Null),
        "true" | "True" | "TRUE" => Some(true.into()),
        "false" | "False" | "FALSE" => Some(false.into()),
        _ if matches!(unsigned, ".inf" | ".Inf" | ".INF" | ".nan" | ".NaN" | ".NAN") => None,
        _ if !unsigned.starts_with(|c: char| c.is_ascii_digit() || c == '.') => Some(text.into()),
        _ => {
            let decimal =
                || text.parse::<i128>().ok().and_then(Number::from_i128).map(Value::Number);
            match (in_radix("0x", 16).or_else(|| in_radix("0o", 8)).or_else(decimal), text.parse())
            {
                (Some(integer), _) => Some(integer),
                (None, Ok(float)) => Number::from_f64(float).map(Value::Number),
                (None, Err(_)) => Some(text.into()),
            }
        }
    }
}

/// The parser's message, with a hint for the mistakes that packs invite.
fn explain(error: &ScanError, text: &str) -> Malformed {
    let span = Span { line: error.marker().line(), column: error.marker().col(), width: 1 };
    let line = text.lines().nth(span.line.saturating_sub(1)).unwrap_or_default();
    let mut nearby = text.lines().take(span.line).skip(span.line.saturating_sub(2));
    let hint = match line {
        _ if nearby.any(|line| line.contains('\u{a0}')) => {
            Some("replace the non-breaking spaces here with ordinary ones")
        }
        _ if text.starts_with("```") => Some("remove the lines of backticks around the file"),
        _ if line.trim_start_matches(' ').starts_with('\t') => Some("indent with spaces"),
        _ if line.contains("${{") => Some(QUOTE_TEMPLATE),
        _ if line.contains("*.") || line.contains("}.") => {
            Some("put a host that starts with `*` or `{` in quotes")
        }
        _ if line.matches(": ").count() > 1 => Some("put text that holds `: ` in quotes"),
        _ => Some("check the indentation and the quotes, here and on the line before"),
    };
    Malformed { span, message: format!("not valid YAML: {}", error.info()), hint }
}

fn malformed(span: Span, message: impl Into<String>, hint: &'static str) -> Malformed {
    Malformed { span, message: message.into(), hint: Some(hint) }
}
