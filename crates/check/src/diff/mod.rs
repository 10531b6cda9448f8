//! What changed between two versions of a pack, and the least step in version that it needs.

mod actions;
mod connections;
mod edits;
mod reach;
mod schemas;
mod triggers;

use std::borrow::Cow;
use std::collections::HashSet;

use pack_format::{Code, Error, Json, Level, Location, Name, Pack, PackFile, Result};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::schema::{Document, Schema, Shared};
use schemas::{Root, Side};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Change {
    pub level: Level,
    pub code: Cow<'static, str>,
    pub message: String,
    /// Whether it could not be decided if the change breaks anyone. Its level is then major.
    pub unclear: bool,
    /// Whom a major change breaks.
    pub breaks: Option<String>,
    /// Its place in the new version or, for what is gone, the nearest place.
    #[serde(flatten)]
    pub location: Location,
}

/// The changes, from the largest level down.
#[derive(Clone, Debug, Default)]
pub struct Diff {
    pub changes: Vec<Change>,
}

/// The version itself is not a change.
pub fn diff(old: &Pack, new: &Pack) -> Diff {
    let mut changes = Vec::new();
    reach::compare(&old.manifest, &new.manifest, &mut changes);
    connections::compare(&old.manifest, &new.manifest, &mut changes);
    actions::compare(old, new, &mut changes);
    triggers::compare(old, new, &mut changes);
    crate::on_deep_stack(|| compare_schemas_and_edits(old, new, &mut changes));
    changes.sort_by_key(|change| (std::cmp::Reverse(change.level), change.unclear));
    Diff { changes }
}

fn compare_schemas_and_edits(old: &Pack, new: &Pack, changes: &mut Vec<Change>) {
    let (documents, old_shared, new_shared) =
        (schemas_that_may_differ(old, new), Shared::of(old), Shared::of(new));
    let roots = documents.iter().map(|(action, side, [old, new])| Root {
        action,
        side: *side,
        old: Schema::root(old, &old_shared),
        new: Schema::root(new, &new_shared),
    });
    let (roots, mut reached) = (Vec::from_iter(roots), HashSet::new());
    changes.extend(schemas::compare(&roots, &mut reached));
    edits::compare(old, new, &roots, &reached, changes);
}

fn schemas_that_may_differ<'a>(
    old: &'a Pack,
    new: &'a Pack,
) -> Vec<(&'a Name, Side, [Document; 2])> {
    let shared_differ = old.schemas != new.schemas;
    let may_differ =
        |old: &Json, new: &Json| old != new || shared_differ && new.text().contains("\"$ref\"");
    let kept = new
        .actions
        .par_iter()
        .filter_map(|(name, after)| Some((name, old.actions.get(name)?, after)));
    let sides = kept.flat_map_iter(|(name, before, after)| {
        [
            (name, Side::Input, "input_schema", [&before.input_schema, &after.input_schema]),
            (name, Side::Output, "output_schema", [&before.output_schema, &after.output_schema]),
        ]
    });
    let kept = new
        .triggers
        .par_iter()
        .filter_map(|(name, after)| Some((name, old.triggers.get(name)?, after)));
    let sides = sides.chain(kept.flat_map_iter(|(name, before, after)| {
        [
            (name, Side::Input, "input_schema", [&before.input_schema, &after.input_schema]),
            (name, Side::Output, "event_schema", [&before.event_schema, &after.event_schema]),
        ]
    }));
    let documents =
        sides.filter(|(.., [old, new])| may_differ(old, new)).map(|(name, side, key, both)| {
            let at = Location::of(file_of(new, name)).at(key);
            (name, side, both.map(|schema| Document::new(schema, at.clone())))
        });
    documents.collect()
}

fn file_of(pack: &Pack, name: &Name) -> PackFile {
    if pack.triggers.contains_key(name) {
        PackFile::Trigger(name.clone())
    } else {
        PackFile::Action(name.clone())
    }
}

/// ``callers of `a`, `b` and 3 more``.
fn callers_of<'a>(
    actions: impl IntoIterator<Item = &'a Name, IntoIter: ExactSizeIterator>,
) -> String {
    const MAX_NAMED: usize = 5;
    let mut actions = actions.into_iter();
    let named =
        Vec::from_iter(actions.by_ref().take(MAX_NAMED).map(|it| format!("`{it}`"))).join(", ");
    match actions.len() {
        0 => format!("callers of {named}"),
        more => format!("callers of {named} and {more} more"),
    }
}

impl Diff {
    /// The least step that the changes need, with each unclear one counted as `unclear`.
    pub fn level(&self, unclear: Level) -> Level {
        self.changes.iter().map(|change| change.counted_as(unclear)).max().unwrap_or(Level::None)
    }
}

/// Refuses a version that is too small a step from its baseline's. Unclear changes pass.
pub fn require_enough(baseline: &Pack, new: &Pack) -> Result<()> {
    /// Keeps the reply to a refused upload small.
    const MAX_REPORTED: usize = 100;
    let (Diff { changes }, baseline) = (diff(baseline, new), &baseline.manifest.version);
    let step = new.manifest.version.step_from(baseline).max(Level::Patch);
    let mut too_large = changes.iter().filter(|it| it.counted_as(Level::None) > step).peekable();
    let Some(first) = too_large.peek() else { return Ok(()) };
    let code = if first.level == Level::Major {
        Code::MajorVersionRequired
    } else {
        Code::MinorVersionRequired
    };
    let message =
        format!("{new} must be a {} step from {baseline}: {}", first.level, first.message);
    let findings =
        too_large.take(MAX_REPORTED).map(|it| it.location.error(code.as_str(), &it.message));
    Err(Error::new(code, message)
        .hint("run `b3pack bump` to get the version that it needs")
        .findings(findings.collect()))
}

impl Change {
    fn new(level: Level, code: &'static str, message: String, location: Location) -> Self {
        Self { level, code: code.into(), message, unclear: false, breaks: None, location }
    }

    /// Says whom it breaks, if it is major.
    fn breaking(self, whom: String) -> Self {
        Self { breaks: (self.level == Level::Major).then_some(whom), ..self }
    }

    fn counted_as(&self, unclear: Level) -> Level {
        if self.unclear { unclear } else { self.level }
    }
}
