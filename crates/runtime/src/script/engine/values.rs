//! Converts between messages and the engine's values. The values are copies, so they count against the script's memory.

use rquickjs::convert::Coerced;
use rquickjs::{Ctx, Exception, Function, Object, Result, TypedArray, Undefined, Value};

use crate::script::message::{Failure, FetchResponse, MAX_MESSAGE_CHARS, Outcome, ScriptError};

/// Calls `settle(id, value, error)`.
pub fn settle<'js>(
    ctx: &Ctx<'js>,
    settle: &Function<'js>,
    id: u32,
    outcome: Outcome,
) -> Result<()> {
    match outcome {
        Outcome::Timer => settle.call((id,)),
        Outcome::Error(error) => settle.call((id, Undefined, create_exception(ctx, &error)?)),
        Outcome::Response(response) => settle.call((id, create_response(ctx, *response)?)),
    }
}

fn create_exception<'js>(ctx: &Ctx<'js>, error: &ScriptError) -> Result<Value<'js>> {
    let exception = Exception::from_message(ctx.clone(), &error.message)?;
    exception.set("code", &error.code)?;
    Ok(exception.into_value())
}

/// Returns the object from which `fetch.js` builds the response.
fn create_response<'js>(ctx: &Ctx<'js>, response: FetchResponse) -> Result<Object<'js>> {
    let FetchResponse { status, status_text, url, headers, is_json_lines, body, text, error } =
        response;
    let object = Object::new(ctx.clone())?;
    object.set("status", status)?;
    object.set("statusText", status_text)?;
    object.set("url", url)?;
    object.set(
        "headers",
        Vec::from_iter(headers.into_iter().map(|(name, value)| vec![name, value])),
    )?;
    object.set("isJsonLines", is_json_lines)?;
    if !matches!(text, Ok(None)) {
        object.set("bytes", TypedArray::<u8>::new_copy(ctx.clone(), &*body)?)?;
    }
    match text {
        Ok(None) => object.set("text", str::from_utf8(&body)?)?,
        Ok(Some(text)) => object.set("text", text)?,
        Err(error) => object.set("textError", create_exception(ctx, &error)?)?,
    }
    if let Some(error) = error {
        object.set("error", create_exception(ctx, &error)?)?;
    }
    Ok(object)
}

pub fn describe_failure(ctx: &Ctx, cause: rquickjs::Error) -> Failure {
    let thrown = match cause {
        rquickjs::Error::Exception => ctx.catch(),
        rquickjs::Error::Allocation => return Failure::OutOfMemory,
        other => return Failure::Engine(other.to_string()),
    };
    let get_member = |name: &str| to_text(thrown.as_object()?.get(name).ok()?);
    let (name, message) = (
        get_member("name"),
        get_member("message").or_else(|| to_text(thrown.clone())).unwrap_or_default(),
    );
    // With no room for an error, the engine throws null, or an error with no message.
    let is_allocation_error =
        message.contains("out of memory") || message.is_empty() || message == "string too long";
    if thrown.is_null() || name.as_deref() == Some("InternalError") && is_allocation_error {
        Failure::OutOfMemory
    } else if message == "Maximum call stack size exceeded" {
        Failure::StackOverflow
    } else {
        let location = get_member("stack").and_then(|stack| {
            Some(stack.lines().find(|line| line.contains(".js:"))?.trim().into())
        });
        Failure::Thrown { message, name, code: get_member("code"), location }
    }
}

fn to_text(value: Value) -> Option<String> {
    let Coerced(text): Coerced<String> =
        Some(value).filter(|value| !value.is_undefined())?.get().ok()?;
    Some(text.chars().take(MAX_MESSAGE_CHARS).collect())
}
