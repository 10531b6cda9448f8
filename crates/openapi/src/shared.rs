//! The schemas that references lead to, each in a file of its own.
//!
//! A schema is converted once for each way that it is used: as an input, and as an output with so many
//! references left to follow. Those that come out the same share one file.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use serde_json::{Map, Value};

use crate::document::{Node, Target};
use crate::names::{distinct, with_hash, words};
use crate::schema::Converter;
use crate::shape::{Kind, kind};
use crate::source::Draft;

/// In the order in which they get a schema's plain name.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Mode {
    /// With how many references it has followed, if that is limited.
    Output(usize),
    Input,
}

pub struct Shared<'d> {
    depth: Option<usize>,
    uses: Vec<(Target<'d>, Mode)>,
    numbers: HashMap<(*const Value, Mode), usize>,
    notes: BTreeSet<String>,
}

/// Calls `visit` with each `$ref` of a converted schema. Until the end, that is the number of its use.
fn each_reference(schema: &mut Value, visit: &mut impl FnMut(&mut Value)) {
    pack_format::schema::walk_mut(schema, &mut |keywords| {
        keywords.get_mut("$ref").into_iter().for_each(&mut *visit)
    });
}

fn number_of(reference: &Value) -> usize {
    reference.as_u64().unwrap_or_default() as usize
}

impl<'d> Shared<'d> {
    pub fn new(depth: Option<usize>) -> Self {
        Self { depth, uses: Vec::new(), numbers: HashMap::new(), notes: BTreeSet::new() }
    }

    pub fn note(&mut self, note: String) {
        self.notes.insert(note);
    }

    pub fn heeds_siblings(&self, schema: Node) -> bool {
        schema.root().text("openapi").is_some_and(|version| !version.starts_with("3.0"))
    }

    pub fn converter(&mut self, mode: Mode) -> Converter<'_, 'd> {
        Converter { shared: self, mode }
    }

    /// Past the depth, only a schema that leads to no others is kept.
    pub fn refer_to(&mut self, target: Target<'d>, mut mode: Mode) -> Map<String, Value> {
        if let (Mode::Output(followed), Some(depth)) = (&mut mode, self.depth) {
            if *followed >= depth && (*followed > depth || kind(&[target.node]) != Kind::Plain) {
                return Map::new();
            }
            *followed += 1;
        }
        let number = *self.numbers.entry((target.node.value, mode)).or_insert(self.uses.len());
        if number == self.uses.len() {
            self.uses.push((target, mode));
        }
        Map::from_iter([("$ref".into(), number.into())])
    }

    /// Adds the files to `draft`, and gives every reference its path.
    pub fn finish(mut self, draft: &mut Draft) {
        let mut schemas = Vec::new();
        while let Some(&(Target { node, .. }, mode)) = self.uses.get(schemas.len()) {
            schemas.push(self.converter(mode).convert(node));
        }
        let (firsts, stems) = (self.firsts_of_their_kind(&schemas), &mut BTreeMap::new());
        let kept = BTreeSet::from_iter(firsts.iter().copied());
        stems.extend(kept.iter().copied().zip(self.stems(&kept)));
        let link = |schema: &mut Value, folder: &str| {
            each_reference(schema, &mut |it| {
                *it = format!("{folder}{}.yaml", stems[&firsts[number_of(it)]]).into()
            })
        };
        for action in draft.actions.values_mut() {
            ["input_schema", "output_schema"]
                .into_iter()
                .for_each(|key| link(&mut action.document[key], "../schemas/"));
        }
        for (number, stem) in stems.iter() {
            link(&mut schemas[*number], "../schemas/");
            draft.schemas.insert(stem.parse().expect("it is kebab-case"), schemas[*number].take());
        }
        draft.notes.extend(self.notes);
    }

    /// For each use, the first that no value could tell from it. Uses start out alike if they are of one
    /// schema, and are split until none differs from its fellows in its text or in what it refers to.
    fn firsts_of_their_kind(&self, schemas: &[Value]) -> Vec<usize> {
        let mut order = Vec::from_iter(0..schemas.len());
        order.sort_by_key(|number| self.uses[*number].1);
        let (mut firsts, mut of_schema) = (vec![0; schemas.len()], HashMap::new());
        order.iter().for_each(|&number| {
            firsts[number] = *of_schema
                .entry(std::ptr::from_ref(self.uses[number].0.node.value))
                .or_insert(number)
        });
        let has_fellows = HashSet::<_>::from_iter(
            (0..schemas.len()).filter(|it| firsts[*it] != *it).flat_map(|it| [it, firsts[it]]),
        );
        let outline = |number: &usize| {
            let (mut schema, mut references) = (schemas[*number].clone(), Vec::new());
            each_reference(&mut schema, &mut |it| references.push(number_of(&it.take())));
            (*number, schema.to_string(), references)
        };
        let outlines =
            Vec::from_iter(order.iter().filter(|it| has_fellows.contains(it)).map(outline));
        loop {
            let (mut seen, mut next) = (HashMap::new(), firsts.clone());
            for (number, text, references) in &outlines {
                next[*number] = *seen
                    .entry((
                        firsts[*number],
                        text,
                        Vec::from_iter(references.iter().map(|it| firsts[*it])),
                    ))
                    .or_insert(*number);
            }
            if std::mem::replace(&mut firsts, next) == firsts {
                return firsts;
            }
        }
    }

    fn stems(&self, kept: &BTreeSet<usize>) -> Vec<String> {
        const ROUTINE: [&str; 9] = [
            "components",
            "schemas",
            "definitions",
            "$defs",
            "properties",
            "content",
            "application~1json",
            "schema",
            "paths",
        ];
        let mut first_modes = HashMap::<&str, Mode>::new();
        for (target, mode) in kept.iter().map(|it| &self.uses[*it]) {
            first_modes
                .entry(&target.place)
                .and_modify(|first| *first = (*first).min(*mode))
                .or_insert(*mode);
        }
        let choices = |number: &usize| {
            let (Target { place, .. }, mode) = &self.uses[*number];
            let suffix = match mode {
                _ if first_modes[place.as_str()] == *mode => String::new(),
                Mode::Input => "-input".into(),
                Mode::Output(followed) => format!("-at-depth-{followed}"),
            };
            let (file, pointer) = place.split_once('#').unwrap_or_default();
            let steps = Vec::from_iter(
                pointer
                    .split('/')
                    .filter(|it| !ROUTINE.contains(it))
                    .flat_map(|it| words(&it.replace("~1", "/"))),
            );
            let short = if steps.is_empty() {
                words(file.rsplit('/').next().unwrap_or_default())
            } else {
                steps.clone()
            };
            let [short, long] = [short, [words(file), steps].concat()]
                .map(|it| if it.is_empty() { "schema".into() } else { it.join("-") } + &suffix);
            let hashed = with_hash(&short, &format!("{place}{suffix}"), '-');
            [short, long, hashed]
        };
        let device_names = Vec::from_iter(pack_format::list_device_names());
        distinct(kept.iter().map(choices).collect(), device_names.iter().map(String::as_str))
    }
}
