use std::path::{Path, PathBuf};

use pack_ledger::StatusChange;
use pack_testkit::statements::{signed, status};
use pack_testkit::{assert_refused, pack};
use pack_verifier::Subject;

use crate::{Node, tracker};

fn files(dir: &Path) -> Vec<PathBuf> {
    let paths = dir.read_dir().unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files(&path) } else { vec![path] }).collect()
}

#[test]
fn a_changed_file_is_noticed_and_fetched_again() {
    let damages: [fn(&Path, Vec<u8>); 4] = [
        |path, _| std::fs::remove_file(path).unwrap(),
        |path, bytes| std::fs::write(path, &bytes[..bytes.len() / 2]).unwrap(),
        |path, _| std::fs::write(path, "").unwrap(),
        |path, mut bytes| {
            bytes.iter_mut().rev().nth(20).into_iter().for_each(|byte| *byte ^= 1);
            std::fs::write(path, bytes).unwrap();
        },
    ];
    let node = Node::with_releases(&[&pack("1.0.0"), &pack("1.0.1")]);
    node.registry().append(signed(&status(&pack("1.0.1"), 1, StatusChange::Revoke), &["owner"]));
    assert_eq!(node.version("1"), "1.0.0");
    let paths = files(node.cache.path());
    assert!(paths.len() >= 6);
    for (path, damage) in paths.iter().flat_map(|path| damages.map(|damage| (path, damage))) {
        for log_grows in [false, true] {
            damage(path, std::fs::read(path).unwrap());
            let size = node.registry().log.size();
            node.registry().pad_to(size + u64::from(log_grows));
            let loaded =
                node.fetch("1").unwrap_or_else(|error| panic!("{}: {error}", path.display()));
            assert_eq!(loaded.archive().digest(), pack("1.0.0").archive().digest());
            assert_refused(node.fetch("1.0.1"), "release_revoked", "a mistake");
        }
    }
}

#[test]
fn a_warm_load_asks_the_registry_for_nothing() {
    let node = Node::with_releases(&[&pack("1.0.0")]);
    node.fetch("1").unwrap();
    node.requests();
    node.start().load(&tracker("1")).unwrap();
    assert_eq!(node.requests(), [""; 0]);
}

#[test]
fn verifiers_share_a_cache_and_each_learns_what_changed() {
    let node = Node::with_releases(&[&pack("1.0.0")]);
    let idle = node.start();
    idle.sync().unwrap();
    std::thread::scope(|scope| {
        for major in 2..10 {
            let node = &node;
            scope.spawn(move || {
                node.registry().release(&pack(&format!("{major}.0.0")));
                assert_eq!(node.version(&major.to_string()), format!("{major}.0.0"));
            });
        }
    });
    assert!(idle.sync().unwrap().changed.contains(&Subject::Pack(tracker("1").pack)));
    assert_eq!(idle.log_of(&tracker("1").pack).unwrap().history().releases().count(), 9);
}
