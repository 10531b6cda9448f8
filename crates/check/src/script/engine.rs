//! Parses a script with QuickJS, the engine that would run it. Nothing is evaluated.

use rquickjs::loader::{ImportAttributes, Loader, Resolver};
use rquickjs::{CatchResultExt, CaughtError, Context, Ctx, Module, Runtime};

const MEMORY_BYTES: usize = 256 << 20;
const NAME: &str = "script";

/// The engine's message, and the byte offset that it is about.
pub fn syntax_error(script: &str) -> Option<(String, usize)> {
    let runtime = Runtime::new().expect("there is memory for an engine");
    runtime.set_loader(EmptyImports, EmptyImports);
    let context = Context::full(&runtime).expect("there is memory for an engine");
    runtime.set_memory_limit(MEMORY_BYTES);
    context.with(|ctx| match Module::declare(ctx.clone(), NAME, script).catch(&ctx).err()? {
        CaughtError::Exception(error) => {
            let offset = error.stack().and_then(|stack| offset_in(script, &stack));
            Some((error.message().unwrap_or_default(), offset.unwrap_or(0)))
        }
        other => Some((other.to_string(), 0)),
    })
}

/// The stack begins `at script:LINE:COLUMN`.
fn offset_in(script: &str, stack: &str) -> Option<usize> {
    let mut numbers = stack.split_once(NAME)?.1.lines().next()?.split(':').skip(1);
    let mut next = || numbers.next()?.parse::<usize>().ok()?.checked_sub(1);
    let (line, column) = (next()?, next().unwrap_or(0));
    let start: usize = script.split_inclusive('\n').take(line).map(str::len).sum();
    Some(script.floor_char_boundary(start + column))
}

/// Each script is parsed on its own, and what it imports is checked apart.
struct EmptyImports;

impl Resolver for EmptyImports {
    fn resolve<'js>(
        &mut self,
        _: &Ctx<'js>,
        _: &str,
        _: &str,
        _: Option<ImportAttributes<'js>>,
    ) -> rquickjs::Result<String> {
        Ok("empty".into())
    }
}

impl Loader for EmptyImports {
    fn load<'js>(
        &mut self,
        ctx: &Ctx<'js>,
        name: &str,
        _: Option<ImportAttributes<'js>>,
    ) -> rquickjs::Result<Module<'js>> {
        Module::declare(ctx.clone(), name, "")
    }
}
