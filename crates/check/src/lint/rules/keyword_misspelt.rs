use pack_format::{Severity, text};
use serde_json::Value;

use crate::lint::{Check, Example, Report, Rule, Subschema};
use crate::schema::keywords;

pub const RULE: Rule = Rule {
    name: "keyword_misspelt",
    severity: Severity::Error,
    reason: "A schema has a keyword that is misspelt, or that belongs to OpenAPI 3.0 or an earlier \
        draft. JSON Schema ignores it, so the schema does not do what it says.",
    example: Example::action(
        "input_schema:\n  type: object\n  required: [id]\n  properties:\n    id: { type: string, maxlength: 20 }",
        "input_schema:\n  type: object\n  required: [id]\n  properties:\n    id: { type: string, maxLength: 20 }",
    ),
    checks: &[Check::Subschema(check)],
};

fn check(it: &Subschema, report: &mut Report) {
    for (keyword, hint) in
        unknown(it).filter_map(|(keyword, value)| Some((keyword, correction(keyword, value)?)))
    {
        report.add(
            &it.at(keyword),
            format!("{} has no effect in a schema", text::quoted(keyword)),
            hint,
        );
    }
}

/// The keywords that 2020-12 does not have. Those that start with `x-` are the author's own.
pub fn unknown<'a>(it: &Subschema<'a>) -> impl Iterator<Item = (&'a str, &'a Value)> {
    it.schema
        .keywords()
        .filter(|(name, _)| !keywords::all().any(|known| known == *name) && !name.starts_with("x-"))
}

/// What the author must have meant.
pub fn correction(keyword: &str, value: &Value) -> Option<String> {
    let hint = match keyword {
        "nullable" if *value == true => "add \"null\" to `type`, as in `type: [string, \"null\"]`",
        "additionalItems" => "use `items`, after `prefixItems`",
        "dependencies" => "use `dependentRequired` or `dependentSchemas`",
        "example" | "id" => return None,
        _ => {
            let squeezed = keyword.replace(['_', '-'], "");
            return text::misspelt(&squeezed, keywords::all())
                .map(|it| format!("did you mean `{it}`?"));
        }
    };
    Some(hint.into())
}
