//! An input breaks if a value that was valid no longer is. A newly declared optional property is the
//! one exception: no caller had a reason to send it.

use super::comparison::{Comparison, Doubt, Kind};
use super::limits::Limits;
use super::pairing::{Pairing, describe};
use crate::schema::{Types, Variant, accepts_anything, accepts_nothing};

/// What the walk does not open up. The first three apply to values of any type.
const CONDITIONS: [&[&str]; 6] = [
    &["oneOf"],
    &["not"],
    &["if", "then", "else"],
    &["dependentSchemas"],
    &["propertyNames"],
    &["contains", "minContains", "maxContains"],
];

pub fn compare<'a>(c: &mut Comparison<'a, '_>, olds: &[Variant<'a>], news: &[Variant<'a>]) {
    let is_plain = |variants: &[Variant]| {
        !variants.iter().any(|it| it.has("oneOf")) || Variant::are_exclusive(variants)
    };
    let first = usize::from(is_plain(news));
    for variant in olds.iter().chain(news) {
        if variant.has("unevaluatedProperties") || variant.has("unevaluatedItems") {
            c.doubt(Doubt::BlindSpots);
        }
        let lists_parts =
            variant.types.has(Types::OBJECT | Types::ARRAY) && variant.listed().is_some();
        if lists_parts || CONDITIONS[1..].iter().any(|keywords| variant.has(keywords[0])) {
            c.doubt(Doubt::FalseAlarms);
        }
    }
    if !is_plain(olds) {
        c.doubt(Doubt::FalseAlarms);
    }
    compare_types(c, olds, news);
    let is_scalar = |variant: &&Variant| variant.types.has(Types::SCALARS);
    for new in news
        .iter()
        .filter(is_scalar)
        .filter(|new| CONDITIONS[first..3].iter().any(|it| new.has(it[0])))
    {
        olds.iter()
            .filter(is_scalar)
            .for_each(|old| c.require_conditions(&CONDITIONS[first..3], old, new));
    }
    for kind in [Types::OBJECT, Types::ARRAY] {
        if [olds, news].iter().all(|variants| variants.iter().any(|it| it.types.has(kind))) {
            compare_kind(c, kind, olds, news, &CONDITIONS[first..]);
        }
    }
}

fn compare_types(c: &mut Comparison, olds: &[Variant], news: &[Variant]) {
    let [before, after] = [olds, news].map(|variants| Limits::of(Types::ANY, variants).types());
    let (lost, gained) = (before - after, after - before);
    let (old, new) = (Limits::of(Types::SCALARS, olds), Limits::of(Types::SCALARS, news));
    if lost.has(Types::OBJECT | Types::ARRAY) {
        let text = if after == Types::NONE {
            "is no longer accepted".into()
        } else {
            format!("can no longer be {lost}")
        };
        c.note(Kind::Breaks, "input_narrowed", text);
    } else if compare_limits(c, &old, &new) && gained.has(Types::OBJECT | Types::ARRAY) {
        let text = if before == Types::NONE {
            "is now accepted".into()
        } else {
            format!("can now be {}", gained - Types::SCALARS)
        };
        c.note(Kind::Wider, "input_widened", text);
    }
}

/// Gives whether all that was accepted still is.
fn compare_limits<'v, 'a>(c: &mut Comparison, old: &Limits<'v, 'a>, new: &Limits<'v, 'a>) -> bool {
    let (lost, gained, edits) =
        (old.types() - new.types(), new.types() - old.types(), || new.edits_since(old));
    let (before, after) = (old.patterns(), new.patterns());
    // One regular expression for another is always the publisher's call, unless something else breaks.
    let covers = match before.is_subset(&after) || after.is_subset(&before) {
        true => new.cover(old),
        false => {
            new.without(&["pattern"]).cover(&old.without(&["pattern"])).filter(|covers| !covers)
        }
    };
    match covers {
        Some(true) if old.cover(new) == Some(true) => {}
        Some(true) => c.note(
            Kind::Wider,
            "input_widened",
            match new.values_beyond(old) {
                _ if old.types() == Types::NONE && gained == Types::SCALARS => {
                    "is now accepted".into()
                }
                Some(values) => format!("also accepts {values}"),
                None if gained != Types::NONE => format!("can now be {gained}"),
                None => format!("accepts more{}", edits()),
            },
        ),
        Some(false) => c.note(
            Kind::Breaks,
            "input_narrowed",
            match old.values_beyond(new) {
                Some(values) => format!("no longer accepts {values}"),
                None if lost != Types::NONE => format!("can no longer be {lost}"),
                None => format!("accepts less{}", edits()),
            },
        ),
        None => c.note(Kind::Unclear, "schema_unclear", format!("may accept less{}", edits())),
    }
    covers == Some(true)
}

fn compare_kind<'a>(
    c: &mut Comparison<'a, '_>,
    kind: Types,
    olds: &[Variant<'a>],
    news: &[Variant<'a>],
    conditions: &[&[&str]],
) {
    let mut is_matched = vec![false; news.len()];
    for Pairing { sender, own, candidates } in c.pairing(kind, olds, news) {
        let old = &olds[sender];
        let Some(receiver) = own.or(candidates.first().copied()) else {
            let text = format!("no longer accepts {}", describe(old, news));
            c.note(Kind::Breaks, "input_narrowed", text);
            continue;
        };
        c.doubt(match own {
            // What is new to one of two merged variants may have been declared by the other.
            None => Doubt::BlindSpots,
            Some(_) if candidates.len() > 1 => Doubt::FalseAlarms,
            Some(_) => Doubt::None,
        });
        let new = &news[receiver];
        is_matched[receiver] = true;
        c.require_conditions(conditions, old, new);
        if c.hand_over(old, new) {
            continue;
        }
        let (before, after) = (Limits::of(kind, [old]), Limits::of(kind, [new]));
        match kind == Types::ARRAY || old.required() == new.required() {
            true => compare_limits(c, &before, &after),
            false => {
                compare_limits(c, &before.without(&["required"]), &after.without(&["required"]))
            }
        };
        if kind == Types::OBJECT {
            compare_properties(c, old, new)
        } else {
            c.descend_to_items(old, new)
        }
    }
    for (new, _) in
        news.iter().zip(is_matched).filter(|(new, is_matched)| new.types.has(kind) && !is_matched)
    {
        c.note(Kind::Wider, "input_widened", format!("also accepts {}", describe(new, olds)));
    }
}

fn compare_properties<'a>(c: &mut Comparison<'a, '_>, old: &Variant<'a>, new: &Variant<'a>) {
    let ((was_required, required), (was_declared, declared)) =
        ((old.required(), new.required()), (old.declared(), new.declared()));
    for name in required.difference(&was_required) {
        c.note_property(Kind::Breaks, "input_required", (new, name), "is now required");
    }
    for name in was_required
        .difference(&required)
        .filter(|it| declared.contains(*it) || !was_declared.contains(*it))
    {
        c.note_property(Kind::Wider, "input_optional", (new, name), "is no longer required");
    }
    for &name in was_declared.union(&declared) {
        let (before, after) = (old.property(name), new.property(name));
        let is_new = !was_declared.contains(name)
            && !was_required.contains(name)
            && !accepts_nothing(&after);
        if is_new && !required.contains(name) {
            c.note_property(Kind::Declared, "input_added", (new, name), "is new, and optional");
        }
        match declared.contains(name) {
            // The values of a map were sent with a reason, whatever their names.
            true if is_new && (accepts_anything(&before) || accepts_nothing(&before)) => {}
            false if accepts_nothing(&after) && !accepts_nothing(&before) => {
                c.note_property(Kind::Breaks, "input_removed", (new, name), "is gone");
            }
            false if accepts_anything(&after) => {
                c.note_property(
                    Kind::Declared,
                    "input_undeclared",
                    (new, name),
                    "is no longer declared, but is still accepted",
                );
            }
            _ => c.descend_to_property(name, old, new),
        }
    }
    c.descend_to_other_properties(old, new);
}
