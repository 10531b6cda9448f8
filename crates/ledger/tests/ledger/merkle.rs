//! The proof vectors of transparency-dev/merkle.

use std::path::{Path, PathBuf};

use base64::prelude::{BASE64_STANDARD, Engine};
use pack_format::Digest;
use pack_ledger::proof::{Head, shows_consistency};
use serde_json::Value;

fn files(dir: &Path) -> Vec<PathBuf> {
    let paths = dir.read_dir().unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files(&path) } else { vec![path] }).collect()
}

/// `None` for a value that is not a SHA-256 hash, which our types cannot hold.
fn hash(value: &Value) -> Option<Digest> {
    BASE64_STANDARD.decode(value.as_str()?).ok()?.try_into().ok().map(Digest)
}

fn head(size: &Value, root: &Value) -> Option<Head> {
    Some(Head { size: size.as_u64()?, root: hash(root)? })
}

fn run(verify: impl Fn(&Value, &[Digest]) -> Option<bool>) {
    let (mut accepted, mut refused) = (0, 0);
    for path in files(&pack_testkit::data("suites/merkle/consistency")) {
        let case: Value = serde_json::from_slice(&std::fs::read(&path).unwrap()).unwrap();
        let proof: Option<Vec<_>> =
            case["proof"].as_array().into_iter().flatten().map(hash).collect();
        let Some(holds) = proof.and_then(|proof| verify(&case, &proof)) else { continue };
        assert_eq!(holds, case["wantErr"] == false, "{}", path.display());
        *if holds { &mut accepted } else { &mut refused } += 1;
    }
    println!("{accepted} accepted, {refused} refused");
    assert!(accepted >= 5 && refused >= 50);
}

#[test]
#[ignore = "needs B3PACK_TEST_DATA"]
fn consistency_proofs() {
    run(|case, proof| {
        let (old, new) =
            (head(&case["size1"], &case["root1"])?, head(&case["size2"], &case["root2"])?);
        Some(shows_consistency(proof, old, new))
    });
}
