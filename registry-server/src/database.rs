//! The log's entries, and the tokens, in SQLite or PostgreSQL.

use std::ops::Range;

use pack_format::{Code, Error, Result};
use pack_service::database::{Schema, answered, failed};
use sqlx::AnyPool;

const SCHEMA: Schema =
    Schema { name: "registry", migrations: &[include_str!("../migrations/1.sql")] };

/// JSON has no place for it, so no entry holds one.
const SEPARATOR: char = '\u{1e}';

pub struct Database(AnyPool);

impl Database {
    pub async fn open(url: &str) -> Result<Self> {
        pack_service::database::open(url, &SCHEMA).await.map(Self)
    }

    /// The entries among `indexes` that exist, in order.
    pub async fn entries(&self, indexes: Range<u64>) -> Result<Vec<String>> {
        // As one row, because the driver's work for each row would be a fifth of a start-up.
        let query = "SELECT count(*), coalesce(max(log_index) + 1, $1), coalesce(string_agg(entry, $3 ORDER BY log_index), '')
            FROM log_entries WHERE log_index >= $1 AND log_index < $2";
        let row = sqlx::query_as(query)
            .bind(indexes.start as i64)
            .bind(indexes.end as i64)
            .bind(SEPARATOR.to_string())
            .fetch_one(&self.0);
        let (count, end, joined): (i64, i64, String) = answered(row).await?;
        let entries = Vec::from_iter(joined.split_terminator(SEPARATOR).map(String::from));
        if entries.len() as i64 != count || indexes.start as i64 + count != end {
            let message = format!(
                "a log entry from {} to {} is missing from the database, or is damaged",
                indexes.start,
                end - 1
            );
            return Err(
                Error::new(Code::Storage, message).hint("restore the database from a backup")
            );
        }
        Ok(entries)
    }

    /// `false` if another writer took `index` first. The primary key is what keeps the log single.
    pub async fn insert(&self, index: u64, entry: &str) -> Result<bool> {
        let query =
            "INSERT INTO log_entries (log_index, entry) VALUES ($1, $2) ON CONFLICT DO NOTHING";
        let done =
            answered(sqlx::query(query).bind(index as i64).bind(entry).execute(&self.0)).await?;
        Ok(done.rows_affected() == 1)
    }

    pub async fn require_empty(&self) -> Result<()> {
        match self.entries(0..1).await?.is_empty() {
            true => Ok(()),
            false => {
                Err(Error::new(Code::OutputExists, "the database already holds a registry's log")
                    .hint("use an empty database"))
            }
        }
    }

    /// The one that its log was started with.
    pub async fn id(&self) -> Result<String> {
        answered(sqlx::query_scalar("SELECT id FROM database_id").fetch_one(&self.0)).await
    }

    /// Writes a log's first entries: all of them, or none.
    pub async fn start_log(&self, id: &str, entries: &[String]) -> Result<()> {
        let mut transaction = self.0.begin().await.map_err(failed)?;
        let query = sqlx::query("INSERT INTO database_id (id) VALUES ($1)").bind(id);
        query.execute(&mut *transaction).await.map_err(failed)?;
        for (index, entry) in (0_i64..).zip(entries) {
            let query = sqlx::query("INSERT INTO log_entries (log_index, entry) VALUES ($1, $2)");
            query
                .bind(index)
                .bind(entry.as_str())
                .execute(&mut *transaction)
                .await
                .map_err(failed)?;
        }
        transaction.commit().await.map_err(failed)
    }

    /// Each one's id, name, hash and time.
    pub async fn tokens(&self) -> Result<Vec<(String, String, String, i64)>> {
        answered(
            sqlx::query_as("SELECT id, name, hash, created FROM read_tokens ORDER BY created, id")
                .fetch_all(&self.0),
        )
        .await
    }

    pub async fn insert_token(&self, id: &str, name: &str, hash: &str) -> Result<()> {
        let query = sqlx::query(
            "INSERT INTO read_tokens (id, name, hash, created) VALUES ($1, $2, $3, $4)",
        );
        answered(query.bind(id).bind(name).bind(hash).bind(crate::now() as i64).execute(&self.0))
            .await
            .map(drop)
    }

    pub async fn revoke_token(&self, id: &str) -> Result<bool> {
        let query = sqlx::query("UPDATE read_tokens SET hash = '' WHERE id = $1").bind(id);
        Ok(answered(query.execute(&self.0)).await?.rows_affected() == 1)
    }

    pub async fn delete_tokens(&self) -> Result<()> {
        answered(sqlx::query("DELETE FROM read_tokens").execute(&self.0)).await.map(drop)
    }

    /// Lets SQLite fold its write-ahead log into the database file.
    pub async fn close(&self) {
        _ = answered(async {
            self.0.close().await;
            Ok(())
        })
        .await;
    }
}
