//! Starts workers ahead of time, and keeps idle ones for their owners.

use std::collections::VecDeque;
use std::io;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc};
use std::time::{Duration, Instant};

use tokio::runtime::Handle;
use tokio::sync::{SetOnce, oneshot};

use crate::Worker;
use crate::worker::CounterGuard;

/// A worker that has grown past this is not kept, so its memory returns to the system.
const MAX_IDLE_WORKER_BYTES: usize = 24 << 20;
const MAX_IDLE_TOTAL_BYTES: usize = 128 << 20;
const IDLE_TIMEOUT: Duration = Duration::from_secs(5);
const EXPIRY_INTERVAL: Duration = Duration::from_secs(1);

type Spawned = oneshot::Receiver<io::Result<Worker>>;

pub struct Workers {
    /// Requests to the thread that creates every worker. The kernel kills a worker when that thread ends.
    spawner: mpsc::Sender<oneshot::Sender<io::Result<Worker>>>,
    /// A worker that has served nobody.
    spare: Mutex<Option<Spawned>>,
    /// The most recently used is last.
    idle: Arc<Mutex<VecDeque<IdleWorker>>>,
    running_count: Arc<AtomicUsize>,
    long_job_count: Arc<AtomicUsize>,
    started_count: AtomicUsize,
    core_count: usize,
    missing_confinement: SetOnce<Vec<String>>,
}

struct IdleWorker {
    owner: Box<str>,
    worker: Worker,
    memory_bytes: usize,
    since: Instant,
}

#[derive(Clone, Copy, Default)]
pub struct WorkerCounts {
    /// Busy, idle and spare.
    pub running: usize,
    pub idle: usize,
    pub started: usize,
}

impl Workers {
    /// `arguments` make this program call [`Channel::open`](crate::Channel::open). It must be called within a Tokio runtime.
    pub fn new(arguments: &'static [&'static str]) -> Self {
        let (spawner, requests) = mpsc::channel::<oneshot::Sender<_>>();
        let (idle, running_count): (Arc<Mutex<VecDeque<IdleWorker>>>, Arc<AtomicUsize>) =
            Default::default();
        let (runtime, expiring, counter) = (Handle::current(), idle.clone(), running_count.clone());
        std::thread::spawn(move || {
            let _context = runtime.enter();
            loop {
                match requests.recv_timeout(EXPIRY_INTERVAL) {
                    Ok(reply) if reply.is_closed() => {}
                    Ok(reply) => {
                        _ = reply.send(Worker::spawn(arguments, CounterGuard::new(&counter)))
                    }
                    Err(mpsc::RecvTimeoutError::Timeout) => {}
                    Err(mpsc::RecvTimeoutError::Disconnected) => return,
                }
                lock(&expiring).retain(|idle| idle.since.elapsed() < IDLE_TIMEOUT);
            }
        });
        Self {
            spawner,
            spare: Mutex::default(),
            idle,
            running_count,
            long_job_count: Arc::default(),
            started_count: AtomicUsize::default(),
            core_count: std::thread::available_parallelism().map_or(1, usize::from),
            missing_confinement: SetOnce::new(),
        }
    }

    /// Starts a worker for the next owner that has none.
    pub fn start_spare(&self) {
        lock(&self.spare).get_or_insert_with(|| self.request_worker());
    }

    /// Returns a worker that has served no other owner.
    pub async fn take(&self, owner: &str) -> io::Result<Worker> {
        while let Some(mut worker) = self.take_idle(owner) {
            if worker.is_waiting() {
                return Ok(worker);
            }
        }
        let spare = lock(&self.spare).take();
        let spawned = spare.unwrap_or_else(|| self.request_worker());
        self.start_spare();
        match self.wait_until_confined(spawned).await {
            // The spare may have been killed while it waited.
            Err(_) => self.wait_until_confined(self.request_worker()).await,
            worker => worker,
        }
    }

    /// Keeps a worker that has finished its job for the same owner's next one.
    pub fn release(&self, owner: &str, mut worker: Worker) {
        let memory_bytes = worker.read_memory_bytes().unwrap_or(MAX_IDLE_WORKER_BYTES);
        if !worker.is_reusable || memory_bytes > MAX_IDLE_WORKER_BYTES {
            return;
        }
        worker.long_job = None;
        let mut idle = lock(&self.idle);
        idle.push_back(IdleWorker {
            owner: owner.into(),
            worker,
            memory_bytes,
            since: Instant::now(),
        });
        while idle.iter().map(|idle| idle.memory_bytes).sum::<usize>() > MAX_IDLE_TOTAL_BYTES {
            idle.pop_front();
        }
    }

    /// Notes that `worker` has computed for a long time. Past one such worker for each core, each gets a low
    /// priority, so that short jobs and the parent still get the processor at once.
    pub fn mark_long_job(&self, worker: &mut Worker) {
        if worker.long_job.is_none() {
            worker.long_job = Some(CounterGuard::new(&self.long_job_count));
            if self.long_job_count.load(Ordering::Relaxed) > self.core_count {
                worker.lower_priority();
            }
        }
    }

    pub fn get_counts(&self) -> WorkerCounts {
        WorkerCounts {
            running: self.running_count.load(Ordering::Relaxed),
            idle: lock(&self.idle).len(),
            started: self.started_count.load(Ordering::Relaxed),
        }
    }

    /// Returns why each confinement mechanism that workers lack is unavailable, once a worker has been taken.
    pub fn get_missing_confinement(&self) -> &[String] {
        self.missing_confinement.get().map_or(&[], Vec::as_slice)
    }

    /// As [`get_missing_confinement`](Self::get_missing_confinement), but waits until a worker has been taken.
    pub async fn wait_for_missing_confinement(&self) -> &[String] {
        self.missing_confinement.wait().await
    }

    fn take_idle(&self, owner: &str) -> Option<Worker> {
        let mut idle = lock(&self.idle);
        let index = idle.iter().rposition(|idle| &*idle.owner == owner)?;
        idle.remove(index).map(|idle| idle.worker)
    }

    fn request_worker(&self) -> Spawned {
        let (reply, spawned) = oneshot::channel();
        self.started_count.fetch_add(1, Ordering::Relaxed);
        _ = self.spawner.send(reply);
        spawned
    }

    async fn wait_until_confined(&self, spawned: Spawned) -> io::Result<Worker> {
        let mut worker = spawned.await.map_err(io::Error::other)??;
        let missing_confinement = worker.receive().await?;
        _ = self.missing_confinement.set(missing_confinement);
        if worker.is_waiting() { Ok(worker) } else { Err(io::ErrorKind::UnexpectedEof.into()) }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
