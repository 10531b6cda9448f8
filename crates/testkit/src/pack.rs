//! Builds packs, valid or not.

use std::collections::BTreeMap;
use std::path::Path;

use pack_format::{Archive, Pack, json};
use pack_ledger::{Envelope, ReleaseStatement};
use serde_json::{Value, json};

use crate::{key, origin};

/// The documents of a pack, by their paths.
#[derive(Clone, Debug)]
pub struct TestPack(BTreeMap<String, Value>);

/// `com.example/tracker`, with the host `api.example.com` and the action `get-item`.
pub fn pack(version: &str) -> TestPack {
    let manifest = json!({
        "format": 1,
        "name": "com.example/tracker",
        "version": version,
        "title": "Tracker",
        "description": "Items in the Example tracker.",
        "hosts": ["api.example.com"],
        "http": { "base_url": "https://api.example.com" },
    });
    TestPack([("pack.json".to_owned(), manifest)].into()).action("get-item", action())
}

/// An action that reads one item.
pub fn action() -> Value {
    json!({
        "title": "Get an item",
        "description": "Read one item by its id.",
        "effect": "read",
        "input_schema": {
            "type": "object",
            "required": ["id"],
            "properties": { "id": { "type": "string", "description": "The item's id." } },
        },
        "output_schema": { "type": "object" },
        "http": { "path": "/items/${{ inputs.id }}" },
    })
}

impl TestPack {
    /// Sets one key of the manifest.
    pub fn with(mut self, key: &str, value: impl Into<Value>) -> Self {
        self.0.get_mut("pack.json").unwrap()[key] = value.into();
        self
    }

    /// Adds a host.
    pub fn host(mut self, host: &str) -> Self {
        self.0.get_mut("pack.json").unwrap()["hosts"].as_array_mut().unwrap().push(host.into());
        self
    }

    /// Adds the slot `token`, whose credential goes to `hosts`.
    pub fn token_for(self, hosts: &[&str]) -> Self {
        let auth = json!({ "type": "header", "name": "Authorization", "value": "Bearer {token}" });
        let slot =
            json!({ "hosts": hosts, "fields": { "token": { "secret": true } }, "auth": auth });
        self.with("connections", json!({ "token": slot }))
    }

    pub fn action(self, name: &str, action: Value) -> Self {
        self.file(&format!("actions/{name}.json"), action)
    }

    /// Sets one key of the action `get-item`.
    pub fn action_with(mut self, key: &str, value: impl Into<Value>) -> Self {
        self.0.get_mut("actions/get-item.json").unwrap()[key] = value.into();
        self
    }

    /// Adds a JSON document or, if `contents` is a string, a text file.
    pub fn file(mut self, path: &str, contents: impl Into<Value>) -> Self {
        self.0.insert(path.to_owned(), contents.into());
        self
    }

    pub fn without(mut self, path: &str) -> Self {
        self.0.remove(path);
        self
    }

    pub fn files(&self) -> Vec<(String, Vec<u8>)> {
        let bytes = |it: &Value| it.as_str().map_or_else(|| json::to_bytes(it), Into::into);
        self.0.iter().map(|(path, contents)| (path.clone(), bytes(contents))).collect()
    }

    /// Writes it as a source folder.
    pub fn write(&self, dir: &Path) {
        for (path, bytes) in self.files() {
            crate::mirror::write(&dir.join(path), &bytes);
        }
    }

    pub fn archive(&self) -> Archive {
        Archive::of_files(self.files()).unwrap()
    }

    pub fn packed(&self) -> Vec<u8> {
        self.archive().compress().unwrap()
    }

    pub fn compiled(&self) -> Pack {
        self.archive().read().unwrap()
    }

    pub fn statement(&self) -> ReleaseStatement {
        let manifest = serde_json::from_value(self.0["pack.json"].clone()).unwrap();
        ReleaseStatement::of(origin(), &manifest, &self.archive())
    }

    pub fn signed_by(&self, actor: &str) -> Envelope {
        Envelope::of(&self.statement()).signed(&key(actor))
    }
}
