//! A reply, on its way to a script's `fetch`.

use pack_format::{Code, Error};
use serde_json::Value;
use url::Url;

use super::message::{FetchResponse, ScriptError};
use crate::Reply;
use crate::body::{Body, Format, decode_header};
use crate::egress::{Classification, Egress, Interpreter, MALFORMED_REPLY_HINT};
use crate::http::{Reading, Verdict};
use crate::stage::Stage;

/// A 2xx with a longer body is not an error document, so it is not parsed for the pack's rules.
const MAX_INSPECTED_BYTES: usize = 1 << 20;

/// Applies the pack's `errors`, `success` and `error` to each reply.
pub struct Classifier<'a> {
    pub verdict: &'a Verdict,
    pub egress: &'a Egress,
}

pub struct ClassifiedReply {
    pub reply: Reply,
    url: Url,
    /// Set if the status or the pack's rules make the response a failure.
    pub error: Option<Error>,
}

impl Interpreter for Classifier<'_> {
    type Value = ClassifiedReply;

    async fn interpret(
        &self,
        reply: Reply,
        url: &Url,
    ) -> (ClassifiedReply, Option<Classification>) {
        let Self { verdict, egress } = self;
        let mut service_error = None;
        if !reply.status.is_success()
            || verdict.inspects_successes() && reply.body.len() <= MAX_INSPECTED_BYTES
        {
            let response = Reading::default().read(reply.clone(), url, egress).await;
            let stage = Stage::new(
                &Value::Null,
                &Value::Null,
                &Value::Null,
                egress.limits,
                egress.stopped_clock,
            )
            .until(egress.deadline);
            // A script may fetch from hosts whose bodies the pack's `success` was not written for.
            service_error = egress
                .budget
                .run(|| verdict.find_error(&response, &stage, egress))
                .await
                .ok()
                .flatten();
        }
        let (error, classification) =
            service_error.map(|found| (found.error, found.classification)).unzip();
        (ClassifiedReply { reply, url: url.clone(), error }, classification)
    }
}

impl ClassifiedReply {
    /// `expose` converts each error that the script may throw.
    pub fn into_message(
        self,
        egress: &Egress,
        mut expose: impl FnMut(Error) -> ScriptError,
    ) -> FetchResponse {
        let Self { reply, url, error } = self;
        let body = Body::new(&reply.headers, &reply.body);
        let text = match body.decode_text().map(|text| egress.redact_transcoded(text)) {
            Ok(text) => Ok((text.as_bytes() != body.bytes).then(|| text.into_owned())),
            Err(cause) => Err(expose(error.clone().unwrap_or_else(|| {
                let message =
                    format!("the response from {} {cause}", url.host_str().unwrap_or_default());
                Error::new(Code::UpstreamError, message).hint(MALFORMED_REPLY_HINT)
            }))),
        };
        FetchResponse {
            status: reply.status.as_u16(),
            status_text: reply.status.canonical_reason().unwrap_or_default().into(),
            url: url.into(),
            headers: reply
                .headers
                .iter()
                .map(|(name, value)| (name.to_string(), decode_header(value).into()))
                .collect(),
            is_json_lines: body.get_format() == Format::JsonLines,
            body: reply.body.clone(),
            text,
            error: error.map(expose),
        }
    }
}
