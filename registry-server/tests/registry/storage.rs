use std::time::{Duration, Instant};

use pack_testkit::statements::{root, signed};
use pack_testkit::{assert_refused, key, pack};
use registry_server::Registry;

use crate::harness::{Backend, TestRegistry};

crate::on_both_databases!(
    a_restart_gives_the_same_log_and_rules,
    a_log_is_neither_started_twice_nor_signed_by_another_key,
    no_entry_is_logged_without_its_blob,
);

fn a_restart_gives_the_same_log_and_rules(backend: Backend) {
    let before = TestRegistry::start(backend);
    before.publish(&pack("1.0.0")).expect(201);
    let after = before.replica();
    assert_eq!(after.checkpoint().head, before.checkpoint().head);
    after
        .publish(&pack("1.1.0").host("cdn.example.com"))
        .expect_code(422, "major_version_required");
    after.publish(&pack("1.0.1")).expect(201);
    before.get("/readyz").expect(200);
    assert_eq!(before.resolve("1").expect(200)["version"], "1.0.1");
}

fn a_log_is_neither_started_twice_nor_signed_by_another_key(backend: Backend) {
    let TestRegistry { runtime, storage, .. } = &TestRegistry::start(backend);
    let again = runtime.block_on(Registry::create(storage, &signed(&root(), &["root"])));
    assert_refused(again, "output_exists", "already holds");
    let opened = runtime.block_on(Registry::open(storage, Box::new(|| Ok(vec![key("stranger")]))));
    assert_refused(opened.map(drop), "key_not_authorized", "log key");
}

fn no_entry_is_logged_without_its_blob(backend: Backend) {
    let registry = TestRegistry::start(backend);
    let obstacle = registry.dir.path().join("blobs/sha256");
    std::fs::write(&obstacle, "").unwrap();
    let error = registry.publish(&pack("1.0.0")).expect_code(503, "storage_error");
    assert!(!error.to_string().contains(registry.dir.path().to_str().unwrap()));
    assert_eq!(registry.checkpoint().head.size, 2);

    std::fs::remove_file(obstacle).unwrap();
    registry.publish(&pack("1.0.0")).expect(201);
}

#[test]
fn a_pack_returns_to_search_after_a_storage_error() {
    let writer = TestRegistry::start(Backend::Sqlite);
    writer.publish(&pack("1.0.0")).expect(201);
    let (reader, blobs) = (writer.replica(), writer.dir.path().join("blobs/sha256"));
    let is_found = || !reader.get("/v1/actions/search?q=item").expect(200)["results"][0].is_null();
    std::fs::rename(&blobs, blobs.with_extension("away")).unwrap();
    assert!(!is_found());
    std::fs::rename(blobs.with_extension("away"), &blobs).unwrap();
    let deadline = Instant::now() + Duration::from_secs(20);
    while !is_found() {
        assert!(Instant::now() < deadline, "the pack was never indexed again");
    }
}
