//! Runs every rule over a pack. Each file is parsed once, and files are checked in parallel.

mod allow;
mod gaps;
mod inputs;
mod rule;
mod rules;
mod templates;
mod texts;
mod validate;
mod view;

use std::collections::HashSet;

use pack_format::schema;
use pack_format::trigger::Step;
use pack_format::{Action, Code, Error, Finding, Location, Pack, PackFile, Result, Trigger};
use rayon::prelude::*;

use crate::schema::{Document, Schema};
use crate::script::Script;
use rule::{Check, Report, run};
pub use rule::{Example, Rule};
pub use rules::{RULES, is_public_name, parse_regex_literal};
use templates::TemplateSite;
use view::{ActionView, PackView, Subschema};

/// Every finding about a pack, less the warnings that it allows.
pub fn lint(pack: &Pack) -> Vec<Finding> {
    lint_partial(pack, &[])
}

/// As [`lint`], for a pack in which the values at `gaps` could not be read. What may only follow
/// from their absence is left out.
pub fn lint_partial(pack: &Pack, gaps: &[Location]) -> Vec<Finding> {
    let mut findings = crate::on_deep_stack(|| find_all(&PackView::of(pack)));
    // A fault in the pack's defaults is found again by each action that uses them.
    let mut seen = HashSet::new();
    findings.retain(|finding| seen.insert((finding.location.clone(), finding.message.clone())));
    allow::apply(&pack.manifest, &mut findings);
    gaps::drop_consequences(gaps, &mut findings);
    findings
}

/// Refuses a pack that has lint errors.
pub fn require_clean(pack: &Pack) -> Result<()> {
    /// Keeps the reply to a refused upload small.
    const MAX_REPORTED: usize = 100;
    let mut errors = lint(pack);
    errors.retain(Finding::is_error);
    let Some(Finding { location, message, .. }) = errors.first() else { return Ok(()) };
    let message =
        format!("{pack} has lint errors ({}), first in {}: {message}", errors.len(), location.file);
    errors.truncate(MAX_REPORTED);
    Err(Error::new(Code::LintFailed, message)
        .hint("run `b3pack lint` on its source")
        .findings(errors))
}

fn find_all(view: &PackView) -> Vec<Finding> {
    let pack = view.pack;
    let mut findings = pack.structural_faults();
    findings.par_extend(pack.schemas.par_iter().flat_map_iter(|(stem, json)| {
        let mut findings = texts::in_document(&Location::of(PackFile::Schema(stem.clone())), json);
        view.shared.get(stem).into_iter().for_each(|it| lint_schema(view, it, &mut findings));
        findings
    }));
    findings
        .par_extend(view.scripts.par_iter().flat_map_iter(|(at, it)| lint_script(view, at, it)));
    findings.par_extend(pack.actions.par_iter().flat_map_iter(|(name, action)| {
        let at = Location::of(PackFile::Action(name.clone()));
        let input = Document::new(&action.input_schema, at.at("input_schema"));
        let output = Document::new(&action.output_schema, at.at("output_schema"));
        let mut findings = texts::in_document(&at, action);
        lint_action(&ActionView::of(view, at, action, [&input, &output]), &mut findings);
        [&input, &output].into_iter().for_each(|it| lint_schema(view, it, &mut findings));
        findings
    }));
    findings.par_extend(pack.triggers.par_iter().flat_map_iter(|(name, trigger)| {
        lint_trigger(view, &Location::of(PackFile::Trigger(name.clone())), trigger)
    }));
    findings.extend(texts::in_document(&view.at, &pack.manifest));
    findings.extend(
        pack.readme.iter().flat_map(|it| texts::in_text(&Location::of(PackFile::Readme), it)),
    );
    // Last, because they may use what the actions' checks have gathered.
    run(&mut findings, |check, report| {
        if let Check::Pack(check) = check {
            check(view, report);
        }
    });
    findings
}

fn lint_trigger(view: &PackView, at: &Location, trigger: &Trigger) -> Vec<Finding> {
    let input = Document::new(&trigger.input_schema, at.at("input_schema"));
    let event = Document::new(&trigger.event_schema, at.at("event_schema"));
    let (mut findings, schemas, outline) =
        (texts::in_document(at, trigger), [&input, &event], trigger.outline());
    let whole = ActionView {
        templates: trigger
            .parts()
            .into_iter()
            .flat_map(|part| TemplateSite::of_part(at, part))
            .collect(),
        result: Some(("event", &trigger.event)),
        ..ActionView::of(view, at.clone(), &outline, schemas)
    };
    lint_action(&whole, &mut findings);
    for Step { pointer, action, variables } in trigger.steps() {
        let request = Action { result: None, ..action };
        let mut step = ActionView::of(view, at.below(pointer), &request, schemas);
        step.templates.iter_mut().for_each(|site| site.variables = variables);
        lint_action(&step, &mut findings);
    }
    schemas.into_iter().for_each(|it| lint_schema(view, it, &mut findings));
    findings
}

fn lint_action(action: &ActionView, findings: &mut Vec<Finding>) {
    run(findings, |check, report| match check {
        Check::Action(check) => check(action, report),
        Check::Template(check) => {
            action.templates.iter().for_each(|site| check(action, site, report))
        }
        _ => {}
    });
}

fn lint_script(pack: &PackView, at: &Location, script: &Script) -> Vec<Finding> {
    let mut findings = texts::in_text(at, script.text);
    run(&mut findings, |check, report| {
        if let Check::Script(check) = check {
            check(pack, at, script, report);
        }
    });
    findings
}

fn lint_schema(pack: &PackView, document: &Document, findings: &mut Vec<Finding>) {
    let (root, mut subschemas) = (Schema::root(document, &pack.shared), Vec::new());
    schema::walk(&document.root, &mut |_, value| {
        subschemas.push(Subschema { pack, root, schema: root.with(value) })
    });
    run(findings, |check, report| match check {
        Check::Schema(check) => check(root, report),
        Check::Subschema(check) => subschemas.iter().for_each(|it| check(it, report)),
        Check::Keyword(keyword, check) => {
            for it in &subschemas {
                it.schema.get(keyword).into_iter().for_each(|value| check(it, value, report));
            }
        }
        _ => {}
    });
}
