mod host_rule;
mod keys;
mod merkle;
mod outside;
mod signatures;

use pack_format::Result;
use pack_ledger::{Entry, Envelope, History, Ledger, Signatures, StatusChange};
use pack_testkit::statements::{self, signed};
use pack_testkit::{TestPack, origin};

/// A ledger in which `com.example` is claimed.
struct Story {
    ledger: Ledger,
    size: u64,
}

impl Story {
    fn new() -> Self {
        let mut story = Self { ledger: Ledger::new(origin()), size: 0 };
        story.apply(signed(&statements::root(), &["root"])).unwrap();
        story.apply(signed(&statements::keys(1), &["root"])).unwrap();
        story
    }

    fn with_releases(packs: &[&TestPack]) -> Self {
        let mut story = Self::new();
        packs.iter().for_each(|pack| story.release(pack).unwrap());
        story
    }

    fn apply(&mut self, envelope: Envelope) -> Result<()> {
        self.size += 1;
        self.ledger.apply(self.size - 1, &Entry { time: 0, envelope }, Signatures::Check)
    }

    fn release(&mut self, pack: &TestPack) -> Result<()> {
        self.apply(pack.signed_by("publisher"))
    }

    fn mark(&mut self, pack: &TestPack, sequence: u64, change: StatusChange) -> Result<()> {
        self.apply(signed(&statements::status(pack, sequence, change), &["owner"]))
    }

    fn history(&self) -> Result<&History> {
        self.ledger.history(&"com.example/tracker".parse()?).map(Option::unwrap)
    }

    /// The version that a selector loads, or the code of the refusal.
    fn resolve(&self, selector: &str) -> String {
        let release = self.history().and_then(|history| history.resolve(&selector.parse()?));
        release.map_or_else(|error| error.code.to_string(), |release| release.version.to_string())
    }
}
