use pack_format::Severity;

use crate::lint::{Example, Rule};

pub const RULE: Rule = Rule {
    name: "allow_unused",
    severity: Severity::Warning,
    reason: "An entry of `allow` names no rule, or the rule finds nothing. Left in, it would hide a \
        later mistake.",
    example: Example::manifest(
        "allow: [{ rule: host_unused, reason: Downloads redirect there. }]",
        "allow: []",
    ),
    checks: &[],
};
