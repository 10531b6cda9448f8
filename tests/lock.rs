use pack_testkit::{Mirror, action, pack};
use serde_json::json;

use crate::desk::{Desk, assert_says};

const RESOLVE: &str = "resolve --lock b3pack.lock com.example/tracker";

#[test]
fn a_lock_holds_through_new_releases_and_yanks_and_an_update_shows_what_changes() {
    let desk = Desk::with_registry();
    desk.publish(&pack("1.0.0").host("cdn.example.com"));
    assert_says(desk.fails("lock", 3, "io_error"), "b3pack lock REF");
    assert_says(
        desk.ok("lock com.example/tracker/get-item@1").out,
        "com.example/tracker@1 is pinned to 1.0.0",
    );
    let first = desk.read("b3pack.lock");

    desk.publish(&pack("1.1.0").action("list-items", action()));
    desk.ok("yank com.example/tracker@1.0.0 --reason slow");
    for selector in ["", "@1", "@1.0", "@1.0.0"] {
        let resolved = desk.ok(&format!("{RESOLVE}{selector}"));
        assert_says(resolved.out + &resolved.err, "1.0.0 is yanked");
    }
    desk.fails(&format!("{RESOLVE}@1.1.0"), 1, "not_locked");
    assert_eq!(
        desk.run("lock --check --json").expect(1).document()["packs"][0]["error"]["code"],
        "release_yanked"
    );

    let preview = desk.ok("lock --dry-run").out;
    for words in ["goes from 1.0.0 to 1.1.0", "no longer reaches `cdn.example.com`", "list-items"] {
        assert_says(&preview, words);
    }
    desk.fails("lock com.example/tracker@1 com.example/absent@1", 1, "pack_not_found");
    assert_eq!(desk.read("b3pack.lock"), first);

    desk.ok("revoke com.example/tracker@1.0.0 --reason leak");
    desk.fails(RESOLVE, 1, "release_revoked");
    assert_says(desk.run("lock --check").expect(1).out, "leak");
    assert_eq!(
        json!([desk.json("lock")["written"], desk.json("lock")["written"]]),
        json!([true, false])
    );
    assert_says(desk.ok(RESOLVE).out, "1.1.0");
    desk.ok("lock --remove com.example/tracker@1");
    desk.fails(RESOLVE, 1, "not_locked");
}

#[test]
fn a_lock_file_is_read_however_it_was_saved_and_an_edit_is_noticed() {
    let desk = Desk::with_mirror(Mirror::claimed().release(&pack("1.0.0")).release(&pack("1.0.1")));
    desk.ok("lock com.example/tracker@1");
    let text = desk.read("b3pack.lock");
    desk.write("b3pack.lock", format!("\u{feff}{}", text.replace('\n', "\r\n")));
    desk.ok(RESOLVE);
    for (old, new, code) in [
        ("\"1.0.1\"", "\"1.0.0\"", "digest_mismatch"),
        ("api.example.com", "cdn.example.com", "digest_mismatch"),
        ("\"1.0.1\"", "\"2.0.0\"", "lock_invalid"),
        ("[[pack]]", "<<<<<<< HEAD\n[[pack]]", "lock_invalid"),
        ("packs.example.com", "other.example.com", "origin_mismatch"),
    ] {
        desk.write("b3pack.lock", text.replace(old, new));
        desk.fails(RESOLVE, 1, code);
        desk.fails("lock", 1, code);
    }
}
