#![no_main]

use pack_ledger::Checkpoint;

/// That of the stored registry, whose checkpoint is the seed.
const LOG_KEY: &str = "ed25519:mnv0/exRIJ9mAU8pOBd1Z1ORzwXb8mXK3fNI0bbdQ98=";

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let (origin, key) = ("packs.example.com".parse().unwrap(), LOG_KEY.parse().unwrap());
    if let Ok(checkpoint) = Checkpoint::verify(input, &origin, &key) {
        assert_eq!(checkpoint.head.size, 9, "a changed checkpoint was accepted");
    }
});
