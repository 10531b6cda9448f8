//! Whether two schemas are written alike, wherever their parts are kept and in any order of keys.

use std::collections::{BTreeMap, HashMap, HashSet};

use serde_json::Value;

use super::Schema;
use super::keywords::{APPLICATORS, CONTENT, FILING, constrains};

type Pair<'a> = (Schema<'a>, Schema<'a>);

/// Remembers its answers, so that asking about every part of two packs takes one pass over them.
pub struct Sameness {
    minds_wording: bool,
    known: HashMap<(usize, usize), bool>,
}

impl Sameness {
    pub fn of_meaning() -> Self {
        Self { minds_wording: false, known: HashMap::new() }
    }

    pub fn of_wording() -> Self {
        Self { minds_wording: true, known: HashMap::new() }
    }

    /// Recursive schemas are alike if no difference is found before the walk meets itself.
    pub fn same<'a>(&mut self, a: Schema<'a>, b: Schema<'a>) -> bool {
        let key = |(a, b): Pair| (a.id(), b.id());
        let (mut walk, mut seen) = (vec![((a, b), None)], HashSet::from([key((a, b))]));
        let mut next = 0;
        while let Some(&(pair, _)) = walk.get(next) {
            let inner = match self.known.get(&key(pair)) {
                Some(is_same) => is_same.then(Vec::new),
                None => self.inner_pairs(pair),
            };
            let Some(inner) = inner else {
                let way_up = std::iter::successors(Some(next), |at| walk[*at].1);
                self.known.extend(way_up.map(|at| (key(walk[at].0), false)));
                return false;
            };
            walk.extend(
                inner.into_iter().filter(|it| seen.insert(key(*it))).map(|it| (it, Some(next))),
            );
            next += 1;
        }
        self.known.extend(seen.into_iter().map(|key| (key, true)));
        true
    }

    /// Whether both lack `keyword`, or have it alike.
    pub fn same_keyword<'a>(&mut self, a: Schema<'a>, b: Schema<'a>, keyword: &str) -> bool {
        match (a.get(keyword), b.get(keyword)) {
            (Some(ours), Some(theirs)) => held_pairs(keyword, (a.with(ours), b.with(theirs)))
                .is_some_and(|pairs| pairs.into_iter().all(|(a, b)| self.same(a, b))),
            (ours, theirs) => ours == theirs,
        }
    }

    /// The subschemas that must be alike too, or `None` if the two already differ.
    fn inner_pairs<'a>(&self, (a, b): Pair<'a>) -> Option<Vec<Pair<'a>>> {
        let (ours, theirs) = (self.keywords(a), self.keywords(b));
        ours.keys().eq(theirs.keys()).then_some(())?;
        let values = ours.into_iter().zip(theirs.into_values());
        let inner: Option<Vec<_>> = values.map(|((name, a), b)| held_pairs(name, (a, b))).collect();
        Some(inner?.concat())
    }

    /// A schema's keywords, with those behind its `$ref` written in where that changes nothing.
    fn keywords<'a>(&self, schema: Schema<'a>) -> BTreeMap<&'a str, Schema<'a>> {
        let mut merged = BTreeMap::<_, Schema>::new();
        for link in schema.chain() {
            let can_merge = |(name, own): (&&str, &Schema)| {
                let stands_alone = !APPLICATORS.contains(name) && !name.ends_with("Contains");
                stands_alone
                    && (!constrains(name) || link.get(name).is_none_or(|it| it == own.value))
            };
            if !merged.iter().filter(|(name, _)| **name != "$ref").all(can_merge) {
                break;
            }
            merged.remove("$ref");
            let counts = |name: &str| {
                constrains(name)
                    || CONTENT.contains(&name)
                    || name == "format"
                    || self.minds_wording && !FILING.contains(&name)
            };
            let own = link.keywords().filter(|(name, _)| counts(name));
            for (name, value) in own.chain((*link.value == false).then_some(("", link.value))) {
                merged.entry(name).or_insert(link.with(value));
            }
            merged.extend(link.target().map(|target| ("$ref", target)));
        }
        merged
    }
}

/// The pairs of schemas that two values of `keyword` hold, or `None` if they differ otherwise.
fn held_pairs<'a>(keyword: &str, (a, b): Pair<'a>) -> Option<Vec<Pair<'a>>> {
    match (a.value, b.value) {
        _ if keyword != "$ref" && !APPLICATORS.contains(&keyword) => {
            (a.value == b.value).then(Vec::new)
        }
        (Value::Array(ours), Value::Array(theirs)) => (ours.len() == theirs.len())
            .then(|| ours.iter().zip(theirs).map(|(x, y)| (a.with(x), b.with(y))).collect()),
        (Value::Object(ours), Value::Object(theirs))
            if pack_format::schema::holds_many(keyword) =>
        {
            (ours.len() == theirs.len()).then_some(())?;
            ours.iter().map(|(name, x)| Some((a.with(x), b.with(theirs.get(name)?)))).collect()
        }
        _ => Some(vec![(a, b)]),
    }
}
