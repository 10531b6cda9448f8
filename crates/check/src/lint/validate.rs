//! Checks values and patterns with the validator that a node uses.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use pack_bounded::{Interrupt, Pattern, Syntax, Validator};
use serde_json::Value;

use crate::schema::{Bundle, Schema};

/// For one value or one pattern. A node gives a small value no longer.
const TIMEOUT: Duration = Duration::from_secs(2);

/// Returns `None` if a node could not run the pattern.
pub fn compile_pattern(source: &str) -> Option<Pattern> {
    Pattern::parse(source, Syntax::Ecma262)
        .ok()
        .filter(|pattern| pattern.measure(Instant::now() + TIMEOUT).is_ok())
}

pub fn is_match(pattern: &Pattern, text: &str) -> bool {
    pattern.is_match(text, Instant::now() + TIMEOUT) == Ok(true)
}

/// Returns the pointer to a part of `value` that `schema` refuses, and why. A schema that does not
/// compile refuses nothing: other rules report it.
pub fn find_problem(schema: Schema, value: &Value) -> Option<(String, String)> {
    // Only the properties that the value has can matter, however large the schemas behind the rest.
    let (mut keys, mut pending) = (HashSet::new(), vec![value]);
    while let Some(value) = pending.pop() {
        keys.extend(value.as_object().into_iter().flatten().map(|(key, _)| key.as_str()));
        pending.extend(value.as_object().into_iter().flat_map(|members| members.values()));
        pending.extend(value.as_array().into_iter().flatten());
    }
    let validator =
        Validator::new(&Bundle::of(&[schema], &|name| keys.contains(name))?.schema).ok()?;
    let deadline = Instant::now() + TIMEOUT;
    match validator.is_valid(value, deadline) {
        Ok(true) | Err(Interrupt::Invalid(_)) => None,
        Err(Interrupt::Timeout) => Some((
            String::new(),
            format!("checking it takes more than {} seconds", TIMEOUT.as_secs()),
        )),
        Ok(false) => {
            let problem = validator.explain(value, 1, |_| "it", deadline).unwrap_or_default().pop();
            Some(problem.map_or((String::new(), "it is not allowed".into()), |problem| {
                (problem.pointer, problem.message)
            }))
        }
    }
}
