//! Runs a source folder's tests.

use std::path::Path;

use pack_format::cases::Case;
use pack_format::{Name, Result};
use pack_review::line_changes;
use pack_runtime::Runnable;
use pack_runtime::testing::{Mismatch, Verdict, run_case};
use pack_source::{Diagnostic, Source, Tests};
use serde::Serialize;

use crate::output::counted;

/// How the tests of one pack went.
#[derive(Default, Serialize)]
pub struct Tested {
    pub passed: usize,
    pub failures: Vec<Failed>,
    /// The actions that no case calls.
    pub untested: Vec<Name>,
}

#[derive(Serialize)]
pub struct Failed {
    /// `None` if the file could not be read.
    case: Option<String>,
    file: String,
    line: usize,
    column: usize,
    message: String,
    /// What was expected, after `-`, and what happened, after `+`.
    difference: Vec<String>,
    console: Vec<String>,
}

impl Tested {
    /// With `words`, only the cases whose name or action holds them.
    pub fn run(dir: &Path, source: &Source, words: Option<&str>) -> Result<Self> {
        let pack = &source.pack;
        let mut tested = Self { untested: pack.names().cloned().collect(), ..Self::default() };
        let files = Tests::read_all(dir)?;
        if files.is_empty() {
            return Ok(tested);
        }
        let (pack, threads) = (Runnable::new(pack.clone()), crate::threads::start());
        for file in files {
            match file {
                Ok(file) => threads.block_on(tested.run_file(source, &pack, &file, words)),
                Err(problems) => tested.failures.extend(problems.into_iter().map(Failed::from)),
            }
        }
        // A script that is stuck in one long step must not keep the command from ending.
        threads.shutdown_background();
        Ok(tested)
    }

    async fn run_file(
        &mut self,
        source: &Source,
        pack: &Runnable,
        file: &Tests,
        words: Option<&str>,
    ) {
        for (position, case) in file.contents.cases.iter().enumerate() {
            let action = action_of(case, file.path());
            self.untested.retain(|name| Some(name) != action.as_ref());
            let texts =
                [Some(case.name.as_str()), action.as_ref().map(Name::as_str)].into_iter().flatten();
            if words.is_some_and(|words| {
                !texts.clone().any(|it| it.to_lowercase().contains(&words.to_lowercase()))
            }) {
                continue;
            }
            let Verdict { mismatch, console } =
                run_case(pack, action.as_ref(), &file.contents, case).await;
            let Some(Mismatch { pointer, mut message, sides, findings }) = mismatch else {
                self.passed += 1;
                continue;
            };
            for Diagnostic { file, line, column, .. } in source.locate(findings) {
                message += &format!(" (at {}:{line}:{column})", file.display());
            }
            let (line, column) = file.place_of(&format!("/cases/{position}{pointer}"));
            let hunks = sides
                .map(|[expected, actual]| line_changes(&expected, &actual))
                .unwrap_or_default();
            let hunks = hunks.iter().map(|hunk| {
                Vec::from_iter(hunk.iter().map(|it| format!("{} {}", it.change.sign(), it.text)))
            });
            let difference = Vec::from_iter(hunks).join(&"  …".to_owned());
            let (case, file) = (Some(case.name.clone()), file.path().display().to_string());
            self.failures.push(Failed { case, file, line, column, message, difference, console });
        }
    }

    pub fn summary(&self) -> String {
        match self.passed + self.failures.len() {
            0 => "no tests".to_owned(),
            all => format!(
                "{}: {} passed, {} failed",
                counted(all, "test"),
                self.passed,
                self.failures.len()
            ),
        }
    }
}

fn action_of(case: &Case, path: &Path) -> Option<Name> {
    case.action
        .clone()
        .or(case.trigger.clone())
        .or_else(|| path.file_stem()?.to_str()?.to_ascii_lowercase().parse().ok())
}

impl From<Diagnostic> for Failed {
    fn from(Diagnostic { message, hint, file, line, column, .. }: Diagnostic) -> Self {
        let message = message + &hint.map(|hint| format!("; {hint}")).unwrap_or_default();
        Self {
            case: None,
            file: file.display().to_string(),
            line,
            column,
            message,
            difference: Vec::new(),
            console: Vec::new(),
        }
    }
}

impl Failed {
    pub fn heading(&self) -> String {
        let Self { case, file, line, column, message, .. } = self;
        let case = case.as_ref().map(|name| format!(" \"{name}\"")).unwrap_or_default();
        format!("failed{case} at `{file}:{line}:{column}`: {message}")
    }

    pub fn lines(&self) -> Vec<String> {
        let key = (!self.difference.is_empty()).then(|| "(- expected, + actual)".to_owned());
        let details = key
            .into_iter()
            .chain(self.difference.clone())
            .chain(self.console.iter().map(|it| format!("console: {it}")));
        [self.heading()].into_iter().chain(details.map(|line| format!("    {line}"))).collect()
    }
}
