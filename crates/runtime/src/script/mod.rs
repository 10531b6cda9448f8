//! JavaScript actions.
//!
//! The `engine` runs a script, in a worker process or on a thread. This module is its host: it answers the
//! engine's messages, and sends the script's requests through the egress proxy.

mod engine;
mod failure;
mod message;
mod requests;
mod response;
mod thread;
mod worker;

use std::sync::Arc;
use std::time::{Duration, UNIX_EPOCH};

use bytes::Bytes;
use failure::{ErrorHistory, describe_failure, describe_large_output};
use message::{Failure, Job, Outcome, ToEngine, ToHost};
use pack_format::{FileStem, Pack, Result};
use requests::{Event, PendingTasks};
use thread::EngineThread;
use worker::EngineWorker;
pub use worker::serve_scripts;

use crate::body::json;
use crate::egress::Egress;
use crate::http::Verdict;
use crate::output::{Output, estimate_tree_bytes, validate_in_place};
use crate::{Console, SMALL_BYTES, Validator};

/// How often an engine's memory is checked while it says that it is waiting.
const IDLE_CHECK_INTERVAL: Duration = Duration::from_millis(250);

pub struct Script<'a> {
    pub pack: &'a Pack,
    pub main: &'a FileStem,
    pub verdict: &'a Arc<Verdict>,
    pub memory_bytes: usize,
    pub egress: &'a Arc<Egress>,
    pub console: Option<&'a Console>,
}

/// The host's end of an engine's channel. Dropping it stops the script.
trait EngineHandle {
    async fn send(&mut self, message: ToEngine) -> Result<()>;

    async fn receive(&mut self) -> Result<ToHost>;

    /// Fails if the engine is over its limit. Waits until what it holds fits the call's budget.
    async fn check_memory(&mut self) -> Result<()>;

    /// Awaits `work`, and keeps the engine from growing unmeasured meanwhile.
    async fn pause_during<T>(&mut self, work: impl Future<Output = T>) -> T {
        work.await
    }
}

impl Script<'_> {
    /// `arguments` is the JSON of `[inputs, connections]`.
    pub async fn run(self, arguments: String, output_schema: &Validator) -> Result<Output> {
        let (budget, mut errors) = (&self.egress.budget, ErrorHistory::default());
        let slot = budget.acquire(&budget.get_resources().scripts).await;
        let outcome = match &budget.get_resources().workers {
            None => self.serve(&mut EngineThread::start(slot), arguments, &mut errors).await?,
            Some(workers) => {
                let mut engine = EngineWorker::take(workers, &self).await?;
                let outcome = self.serve(&mut engine, arguments, &mut errors).await?;
                engine.release();
                drop(slot);
                outcome
            }
        };
        let json =
            outcome.map_err(|failure| errors.explain(failure, self.memory_bytes, self.egress))?;
        self.read_output(json, output_schema).await
    }

    /// Starts the job, and answers the engine until it finishes.
    async fn serve(
        &self,
        engine: &mut impl EngineHandle,
        arguments: String,
        errors: &mut ErrorHistory,
    ) -> Result<Result<Bytes, Failure>> {
        let (egress, budget) = (&**self.egress, &self.egress.budget);
        let mut pending = PendingTasks::new(self.egress.clone(), self.verdict.clone());
        engine.send(ToEngine::Start(self.describe_job(arguments))).await?;
        loop {
            match engine.receive().await? {
                ToHost::Fetch { id, request } => {
                    errors.last_failure = None;
                    engine.pause_during(pending.start_request(id, request)).await?;
                }
                ToHost::SetTimer { id, milliseconds } => {
                    pending.start_timer(id, Duration::from_millis(milliseconds))?
                }
                ToHost::Log(line) => self.console.into_iter().for_each(|console| console(&line)),
                ToHost::LoadModule(file) => {
                    engine.send(ToEngine::Text(self.get_source(&file))).await?
                }
                ToHost::Redact(text) => {
                    let redacted = budget.run_linear(text.len(), || egress.redact(text)).await;
                    engine.send(ToEngine::Text(Some(redacted))).await?;
                }
                ToHost::Wait => {
                    let event = loop {
                        match tokio::time::timeout(IDLE_CHECK_INTERVAL, pending.wait_for_event())
                            .await
                        {
                            Ok(event) => {
                                break event
                                    .ok_or_else(|| describe_failure("it waits for nothing"))?;
                            }
                            Err(_) => engine.check_memory().await?,
                        }
                    };
                    self.settle(engine, event, errors).await?;
                }
                ToHost::Finish(outcome) => {
                    // The output takes the place of the engine's memory, which is about to be released.
                    let Ok(json) = outcome else { return Ok(outcome) };
                    return Ok(Ok(budget.reserve(json.len()).await.attach(json)));
                }
            }
        }
    }

    fn describe_job(&self, arguments: String) -> Job {
        let main_file = format!("{}.js", self.main);
        let stopped_clock =
            self.egress.stopped_clock.and_then(|now| now.duration_since(UNIX_EPOCH).ok());
        Job {
            main_source: self.get_source(&main_file),
            main_file,
            arguments,
            memory_bytes: self.memory_bytes,
            max_output_bytes: self.egress.limits.reply_bytes,
            stopped_clock: stopped_clock.map(|now| now.as_millis() as f64),
            finishes_requests: self.egress.writes(),
            has_console: self.console.is_some(),
        }
    }

    fn get_source(&self, file: &str) -> Option<String> {
        self.pack.scripts.get(file.strip_suffix(".js")?).cloned()
    }

    async fn settle(
        &self,
        engine: &mut impl EngineHandle,
        event: Event,
        errors: &mut ErrorHistory,
    ) -> Result<()> {
        let (egress, mut _message_memory) = (&**self.egress, None);
        let outcome = match event.outcome {
            None => Outcome::Timer,
            Some(Err(error)) => Outcome::Error(errors.expose(error, egress)),
            Some(Ok(classified)) => {
                if classified.error.is_some() {
                    errors.last_failure = classified.error.clone();
                }
                let body_bytes = classified.reply.body.len();
                // The message, and the engine's copies of it until they are next measured.
                _message_memory = Some(egress.budget.reserve(3 * body_bytes).await);
                let convert =
                    || classified.into_message(egress, |error| errors.expose(error, egress));
                Outcome::Response(egress.budget.run_linear(body_bytes, convert).await.into())
            }
        };
        engine.send(ToEngine::Settle { id: event.id, outcome }).await
    }

    async fn read_output(&self, json: Bytes, schema: &Validator) -> Result<Output> {
        let (egress, budget) = (&**self.egress, &self.egress.budget);
        let value_count = budget.run_linear(json.len(), || json::count_values(&json)).await;
        if json.len() > egress.limits.reply_bytes || value_count > egress.limits.reply_values {
            return Err(describe_large_output(json.len(), &egress.limits));
        }
        if egress.accepts_text
            && json.len() > SMALL_BYTES
            && validate_in_place(&json, value_count, schema, &[], egress).await.is_some()
        {
            return Ok(Output::Text(json));
        }
        budget.retain(budget.reserve(estimate_tree_bytes(json.len(), value_count)).await);
        let output =
            budget.run_linear(json.len(), || json::parse(&String::from_utf8_lossy(&json))).await;
        output
            .map(Output::Tree)
            .map_err(|cause| describe_failure(&format!("its output is not valid JSON: {cause}")))
    }
}
