use pack_format::{Location, Severity};
use serde_json::Value;

use crate::lint::validate::find_problem;
use crate::lint::{ActionView, Check, Example, Report, Rule, Subschema};
use crate::schema::Schema;

pub const RULE: Rule = Rule {
    name: "example_invalid",
    severity: Severity::Error,
    reason: "An example fails the schema that it is an example of. A model that copies it would be \
        refused.",
    example: Example::action(
        "examples: [{ input: { id: 7 } }]",
        "examples: [{ input: { id: \"7\" } }]",
    ),
    checks: &[Check::Keyword("examples", in_schema), Check::Action(in_action)],
};

fn in_schema(it: &Subschema, _: &Value, report: &mut Report) {
    for example in it.schema.list("examples") {
        check(it.schema, example.value, || example.location(), report);
    }
}

fn in_action(view: &ActionView, report: &mut Report) {
    for (index, example) in view.action.examples.iter().enumerate() {
        let output = example.output.as_ref().map(|output| ("output", view.output, output));
        for (key, schema, value) in
            [("input", view.input, &example.input)].into_iter().chain(output)
        {
            check(schema, &value.value(), || view.at.at("examples").at(index).at(key), report);
        }
    }
}

fn check(schema: Schema, example: &Value, at: impl Fn() -> Location, report: &mut Report) {
    if let Some((pointer, why)) = find_problem(schema, example) {
        report.add(
            &at().below(&pointer),
            format!("the example fails its schema: {why}"),
            "correct the example, or the schema",
        );
    }
}
