use pack_format::{Connection, Key, Location, Severity, text};

use crate::address::connections_of;
use crate::lint::{ActionView, Check, Example, PackView, Report, Rule, TemplateSite};
use crate::script::Script;

pub const RULE: Rule = Rule {
    name: "secret_exposed",
    severity: Severity::Error,
    reason: "A template, a script, a host or an address reads a secret field, or a secret has a default. Only \
        `auth` may use a secret, so that no expression, DNS query or published file ever holds one.",
    example: Example::action(
        "http: { path: \"/items?key=${{ connections.token.token }}\" }",
        "http: { path: /items }",
    ),
    checks: &[Check::Pack(manifest), Check::Template(template), Check::Script(in_script)],
};

fn manifest(view: &PackView, report: &mut Report) {
    for (slot, connection) in &view.pack.manifest.connections {
        for (index, host) in connection.hosts.iter().enumerate() {
            let at = Connection::location(slot).at("hosts").at(index);
            host.fields().for_each(|field| refuse_secret(&at, slot, connection, field, report));
        }
    }
    for (at, _) in view.fields().into_iter().filter(|(_, it)| it.secret && it.default.is_some()) {
        report.add(
            &at,
            "this secret has a default, which anyone could read",
            "remove the `default`",
        );
    }
    for (slot, address) in view.connection_addresses() {
        let connection = &view.pack.manifest.connections[slot];
        text::fields_in(address.text)
            .for_each(|field| refuse_secret(&address.at, slot, connection, field, report));
    }
}

fn template(view: &ActionView, site: &TemplateSite, report: &mut Report) {
    for read in site.reads() {
        let ["connections", named, field, ..] = read.path[..] else { continue };
        for (slot, connection) in
            connections_of(view.pack.pack, view.action).filter(|(slot, _)| slot.as_str() == named)
        {
            refuse_secret(&site.at, slot, connection, field, report);
        }
    }
}

fn in_script(view: &PackView, at: &Location, script: &Script, report: &mut Report) {
    for (slot, connection) in &view.pack.manifest.connections {
        for field in connection.ways(slot).iter().flat_map(|way| way.fields.keys()) {
            for offset in script.find(["connections", ".", slot.as_str(), ".", field]) {
                refuse_secret(&at.at(offset), slot, connection, field, report);
            }
        }
    }
}

fn refuse_secret(
    at: &Location,
    slot: &Key,
    connection: &Connection,
    field: &str,
    report: &mut Report,
) {
    if connection
        .ways(slot)
        .iter()
        .any(|way| way.fields.get(field).is_some_and(|field| field.secret))
    {
        report.add(
            at,
            format!("`{field}` of the connection `{slot}` is a secret"),
            format!("send it through the connection's `auth`, as `{{{field}}}`"),
        );
    }
}
