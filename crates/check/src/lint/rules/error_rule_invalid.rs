use pack_format::{ErrorRule, Location, Severity};
use pack_template::Template;

use crate::lint::{ActionView, Check, Example, PackView, Report, Rule};

pub const RULE: Rule = Rule {
    name: "error_rule_invalid",
    severity: Severity::Error,
    reason: "A rule under `errors` could never match: its `when` is plain text, or one of its templates reads a \
        variable other than `response`.",
    example: Example::action(
        "http:\n  path: /items/${{ inputs.id }}\n  errors:\n    - { when: \"529\", cause: rate_limit }",
        "http:\n  path: /items/${{ inputs.id }}\n  errors:\n    - { when: \"${{ response.status == 529 }}\", cause: rate_limit }",
    ),
    checks: &[Check::Pack(check_pack), Check::Action(check_action)],
};

fn check_pack(view: &PackView, report: &mut Report) {
    check_rules(&view.pack.manifest.http.errors, &view.at, report);
}

fn check_action(view: &ActionView, report: &mut Report) {
    if let Some(http) = &view.action.http {
        check_rules(&http.errors, &view.at, report);
    }
}

fn check_rules(rules: &[ErrorRule], owner: &Location, report: &mut Report) {
    for (index, rule) in rules.iter().enumerate() {
        let location = owner.at("http").at("errors").at(index);
        if !Template::is_in(&rule.when) {
            report.add(
                &location.at("when"),
                "`when` must be a template, but is plain text",
                "put the condition in `${{ }}`",
            );
        }
        for (key, text) in rule.get_templates() {
            let Ok(template) = Template::parse(text) else { continue };
            let mut reads = template.expressions().flat_map(|expression| expression.uses().reads);
            if let Some(read) = reads.find(|read| read.path[0] != "response") {
                let message = format!("a rule under `errors` cannot read `{}`", read.path[0]);
                report.add(&location.at(key), message, "read only `response`");
            }
        }
    }
}
