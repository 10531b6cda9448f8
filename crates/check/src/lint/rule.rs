//! What a rule is made of.

use pack_format::{Finding, Location, Severity};
use serde::Serialize;
use serde_json::Value;

use super::{ActionView, PackView, RULES, Subschema, TemplateSite};
use crate::schema::Schema;
use crate::script::Script;

/// One kind of mistake. It is an error only if it makes the pack wrong or unsafe.
#[derive(Serialize)]
pub struct Rule {
    pub name: &'static str,
    pub severity: Severity,
    /// What the rule finds, and why that matters.
    pub reason: &'static str,
    pub example: Example,
    #[serde(skip)]
    pub(super) checks: &'static [Check],
}

/// Two versions of part of a file, in the pack that `b3pack init` makes.
#[derive(Serialize)]
pub struct Example {
    pub file: &'static str,
    pub wrong: &'static str,
    pub right: &'static str,
}

impl Example {
    pub(super) const fn manifest(wrong: &'static str, right: &'static str) -> Self {
        Self { file: "pack.yaml", wrong, right }
    }

    pub(super) const fn action(wrong: &'static str, right: &'static str) -> Self {
        Self { file: "actions/get-item.yaml", wrong, right }
    }

    pub(super) const fn script(wrong: &'static str, right: &'static str) -> Self {
        Self { file: "actions/get-item.js", wrong, right }
    }
}

impl Rule {
    /// The first sentence of the reason.
    pub fn summary(&self) -> &'static str {
        self.reason.split_inclusive(". ").next().unwrap_or_default().trim_end()
    }

    pub fn named(name: &str) -> Option<&'static Self> {
        RULES.iter().find(|rule| rule.name == name)
    }
}

/// Gives the place of a byte of some text.
pub(super) type Place<'a> = &'a dyn Fn(usize) -> Location;

/// What a rule looks at.
pub(super) enum Check {
    Pack(fn(&PackView, &mut Report)),
    Action(fn(&ActionView, &mut Report)),
    Template(fn(&ActionView, &TemplateSite, &mut Report)),
    Schema(fn(Schema, &mut Report)),
    Subschema(fn(&Subschema, &mut Report)),
    /// Each subschema that has this keyword, with its value.
    Keyword(&'static str, fn(&Subschema, &Value, &mut Report)),
    Script(fn(&PackView, &Location, &Script, &mut Report)),
    /// Every key, string, script and README. A document is searched only if its JSON `may_have` a fault.
    Text {
        may_have: fn(&str) -> bool,
        check: fn(&str, Place, &mut Report),
    },
}

/// Where a rule puts what it finds.
pub(super) struct Report<'a> {
    rule: &'static Rule,
    findings: &'a mut Vec<Finding>,
}

impl<'a> Report<'a> {
    pub fn new(rule: &'static Rule, findings: &'a mut Vec<Finding>) -> Self {
        Self { rule, findings }
    }

    pub fn add(&mut self, at: &Location, message: impl Into<String>, hint: impl Into<String>) {
        let Rule { name, severity, .. } = self.rule;
        self.findings.push(Finding { severity: *severity, ..at.error(name, message).hint(hint) });
    }
}

/// Offers each check of each rule to `apply`.
pub(super) fn run(findings: &mut Vec<Finding>, mut apply: impl FnMut(&Check, &mut Report)) {
    for rule in RULES {
        rule.checks.iter().for_each(|check| apply(check, &mut Report::new(rule, findings)));
    }
}
