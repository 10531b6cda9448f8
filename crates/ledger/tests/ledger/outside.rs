//! Independent implementations agree with our tree, tiles and checkpoints.

use base64::prelude::{BASE64_STANDARD, Engine};
use pack_format::Digest;
use pack_ledger::tile::Tile;
use pack_ledger::tree::TileHashes;
use pack_ledger::{Checkpoint, Log, proof};
use pack_testkit::{ORIGIN, assert_refused, key, origin};
use signed_note::{Note, StandardVerifier, VerifierList};
use tlog_tiles::{Hash, HashReader};

#[derive(Default)]
struct Theirs(Vec<Hash>);

impl HashReader for Theirs {
    fn read_hashes(&self, indexes: &[u64]) -> Result<Vec<Hash>, tlog_tiles::Error> {
        Ok(indexes.iter().map(|index| self.0[*index as usize]).collect())
    }
}

fn both_logs(size: u64) -> (Log, Theirs) {
    let (mut ours, mut theirs) = (Log::default(), Theirs::default());
    for index in 0..size {
        let entry = format!("entry {index}");
        ours.append(entry.as_bytes()).unwrap();
        let hashes = tlog_tiles::stored_hashes(index, entry.as_bytes(), &theirs).unwrap();
        theirs.0.extend(hashes);
    }
    (ours, theirs)
}

#[test]
fn tlog_tiles_computes_the_same_roots_proofs_and_tiles() {
    const SIZE: u64 = 70_000;
    let (ours, theirs) = both_logs(SIZE);
    let root = Hash(ours.head().root.0);
    for size in (1..20).chain([255, 256, 257, 511, 4097, 65_535, 65_536, 65_537, SIZE]) {
        let old_root = tlog_tiles::tree_hash(size, &theirs).unwrap();
        assert_eq!(ours.root_of(0..size).unwrap(), Digest(old_root.0), "size {size}");
        let proof = proof::consistency(&ours, size, SIZE).unwrap();
        let proof: Vec<_> = proof.iter().map(|hash| Hash(hash.0)).collect();
        tlog_tiles::check_tree(&proof, SIZE, root, size, old_root).unwrap();
    }
    for (level, index) in [(0, 0), (0, 273), (1, 0), (1, 1), (2, 0)] {
        let tile = Tile::in_log(Some(level), index, SIZE);
        let expected = (0..tile.width).flat_map(|at| {
            theirs.0[tlog_tiles::stored_hash_index(8 * level as u8, 256 * index + at) as usize].0
        });
        assert_eq!(ours.tile(tile).unwrap(), expected.collect::<Vec<_>>(), "{tile}");
    }
}

#[test]
fn signed_note_verifies_our_checkpoint() {
    let (log, log_key) = (both_logs(5).0, key("log"));
    let checkpoint = Checkpoint::sign(&origin(), log.head(), 1_800_000_000, &log_key);

    let typed_key = [&[1], &log_key.public().as_bytes()[..]].concat();
    let id = signed_note::key_id(ORIGIN, &typed_key);
    let verifier = format!("{ORIGIN}+{id:08x}+{}", BASE64_STANDARD.encode(&typed_key));
    let known = VerifierList::new(vec![Box::new(StandardVerifier::new(&verifier).unwrap())]);
    let note = Note::from_bytes(checkpoint.note.as_bytes()).unwrap();
    let (verified, unknown) = note.verify(&known).unwrap();
    assert_eq!((verified.len(), unknown.len()), (1, 1));

    let parsed = tlog_tiles::Checkpoint::from_bytes(note.text()).unwrap();
    assert_eq!((parsed.origin(), parsed.size(), parsed.hash().0), (ORIGIN, 5, log.head().root.0));
}

#[test]
fn a_hundred_lines_of_unknown_keys_are_ignored() {
    let signed = Checkpoint::sign(&origin(), Log::default().head(), 1, &key("log"));
    let with_lines = |count| {
        let note = signed.note.clone() + &"\u{2014} witness.example AAAAAAAA\n".repeat(count);
        Checkpoint::verify(note.as_bytes(), &origin(), &key("log").public())
    };
    assert_eq!(with_lines(100).unwrap().head, signed.head);
    assert_refused(with_lines(101), "log_invalid", "malformed");
}

#[test]
fn tile_paths_are_those_of_the_specification() {
    let tile = Tile { level: Some(0), index: 1_234_067, width: 8 };
    assert_eq!(tile.to_string(), "0/x001/x234/067.p/8");
    assert_eq!(Tile::parse("entries/005"), Some(Tile { level: None, index: 5, width: 256 }));
    for other_spelling in ["0/5", "0/x000/005", "00/005", "0/005.p/256", "0/005.p/0", "64/000"] {
        assert_eq!(Tile::parse(other_spelling), None, "{other_spelling}");
    }
}
