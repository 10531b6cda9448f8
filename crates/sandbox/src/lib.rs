//! Worker processes, for code that we did not write and for checks that cannot be interrupted.
//!
//! A worker is the running program, started again with an empty environment. Its only channel is its
//! standard input and output, which carry length-prefixed messages. On Linux it confines itself before it
//! reads a message, and its parent measures its memory.
//!
//! The parent uses [`Workers`] and [`Worker`]. The worker's `main` calls [`Channel::open`].

mod channel;
#[cfg_attr(target_os = "linux", path = "linux/mod.rs")]
#[cfg_attr(not(target_os = "linux"), path = "portable.rs")]
mod platform;
mod pool;
mod worker;

pub use channel::Channel;
pub use pool::{WorkerCounts, Workers};
pub use worker::Worker;
