//! A request's body.

use base64::prelude::{BASE64_STANDARD, Engine};
use bytes::Bytes;
use pack_format::{Digest, Http, Result, json};
use pack_template::{Evaluated, Shape, text_of};
use serde_json::{Map, Value};

use super::address::refused;
use super::pairs;
use crate::stage::{self, Evaluator, faulty, optional_shape, text_shape};

pub enum BodyRecipe {
    None,
    Json(Shape),
    Form(Shape),
    Text(Shape),
    Bytes(Shape),
    Graphql { query: String, variables: Option<Shape> },
    Multipart(Vec<PartRecipe>),
}

pub struct PartRecipe {
    name: Shape,
    value: Shape,
    is_base64: bool,
    has_brackets: bool,
    filename: Option<Shape>,
    content_type: Option<Shape>,
}

/// A body in which the next page's parameter can still be set.
pub enum Body {
    None,
    Json(Value),
    Form(Map<String, Value>),
    Graphql(Value),
    Raw { content_type: String, bytes: Bytes },
}

impl BodyRecipe {
    pub fn new(http: &Http) -> Result<Self> {
        let part = |part: &pack_format::Part| {
            const KEY: &str = "http/multipart";
            Ok(PartRecipe {
                name: text_shape(KEY, &part.name)?,
                value: stage::shape(KEY, &part.value)?,
                is_base64: part.base64,
                has_brackets: part.brackets,
                filename: optional_shape(KEY, part.filename.as_ref())?,
                content_type: optional_shape(KEY, part.content_type.as_ref())?,
            })
        };
        Ok(match http {
            Http { json: Some(body), .. } => Self::Json(stage::shape("http/json", body)?),
            Http { form: Some(body), .. } => Self::Form(stage::shape("http/form", body)?),
            Http { text: Some(body), .. } => Self::Text(text_shape("http/text", body)?),
            Http { bytes: Some(body), .. } => Self::Bytes(text_shape("http/bytes", body)?),
            Http { multipart: Some(parts), .. } => {
                Self::Multipart(parts.iter().map(part).collect::<Result<_>>()?)
            }
            Http { graphql: Some(graphql), .. } => Self::Graphql {
                query: graphql.query.clone(),
                variables: graphql
                    .variables
                    .as_ref()
                    .map(|it| stage::shape("http/graphql/variables", it))
                    .transpose()?,
            },
            _ => Self::None,
        })
    }

    pub fn evaluate(&self, evaluator: &Evaluator) -> Result<Body> {
        let raw = |content_type: &str, bytes: Vec<u8>| Body::Raw {
            content_type: content_type.into(),
            bytes: bytes.into(),
        };
        Ok(match self {
            Self::None => Body::None,
            Self::Json(shape) => {
                evaluator.value("http/json", shape)?.map_or(Body::None, Body::Json)
            }
            Self::Form(shape) => {
                Body::Form(members("http/form", evaluator.value("http/form", shape)?)?)
            }
            Self::Text(shape) => match evaluator.shape("http/text", shape)? {
                Evaluated::Absent => Body::None,
                text => raw("text/plain; charset=utf-8", bytes_of(text)),
            },
            Self::Bytes(shape) => match evaluator.shape("http/bytes", shape)? {
                Evaluated::Absent => Body::None,
                Evaluated::Bytes(bytes) => raw("application/octet-stream", bytes),
                _ => {
                    return Err(faulty(
                        "http/bytes",
                        "it must give bytes, as `base64.decode(x)` and `bytes(x)` do",
                    ));
                }
            },
            Self::Graphql { query, variables } => {
                const KEY: &str = "http/graphql/variables";
                let variables =
                    variables.as_ref().map(|it| evaluator.value(KEY, it)).transpose()?.flatten();
                Body::Graphql(Value::from_iter([
                    ("query", Value::from(query.as_str())),
                    ("variables", members(KEY, variables)?.into()),
                ]))
            }
            Self::Multipart(parts) => multipart(parts, evaluator)?,
        })
    }
}

/// The members of what must be a map, if it is there at all.
pub fn members(key: &str, value: Option<Value>) -> Result<Map<String, Value>> {
    match value {
        Some(Value::Object(members)) => Ok(members),
        None | Some(Value::Null) => Ok(Map::new()),
        Some(_) => Err(faulty(key, "it must give a map")),
    }
}

fn bytes_of(value: Evaluated) -> Vec<u8> {
    match value {
        Evaluated::Bytes(bytes) => bytes,
        other => other.text().into_owned().into(),
    }
}

fn multipart(recipes: &[PartRecipe], evaluator: &Evaluator) -> Result<Body> {
    let mut parts = Vec::new();
    for (position, recipe) in recipes.iter().enumerate() {
        parts.extend(recipe.evaluate(&format!("http/multipart/{position}"), evaluator)?);
    }
    // No part can hold a hash of itself.
    let hashes = Vec::from_iter(parts.iter().flat_map(|part| Digest::of(part).0));
    let boundary = &Digest::of(&hashes).hex()[..40];
    let mut bytes = Vec::new();
    for part in parts {
        [b"--", boundary.as_bytes(), b"\r\n", &part, b"\r\n"]
            .iter()
            .for_each(|piece| bytes.extend_from_slice(piece));
    }
    bytes.extend(format!("--{boundary}--\r\n").bytes());
    Ok(Body::Raw {
        content_type: format!("multipart/form-data; boundary={boundary}"),
        bytes: bytes.into(),
    })
}

impl PartRecipe {
    /// No part for an absent value, and one for each element of a list of plain values.
    fn evaluate(&self, key: &str, evaluator: &Evaluator) -> Result<Vec<Vec<u8>>> {
        let text = |shape: Option<&Shape>| -> Result<_> {
            let value = shape.map(|shape| evaluator.shape(key, shape)).transpose()?;
            Ok(value
                .filter(|value| !value.is_absent_or_null())
                .map(|value| value.text().into_owned()))
        };
        let (given_type, is_plain) =
            (text(self.content_type.as_ref())?, |it: &Value| !it.is_object() && !it.is_array());
        let name = text(Some(&self.name))?.unwrap_or_default();
        let (contents, usual_type) = match evaluator.shape(key, &self.value)? {
            nothing if nothing.is_absent_or_null() => return Ok(Vec::new()),
            Evaluated::Json(value) if self.has_brackets => {
                let (mut parts, mut size) = (Vec::new(), 0);
                pairs::flatten(&name, &value, &mut |name, text| {
                    let part = format!("{}\r\n\r\n{text}", disposition(name));
                    size += part.len();
                    parts.push(part.into_bytes());
                    size
                })?;
                return Ok(parts);
            }
            Evaluated::Json(value) if self.is_base64 => {
                let decode = |it| {
                    BASE64_STANDARD
                        .decode(&*text_of(it))
                        .map_err(|_| refused("a file's contents are not valid base64".into()))
                };
                let all = value.as_array().map_or(std::slice::from_ref(&*value), Vec::as_slice);
                (all.iter().map(decode).collect::<Result<_>>()?, Some("application/octet-stream"))
            }
            Evaluated::Bytes(bytes) => (vec![bytes], Some("application/octet-stream")),
            Evaluated::Json(value) if !is_plain(&value) => match value.as_array() {
                Some(items) if given_type.is_none() && items.iter().all(is_plain) => {
                    (items.iter().map(|item| text_of(item).into_owned().into()).collect(), None)
                }
                _ => (vec![json::to_bytes(&value)], Some("application/json")),
            },
            plain => (vec![bytes_of(plain)], None),
        };
        let mut head = disposition(&name);
        head.extend(
            text(self.filename.as_ref())?.map(|name| format!("; filename=\"{}\"", quoted(&name))),
        );
        if given_type.as_ref().is_some_and(|it| it.contains(char::is_control)) {
            return Err(refused(
                "a part's content type has a line break or a control character".into(),
            ));
        }
        head.extend(
            given_type.as_deref().or(usual_type).map(|it| format!("\r\nContent-Type: {it}")),
        );
        Ok(contents
            .iter()
            .map(|contents| [head.as_bytes(), b"\r\n\r\n", contents].concat())
            .collect())
    }
}

fn disposition(name: &str) -> String {
    format!("Content-Disposition: form-data; name=\"{}\"", quoted(name))
}

/// As the HTML standard escapes them.
fn quoted(text: &str) -> String {
    text.replace('"', "%22").replace('\r', "%0D").replace('\n', "%0A").replace('\\', "%5C")
}

impl Body {
    /// Its usual content type, and its bytes.
    pub fn encode(&self) -> Result<Option<(&str, Bytes)>> {
        Ok(match self {
            Self::None => None,
            Self::Json(value) | Self::Graphql(value) => {
                Some(("application/json", json::to_bytes(value).into()))
            }
            Self::Form(members) => {
                Some(("application/x-www-form-urlencoded", pairs::encode(members, &[])?.into()))
            }
            Self::Raw { content_type, bytes } => Some((content_type, bytes.clone())),
        })
    }

    /// Where its named values are.
    pub fn parameters(&mut self) -> Option<&mut Map<String, Value>> {
        match self {
            Self::Json(value) => value.as_object_mut(),
            Self::Graphql(value) => value["variables"].as_object_mut(),
            Self::Form(members) => Some(members),
            Self::None | Self::Raw { .. } => None,
        }
    }
}
