//! The library's methods that can take far more time or memory than their arguments do. Each is
//! paid for before it runs.

use std::time::{Duration, Instant};

use cel::ExecutionError;
use cel::common::types::{CelBool, CelList, CelString};
use cel::common::value::{CowVal, Val};
use pack_bounded::{Interrupt, Pattern, Syntax};

use super::functions::{Outcome, text};
use super::meter::{self, VALUE_BYTES};
use crate::language::ENV;

/// `@method('name', receiver, arguments…)`.
pub const METHOD: &str = "@method";
pub const GUARDED: [&str; 7] =
    ["distinct", "indexOf", "join", "lastIndexOf", "matches", "replace", "split"];

/// A search takes up to the product of its two lengths in steps.
const SEARCH_STEPS_PER_NANOSECOND: u64 = 1;

pub fn call<'b, 'v>(mut arguments: Vec<CowVal<'b, 'v>>) -> Outcome<'b, 'v> {
    let name = arguments.remove(0);
    let name = name.downcast_ref::<CelString>().map_or("", CelString::inner);
    let [receiver, first, second] = [0, 1, 2].map(|position| text(arguments.get(position)));
    let list = arguments[0].downcast_ref::<CelList>().map(CelList::inner);
    let occurrences = || receiver.matches(first).count();
    let are_two_strings = arguments.len() == 2
        && arguments.iter().all(|argument| argument.downcast_ref::<CelString>().is_some());
    match (name, list) {
        ("distinct", Some(list)) if arguments.len() == 1 => return distinct(list),
        ("join", Some(list)) => meter::charge(list.len().saturating_mul(first.len()))?,
        ("replace", _) => meter::charge(occurrences().saturating_mul(second.len()))?,
        ("split", _) => meter::charge(occurrences() * VALUE_BYTES)?,
        ("matches", _) if are_two_strings => return match_pattern(receiver, first),
        _ => {
            let step_count = (receiver.len() as u64).saturating_mul(first.len() as u64);
            let worst_time = Duration::from_nanos(step_count / SEARCH_STEPS_PER_NANOSECOND);
            if worst_time > meter::get_deadline().saturating_duration_since(Instant::now()) {
                meter::refuse_time()?;
            }
        }
    }
    match ENV.function(name).and_then(|function| function.find_overload(true, &arguments)) {
        Some(method) => method(arguments),
        None => {
            let types = arguments.iter().map(|argument| argument.get_type().name().to_owned());
            Err(ExecutionError::no_such_member_overload(name, types.collect()))
        }
    }
}

/// The library's own compiles the pattern for each call, and cannot be interrupted.
fn match_pattern<'b, 'v>(text: &str, source: &str) -> Outcome<'b, 'v> {
    let pattern = Pattern::parse(source, Syntax::Rust);
    match pattern.and_then(|pattern| pattern.is_match(text, meter::get_deadline())) {
        Ok(is_match) => Ok(CowVal::owned(CelBool::from(is_match))),
        Err(Interrupt::Timeout) => meter::refuse_time().and(Err(ExecutionError::Interrupted)),
        Err(Interrupt::Invalid(cause)) => Err(ExecutionError::function_error(
            "matches",
            format!("the pattern is not a valid regular expression: {cause}"),
        )),
    }
}

/// The library's own cannot be interrupted.
fn distinct<'b, 'v>(list: &[Box<dyn Val + 'v>]) -> Outcome<'b, 'v> {
    let (mut unique, mut texts) =
        (Vec::<Box<dyn Val + 'v>>::new(), std::collections::HashSet::new());
    for item in list {
        meter::require_time()?;
        let is_new = match item.downcast_ref::<CelString>() {
            Some(text) => texts.insert(text.inner()),
            None => !unique.contains(item),
        };
        unique.extend(is_new.then(|| item.clone()));
    }
    Ok(CowVal::owned(CelList::from(unique)))
}
