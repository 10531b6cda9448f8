use futures_util::FutureExt;

use super::*;
use crate::calls::RateLimiter;

on_both_databases!(
    the_rate_limit_holds_in_any_sixty_seconds,
    an_answer_is_replayed_for_a_day,
    a_cancelled_usage_write_is_counted_once
);

fn the_rate_limit_holds_in_any_sixty_seconds(backend: Backend) {
    run_async(async {
        let (database, _directory) = open_database(backend).await;
        let (clock, [org, other]) = (
            Clock::stopped_at(UNIX_EPOCH + 59 * SECOND),
            ["acme", "other"].map(|name| name.parse().unwrap()),
        );
        let replica_count = if database.is_shared { 2 } else { 1 };
        let replicas = Vec::from_iter(
            (0..replica_count).map(|_| RateLimiter::new(database.clone(), clock.clone(), 10)),
        );
        let count_allowed = async || {
            let outcomes = futures_util::future::join_all(
                replicas.iter().cycle().take(30).map(|limiter| limiter.consume(&org)),
            )
            .await;
            outcomes.iter().filter(|outcome| outcome.is_ok()).count()
        };
        assert_eq!(count_allowed().await, 10);
        clock.advance(2 * SECOND);
        assert_eq!(count_allowed().await, 0);
        assert_eq!(
            replicas[0].consume(&org).await.unwrap_err().details.retry_after_ms,
            Some(58_000)
        );
        replicas[0].consume(&other).await.unwrap();
        clock.advance(58 * SECOND);
        assert_eq!(count_allowed().await, 10);
    });
}

fn an_answer_is_replayed_for_a_day(backend: Backend) {
    run_async(async {
        let fixture = Fixture::open_with(
            backend,
            &pack_testkit::pack("1.0.0"),
            Limits::default(),
            echo_request_number,
        )
        .await;
        for (hours, expected_number) in [(0, 0), (23, 0), (2, 1)] {
            fixture.clock.advance(Duration::from_hours(hours));
            fixture.node.prune().await.unwrap();
            assert_eq!(
                fixture.call(&fixture.owner, Some("key")).await.unwrap()["output"]["number"],
                expected_number
            );
        }
    });
}

fn a_cancelled_usage_write_is_counted_once(backend: Backend) {
    run_async(async {
        let fixture = Fixture::open_with(
            backend,
            &pack_testkit::pack("1.0.0"),
            Limits::default(),
            echo_request_number,
        )
        .await;
        let usage = &fixture.node.calls.usage;
        for _ in 0..3 {
            fixture.call(&fixture.owner, None).await.unwrap();
            // One poll hands the write to the committer, and nobody hears the outcome.
            _ = usage.flush().now_or_never();
        }
        assert_eq!(
            to_json(usage.get_usage(&fixture.owner, 0..=i64::MAX, "", 10).await)["actions.call"],
            3
        );
    });
}
