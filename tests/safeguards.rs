//! Commands that refuse, or take care, by default.

use std::sync::Mutex;

use pack_format::json::to_bytes;
use pack_ledger::Envelope;
use pack_testkit::{Answer, Mirror, Mock, key, pack};
use serde_json::json;

use crate::desk::{Desk, assert_says};

/// A statement about com.example/tracker, of a kind that only a later version could define.
pub fn build_unknown_statement() -> Envelope {
    Envelope::raw(
        "application/vnd.b3pack.freeze.v1+json".into(),
        to_bytes(&pack("1.0.0").statement()),
    )
    .signed(&key("owner"))
}

#[test]
fn publish_refuses_a_pack_whose_tests_fail() {
    let desk = Desk::with_registry();
    desk.ok("init tracker --name com.example/tracker");
    desk.edit("tracker/actions/get-item.yaml", "/items/", "/other/");
    desk.fails("publish tracker", 1, "tests_failed");
    desk.fails("resolve com.example/tracker", 1, "pack_not_found");
    assert_eq!(desk.json("publish tracker --no-test")["releases"][0]["created"], true);
}

#[test]
fn a_lock_file_in_the_current_directory_is_used() {
    let mut desk = Desk::with_registry();
    desk.publish(&pack("1.0.0"));
    desk.ok("lock com.example/tracker@1");
    desk.publish(&pack("1.0.1"));
    for command in ["resolve", "fetch"] {
        let locked = desk.ok(&format!("{command} com.example/tracker@1"));
        assert_says(locked.out, "1.0.0");
        assert_says(locked.err, "using b3pack.lock");
        assert_says(desk.ok(&format!("{command} com.example/tracker@1 --no-lock")).out, "1.0.1");
    }
    desk.set("B3PACK_NO_LOCK", "1");
    assert_says(desk.ok("resolve com.example/tracker@1").out, "1.0.1");
    assert_says(desk.ok("resolve com.example/tracker@1 --lock b3pack.lock").out, "1.0.0");
}

#[test]
fn a_needless_unyank_and_a_dry_run_log_nothing() {
    let desk = Desk::with_registry();
    desk.publish(&pack("1.0.0"));
    let count_entries = || desk.json("hosts")["entries"].take();
    let entry_count = count_entries();
    desk.fails("unyank com.example/tracker@1.0.0 --reason fixed", 1, "release_not_yanked");
    assert_says(
        desk.ok("revoke com.example/tracker@1.0.0 --reason bad --dry-run").out,
        "would log",
    );
    desk.fails(
        "revoke com.example/tracker@1.0.0 --reason bad --dry-run --key root.key",
        1,
        "key_not_authorized",
    );
    assert_eq!(count_entries(), entry_count);
}

#[test]
fn an_unknown_statement_fails_only_its_own_pack() {
    let mut mirror = Mirror::claimed();
    mirror
        .release(&pack("1.0.0"))
        .release(&pack("1.0.0").with("name", "com.example/wiki"))
        .append(build_unknown_statement());
    let desk = Desk::with_mirror(&mirror);
    let hosts = desk.json("hosts");
    assert_eq!(
        (&hosts["hosts"][0]["name"], &hosts["unreadable"]),
        (&json!("com.example/wiki"), &json!(["com.example/tracker"]))
    );
    desk.ok("review list");
    desk.write("allowed.txt", "api.example.com");
    assert_says(
        desk.run("hosts --policy allowed.txt").expect(1).err,
        "could not be checked for com.example/tracker",
    );
    desk.fails("hosts com.example/tracker", 1, "upgrade_required");
}

#[test]
fn an_unknown_error_code_is_passed_on() {
    let error = json!({ "code": "from_a_later_version", "message": "No.", "hint": null, "details": { "cause": "new", "effect_took_place": "partly" } });
    let node = Mock::start(move |_| Answer::json(json!({ "error": error })).status(409));
    let mut desk = Desk::new();
    desk.set("B3PACK_NODE", &node.url()).set("B3PACK_TOKEN", "token");
    assert_eq!(
        desk.fails("call com.example/tracker/get-item@1", 1, "from_a_later_version")["details"]["effect_took_place"],
        "maybe"
    );
}

#[test]
fn a_key_whose_line_breaks_were_replaced_is_read() {
    let mut desk = Desk::new();
    desk.ok("key new ci.key --no-passphrase");
    for separator in [" ", "", "\\n"] {
        let flattened = desk.read("ci.key").replace('\n', separator);
        assert_eq!(
            desk.set("SIGNING_KEY", &flattened).ok("key show env:SIGNING_KEY").out,
            desk.ok("key show ci.key").out
        );
    }
}

#[test]
fn run_keeps_a_refresh_token_that_the_service_rotates() {
    let generation = Mutex::new(0);
    let service = Mock::start(move |request| {
        let mut generation = generation.lock().unwrap();
        if request.target != "/token" {
            Answer::json(json!({}))
        } else if request.text().contains(&format!("refresh_token=refresh-{generation}")) {
            *generation += 1;
            Answer::json(
                json!({ "access_token": "an-access-token", "refresh_token": format!("refresh-{generation}") }),
            )
        } else {
            Answer::json(json!({ "error": "invalid_grant" })).status(400)
        }
    });
    let auth = json!({ "type": "oauth2", "grant": "authorization_code", "authorize_url": "https://api.example.com/authorize", "token_url": "https://api.example.com/token" });
    let slot = json!({ "hosts": ["api.example.com"], "fields": { "client_id": {} }, "auth": auth });
    let mut desk = Desk::new();
    desk.source(
        "tracker",
        &pack("1.0.0")
            .with("connections", json!({ "account": slot }))
            .action_with("connections", ["account"]),
    );
    let command = format!(
        r#"run tracker get-item --input {{"id":"7"}} --field account.client_id=ours --secret account.refresh_token=REFRESH --route api.example.com={}"#,
        service.url()
    );
    desk.set("REFRESH", "refresh-0").set("XDG_DATA_HOME", "/dev/null/data");
    desk.fails(&command, 3, "io_error");
    assert!(service.heard().is_empty());
    desk.set("XDG_DATA_HOME", "");
    for _ in 0..3 {
        let notes = desk.ok(&command).err;
        assert!(
            notes.contains("replaced the refresh token") && !notes.contains("refresh-1"),
            "{notes}"
        );
    }
}

#[test]
fn lint_refuses_keys_that_would_be_ignored() {
    let auth = json!({ "type": "oauth2", "grant": "client_credentials", "token_url": "https://api.example.com/token", "authorize_params": { "audience": "a" } });
    let slot = json!({ "hosts": ["api.example.com"], "fields": { "client_id": {}, "client_secret": { "secret": true } }, "auth": auth });
    let trigger = json!({
        "title": "Added", "description": "Added.", "type": "webhook", "connections": ["account"], "key": "${{ request.body.id }}", "event": {},
        "input_schema": { "type": "object" }, "event_schema": { "type": "object" },
        "webhook": { "signature": { "type": "hmac_sha256", "secret": "account.client_secret", "header": "X-Signature", "before_body": "{id}." } },
    });
    let desk = Desk::new();
    pack("1.0.0")
        .with("connections", json!({ "account": slot }))
        .file("triggers/added.json", trigger)
        .write(&desk.path(""));
    assert_eq!(crate::rules::found(&desk), ["auth_fields", "trigger_unsound"]);
}
