use pack_format::Severity;
use serde_json::Value;

use crate::lint::validate::{compile_pattern, find_problem, is_match};
use crate::lint::{Check, Example, PackView, Report, Rule, Subschema};

pub const RULE: Rule = Rule {
    name: "default_invalid",
    severity: Severity::Error,
    reason: "A `default` fails its own schema, or a connection field's `enum` or `pattern`. It is \
        filled in after the check, so it would reach the service unchecked.",
    example: Example::action(
        "input_schema:\n  type: object\n  required: [id]\n  properties:\n    id: { type: string }\n    limit: { type: integer, default: \"20\" }",
        "input_schema:\n  type: object\n  required: [id]\n  properties:\n    id: { type: string }\n    limit: { type: integer, default: 20 }",
    ),
    checks: &[Check::Keyword("default", in_schema), Check::Pack(in_fields)],
};

fn in_schema(it: &Subschema, default: &Value, report: &mut Report) {
    if let Some((pointer, why)) = find_problem(it.schema, default) {
        let hint = "correct the default, or remove it";
        report.add(
            &it.at("default").below(&pointer),
            format!("the default fails its schema: {why}"),
            hint,
        );
    }
}

fn in_fields(view: &PackView, report: &mut Report) {
    for (at, field) in view.fields() {
        let Some(default) = &field.default else { continue };
        let is_listed = field.choices.is_empty() || field.choices.contains(default);
        let pattern = field.pattern.as_deref().and_then(compile_pattern);
        if !is_listed || pattern.is_some_and(|pattern| !is_match(&pattern, default)) {
            let message = "the default fails the field's `enum` or `pattern`";
            report.add(&at.at("default"), message, "correct the default, or remove it");
        }
    }
}
