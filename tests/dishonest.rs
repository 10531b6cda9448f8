//! What a user sees when the registry, with its real log key, lies.

use std::sync::{Arc, Mutex};

use pack_testkit::{Mirror, Server, pack, reply};

use crate::desk::{Desk, assert_says};

/// A desk that has fetched 1.0.0 over HTTP, and the registry that it follows.
fn following() -> (Desk, Arc<Mutex<Mirror>>) {
    let registry = Arc::new(Mutex::new(Mirror::claimed().release(&pack("1.0.0")).clone()));
    let served = registry.clone();
    let server = Server::start(move |path, stream| match path {
        "v1/releases" => reply(stream, Some(br#"{"index":3,"created":true}"#.into())),
        _ => reply(stream, served.lock().unwrap().get(path)),
    });
    let mut desk = Desk::with_mirror(&Mirror::claimed());
    desk.set("B3PACK_REGISTRY", &server.url).ok("fetch com.example/tracker@1");
    (desk, registry)
}

#[test]
fn a_changed_archive_or_another_packs_is_refused() {
    let next = pack("1.0.1");
    for served in
        [next.clone().with("title", "Changed"), next.clone().with("name", "com.example/other")]
    {
        let (desk, registry) = following();
        registry.lock().unwrap().release(&next).serve_as(next.archive().digest(), served.packed());
        desk.fails("fetch com.example/tracker@1 --out out", 1, "digest_mismatch");
        desk.fails("info com.example/tracker@1", 1, "digest_mismatch");
        assert!(!desk.path("out").exists());
    }
}

#[test]
fn an_unauthorised_signer_and_a_host_slipped_into_a_minor_are_refused() {
    for (next, signer, code) in [
        (pack("1.1.0"), "log", "key_not_authorized"),
        (pack("1.1.0").host("cdn.example.com"), "publisher", "major_version_required"),
    ] {
        let (desk, registry) = following();
        registry
            .lock()
            .unwrap()
            .append(next.signed_by(signer))
            .serve_as(next.archive().digest(), next.packed());
        desk.write("next.b3pack", next.packed());
        desk.fails("fetch com.example/tracker@1.1.0", 1, code);
        desk.fails("verify next.b3pack", 1, code);

        let fetched = desk.ok("fetch com.example/tracker@1");
        assert_says(fetched.out, "tracker 1.0.0");
        assert_says(fetched.err, &format!("log entry 3 has no effect ({code})"));
    }
}

#[test]
fn a_rollback_is_passed_over_and_a_fork_is_refused() {
    let (desk, registry) = following();
    let mut before = registry.lock().unwrap().clone();
    registry.lock().unwrap().release(&pack("1.0.1"));
    assert_eq!(desk.json("resolve com.example/tracker@1")["version"], "1.0.1");

    *registry.lock().unwrap() = before.clone();
    let resolved = desk.ok("resolve com.example/tracker@1");
    assert_says(resolved.out, "1.0.1");
    assert_says(resolved.err, "older log");

    *registry.lock().unwrap() = before.release(&pack("1.0.2")).clone();
    desk.fails("fetch com.example/tracker@1", 1, "log_forked");
}

#[test]
fn a_receipt_for_what_is_not_in_the_log_is_no_success() {
    let (desk, _) = following();
    desk.write("publisher.key", pack_testkit::key("publisher").to_pem());
    desk.source("tracker", &pack("1.0.1"));
    assert_says(
        desk.fails("publish tracker --key publisher.key", 1, "log_stale"),
        "does not show it",
    );
}

#[test]
fn a_server_that_is_silent_or_is_no_registry_gets_a_clear_error() {
    let mut desk = Desk::with_mirror(&Mirror::claimed());
    let silent = Server::start(|_, stream| _ = std::io::Read::read(stream, &mut [0]));
    desk.set("B3PACK_REGISTRY", &silent.url.replace("//", "//user:hunter2@"));
    let error = desk.fails("resolve com.example/tracker --timeout 200ms", 3, "timed_out");
    assert!(!error.to_string().contains("hunter2"));
    let empty = Server::start(|_, stream| reply(stream, None));
    desk.set("B3PACK_REGISTRY", &empty.url).fails("resolve com.example/tracker", 3, "unreachable");
}

#[test]
fn editing_the_trust_files_keys_forgets_nothing() {
    let (desk, registry) = following();
    let mut before = registry.lock().unwrap().clone();
    registry.lock().unwrap().release(&pack("1.0.1"));
    desk.ok("resolve com.example/tracker@1");

    desk.edit("trust.toml", "[\"", &format!("[\"{}\", \"", pack_testkit::key("spare").public()));
    *registry.lock().unwrap() = before.clone();
    assert_eq!(desk.json("resolve com.example/tracker@1")["version"], "1.0.1");
    *registry.lock().unwrap() = before.release(&pack("1.0.2")).clone();
    desk.fails("resolve com.example/tracker@1", 1, "log_forked");
}
