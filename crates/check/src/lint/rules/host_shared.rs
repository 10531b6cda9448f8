use pack_format::Severity;

use crate::lint::{Check, Example, PackView, Report, Rule};

pub const RULE: Rule = Rule {
    name: "host_shared",
    severity: Severity::Warning,
    reason: "A wildcard covers a service where anyone can sign up for a name of their own, so a \
        caller could send the pack's requests to a stranger's site.",
    example: Example::manifest(
        "hosts: [api.example.com, \"*.zendesk.com\"]",
        "hosts: [api.example.com, example.zendesk.com]\nhttp: { base_url: \"https://example.zendesk.com\" }",
    ),
    checks: &[Check::Pack(check)],
};

/// Services that hand out names, and that the Public Suffix List does not wholly cover.
const SHARED: &[&str] = &[
    "amazonaws.com",
    "atlassian.net",
    "auth0.com",
    "azure.com",
    "freshdesk.com",
    "googleapis.com",
    "googleusercontent.com",
    "medium.com",
    "okta.com",
    "salesforce.com",
    "sentry.io",
    "service-now.com",
    "sharepoint.com",
    "slack.com",
    "substack.com",
    "tumblr.com",
    "windows.net",
    "wordpress.com",
    "zendesk.com",
];

fn check(view: &PackView, report: &mut Report) {
    for (host, at) in view.hosts().filter(|(host, _)| host.is_wildcard()) {
        let is_under = |service: &&&str| host.name().ends_with(&format!(".{service}"));
        if let Some(service) = SHARED.iter().find(is_under)
            && super::host_public_suffix::open_domain(host).is_none()
        {
            let hint = "name each host, or use a `{field}` that the connection's owner fills in";
            report.add(&at, format!("anyone can have a name under {service}"), hint);
        }
    }
}
