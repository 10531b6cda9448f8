//! A pack whose actions are compiled as they are first called.

use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::Instant;

use pack_format::{Action, Code, Error, FileStem, Json, Key, Name, Pack, Result, Trigger};
use pack_template::Shape;
use serde_json::Value;

use crate::budget::attempt::{require_blocking_thread, run_in_attempt};
use crate::http::{HttpAction, Verdict};
use crate::stage;
use crate::trigger::CompiledTrigger;
use crate::{Connection, Credential, Limits, Validator};

/// About the memory of a parsed template, for each byte of its source.
const TEMPLATE_BYTES_PER_BYTE: usize = 30;

pub struct Runnable {
    pack: Arc<Pack>,
    actions: HashMap<Name, OnceLock<Result<Box<Compiled>>>>,
    triggers: HashMap<Name, OnceLock<Result<Box<CompiledTrigger>>>>,
    compiled_bytes: AtomicUsize,
}

pub(crate) struct Compiled {
    input: Validator,
    pub output: Validator,
    pub kind: Kind,
    pub memory_bytes: usize,
}

pub(crate) enum Kind {
    Result(Shape),
    Http(Box<HttpAction>),
    Script(FileStem, Arc<Verdict>),
}

impl Runnable {
    pub fn new(pack: impl Into<Arc<Pack>>) -> Self {
        let pack = pack.into();
        Self {
            actions: pack.actions.keys().map(|name| (name.clone(), OnceLock::new())).collect(),
            triggers: pack.triggers.keys().map(|name| (name.clone(), OnceLock::new())).collect(),
            compiled_bytes: AtomicUsize::new(0),
            pack,
        }
    }

    pub fn pack(&self) -> &Arc<Pack> {
        &self.pack
    }

    /// Returns about how much memory its compiled actions and triggers hold. It grows as they are first used.
    pub fn get_compiled_bytes(&self) -> usize {
        self.compiled_bytes.load(Ordering::Relaxed)
    }

    /// Fits a credential to one of this release's slots.
    pub fn connect(&self, slot: &Key, credential: Arc<dyn Credential>) -> Result<Connection> {
        Connection::new(&self.pack, slot, credential)
    }

    /// Fails with `input_invalid` where a call would. Nothing runs.
    pub fn validate(&self, action: &Name, input: &Value) -> Result<()> {
        self.compiled(action)?.1.check_input(input, &Limits::default(), None)
    }

    pub(crate) fn compiled(&self, name: &Name) -> Result<(&Action, &Compiled)> {
        let action = self.pack.action(name)?;
        Ok((
            action,
            self.compile_once(
                &self.actions[name],
                || Compiled::of(&self.pack, action),
                |compiled| compiled.memory_bytes,
            )?,
        ))
    }

    pub(crate) fn compiled_trigger(&self, name: &Name) -> Result<(&Trigger, &CompiledTrigger)> {
        let trigger = self.pack.trigger(name)?;
        let compile = || CompiledTrigger::of(&self.pack, trigger);
        Ok((
            trigger,
            self.compile_once(&self.triggers[name], compile, CompiledTrigger::get_memory_bytes)?,
        ))
    }

    fn compile_once<'a, T>(
        &self,
        cell: &'a OnceLock<Result<Box<T>>>,
        compile: impl Fn() -> Result<T>,
        get_memory_bytes: fn(&T) -> usize,
    ) -> Result<&'a T> {
        let count = |compiled: &T| {
            _ = self.compiled_bytes.fetch_add(get_memory_bytes(compiled), Ordering::Relaxed)
        };
        let initialize = || {
            require_blocking_thread()
                .map(|()| cell.get_or_init(|| compile().inspect(count).map(Box::new)))
        };
        cell.get().map_or_else(|| run_in_attempt(initialize), Ok)?.as_deref().map_err(Clone::clone)
    }

    /// The connections that the action names, in its own order.
    pub(crate) fn select(&self, action: &Action, given: &[Connection]) -> Result<Vec<Connection>> {
        let mut selected = Vec::new();
        for slot in &action.connections {
            match given.iter().find(|it| it.slot() == slot) {
                Some(connection) if connection.is_for(&self.pack) => {
                    selected.push(connection.clone())
                }
                Some(_) => {
                    return Err(Error::new(
                        Code::ConnectionInvalid,
                        format!("the connection `{slot}` was made for another release"),
                    )
                    .hint("connect its credential to this one"));
                }
                None if self.pack.manifest.connections.get(slot).is_some_and(|it| it.optional) => {}
                None => {
                    return Err(Error::new(
                        Code::ConnectionRequired,
                        format!("the action needs the connection `{slot}`"),
                    )
                    .hint(format!("connect {}, then call it again", self.pack.manifest.name)));
                }
            }
        }
        Ok(selected)
    }
}

impl Compiled {
    pub fn of(pack: &Pack, action: &Action) -> Result<Self> {
        let validator = |key, schema: &Json| {
            Validator::new(pack.self_contained(schema)).map_err(|it| it.about(key))
        };
        let result =
            action.result.as_ref().map(|result| stage::shape("result", result)).transpose()?;
        let kind = match (&action.http, action.script(), result) {
            (Some(http), _, result) => {
                Kind::Http(HttpAction::new(pack, action, http, result)?.into())
            }
            (_, Some(script), _) => {
                Kind::Script(script, Verdict::new(&pack.manifest.http, None)?.into())
            }
            (.., Some(result)) => Kind::Result(result),
            _ => return Err(stage::faulty("the action", "it has no `http`, `js` or `result`")),
        };
        let input = validator("`input_schema`", &action.input_schema)?;
        let output = validator("`output_schema`", &action.output_schema)?;
        let template_bytes =
            pack_format::json::to_bytes(&(&action.http, &action.result, &pack.manifest.http)).len();
        let memory_bytes = input.get_memory_bytes()
            + output.get_memory_bytes()
            + template_bytes * TEMPLATE_BYTES_PER_BYTE;
        Ok(Self { input, output, kind, memory_bytes })
    }

    /// Judges the input as the caller sent it, then fills in its defaults.
    pub fn accept_input(
        &self,
        input: &mut Value,
        limits: &Limits,
        deadline: Option<Instant>,
    ) -> Result<()> {
        self.check_input(input, limits, deadline)?;
        self.input.fill_defaults(input, limits)
    }

    fn check_input(&self, input: &Value, limits: &Limits, deadline: Option<Instant>) -> Result<()> {
        self.input.find_problems(input, "the input", limits, deadline)?.map_or(Ok(()), |problems| {
            Err(Error::new(Code::InputInvalid, problems)
                .hint("the action's `input_schema` says what it takes"))
        })
    }

    /// The error calls it `name`.
    pub fn check_output(
        &self,
        output: &Value,
        name: &str,
        limits: &Limits,
        deadline: Option<Instant>,
    ) -> Result<()> {
        self.output.find_problems(output, name, limits, deadline)?.map_or(Ok(()), |problems| {
            Err(Error::new(Code::OutputInvalid, problems).hint("tell the pack's publisher"))
        })
    }
}
