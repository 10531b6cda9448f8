//! A read of a variable's members, done on the JSON itself.

use cel::IdedExpr;
use cel::common::ast::{Expr, operators};
use serde_json::Value;

use super::Variables;
use crate::language::VARIABLES;
use crate::uses::{Read, read_of};

#[derive(Debug, PartialEq)]
pub struct Path {
    /// The variable, then its members.
    steps: Vec<String>,
    /// How many of the steps must be there.
    assumed: usize,
    /// Whether this is `has(…)`.
    pub is_test: bool,
}

impl Path {
    pub fn of(node: &IdedExpr, bound: &[String]) -> Option<Self> {
        let is_test = match &node.expr {
            // Its right side may be a list.
            Expr::Call(call) if call.func_name == operators::IN => return None,
            Expr::Select(select) => select.test,
            _ => false,
        };
        let Read { path, assumed } = read_of(node)?;
        let is_ours = VARIABLES.contains(&path[0]) && !bound.iter().any(|name| name == path[0]);
        is_ours.then(|| Self {
            steps: path.into_iter().map(str::to_owned).collect(),
            assumed,
            is_test,
        })
    }

    pub fn is_optional(&self) -> bool {
        self.assumed < self.steps.len()
    }

    /// The reply's bytes, if this reads a binary one.
    pub fn bytes<'a>(&self, variables: &Variables<'a>) -> Option<&'a [u8]> {
        variables.body_bytes.filter(|_| !self.is_test && self.steps == ["response", "body"])
    }

    /// `None` if an optional step is not there.
    pub fn read<'a>(&self, variables: &Variables<'a>) -> Result<Option<&'a Value>, String> {
        let mut value = match self.steps[0].as_str() {
            "inputs" => variables.inputs,
            "connections" => variables.connections,
            "response" => variables.response,
            name => {
                variables.others.get(name).ok_or_else(|| format!("there is no `{name}` here"))?
            }
        };
        for (position, step) in self.steps.iter().enumerate().skip(1) {
            value = match value.get(step) {
                Some(member) => member,
                None if position >= self.assumed => return Ok(None),
                None => return Err(missing(&self.steps[..position].join("."), value, step)),
            };
        }
        Ok(Some(value))
    }
}

fn missing(path: &str, value: &Value, member: &str) -> String {
    let kind = match value {
        Value::Object(members) => {
            return format!(
                "`{path}` has no `{member}`; {}",
                describe_keys(members.keys().map(String::as_str))
            );
        }
        Value::Null => "null",
        Value::Array(_) => "a list",
        Value::String(_) => "text",
        Value::Number(_) => "a number",
        Value::Bool(_) => "true or false",
    };
    format!("`{path}` is {kind}, so it has no `{member}`")
}

/// Lists the keys of a map that lacks the one that an expression reads.
pub fn describe_keys<'a>(keys: impl ExactSizeIterator<Item = &'a str>) -> String {
    const MAX_KEYS: usize = 15;
    const MAX_KEY_CHARS: usize = 40;
    let key_count = keys.len();
    let quote = |key: &str| format!("`{}`", String::from_iter(key.chars().take(MAX_KEY_CHARS)));
    let listed = Vec::from_iter(keys.take(MAX_KEYS).map(quote)).join(", ");
    match key_count {
        0 => "it is empty".into(),
        1..=MAX_KEYS => format!("its keys are {listed}"),
        _ => format!("its keys are {listed} and {} more", key_count - MAX_KEYS),
    }
}
