use pack_format::{HostPattern, Location, Severity};

use crate::address::Problem;
use crate::lint::{ActionView, Check, Example, PackView, Report, Rule};
use crate::script::Script;

pub const RULE: Rule = Rule {
    name: "host_from_input",
    severity: Severity::Error,
    reason: "An expression decides which host a request goes to. Input may fill only the one label \
        of a declared wildcard; anything more would let a caller choose where the node connects.",
    example: Example::action(
        "http: { url: \"https://${{ inputs.id }}/item\" }",
        "http: { url: \"https://api.example.com/items/${{ inputs.id }}\" }",
    ),
    checks: &[Check::Action(check), Check::Script(fetches)],
};

fn fetches(view: &PackView, at: &Location, script: &Script, report: &mut Report) {
    for (offset, domain) in script.fetches_by_input() {
        let wildcard =
            domain.and_then(|domain| HostPattern::normalize(&format!("*.{domain}")).ok());
        if !wildcard.is_some_and(|wildcard| view.reach.covers(None, &wildcard)) {
            report.add(
                &at.at(offset),
                "input decides this address's host",
                "spell the host out, or declare a wildcard for its first label",
            );
        }
    }
}

fn check(view: &ActionView, report: &mut Report) {
    for (at, host) in &view.hosts {
        match host {
            Err(Problem::Computed) => {
                report.add(at, "an expression decides this address's host", "spell the host out and follow it with `/`, or take it from a connection's `{host}`");
            }
            Ok(host) if host.is_wildcard() && !view.pack.reach.covers(None, host) => {
                report.add(
                    at,
                    "an expression decides the first label of this address's host",
                    format!("declare the wildcard \"{host}\" in `hosts`, or spell the host out"),
                );
            }
            _ => {}
        }
    }
}
