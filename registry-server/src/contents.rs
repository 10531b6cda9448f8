//! Archives, opened for the routes and pages that describe them.

use std::sync::Arc;

use pack_check::{Change, Diff};
use pack_format::{Archive, Code, Digest, Error, Pack, Result};
use pack_ledger::ReleaseStatement;
use pack_review::HostUses;
use pack_service::cache::{BySize, Weighed, by_size};
use quick_cache::sync::Cache;
use tokio::sync::Semaphore;

use crate::checker::{Job, PackedRelease, READERS};
use crate::{Registry, blocking};

const CONTENTS_BYTES: u64 = 32 << 20;
const CARDS_BYTES: u64 = 8 << 20;
const DIFFS_BYTES: u64 = 8 << 20;
const USES_BYTES: u64 = 16 << 20;
/// Anyone can ask for this work, so it must leave room for the log and for publishers.
pub const JOBS_AT_ONCE: usize = 2;

pub struct Contents {
    pub archive: Archive,
    pub pack: Pack,
}

/// What a list of packs shows of one.
#[derive(Default)]
pub struct Card {
    pub title: String,
    pub description: String,
    pub keywords: String,
    pub actions: usize,
}

pub struct Uses(pub HostUses);

/// The changes from one release to another.
pub struct Changes(pub Diff);

pub struct Shelf {
    diffs: Cache<(Digest, Digest), Arc<Changes>, BySize>,
    uses: Cache<Digest, Arc<Uses>, BySize>,
    contents: Cache<Digest, Arc<Contents>, BySize>,
    cards: Cache<Digest, Arc<Card>, BySize>,
    jobs: Arc<Semaphore>,
}

impl Default for Shelf {
    fn default() -> Self {
        let jobs = Semaphore::new(JOBS_AT_ONCE).into();
        Self {
            contents: by_size(CONTENTS_BYTES),
            cards: by_size(CARDS_BYTES),
            diffs: by_size(DIFFS_BYTES),
            uses: by_size(USES_BYTES),
            jobs,
        }
    }
}

impl Weighed for Contents {
    fn bytes(&self) -> u64 {
        2 * self.archive.size()
    }
}

impl Weighed for Card {
    fn bytes(&self) -> u64 {
        (size_of::<Card>() + self.title.len() + self.description.len() + self.keywords.len()) as u64
    }
}

impl Weighed for Uses {
    fn bytes(&self) -> u64 {
        self.0.bytes() as u64
    }
}

impl Weighed for Changes {
    fn bytes(&self) -> u64 {
        let get_text_bytes = |change: &Change| {
            change.message.len()
                + change.location.pointer.len()
                + change.breaks.as_ref().map_or(0, String::len)
        };
        (size_of::<Self>()
            + self
                .0
                .changes
                .iter()
                .map(|change| size_of::<Change>() + get_text_bytes(change))
                .sum::<usize>()) as u64
    }
}

impl Registry {
    /// Runs a reader's costly work, a few at a time. A reader who hangs up does not free its place.
    pub(crate) async fn work<T: Send + 'static>(
        &self,
        job: impl FnOnce() -> T + Send + 'static,
    ) -> T {
        let permit = self.shelf.jobs.clone().acquire_owned().await;
        blocking(move || (job(), permit).0).await
    }

    pub(crate) async fn contents(&self, release: &ReleaseStatement) -> Result<Arc<Contents>> {
        self.shelf.contents.get_or_insert_async(&release.digest, self.open_stored(release)).await
    }

    pub(crate) async fn card(&self, release: &ReleaseStatement) -> Result<Arc<Card>> {
        let read = async {
            let Pack { manifest, actions, .. } = &self.open_stored(release).await?.pack;
            Ok(Arc::new(Card {
                title: clipped(&manifest.title),
                description: clipped(&manifest.description),
                keywords: clipped(&manifest.keywords.join(" ")),
                actions: actions.len(),
            }))
        };
        self.shelf.cards.get_or_insert_async(&release.digest, read).await
    }

    pub(crate) async fn host_uses(&self, release: &ReleaseStatement) -> Result<Arc<Uses>> {
        let read = async {
            let contents = self.open_stored(release).await?;
            Ok(self.work(move || Uses(HostUses::of(&contents.pack))).await.into())
        };
        self.shelf.uses.get_or_insert_async(&release.digest, read).await
    }

    pub(crate) async fn compute_changes(
        &self,
        old: &ReleaseStatement,
        new: &ReleaseStatement,
    ) -> Result<Arc<Changes>> {
        let compute = async {
            let (old, new) = (self.read_packed(old).await?, self.read_packed(new).await?);
            Ok(Arc::new(Changes(Diff {
                changes: self.checker.run(READERS, Job::Diff { old, new }).await?,
            })))
        };
        self.shelf.diffs.get_or_insert_async(&(old.digest, new.digest), compute).await
    }

    pub(crate) async fn read_packed(&self, release: &ReleaseStatement) -> Result<PackedRelease> {
        Ok(PackedRelease::new(release, self.stored(release).await?))
    }

    async fn open_stored(&self, release: &ReleaseStatement) -> Result<Arc<Contents>> {
        let (packed, statement) = (self.stored(release).await?, release.clone());
        let opened = self.work(move || statement.read_archive(&packed)).await;
        let (archive, pack) = opened.map_err(|_| lost(release, "is damaged"))?;
        Ok(Arc::new(Contents { archive, pack }))
    }

    pub(crate) async fn stored(&self, release: &ReleaseStatement) -> Result<bytes::Bytes> {
        self.blobs.get(release.digest).await?.ok_or_else(|| lost(release, "is missing"))
    }
}

/// One pack must not make the catalog heavy for everyone.
fn clipped(text: &str) -> String {
    const MAX_CHARS: usize = 500;
    pack_format::text::clipped(text, MAX_CHARS)
}

pub(crate) fn lost(release: &ReleaseStatement, problem: &str) -> Error {
    let message = format!(
        "the stored archive of {release} {problem}; publishing its signed archive file again mends it"
    );
    Error::new(Code::Storage, message)
}
