use std::collections::HashSet;

use pack_format::{Severity, schema, text};

use crate::lint::{ActionView, Check, Example, PackView, Report, Rule};
use crate::schema::{Schema, Types};

pub const RULE: Rule = Rule {
    name: "schema_unportable",
    severity: Severity::Warning,
    reason: "An input schema has what some model providers refuse in a tool: `oneOf`, `anyOf` or \
        `allOf` at the root, an array without `items`, or a property name outside \
        `[A-Za-z0-9_.-]{1,64}`.",
    example: Example::action(
        "input_schema:\n  type: object\n  required: [id]\n  properties:\n    id: { type: string }\n    tags: { type: array }",
        "input_schema:\n  type: object\n  required: [id]\n  properties:\n    id: { type: string }\n    tags: { type: array, items: { type: string } }",
    ),
    checks: &[Check::Action(root), Check::Pack(shared)],
};

fn root(view: &ActionView, report: &mut Report) {
    for link in view.input.chain() {
        for keyword in ["oneOf", "anyOf", "allOf"].into_iter().filter(|it| link.get(it).is_some()) {
            let hint = "list the properties at the root, and say in their descriptions how they go together";
            report.add(
                &link.location().at(keyword),
                format!("some models refuse `{keyword}` at an input's root"),
                hint,
            );
        }
    }
    let targets = check_all(view.input, report).into_iter().map(Schema::location);
    let shared = targets.filter(|target| target.file != view.at.file);
    view.pack.shared_inputs.lock().expect("nothing panics while it holds the set").extend(shared);
}

/// Each shared schema is checked once, however many inputs use it.
fn shared(view: &PackView, report: &mut Report) {
    let used = view.shared_inputs.lock().expect("nothing panics while it holds the set");
    let (mut pending, mut seen) =
        (Vec::from_iter(used.iter().flat_map(|at| view.shared.at(at))), HashSet::new());
    while let Some(schema) = pending.pop() {
        if seen.insert(schema.id()) {
            pending.extend(check_all(schema, report));
        }
    }
}

/// Checks a schema and its subschemas, and gives the targets of their references.
fn check_all<'a>(start: Schema<'a>, report: &mut Report) -> Vec<Schema<'a>> {
    let mut targets = Vec::new();
    schema::walk(start.value, &mut |_, value| {
        let it = start.with(value);
        targets.extend(it.target());
        let is_array = it.get("type").is_some_and(|names| Types::named(names).has(Types::ARRAY));
        if is_array && it.chain().all(|link| link.get("items").is_none()) {
            report.add(
                &it.location().at("type"),
                "some models refuse an array without `items`",
                "add `items`; `items: {}` takes anything",
            );
        }
        for (name, property) in it.members("properties").filter(|(name, _)| !is_portable(name)) {
            let hint = "give the input a plain name, and use the service's name in the request";
            report.add(
                &property.location(),
                format!("some models refuse the property name {}", text::quoted(name)),
                hint,
            );
        }
    });
    targets
}

fn is_portable(name: &str) -> bool {
    (1..=64).contains(&name.len())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_.-".contains(&byte))
}
