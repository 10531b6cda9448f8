use pack_format::{HostPattern, Location, Severity, text};

use crate::lint::{Check, Example, PackView, Report, Rule};
use crate::script::{Script, Url};

pub const RULE: Rule = Rule {
    name: "script_url",
    severity: Severity::Warning,
    reason: "A script holds an address outside the pack's hosts. If the script fetches it, a node \
        will refuse; if it is only a link in the output, allow it.",
    example: Example::script(
        "export default async function ({ fetch }) {\n  const url = \"https://cdn.example.com/items\";\n  return (await fetch(url)).json();\n}",
        "export default async function ({ fetch }) {\n  const url = \"https://api.example.com/items\";\n  return (await fetch(url)).json();\n}",
    ),
    checks: &[Check::Script(check)],
};

fn check(view: &PackView, at: &Location, script: &Script, report: &mut Report) {
    for (url, message) in beyond_reach(view, script).filter(|(url, _)| !url.is_fetched) {
        report.add(
            &at.at(url.offset),
            message,
            "if the script fetches it, add it to `hosts`; if not, say so under `allow`",
        );
    }
}

/// The addresses that a node would not fetch, each with the reason.
pub fn beyond_reach<'a>(
    view: &PackView,
    script: &Script<'a>,
) -> impl Iterator<Item = (Url<'a>, String)> {
    script.urls().filter_map(|url| {
        let is_declared =
            HostPattern::normalize(url.host).is_ok_and(|it| view.reach.covers(None, &it));
        let message = match (is_declared, url.is_https) {
            (true, true) => return None,
            (true, false) => format!("{} is reached over HTTPS only", url.host),
            (false, _) => format!("{} is not among the pack's hosts", text::quoted(url.host)),
        };
        Some((url, message))
    })
}
