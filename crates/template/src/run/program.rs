//! An expression that is ready to run.

use std::borrow::Cow;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::OnceLock;

use cel::common::types::{CelBool, CelBytes, CelOptional, CelString};
use cel::common::value::{CowVal, Val};
use cel::context::VariableResolver;
use cel::{Context, ExecutionError, IdedExpr};

use super::path::Path;
use super::rewrite::{self, Rewritten};
use super::{Evaluated, Failure, Scope, Variables, convert, meter};
use crate::language::ENV;

/// The library's messages may print a whole value.
const MAX_MESSAGE_CHARS: usize = 800;
const MISSING_KEY: &str = "a value has no";

#[derive(Debug)]
pub enum Program {
    /// Nearly every expression only reads, which takes no interpreter and no copy.
    Read(Path),
    Cel(Rewritten),
}

impl Program {
    pub fn of(tree: &IdedExpr) -> Self {
        match Path::of(tree, &[]).filter(|path| !path.is_test) {
            Some(path) => Self::Read(path),
            None => Self::Cel(Rewritten::of(tree, false)),
        }
    }

    /// `tree` is the one that the program was made from.
    pub fn run<'a>(&self, tree: &IdedExpr, scope: &Scope<'a>) -> Result<Evaluated<'a>, Failure> {
        let value = match self {
            Self::Read(path) => match path.bytes(&scope.variables) {
                Some(bytes) => Evaluated::Bytes(bytes.to_vec()),
                None => (path.read(&scope.variables).map_err(Failure::Error)?)
                    .map_or(Evaluated::Absent, |value| Evaluated::Json(Cow::Borrowed(value))),
            },
            Self::Cel(rewritten) => {
                let run =
                    |rewritten| meter::during(scope, || interpret(rewritten, scope.variables));
                match run(rewritten) {
                    Err(Failure::Error(message)) if message.starts_with(MISSING_KEY) => {
                        run(&Rewritten::of(tree, true))?
                    }
                    value => value?,
                }
            }
        };
        scope.spend(match &value {
            Evaluated::Absent => 0,
            Evaluated::Json(value) => meter::json_size(value),
            Evaluated::Bytes(bytes) => bytes.len(),
            Evaluated::Segments(it) => it.text.len(),
        })?;
        Ok(value)
    }
}

fn interpret(
    Rewritten { tree, paths, .. }: &Rewritten,
    variables: Variables,
) -> Result<Evaluated<'static>, Failure> {
    let reads = Reads { paths, variables, values: paths.iter().map(|_| OnceLock::new()).collect() };
    let is_stopped = || meter::require_time().is_err();
    let mut context = Context::with_env(ENV.clone());
    context.set_variable_resolver(&reads);
    context.set_interrupt(&is_stopped);
    let run = || match cel::Value::resolve_val(tree, &context) {
        Ok(value) => convert::evaluated(&*value).map_err(Failure::Error),
        Err(error) => Err(reads.explain(error)),
    };
    catch_unwind(AssertUnwindSafe(run))
        .unwrap_or_else(|_| Err(Failure::Error("the CEL library failed on this expression".into())))
}

/// Turns the JSON of each path into CEL's values, if and when it is read.
struct Reads<'a> {
    paths: &'a [Path],
    variables: Variables<'a>,
    values: Vec<OnceLock<Option<Box<dyn Val + 'a>>>>,
}

impl<'a> Reads<'a> {
    fn convert(&self, path: &Path) -> Option<Box<dyn Val + 'a>> {
        let found = path.read(&self.variables).ok()?;
        if path.is_test {
            return Some(Box::new(CelBool::from(found.is_some())));
        }
        meter::reserve(found.map_or(0, meter::json_size)).ok()?;
        let value = match path.bytes(&self.variables) {
            Some(bytes) => Some(Box::new(CelBytes::from(bytes)) as Box<dyn Val>),
            None => found.map(|json| convert::from_json(json, CelString::from)),
        };
        if path.is_optional() { Some(Box::new(CelOptional::from(value))) } else { value }
    }

    fn explain(&self, error: ExecutionError) -> Failure {
        let of_path =
            |name: &str| self.paths.get(rewrite::path_number(name)?)?.read(&self.variables).err();
        let message = match &error {
            ExecutionError::FunctionError { function, message }
                if function == super::functions::REFUSE =>
            {
                return Failure::Refused(message.clone());
            }
            ExecutionError::UndeclaredReference(name) => of_path(name),
            ExecutionError::NoSuchKey(key) => Some(format!("{MISSING_KEY} `{key}`")),
            ExecutionError::FunctionError { function, message }
                if function == super::functions::REQUIRE_KEY =>
            {
                Some(message.clone())
            }
            _ => None,
        };
        Failure::Error(
            message.unwrap_or_else(|| error.to_string()).chars().take(MAX_MESSAGE_CHARS).collect(),
        )
    }
}

impl VariableResolver for Reads<'_> {
    fn resolve<'b>(&'b self, name: &str) -> Option<CowVal<'b, 'b>> {
        let number = rewrite::path_number(name)?;
        let value = self.values.get(number)?.get_or_init(|| self.convert(&self.paths[number]));
        Some(CowVal::Borrowed(value.as_deref()?))
    }
}
