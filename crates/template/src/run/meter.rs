//! Counts the memory that one evaluation holds, and watches its time.
//!
//! The library calls plain functions, with no way to pass them state, so the count is the thread's.

use std::cell::Cell;
use std::time::{Instant, SystemTime};

use cel::ExecutionError;
use cel::common::types::{CelBytes, CelList, CelMap, CelOptional, CelString};
use cel::common::value::Val;
use serde_json::Value;

use super::{Failure, Scope};

/// About what one value costs apart from its text, and what a map adds for each entry.
pub const VALUE_BYTES: usize = 64;

#[derive(Clone, Copy)]
struct Meter {
    used: usize,
    limit: usize,
    deadline: Instant,
    now: SystemTime,
    stop: Option<Stop>,
}

#[derive(Clone, Copy)]
enum Stop {
    Time,
    Memory,
}

thread_local! {
    static METER: Cell<Option<Meter>> = const { Cell::new(None) };
}

/// A stop outranks whatever `work` made of it.
pub fn during<T>(scope: &Scope, work: impl FnOnce() -> Result<T, Failure>) -> Result<T, Failure> {
    let (limit, deadline, now) = (scope.bytes_left.get(), scope.deadline, scope.variables.now);
    METER.set(Some(Meter { used: 0, limit, deadline, now, stop: None }));
    let outcome = work();
    match METER.take().and_then(|meter| meter.stop) {
        Some(Stop::Time) => Err(Failure::OutOfTime),
        Some(Stop::Memory) => Err(Failure::OutOfMemory),
        None => outcome,
    }
}

/// The error is one that `||` and `&&` cannot absorb.
fn update(change: impl FnOnce(&mut Meter)) -> Result<(), ExecutionError> {
    let mut meter = METER.get().ok_or(ExecutionError::Interrupted)?;
    change(&mut meter);
    meter.stop = meter.stop.or((meter.used > meter.limit).then_some(Stop::Memory));
    METER.set(Some(meter));
    meter.stop.map_or(Ok(()), |_| Err(ExecutionError::Interrupted))
}

pub fn used() -> usize {
    METER.get().map_or(0, |meter| meter.used)
}

pub fn now() -> SystemTime {
    METER.get().map_or(SystemTime::UNIX_EPOCH, |meter| meter.now)
}

pub fn get_deadline() -> Instant {
    METER.get().map_or_else(Instant::now, |meter| meter.deadline)
}

pub fn charge(bytes: usize) -> Result<(), ExecutionError> {
    update(|meter| meter.used = meter.used.saturating_add(bytes))
}

/// Charges for what is held to the end, whatever is [settled](settle) meanwhile.
pub fn reserve(bytes: usize) -> Result<(), ExecutionError> {
    charge(bytes)?;
    update(|meter| (meter.used, meter.limit) = (meter.used - bytes, meter.limit - bytes))
}

/// Replaces the count, when a step has dropped all that it built but its result.
pub fn settle(used: usize) -> Result<(), ExecutionError> {
    update(|meter| meter.used = used).and_then(|()| require_time())
}

pub fn require_time() -> Result<(), ExecutionError> {
    update(|meter| {
        meter.stop = meter.stop.or((Instant::now() > meter.deadline).then_some(Stop::Time))
    })
}

/// Stops before a step that could not be interrupted, and would take too long.
pub fn refuse_time() -> Result<(), ExecutionError> {
    update(|meter| meter.stop = Some(Stop::Time))
}

pub fn size(value: &dyn Val) -> usize {
    let inside = if let Some(text) = value.downcast_ref::<CelString>() {
        text.inner().len()
    } else if let Some(list) = value.downcast_ref::<CelList>() {
        list.iter().map(|item| size(&**item)).sum()
    } else if let Some(map) = value.downcast_ref::<CelMap>() {
        map.inner().iter().map(|(key, item)| size(key.inner()) + size(&**item)).sum()
    } else if let Some(optional) = value.downcast_ref::<CelOptional>() {
        optional.option().map_or(0, size)
    } else if let Some(bytes) = value.downcast_ref::<CelBytes>() {
        bytes.inner().len()
    } else {
        value
            .downcast_ref::<super::convert::Segments>()
            .map_or(0, |segments| segments.text.len() + 8 * segments.marks.len())
    };
    VALUE_BYTES + inside
}

/// About the memory that a copy of `value` takes.
pub fn json_size(value: &Value) -> usize {
    VALUE_BYTES
        + match value {
            Value::String(text) => text.len(),
            Value::Array(items) => items.iter().map(json_size).sum(),
            Value::Object(members) => {
                members.iter().map(|(key, item)| VALUE_BYTES + key.len() + json_size(item)).sum()
            }
            _ => 0,
        }
}
