//! What an action may send, and where.

use http::header::{ACCEPT_ENCODING, CONTENT_LENGTH, USER_AGENT};
use http::{HeaderName, HeaderValue, Method};
use pack_format::text::quoted;
use pack_format::{Code, Effect, Error, HostPattern, Result};

use super::{Egress, Request};

/// These decide where a request goes or where it ends, or could have a reply come in an encoding that
/// hides a secret.
const OURS: [&str; 10] = [
    "accept-encoding",
    "connection",
    "content-length",
    "expect",
    "host",
    "keep-alive",
    "te",
    "trailer",
    "transfer-encoding",
    "upgrade",
];
/// Many services take these in place of the method.
const METHOD_OVERRIDES: [&str; 3] =
    ["x-http-method", "x-http-method-override", "x-method-override"];

pub fn is_ours(name: &HeaderName) -> bool {
    OURS.contains(&name.as_str()) || name.as_str().starts_with("proxy-")
}

pub fn refused(message: String) -> Error {
    Error::new(Code::RequestNotAllowed, message)
        .hint("leave it out of the input, or tell the pack's publisher")
}

impl Egress {
    /// Gives the host, which is then also how the request's address spells it.
    pub(super) fn admit(&self, request: &mut Request) -> Result<HostPattern> {
        let host = HostPattern::of_url(&request.url)
            .filter(|host| self.declares(host))
            .ok_or_else(|| {
                let url = &request.url;
                let port = url.port().map(|port| format!(":{port}")).unwrap_or_default();
                let user = if url.username().is_empty() && url.password().is_none() {
                    ""
                } else {
                    "USER@"
                };
                let origin = quoted(&format!(
                    "{}://{user}{}{port}",
                    url.scheme(),
                    url.host_str().unwrap_or_default()
                ));
                Error::new(Code::HostNotDeclared, format!("{} may not reach {origin}", self.pack))
                    .hint("a pack reaches only the hosts that it declares, over HTTPS")
            })?;
        if request.url.host_str() != Some(host.name()) {
            _ = request.url.set_host(Some(host.name()));
        }
        request.url.set_fragment(None);
        self.require_method(request)?;
        match request.headers.keys().find(|name| is_ours(name)) {
            Some(name) => Err(refused(format!("an action cannot set the header `{name}`"))),
            None => Ok(host),
        }
    }

    fn declares(&self, host: &HostPattern) -> bool {
        let tenants = self.connections.iter().flat_map(|connection| connection.tenants());
        self.pack.manifest.hosts.iter().map(|it| &it.host).chain(tenants).any(|it| it.covers(host))
    }

    fn require_method(&self, request: &Request) -> Result<()> {
        let (action, method) = (self.action(), &request.method);
        if !action.may_send(method.as_str()) || [Method::CONNECT, Method::TRACE].contains(method) {
            return Err(refused(format!(
                "an action whose effect is `{}` cannot send this {method} request",
                action.effect
            )));
        }
        let is_overridden = METHOD_OVERRIDES.iter().any(|name| request.headers.contains_key(*name))
            || request.url.query().is_some_and(|it| it.contains("method"))
                && request.url.query_pairs().any(|(name, _)| name == "_method");
        match action.effect == Effect::Read && is_overridden {
            true => Err(refused("a `read` action cannot override its request's method".into())),
            false => Ok(()),
        }
    }
}

/// The headers that every request has.
pub fn complete(request: &mut Request, accepts_gzip: bool) {
    const AGENT: &str = concat!("b3pack/", env!("CARGO_PKG_VERSION"));
    request.headers.entry(USER_AGENT).or_insert(HeaderValue::from_static(AGENT));
    let accepted = if accepts_gzip { "gzip" } else { "identity" };
    request.headers.insert(ACCEPT_ENCODING, HeaderValue::from_static(accepted));
    if !request.body.is_empty()
        || [Method::POST, Method::PUT, Method::PATCH].contains(&request.method)
    {
        request.headers.insert(CONTENT_LENGTH, request.body.len().into());
    }
}
