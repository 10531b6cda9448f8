//! Operations and their parameters, in one form for Swagger 2 and OpenAPI 3.

use std::collections::{BTreeMap, HashSet};
use std::fmt;

use serde_json::Value;

use crate::Omission;
use crate::document::Node;
use crate::shape::{family, typed};

const METHODS: [&str; 9] =
    ["get", "head", "post", "put", "patch", "delete", "options", "trace", "query"];

pub struct Operation<'d> {
    /// In upper case.
    pub method: String,
    pub path: &'d str,
    pub node: Node<'d>,
    /// What the operations of its path share.
    pub item: Node<'d>,
}

/// In the order in which they get to keep a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Place {
    Path,
    Query,
    Body,
    Header,
    Cookie,
}

/// A parameter, or a member of a body.
pub struct Field<'d> {
    pub name: &'d str,
    pub place: Place,
    pub is_required: bool,
    /// It must fit them all.
    pub schemas: Vec<Node<'d>>,
    /// The parameter or the encoding, which says how it is written.
    pub rules: Node<'d>,
}

impl<'d> Operation<'d> {
    pub fn all(root: Node<'d>) -> (Vec<Self>, Vec<Omission>) {
        let (mut all, mut omitted) = (Vec::new(), Vec::new());
        // Azure lists there the paths that differ only in their query.
        let paths =
            ["paths", "x-ms-paths"].into_iter().flat_map(|key| root.get(key).followed().members());
        for (path, written) in paths.filter(|(path, _)| !path.starts_with("x-")) {
            let item = match written.resolved() {
                Ok(item) => item,
                Err(reason) => {
                    omitted.push(Omission { operation: path.into(), reason });
                    continue;
                }
            };
            let usual = BTreeMap::from_iter([item, written].into_iter().flat_map(Node::members))
                .into_iter()
                .filter(|(key, _)| METHODS.iter().any(|it| it.eq_ignore_ascii_case(key)));
            for (method, node) in usual.chain(item.get("additionalOperations").members()) {
                let method = method.to_ascii_uppercase();
                match node.resolved() {
                    Ok(node) => all.push(Self { method, path, node, item }),
                    Err(reason) => {
                        omitted.push(Omission { operation: format!("{method} {path}"), reason })
                    }
                }
            }
        }
        (all, omitted)
    }

    pub fn id(&self) -> Option<&'d str> {
        self.node.text("operationId")
    }

    pub fn tags(&self) -> impl Iterator<Item = &'d str> + use<'d> {
        self.node.get("tags").texts()
    }

    /// The operation's own value, or else its path's, or else the description's.
    pub fn inherited(&self, key: &str) -> Node<'d> {
        let all = [self.node, self.item, self.node.root()].map(|it| it.get(key));
        all.into_iter().find_map(Node::present).unwrap_or(all[0])
    }

    /// The operation's own take the place of its path's. With the reason for each that cannot be read.
    pub fn parameters(&self) -> (Vec<Node<'d>>, Vec<String>) {
        let (mut all, mut problems) = (Vec::<Node>::new(), Vec::new());
        let identity = |it: Node| {
            let (place, name) =
                (it.text("in").unwrap_or_default(), it.text("name").unwrap_or_default());
            (
                place.to_ascii_lowercase(),
                if place == "header" { name.to_ascii_lowercase() } else { name.into() },
            )
        };
        let mut seen = HashSet::new();
        for parameter in self
            .node
            .get("parameters")
            .followed()
            .items()
            .chain(self.item.get("parameters").followed().items())
        {
            match parameter.resolved() {
                Ok(parameter) => all.extend(seen.insert(identity(parameter)).then_some(parameter)),
                Err(reason) => problems.push(reason),
            }
        }
        (all, problems)
    }
}

impl fmt::Display for Operation<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.method, self.path)
    }
}

impl<'d> Field<'d> {
    pub fn default(&self) -> Option<Value> {
        family(&self.schemas)
            .into_iter()
            .find_map(|it| typed(it.get("default").present()?.value, it))
    }
    /// `None` for Swagger's whole body, and for what is no parameter.
    pub fn of_parameter(parameter: Node<'d>) -> Option<Self> {
        let place = match parameter.text("in")?.to_ascii_lowercase().as_str() {
            "path" => Place::Path,
            "query" => Place::Query,
            "formdata" => Place::Body,
            "header" => Place::Header,
            "cookie" => Place::Cookie,
            _ => return None,
        };
        let in_content =
            parameter.get("content").members().first().map(|(_, media)| media.get("schema"));
        // In Swagger a parameter is its own schema.
        let schema = parameter.get("schema").present().or(in_content).unwrap_or(parameter);
        let is_required = place == Place::Path || parameter.is("required");
        Some(Self {
            name: parameter.text("name")?,
            place,
            is_required,
            schemas: vec![schema],
            rules: parameter,
        })
    }
}
