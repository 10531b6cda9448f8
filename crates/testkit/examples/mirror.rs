//! Writes `DIR/mirror` and `DIR/trust.toml`: a registry of `com.example/pack-N`, whose versions are `1.0.N`.
//!
//! usage: mirror DIR PACK_COUNT VERSION_COUNT PATTERN_COUNT

use std::path::PathBuf;

use pack_testkit::{Mirror, action, pack};
use serde_json::json;

fn main() {
    let arguments = Vec::from_iter(std::env::args().skip(1));
    let directory = PathBuf::from(&arguments[0]);
    let [pack_count, version_count, pattern_count] =
        [1, 2, 3].map(|index| arguments[index].parse::<usize>().unwrap());
    let mut mirror = Mirror::claimed();
    for (pack_index, patch) in
        (0..pack_count).flat_map(|index| (0..version_count).map(move |patch| (index, patch)))
    {
        let mut action = action();
        for index in 0..pattern_count {
            action["input_schema"]["properties"][format!("p{index}")] =
                json!({ "type": "string", "pattern": format!("^{patch}-{index}[a-z]+$") });
        }
        mirror.release(
            &pack(&format!("1.0.{patch}"))
                .with("name", format!("com.example/pack-{pack_index}"))
                .action("get-item", action),
        );
    }
    mirror.write(&directory.join("mirror"));
    std::fs::write(directory.join("trust.toml"), Mirror::trust_file()).unwrap();
}
