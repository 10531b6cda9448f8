//! The request of an HTTP action. Values may hold `${{ }}` templates unless a key says otherwise.

use std::fmt;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use crate::{ErrorRule, Graphql, Json, is_default};

/// A request, with `path` or `url` and at most one body.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "a mapping with `method` and `path`")]
pub struct Http {
    /// GET unless given, or POST with a body.
    #[serde(skip_serializing_if = "is_default")]
    pub method: Option<Method>,
    /// Added to the connection's `base_url`, or else the pack's.
    #[serde(skip_serializing_if = "is_default")]
    pub path: Option<String>,
    /// A whole address, on a declared host.
    #[serde(skip_serializing_if = "is_default")]
    pub url: Option<String>,
    /// Lists are repeated, and objects go in brackets.
    #[serde(default, skip_serializing_if = "is_default")]
    pub query: IndexMap<String, Json>,
    /// The query parameters whose lists are joined with commas instead. Not templates.
    #[serde(default, skip_serializing_if = "is_default")]
    pub comma_joined: Vec<String>,
    /// A map of further query parameters, such as one that the caller supplies.
    #[serde(skip_serializing_if = "is_default")]
    pub query_from: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub headers: IndexMap<String, String>,
    /// A map of further headers, such as one that the caller supplies.
    #[serde(skip_serializing_if = "is_default")]
    pub headers_from: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub json: Option<Json>,
    /// A form body. Nested values go in brackets.
    #[serde(skip_serializing_if = "is_default")]
    pub form: Option<Json>,
    #[serde(skip_serializing_if = "is_default")]
    pub multipart: Option<Vec<Part>>,
    #[serde(skip_serializing_if = "is_default")]
    pub text: Option<String>,
    /// A binary body, as an expression that gives bytes.
    #[serde(skip_serializing_if = "is_default")]
    pub bytes: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub graphql: Option<Graphql>,
    /// Whether the response is a success, for a failure inside a 200 or an expected 404.
    #[serde(skip_serializing_if = "is_default")]
    pub success: Option<String>,
    /// The service's message, when the response is not a success.
    #[serde(skip_serializing_if = "is_default")]
    pub error: Option<String>,
    /// Rules that classify the service's errors. They are tried in order, before the pack's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub errors: Vec<ErrorRule>,
    #[serde(skip_serializing_if = "is_default")]
    pub paginate: Option<Paginate>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub redirects: Redirects,
    /// The header that carries a call's idempotency key to the service. Not a template.
    #[serde(skip_serializing_if = "is_default")]
    pub idempotency_header: Option<String>,
    /// How to read the body, when its content type is wrong or missing.
    #[serde(skip_serializing_if = "is_default")]
    pub response_type: Option<ResponseType>,
    /// XML elements that are lists even when there is only one. Not templates.
    #[serde(default, skip_serializing_if = "is_default")]
    pub xml_lists: Vec<String>,
    /// With `false`, a body that has a `Content-Encoding` is returned as stored, still compressed.
    #[serde(skip_serializing_if = "is_default")]
    pub decompress: Option<bool>,
}

impl Http {
    pub fn method(&self) -> Method {
        self.method.unwrap_or(if self.bodies().is_empty() { Method::Get } else { Method::Post })
    }

    /// The keys of the bodies that are given.
    pub fn bodies(&self) -> Vec<&'static str> {
        let bodies = [
            ("json", self.json.is_some()),
            ("form", self.form.is_some()),
            ("multipart", self.multipart.is_some()),
            ("text", self.text.is_some()),
            ("bytes", self.bytes.is_some()),
            ("graphql", self.graphql.is_some()),
        ];
        bodies.into_iter().filter_map(|(key, given)| given.then_some(key)).collect()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "UPPERCASE")]
pub enum Method {
    Get,
    Head,
    Post,
    Put,
    Patch,
    Delete,
    Options,
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// One part of a multipart body.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "a mapping with `name` and `value`")]
pub struct Part {
    pub name: String,
    pub value: Json,
    /// Whether the value is base64, or a list of such texts, whose bytes are sent.
    #[serde(default, skip_serializing_if = "is_default")]
    pub base64: bool,
    /// An object or a list is sent as in a form: a part for each plain value, named `name[key]`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub brackets: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub filename: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub content_type: Option<String>,
}

/// Fetches further pages. `result` sees `response.items` and, if there are more, `response.next`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "a mapping with `type` and `items`")]
pub struct Paginate {
    #[serde(rename = "type")]
    pub paging: Paging,
    /// The list in each response.
    pub items: String,
    /// The parameter that carries the cursor, offset or page number. Not a template.
    #[serde(skip_serializing_if = "is_default")]
    pub param: Option<String>,
    /// The next cursor, offset, page or link in each response, or whether there is one.
    #[serde(skip_serializing_if = "is_default")]
    pub next: Option<String>,
    /// The most pages to fetch in one call: 10 by default, and at most 100.
    #[serde(skip_serializing_if = "is_default")]
    pub max_pages: Option<u32>,
}

impl Paginate {
    pub const DEFAULT_PAGES: u32 = 10;
    pub const MAX_PAGES: u32 = 100;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Paging {
    /// Follows the `Link` header.
    Link,
    Cursor,
    Offset,
    Page,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Redirects {
    /// Follows redirects to declared hosts.
    #[default]
    Follow,
    /// Hands the redirect back, for an address on a host that cannot be declared.
    Manual,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum ResponseType {
    Json,
    Xml,
    Text,
    Bytes,
}
