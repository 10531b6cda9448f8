use pack_ledger::NamespaceStatement;
use pack_testkit::statements::{keys, role, signed};
use pack_testkit::{Mirror, TestPack, action, pack};
use serde_json::json;

use crate::desk::{Desk, assert_says};

fn named(name: &str, version: &str) -> TestPack {
    pack(version).with("name", format!("com.example/{name}"))
}

/// A repository of packs, in a namespace that has since asked for reviews.
fn repository() -> Desk {
    let mut mirror = Mirror::claimed();
    for name in ["same", "grown", "wider", "broken"] {
        mirror.release(&named(name, "1.0.0"));
    }
    mirror.append(signed(
        &NamespaceStatement { reviewers: role(&["reviewer"], 1), ..keys(2) },
        &["owner"],
    ));
    let desk = Desk::with_mirror(&mirror);
    desk.source("packs/same", &named("same", "1.0.0"));
    desk.source("packs/grown", &named("grown", "1.1.0").action("other", action()));
    desk.source("packs/new", &named("new", "0.1.0"));
    desk.source("packs/wider", &named("wider", "1.1.0").token_for(&["api.example.com"]));
    desk.source("packs/broken", &named("broken", "1.0.1").action_with("effect", "pure"));
    desk
}

#[test]
fn check_reports_on_every_pack_with_no_key_and_changes_nothing() {
    let desk = repository();
    let before = desk.snapshot("packs");
    let report = desk.run("check packs --json").expect(1).document();
    let rows = report["packs"].as_array().unwrap().iter();
    let rows: Vec<_> = rows
        .map(|it| {
            json!([it["path"], it["verdict"], it["held"], it["needs"], it["findings"][0]["rule"]])
        })
        .collect();
    let expected = json!([
        ["packs/broken", "refused", false, "2.0.0", "effect_mismatch"],
        ["packs/grown", "ready", false, null, null],
        ["packs/new", "ready", true, null, null],
        ["packs/same", "unchanged", false, null, null],
        ["packs/wider", "refused", true, "2.0.0", null],
    ]);
    assert_eq!(json!(rows), expected);
    assert_eq!(
        report["packs"][4]["reach"]["added"],
        json!([{ "host": "api.example.com", "connection": "token" }])
    );
    assert_eq!(desk.snapshot("packs"), before);
    assert_eq!(
        desk.ok("check packs/same").out,
        "1 pack: 0 ready, 0 refused, 1 unchanged; 0 lint errors\n"
    );
}

#[test]
fn check_writes_a_comment_for_a_pull_request() {
    let comment = repository().run("check packs --format markdown").expect(1).out;
    assert!(
        comment.starts_with("**5 packs: 2 ready, 2 refused, 1 unchanged; 1 lint error**\n"),
        "{comment}"
    );
    assert!(!comment.contains("com.example/same"));
    for words in [
        "## com.example/wider 1.1.0: would be refused",
        "- it needs the version 2.0.0",
        "- it newly reaches `api.example.com` with the credential `token`",
        "- it will be held",
        "- The action `other` is new.",
    ] {
        assert_says(&comment, words);
    }
}

#[test]
fn publishing_a_repository_says_little_of_what_is_unchanged() {
    let desk = Desk::with_registry();
    for name in ["a", "b", "c"] {
        desk.source(&format!("packs/{name}"), &named(name, "1.0.0").host("unused.example.com"));
    }
    assert_says(desk.ok("publish packs").err, "host_unused");
    let again = desk.ok("publish packs --bump");
    assert_eq!([again.out, again.err], ["3 packs unchanged\n", ""]);

    desk.write("packs/b/README.md", "New.");
    let published = desk.ok("publish packs --bump").out;
    assert!(
        published.starts_with("published com.example/b 1.0.1 ")
            && published.ends_with("\n2 packs unchanged\n")
    );
}

#[test]
fn a_copied_or_misplaced_pack_is_not_passed_over() {
    let desk = Desk::with_registry();
    desk.source("packs/a", &pack("1.0.0"));
    desk.source("packs/copy", &pack("1.0.0").with("title", "A copy"));
    for command in ["bump packs", "publish packs --bump"] {
        assert_says(desk.fails(command, 1, "version_exists"), "packs/a and packs/copy");
    }
    desk.source("packs/copy", &pack("1.0.0").without("pack.json"));
    assert_says(desk.fails("lint packs", 3, "io_error"), "packs/copy has no pack.yaml");
}
