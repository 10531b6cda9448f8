//! A registry with the real log key logs and serves what it should not.

use pack_ledger::{Decision, NamespaceStatement, ReleaseStatement};
use pack_testkit::statements::{keys, review, role, signed};
use pack_testkit::{assert_refused, pack};

use crate::Node;

#[test]
fn only_the_signed_archive_loads() {
    let first = pack("1.0.0");
    let mut flipped = first.packed();
    flipped[40] ^= 1;
    for served in [
        first.clone().action_with("title", "Get an Item").packed(),
        first.clone().with("name", "com.example/another").packed(),
        pack("1.0.1").packed(),
        flipped,
        Vec::new(),
    ] {
        let node = Node::with_releases(&[&first]);
        node.registry().serve_as(first.archive().digest(), served);
        assert_refused(node.fetch("1.0.0"), "digest_mismatch", "com.example/tracker 1.0.0");
        assert!(!node.cache.path().join("blobs").exists());

        node.registry().serve_as(first.archive().digest(), first.packed());
        assert_eq!(node.version("1"), "1.0.0");
    }
}

#[test]
fn an_archive_must_say_what_its_statement_says() {
    let honest = pack("1.0.0").statement();
    for inside in [
        pack("1.0.0").host("cdn.example.com"),
        pack("1.0.0").with("name", "com.example/another"),
        pack("1.0.1"),
    ] {
        let archive = inside.archive();
        let statement =
            ReleaseStatement { digest: archive.digest(), size: archive.size(), ..honest.clone() };
        let node = Node::with_releases(&[]);
        node.registry()
            .append(signed(&statement, &["publisher"]))
            .serve_as(archive.digest(), inside.packed());
        assert_refused(node.fetch("1"), "manifest_mismatch", "archive");
    }
}

#[test]
fn a_release_against_the_rules_has_no_effect_and_is_reported() {
    let wider = pack("1.1.0").host("cdn.example.com");
    for (next, signer, code) in [
        (pack("1.1.0"), "stranger", "key_not_authorized"),
        (pack("1.1.0"), "log", "key_not_authorized"),
        (wider, "publisher", "major_version_required"),
    ] {
        let node = Node::with_releases(&[&pack("1.0.0")]);
        node.registry()
            .append(next.signed_by(signer))
            .serve_as(next.archive().digest(), next.packed());
        assert_refused(node.fetch("1.1.0"), code, "log entry 3 is refused");

        let loaded = node.fetch("1").unwrap();
        assert_eq!(loaded.manifest.version.to_string(), "1.0.0");
        let reported: Vec<_> =
            loaded.refused().iter().map(|it| (it.index, it.error.code.as_str())).collect();
        assert_eq!(reported, [(3, code)]);
    }
}

#[test]
fn a_version_is_never_replaced() {
    let node = Node::with_releases(&[&pack("1.0.0"), &pack("1.0.0").with("title", "Replaced")]);
    assert_eq!(node.fetch("1.0.0").unwrap().manifest.title, "Tracker");
}

#[test]
fn neither_the_registry_nor_a_publisher_can_replace_a_namespaces_keys() {
    let node = Node::with_releases(&[&pack("1.0.0")]);
    for (sequence, recovery) in [(1, false), (2, false), (2, true)] {
        let theirs =
            NamespaceStatement { publishers: role(&["log"], 1), recovery, ..keys(sequence) };
        node.registry().append(signed(&theirs, &["log"])).append(signed(&theirs, &["publisher"]));
    }
    node.registry().append(pack("1.0.1").signed_by("log"));
    assert_refused(node.fetch("1.0.1"), "key_not_authorized", "publishers");
}

#[test]
fn neither_the_registry_nor_a_publisher_can_pass_a_review() {
    let node = Node::with_releases(&[]);
    let reviewed = NamespaceStatement { reviewers: role(&["reviewer"], 1), ..keys(2) };
    node.registry().append(signed(&reviewed, &["owner"])).release(&pack("1.0.0"));
    for actor in ["log", "publisher"] {
        node.registry().append(review(&pack("1.0.0"), actor, 1, Decision::Approve));
    }
    assert_refused(node.fetch("1"), "release_held", "1.0.0");
    node.registry().append(review(&pack("1.0.0"), "reviewer", 1, Decision::Approve));
    assert_eq!(node.version("1"), "1.0.0");
}
