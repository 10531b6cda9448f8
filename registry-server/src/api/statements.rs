//! `POST /v1/statements`: any envelope but a release's.

use axum::extract::{Request, State};
use axum::response::IntoResponse;
use pack_ledger::Envelope;

use super::{ApiResult, MAX_ENVELOPE_BYTES, Shared, created};

pub async fn post(State(registry): Shared, request: Request) -> ApiResult<impl IntoResponse> {
    let envelope =
        Envelope::parse(&pack_service::read_body(request, MAX_ENVELOPE_BYTES, None).await?)?;
    Ok(created(registry.submit(&envelope).await?))
}
