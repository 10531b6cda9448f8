//! How a command ends when it does not succeed.

use std::process::ExitCode;

use pack_format::{Code, Error};
use pack_source::Diagnostic;
use serde_json::json;

use crate::output::{self, messages};
use crate::serving::FATAL;

pub type Outcome<T = ()> = Result<T, Failure>;

pub enum Failure {
    /// An error, with the places in a source folder that cause it.
    Error(Box<Error>, Vec<Diagnostic>),
    /// The command's own report has said what is wrong.
    Findings,
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Failure::Error(Box::new(error), Vec::new())
    }
}

impl Failure {
    /// Prints the failure, and gives the exit status.
    pub fn report(self, as_json: bool) -> ExitCode {
        let Failure::Error(error, places) = self else { return ExitCode::FAILURE };
        let mut body = json!({ "error": error });
        if !places.is_empty() {
            body["error"]["details"]["findings"] = json!(places);
        }
        let is_printed = as_json && output::json(&body).is_ok();
        if tracing::enabled!(target: FATAL, tracing::Level::ERROR) {
            tracing::error!(target: FATAL, code = error.code.as_str(), hint = error.hint, "{}", error.message);
        } else if !is_printed {
            messages::error(&error, &places);
        }
        Self::status_of(&error).into()
    }

    pub fn status_of(error: &Error) -> u8 {
        match error.code {
            Code::Usage => 2,
            Code::Unreachable
            | Code::ArchiveMissing
            | Code::TimedOut
            | Code::Io
            | Code::Storage
            | Code::CacheDamaged => 3,
            _ => 1,
        }
    }
}
