//! Fills in the defaults of an input's absent properties.

use std::collections::HashSet;
use std::time::Instant;

use pack_bounded::estimate_size;
use pack_format::schema::Ref;
use pack_format::{Code, Error, Result};
use serde_json::Value;

use crate::Limits;
use crate::budget::attempt::{Allowance, record_built_bytes, require_blocking_thread};

/// Follows `properties`, `items`, `allOf` and `$ref`, which always apply. A default under `anyOf` or
/// `if` might not, and an object that is absent is not made just to hold one. After an error, `value` is partly filled.
pub fn fill(schema: &Value, value: &mut Value, limits: &Limits) -> Result<()> {
    let allowance = Allowance::get(limits.expression_time, limits.expression_bytes, None);
    let mut filler = DefaultsFiller { root: schema, remaining: allowance };
    if filler.fill(vec![schema], value).is_some() {
        record_built_bytes(allowance.bytes - filler.remaining.bytes);
        return Ok(());
    }
    require_blocking_thread()?;
    let message = format!(
        "filling in the input's defaults takes more than {} ms or {} MiB",
        limits.expression_time.as_millis(),
        limits.expression_bytes >> 20
    );
    Err(Error::new(Code::LimitExceeded, message)
        .hint("send fewer items, or give the values that have large defaults"))
}

/// Its methods return `None` once the allowance is exceeded.
struct DefaultsFiller<'a> {
    root: &'a Value,
    remaining: Allowance,
}

impl<'a> DefaultsFiller<'a> {
    fn fill(&mut self, schemas: Vec<&'a Value>, value: &mut Value) -> Option<()> {
        if schemas.is_empty() || !(value.is_object() || value.is_array()) {
            return Some(());
        }
        let schemas = self.expand(schemas)?;
        let list_keyword =
            |keyword: &'static str| schemas.iter().filter_map(move |schema| schema.get(keyword));
        if let Value::Array(items) = value {
            let prefix_length =
                list_keyword("prefixItems").filter_map(Value::as_array).map(Vec::len).max();
            let mut items = items.iter_mut().skip(prefix_length.unwrap_or(0));
            return items.try_for_each(|item| self.fill(list_keyword("items").collect(), item));
        }
        let members = value.as_object_mut()?;
        for (name, member) in members.iter_mut() {
            self.fill(
                list_keyword("properties").filter_map(|properties| properties.get(name)).collect(),
                member,
            )?;
        }
        for (name, property) in list_keyword("properties").filter_map(Value::as_object).flatten() {
            if !members.contains_key(name)
                && let Some(default) =
                    self.expand(vec![property])?.iter().find_map(|schema| schema.get("default"))
            {
                self.remaining.bytes = self.remaining.bytes.checked_sub(name.len())?;
                self.remaining.bytes -= estimate_size(default, self.remaining.bytes)?;
                members.insert(name.clone(), default.clone());
            }
        }
        Some(())
    }

    /// Returns `schemas` and all that they include, each once.
    fn expand(&self, mut schemas: Vec<&'a Value>) -> Option<Vec<&'a Value>> {
        (Instant::now() < self.remaining.deadline).then_some(())?;
        let (mut included, mut next_index) = (HashSet::new(), 0);
        while let Some(&schema) = schemas.get(next_index) {
            let target = schema["$ref"]
                .as_str()
                .and_then(Ref::parse)
                .and_then(|reference| self.root.pointer(&reference.target()));
            let candidates = schema["allOf"].as_array().into_iter().flatten().chain(target);
            schemas.extend(
                candidates.filter(|candidate| included.insert(std::ptr::from_ref(*candidate))),
            );
            next_index += 1;
        }
        Some(schemas)
    }
}
