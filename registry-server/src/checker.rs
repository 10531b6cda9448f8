//! Runs the checks whose cost a publisher controls: lint and diff. Each runs in a worker process, which is killed
//! at its deadline or memory limit, or when the client has gone.

use std::time::Duration;

use bytes::Bytes;
use pack_check::Change;
use pack_format::{Code, Error, Pack, Result, json};
use pack_ledger::ReleaseStatement;
use pack_pool::Pool;
use pack_review::{Lint, require_admissible};
use pack_sandbox::{Channel, Worker, Workers};
use serde::{Deserialize, Serialize};

use crate::blocking;
use crate::contents::lost;

const MAX_JOBS: usize = 6;
const MAX_JOBS_PER_TENANT: usize = 2;
const QUEUE_TIMEOUT: Duration = Duration::from_secs(20);
const BASE_TIMEOUT: Duration = Duration::from_secs(10);
const TIMEOUT_PER_MIB: Duration = Duration::from_secs(2);
const BASE_MEMORY_BYTES: usize = 192 << 20;
const MEMORY_PER_ARCHIVE_BYTE: usize = 24;
const MEMORY_CHECK_INTERVAL: Duration = Duration::from_millis(5);
const LONG_JOB_TIME: Duration = Duration::from_millis(500);
/// Anonymous readers share one tenant's slots. No namespace has this name.
pub const READERS: &str = "readers";

/// A release's statement, as JSON, and its archive.
#[derive(Serialize, Deserialize)]
pub struct PackedRelease {
    statement: Bytes,
    packed: Bytes,
    unpacked_bytes: usize,
}

impl PackedRelease {
    pub fn new(statement: &ReleaseStatement, packed: Bytes) -> Self {
        let unpacked_bytes = statement.size.min(pack_format::archive::MAX_UNPACKED_BYTES) as usize;
        Self { statement: json::to_bytes(statement).into(), packed, unpacked_bytes }
    }

    fn parse_statement(&self) -> ReleaseStatement {
        serde_json::from_slice(&self.statement).expect("the statement was serialized by `new`")
    }

    fn read_upload(&self) -> Result<Pack> {
        Ok(self.parse_statement().read_archive(&self.packed)?.1)
    }

    fn read_stored(&self) -> Result<Pack> {
        self.read_upload().map_err(|_| lost(&self.parse_statement(), "is damaged"))
    }
}

#[derive(Serialize, Deserialize)]
pub enum Job {
    Read(PackedRelease),
    Admit { release: PackedRelease, baseline: Option<PackedRelease> },
    Diff { old: PackedRelease, new: PackedRelease },
}

impl Job {
    /// Only a diff returns changes.
    fn run(&self) -> Result<Vec<Change>> {
        match self {
            Self::Read(release) => release.read_upload().map(|_| Vec::new()),
            Self::Admit { release, baseline } => {
                let read_baseline =
                    || baseline.as_ref().map(PackedRelease::read_stored).transpose();
                require_admissible(&release.read_upload()?, Lint::Pending, read_baseline)
                    .map(|()| Vec::new())
            }
            Self::Diff { old, new } => {
                Ok(pack_check::diff(&old.read_stored()?, &new.read_stored()?).changes)
            }
        }
    }

    fn get_unpacked_bytes(&self) -> usize {
        match self {
            Self::Read(release) | Self::Admit { release, baseline: None } => release.unpacked_bytes,
            Self::Admit { release: new, baseline: Some(old) } | Self::Diff { old, new } => {
                old.unpacked_bytes + new.unpacked_bytes
            }
        }
    }
}

/// A worker's `main`: runs checks for its parent until the channel closes.
pub fn serve_checks(mut channel: Channel) {
    while let Ok(job) = channel.receive::<Job>() {
        _ = channel.send(&Bytes::from(json::to_bytes(&job.run())));
    }
}

pub struct Checker {
    pub slots: Pool,
    /// With none, jobs run on a thread and have no limits.
    pub workers: Option<Workers>,
}

impl Default for Checker {
    fn default() -> Self {
        Self { slots: Pool::with_limits(MAX_JOBS, MAX_JOBS_PER_TENANT, 0), workers: None }
    }
}

impl Checker {
    pub async fn run(&self, tenant: &str, job: Job) -> Result<Vec<Change>> {
        let slot = tokio::time::timeout(QUEUE_TIMEOUT, self.slots.acquire(tenant, 1)).await;
        let slot = slot.map_err(|_| {
            describe_busy(format!(
                "no slot for checking a pack was free within {} s",
                QUEUE_TIMEOUT.as_secs()
            ))
        })?;
        let Some(workers) = &self.workers else {
            return blocking(move || (job.run(), slot).0).await;
        };
        let mut worker = workers
            .take(tenant)
            .await
            .map_err(|cause| describe_busy(format!("cannot start a worker process: {cause}")))?;
        let unpacked_bytes = job.get_unpacked_bytes();
        let timeout = BASE_TIMEOUT + TIMEOUT_PER_MIB * (unpacked_bytes >> 20) as u32;
        let max_bytes = BASE_MEMORY_BYTES + MEMORY_PER_ARCHIVE_BYTE * unpacked_bytes;
        let reply =
            tokio::time::timeout(timeout, supervise_job(workers, &mut worker, job, max_bytes))
                .await;
        let reply = reply.map_err(|_| {
            describe_too_costly(&format!("took more than {} s", timeout.as_secs()))
        })??;
        workers.release(tenant, worker);
        blocking(move || serde_json::from_slice(&reply).map_err(|_| describe_crash())?).await
    }
}

async fn supervise_job(
    workers: &Workers,
    worker: &mut Worker,
    job: Job,
    max_bytes: usize,
) -> Result<Bytes> {
    worker.limit_messages(max_bytes / 4);
    worker.send(&job).await.map_err(|_| describe_crash())?;
    let started = std::time::Instant::now();
    loop {
        if let Ok(reply) = tokio::time::timeout(MEMORY_CHECK_INTERVAL, worker.receive()).await {
            return reply.map_err(|_| describe_crash());
        }
        if worker.read_memory_bytes().is_some_and(|bytes| bytes > max_bytes) {
            return Err(describe_too_costly(&format!("took more than {} MiB", max_bytes >> 20)));
        }
        if started.elapsed() > LONG_JOB_TIME {
            workers.mark_long_job(worker);
        }
    }
}

fn describe_busy(message: String) -> Error {
    Error::server_busy(message).hint("try again, with fewer requests at a time")
}

fn describe_too_costly(problem: &str) -> Error {
    Error::new(Code::LimitExceeded, format!("checking the pack {problem}"))
        .hint("run `b3pack lint` on its source, and simplify its schemas, patterns and examples")
}

fn describe_crash() -> Error {
    describe_too_costly("ended its worker process")
}
