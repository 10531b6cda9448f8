//! A pack's schemas, parsed, with `$ref` resolved among them.

mod bundle;
mod document;
pub mod keywords;
mod same;
mod types;
mod variant;

use pack_format::Location;
use pack_format::schema::Ref;
use serde_json::Value;

pub use bundle::Bundle;
pub use document::{Document, Shared};
pub use same::Sameness;
pub use types::Types;
pub use variant::Variant;

/// A schema at its place in a pack.
#[derive(Clone, Copy)]
pub struct Schema<'a> {
    pub value: &'a Value,
    document: &'a Document,
    shared: &'a Shared<'a>,
}

/// The schemas that all apply to one value. With none, any value will do.
pub type All<'a> = Vec<Schema<'a>>;

impl<'a> Schema<'a> {
    pub fn root(document: &'a Document, shared: &'a Shared<'a>) -> Self {
        Self { value: &document.root, document, shared }
    }

    /// Another value of the same document.
    pub fn with(self, value: &'a Value) -> Self {
        Self { value, ..self }
    }

    /// Tells this place from every other, in any pack.
    pub fn id(self) -> usize {
        std::ptr::from_ref(self.value).addr()
    }

    pub fn location(self) -> Location {
        self.document.locate(self.value)
    }

    pub fn get(self, keyword: &str) -> Option<&'a Value> {
        self.value.get(keyword)
    }

    pub fn keywords(self) -> impl Iterator<Item = (&'a str, &'a Value)> {
        self.value.as_object().into_iter().flatten().map(|(name, value)| (name.as_str(), value))
    }

    pub fn child(self, keyword: &str) -> Option<Self> {
        self.get(keyword).filter(|value| !value.is_array()).map(|value| self.with(value))
    }

    pub fn list(self, keyword: &str) -> impl DoubleEndedIterator<Item = Self> + use<'a> {
        let list = self.get(keyword).and_then(Value::as_array).into_iter().flatten();
        list.map(move |value| self.with(value))
    }

    pub fn members(self, keyword: &str) -> impl Iterator<Item = (&'a str, Self)> + use<'a> {
        let members = self.get(keyword).and_then(Value::as_object).into_iter().flatten();
        members.map(move |(name, value)| (name.as_str(), self.with(value)))
    }

    /// Where its `$ref` leads.
    pub fn target(self) -> Option<Self> {
        let reference = Ref::parse(self.get("$ref")?.as_str()?)?;
        let document =
            reference.file.as_ref().map_or(Some(self.document), |it| self.shared.get(it))?;
        let value = document.find(&reference.target())?;
        (value.is_object() || value.is_boolean()).then_some(Self { value, document, ..self })
    }

    /// This schema, and each that it leads to through `$ref` alone.
    pub fn chain(self) -> impl Iterator<Item = Self> {
        /// A cycle of references would never end.
        const MAX_LINKS: usize = 32;
        std::iter::successors(Some(self), |schema| schema.target()).take(MAX_LINKS)
    }

    /// Whether it asks anything of a value, apart from what its `$ref` does.
    pub fn constrains(self) -> bool {
        *self.value == false || self.keywords().any(|(name, _)| keywords::constrains(name))
    }

    /// The schema that this one only refers to, or else itself.
    pub fn resolved(self) -> Self {
        self.chain().find(|it| it.constrains() || it.target().is_none()).unwrap_or(self)
    }
}

pub fn accepts_anything(all: &[Schema]) -> bool {
    all.iter().all(|schema| !schema.resolved().constrains())
}

pub fn accepts_nothing(all: &[Schema]) -> bool {
    all.iter().any(|schema| *schema.resolved().value == false)
}
