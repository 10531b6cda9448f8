use pack_format::{Location, Severity, text};
use serde_json::Value;

use crate::lint::validate::compile_pattern;
use crate::lint::{Check, Example, PackView, Report, Rule, Subschema};

pub const RULE: Rule = Rule {
    name: "pattern_invalid",
    severity: Severity::Error,
    reason: "A regular expression is malformed, is too large, or has a look-around or a \
        back-reference. Nodes match in linear time, so that no input can stall them, and that \
        engine has neither.",
    example: Example::action(
        "input_schema:\n  type: object\n  required: [id]\n  properties:\n    id: { type: string, pattern: \"^(?!-)[a-z-]+$\" }",
        "input_schema:\n  type: object\n  required: [id]\n  properties:\n    id: { type: string, pattern: \"^[a-z][a-z-]*$\" }",
    ),
    checks: &[
        Check::Keyword("pattern", of_string),
        Check::Keyword("patternProperties", of_names),
        Check::Pack(of_fields),
    ],
};

fn of_string(it: &Subschema, pattern: &Value, report: &mut Report) {
    pattern.as_str().into_iter().for_each(|pattern| check(pattern, || it.at("pattern"), report));
}

fn of_names(it: &Subschema, _: &Value, report: &mut Report) {
    for (pattern, schema) in it.schema.members("patternProperties") {
        check(pattern, || schema.location(), report);
    }
}

fn of_fields(view: &PackView, report: &mut Report) {
    for (at, field) in view.fields() {
        field.pattern.iter().for_each(|pattern| check(pattern, || at.at("pattern"), report));
    }
}

fn check(pattern: &str, at: impl Fn() -> Location, report: &mut Report) {
    if compile_pattern(pattern).is_none() {
        let hint = match pattern {
            _ if ["(?=", "(?!", "(?<=", "(?<!"].iter().any(|it| pattern.contains(it)) => {
                "say it without a look-around, or use `not` with a second pattern"
            }
            _ if ["\\w-", "\\d-", "\\s-"].iter().any(|it| pattern.contains(it)) => {
                "in brackets, put a `-` that stands for itself last"
            }
            _ => "check its brackets and escapes, and use no back-reference such as `\\1`",
        };
        report.add(&at(), format!("the pattern {} cannot be run", text::quoted(pattern)), hint);
    }
}
