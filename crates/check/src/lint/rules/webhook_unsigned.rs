use pack_format::{Location, PackFile, Severity};

use crate::lint::{Check, Example, PackView, Report, Rule};

pub const RULE: Rule = Rule {
    name: "webhook_unsigned",
    severity: Severity::Warning,
    reason: "A webhook has no `signature`, so anyone who learns its address can start runs. If the service signs \
        nothing, allow this with that reason.",
    example: Example {
        file: "triggers/item-added.yaml",
        wrong: "title: Added\ndescription: An item is added.\ntype: webhook\ninput_schema: { type: object }\nevent_schema: { type: object }\nwebhook: {}\nkey: ${{ request.body.id }}\nevent: {}",
        right: "title: Added\ndescription: An item is added.\ntype: webhook\nconnections: [token]\ninput_schema: { type: object }\nevent_schema: { type: object }\nwebhook:\n  signature: { type: hmac_sha256, secret: token.token, header: X-Signature }\nkey: ${{ request.body.id }}\nevent: {}",
    },
    checks: &[Check::Pack(check)],
};

fn check(view: &PackView, report: &mut Report) {
    for (name, trigger) in &view.pack.triggers {
        if trigger.webhook.as_ref().is_some_and(|webhook| webhook.signature.is_none()) {
            report.add(
                &Location::of(PackFile::Trigger(name.clone())).at("webhook"),
                format!("the webhook `{name}` checks no signature"),
                "add the `signature` that the service sends",
            );
        }
    }
}
