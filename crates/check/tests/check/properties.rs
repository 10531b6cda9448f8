//! The verdicts, held against a validator. `PROPTEST_CASES` and `PROPTEST_RNG_SEED` widen the search.

use std::sync::LazyLock;

use pack_format::Level;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

use crate::arbitrary::{pair, schema, subschemas, values};
use crate::{INPUT, OUTPUT, diff, with_schema};

static VALUES: LazyLock<Vec<Value>> = LazyLock::new(values);

fn seeded() -> Config {
    let config = Config { failure_persistence: None, ..Config::default() };
    let is_widened = std::env::var_os("PROPTEST_CASES").is_some();
    if is_widened { config } else { Config { cases: 1500, rng_seed: RngSeed::Fixed(3), ..config } }
}

/// The values that `sent` accepts and `receiver` refuses.
fn refused(sent: &Value, receiver: &Value) -> impl Iterator<Item = &'static Value> + use<> {
    let [sent, receiver] = [sent, receiver].map(|it| jsonschema::draft202012::new(it).unwrap());
    VALUES.iter().filter(move |value| sent.is_valid(value) && !receiver.is_valid(value))
}

/// Where `name` is declared, as paths through the data.
fn declarations(schema: &Value, name: &str) -> Vec<String> {
    let declaring = subschemas(schema)
        .into_iter()
        .filter(|at| schema.pointer(&format!("{at}/properties/{name}")).is_some());
    let in_data = |pointer: String| {
        let steps =
            pointer.split('/').filter(|it| !it.ends_with("Of") && it.parse::<usize>().is_err());
        steps.collect::<Vec<_>>().join("/")
    };
    declaring.map(in_data).collect()
}

/// What callers may lean on in an output: the types, and the required properties.
fn promised(schema: &Value) -> Value {
    let Value::Object(keywords) = schema else { return true.into() };
    let type_of = |value: &Value| match value {
        Value::Null => "null",
        Value::Bool(_) => "boolean",
        Value::Number(_) => "number",
        Value::String(_) => "string",
        Value::Array(_) => "array",
        Value::Object(_) => "object",
    };
    let (mut kept, mut all) = (json!({}), vec![json!(true)]);
    for (name, value) in keywords {
        let each = || value.as_array().into_iter().flatten();
        match name.as_str() {
            "type" | "required" | "$ref" => kept[name] = value.clone(),
            "const" => all.push(json!({ "type": type_of(value) })),
            "enum" => all.push(json!({ "anyOf": Value::from_iter(each().map(|it| json!({ "type": type_of(it) }))) })),
            "anyOf" | "oneOf" => all.push(json!({ "anyOf": Value::from_iter(each().map(promised)) })),
            "allOf" => all.extend(each().map(promised)),
            "prefixItems" => kept[name] = each().map(promised).collect(),
            "items" | "additionalProperties" => kept[name] = promised(value),
            "properties" | "patternProperties" => {
                kept[name] = value.as_object().unwrap().iter().map(|(name, it)| (name, promised(it))).collect();
            }
            _ => {}
        }
    }
    kept["allOf"] = all.into();
    kept
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn below_major_every_input_that_was_valid_still_is((old, new) in pair()) {
        let level = diff(&with_schema(INPUT, &old), &with_schema(INPUT, &new)).level(Level::Major);
        let is_newly_declared = |name: &&str| {
            let (before, after) = (declarations(&old, name), declarations(&new, name));
            let recurs = |schema: &Value| schema.to_string().matches("$ref").count();
            let recurs_anew = recurs(&new) > 0 && old.to_string().find("$ref") != new.to_string().find("$ref") || recurs(&new) > recurs(&old);
            recurs_anew && !after.is_empty() || after.len() > before.len() || after.iter().any(|place| !before.contains(place))
        };
        let aside: Vec<_> = ["a", "b", "c"].into_iter().filter(is_newly_declared).map(|it| format!("\"{it}\":")).collect();
        let broken = refused(&old, &new).find(|value| !aside.iter().any(|key| value.to_string().contains(key)));
        prop_assert!(level == Level::Major || broken.is_none(), "{level}: {old} to {new} refuses {}", json!(broken));
    }

    #[test]
    fn below_major_every_output_keeps_its_types_and_required_properties((old, new) in pair()) {
        let level = diff(&with_schema(OUTPUT, &old), &with_schema(OUTPUT, &new)).level(Level::Major);
        let broken = refused(&new, &promised(&old)).next();
        prop_assert!(level == Level::Major || broken.is_none(), "{level}: {old} to {new} allows {}", json!(broken));
    }

    #[test]
    fn moving_schemas_behind_references_is_no_change(schema in schema(), moves in any::<u32>(), side in prop::sample::select(vec![INPUT, OUTPUT])) {
        let (mut moved, mut definitions) = (schema.clone(), json!({}));
        for (number, pointer) in subschemas(&schema).iter().enumerate().rev().filter(|(number, _)| moves >> (number % 32) & 1 == 1) {
            let reference = json!({ "$ref": format!("#/$defs/{number}") });
            definitions[number.to_string()] = std::mem::replace(moved.pointer_mut(pointer).unwrap(), reference);
        }
        moved["$defs"] = definitions;
        for new in [&schema, &moved] {
            prop_assert_eq!(json!(diff(&with_schema(side, &schema), &with_schema(side, new)).changes), json!([]));
        }
    }
}
