use pack_testkit::pack;
use serde_json::json;

use crate::desk::{Desk, assert_says, repository};

/// This digest may never change: the same source must give it with every later version.
const PINNED: &str = "sha256:841fddd23d4120760cb51338a5e77717d047f16d6d88cf95b229574967a3420d";

fn sample() -> Desk {
    let desk = Desk::new();
    for (path, bytes) in desk.snapshot(repository("tests/fixtures/sample").to_str().unwrap()) {
        desk.write(&format!("sample/{path}"), bytes);
    }
    desk
}

#[test]
fn the_digest_is_pinned_and_only_what_the_pack_refers_to_goes_in() {
    let desk = sample();
    for stray in [".env", "notes.md", "tests/case.yaml", "schemas/unused.yaml", "actions/unused.js"]
    {
        desk.write(&format!("sample/{stray}"), "token: stray");
    }
    let path = "com.example.sample-1.2.0.b3pack";
    let expected =
        json!({ "name": "com.example/sample", "version": "1.2.0", "digest": PINNED, "path": path });
    assert_eq!(desk.json("build sample"), expected);

    let archive = pack_format::Archive::unpack(&desk.bytes(path)).unwrap();
    let files: Vec<_> = archive.files().unwrap().iter().map(|(file, _)| file.to_string()).collect();
    let expected = "README.md actions/add.json actions/create-ticket.json actions/shared.js \
        actions/summarise.js actions/summarise.json pack.json schemas/ticket.json";
    assert_eq!(files.join(" "), expected);
}

#[test]
fn the_way_that_files_are_saved_does_not_change_the_digest() {
    let ways: [fn(String) -> Vec<u8>; 6] = [
        |text| text.replace('\u{ef}', "i\u{308}").into(),
        |text| {
            text.replace(" a ticket", "\u{a0}a\u{a0}ticket")
                .replace("One line", "One\u{a0}line")
                .into()
        },
        |text| text.replace('\n', "\r\n").into(),
        |text| text.replace('\n', "\r").into(),
        |text| format!("\u{feff}{text}").into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    for save in ways {
        let desk = sample();
        for (path, bytes) in desk.snapshot("sample") {
            let path = path.replace("pack.yaml", "Pack.YML").replace("README", "readme");
            desk.write(&format!("saved/{path}"), save(String::from_utf8(bytes).unwrap()));
        }
        assert_eq!(desk.json("build saved")["digest"], PINNED);
    }
}

#[test]
fn data_keeps_its_spelling() {
    let (desk, spelling) = (Desk::new(), "Cafe\u{301}\u{a0}noir");
    let schema = json!({ "type": "object", "title": spelling, "properties": { "id": { "const": { "title": spelling } } }, "required": ["id"] });
    desk.source("tracker", &pack("1.0.0").action_with("input_schema", schema));
    desk.ok("build tracker --out a.b3pack");
    let built = pack_format::Archive::unpack(&desk.bytes("a.b3pack")).unwrap().read().unwrap();
    let schema = built.actions["get-item"].input_schema.value();
    assert_eq!(
        [&schema["title"], &schema["properties"]["id"]["const"]["title"]],
        ["Caf\u{e9} noir", spelling]
    );
}

#[test]
fn a_pack_with_errors_is_not_built() {
    for (old, new, rule, cause) in [
        ("version: 1.0.0", "version: 1.10", "value_invalid", "YAML reads `1.10` as the number"),
        ("version: 1.0.0", "version: 1.0.0+b", "value_invalid", "build metadata"),
        ("com.example/tracker", "Com.Example/Tracker", "value_invalid", "`com.example/tracker`"),
        ("title: \"", "titel: \"", "key_unknown", "did you mean `title`?"),
        ("Items in", "Items\u{202e} in", "hidden_characters", "U+202E"),
        ("Items in", "Items\u{e0041} in", "hidden_characters", "U+E0041"),
        ("https://api.", "https://cdn.", "host_not_declared", "cdn.example.com"),
    ] {
        let desk = Desk::new();
        desk.ok("init tracker --name com.example/tracker");
        desk.edit("tracker/pack.yaml", old, new);
        let line = desk.read("tracker/pack.yaml").lines().position(|it| it.contains(new)).unwrap();
        let error = desk.fails("build tracker --out out.b3pack", 1, "lint_failed");
        let finding = &error["details"]["findings"][0];
        assert_eq!(
            json!([finding["rule"], finding["file"], finding["line"]]),
            json!([rule, "tracker/pack.yaml", line + 1])
        );
        assert_says(finding, cause);
        assert!(!desk.path("out.b3pack").exists());
    }
}

#[test]
fn init_and_build_overwrite_nothing_that_cannot_be_made_again() {
    let desk = Desk::new();
    desk.write("tracker/README.md", "Ours.\n");
    desk.write("taken/actions/get-item.yaml", "Ours.\n");
    desk.ok("init tracker --name com.example/tracker");
    assert_eq!(desk.read("tracker/README.md"), "Ours.\n");
    desk.ok("build tracker --out tracker.b3pack");
    desk.ok("build tracker --out tracker.b3pack");

    let before = desk.snapshot("");
    desk.fails("init tracker --name com.example/other", 1, "output_exists");
    desk.fails("init taken --name com.example/other", 1, "output_exists");
    desk.fails("init other --name Com.Example/other", 1, "name_invalid");
    desk.fails("build tracker --out tracker/pack.yaml", 1, "output_exists");
    desk.fails("build nowhere", 3, "io_error");
    assert_eq!(desk.snapshot(""), before);
}

#[test]
#[cfg(unix)]
fn a_link_cannot_bring_in_a_file_from_outside_the_pack() {
    let desk = Desk::new();
    desk.source("tracker", &pack("1.0.0"));
    desk.write("secret.txt", "secret");
    std::os::unix::fs::symlink(desk.path("secret.txt"), desk.path("tracker/README.md")).unwrap();
    assert_says(desk.fails("build tracker", 1, "lint_failed"), "file_misplaced");
}

#[test]
fn the_catalog_lints_with_no_finding() {
    let linted = Desk::new().json(&format!("lint {}", repository("packs").display()));
    assert_eq!(linted, json!({ "findings": [] }));
}
