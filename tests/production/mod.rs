//! What docs/operating.md promises.

mod access;
mod drills;
mod options;
mod pooler;
mod storage;
mod stored;
