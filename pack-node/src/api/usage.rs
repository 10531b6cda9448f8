//! `GET /v1/usage`, for any of the organisation's tokens.

use std::time::UNIX_EPOCH;

use axum::extract::State;
use axum::response::Response;
use pack_format::{Code, Error, Result};
use pack_service::{ApiResult, Params, reply};

use super::Shared;
use super::extract::Bearer;
use crate::clock::DAY_SECONDS;

pub async fn get(
    State(node): Shared,
    Bearer(principal): Bearer,
    params: Params,
) -> ApiResult<Response> {
    let days = day(&params, "from")?.unwrap_or(0)..=day(&params, "to")?.unwrap_or(i64::MAX);
    Ok(reply(
        &node
            .calls
            .usage
            .get_usage(&principal, days, params.text("cursor").unwrap_or_default(), params.limit()?)
            .await?,
    ))
}

fn day(params: &Params, name: &str) -> Result<Option<i64>> {
    let parse = |date| {
        let time = humantime::parse_rfc3339(&format!("{date}T00:00:00Z"))
            .ok()
            .and_then(|it| it.duration_since(UNIX_EPOCH).ok());
        time.map(|it| it.as_secs() as i64 / DAY_SECONDS).ok_or_else(|| {
            Error::new(Code::RequestInvalid, format!("`{name}` is not a date"))
                .hint("write it as 2030-01-31")
        })
    };
    params.text(name).map(parse).transpose()
}
