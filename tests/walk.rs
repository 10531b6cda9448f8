//! The README's walk, as it is written.

use crate::desk::{Desk, binary, repository};

const SEPARATOR: &str = "@@@@\n";

/// Each command of the README's `console` blocks, with the output shown below it.
fn steps(readme: &str) -> Vec<(&str, &str)> {
    let blocks = readme.split("```console").skip(1).map(|rest| rest.split_once("\n```").unwrap().0);
    let steps = blocks.flat_map(|block| block.split("\n$ ").skip(1));
    steps.map(|step| step.split_once('\n').unwrap_or((step, ""))).collect()
}

/// `…` stands for any text within its line.
fn line_matches(shown: &str, printed: &str) -> bool {
    match shown.split_once('…') {
        None => shown == printed,
        Some((start, shown)) => printed.strip_prefix(start).is_some_and(|rest| {
            (0..=rest.len()).filter_map(|at| rest.get(at..)).any(|rest| line_matches(shown, rest))
        }),
    }
}

#[test]
#[cfg(unix)]
fn the_readme_walk_prints_what_it_shows() {
    let readme = std::fs::read_to_string(repository("README.md")).unwrap();
    assert!(readme.contains("\ncargo run -- dev"));
    let mut desk = Desk::new();
    std::fs::create_dir_all(desk.path("target/debug")).unwrap();
    std::os::unix::fs::symlink(binary(), desk.path("target/debug/b3pack")).unwrap();
    std::os::unix::fs::symlink(repository("packs"), desk.path("packs")).unwrap();
    desk.serve("dev --listen 127.0.0.1:0");
    let scratch = desk.path("");
    desk.set("B3PACK_REGISTRY", "").set("TMPDIR", scratch.to_str().unwrap());

    let steps = steps(&readme);
    assert!(steps.len() >= 10);
    let run =
        |(command, _): &(&str, _)| format!("{command} || echo failed\nprintf '{SEPARATOR}'\n");
    let transcript =
        desk.shell(&format!("exec 2>&1\n{}", steps.iter().map(run).collect::<String>()));
    assert_eq!(transcript.matches(SEPARATOR).count(), steps.len());
    for ((command, shown), printed) in steps.iter().zip(transcript.split(SEPARATOR)) {
        let shown = format!("{shown}{}", if shown.starts_with("error") { "\nfailed" } else { "" });
        let same = shown.lines().count() == printed.lines().count()
            && shown
                .lines()
                .zip(printed.lines())
                .all(|(shown, printed)| line_matches(shown, printed));
        assert!(same, "$ {command}\n{printed}\nbut the README shows\n{shown}");
    }
}
