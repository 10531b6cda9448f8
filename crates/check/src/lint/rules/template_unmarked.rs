use pack_format::{Severity, text};
use pack_template::Part;

use crate::lint::{ActionView, Check, Example, Report, Rule, TemplateSite};

pub const RULE: Rule = Rule {
    name: "template_unmarked",
    severity: Severity::Warning,
    reason: "Text looks like a template but is not in `${{ }}`, so it would be sent as it stands.",
    example: Example::action(
        "http: { path: \"/items/{{ inputs.id }}\" }",
        "http: { path: \"/items/${{ inputs.id }}\" }",
    ),
    checks: &[Check::Template(in_text), Check::Action(in_path)],
};

fn in_text(_: &ActionView, site: &TemplateSite, report: &mut Report) {
    let parts = site.parsed.iter().flat_map(|template| &template.parts);
    let is_unmarked = |part: &Part| {
        let Part::Text(text) = part else { return false };
        text.split('{').any(|it| {
            ["inputs.", "response."].iter().any(|name| {
                it.trim_start()
                    .strip_prefix(name)
                    .is_some_and(|rest| !rest.starts_with(' ') && !rest.is_empty())
            })
        })
    };
    if parts.into_iter().any(is_unmarked) {
        report.add(
            &site.at,
            "this is plain text, and not a template",
            "write a template as `${{ inputs.title }}`",
        );
    }
}

fn in_path(view: &ActionView, report: &mut Report) {
    let path = view.action.http.as_ref().and_then(|http| http.path.as_deref());
    for name in path.into_iter().flat_map(text::fields_in) {
        let message = format!("`{{{name}}}` in a path is plain text");
        report.add(
            &view.at.at("http").at("path"),
            message,
            format!("write `${{{{ inputs.{name} }}}}`"),
        );
    }
}
