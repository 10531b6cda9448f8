use std::pin::pin;

use futures_util::FutureExt;
use pack_pool::{Permit, Pool};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn acquire_all(pool: &Pool, tenant: &str) -> Vec<Permit> {
    std::iter::from_fn(|| pool.acquire(tenant, 1).now_or_never()).collect()
}

#[test]
fn each_tenant_leaves_room_for_the_next() {
    let pool = Pool::new(64);
    let permits = ["a", "b", "c", "d"].map(|tenant| acquire_all(&pool, tenant));
    assert_eq!(permits.each_ref().map(Vec::len), [32, 16, 8, 4]);
    drop(permits);
    assert_eq!(pool.get_usage().used, 0);
}

#[test]
fn a_tenants_waiters_are_served_in_order() {
    let pool = Pool::new(8);
    let held = pool.acquire("a", 2).now_or_never();
    let (mut large, mut small) = (pin!(pool.acquire("a", 100)), pin!(pool.acquire("a", 1)));
    assert!(large.as_mut().now_or_never().is_none() && small.as_mut().now_or_never().is_none());
    assert_eq!(pool.get_usage().waiting_count, 2);
    drop(held);
    let large = large.now_or_never().unwrap();
    assert_eq!(pool.get_usage().used, 4);
    assert!(small.as_mut().now_or_never().is_none());
    drop(large);
    assert!(small.now_or_never().is_some());
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn growing_jobs_stay_within_the_limits_and_all_finish(
        steps in prop::collection::vec((0..12_usize, 0..120_usize), 0..200),
    ) {
        let pool = Pool::with_limits(200, 100, 60);
        let mut jobs = Vec::from_iter((0..12).map(|index| (pool.create_empty_permit(["a", "b", "c"][index % 3]), 0)));
        for (index, amount) in steps {
            if jobs[index].0.try_resize(amount) {
                jobs[index].1 = amount.min(60);
            }
            let get_used = |tenant| jobs.iter().skip(tenant).step_by(3).map(|job| job.1).sum::<usize>();
            prop_assert!((0..3).all(|tenant| get_used(tenant) <= 100));
            prop_assert_eq!(pool.get_usage().used, (0..3).map(get_used).sum::<usize>());
            prop_assert!(pool.get_usage().used <= 200);
        }
        while !jobs.is_empty() {
            let index = jobs.iter_mut().position(|job| job.0.try_resize(1000));
            jobs.remove(index.expect("deadlock"));
        }
    }
}
