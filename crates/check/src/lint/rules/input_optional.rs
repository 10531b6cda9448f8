use std::collections::HashSet;

use pack_format::{Severity, text};

use crate::lint::inputs::{Doubtful, doubtful_steps};
use crate::lint::{ActionView, Check, Example, Report, Rule, TemplateSite};

pub const RULE: Rule = Rule {
    name: "input_optional",
    severity: Severity::Error,
    reason: "A template reads an optional input as if it were always there, so a valid call that \
        leaves it out would fail.",
    example: Example::action(
        "input_schema:\n  type: object\n  required: [id]\n  properties:\n    id: { type: string }\n    lang: { type: string }\nhttp: { path: /items, query: { lang: \"${{ inputs.lang }}\" } }",
        "input_schema:\n  type: object\n  required: [id]\n  properties:\n    id: { type: string }\n    lang: { type: string }\nhttp: { path: /items, query: { lang: \"${{ inputs.?lang }}\" } }",
    ),
    checks: &[Check::Template(check)],
};

fn check(view: &ActionView, site: &TemplateSite, report: &mut Report) {
    for expression in site.expressions() {
        let reads = expression.uses().reads;
        // An expression that tests for an input is taken to act on the answer.
        let tested: HashSet<_> = reads
            .iter()
            .flat_map(|it| (it.assumed..it.path.len()).map(|end| &it.path[..=end]))
            .collect();
        for read in reads.iter().filter(|read| read.path[0] == "inputs") {
            let is_unguarded = |(depth, step): &(usize, Doubtful)| match step {
                Doubtful::Optional { is_implied } => {
                    !tested.contains(&read.path[..depth + 2]) && (!is_implied || reads.len() == 1)
                }
                Doubtful::Unknown(_) => false,
            };
            if let Some((depth, _)) = doubtful_steps(&view.inputs, &read.path[1..read.assumed])
                .into_iter()
                .find(is_unguarded)
            {
                let (owner, name) = (read.path[..=depth].join("."), read.path[depth + 1]);
                let hint = format!(
                    "write `{owner}.?{name}`, test `has({owner}.{name})`, or make it required or give it a default"
                );
                report.add(
                    &site.at,
                    format!(
                        "the input {} may be absent",
                        text::quoted(&read.path[1..depth + 2].join("."))
                    ),
                    hint,
                );
            }
        }
    }
}
