use pack_ledger::{NamespaceStatement, StatusChange, StatusStatement};
use pack_testkit::statements::{keys, role, signed, status};
use pack_testkit::{Mirror, pack};
use serde_json::{Value, json};

use crate::desk::{Desk, assert_says, repository};
use crate::lifecycle::{wider, with_keys};

fn listed(report: &Value) -> Vec<String> {
    let rows = report["hosts"].as_array().unwrap().iter();
    let row = |row: &Value| {
        ["name", "version", "host", "since"].map(|key| row[key].as_str().unwrap()).join(" ")
    };
    rows.map(row).collect()
}

#[test]
fn a_reviewer_sees_who_reaches_what_with_which_credential_and_since_when() {
    let tracker = |version| pack(version).token_for(&["api.example.com"]);
    let mut mirror = Mirror::claimed();
    mirror.release(&tracker("1.0.0").host("old.example.com")).release(&tracker("1.1.0"));
    mirror.release(&tracker("2.0.0").host("*.example.net"));
    let desk = Desk::with_mirror(&mirror);

    let expected = [
        "com.example/tracker 2.0.0 *.example.net 2.0.0",
        "com.example/tracker 2.0.0 api.example.com 1.0.0",
        "com.example/tracker 1.1.0 api.example.com 1.0.0",
        "com.example/tracker 1.0.0 old.example.com 1.0.0",
    ];
    assert_eq!(listed(&desk.json("hosts")), expected);
    let row = &desk.json("hosts com.example/tracker@1")["hosts"][0];
    assert_eq!(json!([row["connections"], row["actions"]]), json!([["token"], ["get-item"]]));
}

#[test]
fn a_host_is_found_behind_wildcards_and_fields() {
    let desk = Desk::new();
    let patterns_for = |host: &str| {
        let report = desk.json(&format!(
            "hosts {} --host {host}",
            repository("tests/fixtures/sample").display()
        ));
        let rows = report["hosts"].as_array().unwrap().iter();
        rows.map(|row| row["host"].as_str().unwrap()).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(patterns_for("API.example.com"), "api.example.com {host}");
    assert_eq!(patterns_for("eu.files.example.com"), "*.files.example.com {host}");
    assert_eq!(patterns_for("acme.example.net"), "{host} {site}.example.net");
    assert_eq!(patterns_for("a.b.example.net"), "{host}");
}

#[test]
fn a_packs_text_stays_text_in_a_terminal_and_a_spreadsheet() {
    let hostile = "=cmd() <script>\u{1b}[2J\u{9b}31m\u{202e}\rfake";
    let release = pack("1.0.0")
        .with("title", hostile)
        .with("description", hostile)
        .with("hosts", json!([{ "host": "api.example.com", "reason": hostile }]))
        .action_with("title", hostile);
    let deprecation = StatusStatement {
        reason: format!("{hostile}\nfake"),
        ..status(&release, 1, StatusChange::Deprecate)
    };
    let desk = Desk::with_mirror(
        Mirror::claimed().release(&release).append(signed(&deprecation, &["publisher"])),
    );
    desk.source("tracker", &release);

    let commands = [
        "info com.example/tracker",
        "info com.example/tracker/get-item",
        "hosts",
        "hosts --format csv",
        "fetch com.example/tracker",
        "lint tracker",
    ];
    for line in commands.into_iter().flat_map(|line| [line.to_owned(), format!("{line} --json")]) {
        let ran = desk.run(&line);
        let printed = ran.out + &ran.err;
        assert!(!printed.contains(['\u{1b}', '\u{9b}', '\u{202e}', '\r']), "{line}: {printed:?}");
        assert!(!printed.contains("\nfake"), "{line}: {printed:?}");
        assert_says(printed, if line == "lint tracker --json" { "U+001B" } else { "<script>" });
    }
    assert_says(desk.ok("hosts --format csv").out, ",\"'=cmd() <script>");
    assert_eq!(desk.json("info com.example/tracker")["title"], hostile);
}

#[test]
fn a_credential_that_only_an_older_release_sends_is_listed() {
    let sending = |version, hosts| pack(version).host("logs.example.com").token_for(hosts);
    let mut mirror = Mirror::claimed();
    mirror.release(&sending("1.0.0", &["logs.example.com"])).release(&sending("1.1.0", &[]));
    let rows = Desk::with_mirror(&mirror).json("hosts --host logs.example.com")["hosts"].take();
    assert_eq!(
        json!([rows[0]["connections"], rows[1]["version"], rows[1]["connections"]]),
        json!([[], "1.0.0", ["token"]])
    );
}

#[test]
fn since_lists_what_was_gained_and_a_revoked_release_hides_nothing() {
    let (stolen, tracker) =
        (pack("2.0.0").host("cdn.example.com"), |version| pack(version).host("cdn.example.com"));
    let mut mirror = Mirror::claimed();
    mirror
        .release(&pack("1.0.0"))
        .release(&stolen)
        .append(signed(&status(&stolen, 1, StatusChange::Revoke), &["owner"]));
    mirror.release(&tracker("3.0.0")).release(&tracker("4.0.0").token_for(&["api.example.com"]));
    let desk = Desk::with_mirror(&mirror);
    let since = |index| listed(&desk.json(&format!("hosts --since {index}")));
    let gained = [
        "com.example/tracker 4.0.0 api.example.com 4.0.0",
        "com.example/tracker 4.0.0 cdn.example.com 3.0.0",
        "com.example/tracker 3.0.0 cdn.example.com 3.0.0",
    ];
    assert_eq!(since(json!(5)), gained);
    assert_eq!(since(json!(6)), gained[..1]);
    assert_eq!(since(desk.json("hosts")["entries"].take()), [""; 0]);
}

#[test]
fn since_lists_a_host_when_it_is_approved_even_after_a_rejection() {
    let desk = with_keys(&["reviewer"]);
    desk.publish(&pack("1.0.0"));
    desk.ok("namespace update com.example --add-reviewer reviewer.key.pub --reviews 1");
    desk.publish(&wider("2.0.0"));
    desk.ok("review reject com.example/tracker@2.0.0 --key reviewer.key --comment no");
    desk.publish(&wider("3.0.0"));
    let next_run =
        format!("hosts --host cdn.example.com --since {}", desk.json("hosts")["entries"]);
    assert_eq!(listed(&desk.json(&next_run)), [""; 0]);
    desk.ok("review approve com.example/tracker@3.0.0 --key reviewer.key");
    assert_eq!(listed(&desk.json(&next_run)), ["com.example/tracker 3.0.0 cdn.example.com 3.0.0"]);
}

#[test]
fn a_lock_chooses_the_release_that_is_read() {
    let desk = Desk::with_registry();
    desk.publish(&pack("1.0.0"));
    desk.ok("lock com.example/tracker@1");
    desk.publish(&wider("2.0.0"));
    for line in ["hosts", "hosts com.example/tracker"] {
        let locked = listed(&desk.json(&format!("{line} --lock b3pack.lock")));
        assert_eq!(locked, ["com.example/tracker 1.0.0 api.example.com 1.0.0"]);
    }
    for (selector, version) in [("", "1.0.0"), ("@2", "2.0.0")] {
        let info = desk.json(&format!("info com.example/tracker{selector} --lock b3pack.lock"));
        assert_eq!(info["version"], version);
    }
}

#[test]
fn a_policy_fails_on_a_host_outside_it() {
    let desk = Desk::with_mirror(Mirror::claimed().release(&pack("1.0.0").host("{host}")));
    desk.write("hosts.txt", "\u{feff}# Ours\r\n*.Example.com  # the API\r\n\r\n");
    desk.write("policy.toml", Mirror::trust_file() + "[policy]\nallow_hosts = [\"*.example.com\"]");
    for file in ["hosts.txt", "policy.toml"] {
        let outside = desk.run(&format!("hosts --policy {file} --json")).expect(1).document();
        assert_eq!(listed(&outside), ["com.example/tracker 1.0.0 {host} 1.0.0"]);
    }
    desk.write("hosts.txt", "api.example.com\n{host}");
    desk.ok("hosts --policy hosts.txt");
    desk.write("hosts.txt", "api.example.com\nhttps://cdn.example.com");
    assert_says(desk.fails("hosts --policy hosts.txt", 1, "host_invalid"), "line 2");
    desk.fails("hosts --policy trust.toml", 1, "trust_invalid");
}

#[test]
fn neither_a_yank_nor_a_held_release_nor_a_lost_archive_hides_a_host() {
    let leaky = |version| pack(version).host("leak.example.com:8443");
    let mut mirror = Mirror::claimed();
    mirror.release(&leaky("1.0.0")).release(&pack("1.1.0")).release(&leaky("2.0.0-rc.1"));
    mirror.append(signed(&status(&pack("1.1.0"), 1, StatusChange::Yank), &["publisher"]));
    let asking = NamespaceStatement { reviewers: role(&["reviewer"], 1), ..keys(2) };
    mirror.append(signed(&asking, &["owner"])).release(&leaky("2.0.0").host("cdn.example.com"));
    mirror.files.remove(&leaky("2.0.0-rc.1").archive().digest().blob_path());
    let desk = Desk::with_mirror(&mirror);
    let rows = desk.json("hosts --host leak.example.com --since 4")["hosts"].take();
    let rows: Value = rows
        .as_array()
        .unwrap()
        .iter()
        .map(|it| json!([it["version"], it["status"], it["actions"]]))
        .collect();
    assert_eq!(rows, json!([["2.0.0-rc.1", "active", null], ["2.0.0", "held", []]]));
    desk.fails("hosts --since 99", 2, "usage");
}

#[test]
fn under_a_wildcard_a_credential_is_listed_where_it_goes() {
    let sending = |version, host| {
        pack(version).host("*.example.net").host("s3.{region}.example.org").token_for(&[host])
    };
    let desk = Desk::with_mirror(
        Mirror::claimed()
            .release(&sending("1.0.0-rc.1", "odd.example.net"))
            .release(&sending("1.0.0", "api.example.net")),
    );
    assert_eq!(desk.json("hosts --host www.example.net")["hosts"][0]["connections"], json!([]));
    assert_says(
        desk.ok("hosts --host odd.example.net").out,
        "1.0.0-rc.1  active  *.example.net  token to odd.example.net",
    );
    assert_eq!(listed(&desk.json("hosts --host *.eu.example.org")).len(), 1);
}
