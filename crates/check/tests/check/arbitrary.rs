//! Schemas, edits to them and values, all from so few names and numbers that they often meet.

use proptest::prelude::*;
use proptest::sample::{Index, select, subsequence};
use serde_json::{Map, Value, json};

const NAMES: [&str; 3] = ["a", "b", "c"];

fn scalars() -> Vec<Value> {
    vec![
        json!(null),
        json!(true),
        json!(0),
        json!(1),
        json!(2),
        json!(1.5),
        json!(""),
        json!("a"),
        json!("ab"),
    ]
}

/// Every scalar, alone and in each small array and object, and some of those one level down.
pub fn values() -> Vec<Value> {
    let around = |inner: &[Value], others: &[Value]| {
        let mut values = vec![json!([]), json!({})];
        for x in inner {
            values.push(json!([x]));
            values.extend(NAMES.map(|name| json!({ name: x })));
            for y in others {
                values.extend([
                    json!([x, y]),
                    json!({ "a": x, "b": y }),
                    json!({ "b": x, "c": y }),
                    json!({ "c": x, "a": y }),
                ]);
                values.push(json!({ "a": x, "b": y, "c": x }));
            }
        }
        values
    };
    let nested = around(&around(&scalars(), &[]), &[json!(1), json!("a")]);
    [scalars(), around(&scalars(), &scalars()), nested].concat()
}

fn keyword(
    name: &'static str,
    value: impl Strategy<Value: Into<Value>> + 'static,
) -> BoxedStrategy<(&'static str, Value)> {
    value.prop_map(move |value| (name, value.into())).boxed()
}

fn limit() -> BoxedStrategy<(&'static str, Value)> {
    let types = vec!["null", "boolean", "integer", "number", "string", "array", "object"];
    let counts = [
        "minimum",
        "maximum",
        "exclusiveMinimum",
        "minLength",
        "maxLength",
        "minItems",
        "maxItems",
        "minProperties",
        "maxProperties",
    ];
    prop_oneof![
        4 => keyword("type", subsequence(types, 1..=3)),
        1 => keyword("type", Just("object")),
        2 => keyword("enum", subsequence([scalars(), vec![json!({ "a": 1 }), json!([1])]].concat(), 1..=3)),
        1 => keyword("const", select(scalars())),
        4 => keyword("required", subsequence(NAMES.to_vec(), 1..=2)),
        3 => (select(counts.to_vec()), 0..3).prop_map(|(name, count)| (name, json!(count))),
        1 => keyword("pattern", select(vec!["^a", "b$"])),
        1 => keyword("multipleOf", 1..3),
        1 => keyword("dependentRequired", Just(json!({ "a": ["b"] }))),
        2 => keyword("additionalProperties", Just(false)),
    ]
    .boxed()
}

fn schema_of(
    keywords: impl Strategy<Value = (&'static str, Value)>,
) -> impl Strategy<Value = Value> {
    prop::collection::vec(keywords, 1..4).prop_map(Value::from_iter)
}

fn any_keyword(inner: BoxedStrategy<Value>) -> impl Strategy<Value = (&'static str, Value)> {
    let part = prop_oneof![8 => inner.clone(), 1 => Just(json!({ "$ref": "#" })), 1 => any::<bool>().prop_map(Value::from)];
    let named = prop::collection::vec((select(NAMES.to_vec()), part.clone()), 1..3)
        .prop_map(Value::from_iter);
    let of_parts = ["items", "items", "additionalProperties", "contains", "unevaluatedProperties"];
    prop_oneof![
        10 => limit(),
        8 => keyword("properties", named),
        3 => (select(of_parts.to_vec()), part.clone()),
        1 => keyword("prefixItems", prop::collection::vec(part.clone(), 1..3)),
        1 => keyword("patternProperties", part.prop_map(|it| json!({ "^[ab]": it }))),
        5 => (select(vec!["anyOf", "anyOf", "oneOf", "allOf"]), prop::collection::vec(inner.clone(), 1..4).prop_map(Value::from)),
        2 => (select(vec!["not", "if", "then"]), inner),
    ]
}

pub fn schema() -> impl Strategy<Value = Value> {
    schema_of(limit()).prop_recursive(3, 12, 3, |inner| schema_of(any_keyword(inner)))
}

pub fn subschemas(schema: &Value) -> Vec<String> {
    let mut pointers = Vec::new();
    pack_format::schema::walk(schema, &mut |trail, _| pointers.push(trail.pointer()));
    pointers
}

/// A schema, and the same with one keyword set, merged into or cut down, in either order.
pub fn pair() -> impl Strategy<Value = (Value, Value)> {
    let edit =
        (any::<[Index; 2]>(), prop::option::weighted(0.6, any_keyword(schema_of(limit()).boxed())));
    (schema(), edit, any::<bool>()).prop_map(|(old, ([place, pick], addition), is_swapped)| {
        let mut new = old.clone();
        let keywords = new
            .pointer_mut(place.get::<String>(&subschemas(&old)))
            .unwrap()
            .as_object_mut()
            .unwrap();
        match addition {
            Some((name, value)) => add(keywords, name, value),
            None => cut(keywords, pick),
        }
        if is_swapped { (new, old) } else { (old, new) }
    })
}

fn add(keywords: &mut Map<String, Value>, name: &str, value: Value) {
    match (keywords.get_mut(name), value) {
        (Some(Value::Object(members)), Value::Object(more)) if name == "properties" => {
            members.extend(more)
        }
        (Some(Value::Array(branches)), Value::Array(more)) if name.ends_with("Of") => {
            branches.extend(more)
        }
        (_, value) => _ = keywords.insert(name.into(), value),
    }
}

fn cut(keywords: &mut Map<String, Value>, pick: Index) {
    let name = keywords.keys().nth(pick.index(keywords.len())).unwrap().clone();
    match &mut keywords[&name] {
        Value::Array(items) if items.len() > 1 => _ = items.remove(0),
        Value::Object(members) if name == "properties" && members.len() > 1 => {
            members.retain(|key, _| key != "a")
        }
        _ => _ = keywords.remove(&name),
    }
}
