use pack_format::{Location, Severity};

use crate::lint::{ActionView, Check, Example, PackView, Report, Rule};
use crate::script::Script;

pub const RULE: Rule = Rule {
    name: "host_not_declared",
    severity: Severity::Error,
    reason: "A request goes to a host that is not in `hosts`, or a connection's `base_url` or OAuth \
        address is not among that connection's hosts. A node would refuse the request.",
    example: Example::action(
        "http: { url: \"https://cdn.example.com/items\" }",
        "http: { url: \"https://api.example.com/items\" }",
    ),
    checks: &[Check::Pack(connections), Check::Action(requests), Check::Script(fetches)],
};

const DECLARE: &str =
    "add it to `hosts` in pack.yaml, which takes a major version once the pack is published";

fn connections(view: &PackView, report: &mut Report) {
    for (slot, address) in view.connection_addresses() {
        if let Ok(host) = address.host()
            && !view.reach.covers(Some(slot), &host)
        {
            let hint = format!("add it to the `hosts` of `{slot}`, and to the pack's");
            report.add(
                &address.at,
                format!("{host} is not among the hosts of the connection `{slot}`"),
                hint,
            );
        }
    }
}

fn requests(view: &ActionView, report: &mut Report) {
    for (at, host) in &view.hosts {
        if let Ok(host) = host
            && !host.is_wildcard()
            && !view.pack.reach.covers(None, host)
        {
            report.add(at, format!("{host} is not among the pack's hosts"), DECLARE);
        }
    }
}

fn fetches(view: &PackView, at: &Location, script: &Script, report: &mut Report) {
    for (url, message) in
        super::script_url::beyond_reach(view, script).filter(|(url, _)| url.is_fetched)
    {
        report.add(
            &at.at(url.offset),
            message,
            if url.is_https { DECLARE } else { "use `https://`, on a declared host" },
        );
    }
}
