use pack_format::Severity;

use crate::lint::{Example, Rule};

pub const RULE: Rule = Rule {
    name: "allow_invalid",
    severity: Severity::Error,
    reason: "`allow` names an error, or gives no reason. An error makes a pack wrong or unsafe, and \
        a registry refuses it whatever the pack says.",
    example: Example::manifest(
        "allow: [{ rule: host_not_declared, reason: It is ours. }]",
        "hosts: [api.example.com, cdn.example.com]\nallow: [{ rule: host_unused, reason: Downloads redirect there. }]",
    ),
    checks: &[],
};
