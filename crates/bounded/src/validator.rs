//! JSON Schema 2020-12. Nothing is fetched, and `format` is only an annotation.

use std::borrow::Cow;
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use jsonschema::error::ValidationErrorKind;
use jsonschema::json::Node;
use jsonschema::{Draft, Keyword, PatternOptions, ValidationError};
use pack_format::Json;
use pack_format::schema::{walk, walk_mut};
use serde_json::{Value, json};

use crate::instance::{Instance, Metered};
use crate::meter::{self, Limits, run_metered};
use crate::{Document, Interrupt, Pattern, Syntax, estimate_size, require_time};

/// The limits on all the `patternProperties` of one schema, which the library compiles itself.
const MAX_NAME_PATTERN_BYTES: usize = 16 << 20;
const NAME_PATTERN_COMPILE_TIME: Duration = Duration::from_secs(5);
/// What the library holds for a pattern beside its two NFAs.
const REGEX_OVERHEAD_BYTES: usize = 32 << 10;
/// About what the library holds for one subschema.
const SUBSCHEMA_BYTES: usize = 600;
/// The library gathers every error before it returns one, and each holds a copy of its path. Past these
/// limits, only the first error is reported.
const MAX_GATHERING_STEPS: usize = 20_000;
const MAX_GATHERED_BYTES: usize = 32 << 20;
const MAX_GATHERED_VALUE_BYTES: usize = 128 << 10;
/// With less time left than this, a second validator is not compiled.
const MIN_COMPILE_TIME: Duration = Duration::from_millis(5);

type Compiled = jsonschema::Validator<Metered>;

pub struct Validator {
    compiled: Compiled,
    /// Set if the schema has a union: its text, and the validator that explains failures in its place.
    explainer: Option<(Json, OnceLock<Option<Compiled>>)>,
    name_byte_time: Duration,
    memory_bytes: usize,
}

/// One reason why a value is invalid. It quotes none of the value.
pub struct Problem {
    /// The JSON Pointer of the part at fault.
    pub pointer: String,
    pub message: String,
}

impl Validator {
    /// The error says why the schema cannot be used.
    pub fn new(schema: &Value) -> Result<Self, String> {
        let (mut subschema_count, mut has_union, mut name_patterns) = (0, false, Vec::new());
        walk(schema, &mut |_, subschema| {
            subschema_count += 1;
            has_union |= UNIONS.iter().any(|keyword| subschema.get(keyword).is_some());
            name_patterns.extend(
                subschema["patternProperties"]
                    .as_object()
                    .into_iter()
                    .flat_map(|members| members.keys().cloned()),
            );
        });
        let (name_byte_time, pattern_bytes) =
            measure_name_patterns(name_patterns).map_err(|interrupt| match interrupt {
                Interrupt::Invalid(reason) => reason,
                Interrupt::Timeout => "its `patternProperties` are too large".into(),
            })?;
        let literal_bytes = estimate_size(schema, usize::MAX).unwrap_or_default();
        let validator_count = if has_union { 2 } else { 1 };
        Ok(Self {
            compiled: compile(schema)?,
            explainer: has_union.then(|| (Json::from(schema), OnceLock::new())),
            name_byte_time,
            memory_bytes: validator_count
                * (subschema_count * SUBSCHEMA_BYTES + literal_bytes + pattern_bytes),
        })
    }

    /// Returns about how much memory the validator holds.
    pub fn get_memory_bytes(&self) -> usize {
        self.memory_bytes
    }

    pub fn is_valid(&self, value: &Value, deadline: Instant) -> Result<bool, Interrupt> {
        run_metered(self.get_limits(deadline), || self.compiled.is_valid(value.into()))
    }

    pub fn is_valid_text(&self, document: &Document, deadline: Instant) -> Result<bool, Interrupt> {
        run_metered(self.get_limits(deadline), || self.compiled.is_valid(document.get_root()))
    }

    /// Returns up to `max_count` problems of an invalid value. `get_subject` gives the words by which a
    /// message calls the part that a pointer names.
    pub fn explain(
        &self,
        value: &Value,
        max_count: usize,
        get_subject: fn(&str) -> &'static str,
        deadline: Instant,
    ) -> Result<Vec<Problem>, Interrupt> {
        let explainer = match &self.explainer {
            Some((schema, cell)) => {
                if cell.get().is_none() {
                    require_time(MIN_COMPILE_TIME, deadline)?;
                }
                cell.get_or_init(|| compile(&close_unions(schema.value())).ok()).as_ref()
            }
            None => Some(&self.compiled),
        };
        let Some(explainer) = explainer else { return Ok(Vec::new()) };
        let describe = |error: ValidationError| describe_error(&error, get_subject);
        let limits = self.get_limits(deadline);
        if let Some(value_bytes) =
            estimate_size(value, MAX_GATHERED_VALUE_BYTES).filter(|_| max_count > 1)
        {
            let max_steps = MAX_GATHERING_STEPS.min(MAX_GATHERED_BYTES / value_bytes.max(1));
            let gather =
                || explainer.iter_errors(value.into()).take(max_count).map(describe).collect();
            if let Ok(problems) = run_metered(Limits { max_steps, ..limits }, gather) {
                return Ok(problems);
            }
            require_time(MIN_COMPILE_TIME, deadline)?;
        }
        run_metered(limits, || Vec::from_iter(explainer.validate(value.into()).err().map(describe)))
    }

    fn get_limits(&self, deadline: Instant) -> Limits {
        Limits { deadline, max_steps: usize::MAX, name_byte_time: self.name_byte_time }
    }
}

fn compile(schema: &Value) -> Result<Compiled, String> {
    let options = jsonschema::options_for::<Metered>()
        .with_draft(Draft::Draft202012)
        .offline()
        .with_pattern_options(PatternOptions::regex())
        .with_keyword("pattern", |_, source, _| {
            let source = source.as_str().unwrap_or_default();
            match Pattern::parse(source, Syntax::Ecma262) {
                Ok(pattern) => Ok(Box::new(PatternKeyword { source: source.into(), pattern })),
                Err(_) => {
                    Err(ValidationError::schema("a `pattern` is not a valid regular expression"))
                }
            }
        });
    options.build(&add_metering_keywords(schema)).map_err(|cause| cause.masked().to_string())
}

/// References can recurse, or double the work at each link, without one read of the value, and only reads are
/// metered. The library tests `maxItems` before it descends, so one that always holds makes each level a step.
fn add_metering_keywords(schema: &Value) -> Cow<'_, Value> {
    const REFERENCES: [&str; 2] = ["$ref", "$dynamicRef"];
    const APPLICATORS: [&str; 5] = ["allOf", "anyOf", "oneOf", "not", "if"];
    let mut has_reference = false;
    walk(schema, &mut |_, subschema| {
        has_reference |= REFERENCES.iter().any(|keyword| subschema.get(keyword).is_some())
    });
    let mut metered = Cow::Borrowed(schema);
    if has_reference {
        walk_mut(metered.to_mut(), &mut |keywords| {
            if REFERENCES.iter().chain(&APPLICATORS).any(|keyword| keywords.contains_key(*keyword))
            {
                keywords.entry("maxItems").or_insert(u32::MAX.into());
            }
        });
    }
    metered
}

/// Returns the patterns' worst time for one byte of a name, and their memory.
fn measure_name_patterns(mut sources: Vec<String>) -> Result<(Duration, usize), Interrupt> {
    sources.sort_unstable();
    sources.dedup();
    let (mut byte_time, mut memory_bytes) = (Duration::ZERO, 0);
    let deadline = Instant::now() + NAME_PATTERN_COMPILE_TIME;
    for source in sources {
        let (time, nfa_bytes) = Pattern::parse(&source, Syntax::Ecma262)?.measure(deadline)?;
        byte_time += time;
        memory_bytes += 2 * nfa_bytes + REGEX_OVERHEAD_BYTES;
        if memory_bytes > MAX_NAME_PATTERN_BYTES {
            return Err(Interrupt::Timeout);
        }
    }
    Ok((byte_time, memory_bytes))
}

/// Replaces the library's `pattern`, whose search cannot be interrupted.
struct PatternKeyword {
    source: String,
    pattern: Pattern,
}

impl<'i> Keyword<'i, Metered> for PatternKeyword {
    fn validate(&self, instance: Instance<'i>) -> Result<(), ValidationError<'i>> {
        if self.is_valid(instance) {
            return Ok(());
        }
        Err(ValidationError::custom(format!("does not match \"{}\"", self.source)))
    }

    fn is_valid(&self, instance: Instance<'i>) -> bool {
        let Some(text) = instance.as_string() else { return true };
        self.pattern.is_match(&text, meter::get_deadline()).unwrap_or_else(|reason| {
            meter::interrupt(reason);
            false
        })
    }
}

fn describe_error(error: &ValidationError, get_subject: fn(&str) -> &'static str) -> Problem {
    let pointer = error.instance_path().to_string();
    let subject = get_subject(&pointer);
    let message = match error.kind() {
        ValidationErrorKind::FalseSchema if error.schema_path().as_str().ends_with("/else") => {
            format!("{subject} has none of the forms that are allowed")
        }
        ValidationErrorKind::FalseSchema => format!("{subject} is not allowed"),
        ValidationErrorKind::Custom { message, .. } => format!("{subject} {message}"),
        ValidationErrorKind::PropertyNames { error } => {
            describe_error(error, |_| "a property's name").message
        }
        _ => error.masked_with(subject).to_string(),
    };
    Problem { pointer, message }
}

const UNIONS: [&str; 2] = ["anyOf", "oneOf"];

/// The library explains a union by explaining each of its branches, which in a recursive schema takes
/// time and memory that double with each level of the value. Under `if`, a union is only tested.
fn close_unions(mut schema: Value) -> Value {
    let mut unions = Vec::new();
    walk(&schema, &mut |trail, subschema| {
        let keywords = UNIONS.into_iter().filter(|keyword| subschema.get(keyword).is_some());
        unions.extend(keywords.map(|keyword| (trail.pointer(), keyword)));
    });
    for (pointer, keyword) in unions.into_iter().rev() {
        if let Some(Value::Object(outer)) = schema.pointer_mut(&pointer) {
            let closed = json!({ "if": { keyword: outer.remove(keyword) }, "else": false });
            if let Value::Array(all_of) = outer.entry("allOf").or_insert(json!([])) {
                all_of.push(closed);
            }
        }
    }
    schema
}
