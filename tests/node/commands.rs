//! `search`, `describe`, `call` and `connect`.

use super::harness::*;
use crate::desk::{Ran, binary};

fn piped(node: &TestNode, input: &str, line: &str) -> Ran {
    node.desk.write("input", input);
    Ran::of(
        node.desk
            .command(binary())
            .args(line.split(' '))
            .stdin(std::fs::File::open(node.desk.path("input")).unwrap()),
    )
}

#[test]
fn an_owner_connects_finds_and_calls() {
    let node = TestNode::start(&[pack("1.0.0").action_with("title", "Get an item\u{1b}[2J")]);
    let (desk, call) = (&node.desk, format!(r#"call {GET} --input {{"id":"7"}}"#));
    assert_eq!(
        desk.ok("search get item --limit 1").out,
        format!("{GET}  read  Get an item\\u{{1b}}[2J\n")
    );
    let described = desk.ok(&format!("describe {GET}")).out;
    assert_says(&described, "connection  token, sent only to api.example.com");
    assert_says(&described, "  id  string  required  The item's id.");
    desk.fails(&call, 1, "connection_required");

    let connected =
        piped(&node, &format!("\u{feff}{SECRET}\r\n"), "connect com.example/tracker --label work")
            .expect(0);
    assert_eq!(
        connected.out,
        "connected com.example/tracker as `work`; it goes only to api.example.com\n"
    );
    assert_eq!(desk.ok(&call).document(), json!({ "number": 0 }));
    assert_eq!(node.service.last().header("authorization"), format!("Bearer {SECRET}"));

    assert_says(
        piped(&node, "another", "connect com.example/tracker --label work").expect(1).err,
        "--replace",
    );
    piped(&node, "another", "connect com.example/tracker --label work --replace").expect(0);
    let called = piped(
        &node,
        r#"{"id": "7"}"#,
        &format!("call {GET} --input - --connection token=work --json"),
    )
    .expect(0);
    assert_eq!(
        (called.document()["ref"].take(), node.service.last().header("authorization")),
        (json!(format!("{GET}.0.0")), "Bearer another")
    );
    assert_says(desk.ok("connections").out, "com.example/tracker  token  work");
    desk.ok("connect com.example/tracker --label work --delete");
    desk.fails("connect com.example/tracker --label work --delete", 1, "connection_not_found");
}

#[test]
fn replacing_keeps_the_method_and_the_public_fields() {
    let method = |fields| json!({ "fields": fields, "auth": { "type": "header", "name": "X-Key", "value": "{token}" } });
    let methods = json!({
        "own": method(json!({ "token": { "secret": true }, "team": {} })),
        "app": method(json!({ "token": { "secret": true }, "app": {} })),
    });
    let slot = json!({ "hosts": ["api.example.com"], "methods": methods });
    let node = TestNode::start(&[with_slot(pack("1.0.0"), slot)]);
    let connect = |options: &str| {
        let line = format!("connect com.example/tracker --json --replace{options}");
        let made = piped(&node, SECRET, &line).expect(0).document();
        json!([made["method"], made["fields"]])
    };
    assert_eq!(connect(" --field team=web"), json!(["own", { "team": "web" }]));
    assert_eq!(connect(""), json!(["own", { "team": "web" }]));
    assert_eq!(connect(" --field team=ops"), json!(["own", { "team": "ops" }]));
    assert_eq!(connect(" --field app=7"), json!(["app", { "app": "7" }]));
}

#[test]
fn a_secret_is_never_an_argument() {
    let node = TestNode::start(&[pack("1.0.0")]);
    for options in [
        format!(" --field token={SECRET}"),
        format!(" --secret token={SECRET}"),
        format!(" --secret {SECRET}"),
        String::new(),
    ] {
        let error = node.desk.fails(&format!("connect com.example/tracker{options}"), 2, "usage");
        assert!(!error.to_string().contains(SECRET), "{error}");
    }
}

#[test]
fn a_node_that_is_away_or_a_wrong_token_is_named() {
    let mut node = TestNode::start(&[]);
    node.desk.set("B3PACK_TOKEN", "b3n_wrong").fails("search item", 1, "token_invalid");
    node.desk.stop_servers();
    node.desk.fails("search item", 3, "unreachable");
    assert_says(node.desk.set("B3PACK_TOKEN", "").fails("search item", 2, "usage"), "B3PACK_TOKEN");
}

#[test]
fn a_secret_is_not_put_in_a_field_that_actions_can_read() {
    let slot = json!({ "hosts": ["api.example.com"], "fields": { "token": { "secret": true }, "team": {} }, "auth": { "type": "header", "name": "X-Key", "value": "{token}" } });
    let node = TestNode::start(&[with_slot(pack("1.0.0"), slot)]);
    assert_says(
        node.desk.fails("connect com.example/tracker --secret team=B3PACK_TOKEN", 2, "usage"),
        "not a secret",
    );
}

#[test]
fn an_input_far_past_the_limit_gets_the_nodes_own_refusal() {
    let node = TestNode::start(&[open_pack("1.0.0")]);
    node.desk.write("input.json", json!({ "id": "x".repeat(12 << 20) }).to_string());
    node.desk.fails(&format!("call {PUT} --input @input.json"), 1, "limit_exceeded");
}
