//! Takes the rules about text to every string of a pack.

use pack_format::{Finding, Location, json};
use serde::Serialize;
use serde_json::Value;

use super::rule::Place;
use super::{Check, run};

pub fn in_text(file: &Location, text: &str) -> Vec<Finding> {
    let mut findings = Vec::new();
    run(&mut findings, |check, report| {
        if let Check::Text { check, .. } = check {
            check(text, &|offset| file.at(offset), report);
        }
    });
    findings
}

pub fn in_document(at: &Location, document: &impl Serialize) -> Vec<Finding> {
    let (compact, mut findings) = (serde_json::to_string(document).unwrap_or_default(), Vec::new());
    run(&mut findings, |check, report| {
        if let Check::Text { may_have, check } = check
            && may_have(&compact)
            && let Ok(value) = json::parse(compact.as_bytes())
        {
            walk(&|_| at.clone(), &value, &mut |text, place| check(text, place, report));
        }
    });
    findings
}

fn walk(place: Place, value: &Value, visit: &mut impl FnMut(&str, Place)) {
    match value {
        Value::String(text) => visit(text, place),
        Value::Array(items) => {
            for (index, item) in items.iter().enumerate() {
                walk(&|_| place(0).at(index), item, visit);
            }
        }
        Value::Object(members) => {
            for (key, member) in members {
                visit(key, &|_| place(0).at(key));
                walk(&|_| place(0).at(key), member, visit);
            }
        }
        _ => {}
    }
}
