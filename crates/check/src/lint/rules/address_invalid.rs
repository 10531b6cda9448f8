use pack_format::{HostPattern, Location, Severity};

use crate::address::{self, Problem};
use crate::lint::{ActionView, Check, Example, PackView, Report, Rule};

pub const RULE: Rule = Rule {
    name: "address_invalid",
    severity: Severity::Error,
    reason: "An address is not HTTPS or has no valid host, a `path` does not start with `/`, or there \
        is no `base_url` to add it to. The request could not be sent.",
    example: Example::manifest(
        "http: { base_url: \"http://api.example.com\" }",
        "http: { base_url: \"https://api.example.com\" }",
    ),
    checks: &[Check::Pack(manifest), Check::Action(request)],
};

fn manifest(view: &PackView, report: &mut Report) {
    let of_connections = view.connection_addresses().into_iter().map(|(_, address)| address);
    for address in of_connections.chain(address::pack_base_url(view.pack)) {
        check_host(&address.at, &address.host(), report);
    }
}

fn request(view: &ActionView, report: &mut Report) {
    view.hosts.iter().for_each(|(at, host)| check_host(at, host, report));
    let Some(path) = view.action.http.as_ref().and_then(|http| http.path.as_deref()) else {
        return;
    };
    let at = || view.at.at("http").at("path");
    if !path.is_empty() && !path.starts_with(['/', '?']) {
        report.add(
            &at(),
            "the path does not start with `/`",
            "start it with `/`; a whole address goes in `url`",
        );
    } else if view.lacks_base_url {
        report.add(
            &at(),
            "there is no `base_url` to add this path to",
            "set `http.base_url` in pack.yaml, or give a whole `url`",
        );
    }
}

fn check_host(at: &Location, host: &Result<HostPattern, Problem>, report: &mut Report) {
    match host {
        Err(Problem::NotHttps) => report.add(
            at,
            "the address does not start with `https://`",
            "packs reach services over HTTPS only",
        ),
        Err(Problem::Invalid(error)) => {
            report.add(at, &error.message, "write the address as `https://api.example.com/path`")
        }
        _ => {}
    }
}
