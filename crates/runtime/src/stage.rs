//! Evaluates an action's templates, a stage at a time, each stage within one budget.

use std::time::{Instant, SystemTime};

use pack_format::text::{clipped, format_size};
use pack_format::{Code, Error, Json, Location, PackFile, Result};
use pack_template::{Evaluated, Expression, Failure, Scope, Shape, Template, Variables};
use serde_json::Value;

use crate::Limits;
use crate::budget::SMALL_BYTES;
use crate::budget::attempt::{
    Allowance, record_built_bytes, require_blocking_thread, run_in_attempt,
};

/// What the templates of one call see before its response.
pub struct Stage<'a> {
    inputs: &'a Value,
    connections: &'a Value,
    others: &'a Value,
    limits: Limits,
    deadline: Option<Instant>,
    stopped_clock: Option<SystemTime>,
    has_large_input: bool,
}

/// A response, as templates see it.
pub struct Seen<'a> {
    pub response: &'a Value,
    pub body_bytes: Option<&'a [u8]>,
    pub is_large: bool,
}

/// Names the key of the action in each failure.
pub struct Evaluator<'a>(Scope<'a>, Limits);

impl<'a> Stage<'a> {
    pub fn new(
        inputs: &'a Value,
        connections: &'a Value,
        others: &'a Value,
        limits: Limits,
        stopped_clock: Option<SystemTime>,
    ) -> Self {
        let has_large_input = is_large(inputs) || is_large(others);
        Self { inputs, connections, others, limits, deadline: None, stopped_clock, has_large_input }
    }

    pub fn until(self, deadline: Instant) -> Self {
        Self { deadline: Some(deadline), ..self }
    }

    /// `work` may run twice: see [`attempt`](crate::budget::attempt).
    pub fn run<T>(&self, seen: Option<Seen>, work: impl Fn(&Evaluator) -> Result<T>) -> Result<T> {
        let Seen { response, body_bytes, is_large } =
            seen.unwrap_or(Seen { response: &Value::Null, body_bytes: None, is_large: false });
        let &Self { inputs, connections, others, limits, .. } = self;
        let now = self.stopped_clock.unwrap_or_else(SystemTime::now);
        let variables = Variables { inputs, connections, response, others, body_bytes, now };
        run_in_attempt(|| {
            if is_large || self.has_large_input {
                require_blocking_thread()?;
            }
            let allowance =
                Allowance::get(limits.expression_time, limits.expression_bytes, self.deadline);
            let evaluator =
                Evaluator(Scope::new(variables, allowance.deadline, allowance.bytes), limits);
            work(&evaluator).inspect(|_| {
                record_built_bytes(allowance.bytes - evaluator.0.get_remaining_bytes())
            })
        })
    }

    /// Returns the JSON of `[inputs, connections]`.
    pub fn encode_script_arguments(&self) -> Result<String> {
        if self.has_large_input {
            require_blocking_thread()?;
        }
        let arguments =
            serde_json::to_string(&(self.inputs, &self.connections)).unwrap_or_default();
        record_built_bytes(arguments.len());
        Ok(arguments)
    }
}

impl<'a> Evaluator<'a> {
    pub fn shape(&self, key: &str, shape: &Shape) -> Result<Evaluated<'a>> {
        shape.evaluate(&self.0).map_err(|(pointer, failure)| {
            self.describe_failure(&format!("{key}{pointer}"), failure)
        })
    }

    /// `None` if it is absent.
    pub fn value(&self, key: &str, shape: &Shape) -> Result<Option<Value>> {
        self.shape(key, shape).map(Evaluated::into_json)
    }

    pub fn expression(&self, key: &str, expression: &Expression) -> Result<Evaluated<'a>> {
        expression.evaluate(&self.0).map_err(|failure| self.describe_failure(key, failure))
    }

    fn describe_failure(&self, key: &str, failure: Failure) -> Error {
        let Limits { expression_time, expression_bytes, .. } = self.1;
        let (code, limit) = match failure {
            Failure::OutOfTime => (
                Code::ActionTimeout,
                format!("{} ms, within the call's `timeout_ms`", expression_time.as_millis()),
            ),
            Failure::OutOfMemory => (Code::ActionMemoryExceeded, format_size(expression_bytes)),
            Failure::Refused(message) => {
                return Error::new(Code::InputInvalid, clipped(&message, 1000))
                    .hint("correct the input");
            }
            Failure::Error(_) => return faulty(key, failure),
        };
        if let Err(abandoned) = require_blocking_thread() {
            return abandoned;
        }
        Error::new(code, format!("`{key}` failed: {failure}; templates have a fixed limit of {limit}"))
            .hint("send a smaller input or request fewer items, or have the pack's publisher use a script")
    }
}

pub const PUBLISHER_HINT: &str = "if the input is right, tell the pack's publisher";

/// A fault in the pack itself. `key` is a JSON Pointer without its first slash, and the error has a finding
/// there, whose file [`locate_fault`] supplies.
pub fn faulty(key: &str, problem: impl std::fmt::Display) -> Error {
    let finding = Location::of(PackFile::Manifest)
        .below(&format!("/{key}"))
        .error("action_failed", "this template failed");
    Error::new(Code::ActionFailed, format!("`{key}` failed: {problem}"))
        .hint(PUBLISHER_HINT)
        .findings(vec![finding])
}

/// Moves the finding of a [`faulty`] error to the location that `locate` gives for its pointer.
pub fn locate_fault(mut error: Error, locate: impl Fn(&str) -> Location) -> Error {
    for finding in &mut error.details.findings {
        finding.location = locate(&finding.location.pointer);
    }
    error
}

pub fn shape(key: &str, json: &Json) -> Result<Shape> {
    Shape::parse(json.value()).map_err(|cause| faulty(key, cause))
}

pub fn text_shape(key: &str, text: &str) -> Result<Shape> {
    Shape::parse(text.into()).map_err(|cause| faulty(key, cause))
}

pub fn optional_shape(key: &str, text: Option<&String>) -> Result<Option<Shape>> {
    text.map(|text| text_shape(key, text)).transpose()
}

pub fn template(key: &str, text: &str) -> Result<Template> {
    Template::parse(text).map_err(|cause| faulty(key, cause))
}

/// Stops counting at the limit, so it is quick and its stack is shallow.
pub fn is_large(value: &Value) -> bool {
    pack_bounded::estimate_size(value, SMALL_BYTES).is_none()
}
