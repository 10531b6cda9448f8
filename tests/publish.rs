use pack_testkit::{action, pack};
use serde_json::json;

use crate::desk::{Desk, assert_says};

#[test]
fn an_archive_is_signed_in_one_place_and_published_from_another() {
    let desk = Desk::with_registry();
    desk.source("tracker", &pack("1.0.0"));
    let built = desk.json("build tracker --out a.b3pack");
    desk.fails("publish a.b3pack", 3, "io_error");
    desk.fails("verify a.b3pack", 1, "pack_not_found");
    desk.ok("sign a.b3pack");

    let published = desk.json("publish a.b3pack --key nowhere.key");
    assert_eq!(published["releases"][0]["digest"], built["digest"]);
    assert_eq!(desk.json("verify a.b3pack --cache fresh")["checked"], "log");
    assert_eq!(desk.ok("publish a.b3pack").out, "unchanged com.example/tracker 1.0.0\n");

    desk.write("a.b3pack", pack("1.0.0").with("title", "Changed").packed());
    desk.fails("verify a.b3pack", 1, "digest_mismatch");
    desk.fails("publish a.b3pack", 1, "digest_mismatch");
}

#[test]
fn a_refusal_names_its_cause_and_points_at_the_source() {
    let desk = Desk::with_registry();
    desk.publish(&pack("1.0.0"));
    for (next, key, code) in [
        (pack("1.0.1"), "root.key", "key_not_authorized"),
        (pack("1.0.0").with("name", "org.example/tracker"), "owner.key", "namespace_not_found"),
        (pack("1.0.0").with("title", "Changed"), "owner.key", "version_exists"),
        (pack("1.0.1").action("other", action()), "owner.key", "minor_version_required"),
        (pack("1.1.0").action_with("effect", "write"), "owner.key", "major_version_required"),
    ] {
        desk.source("tracker", &next);
        desk.fails(&format!("publish tracker --key {key}"), 1, code);
    }
    desk.source("tracker", &pack("1.1.0").host("cdn.example.com"));
    let finding =
        &desk.fails("publish tracker", 1, "major_version_required")["details"]["findings"][0];
    let column = desk.read("tracker/pack.json").find("\"cdn.").unwrap() + 1;
    assert_eq!(json!([finding["file"], finding["column"]]), json!(["tracker/pack.json", column]));
}

#[test]
fn nothing_is_sent_unless_all_would_be_taken() {
    let desk = Desk::with_registry();
    desk.source("all/a", &pack("1.0.0").with("name", "com.example/other"));
    desk.source("all/b", &pack("1.0.0"));
    for (third, code) in [
        (pack("1.1.0").host("cdn.example.com"), "major_version_required"),
        (pack("1.0.1").action("other", action()), "minor_version_required"),
        (pack("1.0.1").action_with("effect", "pure"), "lint_failed"),
    ] {
        desk.source("all/c", &third);
        desk.fails("publish all", 1, code);
    }
    desk.source("all/c", &pack("1.0.1"));
    assert_says(desk.ok("publish all --dry-run").out, "would publish com.example/tracker 1.0.1");
    desk.fails("resolve com.example/other", 1, "pack_not_found");

    assert_eq!(desk.json("publish all")["releases"].as_array().unwrap().len(), 3);
    assert_eq!(desk.json("resolve com.example/tracker@1")["version"], "1.0.1");
}

#[test]
fn of_two_publishers_with_different_contents_one_wins() {
    let desk = Desk::with_registry();
    desk.publish(&pack("1.0.0"));
    let mut outcomes = std::thread::scope(|scope| {
        let racers = ["a", "b"].map(|dir| {
            desk.source(dir, &pack("1.0.1").with("title", dir));
            let desk = &desk;
            scope.spawn(move || desk.run(&format!("publish {dir} --json")))
        });
        racers.map(|racer| racer.join().unwrap())
    });
    outcomes.sort_by_key(|ran| ran.status);
    assert_eq!(outcomes[1].document()["error"]["code"], "version_exists");
    assert_eq!(
        outcomes[0].document()["releases"][0]["digest"],
        desk.json("fetch com.example/tracker@1")["digest"]
    );
}

#[test]
fn a_mirror_takes_nothing() {
    let desk = Desk::with_mirror(&pack_testkit::Mirror::claimed());
    desk.source("tracker", &pack("1.0.0"));
    assert_says(desk.fails("publish tracker", 2, "usage"), "mirror");
}
