//! The rules that reading a source folder or an archive applies, before any other can run.

use pack_format::Severity;

use crate::lint::{Example, Rule};

pub const SYNTAX: Rule = Rule {
    name: "syntax",
    severity: Severity::Error,
    reason: "A file is not valid YAML 1.2 or JSON, repeats a key, or has a template that YAML would \
        cut in two.",
    example: Example::action("title: Get: an item", "title: \"Get: an item\""),
    checks: &[],
};

pub const KEY_UNKNOWN: Rule = Rule {
    name: "key_unknown",
    severity: Severity::Error,
    reason: "A key is not one that the format has. It would be ignored, so it is refused.",
    example: Example::action("timeout: 5000", "timeout_ms: 5000"),
    checks: &[],
};

pub const KEY_MISSING: Rule = Rule {
    name: "key_missing",
    severity: Severity::Error,
    reason: "A key that the format needs is not there.",
    example: Example::manifest("allow: [{ rule: host_unused }]", "allow: []"),
    checks: &[],
};

pub const VALUE_INVALID: Rule = Rule {
    name: "value_invalid",
    severity: Severity::Error,
    reason: "A value has the wrong type, or is not one of the choices.",
    example: Example::manifest("version: 1.10", "version: 1.10.0"),
    checks: &[],
};

pub const FILE_MISPLACED: Rule = Rule {
    name: "file_misplaced",
    severity: Severity::Error,
    reason: "A file would be left out of the pack although it looks like part of it. Or its name is \
        invalid or is another's, or it is a link to a hidden file or out of the folder.",
    example: Example { file: "actions/list-items.yaml.txt", wrong: "title: List items", right: "" },
    checks: &[],
};

pub const HOST_INVALID: Rule = Rule {
    name: "host_invalid",
    severity: Severity::Error,
    reason: "A host is not in one of the four forms: it has a scheme, a path or user info, is an IP \
        address or a single label, or has a `*` or `{field}` that is not a whole label left of \
        a domain.",
    example: Example::manifest(
        "hosts: [api.example.com, \"https://cdn.example.com/\"]",
        "hosts: [api.example.com, cdn.example.com]\nhttp: { base_url: \"https://cdn.example.com\" }",
    ),
    checks: &[],
};

pub const CONNECTION_HOST: Rule = Rule {
    name: "connection_host",
    severity: Severity::Error,
    reason: "A credential would go to a wildcard, or to a host that is not among the pack's.",
    example: Example::manifest(
        "connections:\n  token:\n    hosts: [cdn.example.com]\n    fields: { token: { secret: true } }\n    auth: { type: query, name: key, value: \"{token}\" }",
        "connections:\n  token:\n    hosts: [api.example.com]\n    fields: { token: { secret: true } }\n    auth: { type: query, name: key, value: \"{token}\" }",
    ),
    checks: &[],
};

pub const CONNECTION_SHAPE: Rule = Rule {
    name: "connection_shape",
    severity: Severity::Error,
    reason: "A connection has neither `auth` nor `methods`, has both, or declares a field twice.",
    example: Example::manifest(
        "connections:\n  token: { hosts: [api.example.com] }",
        "connections:\n  token: { hosts: [api.example.com], auth: { type: none } }",
    ),
    checks: &[],
};

pub const CONNECTION_UNKNOWN: Rule = Rule {
    name: "connection_unknown",
    severity: Severity::Error,
    reason: "An action names a connection that the pack does not have.",
    example: Example::action("connections: [key]", "connections: [token]"),
    checks: &[],
};

pub const ACTION_SHAPE: Rule = Rule {
    name: "action_shape",
    severity: Severity::Error,
    reason: "An action is not one of the three kinds, or its request has two addresses or two \
        bodies.",
    example: Example::action(
        "http: { path: /items, url: \"https://api.example.com/items\" }",
        "http: { path: /items }",
    ),
    checks: &[],
};

pub const TRIGGER_SHAPE: Rule = Rule {
    name: "trigger_shape",
    severity: Severity::Error,
    reason: "A trigger lacks the section that its `type` names, has another, answers with a status that is no \
        success, or has an action's name.",
    example: Example {
        file: "triggers/item-added.yaml",
        wrong: "title: Daily\ndescription: Fires each morning.\ntype: schedule\ninput_schema: { type: object }\nevent_schema: { type: object }\nkey: ${{ item.time }}\nevent: {}",
        right: "title: Daily\ndescription: Fires each morning.\ntype: schedule\ninput_schema: { type: object }\nevent_schema: { type: object }\nschedule: { cron: 0 9 * * *, time_zone: UTC }\nkey: ${{ item.time }}\nevent: {}",
    },
    checks: &[],
};
