//! Lints a pack, and works out the version that a change needs.
//!
//! The command line and the registry run the same code, so a publisher hears of a refusal before
//! signing. Nothing here does I/O.

mod address;
pub mod bump;
mod diff;
mod lint;
mod schema;
mod script;

use std::sync::LazyLock;

pub use address::{Destinations, destinations};
pub use diff::{Change, Diff, diff, require_enough};
pub use lint::{
    Example, RULES, Rule, is_public_name, lint, lint_partial, parse_regex_literal, require_clean,
};

/// Runs `work` on threads whose stacks hold the deepest schema and script that the limits allow.
fn on_deep_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    const STACK_BYTES: usize = 256 << 20;
    static THREADS: LazyLock<rayon::ThreadPool> = LazyLock::new(|| {
        let threads = rayon::ThreadPoolBuilder::new().stack_size(STACK_BYTES).build();
        threads.expect("the system can start threads")
    });
    THREADS.install(work)
}
