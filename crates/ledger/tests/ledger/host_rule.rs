use pack_ledger::StatusChange;
use pack_testkit::{TestPack, assert_refused, pack};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::Story;

fn wider(version: &str) -> TestPack {
    pack(version).host("cdn.example.com")
}

#[test]
fn versions_are_ordered_as_numbers_and_pre_releases_are_not_selected() {
    let story = Story::with_releases(&[&pack("1.9.0"), &pack("1.10.0"), &pack("2.0.0-rc.1")]);
    let resolved = ["1", "1.9", "2", "2.0.0-rc.1"].map(|selector| story.resolve(selector));
    assert_eq!(resolved, ["1.10.0", "1.9.0", "release_not_found", "2.0.0-rc.1"]);
}

#[test]
fn a_host_is_added_only_by_a_major() {
    for (before, refused) in [
        (vec![pack("1.0.0")], wider("1.1.0")),
        (vec![pack("1.0.0")], wider("1.1.0-rc.1")),
        (vec![pack("0.1.0")], wider("0.2.0")),
        (vec![wider("1.0.0"), pack("1.1.0")], wider("1.2.0")),
        (vec![pack("1.0.0")], pack("1.0.1").token_for(&["api.example.com"])),
        (vec![pack("1.0.0")], pack("1.0.1").with("hosts", ["*.example.com"])),
    ] {
        let mut story = Story::with_releases(&before.iter().collect::<Vec<_>>());
        assert_refused(story.release(&refused), "major_version_required", "example.com");
        story.release(&refused.with("version", "2.0.0")).unwrap();
    }
}

#[test]
fn a_backport_is_compared_with_its_own_baseline() {
    let mut story = Story::with_releases(&[&wider("1.2.0"), &pack("1.3.0")]);
    story.release(&wider("1.2.1")).unwrap();
    assert_eq!([story.resolve("1"), story.resolve("1.2")], ["1.3.0", "1.2.1"]);
}

#[test]
fn yanking_or_revoking_a_dropped_host_undoes_it() {
    for change in [StatusChange::Yank, StatusChange::Revoke] {
        let mut story = Story::with_releases(&[&wider("1.0.0"), &pack("1.1.0")]);
        story.mark(&pack("1.1.0"), 1, change).unwrap();
        story.release(&wider("1.1.1")).unwrap();
    }
}

#[test]
fn nothing_goes_below_a_lines_first_release_or_past_it_once_revoked() {
    let mut story = Story::with_releases(&[&wider("1.1.0-beta"), &pack("1.1.0")]);
    for version in ["1.0.0", "1.1.0-rc.1"] {
        assert_refused(story.release(&wider(version)), "version_below_line", "1.1.0");
    }
    story.mark(&pack("1.1.0"), 1, StatusChange::Revoke).unwrap();
    assert_refused(story.release(&wider("1.2.0")), "major_version_required", "cdn.example.com");
}

proptest! {
    #![proptest_config(Config { cases: 64, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Config::default() })]

    #[test]
    fn whoever_read_a_lines_first_release_has_seen_all_its_hosts(
        steps in prop::collection::vec((
            "[12]\\.[0-2]\\.[01](-rc)?",
            prop::sample::subsequence(vec!["a.example.com", "b.example.com", "c.example.com"], 0..=3),
            prop::sample::select(vec![None, Some(StatusChange::Yank), Some(StatusChange::Revoke)]),
        ), 1..14),
    ) {
        let (mut story, mut first_hosts) = (Story::new(), [None, None, None]);
        for (version, hosts, change) in steps {
            let release = pack(&version).with("hosts", hosts.clone());
            if story.release(&release).is_err() {
                continue;
            }
            let first = &mut first_hosts[release.statement().version.major() as usize];
            if !version.ends_with("-rc") {
                first.get_or_insert(hosts.clone());
            }
            prop_assert!(first.as_ref().is_none_or(|first| hosts.iter().all(|host| first.contains(host))));
            change.into_iter().for_each(|change| story.mark(&release, 1, change).unwrap());
        }
    }
}
