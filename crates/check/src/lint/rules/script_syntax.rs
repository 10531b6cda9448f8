use pack_format::{Location, Severity};

use crate::lint::{Check, Example, PackView, Report, Rule};
use crate::script::{Script, syntax_error};

pub const RULE: Rule = Rule {
    name: "script_syntax",
    severity: Severity::Error,
    reason: "A script is not a valid JavaScript module, so every call would fail.",
    example: Example::script(
        "export default async () => ({ id: \"1\" ;",
        "export default async () => ({ id: \"1\" });",
    ),
    checks: &[Check::Script(check)],
};

fn check(_: &PackView, at: &Location, script: &Script, report: &mut Report) {
    if let Some((message, offset)) = syntax_error(script.text) {
        report.add(
            &at.at(offset),
            format!("the script does not parse: {message}"),
            "a script is an ES module in plain JavaScript",
        );
    }
}
