//! A script's pending requests and timers.

use std::sync::Arc;
use std::time::Duration;

use http::{HeaderMap, HeaderName, HeaderValue};
use pack_format::text::{format_size, quoted};
use pack_format::{Code, Error, Redirects, Result};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::task::JoinSet;

use super::message::FetchRequest;
use super::response::{ClassifiedReply, Classifier};
use crate::Request;
use crate::egress::{Egress, Options};
use crate::http::Verdict;
use crate::stage::PUBLISHER_HINT;

pub const MAX_HEADERS: usize = 200;
/// With the next two, this bounds the memory that a script holds outside its engine.
const MAX_CONCURRENT_REQUESTS: usize = 6;
const MAX_PENDING_COUNT: usize = 1000;
pub const MAX_PENDING_BYTES: usize = 64 << 20;

/// Dropping it stops all that is pending.
pub struct PendingTasks {
    egress: Arc<Egress>,
    verdict: Arc<Verdict>,
    tasks: JoinSet<Event>,
    request_slots: Arc<Semaphore>,
    request_bytes: usize,
}

pub struct Event {
    pub id: u32,
    /// `None` for a timer.
    pub outcome: Option<Result<ClassifiedReply>>,
    request_bytes: usize,
    /// A reply keeps its request's slot until the script takes it.
    _slot: Option<OwnedSemaphorePermit>,
}

impl PendingTasks {
    pub fn new(egress: Arc<Egress>, verdict: Arc<Verdict>) -> Self {
        let request_slots = Semaphore::new(MAX_CONCURRENT_REQUESTS).into();
        Self { egress, verdict, tasks: JoinSet::new(), request_slots, request_bytes: 0 }
    }

    pub async fn start_request(&mut self, id: u32, request: FetchRequest) -> Result<()> {
        let header_bytes: usize =
            request.headers.iter().map(|(name, value)| name.len() + value.len()).sum();
        let request_bytes = request.body.len() + request.url.len() + header_bytes;
        let memory = self.egress.budget.reserve(request_bytes).await;
        let (egress, verdict, slots) =
            (self.egress.clone(), self.verdict.clone(), self.request_slots.clone());
        self.start(request_bytes, async move {
            let (_memory, slot) = (memory, slots.acquire_owned().await.ok());
            let outcome = match parse_request(request, &egress) {
                Ok((request, options)) => {
                    egress
                        .send(request, options, Classifier { verdict: &verdict, egress: &egress })
                        .await
                }
                Err(error) => Err(error),
            };
            Event { id, outcome: Some(outcome), request_bytes, _slot: slot }
        })
    }

    pub fn start_timer(&mut self, id: u32, delay: Duration) -> Result<()> {
        self.start(0, async move {
            tokio::time::sleep(delay).await;
            Event { id, outcome: None, request_bytes: 0, _slot: None }
        })
    }

    fn start(
        &mut self,
        bytes: usize,
        task: impl Future<Output = Event> + Send + 'static,
    ) -> Result<()> {
        self.request_bytes += bytes;
        if self.tasks.len() >= MAX_PENDING_COUNT || self.request_bytes > MAX_PENDING_BYTES {
            return Err(describe_too_many_pending());
        }
        self.tasks.spawn(task);
        Ok(())
    }

    /// Returns `None` if nothing is pending. No event is lost if the future is dropped.
    pub async fn wait_for_event(&mut self) -> Option<Event> {
        let event = self.tasks.join_next().await?.ok()?;
        self.request_bytes -= event.request_bytes;
        Some(event)
    }
}

pub fn describe_too_many_pending() -> Error {
    let message = format!(
        "the script's pending requests and timers are over the fixed limit of {MAX_PENDING_COUNT}, or of {}",
        format_size(MAX_PENDING_BYTES)
    );
    Error::new(Code::LimitExceeded, message)
        .hint("split the work into several calls, or tell the pack's publisher")
}

fn parse_request(given: FetchRequest, egress: &Egress) -> Result<(Request, Options)> {
    let invalid = |what: &str, text: &str| {
        Error::new(Code::RequestNotAllowed, format!("{} is not a valid {what}", quoted(text)))
            .hint(PUBLISHER_HINT)
    };
    let mut headers = HeaderMap::new();
    for (index, (name, value)) in given.headers.iter().enumerate() {
        let parsed =
            HeaderName::try_from(name).ok().zip(HeaderValue::from_bytes(value.as_bytes()).ok());
        let (name, value) =
            parsed.filter(|_| index < MAX_HEADERS).ok_or_else(|| invalid("header", name))?;
        headers.append(name, value);
    }
    let request = Request {
        method: given
            .method
            .to_ascii_uppercase()
            .parse()
            .map_err(|_| invalid("method", &given.method))?,
        url: given.url.parse().map_err(|_| invalid("address", &given.url))?,
        headers,
        body: given.body,
    };
    let slot = given.slot.as_deref().map(str::parse).transpose()?;
    if let Some(slot) = &slot
        && egress.connections().iter().all(|connection| connection.slot() != slot)
    {
        return Err(Error::new(
            Code::ConnectionRequired,
            format!("the call has no connection `{slot}`"),
        )
        .hint("connect it, or tell the pack's publisher"));
    }
    let options = Options {
        redirects: if given.is_redirect_manual { Redirects::Manual } else { Redirects::Follow },
        slot,
        is_followed: false,
        keeps_compression: given.keeps_compression,
        is_preparatory: given.is_preparatory,
    };
    Ok((request, options))
}
