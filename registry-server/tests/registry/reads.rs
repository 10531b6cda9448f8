use pack_ledger::tree::{Frontier, leaf_hash};
use pack_ledger::{StatusChange, tile};
use pack_testkit::pack;
use pack_testkit::statements::{signed, status};
use serde_json::json;

use crate::harness::{Backend, TestRegistry};

crate::on_both_databases!(resolve_says_how_a_release_stands, the_log_and_blobs_are_served_as_files);

fn resolve_says_how_a_release_stands(backend: Backend) {
    let registry = TestRegistry::start(backend);
    registry.resolve("1").expect_code(404, "pack_not_found");
    for version in ["1.9.0", "1.10.0", "2.0.0-rc.1"] {
        registry.publish(&pack(version)).expect(201);
    }
    let expected = json!({
        "name": "com.example/tracker",
        "version": "1.10.0",
        "digest": pack("1.10.0").archive().digest(),
        "hosts": ["api.example.com"],
        "status": "active",
    });
    assert_eq!(registry.get("/v1/resolve?ref=com.example%2Ftracker%401").expect(200), expected);
    registry.resolve("2").expect_code(404, "release_not_found");
    registry.resolve("v1").expect_code(400, "version_invalid");
    registry.resolve("1.9.0+b").expect_code(400, "version_invalid");
    registry.get("/v1/resolve").expect_code(400, "request_invalid");

    registry
        .submit(&signed(&status(&pack("1.10.0"), 1, StatusChange::Yank), &["publisher"]))
        .expect(201);
    assert_eq!(registry.resolve("1").expect(200)["version"], "1.9.0");
    assert_eq!(registry.resolve("1.10.0").expect(200)["status"], "yanked");
    registry
        .submit(&signed(&status(&pack("1.10.0"), 2, StatusChange::Revoke), &["owner"]))
        .expect(201);
    registry.resolve("1.10.0").expect_code(410, "release_revoked");
}

fn the_log_and_blobs_are_served_as_files(backend: Backend) {
    let (registry, first) = (TestRegistry::start(backend), pack("1.0.0"));
    let missing = registry.get("/log/tile/entries/000.p/3");
    missing.expect_code(404, "not_found");
    assert_eq!(missing.cache_control, "no-store");
    registry.publish(&first).expect(201);

    let bundle = registry.get("/log/tile/entries/000.p/3");
    let leaves: Vec<_> =
        tile::split_bundle(&bundle.bytes).unwrap().into_iter().map(leaf_hash).collect();
    assert_eq!(Frontier::from_iter(leaves.clone()).head(), registry.checkpoint().head);
    assert_eq!(registry.get("/log/tile/0/000.p/2").bytes, [leaves[0].0, leaves[1].0].concat());

    let blob = registry.get(&format!("/{}", first.archive().digest().blob_path()));
    assert_eq!(blob.bytes, first.packed());
    assert!(blob.cache_control.contains("immutable") && bundle.cache_control.contains("immutable"));
    assert_eq!(registry.get("/log/checkpoint").cache_control, "no-cache");
    for path in [
        "/blobs/sha256/..%2F..%2Fregistry.db",
        "/log/tile/..%2Flog.key",
        "/log.key",
        "/log/tile/63/x999/x999/x999/x999/x999/999",
    ] {
        registry.get(path).expect_code(404, "not_found");
    }
}
