use pack_testkit::pack;
use serde_json::{Value, json};

use crate::desk::{Desk, assert_says};

/// With `a.b3pack`, signed by `first.key`.
pub fn signed_archive() -> Desk {
    let desk = Desk::new();
    desk.ok("key new first.key --no-passphrase");
    desk.source("tracker", &pack("1.0.0"));
    desk.ok("build tracker --out a.b3pack");
    assert_says(desk.ok("sign a.b3pack --key first.key --origin a.example").err, "api.example.com");
    desk
}

#[test]
fn signatures_add_up_and_verify_without_a_registry() {
    let desk = signed_archive();
    desk.ok("key new second.key --no-passphrase");
    let both = "verify a.b3pack --public-key first.key.pub --public-key second.key.pub";
    desk.fails(both, 1, "key_not_authorized");
    for key in ["second.key", "first.key"] {
        desk.ok(&format!("sign a.b3pack --key {key} --origin a.example"));
    }
    assert_eq!(desk.json(both)["checked"], "signature_only");
    assert_says(desk.ok(both).out, "only the signature was checked");
    let envelope: Value = serde_json::from_str(&desk.read("a.b3pack.sig")).unwrap();
    assert_eq!(envelope["signatures"].as_array().unwrap().len(), 2);

    desk.fails("sign a.b3pack --key first.key --origin b.example", 1, "output_exists");
    desk.fails("sign a.b3pack --key first.key", 2, "usage");
    desk.write(
        "a.b3pack.sig",
        format!("\u{feff}{}", desk.read("a.b3pack.sig").replace('\n', "\r\n")),
    );
    desk.ok(both);
}

#[test]
fn a_signature_holds_for_one_archive_only() {
    let (desk, verify) = (signed_archive(), "verify a.b3pack --public-key first.key.pub");
    desk.write("a.b3pack", pack("1.0.1").packed());
    desk.fails(verify, 1, "digest_mismatch");
    assert_says(desk.ok("sign a.b3pack --key first.key --origin a.example").err, "earlier build");
    assert_eq!(desk.json(verify)["version"], "1.0.1");

    let mut envelope: Value = serde_json::from_str(&desk.read("a.b3pack.sig")).unwrap();
    envelope["signatures"] = json!([]);
    desk.write("a.b3pack.sig", envelope.to_string());
    desk.fails(verify, 1, "signature_invalid");
    desk.write("a.b3pack.sig", "{");
    desk.fails(verify, 1, "statement_invalid");
    std::fs::remove_file(desk.path("a.b3pack.sig")).unwrap();
    desk.fails(verify, 3, "io_error");
}

#[test]
fn a_malformed_archive_is_not_signed() {
    let desk = signed_archive();
    desk.write("b.b3pack", [pack("1.0.0").packed(), pack("1.0.1").packed()].concat());
    desk.fails("sign b.b3pack --key first.key --origin a.example", 1, "archive_invalid");
    assert!(!desk.path("b.b3pack.sig").exists());
}

#[test]
fn signers_at_the_same_time_lose_no_signature() {
    let (desk, names) = (&signed_archive(), ["a", "b", "c", "d", "e", "f"]);
    names.iter().for_each(|name| _ = desk.ok(&format!("key new {name}.key --no-passphrase")));
    std::thread::scope(|scope| {
        for name in names {
            scope.spawn(move || {
                desk.ok(&format!("sign a.b3pack --key {name}.key --origin a.example"))
            });
        }
    });
    desk.ok(&format!(
        "verify a.b3pack{}",
        names.map(|it| format!(" --public-key {it}.key.pub")).concat()
    ));
}
