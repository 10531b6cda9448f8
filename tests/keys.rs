use crate::desk::{Desk, Ran, assert_says, binary};

#[test]
fn a_new_key_is_private_and_never_overwritten() {
    let desk = Desk::new();
    let public = desk.ok("key new keys/me.key --no-passphrase").out;
    assert_eq!(desk.read("keys/me.key.pub"), public);
    for file in ["keys/me.key", "keys/me.key.pub"] {
        assert_eq!(desk.ok(&format!("key show {file}")).out, public);
    }
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        assert_eq!(
            desk.path("keys/me.key").metadata().unwrap().permissions().mode() & 0o777,
            0o600
        );
    }

    desk.write("keys/other.key.pub", "ours");
    let before = desk.snapshot("keys");
    desk.fails("key new keys/me.key --no-passphrase", 1, "output_exists");
    desk.fails("key new keys/other.key --no-passphrase", 1, "output_exists");
    assert_eq!(desk.snapshot("keys"), before);
}

#[test]
fn a_key_is_encrypted_unless_its_owner_says_otherwise() {
    let mut desk = Desk::new();
    assert_says(desk.fails("key new me.key", 2, "usage"), "--no-passphrase");
    let public = desk.set("B3PACK_PASSPHRASE", "caf\u{e9} au lait").ok("key new me.key").out;
    assert_says(desk.read("me.key"), "ENCRYPTED");
    assert_eq!(desk.ok("key show me.key").out, public);
    desk.set("B3PACK_PASSPHRASE", "another").fails("key show me.key", 1, "key_invalid");
    desk.set("B3PACK_PASSPHRASE", "").fails("key show me.key", 2, "usage");
}

#[test]
fn a_key_is_read_however_it_was_saved_and_is_never_printed() {
    let mut desk = Desk::new();
    let public = desk.ok("key new me.key --no-passphrase").out;
    let pem = desk.read("me.key");
    desk.write("saved.key", format!("\u{feff}\r\n  {}", pem.replace('\n', " \r\n  ")));
    assert_eq!(desk.ok("key show saved.key").out, public);
    assert_eq!(desk.set("SIGNING_KEY", &pem).ok("key show env:SIGNING_KEY").out, public);

    desk.ok("init tracker --name com.example/tracker");
    desk.ok("build tracker --out a.b3pack");
    assert_says(
        desk.fails("sign a.b3pack --origin a.example --key me.key.pub", 1, "key_invalid"),
        "public key",
    );
    let body = pem.lines().nth(1).unwrap();
    for given in [&pem, body] {
        let ran = Ran::of(desk.command(binary()).args([
            "sign",
            "a.b3pack",
            "--origin",
            "a.example",
            "--key",
            given,
        ]));
        assert!(ran.status == 2 && !ran.err.contains(body), "{}", ran.err);
    }
    desk.set("B3PACK_KEY", &pem);
    for line in [
        "sign a.b3pack --origin a.example",
        "verify a.b3pack --public-key me.key",
        "sign me.key",
        "resolve a.b/c --registry . --trust me.key",
    ] {
        let ran = Ran::of(desk.command(binary()).args(line.split(' ')));
        assert!(
            ran.status > 0 && !(ran.out + &ran.err).contains(pem.lines().nth(1).unwrap()),
            "{line}"
        );
    }
}
