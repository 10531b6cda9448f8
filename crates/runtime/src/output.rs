//! An action's output. A large one that passes through unchanged stays JSON text, which takes a fraction
//! of a tree's memory.

use bytes::Bytes;
use pack_bounded::{Document, estimate_size};
use serde_json::{Map, Value};

use crate::Validator;
use crate::budget::{Budget, SMALL_BYTES};
use crate::egress::Egress;
use crate::stage::is_large;

/// About the memory of one value in a tree, with its name and its share of its container's spare capacity.
const TREE_VALUE_BYTES: usize = 160;

pub enum Output {
    /// It has not been validated.
    Tree(Value),
    /// One JSON object that has passed validation.
    Text(Bytes),
}

/// Returns the memory to reserve for parsing a body into a tree, and for encoding that tree again.
pub fn estimate_tree_bytes(text_bytes: usize, value_count: usize) -> usize {
    value_count * TREE_VALUE_BYTES + 3 * text_bytes
}

/// If `text` is one JSON object that `schema` accepts, returns a copy of its members that have `member_names`.
pub async fn validate_in_place(
    text: &[u8],
    value_count: usize,
    schema: &Validator,
    member_names: &[String],
    egress: &Egress,
) -> Option<Map<String, Value>> {
    let copy_bytes =
        if member_names.is_empty() { 0 } else { estimate_tree_bytes(text.len(), value_count) };
    let _memory = egress.budget.reserve(value_count * Document::BYTES_PER_VALUE + copy_bytes).await;
    let validate = || {
        let document = Document::parse_object(text)?;
        let members =
            member_names.iter().filter_map(|name| Some((name.clone(), document.get_member(name)?)));
        schema
            .accepts_text(&document, text.len(), &egress.limits, egress.deadline)
            .then(|| members.collect())
    };
    egress.budget.run_blocking(validate).await
}

impl Output {
    /// Returns the JSON, which holds its own reservation, and releases the rest of what the call has retained.
    pub async fn into_json(self, budget: &Budget) -> Bytes {
        let json = match self {
            Self::Text(text) => text,
            Self::Tree(value) if !is_large(&value) => pack_format::json::to_bytes(&value).into(),
            Self::Tree(value) => {
                let json = budget.run_blocking(move || encode_large(&value)).await;
                let mut memory = budget.take_retained();
                memory.resize(json.len()).await;
                memory.attach(json.into())
            }
        };
        budget.release_retained();
        json
    }

    pub fn into_value(self) -> Value {
        match self {
            Self::Tree(value) => value,
            Self::Text(_) => unreachable!("only a call that asks for JSON gets text"),
        }
    }
}

/// Allocates once: untouched capacity takes no memory, where growing a buffer would copy it.
fn encode_large(value: &Value) -> Vec<u8> {
    let mut json = Vec::with_capacity(estimate_size(value, usize::MAX).unwrap_or(SMALL_BYTES));
    serde_json::to_writer(&mut json, value).expect("a tree is valid JSON");
    json
}
