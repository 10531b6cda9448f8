//! Pairs a database with its store. With another's store, a replica would put archives where no other
//! finds them, and `collect` would delete those of entries that it does not have.

use pack_format::{Code, Error, Result, text};

use crate::blobs::Blobs;
use crate::database::Database;

/// Beside the archives, so that it goes wherever they are copied.
const PAIRED_WITH: &str = "blobs/database-id";

/// Whether some database has been paired with it.
pub async fn is_taken(blobs: &Blobs) -> Result<bool> {
    Ok(blobs.read(PAIRED_WITH).await?.is_some())
}

/// Writes a log's first entries to an empty database, which `blobs` then belongs to.
pub async fn start(database: &Database, blobs: &Blobs, entries: &[String]) -> Result<()> {
    let id = pack_service::random_text::<32>();
    database.require_empty().await?;
    blobs.write(PAIRED_WITH, format!("{id}\n").into()).await?;
    database.start_log(&id, entries).await
}

/// Requires that `blobs` is the store of the database with this id.
pub async fn require(id: &str, blobs: &Blobs) -> Result<()> {
    let found = text::decode(&blobs.read(PAIRED_WITH).await?.unwrap_or_default());
    let advice =
        "pass the `--store` that this database was made with, which is the one that holds `blobs/`";
    match found.unwrap_or_default().trim() {
        found if found == id => Ok(()),
        found if found.len() == id.len() => {
            Err(Error::new(Code::Usage, "the store belongs to another database")
                .hint(format!("{advice}; if a restore took it over, serve the restored database")))
        }
        _ => Err(Error::new(
            Code::Usage,
            format!("the store's `{PAIRED_WITH}` is missing or damaged"),
        )
        .hint(format!("{advice}; to use this one all the same, write {id} to that file"))),
    }
}
