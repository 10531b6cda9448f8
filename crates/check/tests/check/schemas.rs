use pack_testkit::{action, pack};
use serde_json::{Value, json};

use crate::{INPUT, OUTPUT, diff, verdicts, with_schema};

fn object(required: &[&str], properties: Value) -> Value {
    json!({ "type": "object", "required": required, "properties": properties })
}

fn with(mut schema: Value, keyword: &str, value: impl Into<Value>) -> Value {
    schema[keyword] = value.into();
    schema
}

fn closed(schema: Value) -> Value {
    with(schema, "additionalProperties", false)
}

fn tagged(tag: &str, property: &str, kind: &str) -> Value {
    object(&["kind", property], json!({ "kind": { "const": tag }, property: { "type": kind } }))
}

#[track_caller]
fn assert_verdicts<const N: usize>(pairs: [(Value, Value, &str); N]) {
    let wrong = pairs.iter().map(|(old, new, expected)| (old, new, expected, verdicts(old, new)));
    let wrong = wrong.filter(|(.., expected, found)| *expected != found);
    let wrong: Vec<_> = wrong
        .map(|(old, new, expected, found)| format!("{old}\n{new}\n{found}, not {expected}\n"))
        .collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn properties_and_maps() {
    let (a, ab) = (
        json!({ "a": { "type": "string" } }),
        json!({ "a": { "type": "string" }, "b": { "type": "integer" } }),
    );
    let map = |kind: Value| json!({ "type": "object", "additionalProperties": { "type": kind } });
    let prefixed = |kind: Value| {
        closed(json!({ "type": "object", "patternProperties": { "^x-": { "type": kind } } }))
    };
    assert_verdicts([
        (closed(object(&[], a.clone())), closed(object(&[], ab.clone())), "minor minor"),
        (closed(object(&[], ab.clone())), closed(object(&[], a.clone())), "major major"),
        (object(&[], a.clone()), object(&["b"], ab.clone()), "major minor"),
        (object(&["a", "b"], ab.clone()), object(&["b", "a"], ab.clone()), "patch patch"),
        (
            object(&[], a.clone()),
            object(&[], json!({ "a": { "type": ["string", "null"] } })),
            "minor major",
        ),
        (
            object(&[], a.clone()),
            object(&[], json!({ "a": { "type": "string", "description": "A.", "default": "a" } })),
            "patch patch",
        ),
        (
            object(&[], ab.clone()),
            with(object(&[], ab.clone()), "dependentRequired", json!({ "a": ["b"] })),
            "major patch",
        ),
        (map(json!("string")), map(json!(["string", "integer"])), "minor major"),
        (map(json!("string")), with(map(json!("string")), "properties", ab), "major major"),
        (prefixed(json!("string")), prefixed(json!(["string", "null"])), "minor major"),
        (prefixed(json!("string")), closed(json!({ "type": "object" })), "major patch"),
    ]);
}

#[test]
fn scalars_and_arrays() {
    let list = |items: Value| json!({ "type": "array", "items": items });
    assert_verdicts([
        (
            json!({ "type": "integer", "minimum": 1 }),
            json!({ "type": "integer", "exclusiveMinimum": 0 }),
            "patch patch",
        ),
        (
            json!({ "type": "integer", "multipleOf": 4 }),
            json!({ "type": "integer", "multipleOf": 2 }),
            "minor patch",
        ),
        (
            json!({ "type": "integer", "maximum": 9007199254740993_u64 }),
            json!({ "type": "integer", "maximum": 9007199254740992_u64 }),
            "major patch",
        ),
        (
            json!({ "enum": ["a", "b"] }),
            json!({ "oneOf": [{ "const": "b" }, { "const": "a" }] }),
            "patch patch",
        ),
        (
            json!({ "enum": ["a", "b"] }),
            json!({ "type": "string", "pattern": "^[a-z]$" }),
            "minor minor",
        ),
        (json!({ "enum": ["a"] }), json!({ "enum": ["a", null] }), "minor major"),
        (json!({ "const": "ok" }), json!({ "const": "success" }), "major major"),
        (
            json!({ "contentEncoding": "base64" }),
            json!({ "contentEncoding": "base32" }),
            "major major",
        ),
        (
            json!({ "type": "string" }),
            json!({ "type": "string", "contentMediaType": "text/csv" }),
            "patch patch",
        ),
        (
            json!({ "type": "number", "enum": [1] }),
            json!({ "type": "number", "enum": [1, 1.5] }),
            "minor minor",
        ),
        (
            json!({ "type": "string", "pattern": "^a" }),
            json!({ "type": "string", "pattern": "^b", "maxLength": 3 }),
            "major patch",
        ),
        (
            json!({ "type": "string" }),
            json!({ "type": "string", "not": { "const": "" } }),
            "major patch",
        ),
        (json!({ "not": { "type": "null" } }), json!({}), "minor unclear"),
        (list(json!({ "type": "string" })), json!({ "type": "array" }), "minor major"),
        (list(json!({})), with(list(json!({})), "uniqueItems", true), "major patch"),
        (list(json!({})), with(list(json!({})), "contains", json!({ "const": 1 })), "major patch"),
    ]);
}

#[test]
fn combinators() {
    let [cat, dog, eel] = [
        tagged("cat", "lives", "integer"),
        tagged("dog", "breed", "string"),
        tagged("eel", "volts", "number"),
    ];
    let mut older_cat = cat.clone();
    older_cat["properties"]["age"] = json!({ "type": "integer" });
    let either = |schema: Value| {
        with(schema, "oneOf", json!([{ "required": ["a"] }, { "required": ["b"] }]))
    };
    let sealed = |part: &Value| json!({ "allOf": [part], "unevaluatedProperties": false });
    let when = |names: &[&str]| {
        with(
            with(older_cat.clone(), "if", json!({ "required": ["lives"] })),
            "then",
            json!({ "required": names }),
        )
    };
    assert_verdicts([
        (json!({ "oneOf": [cat, dog] }), json!({ "anyOf": [dog, cat] }), "patch patch"),
        (json!({ "oneOf": [cat, dog] }), json!({ "oneOf": [dog, older_cat] }), "minor minor"),
        (json!({ "oneOf": [cat, dog] }), json!({ "oneOf": [cat, dog, eel] }), "minor unclear"),
        (
            json!({ "oneOf": [cat, dog] }),
            json!({ "oneOf": [cat, dog, tagged("lion", "lives", "integer")] }),
            "minor minor",
        ),
        (json!({ "oneOf": [cat, dog, eel] }), json!({ "oneOf": [cat, dog] }), "major major"),
        (
            json!({ "oneOf": [cat, dog] }),
            json!({ "oneOf": [cat, with(dog.clone(), "required", ["kind"])] }),
            "minor major",
        ),
        (
            json!({ "anyOf": [cat, { "type": "null" }] }),
            with(cat.clone(), "type", ["object", "null"]),
            "patch patch",
        ),
        (
            json!({ "anyOf": [{ "type": "integer" }, { "type": "number" }] }),
            json!({ "oneOf": [{ "type": "integer" }, { "type": "number" }] }),
            "major patch",
        ),
        (
            json!({ "allOf": [cat, object(&[], json!({ "age": { "type": "integer" } }))] }),
            older_cat.clone(),
            "patch patch",
        ),
        (
            either(object(&[], json!({ "a": {}, "b": {} }))),
            either(object(&[], json!({ "a": {}, "b": {}, "c": { "type": "string" } }))),
            "minor minor",
        ),
        (sealed(&cat), sealed(&older_cat), "minor minor"),
        (sealed(&older_cat), sealed(&cat), "major major"),
        (when(&[]), when(&["age"]), "major patch"),
        (when(&["age"]), when(&[]), "minor unclear"),
    ]);
}

#[test]
fn an_open_sibling_hides_no_change_to_a_variant() {
    let id = json!({ "type": "string" });
    let link = |required: &[&str], url: Value| {
        object(required, json!({ "id": id, "url": { "type": url } }))
    };
    let or_bare = |full: Value| json!({ "anyOf": [full, object(&["id"], json!({ "id": id }))] });
    let one_of = |names: &[&str]| json!({ "anyOf": Value::from_iter(names.iter().map(|it| object(&[it], json!({ *it: id })))) });
    assert_verdicts([
        (
            or_bare(link(&["id", "url"], json!("string"))),
            or_bare(link(&["id", "url"], json!("integer"))),
            "patch major",
        ),
        (
            or_bare(link(&["id"], json!("string"))),
            or_bare(link(&["id"], json!(["string", "null"]))),
            "patch major",
        ),
        (one_of(&["a", "b"]), one_of(&["a", "b", "c"]), "minor unclear"),
        (one_of(&["a"]), one_of(&["a", "c"]), "minor major"),
    ]);
}

#[test]
fn a_shared_schema_behind_unions_is_reported_in_its_own_file() {
    let or =
        |kind: &str| json!({ "anyOf": [{ "$ref": "../schemas/user.json" }, { "type": kind }] });
    let version = |user: Value| {
        let output = object(&[], json!({ "p": or("string"), "q": or("integer") }));
        let other = with(action(), OUTPUT, output.clone());
        pack("1.0.0")
            .action_with(OUTPUT, output)
            .action("other", other)
            .file("schemas/user.json", user)
    };
    let user = object(&[], json!({ "name": {} }));
    for (new, code) in [
        (object(&[], json!({})), "output_removed"),
        (with(user.clone(), "title", "User"), "edited"),
    ] {
        let changes = diff(&version(user.clone()), &version(new)).changes;
        let found: Vec<_> =
            changes.iter().map(|it| format!("{} {}", it.code, it.location.file)).collect();
        assert_eq!(found, [format!("{code} schemas/user.json")]);
    }
}

#[test]
fn recursion() {
    let tree = |kind: Value| {
        object(
            &[],
            json!({ "value": { "type": kind }, "children": { "type": "array", "items": { "$ref": "#" } } }),
        )
    };
    let mut unrolled = tree(json!("string"));
    unrolled["properties"]["children"]["items"] = tree(json!("string"));
    assert_verdicts([
        (tree(json!("string")), unrolled, "none none"),
        (tree(json!("string")), tree(json!(["string", "null"])), "minor major"),
        (json!({ "$ref": "#" }), json!({ "$ref": "#", "description": "Itself." }), "patch patch"),
    ]);
}

#[test]
fn a_change_to_a_shared_schema_is_said_once_with_its_place_and_whom_it_breaks() {
    let version = |most: u64| {
        let labels = object(
            &[],
            json!({ "labels": { "type": "array", "items": { "type": "string", "maxLength": most } } }),
        );
        let other = with(action(), INPUT, json!({ "$ref": "../schemas/x.json" }));
        with_schema(INPUT, &labels).action("other", other).action("untouched", action())
    };
    let expected = json!([{
        "level": "major",
        "code": "input_narrowed",
        "message": "the input `labels[]` of `other`, in a schema shared with 1 more, accepts less: `maxLength` goes from `50` to `20`",
        "unclear": false,
        "breaks": "callers of `get-item`, `other`",
        "file": "schemas/x.json",
        "pointer": "/properties/labels/items",
    }]);
    assert_eq!(json!(diff(&version(50), &version(20)).changes), expected);
}

#[test]
fn the_order_of_keys_and_the_place_of_a_schema_are_no_change() {
    let inline = json!({ "type": "object", "description": "An item.", "properties": { "a": { "type": "string" }, "b": {} } });
    let shared = json!({ "properties": { "b": {}, "a": { "$ref": "#/$defs/a" } }, "$defs": { "a": { "type": "string" } }, "type": "object" });
    let referring =
        json!({ "description": "An item.", "type": "object", "$ref": "../schemas/item.json" });
    let old = pack("1.0.0")
        .action_with(OUTPUT, inline)
        .with("http", json!({ "headers": { "A": "1", "B": "2" } }));
    let new = pack("1.0.1")
        .action_with(OUTPUT, referring)
        .with("http", json!({ "headers": { "B": "2", "A": "1" } }));
    assert_eq!(json!(diff(&old, &new.file("schemas/item.json", shared)).changes), json!([]));
}

#[test]
fn no_proof_lets_an_open_sibling_hide_a_retyped_output() {
    let bare = object(&["id"], json!({ "id": { "type": "string" } }));
    let link =
        |url: &str| object(&["id"], json!({ "id": { "type": "string" }, "url": { "type": url } }));
    let around = |url| {
        let inner = json!({ "p": { "anyOf": [link(url), bare] }, "q": {} });
        with(object(&[], inner), "dependentRequired", json!({ "p": ["q"] }))
    };
    let pairs = [
        (
            json!({ "anyOf": [link("string"), bare, { "type": "null" }] }),
            json!({ "anyOf": [link("integer"), bare] }),
            "major",
        ),
        (json!({ "anyOf": [link("string"), bare] }), link("integer"), "major"),
        (around("string"), around("integer"), "major"),
        (
            json!({ "anyOf": [link("string"), link("null")] }),
            object(
                &["id"],
                json!({ "id": { "type": "string" }, "url": { "type": ["string", "null"] } }),
            ),
            "patch",
        ),
    ];
    let found = pairs.each_ref().map(|(old, new, _)| {
        crate::verdict(&diff(&with_schema(OUTPUT, old), &with_schema(OUTPUT, new)))
    });
    assert_eq!(found, pairs.map(|(.., expected)| expected));
}

#[test]
fn an_outputs_format_is_a_promise() {
    let with_format =
        |kind, format| object(&[], json!({ "a": { "type": kind, "format": format } }));
    let plain = object(&[], json!({ "a": { "type": "string" } }));
    assert_verdicts([
        (with_format("string", "date"), with_format("string", "date-time"), "patch major"),
        (with_format("string", "date"), plain.clone(), "patch unclear"),
        (plain, with_format("string", "date"), "patch patch"),
        (with_format("integer", "int32"), with_format("integer", "int64"), "patch major"),
        (with_format("integer", "int64"), with_format("integer", "int32"), "patch patch"),
    ]);
}
