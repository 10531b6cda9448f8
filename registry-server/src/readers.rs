//! The tokens of a private registry. Only their hashes are stored.

use std::collections::HashSet;
use std::sync::{PoisonError, RwLock};
use std::time::Instant;

use pack_format::{Digest, Result};
use pack_service::database::in_time;
use pack_service::random_text;
use serde::Serialize;
use tokio::sync::Mutex;

use crate::Registry;
use crate::blobs::Blobs;

/// Lets a scanner of secrets know one.
const PREFIX: &str = "b3r_";
/// Beside the archives of a private registry and of its mirrors, so that neither an old copy of the
/// database nor a restore opens it.
pub const PRIVATE_MARK: &str = "blobs/private";
pub const PRIVATE_MARK_TEXT: &str = "This registry asks readers for a token.\n";

#[derive(Default)]
pub struct Readers {
    /// `None` while the registry is public.
    hashes: RwLock<Option<HashSet<String>>>,
    read_at: Mutex<Option<Instant>>,
}

#[derive(Serialize)]
pub struct ReadToken {
    pub id: String,
    pub name: String,
    pub created: String,
    pub revoked: bool,
}

impl Blobs {
    pub(crate) async fn mark_private(&self) -> Result<()> {
        self.write(PRIVATE_MARK, PRIVATE_MARK_TEXT.into()).await
    }

    pub(crate) async fn is_marked_private(&self) -> Result<bool> {
        Ok(self.read(PRIVATE_MARK).await?.is_some())
    }
}

impl Registry {
    /// Gives the token's id, and the token, which cannot be had again. The registry is then private.
    pub async fn create_token(&self, name: &str) -> Result<(String, String)> {
        let (id, token) = (random_text::<8>(), format!("{PREFIX}{}", random_text::<32>()));
        self.blobs.mark_private().await?;
        self.database.insert_token(&id, name, &Digest::of(token.as_bytes()).hex()).await?;
        Ok((id, token))
    }

    /// A revoked token stands in for those that the database has lost.
    pub(crate) async fn keep_private(&self) -> Result<()> {
        if self.blobs.is_marked_private().await? && self.tokens().await?.is_empty() {
            self.database.insert_token(&random_text::<8>(), "lost", "").await?;
        }
        Ok(())
    }

    pub async fn tokens(&self) -> Result<Vec<ReadToken>> {
        let token = |(id, name, hash, created): (_, _, String, i64)| ReadToken {
            id,
            name,
            created: pack_review::timestamp(created as u64),
            revoked: hash.is_empty(),
        };
        Ok(self.database.tokens().await?.into_iter().map(token).collect())
    }

    /// The registry stays private, even if that was the last.
    pub async fn revoke_token(&self, id: &str) -> Result<()> {
        let found = self.database.revoke_token(id).await?;
        found
            .then_some(())
            .ok_or_else(|| pack_service::not_found("token").hint("`--list` shows the id of each"))
    }

    pub async fn make_public(&self) -> Result<()> {
        self.blobs.delete(PRIVATE_MARK).await?;
        self.database.delete_tokens().await
    }

    /// Those who ask together share one reading.
    pub(crate) async fn refresh_readers(&self) -> Result<()> {
        let asked = Instant::now();
        let mut read_at = self.readers.read_at.lock().await;
        if *read_at < Some(asked) {
            let (began, rows) = (Instant::now(), self.database.tokens().await?);
            let hashes =
                (!rows.is_empty()).then(|| rows.into_iter().map(|(_, _, hash, _)| hash).collect());
            *self.readers.hashes.write().unwrap_or_else(PoisonError::into_inner) = hashes;
            *read_at = Some(began);
        }
        Ok(())
    }

    pub(crate) fn has_tokens(&self) -> bool {
        self.readers.hashes.read().unwrap_or_else(PoisonError::into_inner).is_some()
    }

    pub(crate) async fn knows(&self, token: &str) -> Result<bool> {
        let hash = Digest::of(token.as_bytes()).hex();
        let is_known = || {
            self.readers
                .hashes
                .read()
                .unwrap_or_else(PoisonError::into_inner)
                .as_ref()
                .is_some_and(|all| all.contains(&hash))
        };
        Ok(is_known() || in_time(self.refresh_readers()).await.map(|()| is_known())?)
    }
}
