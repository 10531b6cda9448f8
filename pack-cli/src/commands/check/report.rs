//! What `check` found, as text and as Markdown.

use std::path::Path;

use pack_check::Diff;
use pack_format::{Error, Level, PackName, Version};
use pack_review::ReachChange;
use pack_source::Diagnostic;
use serde::Serialize;

use crate::cases::{Failed, Tested};
use crate::changes::Changes;
use crate::output::{MarkdownReport, Report, counted, markdown};
use crate::sources::count_errors;

#[derive(Serialize)]
pub struct Checks {
    pub ok: bool,
    pub packs: Vec<Checked>,
}

#[derive(Serialize)]
pub struct Checked {
    pub path: String,
    /// `None` if the folder could not be read whole, as is `version`.
    pub name: Option<PackName>,
    pub version: Option<Version>,
    pub verdict: Verdict,
    /// Why the registry would refuse it, apart from lint.
    pub error: Option<Error>,
    /// The version that `bump` would give a refused one.
    pub needs: Option<Version>,
    pub held: bool,
    pub against: Option<Version>,
    pub reach: ReachChange,
    #[serde(flatten)]
    pub changes: Changes,
    pub findings: Vec<Diagnostic>,
    /// `None` if lint errors kept them from running.
    pub tests: Option<Tested>,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Unchanged,
    Ready,
    Refused,
}

impl Checked {
    pub fn refused(dir: &Path) -> Self {
        let (name, version, error, needs, held, against, reach, findings) = Default::default();
        let (path, changes) =
            (dir.display().to_string(), Changes::of(Diff::default(), Level::Major, None));
        Self {
            path,
            name,
            version,
            verdict: Verdict::Refused,
            error,
            needs,
            held,
            against,
            reach,
            changes,
            findings,
            tests: None,
        }
    }

    pub fn with_tests(self, verdict: Verdict, tests: Tested) -> Self {
        let verdict = if tests.failures.is_empty() { verdict } else { Verdict::Refused };
        Self { verdict, tests: Some(tests), ..self }
    }

    fn failures(&self) -> impl Iterator<Item = &Failed> {
        self.tests.iter().flat_map(|tests| &tests.failures)
    }

    fn heading(&self) -> String {
        let title = match self.name.as_ref().zip(self.version.as_ref()) {
            Some((name, version)) => format!("{name} {version}"),
            None => self.path.clone(),
        };
        let verdict = match self.verdict {
            Verdict::Ready => "ready to publish",
            _ if self.error.is_none() && self.failures().next().is_some() => "its tests fail",
            _ => "would be refused",
        };
        format!("{title}: {verdict}")
    }

    /// One sentence for each thing that a reviewer of the pull request should know.
    fn facts(&self) -> Vec<String> {
        let mut facts = match (&self.error, &self.needs) {
            (Some(Error { code, message, .. }), Some(version)) => vec![
                format!("`{code}`: {message}"),
                format!("it needs the version {version}; run `b3pack bump {}`", self.path),
            ],
            (error, _) => error.iter().map(|error| format!("`{}`: {error}", error.code)).collect(),
        };
        if self.against.is_some() || !self.reach.added.is_empty() {
            facts.push(
                self.against
                    .as_ref()
                    .map_or("this is its first release".into(), |it| format!("compared with {it}")),
            );
            facts.extend(self.reach.sentences());
        }
        facts.extend(
            self.held.then(|| "it will be held until its namespace's reviewers approve".into()),
        );
        facts.extend(self.findings.iter().map(|it| {
            let Diagnostic { rule, file, line, column, message, .. } = it;
            let hint = it.hint.iter().map(|hint| format!("; {hint}")).collect::<String>();
            let severity = if it.is_error() { "error" } else { "warning" };
            format!("{severity} `{rule}` at `{}:{line}:{column}`: {message}{hint}", file.display())
        }));
        facts.extend(self.tests.iter().map(Tested::summary));
        facts
    }
}

impl Checks {
    fn changed(&self) -> impl Iterator<Item = &Checked> {
        self.packs.iter().filter(|pack| pack.verdict != Verdict::Unchanged)
    }

    fn summary(&self) -> String {
        let count = |verdict| self.packs.iter().filter(|pack| pack.verdict == verdict).count();
        let [ready, refused, unchanged] =
            [Verdict::Ready, Verdict::Refused, Verdict::Unchanged].map(count);
        let errors = self.packs.iter().map(|pack| count_errors(&pack.findings)).sum();
        format!(
            "{}: {ready} ready, {refused} refused, {unchanged} unchanged; {}",
            counted(self.packs.len(), "pack"),
            counted(errors, "lint error")
        )
    }
}

impl Report for Checks {
    fn lines(&self) -> Vec<String> {
        let of_pack = |pack: &Checked| {
            let facts = pack.facts().iter().map(|fact| format!("  {fact}")).collect();
            let failures =
                pack.failures().flat_map(Failed::lines).map(|line| format!("  {line}")).collect();
            [vec![pack.heading()], facts, failures, pack.changes.lines(), vec![String::new()]]
                .concat()
        };
        self.changed().flat_map(of_pack).chain([self.summary()]).collect()
    }
}

impl MarkdownReport for Checks {
    fn markdown(&self) -> Vec<String> {
        let of_pack = |pack: &Checked| {
            let heading = vec![
                String::new(),
                format!("## {}", markdown::inline(&pack.heading())),
                String::new(),
            ];
            let facts = pack.facts().into_iter().chain(pack.failures().map(Failed::heading));
            let facts = facts.map(|fact| format!("- {}", markdown::inline(&fact))).collect();
            [heading, facts, pack.changes.markdown()].concat()
        };
        [format!("**{}**", self.summary())]
            .into_iter()
            .chain(self.changed().flat_map(of_pack))
            .collect()
    }
}
