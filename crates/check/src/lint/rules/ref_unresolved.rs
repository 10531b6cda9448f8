use pack_format::schema::Ref;
use pack_format::{Severity, text};

use crate::lint::{Check, Example, Report, Rule, Subschema};

pub const RULE: Rule = Rule {
    name: "ref_unresolved",
    severity: Severity::Error,
    reason: "A `$ref` leads nowhere, or out of the pack. A node fetches no schema: it would be \
        unsigned, and from a host that nobody declared.",
    example: Example::action(
        "input_schema:\n  type: object\n  required: [id]\n  properties:\n    id: { $ref: \"https://example.com/id.json\" }",
        "input_schema:\n  type: object\n  required: [id]\n  properties:\n    id: { $ref: \"#/$defs/id\" }\n  $defs: { id: { type: string } }",
    ),
    checks: &[Check::Subschema(check)],
};

fn check(it: &Subschema, report: &mut Report) {
    for (keyword, value) in it.schema.keywords().filter(|(keyword, _)| keyword.starts_with('$')) {
        // A nested `$id` would give the references below it another meaning.
        let is_nested_id = keyword == "$id" && it.schema.id() != it.root.id();
        let (message, hint) = match value.as_str() {
            _ if keyword == "$dynamicRef" || is_nested_id => (
                format!("a pack's schemas cannot use `{keyword}` here"),
                "put the schema in `schemas/`, and use `$ref`",
            ),
            Some(written) if keyword == "$ref" && it.schema.target().is_none() => {
                explain(it, written)
            }
            _ => continue,
        };
        report.add(&it.at(keyword), message, hint);
    }
}

fn explain(it: &Subschema, written: &str) -> (String, &'static str) {
    match Ref::parse(written) {
        None => (
            format!("{} is not a schema of this pack", text::quoted(written)),
            "copy it into `schemas/`, and write `../schemas/NAME.yaml`",
        ),
        Some(Ref { file: Some(stem), .. }) if it.pack.shared.get(&stem).is_none() => (
            format!("there is no schema `{stem}` in `schemas/`"),
            "check the file's name and its letter case",
        ),
        Some(Ref { fragment, .. }) => (
            format!("there is no schema at {}", text::quoted(&format!("#{fragment}"))),
            "`#` is the root of the schema, so a definition is at `#/$defs/NAME`",
        ),
    }
}
