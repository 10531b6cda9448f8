use std::collections::HashMap;
use std::sync::OnceLock;

use pack_format::json::pointer_step;
use pack_format::{FileStem, Json, Location, Pack, PackFile, schema};
use serde_json::Value;

use super::Schema;

/// One schema with its own `#`: an action's input or output, or a file of `schemas/`.
pub struct Document {
    pub root: Value,
    pub at: Location,
    /// The pointer of each `$anchor`.
    anchors: OnceLock<HashMap<String, String>>,
    /// The parent of each value, by its address, and the step from there.
    parents: OnceLock<HashMap<usize, (usize, String)>>,
}

impl Document {
    pub fn new(schema: &Json, at: Location) -> Self {
        Self { root: schema.value(), at, anchors: OnceLock::new(), parents: OnceLock::new() }
    }

    /// The value that the fragment of a `$ref` names.
    pub(super) fn find(&self, fragment: &str) -> Option<&Value> {
        if fragment.is_empty() || fragment.starts_with('/') {
            return self.root.pointer(fragment);
        }
        let anchors = self.anchors.get_or_init(|| {
            let mut anchors = HashMap::new();
            schema::walk(&self.root, &mut |trail, schema| {
                if let Some(Value::String(name)) = schema.get("$anchor") {
                    anchors.insert(name.clone(), trail.pointer());
                }
            });
            anchors
        });
        self.root.pointer(anchors.get(fragment)?)
    }

    /// Where one of this document's values is.
    pub(super) fn locate(&self, value: &Value) -> Location {
        let address = |value: &Value| std::ptr::from_ref(value).addr();
        let parents = self.parents.get_or_init(|| {
            let (mut parents, mut pending) = (HashMap::new(), vec![&self.root]);
            while let Some(parent) = pending.pop() {
                let members = parent.as_object().into_iter().flatten();
                let elements = parent.as_array().into_iter().flatten().enumerate();
                let steps = members.map(|(key, child)| (pointer_step(key), child));
                for (step, child) in steps.chain(elements.map(|(at, it)| (format!("/{at}"), it))) {
                    parents.insert(address(child), (address(parent), step));
                    pending.push(child);
                }
            }
            parents
        });
        let way_up = std::iter::successors(parents.get(&address(value)), |(up, _)| parents.get(up));
        let steps: Vec<_> = way_up.map(|(_, step)| step.as_str()).collect();
        self.at.below(&steps.into_iter().rev().collect::<String>())
    }
}

/// The files of `schemas/`, each parsed when it is first needed.
pub struct Shared<'a>(HashMap<&'a str, (&'a Json, OnceLock<Document>)>);

impl<'a> Shared<'a> {
    pub fn of(pack: &'a Pack) -> Self {
        Self(
            pack.schemas
                .iter()
                .map(|(stem, json)| (stem.as_str(), (json, OnceLock::new())))
                .collect(),
        )
    }

    pub fn at(&'a self, Location { file, pointer }: &Location) -> Option<Schema<'a>> {
        let PackFile::Schema(stem) = file else { return None };
        let root = Schema::root(self.get(stem)?, self);
        Some(root.with(root.value.pointer(pointer)?))
    }

    pub fn get(&self, stem: &FileStem) -> Option<&Document> {
        let (schema, parsed) = self.0.get(stem.as_str())?;
        let at = || Location::of(PackFile::Schema(stem.clone()));
        Some(parsed.get_or_init(|| Document::new(schema, at())))
    }
}
