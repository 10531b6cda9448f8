//! A verified release, ready to run.

use std::collections::HashMap;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use pack_catalog::Schemas;
use pack_format::{Digest, Name, Pack, Result};
use pack_runtime::Runnable;
use pack_verifier::Release;

/// About the memory of one action or trigger that has not been used, beside its text.
const ENTRY_BYTES: usize = 2 << 10;

pub struct LoadedRelease {
    pub digest: Digest,
    pub runnable: Runnable,
    schemas: HashMap<Name, OnceLock<Result<Schemas>>>,
    parsed_bytes: usize,
    schema_bytes: AtomicUsize,
}

impl LoadedRelease {
    pub(super) fn new(release: &Release, pack: Pack) -> Self {
        let names = pack.actions.keys().chain(pack.triggers.keys());
        let schemas = HashMap::from_iter(names.map(|name| (name.clone(), OnceLock::new())));
        Self {
            digest: release.digest,
            parsed_bytes: 2 * release.size as usize + schemas.len() * ENTRY_BYTES,
            schema_bytes: AtomicUsize::new(0),
            schemas,
            runnable: Runnable::new(pack),
        }
    }

    pub fn get_pack(&self) -> &Pack {
        self.runnable.pack()
    }

    /// Builds the self-contained schemas on first use, in time that grows with the pack.
    pub(super) fn get_schemas(&self, name: &Name) -> Result<&Schemas> {
        self.get_pack().outline(name)?;
        let count = |schemas: &Schemas| {
            _ = self.schema_bytes.fetch_add(schemas.get_size(), Ordering::Relaxed)
        };
        let schemas =
            self.schemas[name].get_or_init(|| Schemas::of(self.get_pack(), name).inspect(count));
        schemas.as_ref().map_err(Clone::clone)
    }

    /// Returns about the size of the description of `name`, or `None` if its schemas have not been built.
    pub(super) fn estimate_description_size(&self, name: &Name) -> Option<usize> {
        let examples =
            self.get_pack().actions.get(name).into_iter().flat_map(|action| &action.examples);
        let documents = examples.flat_map(|example| example.output.iter().chain([&example.input]));
        let example_bytes: usize = documents.map(|json| json.text().len()).sum();
        Some(self.schemas.get(name)?.get()?.as_ref().ok()?.get_size() + example_bytes)
    }

    /// It grows as the release's actions are called and described.
    pub(super) fn estimate_memory(&self) -> usize {
        self.parsed_bytes
            + self.runnable.get_compiled_bytes()
            + self.schema_bytes.load(Ordering::Relaxed)
    }
}
