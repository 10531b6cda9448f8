//! Which old variant of a union goes with which new one.

use std::collections::BTreeSet;

use pack_format::text::quoted;

use super::comparison::Comparison;
use crate::schema::keywords::constrains;
use crate::schema::{Types, Variant};

impl<'a> Comparison<'a, '_> {
    /// Matches the senders of `kind` one to one with the receivers that are most like them.
    pub fn pairing(
        &mut self,
        kind: Types,
        senders: &[Variant<'a>],
        receivers: &[Variant<'a>],
    ) -> Vec<Pairing> {
        let [ours, theirs] = [senders, receivers].map(|variants| {
            let of_kind = variants.iter().enumerate().filter(|(_, it)| it.types.has(kind));
            Vec::from_iter(of_kind.map(|(at, it)| (at, it, it.declared(), it.required())))
        });
        let mut ranked = Vec::new();
        for (number, (at, sent, declared, required)) in ours.iter().enumerate() {
            for (other_at, other, other_declared, other_required) in &theirs {
                if kind == Types::ARRAY
                    || ours.len() + theirs.len() == 2
                    || !sent.shares_no_object_with(other)
                {
                    let is_same = sent
                        .branch
                        .zip(other.branch)
                        .is_some_and(|(a, b)| self.sameness.same(a, b));
                    let unlike = [(declared, other_declared), (required, other_required)]
                        .map(|(a, b)| a.symmetric_difference(b).count());
                    ranked.push((!is_same, unlike, at.abs_diff(*other_at), number, *other_at));
                }
            }
        }
        ranked.sort_unstable();
        let mut pairings = Vec::from_iter(ours.iter().map(|it| Pairing {
            sender: it.0,
            own: None,
            candidates: Vec::new(),
        }));
        let mut taken = BTreeSet::new();
        for (.., number, receiver) in ranked {
            let Pairing { own, candidates, .. } = &mut pairings[number];
            candidates.push(receiver);
            *own = own.or_else(|| taken.insert(receiver).then_some(receiver));
        }
        pairings
    }

    /// If each variant is one schema behind unions and references, hands the two over as a pair of their
    /// own, which other unions can share.
    pub fn hand_over(&mut self, old: &Variant<'a>, new: &Variant<'a>) -> bool {
        let sole = |variant: &Variant<'a>| {
            let (last, around) =
                variant.parts.split_last().filter(|(_, around)| !around.is_empty())?;
            let is_wrapper =
                |name: &str| ["anyOf", "oneOf", "allOf"].contains(&name) || !constrains(name);
            let opens = ["anyOf", "oneOf", "allOf", "$ref"].iter().any(|it| last.get(it).is_some());
            let is_one_kind = [Types::OBJECT, Types::ARRAY].contains(&variant.types);
            let is_wrapped =
                around.iter().flat_map(|part| part.keywords()).all(|(name, _)| is_wrapper(name));
            (is_wrapped && is_one_kind && !opens).then_some(*last)
        };
        sole(old)
            .zip(sole(new))
            .map(|(old, new)| self.descend(String::new(), vec![old], vec![new]))
            .is_some()
    }
}

/// Positions among the variants of the two sides.
pub struct Pairing {
    pub sender: usize,
    /// The receiver that is this sender's counterpart.
    pub own: Option<usize>,
    /// The receivers that could take one of its values, the most like it first.
    pub candidates: Vec<usize>,
}

/// Names a variant by what tells it from the `others`.
pub fn describe(variant: &Variant, others: &[Variant]) -> String {
    let tag = others.iter().find_map(|other| variant.told_apart_by(other));
    let value = tag.and_then(|name| {
        Variant::all_of(&variant.property(name))?.first()?.listed()?.first().copied()
    });
    let only_here = |name: &&str| others.iter().all(|other| !other.requires(name));
    match (tag.or_else(|| variant.required().into_iter().find(only_here)), value) {
        (Some(name), Some(value)) => {
            format!("an object whose {} is {}", quoted(name), quoted(&value.to_string()))
        }
        (Some(name), None) => format!("an object with {}", quoted(name)),
        (None, _) => "a value of another form".into(),
    }
}
