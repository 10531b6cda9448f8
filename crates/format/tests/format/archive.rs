use std::io::{Read, Write};

use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use pack_format::archive::{MAX_FILES, MAX_PACKED_BYTES};
use pack_format::{Archive, Pack, Result};
use pack_testkit::{assert_refused, pack};
use proptest::prelude::*;
use serde_json::json;
use tar::{EntryType, Header};

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn good_tar() -> Vec<u8> {
    let mut tar = Vec::new();
    GzDecoder::new(&pack("1.0.0").packed()[..]).read_to_end(&mut tar).unwrap();
    tar
}

fn read(packed: &[u8]) -> Result<Pack> {
    Archive::unpack(packed)?.read()
}

/// One empty entry as another tar writer makes it, and then `edit`ed.
fn entry(path: &str, edit: impl Fn(&mut Header)) -> Vec<u8> {
    let mut header = Header::new_ustar();
    header.as_old_mut().name[..path.len()].copy_from_slice(path.as_bytes());
    header.set_mode(0o644);
    header.set_size(0);
    header.set_entry_type(EntryType::Regular);
    edit(&mut header);
    header.set_cksum();
    header.as_bytes().to_vec()
}

#[test]
fn an_entry_that_is_not_a_plain_file_is_refused() {
    let of_type = |kind| entry("README.md", move |header| header.set_entry_type(kind));
    for (first, cause) in [
        (of_type(EntryType::Symlink), "not a regular file"),
        (of_type(EntryType::Link), "not a regular file"),
        (of_type(EntryType::Directory), "not a regular file"),
        (of_type(EntryType::XHeader), "not a regular file"),
        (of_type(EntryType::GNULongName), "not a regular file"),
        (entry("../x", |_| {}), "not a plain relative path"),
        (entry("/etc/x", |_| {}), "not a plain relative path"),
        (entry("actions\\x.json", |_| {}), "not a plain relative path"),
        (entry(".env", |_| {}), "not a plain relative path"),
        (entry("README.md", |header| header.set_mode(0o755)), "mode 644"),
    ] {
        assert_refused(read(&gzip(&[first, good_tar()].concat())), "archive_invalid", cause);
    }
}

#[test]
fn paths_are_sorted_and_differ_by_more_than_case() {
    let one_entry = |path: &str| {
        let mut tar = Vec::new();
        let packed =
            Archive::of_files(vec![(path.into(), b"{}".into())]).unwrap().compress().unwrap();
        GzDecoder::new(&packed[..]).take(1024).read_to_end(&mut tar).unwrap();
        tar
    };
    for (first, second, cause) in [
        ("schemas/Item.json", "schemas/item.json", "other letter case"),
        ("schemas/a.json", "schemas/a.json", "repeats another"),
        ("schemas/b.json", "schemas/a.json", "out of order"),
    ] {
        let tar = [one_entry(first), one_entry(second), vec![0; 1024]].concat();
        assert_refused(read(&gzip(&tar)), "archive_invalid", cause);
    }
}

#[test]
fn nothing_may_follow_the_archive() {
    let good = gzip(&good_tar());
    assert!(read(&good).is_ok());
    for (packed, cause) in [
        ([good.clone(), gzip(b"more")].concat(), "first gzip member"),
        ([good.clone(), vec![0]].concat(), "first gzip member"),
        (gzip(&[good_tar(), vec![0; 512]].concat()), "exactly two zero blocks"),
        (good[..good.len() - 1].to_vec(), "not intact gzip"),
        (good_tar(), "not intact gzip"),
        (Vec::new(), "not intact gzip"),
    ] {
        assert_refused(read(&packed), "archive_invalid", cause);
    }
}

#[test]
fn a_gibibyte_of_zeros_is_refused_at_the_limit() {
    // Flushed deflate blocks can be repeated. The stream never ends, so a reader that got to the
    // end would report another error.
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    let mut mebibyte = || {
        encoder.write_all(&vec![0; 1 << 20]).and_then(|()| encoder.flush()).unwrap();
        std::mem::take(encoder.get_mut())
    };
    let bomb = [mebibyte(), mebibyte().repeat(1023)].concat();
    assert_refused(read(&bomb), "limit_exceeded", "64 MiB unpacked");
    let signed = pack("1.0.0").statement();
    assert_refused(signed.read_archive(&bomb).map(drop), "digest_mismatch", "it is larger");
}

#[test]
fn sizes_and_counts_have_limits() {
    assert_refused(
        read(&vec![0; MAX_PACKED_BYTES as usize + 1]),
        "limit_exceeded",
        "16 MiB packed",
    );
    let files = (0..=MAX_FILES).map(|number| (format!("schemas/{number}.json"), Vec::new()));
    assert_refused(Archive::of_files(files.collect()).map(drop), "limit_exceeded", "20000 files");
    let hosts: Vec<_> = (0..=100).map(|number| format!("h{number}.example.com")).collect();
    assert_refused(
        read(&pack("1.0.0").with("hosts", hosts).packed()),
        "archive_invalid",
        "100 hosts",
    );
}

#[test]
fn documents_are_read_strictly() {
    let deep = format!("{}{}", "[".repeat(129), "]".repeat(129));
    let base = || pack("1.0.0");
    for (pack, code, cause) in [
        (
            base().file("schemas/a.json", r#"{"a":{"b":1,"\u0062":2}}"#),
            "archive_invalid",
            "repeated",
        ),
        (base().file("schemas/a.json", deep), "archive_invalid", "128 deep"),
        (base().without("pack.json"), "archive_invalid", "no pack.json"),
        (base().host("API.example.com"), "archive_invalid", "API.example.com"),
        (base().token_for(&["cdn.example.com"]), "archive_invalid", "not among the pack's hosts"),
        (base().action_with("connections", json!(["token"])), "archive_invalid", "no connection"),
        (base().with("sandbox", false), "upgrade_required", "sandbox"),
        (base().with("format", 2), "upgrade_required", "format 2"),
        (base().file("install.sh", "true"), "upgrade_required", "install.sh"),
    ] {
        assert_refused(read(&pack.packed()), code, cause);
    }
}

#[test]
fn another_tar_reader_finds_the_same_files() {
    let tar = good_tar();
    let mut reader = tar::Archive::new(&tar[..]);
    let found = reader.entries().unwrap().map(Result::unwrap).map(|mut entry| {
        let mut bytes = Vec::new();
        entry.read_to_end(&mut bytes).unwrap();
        (entry.path().unwrap().display().to_string(), bytes)
    });
    assert_eq!(found.collect::<Vec<_>>(), pack("1.0.0").files());
}

proptest! {
    #![proptest_config(proptest::test_runner::Config { cases: 2000, ..crate::seeded() })]

    /// So no two tars hold the same files, and the digest stands for the files.
    #[test]
    fn whatever_the_reader_takes_the_writer_would_write(at in any::<prop::sample::Index>(), byte: u8) {
        let mut tar = good_tar();
        *at.get_mut(&mut tar) = byte;
        let archive = Archive::unpack(&gzip(&tar)).unwrap();
        if let Ok(files) = archive.files() {
            let files = files.into_iter().map(|(file, bytes)| (file.to_string(), bytes.to_vec()));
            prop_assert_eq!(Archive::of_files(files.collect()).unwrap().digest(), archive.digest());
            _ = archive.read();
        }
    }
}
