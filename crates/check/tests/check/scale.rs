//! Schemas that would take the stack or for ever, if they were opened up without a limit.

use pack_testkit::TestPack;
use serde_json::{Value, json};

use crate::{INPUT, OUTPUT, diff, verdict, with_schema};

/// `links` definitions, each made by `link` from a reference to the next, and then `last`.
fn chain(side: &str, links: usize, link: fn(Value) -> Value, last: Value) -> TestPack {
    let to = |number: usize| json!({ "$ref": format!("#/$defs/{number}") });
    let definitions = (0..links).map(|number| link(to(number + 1))).chain([last]).enumerate();
    let definitions = Value::from_iter(definitions.map(|(number, it)| (number.to_string(), it)));
    let schema = json!({ "$ref": "#/$defs/0", "default": {}, "$defs": definitions });
    with_schema(side, &schema).action_with("http", json!({ "path": "/" }))
}

#[test]
fn long_and_multiplying_schemas_end_and_never_hide_a_break() {
    let links: [fn(Value) -> Value; 6] = [
        |next| next,
        |next| json!({ "properties": { "a": next, "b": next } }),
        |next| json!({ "allOf": [next, next] }),
        |next| json!({ "anyOf": [next, next] }),
        |next| json!({ "not": { "not": next } }),
        |next| json!({ "allOf": [next], "oneOf": [{ "required": ["a"] }, { "minProperties": 2 }] }),
    ];
    for (link, length) in links.into_iter().flat_map(|link| [40, 600].map(|length| (link, length)))
    {
        for side in [INPUT, OUTPUT] {
            let [old, new] =
                ["object", "null"].map(|kind| chain(side, length, link, json!({ "type": kind })));
            let found = verdict(&diff(&old, &new));
            assert!(found == "major" || found == "unclear", "{found}: {}", link(json!({})));
            assert!(
                pack_check::lint(&old.compiled()).iter().all(|it| it.rule == "default_invalid")
            );
        }
    }
}

#[test]
fn many_conditions_that_stay_do_not_cloud_a_verdict() {
    let version = |kind: Value| {
        let condition = |n: usize| json!({ "if": { "required": [format!("a{n}")] }, "then": { "required": [format!("b{n}")] } });
        json!({ "properties": { "c": { "type": kind } }, "allOf": Value::from_iter((0..60).map(condition)) })
    };
    assert_eq!(
        crate::verdicts(&version(json!("string")), &version(json!(["string", "null"]))),
        "minor major"
    );
}
