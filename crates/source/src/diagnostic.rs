use std::path::{Path, PathBuf};

use pack_format::{Error, Severity};
use serde::Serialize;

/// A finding, at its place in a source file.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Diagnostic {
    pub rule: String,
    pub severity: Severity,
    pub message: String,
    pub hint: Option<String>,
    #[serde(serialize_with = "display")]
    pub file: PathBuf,
    /// Counts from 1.
    pub line: usize,
    /// Counts characters from 1.
    pub column: usize,
    /// The line as far as it is worth showing: what precedes the fault, the fault, and what follows.
    #[serde(skip)]
    pub excerpt: Option<[String; 3]>,
}

impl Diagnostic {
    /// An error about a file as a whole.
    pub(crate) fn of_file(path: &Path, error: Error) -> Self {
        Self {
            rule: error.code.to_string(),
            severity: Severity::Error,
            message: error.message,
            hint: error.hint,
            file: path.to_owned(),
            line: 1,
            column: 1,
            excerpt: None,
        }
    }

    pub(crate) fn by_rule(self, rule: &str) -> Self {
        Self { rule: rule.to_owned(), ..self }
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

fn display<S: serde::Serializer>(path: &Path, to: S) -> Result<S::Ok, S::Error> {
    to.collect_str(&path.display())
}
