use pack_ledger::{Decision, NamespaceStatement, RevokedKey, StatusChange};
use pack_testkit::statements::{keys, review, role, signed, status};
use pack_testkit::{assert_refused, key, pack};

use crate::Story;

fn with_successor(sequence: u64) -> NamespaceStatement {
    NamespaceStatement { publishers: role(&["successor"], 1), ..keys(sequence) }
}

#[test]
fn only_the_root_claims_and_only_the_owners_change_keys() {
    let mut story = Story::new();
    let other = NamespaceStatement { namespace: "org.example".parse().unwrap(), ..keys(1) };
    assert_refused(story.apply(signed(&other, &["owner"])), "key_not_authorized", "root keys");
    assert_refused(
        story.apply(signed(&with_successor(1), &["root"])),
        "namespace_exists",
        "claimed",
    );
    for actor in ["publisher", "log", "root"] {
        assert_refused(
            story.apply(signed(&with_successor(2), &[actor])),
            "key_not_authorized",
            "owners",
        );
    }
    story
        .apply(signed(&NamespaceStatement { recovery: true, ..with_successor(2) }, &["root"]))
        .unwrap();
}

#[test]
fn a_retired_keys_releases_load_and_a_revoked_keys_do_not() {
    let mut story = Story::with_releases(&[&pack("1.0.0"), &pack("1.0.1")]);
    let old = key("publisher").public();
    story
        .apply(signed(
            &NamespaceStatement { retired: [old].into(), ..with_successor(2) },
            &["owner"],
        ))
        .unwrap();
    assert_eq!(story.resolve("1"), "1.0.1");
    assert_refused(story.release(&pack("1.0.2")), "key_not_authorized", "publishers");

    let revoked = vec![RevokedKey { key: old, since: 3 }];
    story.apply(signed(&NamespaceStatement { revoked, ..with_successor(3) }, &["owner"])).unwrap();
    assert_eq!([story.resolve("1"), story.resolve("1.0.1")], ["1.0.0", "release_revoked"]);
    let again = pack("1.0.1").with("title", "Again").signed_by("successor");
    assert_refused(story.apply(again), "version_exists", "1.0.1");
    assert_refused(story.apply(signed(&keys(4), &["owner"])), "statement_invalid", "revoked");
}

#[test]
fn only_owners_revoke_a_release_and_that_is_final() {
    let first = pack("1.0.0");
    let mut story = Story::with_releases(&[&first]);
    let by_publisher = signed(&status(&first, 1, StatusChange::Revoke), &["publisher"]);
    assert_refused(story.apply(by_publisher), "key_not_authorized", "owners");
    story.mark(&first, 1, StatusChange::Revoke).unwrap();
    assert_refused(story.mark(&first, 2, StatusChange::Unyank), "release_revoked", "a mistake");
    assert_eq!(story.resolve("1.0.0"), "release_revoked");
}

#[test]
fn a_widening_major_waits_for_a_reviewer_and_its_minors_do_not() {
    let wider = |version| pack(version).host("cdn.example.com");
    let mut story = Story::with_releases(&[&pack("1.0.0")]);
    let reviewed = NamespaceStatement { reviewers: role(&["reviewer", "publisher"], 1), ..keys(2) };
    story.apply(signed(&reviewed, &["owner"])).unwrap();
    [pack("1.1.0"), wider("2.0.0"), wider("2.1.0")]
        .iter()
        .for_each(|it| story.release(it).unwrap());
    assert_eq!([story.resolve("1"), story.resolve("2")], ["1.1.0", "release_held"]);

    for (actor, cause) in [("publisher", "cannot review"), ("log", "reviewers")] {
        let approval = review(&wider("2.0.0"), actor, 1, Decision::Approve);
        assert_refused(story.apply(approval), "key_not_authorized", cause);
    }
    story.apply(review(&wider("2.0.0"), "reviewer", 1, Decision::Approve)).unwrap();
    assert_eq!(story.resolve("2"), "2.1.0");
    story.apply(review(&wider("2.0.0"), "reviewer", 2, Decision::Reject)).unwrap();
    assert_eq!(story.resolve("2.1.0"), "release_held");
}
