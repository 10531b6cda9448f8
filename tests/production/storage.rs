//! Old backups, the wrong store, and archives that no entry names.

use std::time::{Duration, SystemTime};

use pack_testkit::pack;

use crate::desk::{Desk, assert_says};

const SERVE: &str = "registry serve registry --listen 127.0.0.1:0";

/// Its database is from before 1.0.1 was published, and its store is apart from its folder.
fn with_old_database() -> Desk {
    let mut desk = Desk::with_registry();
    desk.publish(&pack("1.0.0"));
    desk.stop_servers();
    let (backup, store) = (desk.bytes("registry/registry.db"), desk.path("store"));
    desk.copy("registry/blobs", "store/blobs");
    desk.set("B3PACK_STORE", &format!("file://{}", store.display()));
    desk.serve(SERVE);
    desk.publish(&pack("1.0.1"));
    desk.stop_servers();
    desk.write("newer.db", desk.bytes("registry/registry.db"));
    desk.write("registry/registry.db", backup);
    desk
}

#[test]
fn an_old_database_is_refused_until_a_newer_one_is_back() {
    let mut desk = with_old_database();
    assert_says(desk.fails(SERVE, 1, "database_behind"), "--restart");
    desk.fails("registry gc registry --older-than 0s", 1, "database_behind");
    desk.fails("registry rotate registry --root-key root.key", 1, "database_behind");
    desk.fails("registry token registry --list", 1, "database_behind");

    desk.write("registry/registry.db", desk.bytes("newer.db"));
    desk.serve(SERVE);
    assert_eq!(desk.json("fetch com.example/tracker@1 --cache fresh")["version"], "1.0.1");
}

#[test]
fn the_store_alone_tells_that_a_database_is_old() {
    let desk = with_old_database();
    std::fs::remove_file(desk.path("registry/signed.json")).unwrap();
    desk.fails(SERVE, 1, "database_behind");
}

#[test]
fn a_restart_gives_up_what_an_old_database_lacks() {
    let mut desk = with_old_database();
    desk.ok("registry rotate registry --restart --root-key root.key");
    desk.serve(SERVE);
    assert_eq!(desk.json("resolve com.example/tracker@1")["version"], "1.0.0");
    desk.publish(&pack("1.0.2"));
    desk.stop_servers();
    desk.serve(SERVE);
    assert_eq!(desk.json("audit")["ok"], true);
}

#[test]
fn a_database_is_served_only_with_its_own_store() {
    let mut desk = Desk::with_registry();
    desk.stop_servers();
    std::fs::rename(desk.path("registry/blobs"), desk.path("moved")).unwrap();
    let refusal = desk.fails(SERVE, 2, "usage").to_string();
    assert_says(&refusal, "--store");
    let id = refusal.split(' ').find(|word| word.len() == 64).unwrap();
    desk.write("registry/blobs/database-id", "");
    assert_says(desk.fails(SERVE, 2, "usage"), id);
    desk.write("registry/blobs/database-id", format!("\u{feff}{id}\r\n"));
    desk.serve(SERVE);
}

#[test]
fn a_rehearsed_restore_cannot_harm_the_live_store() {
    let desk = Desk::with_registry();
    desk.publish(&pack("1.0.0"));
    desk.ok("mirror mirror");
    desk.publish(&pack("1.0.1"));
    let live = format!("--store file://{}", desk.path("registry").display());
    desk.fails(&format!("registry restore drill --from mirror {live}"), 1, "output_exists");
    desk.ok("registry restore drill --from mirror");
    desk.ok("registry rotate drill --restart --root-key root.key");
    desk.fails(&format!("registry gc drill --older-than 0s {live}"), 2, "usage");
    assert_eq!(desk.json("audit --cache fresh")["archives"], 2);

    desk.fails("registry restore heir --from mirror --take-over-store", 2, "usage");
    desk.ok(&format!("registry restore next --from mirror {live} --take-over-store"));
    desk.fails(&format!("registry gc next --older-than 0s {live}"), 1, "database_behind");
    desk.source("late", &pack("1.0.2"));
    desk.fails("publish late", 3, "storage_error");
    desk.ok(&format!("registry rotate next --restart --root-key root.key {live}"));
    assert_says(desk.fails("registry gc registry", 2, "usage"), "belongs to another database");
}

#[test]
fn an_old_copy_of_the_folder_cannot_collect_in_the_live_one() {
    let desk = Desk::with_registry();
    desk.copy("registry", "copy");
    desk.publish(&pack("1.0.0"));
    let live = desk.path("registry");
    let gc = format!("registry gc copy --older-than 0s --store file://{}", live.display());
    desk.fails(&gc, 1, "database_behind");
}

#[test]
fn a_lost_database_is_restored_in_its_own_folder() {
    let mut desk = Desk::with_registry();
    desk.ok("mirror old");
    desk.ok("registry rotate registry --root-key root.key");
    desk.publish(&pack("1.0.0"));
    desk.ok("mirror new");
    let restore = |from| format!("registry restore registry --from {from} --take-over-store");

    for (from, is_whole) in [("new", true), ("old", false)] {
        desk.stop_servers();
        desk.shell("rm registry/registry.db*");
        assert_says(desk.fails(SERVE, 3, "io_error"), "--take-over-store");
        assert_eq!(desk.json(&restore(from))["needs_restart"], !is_whole);
        if !is_whole {
            desk.fails(SERVE, 1, "database_behind");
            desk.ok("registry rotate registry --restart --root-key root.key");
        }
        desk.serve(SERVE);
        let fetch = "fetch com.example/tracker@1";
        if is_whole {
            desk.ok(fetch);
        } else {
            desk.fails(fetch, 1, "pack_not_found");
        }
        assert_eq!(desk.json("audit")["ok"], true);
    }

    desk.stop_servers();
    desk.shell("rm registry/registry.db* registry/signed.json");
    desk.fails(&restore("old"), 1, "output_exists");
}

#[test]
fn gc_puts_back_what_a_run_that_was_cut_short_set_aside() {
    let desk = Desk::with_registry();
    desk.publish(&pack("1.0.0"));
    desk.shell("mv registry/blobs/sha256 registry/set-aside");
    assert_eq!(desk.json("registry gc registry --older-than 0s")["blobs"], serde_json::json!([]));
    assert_eq!(desk.json("audit --cache fresh")["ok"], true);
}

#[test]
fn gc_removes_only_old_archives_that_no_entry_names() {
    let desk = Desk::with_registry();
    desk.publish(&pack("1.0.0"));
    let [old, young] = ["a", "b"].map(|it| format!("registry/blobs/sha256/{}", it.repeat(64)));
    desk.write(&old, "cut short");
    for name in desk.snapshot("registry/blobs/sha256").keys() {
        let path = desk.path(&format!("registry/blobs/sha256/{name}"));
        let file = std::fs::File::options().write(true).open(path).unwrap();
        file.set_modified(SystemTime::now() - Duration::from_secs(2 * 86_400)).unwrap();
    }
    desk.write(&young, "on its way");

    let listed = desk.json("registry gc registry --dry-run");
    assert_eq!(listed["blobs"][0]["digest"], format!("sha256:{}", "a".repeat(64)));
    assert!(desk.path(&old).exists());
    assert_eq!(desk.json("registry gc registry")["blobs"], listed["blobs"]);
    assert!(!desk.path(&old).exists() && desk.path(&young).exists());
    assert_eq!(desk.json("audit --cache fresh")["archives"], 1);
}
