//! What must not delay a sync, or a call to a pack that the node has.

use pack_ledger::StatusChange;
use pack_testkit::statements::{signed, status};

use super::*;

#[test]
fn a_suspended_holder_of_the_cache_lock_does_not_delay_a_revocation() {
    let pack = open_pack("1.0.0");
    let node = TestNode::start(std::slice::from_ref(&pack));
    node.client.call(GET).expect(200);
    let log_directory =
        node.desk.path("node/cache/logs").read_dir().unwrap().next().unwrap().unwrap().path();
    let lock_file = std::fs::File::open(log_directory.join("lock")).unwrap();
    lock_file.lock().unwrap();
    node.change(|registry| {
        registry.append(signed(&status(&pack, 1, StatusChange::Revoke), &["owner"]))
    });
    assert_eq!(
        get_code(&node.client.call("com.example/tracker/get-item@1.0.0")),
        "release_revoked"
    );
}

#[test]
fn a_stalled_archive_delays_neither_start_up_nor_calls_nor_a_revocation() {
    let pack = open_pack("1.0.0");
    let mut node = TestNode::start(std::slice::from_ref(&pack));
    node.client.call(GET).expect(200);
    let archives = node.archives.clone();
    let _stalled = archives.lock();
    node.publish(&open_pack("1.0.0").with("name", "com.example/stalled"));
    node.restart("");
    assert_serves(&node.client, GET);
    let waiting =
        node.client.call_with("com.example/stalled/get-item@1", json!({ "timeout_ms": 200 }));
    assert_eq!(get_code(&waiting), "unreachable");
    node.change(|registry| {
        registry.append(signed(&status(&pack, 1, StatusChange::Revoke), &["owner"]))
    });
    assert_eq!(
        get_code(&node.client.call("com.example/tracker/get-item@1.0.0")),
        "release_revoked"
    );
}
