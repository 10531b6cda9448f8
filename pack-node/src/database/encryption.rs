//! Sealing with XChaCha20-Poly1305. A sealed value is `KEY_ID.BASE64(NONCE ‖ CIPHERTEXT)`, and what is
//! encrypted is the hash of its context followed by its JSON. So it opens only in its own row, and yet can
//! be given a new key without knowing which that is.

use std::sync::{PoisonError, RwLock};

use base64::prelude::{BASE64_STANDARD, Engine};
use chacha20poly1305::aead::Aead;
use chacha20poly1305::{KeyInit, XChaCha20Poly1305};
use pack_format::{Code, Digest, Error, Result, json};
use pack_service::random;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Database, args};

const NONCE_BYTES: usize = 24;

/// Gives the node's keys as they are at this moment: 32 bytes each, in base64, parted by commas or lines.
pub type KeySource = Box<dyn Fn() -> Result<String> + Send + Sync>;

pub struct VaultKey {
    source: KeySource,
    /// The first is the one that seals.
    ring: RwLock<Vec<Key>>,
}

#[derive(Clone)]
struct Key {
    cipher: XChaCha20Poly1305,
    id: String,
}

impl VaultKey {
    pub fn generate() -> String {
        BASE64_STANDARD.encode(random::<32>())
    }

    pub fn new(source: KeySource) -> Result<Self> {
        Ok(Self { ring: parse_ring(&source()?)?.into(), source })
    }

    /// The id of the key that the database is sealed with, if it has been used.
    pub async fn read_current_id(database: &Database) -> Result<Option<String>> {
        database.fetch_value("SELECT value FROM node_facts WHERE name = 'vault_key'", &[]).await
    }

    /// That of the source's first key.
    pub(super) fn get_newest_id(&self) -> Result<String> {
        Ok(parse_ring(&(self.source)()?)?.swap_remove(0).id)
    }

    /// Seals from now on with the key that the database names. A new database gets the source's first.
    pub(crate) async fn select_current(&self, database: &Database) -> Result<()> {
        if let Some(id) = Self::read_current_id(database).await? {
            let key = self.find(&id).ok_or_else(|| {
                Error::new(
                    Code::KeyInvalid,
                    "the database's secrets are sealed with another vault key",
                )
                .hint("put that key in the node's folder as `vault.key`, or in B3PACK_VAULT_KEY; after a rotation, it may be in a `vault-before-` file")
            })?;
            self.ring
                .write()
                .unwrap_or_else(PoisonError::into_inner)
                .sort_by_key(|it| it.id != key.id);
            return Ok(());
        }
        let sql =
            "INSERT INTO node_facts (name, value) VALUES ('vault_key', $1) ON CONFLICT DO NOTHING";
        database.execute(sql, args![&self.get_newest_id()?]).await?;
        Box::pin(self.select_current(database)).await
    }

    /// The source is asked again for one that is not known, which a rotation may have added.
    fn find(&self, id: &str) -> Option<Key> {
        let known = self
            .ring
            .read()
            .unwrap_or_else(PoisonError::into_inner)
            .iter()
            .find(|it| it.id == id)
            .cloned();
        known.or_else(|| {
            let new =
                parse_ring(&(self.source)().ok()?).ok()?.into_iter().find(|it| it.id == id)?;
            self.ring.write().unwrap_or_else(PoisonError::into_inner).push(new.clone());
            Some(new)
        })
    }

    pub(super) fn encrypt(&self, plain: &[u8]) -> String {
        let (nonce, Key { cipher, id }) = (
            random::<NONCE_BYTES>(),
            self.ring.read().unwrap_or_else(PoisonError::into_inner)[0].clone(),
        );
        let sealed = cipher
            .encrypt(&nonce.into(), plain)
            .expect("the value is far below the cipher's limit");
        format!("{id}.{}", BASE64_STANDARD.encode([&nonce[..], &sealed].concat()))
    }

    pub(super) fn decrypt(&self, sealed: &str) -> Option<Vec<u8>> {
        let (id, rest) = sealed.split_once('.')?;
        let bytes = BASE64_STANDARD.decode(rest).ok()?;
        let (nonce, message) = bytes.split_first_chunk::<NONCE_BYTES>()?;
        self.find(id)?.cipher.decrypt(&(*nonce).into(), message).ok()
    }

    pub(crate) fn seal(&self, context: &[&str], value: &impl Serialize) -> String {
        let mut plain = hash_context(context);
        serde_json::to_writer(&mut plain, value).expect("a stored type is valid JSON");
        self.encrypt(&plain)
    }

    pub(crate) fn unseal<T: DeserializeOwned>(&self, context: &[&str], sealed: &str) -> Result<T> {
        let open = || {
            let plain = self.decrypt(sealed)?;
            let mut reader = serde_json::Deserializer::from_slice(
                plain.strip_prefix(&hash_context(context)[..])?,
            );
            // What was sealed was within a limit, and is a few levels deeper for being in a record.
            reader.disable_recursion_limit();
            T::deserialize(&mut reader).ok()
        };
        open().ok_or_else(|| {
            Error::new(
                Code::Storage,
                format!(
                    "the sealed {} was changed in the database, or has another key",
                    context.join(" ")
                ),
            )
        })
    }
}

fn hash_context(context: &[&str]) -> Vec<u8> {
    Digest::of(&json::to_bytes(&context)).hex().into()
}

/// It is never empty.
fn parse_ring(text: &str) -> Result<Vec<Key>> {
    let key = |text: &str| {
        let bytes = <[u8; 32]>::try_from(BASE64_STANDARD.decode(text).ok()?).ok()?;
        let id = Digest::of(&[b"b3pack vault key id", &bytes[..]].concat()).hex()[..16].to_owned();
        Some(Key { cipher: XChaCha20Poly1305::new(&bytes.into()), id })
    };
    let ring: Option<Vec<_>> = text.replace(',', " ").split_whitespace().map(key).collect();
    ring.filter(|it| !it.is_empty()).ok_or_else(|| {
        Error::new(Code::KeyInvalid, "the vault key is not 32 bytes in base64")
            .hint("make one with `openssl rand -base64 32`")
    })
}
