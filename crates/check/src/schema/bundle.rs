//! A self-contained copy of a schema, for the library that validates and reasons about schemas.

use std::collections::{HashMap, HashSet};

use pack_format::schema::holds_many;
use serde_json::{Map, Value, json};

use super::Schema;
use super::keywords::{APPLICATORS, LIMITS};

pub struct Bundle<'a> {
    pub schema: Value,
    /// Every property that it declares or requires, at any depth.
    pub names: HashSet<&'a str>,
    pub subschemas: usize,
    /// The most unions and conditions in one `allOf`.
    pub branchings: usize,
}

struct Copier<'a, 'k> {
    keeps: &'k dyn Fn(&str) -> bool,
    targets: Vec<Schema<'a>>,
    numbers: HashMap<usize, usize>,
    names: HashSet<&'a str>,
    subschemas: usize,
    branchings: usize,
}

impl<'a> Bundle<'a> {
    /// Bounds the library's time and stack for one question.
    pub const MAX_SUBSCHEMAS: usize = 2000;

    /// What `all` asks of a value, less what it asks of the properties that it does not `keep`.
    /// `None` if that is too large.
    pub fn of(all: &[Schema<'a>], keeps: &dyn Fn(&str) -> bool) -> Option<Self> {
        let (targets, numbers, names) = Default::default();
        let mut copier = Copier { keeps, targets, numbers, names, subschemas: 0, branchings: 0 };
        let mut roots = all.iter().map(|it| copier.copy(*it)).collect::<Option<Vec<_>>>()?;
        let mut definitions = Map::new();
        while let Some(&target) = copier.targets.get(definitions.len()) {
            definitions.insert(definitions.len().to_string(), copier.copy(target)?);
        }
        roots.push(true.into());
        let schema = json!({ "allOf": roots, "$defs": definitions });
        let Copier { names, subschemas, branchings, .. } = copier;
        Some(Self { schema, names, subschemas, branchings })
    }
}

impl<'a> Copier<'a, '_> {
    fn copy(&mut self, schema: Schema<'a>) -> Option<Value> {
        self.subschemas += 1;
        (self.subschemas <= Bundle::MAX_SUBSCHEMAS).then_some(())?;
        if !schema.value.is_object() {
            return Some(schema.value.clone());
        }
        self.names.extend(schema.members("properties").map(|(name, _)| name));
        self.names.extend(schema.list("required").filter_map(|name| name.value.as_str()));
        let branches = |it: &Schema| {
            ["if", "not", "anyOf", "oneOf"].iter().any(|kind| it.resolved().get(kind).is_some())
        };
        self.branchings = self.branchings.max(schema.list("allOf").filter(branches).count());
        let mut copy = Map::new();
        for (keyword, value) in schema.keywords() {
            let value = match value {
                _ if LIMITS.contains(&keyword) => value.clone(),
                _ if keyword == "$ref" => self.refer_to(schema.target()?),
                _ if !APPLICATORS.contains(&keyword) => continue,
                Value::Array(_) => {
                    schema.list(keyword).map(|it| self.copy(it)).collect::<Option<_>>()?
                }
                _ if holds_many(keyword) => self.copy_members(schema, keyword)?,
                _ => self.copy(schema.with(value))?,
            };
            copy.insert(keyword.to_owned(), value);
        }
        Some(copy.into())
    }

    fn copy_members(&mut self, schema: Schema<'a>, keyword: &str) -> Option<Value> {
        let copy = |(name, member)| match keyword != "properties" || (self.keeps)(name) {
            true => Some((name, self.copy(member)?)),
            false => Some((name, true.into())),
        };
        schema.members(keyword).map(copy).collect()
    }

    fn refer_to(&mut self, target: Schema<'a>) -> Value {
        let number = self.numbers.entry(target.id()).or_insert_with(|| {
            self.targets.push(target);
            self.targets.len() - 1
        });
        format!("#/$defs/{number}").into()
    }
}
