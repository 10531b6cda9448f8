//! Limits an organisation's calls in any 60 seconds, over all the replicas that share a database.
//!
//! A replica leases a thousandth of the limit at a time from the shared window, so that a high limit does not
//! cost a write for each call. A lease lasts one second, and counts as if all of it were used at its end.

use std::collections::{HashMap, VecDeque};
use std::sync::{Arc, Mutex};

use pack_format::{Code, Error, Result};
use pack_service::database::in_time;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::access::Label;
use crate::clock::Clock;
use crate::database::{Database, args};
use crate::lock;

const WINDOW_MS: i64 = 60_000;
/// Calls this close together are remembered as one group, which bounds the window's size.
const GROUP_MS: i64 = 1000;
const LEASE_MS: i64 = 1000;

pub struct RateLimiter {
    database: Database,
    clock: Clock,
    limit: u32,
    /// Used if no other machine shares the database.
    windows: Mutex<HashMap<Label, Window>>,
    leases: Mutex<HashMap<Label, Arc<tokio::sync::Mutex<Lease>>>>,
}

#[derive(Default, Serialize, Deserialize)]
struct Window {
    groups: VecDeque<Group>,
    call_count: u32,
}

#[derive(Serialize, Deserialize)]
struct Group {
    first_ms: i64,
    last_ms: i64,
    call_count: u32,
}

#[derive(Default)]
struct Lease {
    remaining_calls: u32,
    expires_ms: i64,
    /// Set if the window was full: when it next has room.
    retry_at_ms: Option<i64>,
}

impl RateLimiter {
    pub fn new(database: Database, clock: Clock, limit: u32) -> Self {
        Self { database, clock, limit, windows: Mutex::default(), leases: Mutex::default() }
    }

    /// Counts one call, unless it is refused.
    pub async fn consume(&self, org: &Label) -> Result<()> {
        if self.database.is_shared {
            return Box::pin(in_time(self.consume_leased(org))).await;
        }
        let now = self.clock.now_ms();
        let taken =
            lock(&self.windows).entry(org.clone()).or_default().take(1, self.limit, now, now);
        taken.map(drop).map_err(|retry_at| self.describe_refusal(retry_at - now))
    }

    async fn consume_leased(&self, org: &Label) -> Result<()> {
        let lease = lock(&self.leases).entry(org.clone()).or_default().clone();
        let mut lease = lease.lock().await;
        let now = self.clock.now_ms();
        if lease.expires_ms <= now || lease.remaining_calls == 0 && lease.retry_at_ms.is_none() {
            *lease = self.take_lease(org).await?;
        }
        if let Some(retry_at) = lease.retry_at_ms {
            return Err(self.describe_refusal(retry_at - now));
        }
        lease.remaining_calls -= 1;
        Ok(())
    }

    async fn take_lease(&self, org: &Label) -> Result<Lease> {
        let mut transaction = self.database.begin().await?;
        // The update locks the row.
        let sql = "INSERT INTO rate_windows (org, content) VALUES ($1, '') ON CONFLICT (org) DO UPDATE SET org = $1 RETURNING content";
        let stored = transaction.fetch_optional::<(String,)>(sql, args![org]).await?;
        let mut window: Window =
            stored.and_then(|(content,)| serde_json::from_str(&content).ok()).unwrap_or_default();
        let (now, lease_size) = (self.clock.now_ms(), (self.limit / 1000).max(1));
        let expires_ms = if lease_size > 1 { now + LEASE_MS } else { now };
        match window.take(lease_size, self.limit, now, expires_ms) {
            Ok(remaining_calls) => {
                let sql = "UPDATE rate_windows SET content = $2 WHERE org = $1";
                transaction.execute(sql, args![org, &json!(window).to_string()]).await?;
                transaction.commit().await?;
                Ok(Lease { remaining_calls, expires_ms, retry_at_ms: None })
            }
            Err(retry_at) => Ok(Lease {
                remaining_calls: 0,
                expires_ms: retry_at.min(now + LEASE_MS),
                retry_at_ms: Some(retry_at),
            }),
        }
    }

    fn describe_refusal(&self, delay_ms: i64) -> Error {
        let delay_ms = delay_ms.max(1) as u32;
        let mut error = Error::new(
            Code::RateLimited,
            format!("the organisation has made its {} calls for this minute", self.limit),
        );
        error.details.retry_after_ms = Some(delay_ms);
        error.hint(format!("try again in {} seconds", delay_ms.div_ceil(1000)))
    }
}

impl Window {
    /// Records up to `count` calls as made at `used_at`, and returns how many. If none fits, returns when one will.
    fn take(&mut self, count: u32, limit: u32, now: i64, used_at: i64) -> Result<u32, i64> {
        // A group that is far in the future shows that the clock was set back.
        while let Some(expired) =
            self.groups.pop_front_if(|group| (now - group.last_ms).abs() >= WINDOW_MS)
        {
            self.call_count -= expired.call_count;
        }
        let count = count.min(limit.saturating_sub(self.call_count));
        if count == 0 {
            return Err(self.groups.front().map_or(now, |oldest| oldest.last_ms) + WINDOW_MS);
        }
        self.call_count += count;
        match self.groups.back_mut().filter(|group| used_at < group.first_ms + GROUP_MS) {
            Some(group) => {
                (group.last_ms, group.call_count) =
                    (used_at.max(group.last_ms), group.call_count + count)
            }
            None => self.groups.push_back(Group {
                first_ms: used_at,
                last_ms: used_at,
                call_count: count,
            }),
        }
        Ok(count)
    }
}
