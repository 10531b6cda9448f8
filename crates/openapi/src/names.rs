//! Names that stay the same from one import to the next.

use std::collections::{BTreeMap, HashMap, HashSet};

use pack_format::{Digest, Name, list_device_names};
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::operation::Operation;

const MAX_CHARS: usize = 64;

/// The names that an import gave: for each scope, by what the description calls the thing.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Names(BTreeMap<String, BTreeMap<String, String>>);

/// What the description calls a thing, and the names that it may get, the best first. The last must be
/// its own alone.
pub type Wish<const N: usize> = (String, [String; N]);

impl Names {
    /// Whether all are as an import writes them, and so safe in a path and in an expression.
    pub fn are_plain(&self) -> bool {
        self.0.iter().flat_map(|(scope, all)| all.values().map(move |it| (scope, it))).all(
            |(scope, name)| match scope.as_str() {
                "actions" => name.parse::<Name>().is_ok(),
                _ => {
                    !name.is_empty()
                        && name.bytes().all(|it| it.is_ascii_alphanumeric() || it == b'_')
                }
            },
        )
    }

    pub(crate) fn has(&self, scope: &str, key: &str) -> bool {
        self.0.get(scope).is_some_and(|all| all.contains_key(key))
    }

    /// Whatever had a name keeps it, even if its path's parameters were renamed.
    pub(crate) fn give<const N: usize>(
        &mut self,
        scope: &str,
        wishes: Vec<Wish<N>>,
        reserved: &[&str],
    ) -> Vec<String> {
        let mut earlier = self.0.remove(scope).unwrap_or_default();
        let mut kept = Vec::from_iter(wishes.iter().map(|(key, _)| earlier.remove(key)));
        let mut earlier =
            BTreeMap::from_iter(earlier.into_iter().map(|(key, name)| (shape(&key), name)));
        for ((key, _), name) in wishes.iter().zip(&mut kept).filter(|(_, name)| name.is_none()) {
            *name = earlier.remove(&shape(key));
        }
        let (keys, choices): (Vec<_>, Vec<_>) = wishes.into_iter().unzip();
        let unnamed =
            choices.into_iter().zip(&kept).filter(|(_, kept)| kept.is_none()).map(|(it, _)| it);
        let taken = kept.iter().flatten().map(String::as_str).chain(reserved.iter().copied());
        let mut new = distinct(unnamed.collect(), taken).into_iter();
        let names = Vec::from_iter(kept.into_iter().filter_map(|name| name.or_else(|| new.next())));
        if !names.is_empty() {
            self.0.insert(scope.into(), keys.into_iter().zip(names.clone()).collect());
        }
        names
    }

    /// From its id or, with none of its own, from its method and path.
    pub(crate) fn of_actions(&mut self, operations: &[Operation]) -> Vec<Name> {
        let wish = |operation: &Operation| {
            let (id, key) =
                (words(operation.id().unwrap_or_default()).join("-"), operation.to_string());
            let route = words(&key.replace('{', " by ")).join("-");
            let both = [id.as_str(), &route].join("-").trim_start_matches('-').to_owned();
            let best = if id.is_empty() { route } else { id };
            let hashed = with_hash(&best, &key, '-');
            (key, [best, both, hashed])
        };
        let device_names = Vec::from_iter(list_device_names());
        let reserved = Vec::from_iter(device_names.iter().map(String::as_str));
        let names = self.give("actions", operations.iter().map(wish).collect(), &reserved);
        names.iter().map(|name| name.parse().expect("each is kebab-case")).collect()
    }
}

/// Without what stands in braces.
fn shape(key: &str) -> String {
    Vec::from_iter(key.split(['{', '}']).step_by(2)).join("{}")
}

pub fn without_accents(text: &str) -> String {
    text.nfkd().filter(|c| !is_combining_mark(*c)).collect()
}

/// The ASCII words of `getHTTPStatus` or `issues/list-for-repo`, in lower case.
pub fn words(text: &str) -> Vec<String> {
    let text = without_accents(text);
    let runs = text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|run| !run.is_empty());
    runs.flat_map(pack_format::text::humps).map(str::to_ascii_lowercase).collect()
}

/// `name`, cut short enough to end in a hash of `identity`.
pub fn with_hash(name: &str, identity: &str, joiner: char) -> String {
    let start = name[..name.len().min(MAX_CHARS - 9)].trim_end_matches(joiner);
    format!("{start}{joiner}{}", &Digest::of(identity.as_bytes()).hex()[..8])
}

/// Gives each item the first of its choices that no other wants in the same round, so that their order
/// does not matter.
pub fn distinct<'a, const N: usize>(
    choices: Vec<[String; N]>,
    taken: impl IntoIterator<Item = &'a str>,
) -> Vec<String> {
    let mut taken = HashSet::<_>::from_iter(taken.into_iter().map(String::from));
    let mut chosen = vec![None; choices.len()];
    for round in 0..N {
        let mut wanted = HashMap::<_, Vec<usize>>::new();
        (0..choices.len())
            .filter(|at| chosen[*at].is_none())
            .for_each(|at| wanted.entry(&choices[at][round]).or_default().push(at));
        for (name, wanters) in wanted {
            if let [only] = wanters[..]
                && (1..=MAX_CHARS).contains(&name.len())
                && taken.insert(name.clone())
            {
                chosen[only] = Some(name.clone());
            }
        }
    }
    chosen
        .into_iter()
        .zip(choices)
        .map(|(name, choices)| name.unwrap_or_else(|| choices[N - 1].clone()))
        .collect()
}
