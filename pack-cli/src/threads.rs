//! The async runtime, for the commands that need one.

use std::cell::Cell;
use std::time::{Duration, Instant};

use tokio::runtime::{Builder, Runtime};

const COLLECTION_INTERVAL: Duration = Duration::from_secs(1);

pub fn start() -> Runtime {
    Runtime::new().expect("the system can start threads")
}

/// Returns a runtime whose freed memory goes back to the system within seconds, even when the server is idle. The
/// allocator returns memory only while it is called, and only on the thread that allocated it.
pub fn start_for_server() -> Runtime {
    let mut builder = Builder::new_multi_thread();
    builder.enable_all().thread_keep_alive(2 * COLLECTION_INTERVAL).on_thread_park(collect_if_due);
    let runtime = builder.build().expect("the system can start threads");
    let thread_count = runtime.metrics().num_workers();
    runtime.spawn(async move {
        loop {
            tokio::time::sleep(COLLECTION_INTERVAL).await;
            // Each task wakes another thread, which collects as it parks again.
            (0..2 * thread_count).for_each(|_| drop(tokio::spawn(async { collect_if_due() })));
        }
    });
    runtime
}

fn collect_if_due() {
    thread_local!(static LAST_COLLECTION: Cell<Instant> = Cell::new(Instant::now()));
    if LAST_COLLECTION.get().elapsed() >= COLLECTION_INTERVAL {
        mimalloc::collect(true);
        LAST_COLLECTION.set(Instant::now());
    }
}
