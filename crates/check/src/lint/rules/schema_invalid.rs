use std::collections::HashSet;

use pack_format::{Severity, text};
use serde_json::Value;

use crate::lint::{Check, Example, Report, Rule, Subschema};
use crate::schema::Schema;

pub const RULE: Rule = Rule {
    name: "schema_invalid",
    severity: Severity::Error,
    reason: "A schema is not valid JSON Schema 2020-12, so a node could not check calls against it.",
    example: Example::action(
        "input_schema:\n  type: object\n  required: [id]\n  properties:\n    id: { type: text }",
        "input_schema:\n  type: object\n  required: [id]\n  properties:\n    id: { type: string }",
    ),
    checks: &[Check::Schema(against_meta_schema), Check::Keyword("$schema", dialect)],
};

const DIALECT: &str = "https://json-schema.org/draft/2020-12/schema";
const TYPES: [&str; 7] = ["object", "array", "string", "integer", "number", "boolean", "null"];

fn against_meta_schema(root: Schema, report: &mut Report) {
    let meta = jsonschema::draft202012::meta::validator();
    if meta.is_valid(root.value) {
        return;
    }
    let mut seen = HashSet::new();
    for error in meta.iter_errors(root.value) {
        let pointer = error.instance_path().to_string();
        let (keyword, value) = (pointer.rsplit('/').next().unwrap_or_default(), error.instance());
        let hint = match (keyword, value.as_str()) {
            ("type", Some(name)) => {
                text::suggest(name, TYPES, format!("use one of: {}", TYPES.join(", ")))
            }
            ("type", None) => {
                "write a type's name or a list of them, with \"null\" in quotes".to_owned()
            }
            ("required", _) => {
                "list the names of the required properties in the schema that has them".to_owned()
            }
            ("exclusiveMinimum" | "exclusiveMaximum", _) => {
                "give the bound itself, as a number".to_owned()
            }
            (_, Some(text)) if text.parse::<f64>().is_ok() || text.parse::<bool>().is_ok() => {
                "write it without quotes".to_owned()
            }
            ("items", _) if value.is_array() => {
                "a schema for each position goes in `prefixItems`".to_owned()
            }
            _ => error.masked_with("the value").to_string(),
        };
        if seen.insert(pointer.clone()) {
            let message = format!(
                "{} is not valid here in JSON Schema 2020-12",
                text::quoted(&value.to_string())
            );
            report.add(&root.location().below(&pointer), message, hint);
        }
    }
}

fn dialect(schema: &Subschema, named: &Value, report: &mut Report) {
    if named.as_str().is_some_and(|dialect| dialect.trim_end_matches('#') != DIALECT) {
        report.add(
            &schema.at("$schema"),
            "a pack's schemas are JSON Schema 2020-12",
            "remove `$schema`",
        );
    }
}
