//! The log is changed on the way, rolled back or forked.

use pack_format::Digest;
use pack_ledger::{RootStatement, StatusChange};
use pack_testkit::statements::{role, root, signed, status};
use pack_testkit::{Mirror, assert_refused, code, key, pack};

use crate::{Node, tracker};

#[test]
fn one_changed_byte_is_refused_and_the_next_honest_sync_works() {
    for size in [1, 255, 256, 257, 70_000] {
        let mut mirror = Mirror::with_root(signed(&root(), &["root"]));
        let node = Node::following(mirror.pad_to(size).clone());
        let (verifier, bundles) = (node.start(), mirror.tiles(None));
        let picked = [0, bundles.len() / 2, bundles.len() - 1].map(|at| bundles[at].as_str());
        for path in picked.into_iter().chain(["log/checkpoint"]) {
            let honest = mirror.get(path).unwrap();
            let step = match path {
                "log/checkpoint" => 1,
                _ => honest.len().div_ceil(if size > 1000 { 2 } else { 40 }),
            };
            for at in (0..honest.len()).rev().step_by(step).chain([0, 1]) {
                let mut changed = honest.clone();
                changed[at] ^= 1;
                node.registry().files = [(path.to_owned(), changed)].into();
                let refusal = code(&verifier.sync());
                let expected = ["log_invalid", "signature_invalid", "origin_mismatch"];
                assert!(expected.contains(&refusal), "{refusal}: byte {at} of {path}, size {size}");
            }
        }
        node.registry().files.clear();
        assert_eq!(verifier.sync().unwrap().size, size);
    }
}

#[test]
fn no_entry_can_be_left_out_or_moved() {
    let node = Node::with_releases(&[&pack("1.0.0"), &pack("1.0.1"), &pack("1.0.2")]);
    let honest = node.registry().clone();
    let entries = Vec::from_iter(honest.log.entries(0..5));
    let bundle = |order: &[usize]| {
        let framed =
            |at: &usize| [&(entries[*at].len() as u16).to_be_bytes(), entries[*at]].concat();
        order.iter().flat_map(framed).collect()
    };
    for (order, expected) in [
        (&[0, 1, 2, 4, 3][..], "log_invalid"),
        (&[0, 1, 2, 4], "log_invalid"),
        (&[0, 1, 2, 4, 4], "log_invalid"),
        (&[0, 1, 2, 3, 4], "ok"),
    ] {
        node.registry().files.insert("log/tile/entries/000.p/5".into(), bundle(order));
        assert_eq!(code(&node.start().sync()), expected, "{order:?}");
    }
}

#[test]
fn damage_on_the_way_is_never_taken_for_a_fork() {
    let node = Node::with_releases(&[&pack("1.0.0")]);
    assert_eq!(node.version("1"), "1.0.0");
    let honest = node.registry().release(&pack("1.0.1")).pad_to(300).clone();
    for path in ["log/tile/entries/000", "log/tile/entries/001.p/44"] {
        let mut changed = honest.get(path).unwrap();
        changed[5] ^= 1;
        node.registry().files.insert(path.into(), changed);
        node.registry().files.insert("log/tile/0/000".into(), vec![7; 256 * 32]);
        assert_refused(node.start().sync(), "log_invalid", "do not add up");
        *node.registry() = honest.clone();
    }
    assert_eq!(node.version("1"), "1.0.1");
}

#[test]
fn a_rollback_does_not_bring_back_a_revoked_release() {
    let node = Node::with_releases(&[&pack("1.0.0"), &pack("1.0.1")]);
    let mut before = node.registry().clone();
    node.registry().append(signed(&status(&pack("1.0.1"), 1, StatusChange::Revoke), &["owner"]));
    assert_eq!(node.version("1"), "1.0.0");

    before.time += 60;
    *node.registry() = before;
    let synced = node.start().sync().unwrap();
    assert_eq!((synced.behind, synced.size), (true, 5));
    assert_refused(node.fetch("1.0.1"), "release_revoked", "a mistake");
}

#[test]
fn a_fork_is_refused_for_good_with_both_checkpoints_saved() {
    for (held_size, offered_size) in [(4, 4), (300, 4), (4, 5), (256, 257), (300, 700)] {
        let node = Node::with_releases(&[&pack("1.0.0")]);
        let mut other = node.registry().clone();
        let honest = node.registry().release(&pack("1.0.1")).pad_to(held_size).clone();
        assert_eq!(node.version("1"), "1.0.1");

        *node.registry() = other.release(&pack("1.0.2")).pad_to(offered_size).clone();
        assert_refused(node.start().sync(), "log_forked", "fork-0-offered");
        let saved = ["fork-0-held", "fork-0-offered"]
            .map(|name| std::fs::read(node.log_dir().join(name)).ok());
        assert_eq!(saved, [&honest, &other].map(|side| side.get("log/checkpoint")));

        *node.registry() = honest;
        assert_refused(node.start().sync(), "log_forked", "contradict");
        assert_eq!(
            node.start().load(&tracker("1")).unwrap().to_string(),
            "com.example/tracker 1.0.1"
        );
    }
}

#[test]
fn another_registry_under_the_same_name_is_not_trusted() {
    let theirs = RootStatement { root: role(&["stranger"], 1), ..root() };
    let node = Node::following(Mirror::with_root(signed(&theirs, &["stranger"])));
    assert_refused(node.start().sync(), "root_untrusted", "trust file");

    let node = Node::with_releases(&[]);
    node.registry().log_key = key("stranger");
    assert_refused(node.start().sync(), "signature_invalid", "log key");
}

#[test]
fn a_new_root_is_followed_and_the_old_log_key_is_then_worthless() {
    let node = Node::with_releases(&[&pack("1.0.0")]);
    assert_eq!(node.version("1"), "1.0.0");
    let mut stolen = node.registry().clone();
    let next = RootStatement {
        sequence: 2,
        previous: Some(Digest::of(&stolen.roots[0].payload)),
        root: role(&["new root"], 1),
        log_key: key("new log").public(),
        ..root()
    };
    let rotate = |signers: &[&str]| {
        let mut mirror = stolen.clone();
        mirror.append(signed(&next, signers)).roots.push(signed(&next, signers));
        mirror.release(&pack("1.0.1")).log_key = key("new log");
        *node.registry() = mirror;
    };
    for alone in ["root", "new root"] {
        rotate(&[alone]);
        assert_refused(node.start().sync(), "key_not_authorized", "root keys");
    }
    rotate(&["root", "new root"]);
    assert_eq!(node.version("1"), "1.0.1");

    *node.registry() = stolen.release(&pack("1.0.2")).pad_to(20).clone();
    assert!(node.start().sync().unwrap().behind);
    assert_eq!(node.version("1"), "1.0.1");
}
