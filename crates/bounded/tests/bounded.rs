use std::time::{Duration, Instant};

use pack_bounded::{Document, Interrupt, Pattern, Syntax, Validator};
use serde_json::{Value, json};

fn after(milliseconds: u64) -> Instant {
    Instant::now() + Duration::from_millis(milliseconds)
}

/// Text on which `[ab]*a[ab]{N}c` keeps reaching new DFA states.
fn generate_text(length: u32) -> String {
    (0..length)
        .map(|index| {
            if index.wrapping_mul(index).wrapping_mul(2_654_435_761) >> 31 == 0 { 'a' } else { 'b' }
        })
        .collect()
}

#[test]
fn patterns_match_in_each_syntax() {
    for (source, syntax, text, expected) in [
        (r"^\d+$", Syntax::Ecma262, "12", true),
        (r"^\d+$", Syntax::Ecma262, "١٢", false),
        (r"^\d+$", Syntax::Rust, "١٢", true),
        ("b+", Syntax::Ecma262, "abba", true),
        ("^$", Syntax::Ecma262, "", true),
        ("^.{2}$", Syntax::Ecma262, "é😀", true),
        (r"^(?=.*\d)[a-z\d]+$", Syntax::Ecma262, "ab1", true),
        (r"^(?=.*\d)[a-z\d]+$", Syntax::Ecma262, "abc", false),
        (r"\bköln\b", Syntax::Rust, "in köln", true),
        (r"\böln", Syntax::Rust, "in köln", false),
    ] {
        assert_eq!(
            Pattern::parse(source, syntax).unwrap().is_match(text, after(60_000)),
            Ok(expected),
            "{source} on {text}"
        );
    }
}

#[test]
fn a_costly_search_stops_at_its_deadline() {
    let text = generate_text(2_000_000);
    for schema in [
        json!({ "additionalProperties": { "pattern": "[ab]*a[ab]{3000}c" } }),
        json!({ "propertyNames": { "pattern": "[ab]*a[ab]{3000}c" } }),
        json!({ "patternProperties": { "[ab]*a[ab]{3000}c": false } }),
    ] {
        let outcome =
            Validator::new(&schema).unwrap().is_valid(&json!({ &text: text }), after(100));
        assert_eq!(outcome, Err(Interrupt::Timeout), "{schema}");
    }
}

#[test]
fn a_simple_pattern_takes_a_long_text() {
    let validator = Validator::new(&json!({ "pattern": "^(?:[a-z]{4})*$" })).unwrap();
    assert_eq!(validator.is_valid(&generate_text(1 << 20).into(), after(60_000)), Ok(true));
}

#[test]
fn a_failure_under_repeated_recursion_is_located() {
    let children = json!({ "properties": { "children": { "items": { "$ref": "#/$defs/folder" } }, "name": { "type": "string" } } });
    let schema = json!({ "$ref": "#/$defs/folder", "$defs": { "entry": children, "folder": { "allOf": [{ "$ref": "#/$defs/entry" }, children] } } });
    let value = (0..40).fold(json!({ "name": 7 }), |inner, _| json!({ "children": [inner] }));
    let validator = Validator::new(&schema).unwrap();
    assert_eq!(validator.is_valid(&value, after(60_000)), Ok(false));
    let problems = validator.explain(&value, 5, |_| "it", after(60_000)).unwrap();
    assert_eq!(problems[0].pointer, "/children/0".repeat(40) + "/name");
}

#[test]
fn a_long_chain_of_references_does_not_overflow_the_stack() {
    let definitions = Value::from_iter((0..2000).map(|index| {
        let next = json!({ "$ref": format!("#/$defs/{}", (index + 1) % 2000) });
        (
            index.to_string(),
            if index == 0 {
                json!({ "items": next })
            } else {
                json!({ "allOf": [next, { "maxItems": 9 }] })
            },
        )
    }));
    let validator = Validator::new(&json!({ "$ref": "#/$defs/0", "$defs": definitions })).unwrap();
    let value = (0..120).fold(json!([]), |inner, _| json!([inner]));
    let outcome = validator.is_valid(&value, after(60_000));
    assert!(matches!(outcome, Ok(true) | Err(Interrupt::Invalid(_))), "{outcome:?}");
}

#[test]
fn text_and_trees_get_the_same_verdict() {
    let item = json!({ "required": ["id"], "properties": { "id": { "type": "integer" }, "tag": { "pattern": "^é", "maxLength": 2 } } });
    let validator = Validator::new(
        &json!({ "properties": { "items": { "items": item, "uniqueItems": true } } }),
    )
    .unwrap();
    for (text, expected) in [
        (r#"{"items": [{"id": 1, "tag": "\u00e9a"}, {"id": 2.0}]}"#, true),
        (r#"{"items": [{"id": 1, "tag": "éab"}]}"#, false),
        (r#"{"items": [{"id": 1}, {"id": 1.0}]}"#, false),
        (r#"{"items": [{"id": 1, "id": "last"}]}"#, false),
    ] {
        let document = Document::parse_object(text.as_bytes()).unwrap();
        assert_eq!(validator.is_valid_text(&document, after(60_000)), Ok(expected), "{text}");
        assert_eq!(
            validator.is_valid(&serde_json::from_str(text).unwrap(), after(60_000)),
            Ok(expected),
            "{text}"
        );
    }
}

#[test]
fn references_that_double_the_work_without_reading_the_value_stop_at_the_deadline() {
    for (keyword, leaf) in [("allOf", true), ("anyOf", false), ("oneOf", false)] {
        let definitions = Value::from_iter((0..=80).map(|index| {
            let next = json!({ "$ref": format!("#/$defs/{}", index + 1) });
            (
                index.to_string(),
                if index == 80 { json!(leaf) } else { json!({ keyword: [next, next] }) },
            )
        }));
        let validator =
            Validator::new(&json!({ "$ref": "#/$defs/0", "$defs": definitions })).unwrap();
        let outcome = validator.is_valid(&json!(1), after(100));
        assert!([Ok(leaf), Err(Interrupt::Timeout)].contains(&outcome), "{outcome:?}");
    }
}
