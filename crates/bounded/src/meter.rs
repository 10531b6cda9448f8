//! Interrupts a validation. The `jsonschema` crate has no way to stop, so each of its reads of the instance
//! counts as a step here, and the step that passes a limit unwinds the stack to [`run_metered`].

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::time::{Duration, Instant};

use crate::{Interrupt, require_time};

pub const STEPS_PER_CHECK: usize = 128;
/// Half of a Tokio thread's stack.
const MAX_STACK_BYTES: usize = 1 << 20;

#[derive(Clone, Copy)]
pub struct Limits {
    pub deadline: Instant,
    pub max_steps: usize,
    /// The worst time that `patternProperties` takes for one byte of a property's name.
    pub name_byte_time: Duration,
}

thread_local! {
    /// The limits that remain, and the address at which the validation's stack starts.
    static METER: Cell<Option<(Limits, usize)>> = const { Cell::new(None) };
    static UNCHECKED_STEPS: Cell<usize> = const { Cell::new(0) };
}

pub fn run_metered<T>(limits: Limits, work: impl FnOnce() -> T) -> Result<T, Interrupt> {
    METER.set(Some((limits, get_stack_address())));
    UNCHECKED_STEPS.set(0);
    let outcome = catch_unwind(AssertUnwindSafe(work));
    METER.set(None);
    outcome.map_err(|payload| *payload.downcast().unwrap_or_else(|panic| resume_unwind(panic)))
}

#[inline]
pub fn count_steps(count: usize) {
    let unchecked = UNCHECKED_STEPS.get() + count;
    UNCHECKED_STEPS.set(unchecked);
    if unchecked >= STEPS_PER_CHECK {
        check_limits();
    }
}

#[cold]
fn check_limits() {
    let Some((limits, stack_start)) = METER.get() else { return };
    let max_steps = limits.max_steps.saturating_sub(UNCHECKED_STEPS.replace(0));
    METER.set(Some((Limits { max_steps, ..limits }, stack_start)));
    if stack_start.abs_diff(get_stack_address()) > MAX_STACK_BYTES {
        interrupt(Interrupt::Invalid("its references nest too deeply for this value".into()));
    } else if max_steps == 0 || Instant::now() > limits.deadline {
        interrupt(Interrupt::Timeout);
    }
}

/// The library matches `name` against `patternProperties` itself, so the worst case must fit beforehand.
#[inline]
pub fn count_name(name: &str) {
    count_steps(1);
    if let Some((limits, _)) = METER.get()
        && !limits.name_byte_time.is_zero()
    {
        let worst_time = limits.name_byte_time.saturating_mul(name.len() as u32);
        require_time(worst_time, limits.deadline).unwrap_or_else(interrupt);
    }
}

pub fn get_deadline() -> Instant {
    METER.get().map_or_else(Instant::now, |(limits, _)| limits.deadline)
}

/// A program that is built to abort on a panic cannot unwind, so there the validation goes on.
pub fn interrupt(reason: Interrupt) {
    if cfg!(panic = "unwind") {
        resume_unwind(Box::new(reason));
    }
}

fn get_stack_address() -> usize {
    let marker = 0_u8;
    std::ptr::from_ref(std::hint::black_box(&marker)).addr()
}
