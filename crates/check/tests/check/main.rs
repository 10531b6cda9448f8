mod arbitrary;
mod history;
mod packs;
mod properties;
mod scale;
mod schemas;

use pack_check::Diff;
use pack_format::Level;
use pack_testkit::{TestPack, pack};
use serde_json::{Value, json};

const INPUT: &str = "input_schema";
const OUTPUT: &str = "output_schema";

/// A pack whose one action has the property `x` on one side, with `schema` kept in a shared file.
fn with_schema(side: &str, schema: &Value) -> TestPack {
    let root = json!({ "type": "object", "properties": { "x": { "$ref": "../schemas/x.json" } } });
    pack("1.0.0").action_with(side, root).file("schemas/x.json", schema.to_string())
}

fn diff(old: &TestPack, new: &TestPack) -> Diff {
    pack_check::diff(&old.compiled(), &new.compiled())
}

/// The level, or `unclear` if only an unclear change makes it major.
fn verdict(diff: &Diff) -> String {
    match (diff.level(Level::Major), diff.level(Level::Minor)) {
        (strict, lenient) if strict == lenient => strict.to_string(),
        _ => "unclear".into(),
    }
}

/// The verdicts as an input and as an output.
fn verdicts(old: &Value, new: &Value) -> String {
    [INPUT, OUTPUT]
        .map(|side| verdict(&diff(&with_schema(side, old), &with_schema(side, new))))
        .join(" ")
}
