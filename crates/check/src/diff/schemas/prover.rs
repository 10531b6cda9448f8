//! Asks the schema library whether one schema accepts all that another does.

use jsonschema::canonical::{self, Containment};
use jsonschema::{Draft, PatternOptions};
use serde_json::Value;

use crate::schema::{Bundle, Schema};

/// The most subschemas that one comparison of two packs puts to the library.
const BUDGET: usize = 200_000;

/// The library's time doubles with each.
const MAX_BRANCHINGS: usize = 4;

#[derive(Default)]
pub struct Prover {
    spent: usize,
}

impl Prover {
    /// `None` if it cannot be decided.
    pub fn covers(wide: &Value, narrow: &Value) -> Option<bool> {
        if wide == narrow {
            return Some(true);
        }
        let [wide, narrow] = [wide, narrow].map(|schema| {
            let options = canonical::options().with_draft(Draft::Draft202012).offline();
            options.with_pattern_options(PatternOptions::regex()).canonicalize(schema).ok()
        });
        match wide?.covers(&narrow?).ok()? {
            Containment::Yes => Some(true),
            Containment::No => Some(false),
            Containment::Unknown(_) => None,
        }
    }

    pub fn bundles(&mut self, old: &[Schema], new: &[Schema]) -> Option<(Value, Value)> {
        Some((self.bundle(old, &|_| true)?.schema, self.bundle(new, &|_| true)?.schema))
    }

    /// No caller sent a property that nothing declared, so declaring it breaks nobody.
    pub fn bundles_without_new_properties(
        &mut self,
        old: &[Schema],
        new: &[Schema],
    ) -> Option<(Value, Value)> {
        let old = self.bundle(old, &|_| true)?;
        Some((old.schema, self.bundle(new, &|name| old.names.contains(name))?.schema))
    }

    fn bundle<'a>(
        &mut self,
        all: &[Schema<'a>],
        keeps: &dyn Fn(&str) -> bool,
    ) -> Option<Bundle<'a>> {
        let bundle = (self.spent < BUDGET).then(|| Bundle::of(all, keeps))?;
        self.spent += bundle.as_ref().map_or(Bundle::MAX_SUBSCHEMAS, |it| {
            it.subschemas << it.branchings.min(MAX_BRANCHINGS)
        });
        bundle.filter(|bundle| bundle.branchings <= MAX_BRANCHINGS)
    }
}
