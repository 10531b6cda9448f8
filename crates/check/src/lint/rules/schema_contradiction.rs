use pack_format::Severity;
use serde_json::Value;

use crate::lint::{Check, Example, Report, Rule, Subschema};
use crate::schema::Types;

pub const RULE: Rule = Rule {
    name: "schema_contradiction",
    severity: Severity::Warning,
    reason: "A schema lists a value that its own `type` refuses, or has a lower bound above its \
        upper one.",
    example: Example::action(
        "input_schema:\n  type: object\n  required: [id]\n  properties:\n    id: { type: string, enum: [1, 2] }",
        "input_schema:\n  type: object\n  required: [id]\n  properties:\n    id: { type: string, enum: [\"1\", \"2\"] }",
    ),
    checks: &[Check::Keyword("enum", listed), Check::Subschema(bounds)],
};

fn listed(it: &Subschema, _: &Value, report: &mut Report) {
    let Some(types) = it.schema.get("type").map(Types::named).filter(|it| *it != Types::NONE)
    else {
        return;
    };
    if let Some(stray) = it.schema.list("enum").find(|entry| !types.has(Types::of(entry.value))) {
        let message = format!("this is {}, but `type` asks for {types}", Types::of(stray.value));
        report.add(&stray.location(), message, "put text in quotes, or widen `type`");
    }
}

fn bounds(it: &Subschema, report: &mut Report) {
    for (keyword, least) in it.schema.keywords().filter(|(keyword, _)| keyword.starts_with("min")) {
        let upper = keyword.replacen("min", "max", 1);
        if least
            .as_f64()
            .zip(it.schema.get(&upper).and_then(Value::as_f64))
            .is_some_and(|(least, most)| least > most)
        {
            report.add(
                &it.at(keyword),
                format!("`{keyword}` is above `{upper}`"),
                "correct one of the two",
            );
        }
    }
}
