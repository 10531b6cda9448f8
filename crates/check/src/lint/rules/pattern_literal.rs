use pack_format::{Location, Severity, text};
use serde_json::Value;

use crate::lint::{Check, Example, PackView, Report, Rule, Subschema};

pub const RULE: Rule = Rule {
    name: "pattern_literal",
    severity: Severity::Warning,
    reason: "A pattern is written as a regular-expression literal, between slashes. The slashes are then part of \
        the pattern, so the intended values do not match.",
    example: Example::action(
        "input_schema:\n  type: object\n  required: [id]\n  properties:\n    id: { type: string, pattern: \"/^[a-z]+$/\" }",
        "input_schema:\n  type: object\n  required: [id]\n  properties:\n    id: { type: string, pattern: \"^[a-z]+$\" }",
    ),
    checks: &[Check::Keyword("pattern", check_schema), Check::Pack(check_fields)],
};

/// Returns the pattern that a literal such as `/^[a-z]+$/i` stands for. A plain path, such as `/v1/`, is no literal.
pub fn parse_regex_literal(pattern: &str) -> Option<String> {
    let (source, flags) = pattern.strip_prefix('/')?.rsplit_once('/')?;
    let is_literal = source.contains(['^', '$', '[', '(', '\\', '*', '+', '?', '|', '{'])
        && flags.chars().all(|flag| "dgimsuvy".contains(flag));
    let modifiers = String::from_iter("ims".chars().filter(|flag| flags.contains(*flag)));
    is_literal.then(|| {
        if modifiers.is_empty() { source.into() } else { format!("(?{modifiers}:{source})") }
    })
}

fn check_schema(subschema: &Subschema, pattern: &Value, report: &mut Report) {
    check(pattern.as_str(), || subschema.at("pattern"), report);
}

fn check_fields(view: &PackView, report: &mut Report) {
    for (location, field) in view.fields() {
        check(field.pattern.as_deref(), || location.at("pattern"), report);
    }
}

fn check(pattern: Option<&str>, get_location: impl Fn() -> Location, report: &mut Report) {
    if let Some(intended) = pattern.and_then(parse_regex_literal) {
        let message = "the pattern is between slashes, which a value must then contain";
        report.add(&get_location(), message, format!("write {}", text::quoted(&intended)));
    }
}
