//! Keeps costly work off the async threads.
//!
//! The cost of a template or a validation is not known beforehand. So each is first attempted on the calling
//! thread with a very small allowance. If it exceeds that, the result is discarded, and the work is repeated on
//! a blocking thread with its full allowance. The work must therefore have no side effect.

use std::cell::Cell;
use std::time::{Duration, Instant};

use pack_format::{Code, Error, Result};
use tokio::runtime::{Handle, RuntimeFlavor};

const INLINE_TIME: Duration = Duration::from_micros(500);
const INLINE_BYTES: usize = 512 << 10;

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Outside,
    Inline { deadline: Instant },
    Abandoned,
    Blocking,
}

thread_local! {
    static MODE: Cell<Mode> = const { Cell::new(Mode::Outside) };
    /// The memory of the values that the work has built for its caller.
    static BUILT_BYTES: Cell<usize> = const { Cell::new(0) };
}

/// What one step of the work may take.
#[derive(Clone, Copy)]
pub struct Allowance {
    pub deadline: Instant,
    pub bytes: usize,
}

impl Allowance {
    /// Returns the full allowance, or what remains of the inline one.
    pub fn get(time: Duration, bytes: usize, call_deadline: Option<Instant>) -> Self {
        let (deadline, bytes) = match MODE.get() {
            Mode::Inline { deadline } => {
                (deadline, bytes.min(INLINE_BYTES.saturating_sub(BUILT_BYTES.get())))
            }
            Mode::Abandoned => (Instant::now(), 0),
            Mode::Outside | Mode::Blocking => (Instant::now() + time, bytes),
        };
        Self { deadline: call_deadline.map_or(deadline, |limit| deadline.min(limit)), bytes }
    }
}

/// Abandons an inline attempt, with an error that no caller sees. Call it before a step that is known to be
/// costly, and after one that has exceeded its [`Allowance`].
pub fn require_blocking_thread() -> Result<()> {
    match MODE.get() {
        Mode::Outside | Mode::Blocking => Ok(()),
        Mode::Inline { .. } | Mode::Abandoned => {
            MODE.set(Mode::Abandoned);
            Err(Error::new(Code::ServerBusy, ""))
        }
    }
}

pub fn record_built_bytes(bytes: usize) {
    BUILT_BYTES.set(BUILT_BYTES.get() + bytes);
}

/// Returns the result with the bytes that it built, or `None` if the work needs a blocking thread.
pub fn try_inline<T>(started: Instant, work: impl FnOnce() -> T) -> Option<(T, usize)> {
    let _mode = enter(Mode::Inline { deadline: started + INLINE_TIME });
    let value = work();
    (MODE.get() != Mode::Abandoned).then(|| (value, BUILT_BYTES.get()))
}

/// Hands this thread's other tasks to another thread while it works. Returns the result with the bytes that it built.
pub fn run_blocking<T>(work: impl FnOnce() -> T) -> (T, usize) {
    let work = || {
        let _mode = enter(Mode::Blocking);
        (work(), BUILT_BYTES.get())
    };
    match Handle::try_current().map(|handle| handle.runtime_flavor()) {
        Ok(RuntimeFlavor::MultiThread) => tokio::task::block_in_place(work),
        _ => work(),
    }
}

/// Runs `work` as part of the attempt in progress. With none, as for a caller of the synchronous API, it makes one.
pub fn run_in_attempt<T>(mut work: impl FnMut() -> T) -> T {
    match MODE.get() {
        Mode::Outside => {
            try_inline(Instant::now(), &mut work).unwrap_or_else(|| run_blocking(work)).0
        }
        _ => work(),
    }
}

/// Ends the attempt when it is dropped, even by a panic.
struct ModeGuard;

fn enter(mode: Mode) -> ModeGuard {
    MODE.set(mode);
    BUILT_BYTES.set(0);
    ModeGuard
}

impl Drop for ModeGuard {
    fn drop(&mut self) {
        MODE.set(Mode::Outside);
    }
}
