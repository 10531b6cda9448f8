use pack_format::{Severity, text};
use pack_template::{COMMON_FUNCTIONS, UnknownCall};

use crate::lint::{ActionView, Check, Example, Report, Rule, TemplateSite};

pub const RULE: Rule = Rule {
    name: "function_unknown",
    severity: Severity::Error,
    reason: "A template calls a function that CEL does not have, or with the wrong number of \
        arguments, so every call would fail.",
    example: Example::action(
        "http: { path: \"/items/${{ inputs.id.toLowerCase() }}\" }",
        "http: { path: \"/items/${{ inputs.id.lowerAscii() }}\" }",
    ),
    checks: &[Check::Template(check)],
};

/// What other languages call CEL's functions.
const ELSEWHERE: &[(&str, &str)] = &[
    ("len", "size"),
    ("length", "size"),
    ("lower", "lowerAscii"),
    ("toLowerCase", "lowerAscii"),
    ("upper", "upperAscii"),
    ("toUpperCase", "upperAscii"),
    ("includes", "contains"),
    ("str", "string"),
    ("toString", "string"),
    ("toJSON", "json.encode"),
    ("fromJSON", "json.decode"),
    ("some", "exists"),
    ("every", "all"),
];

fn check(_: &ActionView, site: &TemplateSite, report: &mut Report) {
    for UnknownCall { name, is_method, arguments } in
        site.expressions().flat_map(|it| it.uses().unknown_calls)
    {
        let hint = match ELSEWHERE.iter().find(|(theirs, _)| *theirs == name) {
            Some((_, ours)) => format!("CEL calls it `{ours}`"),
            None if COMMON_FUNCTIONS.contains(&name.as_str()) => format!(
                "check its arguments, and whether it is written `value.{name}(…)` or `{name}(value)`"
            ),
            None => text::suggest(
                &name,
                COMMON_FUNCTIONS.iter().copied(),
                "use CEL's functions, or write the action as a script",
            ),
        };
        let call = format!(
            "{}{name}({})",
            if is_method { "." } else { "" },
            vec!["_"; arguments].join(", ")
        );
        report.add(&site.at, format!("there is no function {}", text::quoted(&call)), hint);
    }
}
