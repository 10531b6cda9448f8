use pack_testkit::pack;

use crate::desk::{Desk, assert_says, repository};

#[test]
fn a_registry_keeps_its_log_through_a_crash_and_never_holds_the_root_key() {
    let mut desk = Desk::with_registry();
    desk.publish(&pack("1.0.0"));
    desk.kill_servers();
    let secret = desk.read("root.key").lines().nth(1).unwrap().to_owned();
    assert!(
        desk.snapshot("registry").values().all(|it| !String::from_utf8_lossy(it).contains(&secret))
    );

    desk.serve("registry serve registry --listen 127.0.0.1:0");
    desk.publish(&pack("1.0.1"));
    assert_eq!(desk.json("fetch com.example/tracker@1.0.0 --cache fresh")["version"], "1.0.0");
}

#[test]
fn a_mistake_in_setting_up_leaves_nothing_behind() {
    let desk = Desk::new();
    desk.ok("key new root.key --no-passphrase");
    desk.ok("registry init made --origin a.example --root-key root.key");
    let before = desk.snapshot("");
    let init = "registry init new --root-key root.key --origin";
    desk.fails("registry init made --origin b.example --root-key root.key", 1, "output_exists");
    desk.fails(&format!("{init} https://a.example"), 1, "name_invalid");
    desk.fails(&format!("{init} a.example --root-threshold 0"), 2, "usage");
    let error =
        desk.fails(&format!("{init} a.example --database mysql://user:hunter2@db"), 2, "usage");
    assert!(!error.to_string().contains("hunter2"));
    assert_says(desk.fails("registry serve new", 3, "io_error"), "registry init");
    assert_eq!(desk.snapshot(""), before);
    assert!(!desk.path("new").exists());
}

#[test]
fn a_claim_collects_the_root_keys_signatures_in_a_file() {
    let mut desk = Desk::new();
    for name in ["a", "b", "owner"] {
        desk.ok(&format!("key new {name}.key --no-passphrase"));
    }
    desk.ok("registry init registry --origin a.example --root-key a.key --root-key b.key --root-threshold 2");
    desk.serve("registry serve registry --listen 127.0.0.1:0");
    desk.set("B3PACK_TRUST", "registry/trust.toml");

    let claim = "namespace claim com.example --owner owner.key.pub --key a.key";
    desk.fails(claim, 1, "threshold_not_met");
    desk.ok(&format!("{claim} --out claim.json"));
    desk.fails("sign claim.json --key b.key --origin b.example", 1, "origin_mismatch");
    assert_says(desk.ok("sign claim.json --key b.key").err, desk.read("owner.key.pub").trim());
    assert_eq!(desk.json("submit claim.json")["created"], true);
    assert_eq!(desk.json("submit claim.json")["created"], false);
    desk.fails("namespace claim com.example --owner a.key.pub --key a.key", 1, "namespace_exists");
    desk.set("B3PACK_KEY", "owner.key").publish(&pack("1.0.0"));
}

#[test]
fn dev_publishes_what_it_can_and_starts_again_where_it_stopped() {
    let mut desk = Desk::new();
    desk.source("broken", &pack("1.0.0").action_with("effect", "pure"));
    let dev =
        format!("dev broken {} --data it's --listen 127.0.0.1:0", repository("packs").display());
    let resolve = format!(
        ". \"./it's/env\"; {} resolve io.b3os/slack/send-message@1",
        crate::desk::binary().display()
    );
    desk.serve(&dev);
    let first = desk.shell(&resolve);
    assert_says(&first, "io.b3os/slack 1.");
    assert_eq!(desk.read("it's/.gitignore"), "*\n");

    desk.kill_servers();
    desk.serve(&dev);
    assert_eq!(desk.shell(&resolve), first);
}

#[test]
#[ignore = "needs B3PACK_TEST_POSTGRES and psql"]
fn a_registry_runs_on_postgresql() {
    let (mut desk, server) = (Desk::new(), std::env::var("B3PACK_TEST_POSTGRES").unwrap());
    let database = format!("end_to_end_{}_{}", std::process::id(), pack_testkit::now());
    desk.shell(&format!("psql {server}/postgres -c 'CREATE DATABASE {database}'"));
    desk.ok("key new root.key --no-passphrase");
    desk.ok(&format!("registry init registry --origin a.example --root-key root.key --database {server}/{database}"));
    assert_says(desk.fails("registry serve registry", 3, "io_error"), "--database");

    desk.set("B3PACK_DATABASE", &format!("{server}/{database}"))
        .serve("registry serve registry --listen 127.0.0.1:0");
    desk.set("B3PACK_TRUST", "registry/trust.toml").set("B3PACK_KEY", "root.key");
    desk.ok("namespace claim com.example --owner root.key.pub");
    desk.publish(&pack("1.0.0"));
    assert_eq!(
        desk.shell(&format!("psql {server}/{database} -Atc 'SELECT count(*) FROM log_entries'")),
        "3\n"
    );
}

#[test]
fn nothing_is_sent_to_a_registry_that_has_lost_entries() {
    let mut desk = Desk::with_registry();
    desk.kill_servers();
    desk.copy("registry", "backup");
    desk.serve("registry serve registry --listen 127.0.0.1:0");
    desk.publish(&pack("1.0.0"));

    desk.serve("registry serve backup --listen 127.0.0.1:0");
    desk.source("tracker", &pack("2.0.0"));
    assert_says(desk.fails("publish tracker", 1, "log_stale"), "nothing is sent");
    desk.fails("resolve com.example/tracker --cache fresh", 1, "pack_not_found");
}

#[test]
fn publishing_an_archive_again_mends_a_damaged_copy() {
    let mut desk = Desk::with_registry();
    desk.publish(&pack("1.0.0"));
    desk.kill_servers();
    for path in desk.snapshot("registry/blobs/sha256").keys() {
        desk.write(&format!("registry/blobs/sha256/{path}"), "");
    }
    desk.serve("registry serve registry --listen 127.0.0.1:0");
    desk.fails("fetch com.example/tracker", 1, "digest_mismatch");
    for line in [
        "build published --out a.b3pack",
        "sign a.b3pack",
        "publish a.b3pack",
        "fetch com.example/tracker",
    ] {
        desk.ok(line);
    }
}
