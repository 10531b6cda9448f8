//! Only reads are sent twice.

use std::time::{Duration, Instant};

use pack_format::TookPlace;

use crate::rig::*;

fn failing_once(pack: TestPack, failure: fn() -> Answer) -> Rig {
    Rig::new(pack, move |heard| if heard.number == 0 { failure() } else { nothing(heard) })
}

#[test]
fn a_read_is_retried_after_a_passing_failure_and_only_then() {
    let read = || reading(json!({ "path": "/" }));
    for failure in [
        Answer::hang_up,
        || Answer::empty(503),
        || Answer::empty(503).header("content-encoding", "gzip").body("not gzip"),
        || Answer::empty(429),
    ] {
        assert_eq!(failing_once(read(), failure).sent(json!({})).number, 1);
    }
    for failure in [
        || Answer::empty(404),
        || Answer::empty(403).header("x-ratelimit-remaining", "9").header("x-ratelimit-reset", "1"),
    ] {
        assert_eq!(code(&failing_once(read(), failure).call(json!({}))), "upstream_error");
    }
    let down = Rig::new(read(), |_| Answer::empty(502));
    assert_refused(down.call(json!({})), "upstream_error", "502");
    assert_eq!(down.mock.heard().len(), 4);
}

#[test]
fn a_403_or_400_with_rate_limit_headers_is_waited_out() {
    let spent = || {
        Answer::empty(403).header("x-ratelimit-remaining", "0").header("x-ratelimit-reset", "0.5")
    };
    for failure in [spent, || Answer::empty(400).header("retry-after", "0.5")] {
        let started = Instant::now();
        assert_eq!(
            failing_once(reading(json!({ "path": "/" })), failure).sent(json!({})).number,
            1
        );
        assert!(started.elapsed() >= Duration::from_millis(500));
    }
}

#[test]
fn a_wait_past_the_time_limit_is_handed_to_the_caller() {
    let rig = failing_once(reading(json!({ "path": "/" })), || {
        Answer::empty(429).header("retry-after", "120")
    });
    let error = rig.call(json!({})).unwrap_err();
    assert_eq!(
        (error.code.as_str(), error.details.retry_after_ms),
        ("upstream_error", Some(120_000))
    );
}

#[test]
fn a_write_is_never_sent_twice_and_its_error_says_what_is_known() {
    let cases: [(fn() -> Answer, _); 3] = [
        (Answer::hang_up, Some(TookPlace::Maybe)),
        (|| Answer::empty(503), Some(TookPlace::Maybe)),
        (|| Answer::empty(429), None),
    ];
    for ((failure, took_place), method) in
        cases.into_iter().flat_map(|case| ["PUT", "GET"].map(|it| (case, it)))
    {
        // The failure comes on a pooled connection, where HTTP clients like to try again.
        let rig = Rig::new(writing(json!({ "method": method, "path": "/" })), move |heard| {
            if heard.number == 1 { failure() } else { nothing(heard) }
        });
        rig.output(json!({}));
        let error = rig.call(json!({})).unwrap_err();
        assert_eq!(
            (error.code.as_str(), error.details.effect_took_place),
            ("upstream_error", took_place)
        );
        assert_eq!(rig.mock.heard().len(), 2);
    }
}

#[test]
fn a_service_that_never_answers_meets_the_time_limit() {
    let rig = Rig::new(
        writing(json!({ "method": "POST", "path": "/" })).action_with("timeout_ms", 300),
        |_| {
            std::thread::sleep(Duration::from_secs(600));
            Answer::hang_up()
        },
    );
    assert_refused(
        rig.call(json!({})),
        "action_timeout",
        "300 ms; the action's effect may have taken place",
    );
}
