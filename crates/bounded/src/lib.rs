//! Regular expressions and JSON Schema validation that stop at a deadline.
//!
//! Input size does not bound their cost: a pattern of 20 bytes, or a recursive schema of 500, can take
//! minutes on a small value.

mod instance;
mod meter;
mod pattern;
mod validator;

use std::time::{Duration, Instant};

pub use instance::{Document, estimate_size};
pub use pattern::{Pattern, Syntax};
pub use validator::{Problem, Validator};

/// Why work ended without a result.
#[derive(Clone, Debug, PartialEq)]
pub enum Interrupt {
    /// The deadline has passed, or would pass during a step that cannot be interrupted.
    Timeout,
    /// The pattern or the schema cannot be used, for this reason.
    Invalid(String),
}

/// Fails unless at least `duration` remains before `deadline`.
fn require_time(duration: Duration, deadline: Instant) -> Result<(), Interrupt> {
    if deadline.saturating_duration_since(Instant::now()) > duration {
        Ok(())
    } else {
        Err(Interrupt::Timeout)
    }
}
