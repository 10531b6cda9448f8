//! How a service's errors are classified, for templates and scripts.

use pack_format::{Cause, Error, TookPlace};
use pack_runtime::{Call, Limits};

use crate::rig::*;

const POST: &str = "await fetch('https://api.example.com/', { method: 'POST' })";

/// Gives the pack a `success` and rules on the body's `error`.
fn with_rules(pack: TestPack) -> TestPack {
    let when = |error: &str| format!("${{{{ response.body.error == '{error}' }}}}");
    let errors = json!([
        { "when": when("fatal"), "cause": "outage" },
        { "when": when("slow_down"), "cause": "rate_limit", "retry_after_seconds": "${{ response.body.?wait }}" },
        { "when": when("revoked"), "cause": "credential", "message": "the token was revoked" },
    ]);
    pack.with("http", json!({ "base_url": "https://api.example.com", "success": "${{ response.body.ok }}", "errors": errors }))
}

fn writing_script(source: &str) -> TestPack {
    script(source).action_with("effect", "write")
}

fn get_error(pack: TestPack, body: Value) -> Error {
    Rig::new(pack, move |_| Answer::json(body.clone())).call(json!({})).unwrap_err()
}

#[test]
fn one_set_of_rules_classifies_the_writes_of_templates_and_scripts() {
    for (error, cause, effect) in [
        ("fatal", Cause::Outage, Some(TookPlace::Maybe)),
        ("slow_down", Cause::RateLimit, None),
        ("revoked", Cause::Credential, None),
        ("other", Cause::Request, None),
    ] {
        for pack in [
            writing(json!({ "method": "POST", "path": "/" })),
            writing_script(&format!("throw ({POST}).error;")),
            writing_script(&format!(
                "{POST}; throw Object.assign(new Error('no'), {{ code: 'upstream_error' }});"
            )),
        ] {
            let failure = get_error(with_rules(pack), json!({ "ok": false, "error": error }));
            assert_eq!(
                (failure.code.as_str(), failure.details.cause, failure.details.effect_took_place),
                ("upstream_error", Some(cause), effect)
            );
        }
    }
}

#[test]
fn a_rule_retries_a_read_and_passes_on_a_long_delay() {
    for pack in [
        reading(json!({ "path": "/" })),
        script("return (await fetch('https://api.example.com/')).json();"),
    ] {
        let rig = Rig::new(with_rules(pack), |request| match request.number {
            0 => Answer::json(json!({ "error": "slow_down" })).status(400),
            _ => Answer::json(json!({ "ok": true })),
        });
        assert_eq!(rig.output(json!({})), json!({ "ok": true }));
    }
    let error = get_error(
        with_rules(reading(json!({ "path": "/" }))),
        json!({ "error": "slow_down", "wait": 90 }),
    );
    assert_eq!(error.details.retry_after_ms, Some(90_000));
    assert!(error.hint.unwrap().contains("rate limit"));
}

#[test]
fn a_credential_error_overrides_success_and_says_to_renew_the_connection() {
    let pack = with_bearer(with_rules(reading(json!({ "path": "/" }))));
    let rig = Rig::new(pack, |_| Answer::json(json!({ "ok": true, "error": "revoked" })))
        .connect("token", token("a-secret"));
    assert_refused(
        rig.call(json!({})),
        "upstream_error",
        "the token was revoked; the connection must be renewed",
    );
}

#[test]
fn a_scripts_own_error_keeps_the_status_and_delay_of_the_failed_response() {
    for source in
        ["throw Object.assign(new Error('busy'), { code: 'upstream_error' });", "null.items;"]
    {
        let rig = Rig::new(writing_script(&format!("{POST}; {source}")), |_| {
            Answer::empty(429).header("retry-after", "7")
        });
        let details = rig.call(json!({})).unwrap_err().details;
        assert_eq!(
            (details.status, details.retry_after_ms, details.effect_took_place),
            (Some(429), Some(7000), None)
        );
    }
    let source = "await fetch('https://api.example.com/absent'); await fetch('https://api.example.com/'); throw new Error('unrelated');";
    let rig = Rig::new(script(source), |request| {
        Answer::empty(if request.number == 0 { 404 } else { 200 })
    });
    assert_eq!(rig.call(json!({})).unwrap_err().details.status, None);
}

#[test]
fn a_script_that_fails_after_a_2xx_never_claims_that_its_write_took_place() {
    let unclassified = get_error(
        writing_script(&format!("{POST}; throw new Error('the body says no');")),
        json!({}),
    );
    assert_eq!(unclassified.details.effect_took_place, Some(TookPlace::Maybe));
    let source = format!(
        "await fetch('https://api.example.com/', {{ method: 'POST', preparatory: true }}); throw ({POST}).error;"
    );
    let rig = Rig::new(with_rules(writing_script(&source)), |request| {
        Answer::json(json!({ "ok": request.number == 0 }))
    });
    assert_eq!(rig.call(json!({})).unwrap_err().details.effect_took_place, None);
}

#[test]
fn an_uncertain_write_may_be_retried_only_if_the_service_got_the_key() {
    for (header, key, expected) in [
        (json!("Idempotency-Key"), Some("k"), true),
        (json!("Idempotency-Key"), None, false),
        (json!(null), Some("k"), false),
    ] {
        let rig = Rig::new(
            writing(json!({ "method": "POST", "path": "/", "idempotency_header": header })),
            |_| Answer::empty(503),
        );
        let error = rig.run(Call { idempotency_key: key, ..rig.prepare(json!({})) }).unwrap_err();
        assert_eq!(error.details.retry_with_same_key, expected);
    }
}

#[test]
fn a_limit_is_named_with_its_value_and_its_option() {
    let limits = Limits { reply_bytes: 1 << 20, script_bytes: 16 << 20, ..Limits::default() };
    for (pack, code, expected) in [
        (reading(json!({ "path": "/" })), "upstream_error", "`--max-reply-mb`, is 1 MiB"),
        (
            script("return { text: 'a'.repeat(2 << 20) };"),
            "limit_exceeded",
            "is 2.0 MiB, and the limit, `--max-reply-mb`, is 1 MiB",
        ),
        (
            script("const all = []; for (;;) all.push('a'.repeat(1 << 20) + all.length);"),
            "action_memory_exceeded",
            "`--max-script-mb`, which is 16",
        ),
    ] {
        let rig = Rig::limited(pack, limits, |_| Answer::typed("text/plain", vec![b'a'; 2 << 20]));
        assert_refused(rig.call(json!({})), code, expected);
    }
}
