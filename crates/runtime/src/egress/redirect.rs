//! Redirects.

use http::header::{AUTHORIZATION, CONTENT_TYPE, COOKIE};
use http::{Method, StatusCode};
use url::Url;

use super::{Reply, Request};
use crate::body::decode_header;

pub const MAX_REDIRECTS: usize = 10;

/// A 301 or a 302 does not say whether a write was done. Following it could repeat the write, aim it at
/// something else, or pass a read off as its success.
pub fn location(request: &Request, reply: &Reply) -> Option<Url> {
    let is_redirect = match reply.status.as_u16() {
        301 | 302 => request.method.is_safe(),
        status => matches!(status, 303 | 307 | 308),
    };
    let location = reply.headers.get("location").filter(|_| is_redirect)?;
    resolve_link(&request.url, &decode_header(location)).ok()
}

/// Resolves a link that a service gave. A service behind a TLS proxy often writes its own address with
/// `http`, so that scheme becomes `https`. The host is checked when the request is sent.
pub fn resolve_link(base: &Url, link: &str) -> Result<Url, url::ParseError> {
    let mut url = base.join(link)?;
    if url.scheme() == "http" {
        _ = url.set_scheme("https");
    }
    Ok(url)
}

pub fn after(mut request: Request, status: StatusCode, location: Url) -> Request {
    if status == StatusCode::SEE_OTHER && request.method != Method::HEAD {
        (request.method, request.body) = (Method::GET, Default::default());
        request.headers.remove(CONTENT_TYPE);
    }
    follow(request, location)
}

/// The same request to an address that the service gave.
pub fn follow(mut request: Request, url: Url) -> Request {
    if url.origin() != request.url.origin() {
        request.headers.remove(AUTHORIZATION);
        request.headers.remove(COOKIE);
    }
    Request { url, ..request }
}
