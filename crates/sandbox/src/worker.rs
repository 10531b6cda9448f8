//! The parent's handle on one worker. Dropping it kills the worker.

use std::io;
use std::process::Stdio;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use futures_util::{FutureExt, StreamExt};
use serde::Serialize;
use serde::de::DeserializeOwned;
use tokio::io::AsyncWriteExt;
use tokio::process::{Child, ChildStdin, ChildStdout, Command};
use tokio_util::codec::{FramedRead, LengthDelimitedCodec};

use crate::channel::encode_frame;
use crate::platform::{self, Process};

/// The limit on a message from a worker, until [`Worker::limit_messages`] sets another.
const DEFAULT_MESSAGE_BYTES: usize = 16 << 20;
/// A read buffer that has grown past this is replaced.
const KEPT_BUFFER_BYTES: usize = 64 << 10;

pub struct Worker {
    _child: Child,
    process: Process,
    input: ChildStdin,
    output: FramedRead<ChildStdout, LengthDelimitedCodec>,
    pub(crate) is_reusable: bool,
    _running: CounterGuard,
    /// Set once its job has been marked as long.
    pub(crate) long_job: Option<CounterGuard>,
}

/// Adds one to a counter for as long as it exists.
pub(crate) struct CounterGuard(Arc<AtomicUsize>);

impl CounterGuard {
    pub fn new(counter: &Arc<AtomicUsize>) -> Self {
        counter.fetch_add(1, Ordering::Relaxed);
        Self(counter.clone())
    }
}

impl Drop for CounterGuard {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Ordering::Relaxed);
    }
}

impl Worker {
    /// Blocks until the process has been created.
    pub(crate) fn spawn(arguments: &[&str], running: CounterGuard) -> io::Result<Self> {
        let mut command = Command::new(platform::get_program()?);
        command.args(arguments).env_clear().kill_on_drop(true);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        // A terminal's Ctrl-C goes to the parent's group, and must not cut off the calls that the parent finishes.
        #[cfg(unix)]
        command.arg0("b3pack").current_dir("/").process_group(0);
        let mut child = command.spawn()?;
        let (Some(id), Some(input), Some(output)) =
            (child.id(), child.stdin.take(), child.stdout.take())
        else {
            unreachable!("a new child has an id and both pipes");
        };
        let output = LengthDelimitedCodec::builder()
            .max_frame_length(DEFAULT_MESSAGE_BYTES)
            .new_read(output);
        Ok(Self {
            _child: child,
            process: Process::open(id),
            input,
            output,
            is_reusable: true,
            _running: running,
            long_job: None,
        })
    }

    pub async fn send(&mut self, message: &impl Serialize) -> io::Result<()> {
        self.input.write_all(&encode_frame(message)?).await
    }

    /// No message is lost if the future is dropped. A message over the limit fails with [`io::ErrorKind::InvalidData`].
    pub async fn receive<T: DeserializeOwned>(&mut self) -> io::Result<T> {
        let frame = self.output.next().await.ok_or(io::ErrorKind::UnexpectedEof)??;
        if frame.len() > KEPT_BUFFER_BYTES {
            let buffer = self.output.read_buffer_mut();
            *buffer = buffer[..].into();
        }
        postcard::from_bytes(&frame).map_err(io::Error::other)
    }

    pub fn limit_messages(&mut self, max_bytes: usize) {
        self.output.decoder_mut().set_max_frame_length(max_bytes);
    }

    /// Returns `None` where the system cannot measure it.
    pub fn read_memory_bytes(&self) -> Option<usize> {
        self.process.read_memory_bytes()
    }

    /// Stops the process until `work` completes, unless it completes at once.
    pub async fn pause_until<T>(&self, work: impl Future<Output = T>) -> T {
        let mut work = std::pin::pin!(work);
        if let Some(value) = work.as_mut().now_or_never() {
            return value;
        }
        self.process.set_paused(true);
        let value = work.await;
        self.process.set_paused(false);
        value
    }

    /// An unprivileged process cannot raise its priority again, so the worker is not reused.
    pub(crate) fn lower_priority(&mut self) {
        self.process.lower_priority();
        self.is_reusable = false;
    }

    /// Whether an idle worker is still running, and has sent nothing.
    pub(crate) fn is_waiting(&mut self) -> bool {
        tokio::task::coop::unconstrained(self.output.next()).now_or_never().is_none()
    }
}
