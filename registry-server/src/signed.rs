//! The newest checkpoint that the registry has signed, noted outside its database. A database that lacks
//! it is an old copy, and anything appended to that would fork the log.

use std::fs::File;
use std::io::{ErrorKind, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use pack_format::{Code, Error, Result, json};
use pack_ledger::proof::Head;
use serde::{Deserialize, Serialize};

use crate::blobs::Blobs;
use crate::state::State;
use crate::{Storage, blocking};

const IN_FOLDER: &str = "signed.json";
const IN_STORE: &str = "signed-by-any-replica.json";
/// It is written in place, which takes one flush and no free space.
const PADDED: usize = 256;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Mark {
    /// The number of the root statement that last restarted the log, or 0. A restart voids earlier marks.
    restart: u64,
    #[serde(flatten)]
    head: Head,
}

pub struct Marks {
    file: PathBuf,
    /// Whether the store is elsewhere than the folder, where it also serves a replica whose folder is new.
    has_own_store: bool,
    in_store: Mutex<Option<Mark>>,
}

impl Mark {
    pub fn of(state: &State) -> Self {
        Self {
            restart: state.ledger.roots().last_restart().map_or(0, |it| it.sequence),
            head: state.log.head(),
        }
    }

    fn parse(bytes: &[u8], name: &str) -> Result<Option<Self>> {
        let damaged = |_| {
            Error::new(Code::Storage, format!("{name} is damaged"))
                .hint("remove it, if you are sure that the database is no old copy")
        };
        (!bytes.is_empty()).then(|| serde_json::from_slice(bytes).map_err(damaged)).transpose()
    }

    pub fn require_within(self, state: &State) -> Result<()> {
        let own = Self::of(state);
        if self.restart < own.restart
            || self.restart == own.restart && state.log.begins_with(self.head)
        {
            return Ok(());
        }
        Err(behind(format!(
            "it has {} entries, and the registry once signed a checkpoint of {} that they do not match",
            own.head.size, self.head.size
        )))
    }
}

pub fn behind(evidence: String) -> Error {
    Error::new(Code::DatabaseBehind, format!("the database is an old copy: {evidence}")).hint(
        "put back a newer one, or set this one aside and `b3pack registry restore` a newer mirror; to give up the later entries, stop every \
         replica and run `b3pack registry rotate DIR --restart --root-key KEY`",
    )
}

impl Marks {
    pub fn of(storage: &Storage) -> Result<Self> {
        let has_own_store = storage.store != Storage::in_dir(&storage.folder)?.store;
        Ok(Self { file: Self::file_in(&storage.folder), has_own_store, in_store: Mutex::default() })
    }

    pub fn file_in(folder: &Path) -> PathBuf {
        folder.join(IN_FOLDER)
    }

    /// Read them before the database, which other replicas may be adding to.
    pub async fn read(&self, blobs: &Blobs) -> Result<Vec<Mark>> {
        let in_folder = match File::open(&self.file) {
            Err(cause) if cause.kind() == ErrorKind::NotFound => Vec::new(),
            file => file
                .and_then(|mut it| it.lock_shared().and_then(|()| contents(&mut it)))
                .map_err(Error::io("read", &self.file))?,
        };
        let mut marks = Vec::from_iter(Mark::parse(&in_folder, &self.file.display().to_string())?);
        // The store may be the folder of the registry that this one was copied from.
        for name in [IN_STORE].into_iter().chain(self.has_own_store.then_some(IN_FOLDER)) {
            marks.extend(Mark::parse(&blobs.read(name).await?.unwrap_or_default(), name)?);
        }
        Ok(marks)
    }

    /// Before the checkpoint is shown to anyone. A folder that is read-only leaves it to the store.
    pub async fn note(&self, mark: Mark) -> Result<()> {
        let (path, has_own_store) = (self.file.clone(), self.has_own_store);
        blocking(move || match raise(&path, mark) {
            Err(cause)
                if has_own_store
                    && matches!(
                        cause.kind(),
                        ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem
                    ) =>
            {
                Ok(())
            }
            outcome => outcome.map_err(Error::io("write", &path)),
        })
        .await
    }

    /// A moment after, so that a store that is away holds up no revocation.
    pub async fn share(&self, mark: Mark, blobs: &Blobs) -> Result<()> {
        let in_store = || self.in_store.lock().expect("nothing panics while it holds the mark");
        if self.has_own_store && *in_store() != Some(mark) {
            blobs.write(IN_STORE, json::to_bytes(&mark).into()).await?;
            *in_store() = Some(mark);
        }
        Ok(())
    }
}

fn contents(file: &mut File) -> std::io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes).map(|_| bytes)
}

/// Replicas may share a folder, so it only ever goes up.
fn raise(path: &Path, mark: Mark) -> std::io::Result<()> {
    let mut file =
        File::options().read(true).write(true).create(true).truncate(false).open(path)?;
    file.lock()?;
    let old = serde_json::from_slice::<Mark>(&contents(&mut file)?);
    if old.is_ok_and(|old| (old.restart, old.head.size) >= (mark.restart, mark.head.size)) {
        return Ok(());
    }
    file.rewind()?;
    file.write_all(format!("{:PADDED$}\n", serde_json::json!(mark).to_string()).as_bytes())?;
    file.sync_data()
}
