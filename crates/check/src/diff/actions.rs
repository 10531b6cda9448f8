//! Changes that reach the callers of actions, apart from those to schemas.

use pack_format::{Action, Deprecation, Effect, Level, Location, Name, Pack, PackFile};

use super::{Change, callers_of};

pub fn compare(old: &Pack, new: &Pack, changes: &mut Vec<Change>) {
    let at = |name: &Name| Location::of(PackFile::Action(name.clone()));
    for (name, before) in &old.actions {
        let found = match new.actions.get(name) {
            Some(after) => compare_action(name, before, after, new, &at(name)),
            None => vec![Change::new(
                Level::Major,
                "action_removed",
                format!("the action `{name}` is gone"),
                at(name),
            )],
        };
        changes.extend(found.into_iter().map(|change| change.breaking(callers_of([name]))));
    }
    for name in new.actions.keys().filter(|name| !old.actions.contains_key(*name)) {
        changes.push(Change::new(
            Level::Minor,
            "action_added",
            format!("the action `{name}` is new"),
            at(name),
        ));
    }
}

pub fn compare_action(
    name: &Name,
    old: &Action,
    new: &Action,
    pack: &Pack,
    at: &Location,
) -> Vec<Change> {
    let mut changes = Vec::new();
    let mut add =
        |level, code, key, message| changes.push(Change::new(level, code, message, at.at(key)));
    if new.effect > old.effect {
        let message = format!("the effect of `{name}` rises from {} to {}", old.effect, new.effect);
        add(Level::Major, "effect_raised", "effect", message);
    }
    if new.effect < old.effect {
        let message = format!(
            "the effect of `{name}` is lowered from {} to {}, so nodes and agents treat it as safer",
            old.effect, new.effect
        );
        add(Level::Major, "effect_lowered", "effect", message);
    } else if new.effect == Effect::Read && new.reads_by_post && !old.reads_by_post {
        let message =
            format!("`{name}` gains `reads_by_post`, so it may send a POST, which a node retries");
        add(Level::Major, "reads_by_post_added", "reads_by_post", message);
    }
    for slot in new.connections.iter().filter(|slot| !old.connections.contains(slot)) {
        let is_optional = pack.manifest.connections.get(slot).is_some_and(|it| it.optional);
        let (level, verb) =
            if is_optional { (Level::Minor, "can use") } else { (Level::Major, "needs") };
        add(
            level,
            "connection_needed",
            "connections",
            format!("`{name}` now {verb} the connection `{slot}`"),
        );
    }
    for scope in new.scopes.iter().filter(|scope| !old.scopes.contains(scope)) {
        add(Level::Minor, "scope_added", "scopes", format!("`{name}` needs the scope `{scope}`"));
    }
    if old.deprecated == Deprecation::default() && new.deprecated != old.deprecated {
        add(Level::Patch, "action_deprecated", "deprecated", format!("`{name}` is deprecated"));
    }
    changes
}
