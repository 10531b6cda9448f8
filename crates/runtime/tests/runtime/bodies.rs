//! Charsets, content encodings and JSON streams, for templates, scripts and token replies.

use std::io::Write;

use flate2::Compression;
use flate2::write::{DeflateEncoder, GzEncoder, ZlibEncoder};

use crate::rig::*;

const LATIN9_JSON: &[u8] = b"{\"text\":\"5 \xa4 f\xfcr K\xf6ln\"}";
const DOCUMENT: &[u8] = br#"{"a":1}"#;

/// Returns the result of a template action, and of a script that returns `response.json()`.
fn call_both_kinds(
    answer: impl Fn() -> Answer + Clone + Send + Sync + 'static,
) -> [pack_format::Result<Value>; 2] {
    let source = "const value = await (await fetch('https://api.example.com/')).json(); return Array.isArray(value) ? { value } : value;";
    [reading(json!({ "path": "/" })), script(source)].map(|pack| {
        let answer = answer.clone();
        Rig::new(pack, move |_| answer()).call(json!({}))
    })
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn json_is_decoded_by_its_declared_charset() {
    let utf16 =
        Vec::from_iter(r#"{"text":"5 € für Köln"}"#.encode_utf16().flat_map(u16::to_le_bytes));
    for (content_type, body) in [
        ("application/json;charset=ISO-8859-15", LATIN9_JSON.to_vec()),
        ("Application/JSON ; Charset=\"iso-8859-15\";", LATIN9_JSON.to_vec()),
        ("application/json; charset=utf-16le", utf16),
    ] {
        for output in call_both_kinds(move || Answer::typed(content_type, body.clone())) {
            assert_eq!(output.unwrap(), json!({ "text": "5 € für Köln" }), "{content_type}");
        }
    }
}

#[test]
fn invalid_bytes_are_an_error_that_names_the_charset() {
    for (content_type, charset) in [
        ("application/json", "UTF-8"),
        ("text/plain; charset=utf-8", "UTF-8"),
        ("text/xml; charset=Shift_JIS", "Shift_JIS"),
        ("text/csv; charset=us-ascii", "us-ascii"),
        ("text/plain; charset=x-unknown", "x-unknown"),
    ] {
        for output in call_both_kinds(move || Answer::typed(content_type, *b"\"\x81 \xff\"")) {
            assert_refused(output, "upstream_error", charset);
        }
    }
}

#[test]
fn every_content_encoding_is_reversed_and_other_labels_are_ignored() {
    let (mut zlib, mut raw) = (
        ZlibEncoder::new(Vec::new(), Compression::fast()),
        DeflateEncoder::new(Vec::new(), Compression::fast()),
    );
    zlib.write_all(DOCUMENT).and_then(|()| raw.write_all(DOCUMENT)).unwrap();
    // One uncompressed block in each format.
    let brotli = [b"\x0b\x03\x80", DOCUMENT, b"\x03"].concat();
    let zstd = [b"\x28\xb5\x2f\xfd\x20\x07\x39\x00\x00", DOCUMENT].concat();
    for (label, body) in [
        ("UTF-8", DOCUMENT.to_vec()),
        ("aws-chunked", DOCUMENT.to_vec()),
        ("deflate", zlib.finish().unwrap()),
        ("deflate", raw.finish().unwrap()),
        ("br", brotli.clone()),
        ("zstd", zstd),
        ("aws-chunked, GZIP", gzip(DOCUMENT)),
        ("br, gzip", gzip(&brotli)),
    ] {
        let answer = move || {
            Answer::typed("application/json", body.clone()).header("content-encoding", label)
        };
        for output in call_both_kinds(answer) {
            assert_eq!(output.unwrap(), json!({ "a": 1 }), "{label}");
        }
    }
}

#[test]
fn stored_bytes_stay_compressed_unless_they_hide_a_credential() {
    let pack = || {
        with_bearer(reading(json!({ "path": "/", "decompress": false, "response_type": "bytes" })))
    };
    let call = |content: &'static [u8]| {
        let rig = Rig::new(pack(), move |_| {
            Answer::empty(200).body(gzip(content)).header("content-encoding", "gzip")
        });
        let rig = rig.connect("token", token("a-planted-secret"));
        (rig.call(json!({})), rig.mock.last())
    };
    let (output, request) = call(DOCUMENT);
    assert!(output.unwrap()["value"].as_str().unwrap().starts_with("H4sI"));
    assert_eq!(request.header("accept-encoding"), "identity");
    assert_refused(
        call(b"it was a-planted-secret, a-planted-secret").0,
        "upstream_error",
        "credential",
    );
}

#[test]
fn a_json_stream_is_a_list_and_whitespace_is_an_empty_body() {
    for (content_type, body, expected) in [
        ("application/json", "{\"n\":1}\r\n\r\n{\"n\":2}\n", json!([{ "n": 1 }, { "n": 2 }])),
        ("application/x-ndjson", "{\"n\":1}\n", json!([{ "n": 1 }])),
    ] {
        for output in call_both_kinds(move || Answer::typed(content_type, body)) {
            assert_eq!(output.unwrap(), json!({ "value": expected }));
        }
    }
    let [blank, _] = call_both_kinds(|| Answer::typed("application/json", " \r\n"));
    assert_eq!(blank.unwrap(), json!({}));
    let [truncated, _] =
        call_both_kinds(|| Answer::typed("application/json", "{\"n\":1}\n{\"n\":"));
    assert_refused(truncated, "upstream_error", "not valid JSON");
    let [oversized, _] =
        call_both_kinds(|| Answer::typed("application/json", "1\n".repeat(1_000_001)));
    assert_refused(oversized, "upstream_error", "1000000");
}

#[test]
fn a_token_reply_may_be_a_form_or_have_a_byte_order_mark() {
    let auth = json!({ "type": "oauth2", "grant": "client_credentials", "token_url": "https://api.example.com/token" });
    for (content_type, body) in [
        ("application/x-www-form-urlencoded", "access_token=new%2Btoken&expires_in=3600\n"),
        ("text/plain", "token_type=bearer&access_token=new%2Btoken"),
        ("application/json", "\u{feff}{\"access_token\":\"new+token\"}"),
    ] {
        let pack = with_auth(
            reading(json!({ "path": "/" })),
            auth.clone(),
            &["client_id", "client_secret"],
        );
        let rig = Rig::new(pack, move |request| {
            if request.target == "/token" {
                Answer::typed(content_type, body)
            } else {
                nothing(request)
            }
        });
        let rig = rig.connect(
            "token",
            pack_runtime::Stored::default()
                .secret("client_id", "the-id")
                .secret("client_secret", "the-secret"),
        );
        assert_eq!(rig.sent(json!({})).header("authorization"), "Bearer new+token");
    }
}

#[test]
fn an_http_link_on_a_declared_host_is_followed_over_https() {
    let paginate = json!({ "type": "link", "items": "${{ response.body }}" });
    let rig = Rig::new(reading(json!({ "path": "/1", "paginate": paginate })), |request| {
        match request.target.as_str() {
            "/1" => {
                Answer::json(json!([1])).header("link", "<http://api.example.com:80/2>; rel=next")
            }
            "/2" => Answer::redirect(302, "http://api.example.com/3"),
            _ => Answer::json(json!([2])),
        }
    });
    assert_eq!(rig.output(json!({})), json!({ "items": [1, 2], "next": null }));
}
