//! An engine in a worker process. The call's reservation follows the worker's measured memory, and the worker is
//! stopped while its growth does not fit.

use std::io;
use std::time::{Duration, Instant};

use pack_format::{Error, Result};
use pack_sandbox::{Channel, Worker, Workers};

use super::engine::{Host, Link};
use super::failure::{describe_failure, describe_out_of_memory};
use super::message::{ToEngine, ToHost};
use super::requests::{MAX_PENDING_BYTES, describe_too_many_pending};
use super::{EngineHandle, Script};
use crate::{Limits, Reservation};

/// How often a running worker's memory is read. A core faults in about 10 MiB in this time.
const CHECK_INTERVAL: Duration = Duration::from_millis(4);
/// A worker that has run for less than this since the last check has not grown much.
const MIN_CHECK_INTERVAL: Duration = Duration::from_millis(1);
const LONG_JOB_TIME: Duration = Duration::from_millis(100);
/// About the memory of a worker with an empty engine.
const WORKER_BYTES: usize = 3 << 20;
/// What a worker may hold beyond its engine's limit and its message buffers.
const MAX_OVERHEAD_BYTES: usize = 32 << 20;

/// A worker's `main`: runs scripts for its parent until the channel closes.
pub fn serve_scripts(channel: Channel) {
    let host = Host::new(channel);
    while host.serve_job().is_some() {}
}

impl Link for Channel {
    fn send(&mut self, message: ToHost) {
        _ = Self::send(self, &message);
    }

    fn receive(&mut self) -> Option<ToEngine> {
        Self::receive(self).ok()
    }

    fn is_closed(&self) -> bool {
        false
    }
}

/// Dropping it kills the worker.
pub struct EngineWorker<'a> {
    workers: &'a Workers,
    worker: Worker,
    /// The organisation and the pack. The worker serves no other pair.
    owner: String,
    memory: Reservation,
    engine_bytes: usize,
    limits: &'a Limits,
    busy_time: Duration,
    unchecked_time: Duration,
}

impl<'a> EngineWorker<'a> {
    pub async fn take(workers: &'a Workers, script: &Script<'a>) -> Result<Self> {
        let (budget, limits) = (&script.egress.budget, &script.egress.limits);
        let owner = format!("{} {}", budget.get_tenant(), script.pack.manifest.name);
        let memory = budget.reserve(WORKER_BYTES).await;
        let mut worker = workers.take(&owner).await.map_err(|cause| {
            Error::server_busy(format!("cannot start a worker process for the script: {cause}")).hint("try again; if it persists, the node's operator should check its limits on processes and open files")
        })?;
        worker.limit_messages(MAX_PENDING_BYTES.max(limits.reply_bytes) + (1 << 20));
        let (busy_time, unchecked_time) = Default::default();
        Ok(Self {
            workers,
            worker,
            owner,
            memory,
            engine_bytes: script.memory_bytes,
            limits,
            busy_time,
            unchecked_time,
        })
    }

    /// Keeps the worker, whose job has finished, for the owner's next script.
    pub fn release(self) {
        self.workers.release(&self.owner, self.worker);
    }
}

impl EngineHandle for EngineWorker<'_> {
    async fn send(&mut self, message: ToEngine) -> Result<()> {
        self.worker.send(&message).await.map_err(describe_broken_channel)
    }

    async fn receive(&mut self) -> Result<ToHost> {
        loop {
            let started = Instant::now();
            let message = tokio::time::timeout(CHECK_INTERVAL, self.worker.receive()).await;
            let elapsed = started.elapsed();
            self.busy_time += elapsed;
            self.unchecked_time += elapsed;
            if self.busy_time > LONG_JOB_TIME {
                self.workers.mark_long_job(&mut self.worker);
            }
            if self.unchecked_time > MIN_CHECK_INTERVAL
                && !matches!(message, Ok(Ok(ToHost::Finish(_))))
            {
                self.check_memory().await?;
            }
            if let Ok(message) = message {
                return message.map_err(describe_broken_channel);
            }
        }
    }

    async fn pause_during<T>(&mut self, work: impl Future<Output = T>) -> T {
        self.worker.pause_until(work).await
    }

    async fn check_memory(&mut self) -> Result<()> {
        self.unchecked_time = Duration::ZERO;
        let bytes = self.worker.read_memory_bytes().unwrap_or(self.engine_bytes);
        // A message and its decoded copy exist outside the engine.
        let buffer_bytes =
            3 * self.limits.reply_bytes.max(self.engine_bytes.min(MAX_PENDING_BYTES) / 2);
        if bytes > self.engine_bytes + buffer_bytes + MAX_OVERHEAD_BYTES {
            return Err(describe_out_of_memory(self.engine_bytes, self.limits));
        }
        self.worker.pause_until(self.memory.resize(bytes)).await;
        Ok(())
    }
}

fn describe_broken_channel(cause: io::Error) -> Error {
    match cause.kind() {
        io::ErrorKind::InvalidData => describe_too_many_pending(),
        _ => describe_failure("its worker process ended unexpectedly"),
    }
}
