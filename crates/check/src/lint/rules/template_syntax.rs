use pack_format::Severity;

use crate::lint::{ActionView, Check, Example, Report, Rule, TemplateSite};

pub const RULE: Rule = Rule {
    name: "template_syntax",
    severity: Severity::Error,
    reason: "A `${{ }}` template does not parse as CEL, so every call would fail.",
    example: Example::action(
        "http: { path: \"/items/${{ inputs.id + }}\" }",
        "http: { path: \"/items/${{ inputs.id }}\" }",
    ),
    checks: &[Check::Template(check)],
};

fn check(_: &ActionView, site: &TemplateSite, report: &mut Report) {
    if let Err(error) = &site.parsed {
        report.add(&site.at, error.to_string(), "a template looks like `${{ inputs.title }}`; write `${{ '${{' }}` for the characters themselves");
    }
}
