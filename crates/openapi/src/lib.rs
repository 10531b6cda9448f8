//! Turns a Swagger 2.0 or OpenAPI 3 description into the source of a pack. It reads local files, and
//! fetches nothing.
//!
//! The pack depends only on what the description says: not on its format or the order of its keys.

mod action;
mod body;
mod connections;
mod document;
mod inputs;
mod media;
mod names;
mod operation;
mod outputs;
mod path;
mod prose;
mod repair;
mod schema;
mod security;
mod servers;
mod shape;
mod shared;
mod source;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use pack_format::{Code, Error, Name, PackName, Result, Version, text};
use serde::{Deserialize, Serialize};

use connections::Connections;
use document::Document;
pub use names::Names;
use operation::Operation;
use servers::Server;
use shared::Shared;
use source::Draft;

pub struct Options {
    pub name: PackName,
    pub version: Version,
    /// The folder that references may not leave. By default it is the description's own.
    pub root: Option<PathBuf>,
    pub choices: Choices,
    /// The names that an earlier import gave, which are kept.
    pub names: Names,
}

/// What a publisher has chosen for a pack, which holds for each import of it.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Choices {
    /// Where every operation goes, in place of the description's servers.
    pub base_url: Option<String>,
    /// How every operation signs in, in place of the description's own security: `bearer`, `basic`,
    /// `header:NAME` or `query:NAME`.
    pub auth: Option<String>,
    /// With either of these, only the operations that have one of the tags or ids.
    pub tags: Vec<String>,
    pub operations: Vec<String>,
    /// How many references an output follows.
    pub schema_depth: Option<u8>,
}

pub struct Imported {
    /// The text of each file, by its path in the pack's folder.
    pub files: BTreeMap<String, String>,
    /// How many were asked for.
    pub operations: usize,
    pub omitted: Vec<Omission>,
    /// What else was left out or assumed.
    pub notes: Vec<String>,
    pub names: Names,
}

#[derive(Serialize)]
pub struct Omission {
    /// Its method and path.
    pub operation: String,
    pub reason: String,
}

pub fn import(path: &Path, options: Options) -> Result<Imported> {
    let Options { name, version, root, choices, mut names } = options;
    let auth = choices.auth.as_deref().map(str::parse).transpose()?;
    let base = choices.base_url.as_deref().map(Server::given).transpose()?;
    let document = Document::read(path, root.as_deref())?;
    let (all, mut omitted) = Operation::all(document.root());
    let chosen = choose(all.iter().zip(names.of_actions(&all)).collect(), &choices)?;
    if !choices.tags.is_empty() || !choices.operations.is_empty() {
        omitted.clear();
    }
    let operations = chosen.len() + omitted.len();

    let connections = Connections::of(
        document.root(),
        &Vec::from_iter(chosen.iter().map(|(it, _)| *it)),
        base,
        auth.as_ref(),
        &mut names,
    );
    let (mut shared, mut draft) =
        (Shared::new(choices.schema_depth.map(usize::from)), Draft::default());
    for (position, (operation, name)) in chosen.into_iter().enumerate() {
        match action::of(
            operation,
            &name,
            &connections.for_operation(position),
            &mut shared,
            &mut names,
        ) {
            Ok(action) => draft.add(name, operation, action),
            Err(reason) => omitted.push(Omission { operation: operation.to_string(), reason }),
        }
    }
    draft.manifest = source::manifest(document.root(), &name, &version, &connections);
    draft.notes.extend(connections.notes);
    draft.omitted = omitted;
    shared.finish(&mut draft);
    repair::until_clean(&mut draft)?;
    let imported = draft.finish(operations, names);
    // Freeing it value by value would take a tenth of the time.
    rayon::spawn(move || drop(document));
    imported
}

type Named<'a, 'd> = (&'a Operation<'d>, Name);

fn choose<'a, 'd>(
    mut all: Vec<Named<'a, 'd>>,
    Choices { tags, operations, .. }: &Choices,
) -> Result<Vec<Named<'a, 'd>>> {
    let ids = |(operation, name): &Named| {
        Vec::from_iter(
            operation
                .id()
                .map(String::from)
                .into_iter()
                .chain([name.to_string(), operation.to_string()]),
        )
    };
    let own_tags = |(operation, _): &Named| Vec::from_iter(operation.tags().map(String::from));
    let filters = [("tag", tags, own_tags as fn(&Named) -> _), ("operation", operations, ids)];
    for (kind, wanted, words_of) in filters.iter().filter(|(_, wanted, _)| !wanted.is_empty()) {
        let known = Vec::from_iter(all.iter().flat_map(words_of));
        if let Some(word) =
            wanted.iter().find(|word| !known.iter().any(|it| it.eq_ignore_ascii_case(word)))
        {
            let hint = text::suggest(word, known.iter().map(String::as_str), "check its spelling");
            return Err(Error::new(
                Code::Usage,
                format!("the description has no {kind} {}", text::quoted(word)),
            )
            .hint(hint));
        }
    }
    if !tags.is_empty() || !operations.is_empty() {
        all.retain(|it| {
            filters.iter().any(|(_, wanted, words_of)| {
                words_of(it)
                    .iter()
                    .any(|own| wanted.iter().any(|word| own.eq_ignore_ascii_case(word)))
            })
        });
    }
    Ok(all)
}
