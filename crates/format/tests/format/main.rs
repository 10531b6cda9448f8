mod archive;
mod hosts;
mod names;

/// Property tests draw the same cases in every run.
fn seeded() -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(3);
    proptest::test_runner::Config { rng_seed, failure_persistence: None, ..Default::default() }
}
