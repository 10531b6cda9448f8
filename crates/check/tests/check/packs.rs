//! The rows of the table of versions that are not about schemas.

use pack_testkit::{TestPack, action, pack};
use serde_json::{Value, json};

use crate::{diff, verdict};

#[track_caller]
fn assert_change(old: &TestPack, new: &TestPack, expected: &str) {
    let diff = diff(old, new);
    assert_eq!(format!("{} {}", verdict(&diff), diff.changes[0].code), expected);
    assert_eq!(diff.changes[0].breaks.is_some(), expected.starts_with("major"));
}

#[test]
fn hosts_and_actions() {
    let base = || pack("1.0.0").token_for(&["api.example.com"]);
    for (new, forwards, backwards) in [
        (base().host("cdn.example.com"), "major host_added", "minor host_removed"),
        (base().with("hosts", ["*.example.com"]), "major host_added", "minor host_removed"),
        (base().action("other", action()), "minor action_added", "major action_removed"),
        (base().action_with("effect", "write"), "major effect_raised", "major effect_lowered"),
        (base().action_with("reads_by_post", true), "major reads_by_post_added", "patch edited"),
        (base().action_with("connections", ["token"]), "major connection_needed", "patch edited"),
        (base().action_with("scopes", ["admin"]), "minor scope_added", "patch edited"),
        (base().action_with("deprecated", true), "patch action_deprecated", "patch edited"),
        (
            base().action_with("http", json!({ "path": "/v2/items" })),
            "patch edited",
            "patch edited",
        ),
        (base().file("README.md", "Hello."), "patch edited", "patch edited"),
    ] {
        assert_change(&base(), &new, forwards);
        assert_change(&new, &base(), backwards);
    }
}

#[test]
fn connections() {
    let header = json!({ "type": "header", "name": "Authorization", "value": "Bearer {token}" });
    let oauth = |scopes: &[&str]| json!({ "type": "oauth2", "grant": "client_credentials", "token_url": "https://api.example.com/token", "scopes": scopes });
    let slot = |mut slot: Value| {
        slot["hosts"] = json!(["api.example.com"]);
        pack("1.0.0").with("connections", json!({ "token": slot }))
    };
    let with_fields = |fields: Value| slot(json!({ "fields": fields, "auth": header }));
    let secret = json!({ "secret": true });
    let plain = with_fields(json!({ "token": secret }));
    let both = |scopes| {
        slot(
            json!({ "methods": { "key": { "fields": { "token": secret }, "auth": header }, "oauth": { "auth": oauth(scopes) } } }),
        )
    };
    for (old, new, expected) in [
        (&pack("1.0.0"), plain.clone(), "major connection_host_added"),
        (&plain, pack("1.0.0"), "major connection_removed"),
        (
            &plain,
            slot(json!({ "fields": { "token": secret }, "auth": oauth(&[]) })),
            "major auth_changed",
        ),
        (&plain, with_fields(json!({ "token": {} })), "major field_exposed"),
        (&plain, with_fields(json!({ "token": secret, "site": {} })), "major field_required"),
        (
            &plain,
            with_fields(json!({ "token": secret, "site": { "optional": true } })),
            "minor field_added",
        ),
        (
            &plain,
            with_fields(json!({ "token": secret, "site": { "default": "eu" } })),
            "minor field_added",
        ),
        (&plain, both(&[]), "minor method_added"),
        (&both(&[]), plain.clone(), "major method_removed"),
        (&both(&[]), both(&["read"]), "minor scope_added"),
        (&both(&["read"]), both(&[]), "patch edited"),
    ] {
        assert_change(old, &new, expected);
    }
}
