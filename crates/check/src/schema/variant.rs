//! A schema as a list of alternatives, with `$ref`, `allOf`, `anyOf` and `oneOf` opened up.

use std::cell::OnceCell;
use std::collections::{BTreeSet, HashMap, HashSet};

use serde_json::Value;

use super::{All, Schema, Types, accepts_nothing};

/// Unions multiply, so a few of them could otherwise have more alternatives than there is time for.
const MAX_STEPS: usize = 4096;

/// One way to satisfy a schema: by the own keywords of every part.
///
/// `not`, `if` and the like stay in the parts unopened, and `oneOf` is read as `anyOf`. So the
/// variants of a schema allow all that it does, and perhaps more.
#[derive(Clone)]
pub struct Variant<'a> {
    pub parts: All<'a>,
    /// The alternative of a union that was taken last.
    pub branch: Option<Schema<'a>>,
    pub types: Types,
    values: OnceCell<Option<HashSet<String>>>,
    tags: OnceCell<HashMap<String, HashSet<String>>>,
}

impl<'a> Variant<'a> {
    /// `None` if there are too many.
    pub fn all_of(schemas: &[Schema<'a>]) -> Option<Vec<Self>> {
        let (values, tags) = Default::default();
        let start = Self { parts: Vec::new(), branch: None, types: Types::ANY, values, tags };
        let mut open = vec![(start, Vec::from_iter(schemas.iter().rev().copied()), Vec::new())];
        let (mut done, mut steps) = (Vec::new(), 0);
        while let Some((mut variant, mut pending, mut unions)) = open.pop() {
            while let Some(part) = pending.pop() {
                if variant.parts.iter().all(|known| known.id() != part.id()) {
                    variant.add(part);
                    pending.extend(part.list("allOf").rev().chain(part.target()));
                    let kinds = ["anyOf", "oneOf"].into_iter().filter(|it| part.get(it).is_some());
                    unions.extend(kinds.map(|kind| (part, kind)));
                }
                steps += 1;
                (steps + open.len() <= MAX_STEPS).then_some(())?;
            }
            match unions.pop() {
                _ if variant.types == Types::NONE => {}
                None => done.push(variant),
                Some((part, kind)) => open.extend(
                    part.list(kind).take(MAX_STEPS + 1).collect::<Vec<_>>().into_iter().rev().map(
                        |branch| {
                            (
                                Self { branch: Some(branch), ..variant.clone() },
                                vec![branch],
                                unions.clone(),
                            )
                        },
                    ),
                ),
            }
        }
        Some(done)
    }

    fn add(&mut self, part: Schema<'a>) {
        let named = part.get("type").map_or(Types::ANY, Types::named);
        let listed = listed(part).map(|values| values.iter().map(Types::of).collect());
        let allowed = if *part.value == false { Types::NONE } else { named };
        self.types = listed.fold(self.types & allowed, |types, listed: Types| types & listed);
        self.parts.push(part);
    }

    /// The value of `keyword` in each part that has it.
    pub fn each(&self, keyword: &'static str) -> impl Iterator<Item = &'a Value> {
        self.parts.iter().filter_map(move |part| part.get(keyword))
    }

    pub fn has(&self, keyword: &'static str) -> bool {
        self.each(keyword).next().is_some()
    }

    /// The values that `enum` and `const` leave, in the author's order, if there is either.
    pub fn listed(&self) -> Option<Vec<&'a Value>> {
        let (first, allowed) =
            (self.parts.iter().flat_map(|it| listed(*it)).next()?, self.values()?);
        Some(first.iter().filter(|value| allowed.contains(&spelling(value))).collect())
    }

    fn values(&self) -> Option<&HashSet<String>> {
        let common = || {
            let lists = self.parts.iter().flat_map(|part| listed(*part));
            let typed = |list: &[Value]| {
                list.iter().filter(|it| self.types.has(Types::of(it))).map(spelling).collect()
            };
            lists.map(typed).reduce(|a: HashSet<_>, b| &a & &b)
        };
        self.values.get_or_init(common).as_ref()
    }

    fn required_names(&self) -> impl Iterator<Item = &'a str> {
        self.each("required").filter_map(Value::as_array).flatten().filter_map(Value::as_str)
    }

    pub fn requires(&self, name: &str) -> bool {
        self.required_names().any(|required| required == name)
    }

    pub fn required(&self) -> BTreeSet<&'a str> {
        self.required_names().collect()
    }

    /// The names under `properties`.
    pub fn declared(&self) -> BTreeSet<&'a str> {
        self.parts
            .iter()
            .flat_map(|part| part.members("properties"))
            .map(|(name, _)| name)
            .collect()
    }

    pub fn declaration(&self, name: &str) -> Option<Schema<'a>> {
        self.parts.iter().find_map(|part| Some(part.with(part.get("properties")?.get(name)?)))
    }

    /// What applies to the property `name`, leaving `patternProperties` aside.
    pub fn property(&self, name: &str) -> All<'a> {
        let of_part = |part: &Schema<'a>| match part.get("properties").and_then(|it| it.get(name)) {
            Some(declared) => Some(part.with(declared)),
            None if part.get("patternProperties").is_some() => None,
            None => part.child("additionalProperties"),
        };
        self.parts.iter().filter_map(of_part).collect()
    }

    /// The schemas that `keyword` holds, in all the parts.
    pub fn children(&self, keyword: &str) -> All<'a> {
        self.parts.iter().filter_map(|part| part.child(keyword)).collect()
    }

    /// How many items have a schema of their own.
    pub fn prefix_length(&self) -> usize {
        self.parts.iter().map(|part| prefix(*part).len()).max().unwrap_or(0)
    }

    pub fn item(&self, index: usize) -> All<'a> {
        let of_part = |part: &Schema<'a>| {
            prefix(*part).get(index).map(|own| part.with(own)).or_else(|| part.child("items"))
        };
        self.parts.iter().filter_map(of_part).collect()
    }

    /// The properties that have a list of values, which may tell this variant from another.
    fn tags(&self) -> &HashMap<String, HashSet<String>> {
        let tag = |name: &str| {
            let variants = Self::all_of(&self.property(name))?;
            let lists =
                variants.iter().map(|it| it.values().cloned()).collect::<Option<Vec<_>>>()?;
            Some((name.to_owned(), lists.into_iter().flatten().collect()))
        };
        self.tags.get_or_init(|| self.declared().into_iter().filter_map(tag).collect())
    }

    /// A required property by which no object of this variant is one of `other`.
    pub fn told_apart_by(&self, other: &Self) -> Option<&'a str> {
        self.required_names().find(|name| match (self.tags().get(*name), other.tags().get(*name)) {
            (Some(ours), Some(theirs)) => ours.is_disjoint(theirs),
            _ => accepts_nothing(&other.property(name)),
        })
    }

    pub fn shares_no_object_with(&self, other: &Self) -> bool {
        self.told_apart_by(other).or_else(|| other.told_apart_by(self)).is_some()
    }

    /// Whether it is evident that no value fits two of `variants`, so that `oneOf` is `anyOf`.
    pub fn are_exclusive(variants: &[Self]) -> bool {
        let are_disjoint = |a: &Self, b: &Self| match a.types & b.types {
            Types::NONE => true,
            _ if a.values().zip(b.values()).is_some_and(|(a, b)| a.is_disjoint(b)) => true,
            common => common == Types::OBJECT && a.shares_no_object_with(b),
        };
        variants.iter().enumerate().all(|(at, a)| variants[..at].iter().all(|b| are_disjoint(a, b)))
    }
}

fn listed(part: Schema<'_>) -> impl Iterator<Item = &[Value]> {
    let choices = part.get("enum").and_then(Value::as_array).map(Vec::as_slice);
    choices.into_iter().chain(part.get("const").map(std::slice::from_ref))
}

/// Earlier drafts give the prefix under `items`. Lint refuses that, but it can still be compared.
fn prefix(part: Schema<'_>) -> &[Value] {
    let list = ["prefixItems", "items"].into_iter().find_map(|it| part.get(it)?.as_array());
    list.map_or(&[], Vec::as_slice)
}

/// A text that equal values share. Arrays and objects are not told apart.
fn spelling(value: &Value) -> String {
    match value {
        Value::Number(number) => (number.as_f64().unwrap_or_default() + 0.0).to_string(),
        Value::Array(_) => "[".into(),
        Value::Object(_) => "{".into(),
        scalar => scalar.to_string(),
    }
}
