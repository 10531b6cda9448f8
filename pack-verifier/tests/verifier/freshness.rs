use std::sync::atomic::Ordering;

use pack_ledger::RootStatement;
use pack_testkit::statements::{root, signed};
use pack_testkit::{Mirror, assert_refused, now, pack};
use pack_verifier::Subject;

use crate::{Node, tracker};

const DAY: u64 = 24 * 60 * 60;

#[test]
fn a_stale_view_takes_nothing_new_and_keeps_what_it_verified() {
    let node = Node::with_releases(&[&pack("1.0.0"), &pack("2.0.0")]);
    assert_eq!(node.version("1"), "1.0.0");
    node.registry().release(&pack("1.0.1"));
    node.seconds_ahead.store(DAY + 60, Ordering::Relaxed);

    let verifier = node.start();
    assert_refused(verifier.sync(), "log_stale", "max_age");
    assert_eq!(verifier.load(&tracker("1")).unwrap().to_string(), "com.example/tracker 1.0.0");
    assert_refused(verifier.load(&tracker("2")), "log_stale", "max_age");

    node.registry().time += DAY;
    assert_eq!(node.version("1"), "1.0.1");
}

#[test]
fn an_expired_root_and_a_checkpoint_from_the_future_are_refused() {
    let expired = signed(&RootStatement { expires: now() - 1, ..root() }, &["root"]);
    assert_refused(
        Node::following(Mirror::with_root(expired)).start().sync(),
        "log_stale",
        "expired",
    );

    let node = Node::with_releases(&[]);
    node.registry().time += 400;
    assert_refused(node.start().sync(), "clock_skew", "ahead");
    node.registry().time -= 200;
    node.start().sync().unwrap();
}

#[test]
fn a_sync_fetches_only_new_bundles_and_says_what_changed() {
    let node = Node::with_releases(&[&pack("1.0.0")]);
    node.registry().pad_to(600);
    let verifier = node.start();
    verifier.sync().unwrap();
    node.requests();

    assert!(verifier.sync().unwrap().changed.is_empty());
    assert_eq!(node.requests(), ["log/roots", "log/checkpoint"]);

    node.registry().release(&pack("1.0.1"));
    assert_eq!(verifier.sync().unwrap().changed, [Subject::Pack(tracker("1").pack)].into());
    assert_eq!(node.requests(), ["log/roots", "log/checkpoint", "log/tile/entries/002.p/89"]);
}

#[test]
fn a_failed_sync_leaves_its_changes_for_the_next() {
    let node = Node::with_releases(&[&pack("1.0.0")]);
    let verifier = node.start();
    verifier.sync().unwrap();
    node.registry().release(&pack("1.0.1"));
    // Another process saves the new entry to the shared cache.
    node.start().sync().unwrap();
    node.seconds_ahead.store(DAY + 60, Ordering::Relaxed);
    assert_refused(verifier.sync(), "log_stale", "max_age");
    assert_eq!(verifier.resolve(&tracker("1")).unwrap().version.to_string(), "1.0.0");

    node.registry().time += DAY;
    assert!(verifier.sync().unwrap().changed.contains(&Subject::Pack(tracker("1").pack)));
}

#[test]
fn a_lagging_mirror_is_checked_without_reading_the_stored_entries() {
    let node = Node::with_releases(&[&pack("1.0.0")]);
    let lagging = node.registry().pad_to(300).clone();
    node.registry().release(&pack("1.0.1")).release(&pack("1.0.2"));
    let verifier = node.start();
    verifier.sync().unwrap();
    *node.registry() = lagging;
    let entries = node.log_dir().join("entries-0");
    std::fs::write(&entries, vec![0; entries.metadata().unwrap().len() as usize]).unwrap();
    assert!(verifier.sync().unwrap().behind);
}
