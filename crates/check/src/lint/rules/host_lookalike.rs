use pack_format::{HostPattern, Severity};

use crate::lint::{Check, Example, PackView, Report, Rule};

pub const RULE: Rule = Rule {
    name: "host_lookalike",
    severity: Severity::Warning,
    reason: "A host is an international name, or could be taken for a well-known domain or for \
        another of the pack's. A reviewer could approve a host that is not the one they think.",
    example: Example::manifest(
        "hosts: [api.example.com, api.g1thub.com]\nhttp: { base_url: \"https://api.g1thub.com\" }",
        "hosts: [api.example.com, api.github.com]\nhttp: { base_url: \"https://api.github.com\" }",
    ),
    checks: &[Check::Pack(check)],
};

const WELL_KNOWN: &[&str] = &[
    "amazon.com",
    "amazonaws.com",
    "anthropic.com",
    "apple.com",
    "asana.com",
    "atlassian.com",
    "atlassian.net",
    "cloudflare.com",
    "discord.com",
    "dropbox.com",
    "facebook.com",
    "github.com",
    "githubusercontent.com",
    "gitlab.com",
    "google.com",
    "googleapis.com",
    "linear.app",
    "linkedin.com",
    "microsoft.com",
    "notion.com",
    "openai.com",
    "paypal.com",
    "salesforce.com",
    "sentry.io",
    "shopify.com",
    "slack.com",
    "stripe.com",
    "telegram.org",
    "twilio.com",
    "wikipedia.org",
];

fn check(view: &PackView, report: &mut Report) {
    let mut earlier = WELL_KNOWN.to_vec();
    for (host, at) in view.hosts().take(pack_format::Reach::MAX_HOSTS) {
        let Some(domain) = host.domain().and_then(psl::domain_str) else { continue };
        let (unicode, _) = idna::domain_to_unicode(host.name());
        let message = match imitated(host, domain, &earlier) {
            Some(known) => {
                format!("{host} could be taken for a host of {known}, but belongs to {domain}")
            }
            None if unicode != host.name() => format!("{host} is the international name {unicode}"),
            None => String::new(),
        };
        if !message.is_empty() {
            report.add(
                &at,
                message,
                "check it letter by letter; if it is right, say so under `allow`",
            );
        }
        earlier.push(domain);
    }
}

fn imitated<'k>(host: &HostPattern, domain: &str, known: &[&'k str]) -> Option<&'k str> {
    let (looks, subdomains) = (looks_of(domain), format!(".{}", host.name().strip_suffix(domain)?));
    let is_imitated =
        |other: &&str| looks_of(other) == looks || subdomains.contains(&format!(".{other}."));
    known.iter().copied().find(is_imitated).filter(|_| !known.contains(&domain))
}

/// A text that names which look alike share (Unicode TS 39).
fn looks_of(domain: &str) -> String {
    let skeleton: String = unicode_security::skeleton(&idna::domain_to_unicode(domain).0).collect();
    skeleton.to_lowercase().replace('i', "l")
}
