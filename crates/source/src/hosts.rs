//! Puts the hosts of a manifest into their normal form.

use pack_format::{Code, Error, Finding, HostPattern, Location, PackFile};
use serde_json::Value;

/// Rewrites each host in place, and reports every one that is not valid. A stand-in takes its place.
pub fn normalize(manifest: &mut Value) -> Vec<Finding> {
    let root = Location::of(PackFile::Manifest);
    let mut findings = normalize_list(manifest, &root);
    let connections = manifest.get_mut("connections").and_then(Value::as_object_mut);
    for (slot, connection) in connections.into_iter().flatten() {
        findings.extend(normalize_list(connection, &root.at("connections").at(slot)));
    }
    findings
}

fn normalize_list(owner: &mut Value, at: &Location) -> Vec<Finding> {
    let hosts = owner.get_mut("hosts").and_then(Value::as_array_mut).into_iter().flatten();
    hosts
        .enumerate()
        .filter_map(|(index, host)| normalize_one(host, &at.at("hosts").at(index)))
        .collect()
}

fn normalize_one(host: &mut Value, at: &Location) -> Option<Finding> {
    let normal = match host {
        Value::String(text) => HostPattern::normalize(text),
        Value::Object(members) if members.len() == 1 && members.values().all(Value::is_null) => {
            Err(Error::new(Code::HostInvalid, "YAML reads this host as a mapping")
                .hint("put a host that starts with `{` in quotes"))
        }
        Value::Object(members) => return normalize_one(members.get_mut("host")?, &at.at("host")),
        _ => return None,
    };
    *host = normal.as_ref().map_or("stand-in.example", HostPattern::as_str).into();
    normal
        .err()
        .map(|error| Finding { hint: error.hint, ..at.error("host_invalid", error.message) })
}
