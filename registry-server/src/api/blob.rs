//! `GET /blobs/sha256/{hex}`.

use axum::extract::State;
use axum::http::Uri;
use axum::response::IntoResponse;
use pack_format::Digest;

use super::{ApiResult, IMMUTABLE, Shared, headers, not_found};

pub async fn get(State(registry): Shared, uri: Uri) -> ApiResult<impl IntoResponse> {
    let digest = uri
        .path()
        .rsplit('/')
        .next()
        .and_then(Digest::from_hex)
        .ok_or_else(|| not_found("blob"))?;
    let packed = registry.blobs.get(digest).await?.ok_or_else(|| not_found("blob"))?;
    Ok((headers("application/gzip", IMMUTABLE), packed))
}
