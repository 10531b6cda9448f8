//! An output breaks if a property goes, stops being required, or may have a new type or null. Callers
//! are taken to cope with new properties and listed values, and not to lean on ranges and lengths.

use std::collections::BTreeSet;

use pack_format::text::quoted;
use serde_json::Value;

use super::comparison::{Comparison, Doubt, Kind};
use super::limits::Limits;
use super::pairing::{Pairing, describe};
use crate::schema::{All, Types, Variant, accepts_anything, accepts_nothing};

/// What the walk does not open up, and could promise a property or rule out a type.
const CONDITIONS: [&[&str]; 4] =
    [&["not"], &["if", "then", "else"], &["dependentSchemas"], &["dependentRequired"]];
const UNEVALUATED: [&str; 2] = ["unevaluatedProperties", "unevaluatedItems"];

pub fn compare<'a>(c: &mut Comparison<'a, '_>, olds: &[Variant<'a>], news: &[Variant<'a>]) {
    if news.iter().any(|new| CONDITIONS.iter().any(|keywords| new.has(keywords[0]))) {
        c.doubt(Doubt::FalseAlarms);
    }
    compare_types(c, olds, news);
    compare_formats(c, olds, news);
    let is_scalar = |variant: &&Variant| variant.types.has(Types::SCALARS);
    for old in olds.iter().filter(is_scalar).filter(|old| old.has("not") || old.has("if")) {
        news.iter()
            .filter(is_scalar)
            .for_each(|new| c.require_conditions(&CONDITIONS[..2], new, old));
    }
    for kind in [Types::OBJECT, Types::ARRAY]
        .into_iter()
        .filter(|it| olds.iter().any(|old| old.types.has(*it)))
    {
        compare_kind(c, kind, olds, news);
    }
}

/// Whether an open variant accepts anything for a property that its sibling declares. Callers lean on
/// the declaration, so a proof about the union's values says too little.
pub fn hide_each_other(olds: &[Variant]) -> bool {
    let objects = olds.iter().filter(|old| old.types.has(Types::OBJECT));
    let objects: Vec<_> = objects.map(|old| (old, old.declared())).collect();
    objects.iter().enumerate().any(|(at, (a, ours))| {
        objects[..at].iter().any(|(b, theirs)| ours != theirs && !a.shares_no_object_with(b))
    })
}

fn compare_types(c: &mut Comparison, olds: &[Variant], news: &[Variant]) {
    // A list of whole numbers is no promise of integers, unless `type` makes it one.
    let promised = |old: &Variant| {
        let allows_fractions =
            old.each("type").all(|names| Types::named(names).has(Types::FRACTION));
        if old.types.has(Types::INTEGER) && allows_fractions {
            old.types | Types::FRACTION
        } else {
            old.types
        }
    };
    let gained = Limits::of(Types::ANY, news).types() - olds.iter().map(promised).collect();
    if gained != Types::NONE {
        return c.note(Kind::Breaks, "output_type_added", format!("may now be {gained}"));
    }
    let (old, new) = (Limits::of(Types::SCALARS, olds), Limits::of(Types::SCALARS, news));
    if (old.has("enum") || old.has("const")) && old.cover(&new) != Some(true) {
        let values =
            new.values_beyond(&old).unwrap_or_else(|| "a value that was not listed".into());
        c.note(Kind::Wider, "output_value_added", format!("may now be {values}"));
    }
}

/// Callers parse a value by its `format`, though no validator enforces it.
fn compare_formats(c: &mut Comparison, olds: &[Variant], news: &[Variant]) {
    /// Every value of the second format is also one of the first.
    const NARROWINGS: [(&str, &str); 4] =
        [("int64", "int32"), ("double", "float"), ("uri-reference", "uri"), ("iri", "uri")];
    for types in [Types::named(&"string".into()), Types::INTEGER | Types::FRACTION] {
        let [old_formats, new_formats] = [olds, news].map(|variants| {
            let variants = variants.iter().filter(|variant| variant.types.has(types));
            BTreeSet::from_iter(
                variants.map(|variant| variant.each("format").find_map(Value::as_str)),
            )
        });
        let Some(&Some(old)) = old_formats.first() else { continue };
        let is_expected = |new: &&Option<&str>| {
            old_formats.contains(new) || new.is_some_and(|new| NARROWINGS.contains(&(old, new)))
        };
        match new_formats.iter().rfind(|new| !is_expected(new)) {
            Some(Some(new)) => {
                c.note(
                    Kind::Gone,
                    "format_changed",
                    format!("has the `format` {} in place of {}", quoted(new), quoted(old)),
                );
            }
            Some(None) => c.note(
                Kind::Unclear,
                "format_removed",
                format!("may no longer have the `format` {}", quoted(old)),
            ),
            None => {}
        }
    }
}

fn compare_kind<'a>(
    c: &mut Comparison<'a, '_>,
    kind: Types,
    olds: &[Variant<'a>],
    news: &[Variant<'a>],
) {
    let mut is_matched = vec![false; olds.len()];
    // Variants that have merged no longer match one to one.
    if news.len() < olds.len() {
        c.doubt(Doubt::FalseAlarms);
    }
    for Pairing { sender, own, mut candidates } in c.pairing(kind, news, olds) {
        let new = &news[sender];
        candidates.extend((0..olds.len()).filter(|at| olds[*at].types.has(kind)));
        let Some(receiver) = own.or(candidates.into_iter().find(|at| extends(new, &olds[*at])))
        else {
            note_new_form(c, new, olds);
            continue;
        };
        let old = &olds[receiver];
        is_matched[receiver] = true;
        if olds.len() == news.len() && c.hand_over(old, new) {
            continue;
        }
        c.require_conditions(&CONDITIONS, new, old);
        let limits_the_rest =
            UNEVALUATED.iter().flat_map(|it| old.each(it)).any(|it| it.is_object());
        let lists_parts =
            |it: &Variant| it.listed().map(|values| Vec::from_iter(values.into_iter().cloned()));
        if limits_the_rest || old.listed().is_some() && lists_parts(old) != lists_parts(new) {
            c.doubt(Doubt::BlindSpots);
        } else if new.listed().is_some() {
            c.doubt(Doubt::FalseAlarms);
        }
        if kind == Types::OBJECT {
            compare_properties(c, old, new, news)
        } else {
            c.descend_to_items(old, new)
        }
    }
    for (old, _) in olds
        .iter()
        .zip(is_matched)
        .filter(|(old, is_matched)| kind == Types::OBJECT && old.types.has(kind) && !is_matched)
    {
        for name in old
            .declared()
            .into_iter()
            .filter(|name| promises(old, name) && !news.iter().any(|new| promises(new, name)))
        {
            c.note_removal(name);
        }
    }
}

/// Whether `new` keeps all that `old` says of its properties.
fn extends(new: &Variant, old: &Variant) -> bool {
    let is_kept =
        |name: &&str| new.declaration(name).is_some() || accepts_nothing(&new.property(name));
    old.required().is_subset(&new.required()) && old.declared().iter().all(is_kept)
}

fn note_new_form<'a>(c: &mut Comparison<'a, '_>, new: &Variant<'a>, olds: &[Variant<'a>]) {
    let objects = olds.iter().filter(|old| old.types.has(Types::OBJECT));
    let always = objects.map(Variant::required).reduce(|a, b| &a & &b).unwrap_or_default();
    for name in always.difference(&new.required()) {
        c.note_property(Kind::Breaks, "output_optional", (new, name), "may now be missing");
    }
    c.note(Kind::Unclear, "output_form_added", format!("may now be {}", describe(new, olds)));
}

fn promises(variant: &Variant, name: &str) -> bool {
    variant.types.has(Types::OBJECT)
        && variant.declaration(name).is_some()
        && !accepts_nothing(&variant.property(name))
}

fn are_listed_apart<'a>(before: &All<'a>, after: &All<'a>) -> bool {
    let listed = |all| {
        Variant::all_of(all)?
            .iter()
            .map(Variant::listed)
            .collect::<Option<Vec<_>>>()
            .map(|it| it.concat())
    };
    listed(before)
        .zip(listed(after))
        .is_some_and(|(before, after)| !before.iter().any(|it| after.contains(it)))
}

fn compare_properties<'a>(
    c: &mut Comparison<'a, '_>,
    old: &Variant<'a>,
    new: &Variant<'a>,
    news: &[Variant<'a>],
) {
    let (was_required, required) = (old.required(), new.required());
    for &name in was_required
        .difference(&required)
        .filter(|name| promises(new, name) || !promises(old, name))
    {
        c.note_property(Kind::Breaks, "output_optional", (new, name), "may now be missing");
    }
    for &name in old.declared().union(&new.declared()) {
        let (before, after) = (old.property(name), new.property(name));
        match (promises(old, name), promises(new, name)) {
            // In a union, it may be what tells a new variant from the old.
            (true, true) if news.len() == 1 && are_listed_apart(&before, &after) => c
                .note_property(
                    Kind::Breaks,
                    "output_values_replaced",
                    (new, name),
                    "keeps none of its listed values",
                ),
            (true, true) => c.descend_to_property(name, old, new),
            (false, true) => {
                c.note_property(Kind::Declared, "output_added", (new, name), "is new");
                if !accepts_anything(&before) && !accepts_nothing(&before) {
                    c.descend_to_property(name, old, new);
                }
            }
            (true, false) => {
                let is_elsewhere =
                    || news.iter().any(|it| promises(it, name) && !it.shares_no_object_with(old));
                if was_required.contains(name) || !accepts_nothing(&after) || !is_elsewhere() {
                    c.note_removal(name);
                }
            }
            (false, false) => {}
        }
    }
    c.descend_to_other_properties(old, new);
}
