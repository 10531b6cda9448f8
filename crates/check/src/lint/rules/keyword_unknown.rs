use pack_format::{Severity, text};

use super::keyword_misspelt::{correction, unknown};
use crate::lint::{Check, Example, Report, Rule, Subschema};

pub const RULE: Rule = Rule {
    name: "keyword_unknown",
    severity: Severity::Warning,
    reason: "A schema has a keyword that JSON Schema 2020-12 does not, so nothing checks it. It may \
        be a property that belongs under `properties`.",
    example: Example::action(
        "input_schema:\n  type: object\n  required: [id]\n  properties:\n    id: { type: string, example: a1 }",
        "input_schema:\n  type: object\n  required: [id]\n  properties:\n    id: { type: string, examples: [a1] }",
    ),
    checks: &[Check::Subschema(check)],
};

fn check(it: &Subschema, report: &mut Report) {
    for (keyword, value) in
        unknown(it).filter(|(keyword, value)| correction(keyword, value).is_none())
    {
        let hint = match keyword {
            "example" => "write a list under `examples`",
            _ if value.get("type").is_some() => "if this is a property, put it under `properties`",
            _ => "remove it, or start its name with `x-`",
        };
        report.add(
            &it.at(keyword),
            format!("{} is not a JSON Schema keyword", text::quoted(keyword)),
            hint,
        );
    }
}
