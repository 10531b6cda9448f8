//! What variants ask of a value itself, apart from its parts: types, ranges, lengths and lists.

use std::collections::{BTreeMap, HashSet};

use pack_format::text::quoted;
use serde_json::{Map, Value, json};

use super::Prover;
use crate::schema::keywords::LIMITS;
use crate::schema::{Types, Variant};

/// The limits that some variants put on values of some types.
pub struct Limits<'v, 'a> {
    types: Types,
    variants: Vec<&'v Variant<'a>>,
    left_out: &'static [&'static str],
}

impl<'v, 'a> Limits<'v, 'a> {
    pub fn of(types: Types, variants: impl IntoIterator<Item = &'v Variant<'a>>) -> Self {
        let variants = variants.into_iter().filter(|variant| variant.types.has(types)).collect();
        Self { types, variants, left_out: &[] }
    }

    pub fn without(&self, left_out: &'static [&'static str]) -> Self {
        Self { types: self.types, variants: self.variants.clone(), left_out }
    }

    pub fn types(&self) -> Types {
        self.variants.iter().map(|variant| variant.types & self.types).collect()
    }

    pub fn has(&self, keyword: &'static str) -> bool {
        self.variants.iter().any(|variant| variant.has(keyword))
    }

    pub fn patterns(&self) -> HashSet<&'a str> {
        let all = self.variants.iter().flat_map(|variant| variant.each("pattern"));
        all.filter_map(Value::as_str).filter(|_| self.applies("pattern")).collect()
    }

    /// Whether these allow every value that `other` does. `None` if that cannot be decided.
    pub fn cover(&self, other: &Self) -> Option<bool> {
        Prover::covers(&self.schema(), &other.schema())
    }

    fn applies(&self, keyword: &str) -> bool {
        let of = match keyword {
            _ if !LIMITS.contains(&keyword) || self.left_out.contains(&keyword) => Types::NONE,
            "minContains" | "maxContains" => Types::NONE,
            "type" | "enum" | "const" => Types::ANY,
            "minItems" | "maxItems" | "uniqueItems" => Types::ARRAY,
            "required" | "minProperties" | "maxProperties" | "dependentRequired" => Types::OBJECT,
            _ => Types::SCALARS,
        };
        of.has(self.types)
    }

    fn schema(&self) -> Value {
        let of_variant = |variant: &&Variant| {
            let parts = variant.parts.iter().map(|part| {
                let own = part.keywords().filter(|(name, _)| self.applies(name));
                Map::from_iter(own.map(|(name, value)| (name.to_owned(), value.clone())))
            });
            let parts = parts.filter(|part| !part.is_empty()).map(Value::Object);
            json!({ "allOf": Vec::from_iter(parts.chain([json!({ "type": self.types.names() })])) })
        };
        json!({ "anyOf": Vec::from_iter(self.variants.iter().map(of_variant).chain([false.into()])) })
    }

    /// The listed values that `other` does not list, if it lists all of its own.
    pub fn values_beyond(&self, other: &Self) -> Option<String> {
        const MAX_SHOWN: usize = 5;
        let listed = |limits: &Self| {
            let lists = limits.variants.iter().map(|it| it.listed()).collect::<Option<Vec<_>>>()?;
            Some(lists.concat().into_iter().map(Value::to_string).collect::<Vec<_>>())
        };
        let theirs: HashSet<_> = listed(other)?.into_iter().collect();
        let mut beyond = listed(self)?;
        beyond.retain(|value| !theirs.contains(value));
        let shown = Vec::from_iter(beyond.iter().take(MAX_SHOWN).map(|it| quoted(it))).join(", ");
        match beyond.len() {
            0 => None,
            1..=MAX_SHOWN => Some(shown),
            count => Some(format!("{shown} and {} more", count - MAX_SHOWN)),
        }
    }

    /// How the keywords differ from `old`'s, after a colon, if that is simple to say.
    pub fn edits_since(&self, old: &Self) -> String {
        let keywords =
            |limits: &Self| {
                let parts = limits.variants.iter().flat_map(|variant| &variant.parts);
                let own = parts.flat_map(|part| part.keywords());
                BTreeMap::from_iter(own.filter(|(name, _)| {
                    limits.applies(name) && !["type", "required"].contains(name)
                }))
            };
        let (before, after) = (keywords(old), keywords(self));
        let shown = |value: &Value| quoted(&value.to_string());
        let edits = LIMITS.iter().filter_map(|name| match (before.get(name), after.get(name)) {
            (Some(old), Some(new)) if old != new => {
                Some(format!("`{name}` goes from {} to {}", shown(old), shown(new)))
            }
            (None, Some(new)) => Some(format!("`{name}` is now {}", shown(new))),
            (Some(_), None) => Some(format!("`{name}` is gone")),
            _ => None,
        });
        let edits = edits.collect::<Vec<_>>().join(", ");
        if edits.is_empty() { edits } else { format!(": {edits}") }
    }
}
