use pack_format::{Severity, text};

use crate::lint::inputs::{Doubtful, doubtful_steps};
use crate::lint::{ActionView, Check, Example, Report, Rule, TemplateSite};

pub const RULE: Rule = Rule {
    name: "input_unknown",
    severity: Severity::Error,
    reason: "A template reads an input that `input_schema` does not have. No caller would know to \
        send it, so it is nearly always a misspelling.",
    example: Example::action(
        "http: { path: \"/items/${{ inputs.item_id }}\" }",
        "http: { path: \"/items/${{ inputs.id }}\" }",
    ),
    checks: &[Check::Template(check)],
};

fn check(view: &ActionView, site: &TemplateSite, report: &mut Report) {
    for read in site.reads() {
        let ["inputs", path @ ..] = &read.path[..] else { continue };
        if let Some((depth, Doubtful::Unknown(known))) = doubtful_steps(&view.inputs, path).pop() {
            let hint = match known
                .iter()
                .find(|name| name.strip_prefix(path[depth]).is_some_and(|it| it.starts_with('-')))
            {
                Some(name) => format!("a name with `-` is read as `inputs['{name}']`"),
                None => text::suggest(
                    path[depth],
                    known,
                    "add it to the `properties` of `input_schema`",
                ),
            };
            report.add(
                &site.at,
                format!("the action has no input {}", text::quoted(&path[..=depth].join("."))),
                hint,
            );
        }
    }
}
