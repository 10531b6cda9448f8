//! A pack and its parts, with what several rules need worked out once.

use std::collections::HashSet;
use std::sync::Mutex;

use pack_format::{
    Action, Connection, Field, Host, HostPattern, Json, Key, Location, Pack, PackFile, Reach,
};

use super::TemplateSite;
use crate::address::{self, Address, Problem};
use crate::schema::{Document, Schema, Shared, Variant};
use crate::script::Script;

pub struct PackView<'a> {
    pub pack: &'a Pack,
    pub reach: Reach,
    pub shared: Shared<'a>,
    pub scripts: Vec<(Location, Script<'a>)>,
    /// The hosts that actions' requests start at. It is whole once every action has been seen.
    pub requested: Mutex<HashSet<HostPattern>>,
    /// Likewise, the places in shared schemas that actions' inputs refer to.
    pub shared_inputs: Mutex<HashSet<Location>>,
    pub at: Location,
}

impl<'a> PackView<'a> {
    pub fn of(pack: &'a Pack) -> Self {
        let scripts = pack
            .scripts
            .iter()
            .map(|(stem, text)| (Location::of(PackFile::Script(stem.clone())), Script::new(text)));
        Self {
            pack,
            reach: pack.manifest.reach(),
            shared: Shared::of(pack),
            scripts: scripts.collect(),
            requested: Mutex::default(),
            shared_inputs: Mutex::default(),
            at: Location::of(PackFile::Manifest),
        }
    }

    /// Each entry of the host list, with its place.
    pub fn hosts(&self) -> impl Iterator<Item = (&HostPattern, Location)> {
        self.pack.manifest.hosts.iter().enumerate().map(|(index, Host { host, reason })| {
            let entry = self.at.at("hosts").at(index);
            (host, if reason.is_some() { entry.at("host") } else { entry })
        })
    }

    /// Each field of each connection, with its place.
    pub fn fields(&self) -> Vec<(Location, &'a Field)> {
        let mut fields = Vec::new();
        for (slot, connection) in &self.pack.manifest.connections {
            let at = Connection::location(slot);
            let of_methods =
                connection.methods.iter().map(|(name, it)| (at.at("methods").at(name), &it.fields));
            for (owner, own) in [(at.clone(), &connection.fields)].into_iter().chain(of_methods) {
                fields.extend(own.iter().map(|(name, field)| (owner.at("fields").at(name), field)));
            }
        }
        fields
    }

    /// Each connection's base addresses and OAuth addresses.
    pub fn connection_addresses(&self) -> Vec<(&'a Key, Address<'a>)> {
        let mut addresses = Vec::new();
        for (slot, connection) in &self.pack.manifest.connections {
            for way in connection.ways(slot) {
                let oauth = way
                    .auth
                    .addresses()
                    .into_iter()
                    .map(|(key, text)| (way.location.at("auth").at(key), text));
                addresses.extend(
                    oauth
                        .chain(way.base_url.clone())
                        .map(|(at, text)| (slot, Address { text, at })),
                );
            }
        }
        addresses
    }
}

/// An action, a trigger's outline, or one of its steps.
pub struct ActionView<'a> {
    pub pack: &'a PackView<'a>,
    pub action: &'a Action,
    pub at: Location,
    pub input: Schema<'a>,
    pub output: Schema<'a>,
    /// The forms that the input may take. None, if there are too many to tell.
    pub inputs: Vec<Variant<'a>>,
    pub templates: Vec<TemplateSite>,
    /// The key whose value must fit `output`, and that value.
    pub result: Option<(&'static str, &'a Json)>,
    /// The host of each address that its request may start with.
    pub hosts: Vec<(Location, Result<HostPattern, Problem>)>,
    pub lacks_base_url: bool,
}

impl<'a> ActionView<'a> {
    pub fn of(
        pack: &'a PackView<'a>,
        at: Location,
        action: &'a Action,
        schemas: [&'a Document; 2],
    ) -> Self {
        let addresses = address::addresses(pack.pack, &at, action);
        let hosts: Vec<_> =
            addresses.iter().flatten().map(|it| (it.at.clone(), it.host())).collect();
        let requested = hosts.iter().flat_map(|(_, host)| host).cloned();
        pack.requested.lock().expect("nothing panics while it holds the set").extend(requested);
        let [input, output] = schemas.map(|document| Schema::root(document, &pack.shared));
        Self {
            inputs: Variant::all_of(&[input]).unwrap_or_default(),
            templates: TemplateSite::all_of(pack, &at, action, &addresses),
            result: action.result.as_ref().map(|it| ("result", it)),
            lacks_base_url: addresses.iter().any(Option::is_none),
            hosts,
            input,
            output,
            pack,
            action,
            at,
        }
    }
}

/// A schema that is an object, at any depth of a document.
pub struct Subschema<'a> {
    pub pack: &'a PackView<'a>,
    pub root: Schema<'a>,
    pub schema: Schema<'a>,
}

impl Subschema<'_> {
    pub fn at(&self, keyword: &str) -> Location {
        self.schema.location().at(keyword)
    }
}
