use pack_format::{HostPattern, Severity};

use crate::lint::{Check, Example, PackView, Report, Rule};

pub const RULE: Rule = Rule {
    name: "host_public_suffix",
    severity: Severity::Error,
    reason: "A wildcard stands directly over a public suffix such as `co.uk`, or over shared hosting \
        such as `github.io`. Anyone can register a name there, so the pattern tells a reviewer nothing.",
    example: Example::manifest(
        "hosts: [api.example.com, \"*.github.io\"]",
        "hosts: [api.example.com, example.github.io]\nhttp: { base_url: \"https://example.github.io\" }",
    ),
    checks: &[Check::Pack(check)],
};

fn check(view: &PackView, report: &mut Report) {
    for (host, at) in view.hosts() {
        if let Some(domain) = open_domain(host) {
            let hint = "name each host, or use a `{field}` under a domain that the service owns";
            report.add(&at, format!("anyone can register a name under {domain}"), hint);
        }
    }
}

/// The public suffix that the pattern's `*` or field stands directly over.
pub fn open_domain(host: &HostPattern) -> Option<&str> {
    let domain = host.domain().filter(|domain| *domain != host.name())?;
    // The list has wildcard rules of its own, so ask about a name below the domain.
    let below = format!("any-label.{domain}");
    let suffix = psl::suffix(below.as_bytes()).filter(|it| it.as_bytes().len() >= domain.len())?;
    // On shared hosting, a field is how a connection's owner names their own site.
    (host.is_wildcard() || suffix.typ() != Some(psl::Type::Private)).then_some(domain)
}
