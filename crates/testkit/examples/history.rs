//! Prints the log entries of a busy registry, one a line, for the benchmark to load.
//!
//! `history KEY_FILE RELEASES PACKS` gives that many signed releases, spread over
//! `com.example/pack-0` and up. They have no archives.

use std::io::Write;

use pack_format::{Digest, Version};
use pack_ledger::{Entry, Envelope, ReleaseStatement, SecretKey};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, key_file, releases, packs] = &Vec::from_iter(std::env::args())[..] else {
        return Err("usage: history KEY_FILE RELEASES PACKS".into());
    };
    let key = SecretKey::from_pem(&std::fs::read_to_string(key_file)?)?;
    let (releases, packs): (u64, u64) = (releases.parse()?, packs.parse()?);
    let model = pack_testkit::pack("1.0.0")
        .host("cdn.example.com")
        .token_for(&["api.example.com"])
        .statement();
    let mut out = std::io::BufWriter::new(std::io::stdout().lock());
    for number in 0..releases {
        let release = ReleaseStatement {
            name: format!("com.example/pack-{}", number % packs).parse()?,
            version: Version::new(1, number / packs, 0),
            digest: Digest::of(&number.to_be_bytes()),
            ..model.clone()
        };
        let entry =
            Entry { time: pack_testkit::now(), envelope: Envelope::of(&release).signed(&key) };
        out.write_all(&[entry.to_bytes()?, b"\n".into()].concat())?;
    }
    Ok(out.flush()?)
}
