use pack_format::json::to_bytes;
use pack_ledger::{Decision, Envelope, NamespaceStatement, ReleaseStatement, StatusChange};
use pack_testkit::statements::{self, keys, role, signed};
use pack_testkit::{assert_refused, key, pack};
use serde_json::{Value, json};

use crate::Story;

fn edited(envelope: Envelope, edit: impl FnOnce(&mut Value)) -> Envelope {
    let mut value = json!(envelope);
    edit(&mut value);
    Envelope::parse(&to_bytes(&value)).unwrap()
}

#[test]
fn a_release_needs_a_good_signature_by_a_publisher() {
    let (mut story, first) = (Story::new(), pack("1.0.0"));
    let unsigned = Envelope::of(&first.statement());
    assert_refused(story.apply(unsigned), "signature_invalid", "no signatures");
    assert_refused(story.apply(first.signed_by("stranger")), "key_not_authorized", "publishers");
    assert_refused(story.apply(first.signed_by("root")), "key_not_authorized", "publishers");

    let mut swapped = first.signed_by("publisher");
    swapped.payload = to_bytes(&pack("1.0.1").statement());
    assert_refused(story.apply(swapped), "signature_invalid", "verifies");

    let posing = edited(first.signed_by("stranger"), |envelope| {
        envelope["signatures"][0]["keyid"] = json!(key("publisher").public());
    });
    assert_refused(story.apply(posing), "signature_invalid", "verifies");
}

#[test]
fn a_key_id_is_only_a_hint_and_either_base64_alphabet_will_do() {
    let envelope = edited(pack("1.0.0").signed_by("publisher"), |envelope| {
        let standard = envelope["signatures"][0]["sig"].as_str().unwrap();
        assert!(standard.contains(['+', '/']));
        envelope["signatures"][0] = json!({ "sig": standard.replace('+', "-").replace('/', "_") });
    });
    Story::new().apply(envelope).unwrap();
}

#[test]
fn a_threshold_counts_distinct_keys() {
    let mut story = Story::new();
    let two = NamespaceStatement { publishers: role(&["publisher", "second"], 2), ..keys(2) };
    story.apply(signed(&two, &["owner"])).unwrap();
    let twice = edited(pack("1.0.0").signed_by("publisher"), |envelope| {
        let signature = &envelope["signatures"][0];
        envelope["signatures"] = json!([signature, signature, { "sig": signature["sig"] }]);
    });
    assert_refused(story.apply(twice), "threshold_not_met", "and 1 did");
    story.apply(signed(&pack("1.0.0").statement(), &["publisher", "second"])).unwrap();
}

#[test]
fn a_role_that_anyone_or_nobody_could_sign_for_is_refused() {
    let weak = "ed25519:AQAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA=".parse().unwrap();
    for (publishers, cause) in [
        (role(&["publisher"], 0), "threshold"),
        (role(&["publisher"], 2), "threshold"),
        (pack_ledger::Role::any_of([weak]), "not a usable"),
    ] {
        let next = signed(&NamespaceStatement { publishers, ..keys(2) }, &["owner"]);
        assert_refused(Story::new().apply(next), "statement_invalid", cause);
    }
}

#[test]
fn a_payload_is_only_what_its_signed_type_says() {
    let mut story = Story::with_releases(&[&pack("1.0.0")]);
    let release_type = pack("1.0.0").signed_by("publisher").payload_type;
    let review = statements::review(&pack("1.0.0"), "publisher", 1, Decision::Approve);
    let repeated_key = String::from_utf8(to_bytes(&pack("1.0.1").statement())).unwrap();
    let repeated_key = repeated_key.replace("\"version\"", "\"version\":\"1.0.2\",\"version\"");
    for payload in [review.payload, b"not json".to_vec(), b"[]".to_vec(), repeated_key.into()] {
        let envelope = Envelope::raw(release_type.clone(), payload).signed(&key("publisher"));
        assert_refused(story.apply(envelope), "statement_invalid", "payload");
    }
}

#[test]
fn a_statement_cannot_be_replayed_here_or_elsewhere() {
    let first = pack("1.0.0");
    let mut story = Story::with_releases(&[&first]);
    for (sequence, change) in
        [(1, StatusChange::Yank), (2, StatusChange::Unyank), (3, StatusChange::Yank)]
    {
        story.mark(&first, sequence, change).unwrap();
    }
    assert_refused(story.mark(&first, 2, StatusChange::Unyank), "sequence_mismatch", "next is 4");
    assert_eq!([story.resolve("1"), story.resolve("1.0.0")], ["release_yanked", "1.0.0"]);

    let elsewhere =
        ReleaseStatement { origin: "other.example".parse().unwrap(), ..pack("1.0.1").statement() };
    assert_refused(
        story.apply(signed(&elsewhere, &["publisher"])),
        "origin_mismatch",
        "other.example",
    );
}

#[test]
fn a_publisher_cannot_release_into_another_namespace() {
    let mut story = Story::new();
    let theirs = pack("1.0.0").with("name", "org.example/tracker");
    assert_refused(story.release(&theirs), "namespace_not_found", "org.example");
    let disguised =
        ReleaseStatement { namespace: "com.example".parse().unwrap(), ..theirs.statement() };
    assert_refused(
        story.apply(signed(&disguised, &["publisher"])),
        "statement_invalid",
        "not in the namespace",
    );
}

#[test]
fn only_the_owners_can_make_a_pack_need_a_newer_version() {
    let mut story = Story::with_releases(&[&pack("1.0.0")]);
    let payload = to_bytes(&pack("1.0.0").statement());
    let unknown = Envelope::raw("application/vnd.b3pack.freeze.v1+json".into(), payload);
    assert_refused(
        story.apply(unknown.clone().signed(&key("publisher"))),
        "key_not_authorized",
        "owners",
    );
    assert_eq!(story.resolve("1"), "1.0.0");
    story.apply(unknown.signed(&key("owner"))).unwrap();
    assert_eq!(story.resolve("1"), "upgrade_required");
}
