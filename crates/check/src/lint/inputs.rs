//! Follows what a template reads of `inputs` through the input schema.

use std::borrow::Cow;
use std::collections::BTreeSet;

use crate::schema::{Types, Variant, accepts_nothing};

/// The first step of a path that may not be there.
pub enum Doubtful<'a> {
    /// The schema has no such property, but has these.
    Unknown(BTreeSet<&'a str>),
    Optional {
        /// Whether something else in the input may say that it is there.
        is_implied: bool,
    },
}

/// Each step of `path` that the schema does not guarantee, with its depth from 0.
pub fn doubtful_steps<'a>(root: &[Variant<'a>], path: &[&str]) -> Vec<(usize, Doubtful<'a>)> {
    let (mut variants, mut found) = (Cow::Borrowed(root), Vec::new());
    for (depth, name) in path.iter().enumerate() {
        let objects = || variants.iter().filter(|variant| variant.types.has(Types::OBJECT));
        if objects().all(|variant| variant.declaration(name).is_none() && !variant.requires(name)) {
            let known: BTreeSet<_> = objects().flat_map(Variant::declared).collect();
            let is_free_form = depth > 0 && known.is_empty();
            if !is_free_form && objects().next().is_some() && !objects().any(may_declare_more) {
                found.push((depth, Doubtful::Unknown(known)));
            }
            break;
        }
        let has_default = |it: &Variant| {
            it.property(name).iter().flat_map(|it| it.chain()).any(|it| it.get("default").is_some())
        };
        if !objects().all(|variant| variant.requires(name) || has_default(variant)) {
            let conditions = ["dependentRequired", "dependentSchemas", "if"];
            let is_implied =
                objects().any(|it| it.requires(name) || conditions.iter().any(|kind| it.has(kind)));
            found.push((depth, Doubtful::Optional { is_implied }));
        }
        if depth + 1 < path.len() {
            let declaring = objects().filter(|variant| variant.declaration(name).is_some());
            let inner =
                declaring.flat_map(|it| Variant::all_of(&it.property(name)).unwrap_or_default());
            variants = inner.collect();
        }
    }
    found
}

fn may_declare_more(variant: &Variant) -> bool {
    let is_map = |keyword| variant.has(keyword) && !accepts_nothing(&variant.children(keyword));
    ["if", "patternProperties", "dependentSchemas"].iter().any(|keyword| variant.has(keyword))
        || is_map("additionalProperties")
        || variant.parts.iter().any(|part| part.get("$ref").is_some() && part.target().is_none())
}
