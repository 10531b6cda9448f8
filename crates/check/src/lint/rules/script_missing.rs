use std::collections::HashSet;

use pack_format::{Location, PackFile, Severity, text};

use crate::lint::{Check, Example, PackView, Report, Rule};
use crate::script::Script;

pub const RULE: Rule = Rule {
    name: "script_missing",
    severity: Severity::Error,
    reason: "An action or an import names a script that the pack does not have, or an action's \
        script has no default export. A script can import only the pack's other scripts, as \
        `./NAME.js`.",
    example: Example::script(
        "import fs from \"node:fs\";\nexport default async () => ({});",
        "export default async () => ({});",
    ),
    checks: &[Check::Script(imports), Check::Pack(entry_points)],
};

fn imports(view: &PackView, at: &Location, script: &Script, report: &mut Report) {
    if script.find(["function", "require"]).chain(script.find(["require", "="])).next().is_none() {
        for offset in script.find(["=", "require", "("]) {
            report.add(
                &at.at(offset),
                "a script has no `require`",
                "import the pack's other scripts as `./NAME.js`",
            );
        }
    }
    for (offset, name) in script.imports() {
        let stem = name.strip_prefix("./").and_then(|name| name.strip_suffix(".js"));
        if !stem.is_some_and(|stem| view.pack.scripts.contains_key(stem)) {
            let hint = "put it in `actions/`, and import it as `./NAME.js`";
            report.add(
                &at.at(offset),
                format!("the pack has no script {}", text::quoted(name)),
                hint,
            );
        }
    }
}

fn entry_points(view: &PackView, report: &mut Report) {
    let named: HashSet<_> =
        view.pack.actions.values().filter_map(|it| it.script()).map(PackFile::Script).collect();
    for (at, _) in view
        .scripts
        .iter()
        .filter(|(at, script)| named.contains(&at.file) && !script.has_default_export())
    {
        let hint = "write `export default async function ({ inputs, connections, fetch }) { … }`";
        report.add(&at.at(0), "the script has no default export", hint);
    }
}
