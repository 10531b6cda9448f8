use pack_format::Severity;

use crate::lint::{ActionView, Check, Example, Report, Rule};
use crate::schema::Schema;

pub const RULE: Rule = Rule {
    name: "schema_root",
    severity: Severity::Error,
    reason: "An input or output schema does not have `type: object` at its root, which MCP clients need.",
    example: Example::action(
        "output_schema: { type: array, items: true }",
        "output_schema: { type: object }",
    ),
    checks: &[Check::Action(check)],
};

fn check(view: &ActionView, report: &mut Report) {
    for schema in [view.input, view.output] {
        let is_dangling = |link: Schema| link.get("$ref").is_some() && link.target().is_none();
        if !schema.chain().any(|link| link.value["type"] == "object" || is_dangling(link)) {
            let hint = "write `type: object`, and put a list or a single value in a property";
            report.add(
                &schema.location().at("type"),
                "the schema's root is not `type: object`",
                hint,
            );
        }
    }
}
