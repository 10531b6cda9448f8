use std::io::{Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use pack_testkit::{Mirror, Server, assert_refused, pack, reply};
use pack_verifier::{Folder, Http, Result, Transport, Verifier};

fn fetch(registry: impl Transport + 'static) -> Result<String> {
    let cache = tempfile::tempdir().unwrap();
    let verifier = Verifier::open(Mirror::trust_file().parse()?, registry, &cache)?;
    verifier.sync()?;
    Ok(verifier.load(&crate::tracker("1"))?.to_string())
}

/// A registry that is honest but for the paths that start with `prefix`.
fn fetch_with(prefix: &'static str, misbehave: fn(&mut TcpStream)) -> Result<String> {
    let mirror = Mirror::claimed().release(&pack("1.0.0")).clone();
    let server = Server::start(move |path, stream| match path.starts_with(prefix) {
        true => misbehave(stream),
        false => reply(stream, mirror.get(path)),
    });
    fetch(Http::new(&server.url)?.with_timeout(Duration::from_secs(2)))
}

#[test]
fn a_reply_that_never_ends_meets_a_size_limit() {
    for prefix in ["log/roots", "log/checkpoint", "log/tile", "blobs"] {
        let outcome = fetch_with(prefix, |stream| {
            _ = stream.write_all(b"HTTP/1.1 200 OK\r\n\r\n");
            while stream.write_all(&[b' '; 1 << 16]).is_ok() {}
        });
        assert_refused(outcome, "limit_exceeded", prefix);
    }
}

#[test]
fn a_reply_that_never_starts_meets_a_time_limit() {
    assert_refused(fetch_with("log", |stream| _ = stream.read(&mut [0])), "timed_out", "in time");
}

#[test]
fn a_reply_that_drips_meets_a_time_limit() {
    let outcome = fetch_with("log/checkpoint", |stream| {
        _ = stream.write_all(b"HTTP/1.1 200 OK\r\n\r\n");
        while stream.write_all(b" ").is_ok() {
            std::thread::sleep(Duration::from_millis(50));
        }
    });
    assert_refused(outcome, "timed_out", "in time");
}

#[test]
fn a_redirect_is_not_followed() {
    let outcome = fetch_with("blobs", |stream| {
        _ = stream
            .write_all(b"HTTP/1.1 302 Found\r\nLocation: /log/roots\r\nContent-Length: 0\r\n\r\n");
    });
    assert_refused(outcome, "unreachable", "redirects are not followed");
}

#[test]
fn a_mirrors_folder_has_no_age_limit() {
    let (mut mirror, dir) = (Mirror::claimed(), tempfile::tempdir().unwrap());
    mirror.release(&pack("1.0.0")).time -= 100 * 24 * 60 * 60;
    mirror.write(dir.path());
    assert_eq!(fetch(Folder(dir.path().into())).unwrap(), "com.example/tracker 1.0.0");
}
