//! What a script's failure means to its caller.

use pack_format::text::{clipped, format_size};
use pack_format::{Cause, Code, Error};

use super::message::{Failure, MAX_MESSAGE_CHARS, ScriptError};
use crate::Limits;
use crate::egress::{Egress, REPLY_LIMIT_HINT};
use crate::stage::PUBLISHER_HINT;

const MAX_PROBLEM_CHARS: usize = 3000;
/// The script's own errors may be thrown late, but not a thousand errors late.
const MAX_EXPOSED_ERRORS: usize = 1000;
/// A script may say that the fault is the caller's or the service's.
const OWN_CODES: [(Code, &str); 2] = [
    (Code::InputInvalid, "correct the input"),
    (Code::UpstreamError, "check the input, or try again later"),
];

/// The errors that a script has been given.
#[derive(Default)]
pub struct ErrorHistory {
    /// Each with the message that the script saw, so that one that it throws keeps its code and details.
    exposed: Vec<(String, Error)>,
    /// The last failed response that the script received, unless it has sent a request since.
    pub last_failure: Option<Error>,
}

impl ErrorHistory {
    /// Records `error`, and returns it as the script sees it.
    pub fn expose(&mut self, error: Error, egress: &Egress) -> ScriptError {
        let exposed = ScriptError {
            code: error.code.as_str().into(),
            message: egress.redact(error.message.clone()),
        };
        if self.exposed.len() < MAX_EXPOSED_ERRORS {
            self.exposed.push((exposed.message.clone(), error));
        }
        exposed
    }

    pub fn explain(self, failure: Failure, memory_bytes: usize, egress: &Egress) -> Error {
        let (message, name, code, location) = match failure {
            Failure::OutOfMemory => return describe_out_of_memory(memory_bytes, &egress.limits),
            Failure::StackOverflow => {
                return Error::new(Code::ActionStackExceeded, "the script recurses too deeply")
                    .hint(PUBLISHER_HINT);
            }
            Failure::NeverSettles => {
                return describe_failure("it waits for a promise that nothing will settle");
            }
            Failure::OutputTooLarge { bytes } => {
                return describe_large_output(bytes, &egress.limits);
            }
            Failure::Engine(problem) => return describe_failure(&problem),
            Failure::Thrown { message, name, code, location } => (message, name, code, location),
        };
        // The engine shortens a long message.
        let is_thrown = |seen: &str| {
            seen == message
                || message.chars().count() == MAX_MESSAGE_CHARS && seen.starts_with(&message)
        };
        if let Some((_, error)) = self.exposed.into_iter().rfind(|(seen, _)| is_thrown(seen)) {
            return error;
        }
        let error = match OWN_CODES
            .into_iter()
            .find(|(own, _)| Some(own.as_str()) == code.as_deref())
        {
            Some((code, hint)) => Error::new(code, clipped(&message, MAX_PROBLEM_CHARS)).hint(hint),
            None => {
                let kind = name.filter(|name| name != "Error").map(|name| format!("{name}: "));
                let location = location.map(|location| format!(", {location}"));
                describe_failure(&format!(
                    "{}{message}{}",
                    kind.unwrap_or_default(),
                    location.unwrap_or_default()
                ))
            }
        };
        // An error that the script built has the details of the failed response that preceded it.
        let Some(failure) = self.last_failure else {
            egress.mark_writes_uncertain();
            return error;
        };
        let is_request_fault = failure.details.cause == Some(Cause::Request);
        let hint = if is_request_fault { error.hint } else { failure.hint };
        Error { hint, details: failure.details, ..error }
    }
}

pub fn describe_failure(problem: &str) -> Error {
    Error::new(
        Code::ActionFailed,
        format!("the script failed: {}", clipped(problem, MAX_PROBLEM_CHARS)),
    )
    .hint(PUBLISHER_HINT)
}

pub fn describe_out_of_memory(memory_bytes: usize, limits: &Limits) -> Error {
    Error::new(Code::ActionMemoryExceeded, format!("the script needs more than its {} MiB", memory_bytes >> 20)).hint(format!(
        "request less data; the limit is the action's `memory_mb`, up to `--max-script-mb`, which is {}",
        limits.script_bytes >> 20
    ))
}

pub fn describe_large_output(bytes: usize, limits: &Limits) -> Error {
    let message = format!(
        "the script's output is {}, and the limit, `--max-reply-mb`, is {} or {} values",
        format_size(bytes),
        format_size(limits.reply_bytes),
        limits.reply_values
    );
    Error::new(Code::LimitExceeded, message).hint(REPLY_LIMIT_HINT)
}
