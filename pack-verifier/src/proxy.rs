//! The proxy variables, as curl reads them.

use std::net::IpAddr;

use ipnet::IpNet;
use pack_format::{Code, Error, Result};
use ureq::http::Uri;
use ureq::{Proxy, ProxyProtocol};

/// The proxy that the usual variables name for an address. One that cannot be used is not gone around.
pub fn proxy_for(uri: &Uri) -> Result<Option<Proxy>> {
    let read_variable =
        |name: String| Some((std::env::var(&name).ok().filter(|value| !value.is_empty())?, name));
    let names =
        [uri.scheme_str().unwrap_or_default(), "all"].map(|scheme| format!("{scheme}_proxy"));
    let proxy =
        names.into_iter().flat_map(|name| [name.to_uppercase(), name]).find_map(read_variable);
    let no_proxy = ["no_proxy", "NO_PROXY"].map(String::from).into_iter().find_map(read_variable);
    let is_exempt = is_local(uri)
        || no_proxy
            .is_some_and(|(list, _)| matches_no_proxy(&list, uri.host().unwrap_or_default()));
    let Some((url, name)) = proxy.filter(|_| !is_exempt) else { return Ok(None) };
    match Proxy::new(&url) {
        Ok(proxy) if matches!(proxy.protocol(), ProxyProtocol::Http | ProxyProtocol::Https) => {
            Ok(Some(proxy))
        }
        _ => Err(Error::new(Code::Usage, format!("{name} does not name an HTTP proxy"))
            .hint("write it as `http://proxy.example.com:3128`, or unset it")),
    }
}

pub(crate) fn is_local(uri: &Uri) -> bool {
    matches!(uri.host(), Some("localhost" | "127.0.0.1" | "[::1]"))
}

/// A name in `list` covers its subdomains. An address or a range matches only a host that is written as an address.
fn matches_no_proxy(list: &str, host: &str) -> bool {
    let host = host.trim_matches(['[', ']']).trim_end_matches('.').to_ascii_lowercase();
    let address = host.parse::<IpAddr>().ok();
    list.split([',', ' ', '\t']).any(|entry| match address {
        _ if entry == "*" => true,
        Some(address) => {
            let entry = entry.replace(['[', ']'], "");
            entry.parse() == Ok(address)
                || entry.parse::<IpNet>().is_ok_and(|range| range.contains(&address))
        }
        None => {
            let domain = entry.trim_start_matches('*').trim_matches('.').to_ascii_lowercase();
            !domain.is_empty()
                && host
                    .strip_suffix(&domain)
                    .is_some_and(|labels| labels.is_empty() || labels.ends_with('.'))
        }
    })
}

#[test]
fn no_proxy_matches_subdomains_and_address_ranges() {
    let list = "Corp.Example, .other.example,10.0.0.0/8 192.0.2.7,fd00::/8,,";
    for host in [
        "corp.example",
        "packs.CORP.example.",
        "other.example",
        "a.b.other.example",
        "10.1.2.3",
        "192.0.2.7",
        "[fd00::1]",
    ] {
        assert!(matches_no_proxy(list, host), "{host}");
    }
    for host in
        ["notcorp.example", "corp.example.net", "example", "11.0.0.1", "192.0.2.70", "[fe80::1]"]
    {
        assert!(!matches_no_proxy(list, host), "{host}");
    }
    assert!(matches_no_proxy("*", "any.example"));
}
