//! The rows of the table `links`.

use std::time::Duration;

use pack_format::{Code, Digest, Error, Result};
use pack_service::{not_found, random_text};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{Draft, describe_expired};
use crate::access::Label;
use crate::context::Context;
use crate::database::{ROW_OVERHEAD_BYTES, Write, args, define_row, sanitize_id};
use crate::vault::VAULT;

/// Of one organisation, that are still waiting.
const MAX_LINKS: i64 = 1000;
/// How long after it expires a link's outcome can still be asked for.
const OUTCOME_SECONDS: i64 = 60 * 60;
/// While one request makes the connection, `outcome` is this prefix and the time at which its lease ends.
const LEASE_PREFIX: &str = "leased until ";
/// Longer than a token request and the writes that follow it.
const LEASE_SECONDS: i64 = 60;
const POLL_INTERVAL: Duration = Duration::from_millis(50);

/// What a request knows of a link. The service sees `state`, from which the form's secret cannot be derived.
#[derive(Clone)]
pub struct LinkKey {
    pub state: String,
    /// The row's `hash` once the person has been sent to the service.
    state_hash: String,
    /// The row's `hash` until then. A callback cannot compute it, and has `state_hash` here too.
    form_hash: String,
}

pub struct LinkStore {
    context: Context,
}

define_row! {
    pub struct LinkRow {
        pub id: String,
        pub org: String,
        hash: String,
        /// Empty once the link has made its connection.
        sealed: String,
        outcome: String,
        pub expires: i64,
    }
}

/// The column `outcome`. Anything else there, such as a newer version's status, reads as waiting.
#[derive(Serialize, Deserialize)]
#[serde(tag = "status", rename_all = "snake_case")]
pub enum StoredOutcome {
    Waiting {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        error: Option<Error>,
    },
    Connected {
        connection: String,
    },
    Failed {
        error: Error,
    },
}

fn hash_secret(purpose: &str, secret: &str) -> String {
    Digest::of(format!("{purpose} {secret}").as_bytes()).hex()
}

impl LinkKey {
    pub fn from_form_secret(secret: &str) -> Self {
        Self {
            form_hash: hash_secret("form", secret),
            ..Self::from_state(&hash_secret("state of", secret))
        }
    }

    pub fn from_state(state: &str) -> Self {
        let state_hash = hash_secret("state", state);
        Self { state: state.into(), form_hash: state_hash.clone(), state_hash }
    }
}

impl LinkRow {
    pub fn get_outcome(&self) -> StoredOutcome {
        serde_json::from_str(&self.outcome).unwrap_or(StoredOutcome::Waiting { error: None })
    }

    pub fn is_leased(&self, now: i64) -> bool {
        self.outcome
            .strip_prefix(LEASE_PREFIX)
            .and_then(|time| time.parse().ok())
            .is_some_and(|end: i64| now < end)
    }
}

impl LinkStore {
    pub fn new(context: Context) -> Self {
        Self { context }
    }

    /// Returns the new link's id.
    pub async fn insert(&self, key: &LinkKey, draft: &Draft, token_id: &str) -> Result<String> {
        let (Context { database, vault_key, clock, limits, .. }, org) =
            (&self.context, &draft.key.org);
        let sql = "SELECT count(*) FROM links WHERE org = $1 AND expires > $2 AND sealed <> ''";
        if database.fetch_value(sql, args![org, clock.now_seconds()]).await? >= Some(MAX_LINKS) {
            return Err(Error::new(
                Code::LimitExceeded,
                format!("the organisation has {MAX_LINKS} links"),
            )
            .hint("wait until some expire"));
        }
        let (id, sealed) = (random_text::<8>(), vault_key.seal(&["link", &key.form_hash], draft));
        let expires = clock.now_seconds() + limits.link_lifetime.as_secs() as i64;
        let sql = "INSERT INTO links (id, hash, org, token, sealed, outcome, expires) VALUES ($1, $2, $3, $4, $5, '', $6)";
        database
            .commit(
                self.charge(org, &sealed)
                    .execute(sql, args![&id, &key.form_hash, org, token_id, &sealed, expires]),
            )
            .await
            .map(|_| id)
    }

    pub async fn get(&self, org: &Label, id: &str) -> Result<LinkRow> {
        let sql =
            "SELECT id, org, hash, sealed, outcome, expires FROM links WHERE org = $1 AND id = $2";
        self.context
            .database
            .fetch_optional(sql, args![org, sanitize_id(id)])
            .await?
            .ok_or_else(|| not_found("link"))
    }

    /// Waits while another request holds the link's lease, so that a double click shows the first one's result.
    pub async fn find_idle(&self, key: &LinkKey) -> Result<LinkRow> {
        let Context { database, clock, .. } = &self.context;
        let sql = "SELECT id, org, hash, sealed, outcome, expires FROM links WHERE hash IN ($1, $2) AND token IN (SELECT id FROM tokens)";
        loop {
            let row: LinkRow = database
                .fetch_optional(sql, args![&key.form_hash, &key.state_hash])
                .await?
                .ok_or_else(describe_expired)?;
            if !row.is_leased(clock.now_seconds()) {
                return Ok(row);
            }
            clock.sleep(POLL_INTERVAL).await;
        }
    }

    /// Fails if the link has expired.
    pub fn decrypt_draft(&self, row: &LinkRow) -> Result<Draft> {
        if self.context.clock.now_seconds() >= row.expires {
            return Err(describe_expired());
        }
        self.context.vault_key.unseal(&["link", &row.hash], &row.sealed)
    }

    /// Stores `draft`, and lets a callback find the link. Returns `false` if the row has changed since it was read.
    pub async fn await_consent(&self, row: &LinkRow, key: &LinkKey, draft: &Draft) -> Result<bool> {
        let sealed = self.context.vault_key.seal(&["link", &key.state_hash], draft);
        let sql = "UPDATE links SET hash = $4, sealed = $5, outcome = '' WHERE id = $1 AND sealed = $2 AND outcome = $3";
        let write = self
            .charge(&draft.key.org, &sealed)
            .require(sql, args![&row.id, &row.sealed, &row.outcome, &key.state_hash, &sealed]);
        self.context.database.commit(write).await
    }

    /// Returns `false` if the row has changed since it was read. Otherwise the caller must save an outcome.
    pub async fn acquire_lease(&self, row: &LinkRow) -> Result<bool> {
        let lease = format!("{LEASE_PREFIX}{}", self.context.clock.now_seconds() + LEASE_SECONDS);
        let sql = "UPDATE links SET outcome = $4 WHERE id = $1 AND sealed = $2 AND outcome = $3";
        self.context.database.execute(sql, args![&row.id, &row.sealed, &row.outcome, &lease]).await
    }

    /// A link that has made its connection loses its draft, which may hold secrets.
    pub async fn save_outcome(&self, row: &LinkRow, outcome: &StoredOutcome) -> Result<()> {
        let sql = match outcome {
            StoredOutcome::Connected { .. } => {
                "UPDATE links SET outcome = $2, sealed = '' WHERE id = $1"
            }
            _ => "UPDATE links SET outcome = $2 WHERE id = $1",
        };
        self.context
            .database
            .commit_with_retry(
                Write::default().execute(sql, args![&row.id, &json!(outcome).to_string()]),
            )
            .await
            .map(drop)
    }

    pub async fn prune(&self) -> Result<()> {
        let Context { database, clock, .. } = &self.context;
        database
            .execute(
                "DELETE FROM links WHERE expires < $1",
                args![clock.now_seconds() - OUTCOME_SECONDS],
            )
            .await
            .map(drop)
    }

    fn charge(&self, org: &Label, sealed: &str) -> Write {
        Write::default().charge(
            &VAULT,
            org,
            sealed.len() + ROW_OVERHEAD_BYTES,
            self.context.limits.storage_bytes,
        )
    }
}
