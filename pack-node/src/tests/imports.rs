use std::path::{Path, PathBuf};

fn list_files(path: &Path) -> Vec<PathBuf> {
    match path.read_dir() {
        Ok(entries) => entries.flat_map(|entry| list_files(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.with_extension("rs")],
    }
}

#[test]
fn each_module_imports_only_those_declared_before_it() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let declarations = include_str!("../lib.rs")
        .lines()
        .filter_map(|line| line.trim_start_matches("pub ").strip_prefix("mod ")?.strip_suffix(';'));
    let modules = Vec::from_iter(declarations.filter(|name| *name != "tests"));
    assert!(modules.len() > 10);
    for (index, module) in modules.iter().enumerate() {
        for file in list_files(&source.join(module)) {
            for path in std::fs::read_to_string(&file).unwrap().split("crate::").skip(1) {
                let name = path.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap();
                assert!(
                    name == "lock" || modules[..=index].contains(&name),
                    "{} imports `crate::{name}`",
                    file.display()
                );
            }
        }
    }
}
