use std::collections::{BTreeSet, HashSet};

use pack_format::{Severity, schema, text};

use crate::lint::{Check, Example, Report, Rule};
use crate::schema::Schema;

pub const RULE: Rule = Rule {
    name: "required_unknown",
    severity: Severity::Error,
    reason: "`required` names a property that the schema does not declare. Nobody could tell what \
        to send, and in a closed object no value would be valid.",
    example: Example::action(
        "input_schema:\n  type: object\n  required: [id, nmae]\n  properties: { id: {}, name: {} }",
        "input_schema:\n  type: object\n  required: [id, name]\n  properties: { id: {}, name: {} }",
    ),
    checks: &[Check::Schema(check)],
};

fn check(root: Schema, report: &mut Report) {
    // The walk goes from the outside in, so each family is met at its head.
    let mut checked = HashSet::new();
    schema::walk(root.value, &mut |_, value| {
        if !checked.contains(&root.with(value).id()) {
            let own = family(root.with(value), false);
            checked.extend(own.iter().skip(1).map(|member| member.id()));
            if own.iter().any(|member| member.get("required").is_some()) {
                check_family(&own, report);
            }
        }
    });
}

/// A long chain of references would otherwise be followed from each of its links.
const MAX_REFERENCES: usize = 64;

/// A schema, and all those that it applies to the same value. None, if that takes too many references.
fn family(head: Schema, follows_references: bool) -> Vec<Schema> {
    let (mut members, mut targets, mut next) = (vec![head], HashSet::new(), 0);
    while let Some(&member) = members.get(next).filter(|_| targets.len() <= MAX_REFERENCES) {
        for (keyword, _) in member.keywords() {
            match keyword {
                "allOf" | "anyOf" | "oneOf" => members.extend(member.list(keyword)),
                "not" | "if" | "then" | "else" => members.extend(member.child(keyword)),
                "dependentSchemas" => members.extend(member.members(keyword).map(|(_, it)| it)),
                "$ref" if follows_references => {
                    members.extend(member.target().filter(|it| targets.insert(it.id())))
                }
                _ => {}
            }
        }
        next += 1;
    }
    if targets.len() <= MAX_REFERENCES { members } else { Vec::new() }
}

fn check_family(own: &[Schema], report: &mut Report) {
    let all = family(own[0], true);
    let declared: BTreeSet<_> =
        all.iter().flat_map(|it| it.members("properties")).map(|(name, _)| name).collect();
    let others = || all.iter().filter_map(|it| it.get("additionalProperties"));
    let is_map = others().any(|it| *it != false)
        || all.iter().any(|it| it.get("patternProperties").is_some());
    if is_map || declared.is_empty() && others().next().is_none() {
        return;
    }
    // `not: { required: [x] }` is how a schema forbids a property.
    let negated: HashSet<_> = own.iter().filter_map(|it| it.child("not")).map(Schema::id).collect();
    for entry in
        own.iter().filter(|it| !negated.contains(&it.id())).flat_map(|it| it.list("required"))
    {
        if let Some(name) = entry.value.as_str().filter(|name| !declared.contains(name)) {
            let hint = text::suggest(name, declared.iter().copied(), "add it to `properties`");
            report.add(
                &entry.location(),
                format!("the required {} is not among the properties", text::quoted(name)),
                hint,
            );
        }
    }
}
