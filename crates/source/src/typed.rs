//! From a parsed document to the model. After each mistake the document is mended and read again, so
//! that one run finds them all, and lint can look at the rest.

use pack_format::{Finding, Location};
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::mistake::{Mistake, Remedy};

/// Each costs another pass over the document.
const MAX_MISTAKES: usize = 50;

/// What is wrong with a file, and the places where the model does not hold what the file says.
#[derive(Default)]
pub struct Faults {
    pub findings: Vec<Finding>,
    pub gaps: Vec<Location>,
}

/// `stand_in` has a value for each key that the model cannot do without.
pub fn read<T: DeserializeOwned>(
    mut document: Value,
    root: &Location,
    stand_in: fn() -> Value,
    faults: &mut Faults,
) -> Option<T> {
    for _ in 0..MAX_MISTAKES {
        let error = match pack_format::typed::from_value(&document) {
            Ok(model) => return Some(model),
            Err(error) => error,
        };
        let Mistake { finding, remedy } =
            Mistake::of(&error.message, &root.below(&error.pointer), &document);
        let is_our_doing =
            matches!(&remedy, Remedy::Supply(missing) if faults.gaps.contains(missing));
        let gap = mend(&mut document, &finding.location, remedy, &stand_in());
        faults.findings.extend((!is_our_doing).then_some(finding));
        faults.gaps.extend(gap.map(|pointer| root.below(&pointer)));
    }
    faults.gaps.push(root.clone());
    None
}

/// Gives the pointer of what it took out or made up.
fn mend(document: &mut Value, at: &Location, remedy: Remedy, stand_in: &Value) -> Option<String> {
    let mut pointer = match remedy {
        Remedy::Rename(name) => {
            let value = take(document, &at.pointer).unwrap_or_default();
            document.pointer_mut(parent(&at.pointer))?.as_object_mut()?.insert(name, value);
            return None;
        }
        Remedy::Supply(missing) => missing.pointer,
        Remedy::Remove => at.pointer.clone(),
    };
    loop {
        let key = pointer.trim_start_matches('/');
        match stand_in.pointer(&pointer) {
            Some(whole) if pointer.is_empty() => *document = whole.clone(),
            Some(value) if !key.contains('/') => document[key] = value.clone(),
            // What is missing, or is in a list, takes the value around it along.
            _ if take(document, &pointer).is_none() => {
                pointer = parent(&pointer).to_owned();
                continue;
            }
            _ => {}
        }
        return Some(pointer);
    }
}

pub fn parent(pointer: &str) -> &str {
    pointer.rsplit_once('/').map_or("", |(parent, _)| parent)
}

fn take(document: &mut Value, pointer: &str) -> Option<Value> {
    let key = pointer.rsplit('/').next()?.replace("~1", "/").replace("~0", "~");
    document.pointer_mut(parent(pointer))?.as_object_mut()?.shift_remove(&key)
}
