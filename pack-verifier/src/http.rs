//! A registry or a mirror behind HTTP.

use std::time::Duration;

use pack_format::{Code, Error, Result, text};
use ureq::http::{Response, StatusCode, Uri};
use ureq::tls::{Certificate, PemItem, RootCerts, TlsConfig, parse_pem};
use ureq::{Agent, Body, RequestBuilder};

use crate::Transport;
use crate::proxy::{is_local, proxy_for};
use crate::transport::{read_to_limit, too_long};

/// A transfer that is slower than this is taken to have stalled.
const LEAST_BYTES_PER_SECOND: u64 = 128 << 10;

/// A registry or a mirror at a URL. It uses the system's certificate authorities and the usual proxy
/// variables. It follows no redirect, so a registry cannot make a node call another address.
#[derive(Clone)]
pub struct Http {
    base: String,
    agent: Agent,
    patience: Duration,
    /// It is encrypted, or stays on this machine.
    is_confidential: bool,
    authorization: Option<String>,
}

/// The system's certificate authorities, and any further ones in PEM.
pub fn tls_config(further: Option<&str>) -> Result<TlsConfig> {
    let Some(pem) = further else {
        return Ok(TlsConfig::builder().root_certs(RootCerts::PlatformVerifier).build());
    };
    let own = parse_pem(pem.as_bytes())
        .filter_map(|item| if let Ok(PemItem::Certificate(it)) = item { Some(it) } else { None });
    let mut all = Vec::from_iter(own);
    if all.is_empty() {
        return Err(Error::new(Code::Usage, "there is no certificate in PEM here")
            .hint("give the certificate authority's own"));
    }
    all.extend(
        rustls_native_certs::load_native_certs()
            .certs
            .iter()
            .map(|it| Certificate::from_der(it).to_owned()),
    );
    Ok(TlsConfig::builder().root_certs(all.into()).build())
}

impl Http {
    /// Makes no request yet.
    pub fn new(url: &str) -> Result<Self> {
        Self::with_authorities(url, None)
    }

    /// As [`new`](Self::new), trusting the certificate authorities in `pem` as well as the system's.
    pub fn with_authorities(url: &str, pem: Option<&str>) -> Result<Self> {
        let uri = url.parse::<Uri>().ok().filter(|uri| {
            matches!(uri.scheme_str(), Some("http" | "https")) && uri.query().is_none()
        });
        let uri = uri.filter(|it| it.host().is_some()).ok_or_else(|| {
            Error::new(
                Code::Usage,
                format!("{} is not a registry's URL", text::quoted(&shown(url))),
            )
            .hint("write it as `https://packs.example.com`")
        })?;
        let config = Agent::config_builder()
            .proxy(proxy_for(&uri)?)
            .user_agent(concat!("b3pack/", env!("CARGO_PKG_VERSION")))
            .tls_config(tls_config(pem)?)
            .http_status_as_error(false)
            .max_redirects(0)
            .max_idle_connections_per_host(crate::download::CONNECTIONS);

        let base = url.trim_end_matches('/').to_owned();
        Ok(Self {
            base,
            agent: config.build().into(),
            patience: Duration::from_secs(15),
            is_confidential: is_local(&uri) || url.starts_with("https:"),
            authorization: None,
        })
    }

    /// Sends a private registry's token with each request. It goes nowhere else, and never in the clear.
    pub fn with_token(self, token: &str) -> Result<Self> {
        let problem = match token.trim() {
            _ if !self.is_confidential => {
                format!("a token is not sent over plain HTTP, as {} is", shown(&self.base))
            }
            token if token.bytes().all(|byte| byte.is_ascii_graphic()) => {
                return Ok(Self { authorization: Some(format!("Bearer {token}")), ..self });
            }
            _ => "the registry's token has a character that no token has".into(),
        };
        Err(Error::new(Code::Usage, problem).hint(
            "use the registry's HTTPS address, and the token as `b3pack registry token` printed it",
        ))
    }

    fn authorized<B>(&self, request: RequestBuilder<B>) -> RequestBuilder<B> {
        self.authorization
            .iter()
            .fold(request, |request, value| request.header("authorization", value))
    }

    /// Sets how long to wait for a connection, and for each part of a reply: 15 seconds by default.
    #[must_use]
    pub fn with_timeout(self, patience: Duration) -> Self {
        Self { patience, ..self }
    }

    /// Sends a request to a registry's API, and gives the reply's status and body.
    pub fn post(&self, path: &str, content_type: &str, body: &[u8]) -> Result<(u16, Vec<u8>)> {
        const MAX_REPLY_BYTES: u64 = 1 << 20;
        let url = format!("{}/{path}", self.base);
        // The registry checks an archive before it answers, so the whole exchange shares one limit.
        let limit = self.time_for(body.len() as u64) + self.patience;
        let request = self
            .authorized(self.agent.post(&url))
            .config()
            .timeout_connect(Some(self.patience))
            .timeout_global(Some(limit))
            .build();
        let response =
            request.content_type(content_type).send(body).map_err(|cause| self.failed(cause))?;
        Ok((response.status().as_u16(), self.read(response, &url, MAX_REPLY_BYTES)?))
    }

    fn time_for(&self, bytes: u64) -> Duration {
        self.patience + Duration::from_secs(bytes / LEAST_BYTES_PER_SECOND)
    }

    fn read(&self, response: Response<Body>, url: &str, max_bytes: u64) -> Result<Vec<u8>> {
        let expected = response.body().content_length().unwrap_or_default();
        let read = read_to_limit(response.into_body().into_reader(), expected, max_bytes);
        read.map_err(|cause| self.failed(cause.into()))?
            .ok_or_else(|| too_long(shown(url), max_bytes))
    }

    fn failed(&self, cause: ureq::Error) -> Error {
        let proxy = self.agent.config().proxy();
        let by = proxy.map(|it| format!(", through the proxy {}:{},", it.host(), it.port()));
        let name = shown(&self.base) + &by.unwrap_or_default();
        match cause {
            ureq::Error::Timeout(_) => {
                Error::new(Code::TimedOut, format!("{name} did not answer in time"))
            }
            _ => Error::new(
                Code::Unreachable,
                format!("cannot reach {}: {cause}", name.trim_end_matches(',')),
            ),
        }
        .hint("check that the registry is running at this address; for a private certificate authority, pass `--ca-file`")
    }
}

/// A URL without its user name and password.
fn shown(url: &str) -> String {
    match url.split_once("://").and_then(|(scheme, rest)| Some((scheme, rest.rsplit_once('@')?))) {
        Some((scheme, (_, rest))) => format!("{scheme}://{rest}"),
        None => url.to_owned(),
    }
}

impl Transport for Http {
    fn get(&self, path: &str, max_bytes: u64) -> Result<Option<Vec<u8>>> {
        let url = format!("{}/{path}", self.base);
        let wait = Some(self.patience);
        let request = self
            .authorized(self.agent.get(&url))
            .config()
            .timeout_connect(wait)
            .timeout_recv_response(wait)
            .timeout_per_read(wait);
        let response = request
            .timeout_recv_body(Some(self.time_for(max_bytes)))
            .build()
            .call()
            .map_err(|cause| self.failed(cause))?;
        match response.status() {
            StatusCode::OK => self.read(response, &url, max_bytes).map(Some),
            StatusCode::NOT_FOUND => Ok(None),
            StatusCode::UNAUTHORIZED => Err(Error::new(
                Code::TokenInvalid,
                match self.authorization {
                    Some(_) => format!("{} does not know the token", shown(&self.base)),
                    None => format!("{} is private, and was sent no token", shown(&self.base)),
                },
            )
            .hint(
                "set B3PACK_REGISTRY to it, and B3PACK_REGISTRY_TOKEN to a token from its operator",
            )),
            status => {
                Err(Error::new(Code::Unreachable, format!("{} answered {status}", shown(&url)))
                    .hint(match status.is_redirection() {
                        true => "redirects are not followed, so give the registry's final address",
                        false => "check the registry's address, or try again later",
                    }))
            }
        }
    }
}
