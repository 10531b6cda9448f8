//! Polls.

use std::cmp::Ordering;
use std::pin::pin;
use std::sync::Arc;
use std::time::Instant;

use pack_format::{Code, Error, Result};
use serde_json::{Value, json};

use super::{Item, Watch};

pub struct Polled {
    /// The oldest first.
    pub items: Vec<Item>,
    pub cursor: Value,
    /// Whether pages remain, so that the next poll should come at once.
    pub has_more: bool,
    /// Whether the service no longer knew the cursor, so that items may have been missed.
    pub was_reset: bool,
}

impl Watch<'_> {
    /// With no cursor, it starts.
    pub async fn poll(&self, cursor: Option<Value>) -> Result<Polled> {
        let resets_on = self.trigger.poll.as_ref().map_or(&[][..], |it| &it.resets_on);
        let was_reset = cursor.is_some();
        if let Some(cursor) = cursor {
            let error = match self.list(cursor.clone()).await {
                Err(error) if error.details.status.is_some_and(|it| resets_on.contains(&it)) => {
                    error
                }
                outcome => return outcome,
            };
            // On a later page, the service has forgotten its page token and not the poll's cursor.
            let resumed =
                self.budget.run(|| self.part("poll/resume", &json!({ "cursor": cursor }))).await?;
            if let Some(cursor) = resumed.or(error.details.page.map(|_| cursor)) {
                // The list has just changed under the poll, so only the next poll moves the cursor.
                return Ok(Polled {
                    cursor: cursor.clone(),
                    has_more: false,
                    ..self.list(cursor).await?
                });
            }
        }
        let first = self.step("/poll/start", &Value::Null).await?.unwrap_or_default();
        Ok(Polled { was_reset, ..self.list(first).await? })
    }

    async fn list(&self, cursor: Value) -> Result<Polled> {
        let mut listed =
            self.step("/poll", &json!({ "cursor": cursor })).await?.unwrap_or_default();
        let values = match listed["items"].take() {
            Value::Array(values) => values,
            Value::Null => Vec::new(),
            _ => return Err(self.describe_fault("poll/items", "it must be a list")),
        };
        let next = Some(listed["next"].take()).filter(|it| !it.is_null()).unwrap_or(cursor.clone());
        let has_more = !listed["more"].is_null();
        if has_more && (next == cursor || self.compiled.parts.contains_key("poll/order_by")) {
            return Err(Error::new(
                Code::LimitExceeded,
                "the service has more items than one poll can read",
            )
            .hint("narrow the trigger's input; nothing has been skipped"));
        }
        let timeout = self.runtime.limits.timeout;
        let items = self
            .budget
            .enforce_deadline(
                Instant::now() + timeout,
                timeout,
                pin!(async { Ok(self.rank_items(values, cursor).await) }),
            )
            .await?;
        Ok(Polled { items, cursor: next, has_more, was_reset: false })
    }

    /// Returns the items that pass the filter, the oldest first.
    async fn rank_items(&self, values: Vec<Value>, cursor: Value) -> Vec<Item> {
        let (mut variables, cursor, mut items) =
            (json!({ "cursor": cursor }), Some(Arc::new(cursor)), Vec::new());
        for value in values {
            variables["item"] = value;
            let evaluate = || {
                if self.holds("filter", &variables)? == Some(false) {
                    return Ok(None);
                }
                let key = self.evaluate_key(&variables)?;
                Ok(Some((self.part("poll/order_by", &variables)?.unwrap_or_default(), key)))
            };
            let (rank, key, variables) =
                match (self.budget.run(evaluate).await, variables["item"].take()) {
                    (Ok(None), _) => continue,
                    (Ok(Some((rank, key))), value) => {
                        (rank, key, Ok(Value::from_iter([("item", value)])))
                    }
                    // One odd item is reported once, and holds no other back.
                    (Err(error), value) => (Value::Null, Some(format!("\0{value}")), Err(error)),
                };
            items.push((rank, Item { key, replay_key: None, variables, cursor: cursor.clone() }));
            tokio::task::coop::consume_budget().await;
        }
        items.sort_by(|(a, _), (b, _)| compare(a, b));
        items.into_iter().map(|(_, item)| item).collect()
    }

    /// Reads the rest of a new item. `None` if the service no longer has it, or `each_filter` rejects it.
    pub async fn completed(&self, mut item: Item) -> Result<Option<Item>> {
        let Ok(variables) = &mut item.variables else { return Ok(Some(item)) };
        if let Some(cursor) = item.cursor.take() {
            variables["cursor"] =
                self.budget.run_linear_in(&cursor, || Value::clone(&cursor)).await;
        }
        match self.step("/poll/each", variables).await {
            Err(error) if matches!(error.details.status, Some(404 | 410)) => return Ok(None),
            // It would fail in the same way each time.
            Err(error)
                if matches!(error.details.status, Some(400 | 422))
                    || matches!(
                        error.code,
                        Code::ActionFailed | Code::InputInvalid | Code::ActionMemoryExceeded
                    ) =>
            {
                item.variables = Err(error)
            }
            read => read?.into_iter().for_each(|whole| variables["item"] = whole),
        }
        if let Ok(variables) = &item.variables {
            match self.budget.run(|| self.holds("poll/each_filter", variables)).await {
                Ok(Some(false)) => return Ok(None),
                Ok(_) => {}
                Err(error) => item.variables = Err(error),
            }
        }
        Ok(Some(item))
    }
}

fn compare(a: &Value, b: &Value) -> Ordering {
    let number = |it: &Value| it.as_f64().unwrap_or_default();
    number(a).total_cmp(&number(b)).then(a.as_str().cmp(&b.as_str()))
}
