use pack_format::{Severity, text};

use super::credential_literal::is_for_secrets;
use crate::lint::{Check, Example, PackView, Report, Rule};

pub const RULE: Rule = Rule {
    name: "secret_unmarked",
    severity: Severity::Warning,
    reason: "A field that `auth` sends is named like a secret, but is not marked as one. Templates \
        and scripts could read it, and so hand it to an agent.",
    example: Example::manifest(
        "connections:\n  token:\n    hosts: [api.example.com]\n    fields: { token: {} }\n    auth: { type: query, name: key, value: \"{token}\" }",
        "connections:\n  token:\n    hosts: [api.example.com]\n    fields: { token: { secret: true } }\n    auth: { type: query, name: key, value: \"{token}\" }",
    ),
    checks: &[Check::Pack(check)],
};

fn check(view: &PackView, report: &mut Report) {
    for way in view.pack.manifest.connections.iter().flat_map(|(slot, it)| it.ways(slot)) {
        for (key, value) in way.auth.texts() {
            let is_unmarked = |name: &&str| {
                is_for_secrets(name) && way.fields.get(name).is_some_and(|it| !it.secret)
            };
            for name in text::fields_in(value).filter(is_unmarked) {
                report.add(
                    &way.location.at("auth").at(key),
                    format!("`{name}` is not marked as a secret"),
                    "give the field `secret: true`",
                );
            }
        }
    }
}
