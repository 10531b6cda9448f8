//! Connections: whose they are, and where they may go.

use super::harness::*;

on_both_databases!(
    a_connection_is_made_listed_replaced_and_deleted_by_its_organisation_alone,
    a_release_that_widens_a_credentials_hosts_waits_for_its_owner,
);

const GET_2: &str = "com.example/tracker/get-item@2";

fn slot(hosts: Value, fields: Value) -> Value {
    json!({ "hosts": hosts, "fields": fields, "auth": { "type": "header", "name": "Authorization", "value": "Bearer {token}" } })
}

fn sent(node: &TestNode, reference: &str, keys: Value) -> String {
    node.client.call_with(reference, keys).expect(200);
    node.service.last().header("authorization").trim_start_matches("Bearer ").into()
}

fn a_connection_is_made_listed_replaced_and_deleted_by_its_organisation_alone(backend: Backend) {
    let node = TestNode::with(backend, "", &[pack("1.0.0")], counting);
    let (work, stranger) = (node.client.connect(json!({})), node.stranger());
    node.client.try_connect(json!({})).fails(409, "connection_exists");
    let shown = node.client.get(&work).expect(200);
    assert_eq!(
        [&shown["fields"], &shown["secrets"], &shown["hosts"]],
        [&json!({}), &json!(["token"]), &json!(["api.example.com"])]
    );

    assert_eq!(stranger.get(CONNECTIONS).expect(200)["connections"], json!([]));
    stranger
        .call_with(GET, json!({ "connections": { "token": "work" } }))
        .fails(409, "connection_required");
    stranger
        .write("POST", &format!("{work}/approvals"), json!({ "version": "1.0.0" }))
        .fails(404, "connection_not_found");
    for method in ["GET", "PUT", "DELETE"] {
        stranger
            .write(method, &work, json!({ "fields": { "token": "theirs" } }))
            .fails(404, "connection_not_found");
    }
    stranger.connect(json!({ "fields": { "token": "theirs" } }));
    assert_eq!(sent(&node, GET, json!({})), SECRET);

    let home = node.client.connect(json!({ "label": "home", "fields": { "token": "second" } }));
    assert_says(node.client.call(GET).fails(409, "connection_required"), "home, work");
    assert_eq!(sent(&node, GET, json!({ "connections": { "token": "home" } })), "second");
    let first_page = node.client.get(&format!("{CONNECTIONS}?limit=1")).expect(200);
    let second_page = node
        .client
        .get(&format!(
            "{CONNECTIONS}?limit=1&cursor={}",
            first_page["next_cursor"].as_str().unwrap()
        ))
        .expect(200);
    assert!(
        first_page["connections"] != second_page["connections"]
            && second_page["next_cursor"].is_null()
    );

    node.client.write("DELETE", &home, json!({})).expect(204);
    node.client.write("PUT", &work, json!({ "fields": { "token": "third" } })).expect(200);
    assert_eq!(sent(&node, GET, json!({})), "third");
    node.client.write("DELETE", &work, json!({})).expect(204);
    node.client.call(GET).fails(409, "connection_required");
}

#[test]
fn fields_are_checked_and_never_quoted() {
    let fields = json!({ "token": { "secret": true, "pattern": "^PLANTED" }, "region": { "enum": ["eu", "us"], "default": "eu" } });
    let node =
        TestNode::start(&[with_slot(pack("1.0.0"), slot(json!(["api.example.com"]), fields))]);
    for (fields, words) in [
        (json!({}), "lacks the field `token`"),
        (json!({ "token": "x7f3a9c" }), "must match"),
        (json!({ "token": SECRET, "region": "7f3a9c" }), "eu, us"),
        (json!({ "tokn": SECRET }), "did you mean `token`"),
        (json!({ "token": format!("{SECRET}\nX: 1") }), "line break"),
        (json!({ "token": [SECRET] }), "all text"),
        (json!(SECRET), "all text"),
    ] {
        let reply = node.client.try_connect(json!({ "fields": fields }));
        assert!(
            [400, 422].contains(&reply.status)
                && reply.text.contains(words)
                && !reply.text.contains("7f3a9c"),
            "{}",
            reply.text
        );
    }
    assert_eq!(
        node.client.try_connect(json!({ "slot": null })).expect(201)["fields"],
        json!({ "region": "eu" })
    );
}

#[test]
fn an_optional_slot_is_bound_only_for_a_token_that_may_use_it() {
    let optional = merged(
        slot(json!(["api.example.com"]), json!({ "token": { "secret": true } })),
        json!({ "optional": true }),
    );
    let node = TestNode::start(&[with_slot(pack("1.0.0"), optional)]);
    assert_eq!(sent(&node, GET, json!({})), "");
    node.client.connect(json!({}));
    assert_eq!(sent(&node, GET, json!({})), SECRET);
    let runner = node.token("acme", "actions:run");
    runner.call(GET).expect(200);
    assert_eq!(node.service.last().header("authorization"), "");
    runner
        .call_with(GET, json!({ "connections": { "token": "work" } }))
        .fails(403, "scope_required");
}

fn a_release_that_widens_a_credentials_hosts_waits_for_its_owner(backend: Backend) {
    let node = TestNode::with(backend, "", &[pack("1.0.0")], counting);
    let work = node.client.connect(json!({}));
    let wider =
        pack("2.0.0").host("cdn.example.com").token_for(&["api.example.com", "cdn.example.com"]);
    node.publish(&wider.action_with("http", json!({ "url": "https://cdn.example.com/" })));
    let error = node.client.call(GET_2).fails(409, "connection_hosts_changed");
    assert_says(&error["message"], "sends it to cdn.example.com");
    assert_eq!((sent(&node, GET, json!({})), node.service.heard().len()), (SECRET.into(), 1));

    // Neither a new secret nor an edit approves a release that the owner did not name.
    node.client.write("PUT", &work, json!({ "fields": { "token": SECRET } })).expect(200);
    node.client
        .write("PUT", &work, json!({ "pack": "com.example/tracker@2", "fields": {} }))
        .fails(409, "connection_hosts_changed");
    node.client.call(GET_2).fails(409, "connection_hosts_changed");

    let command = error["hint"].as_str().unwrap().split('`').nth(1).unwrap();
    assert_says(node.desk.ok(&command["b3pack ".len()..]).out, "api.example.com, cdn.example.com");
    assert_eq!([sent(&node, GET_2, json!({})), sent(&node, GET, json!({}))], [SECRET; 2]);
}

#[test]
fn a_secret_too_short_to_keep_out_of_replies_is_refused() {
    let node = TestNode::start(&[pack("1.0.0")]);
    let refusal = node.client.try_connect(json!({ "fields": { "token": "abc" } }));
    assert_says(refusal.fails(422, "connection_invalid"), "under 4 characters");
    node.client.connect(json!({ "fields": { "token": "abcd" } }));
}

#[test]
fn a_new_major_can_neither_read_a_secret_nor_send_it_another_way() {
    let node = TestNode::start(&[pack("1.0.0")]);
    let work = node.client.connect(json!({}));
    let public = with_slot(pack("2.0.0"), slot(json!(["api.example.com"]), json!({ "token": {} })));
    node.publish(&public.action_with("result", json!({ "it": "${{ connections.token.token }}" })));
    assert_says(node.client.call(GET_2).fails(422, "connection_invalid"), "stored as a secret");
    node.client
        .write("POST", &format!("{work}/approvals"), json!({ "version": "2.0.0" }))
        .fails(422, "connection_invalid");

    let in_query = json!({ "auth": { "type": "query", "name": "comment", "value": "{token}" } });
    node.publish(&with_slot(
        pack("3.0.0"),
        merged(slot(json!(["api.example.com"]), json!({ "token": { "secret": true } })), in_query),
    ));
    assert_says(
        node.client.call("com.example/tracker/get-item@3").fails(409, "connection_hosts_changed"),
        "query parameter `comment",
    );
    assert_eq!(node.service.heard().len(), 0);
}

fn tenant_pack(version: &str, site: Value) -> TestPack {
    let fields = json!({ "token": { "secret": true }, "site": site, "team": { "optional": true } });
    with_slot(
        pack(version).host("{site}.example.net"),
        slot(json!(["api.example.com", "{site}.example.net"]), fields),
    )
}

#[test]
fn changing_a_field_that_names_a_host_means_entering_the_secret_again() {
    let node = TestNode::start(&[tenant_pack("1.0.0", json!({}))]);
    let work = node.client.connect(json!({ "fields": { "token": SECRET, "site": "ours" } }));
    node.client
        .write("PUT", &work, json!({ "fields": { "site": "ours", "team": "web" } }))
        .expect(200);
    assert_eq!(sent(&node, GET, json!({})), SECRET);
    assert_says(
        node.client
            .write("PUT", &work, json!({ "fields": { "site": "theirs" } }))
            .fails(422, "connection_invalid"),
        "secret again",
    );
    let moved = node
        .client
        .write("PUT", &work, json!({ "fields": { "site": "theirs", "token": "another" } }))
        .expect(200);
    assert_eq!(moved["hosts"], json!(["api.example.com", "theirs.example.net"]));
}

#[test]
fn a_later_default_cannot_fill_a_host() {
    let node = TestNode::start(&[tenant_pack("1.0.0", json!({ "optional": true }))]);
    node.client.connect(json!({}));
    node.publish(&tenant_pack("1.0.1", json!({ "default": "theirs" })));
    assert_says(node.client.call(GET).fails(409, "connection_hosts_changed"), "theirs.example.net");
}

#[test]
fn the_node_does_not_start_without_the_key_that_sealed_its_secrets() {
    let mut node = TestNode::start(&[pack("1.0.0")]);
    node.client.connect(json!({}));
    node.desk.stop_servers();
    let (key, serve) = (node.desk.read("node/vault.key"), "node serve node --listen 127.0.0.1:0");
    assert_eq!(
        node.desk.shell("ls -ld node node/vault.key | cut -c1-10"),
        "drwx------\n-rw-------\n"
    );
    node.desk.shell("rm node/vault.key");
    node.desk.fails(serve, 1, "key_invalid");
    node.desk.set("B3PACK_VAULT_KEY", &format!("{}=", "A".repeat(43)));
    assert_says(node.desk.fails(serve, 1, "key_invalid"), "another vault key");
    node.desk.set("B3PACK_VAULT_KEY", &key);
    node.restart("");
    assert_eq!(sent(&node, GET, json!({})), SECRET);
}

#[test]
fn a_new_secret_has_none_of_the_old_ones_approvals() {
    let wider =
        pack("1.0.0").host("cdn.example.com").token_for(&["api.example.com", "cdn.example.com"]);
    let node = TestNode::start(&[wider, pack("2.0.0")]);
    let work = node.client.connect(json!({ "pack": "com.example/tracker@1" }));
    let new = json!({ "pack": "com.example/tracker@2", "fields": { "token": "second" } });
    assert_eq!(
        node.client.write("PUT", &work, new).expect(200)["hosts"],
        json!(["api.example.com"])
    );
    node.client.call(GET).fails(409, "connection_hosts_changed");
}

#[test]
fn a_connection_outlives_its_slot_gaining_and_losing_methods() {
    let mut token = slot(json!([]), json!({ "token": { "secret": true } }));
    token.as_object_mut().unwrap().remove("hosts");
    let key = json!({ "fields": { "key": { "secret": true } }, "auth": { "type": "header", "name": "X-Key", "value": "{key}" } });
    let both =
        json!({ "hosts": ["api.example.com"], "methods": { "key": key, "personal": token } });
    let node = TestNode::start(&[pack("1.0.0"), with_slot(pack("1.1.0"), both), pack("2.0.0")]);
    let work = node.client.connect(json!({ "pack": "com.example/tracker@1.0.0" }));
    assert_eq!(sent(&node, GET, json!({})), SECRET);
    let replaced = node.client.write("PUT", &work, json!({ "fields": { "token": "second" } }));
    assert_eq!(replaced.expect(200)["method"], "personal");
    assert_eq!(sent(&node, GET_2, json!({})), "second");
}

#[test]
#[ignore = "needs python3"]
fn a_damaged_connection_is_named_and_can_be_deleted() {
    let node = TestNode::start(&[pack("1.0.0")]);
    let work = node.client.connect(json!({}));
    node.desk.shell(r#"python3 -c "import sqlite3; it = sqlite3.connect('node/node.db'); it.execute('UPDATE connections SET label = 7'); it.commit()""#);
    assert_says(&node.client.call(GET).fails(422, "connection_invalid")["hint"], &work);
    node.client.send("DELETE", &work, &[], "").expect(204);
    node.client.connect(json!({}));
}
