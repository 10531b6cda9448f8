use pack_format::archive::MAX_PACKED_BYTES;
use pack_format::json::to_bytes;
use pack_ledger::{Decision, Entry, Envelope, ReleaseStatement, tile};
use pack_testkit::statements::{review, signed};
use pack_testkit::{action, key, pack};
use serde_json::json;

use crate::harness::{Backend, TestRegistry};

crate::on_both_databases!(
    the_same_release_again_is_a_success,
    a_host_is_added_only_by_a_major,
    the_version_must_be_enough_for_the_change,
    a_refused_release_leaves_nothing_behind,
    one_of_several_racing_releases_wins,
    a_relay_cannot_pad_an_entry,
    a_malformed_request_gets_an_error_body,
);

fn the_same_release_again_is_a_success(backend: Backend) {
    let registry = TestRegistry::start(backend);
    assert_eq!(registry.publish(&pack("1.0.0")).expect(201)["index"], 2);
    assert_eq!(registry.publish(&pack("1.0.0")).expect(200)["index"], 2);
    registry.publish(&pack("1.0.0").with("title", "Other")).expect_code(409, "version_exists");
    assert_eq!(registry.checkpoint().head.size, 3);
}

fn a_host_is_added_only_by_a_major(backend: Backend) {
    let registry = TestRegistry::start(backend);
    registry.publish(&pack("1.0.0")).expect(201);
    registry
        .publish(&pack("1.1.0").host("cdn.example.com"))
        .expect_code(422, "major_version_required");
    registry.publish(&pack("2.0.0").host("cdn.example.com")).expect(201);
    assert_eq!(registry.resolve("1").expect(200)["hosts"], json!(["api.example.com"]));
}

fn the_version_must_be_enough_for_the_change(backend: Backend) {
    let registry = TestRegistry::start(backend);
    registry.publish(&pack("1.2.0")).expect(201);
    registry
        .publish(&pack("1.2.1").action("other", action()))
        .expect_code(422, "minor_version_required");
    registry.publish(&pack("1.3.0").action("other", action())).expect(201);
    let error = registry.publish(&pack("1.4.0")).expect_code(422, "major_version_required");
    assert_eq!(error["details"]["findings"][0]["file"], "actions/other.json");

    registry.publish(&pack("1.2.1").with("title", "A backport")).expect(201);
    assert_eq!(registry.resolve("1").expect(200)["version"], "1.3.0");
}

fn a_refused_release_leaves_nothing_behind(backend: Backend) {
    let registry = TestRegistry::start(backend);
    let (first, wider) = (pack("1.0.0"), pack("1.0.0").host("cdn.example.com"));
    let understated = ReleaseStatement { reach: first.statement().reach, ..wider.statement() };
    for (envelope, packed, status, code) in [
        (Envelope::of(&first.statement()), first.packed(), 403, "signature_invalid"),
        (first.signed_by("stranger"), b"signatures come first".to_vec(), 403, "key_not_authorized"),
        (
            review(&first, "publisher", 1, Decision::Approve),
            first.packed(),
            400,
            "statement_invalid",
        ),
        (first.signed_by("publisher"), pack("1.0.1").packed(), 422, "digest_mismatch"),
        (signed(&understated, &["publisher"]), wider.packed(), 422, "manifest_mismatch"),
        (
            first.signed_by("publisher"),
            vec![0; MAX_PACKED_BYTES as usize + 1],
            413,
            "limit_exceeded",
        ),
    ] {
        registry.upload(&envelope, &packed).expect_code(status, code);
    }
    let undeclared =
        first.clone().action_with("http", json!({ "url": "https://cdn.example.com/" }));
    let error = registry.publish(&undeclared).expect_code(422, "lint_failed");
    assert_eq!(error["details"]["findings"][0]["rule"], "host_not_declared");
    registry.submit(&first.signed_by("publisher")).expect_code(400, "statement_invalid");

    assert_eq!(registry.checkpoint().head.size, 2);
    assert!(!registry.dir.path().join("blobs/sha256").exists());
}

fn one_of_several_racing_releases_wins(backend: Backend) {
    let first = TestRegistry::start(backend);
    first.publish(&pack("1.0.0")).expect(201);
    let replicas = [first.replica(), first];
    let replies = std::thread::scope(|scope| {
        let racers = [0, 1, 2, 3, 4, 5].map(|number| {
            let (replica, release) =
                (&replicas[number % 2], pack("1.0.1").with("title", number.to_string()));
            scope.spawn(move || (replica.publish(&release), release))
        });
        racers.map(|racer| racer.join().unwrap())
    });
    let (won, lost): (Vec<_>, Vec<_>) =
        replies.into_iter().partition(|(reply, _)| reply.status == 201);
    assert_eq!(won.len(), 1);
    lost.iter().for_each(|(reply, _)| _ = reply.expect_code(409, "version_exists"));
    for replica in &replicas {
        assert_eq!(replica.resolve("1").expect(200)["digest"], json!(won[0].1.archive().digest()));
    }
}

fn a_relay_cannot_pad_an_entry(backend: Backend) {
    let (registry, honest) = (TestRegistry::start(backend), pack("1.0.0").signed_by("publisher"));
    registry.upload(&honest.clone().signed(&key("stranger")), &pack("1.0.0").packed()).expect(201);
    let bundle = registry.get("/log/tile/entries/000.p/3").bytes;
    assert_eq!(Entry::parse(tile::split_bundle(&bundle).unwrap()[2]).unwrap().envelope, honest);
}

fn a_malformed_request_gets_an_error_body(backend: Backend) {
    let registry = TestRegistry::start(backend);
    let (envelope, packed) =
        (to_bytes(&pack("1.0.0").signed_by("publisher")), pack("1.0.0").packed());
    registry
        .post_parts(&[("archive", &packed), ("envelope", &envelope)])
        .expect_code(400, "request_invalid");
    registry.post_parts(&[("envelope", &envelope)]).expect_code(400, "request_invalid");
    registry
        .post("/v1/releases", "application/json", &envelope)
        .expect_code(400, "request_invalid");
    registry.post("/v1/statements", "application/json", b"{").expect_code(400, "statement_invalid");
    registry
        .post("/v1/statements", "application/json", &[b' '; 130 << 10])
        .expect_code(413, "limit_exceeded");
    registry.get("/v1/releases").expect_code(405, "request_invalid");
    registry.get("/v2/anything").expect_code(404, "not_found");
}
