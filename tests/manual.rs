//! Files that are generated from the code. `B3PACK_BLESS=1` writes them again.

use pack_format::Code;
use serde_json::Value;

use crate::desk::{Desk, repository};

#[track_caller]
pub fn assert_generated(path: &str, text: &str) {
    if std::env::var_os("B3PACK_BLESS").is_some() {
        std::fs::write(repository(path), text).unwrap();
    }
    let saved = std::fs::read_to_string(repository(path)).unwrap_or_default();
    assert!(saved == text, "{path} is out of date: run this test with B3PACK_BLESS=1");
}

#[test]
fn the_schemas_are_those_of_the_types() {
    let desk = Desk::new();
    desk.ok("schemas schemas");
    let generated = desk.snapshot("schemas");
    for name in generated.keys() {
        assert_generated(&format!("schemas/{name}"), &desk.read(&format!("schemas/{name}")));
    }
    assert_eq!(repository("schemas").read_dir().unwrap().count(), generated.len());
}

#[test]
fn an_editor_with_the_schemas_takes_real_packs_and_marks_mistakes() {
    let desk = Desk::new();
    desk.ok("init new --name com.example/new");
    let [manifests, actions] = ["new/pack.yaml", "new/actions/get-item.yaml"].map(|file| {
        let text = desk.read(file);
        let named = text.lines().next().unwrap().split_once("$schema=").unwrap().1;
        let schema = std::fs::read(desk.path(file).with_file_name(named)).unwrap();
        jsonschema::validator_for(&serde_json::from_slice(&schema).unwrap()).unwrap()
    });
    for dir in ["tests/fixtures/sample", "packs/github", "packs/jira", "packs/slack"] {
        let pack = pack_source::Source::read(&repository(dir)).unwrap().pack;
        let documents = pack.actions.values().map(|action| (&actions, serde_json::json!(action)));
        for (schema, mut document) in
            documents.chain([(&manifests, serde_json::json!(pack.manifest))])
        {
            schema.validate(&document).unwrap();
            document["titel"] = Value::from("A misspelt key");
            assert!(!schema.is_valid(&document));
        }
    }
}

#[test]
fn the_manual_lists_every_error_code() {
    let page = std::fs::read_to_string(repository("docs/errors.md")).unwrap();
    let (introduction, _) = page.split_once("| Code |").unwrap();
    let rows = Code::ALL.iter().map(|(code, meaning)| format!("| `{code}` | {meaning} |\n"));
    let table = format!("| Code | Meaning |\n|---|---|\n{}", rows.collect::<String>());
    assert_generated("docs/errors.md", &format!("{introduction}{table}"));
}

#[test]
fn the_manual_explains_every_rule() {
    let page = std::fs::read_to_string(repository("docs/lint.md")).unwrap();
    let (introduction, _) = page.split_once("### ").unwrap();
    let rules = Desk::new().ok("explain --format markdown").out;
    assert_generated("docs/lint.md", &format!("{introduction}{rules}"));
}
