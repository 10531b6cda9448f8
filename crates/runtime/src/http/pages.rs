//! Fetches further pages, and joins their items.

use std::time::Instant;

use pack_format::{Paginate, Result};
use pack_template::{Shape, text_of};
use serde_json::Value;
use url::Url;

use super::Exchange;
use super::request::Draft;
use super::response::Response;
use crate::Request;
use crate::budget::SMALL_BYTES;
use crate::egress::{follow, resolve_link, upstream};
use crate::stage::{Stage, faulty, optional_shape, text_shape};

pub struct Paging {
    kind: pack_format::Paging,
    items: Shape,
    param: Option<String>,
    next: Option<Shape>,
    max_pages: u32,
}

/// Where the next page is.
#[derive(PartialEq)]
enum Next {
    Link(Url),
    Parameter(Value),
}

impl Paging {
    pub fn new(paginate: &Paginate) -> Result<Self> {
        Ok(Self {
            kind: paginate.paging,
            items: text_shape("http/paginate/items", &paginate.items)?,
            param: paginate.param.clone(),
            next: optional_shape("http/paginate/next", paginate.next.as_ref())?,
            max_pages: paginate
                .max_pages
                .unwrap_or(Paginate::DEFAULT_PAGES)
                .min(Paginate::MAX_PAGES),
        })
    }

    /// The last page's response, with `items` from all of them, and `next` if there are more.
    pub(super) async fn fetch_all(
        &self,
        exchange: Exchange<'_>,
        mut draft: Draft<'_>,
        mut request: Request,
    ) -> Result<Response> {
        let Exchange { stage, egress, .. } = exchange;
        let (mut items, mut bytes, mut values, mut visited) = (Vec::new(), 0, 0, Vec::new());
        loop {
            let (began, is_link) = (Instant::now(), matches!(visited.last(), Some(Next::Link(_))));
            let mut response =
                exchange.fetch(request.clone(), is_link).await.map_err(|mut error| {
                    error.details.page = (!visited.is_empty()).then_some(visited.len() as u8 + 1);
                    error
                })?;
            let read_page = || {
                let found = self.items_of(&response, stage)?;
                self.next_after(&response, found.len(), stage, &mut draft).map(|next| (found, next))
            };
            let (found, next) = egress.budget.run(read_page).await?;
            // A scrolling cursor stays the same, and ends with an empty page.
            let next = next.filter(|next| !found.is_empty() || !visited.contains(next));
            items.extend(found);
            values += response.values;
            bytes += response.reply.body.len();
            if next.as_ref().is_some_and(|next| visited.contains(next)) {
                return Err(upstream("the service's pages go round in a circle".into()));
            }
            // Another page like the last must fit, with as much again to spare for time.
            let has_room = visited.len() + 1 < self.max_pages as usize
                && bytes + response.reply.body.len() <= egress.limits.reply_bytes
                && values + response.values <= egress.limits.reply_values
                && Instant::now() + 2 * began.elapsed() < egress.deadline;
            match next {
                Some(next) if has_room => {
                    request = self.request_for(&next, request, &mut draft)?;
                    visited.push(next);
                }
                next => {
                    response.seen["items"] = items.into();
                    response.seen["next"] = next.map_or(Value::Null, |next| self.resumption(next));
                    response.is_large = bytes > SMALL_BYTES;
                    return Ok(response);
                }
            }
        }
    }

    fn items_of(&self, response: &Response, stage: &Stage) -> Result<Vec<Value>> {
        const KEY: &str = "http/paginate/items";
        match response.evaluate(stage, KEY, &self.items)? {
            Some(Value::Array(items)) => Ok(items),
            None | Some(Value::Null) => Ok(Vec::new()),
            Some(_) => Err(faulty(KEY, "it must give a list")),
        }
    }

    fn next_after(
        &self,
        response: &Response,
        count: usize,
        stage: &Stage,
        draft: &mut Draft,
    ) -> Result<Option<Next>> {
        use pack_format::Paging::{Cursor, Link, Offset, Page};
        let given = self
            .next
            .as_ref()
            .map(|next| response.evaluate(stage, "http/paginate/next", next))
            .transpose()?;
        let given = match given.map(Option::unwrap_or_default) {
            Some(end) if end.is_null() || end == false || end == "" => return Ok(None),
            given => given.filter(|value| *value != true),
        };
        let mut counted = |first: u64, step: usize| -> Result<_> {
            let present = text_of(draft.parameter(self.param()?)).parse().unwrap_or(first);
            Ok((count > 0).then(|| Next::Parameter(present.saturating_add(step as u64).into())))
        };
        match (self.kind, given) {
            (Link, given) => {
                let link = given
                    .as_ref()
                    .and_then(Value::as_str)
                    .or_else(|| next_link(response.seen["headers"]["link"].as_str()?));
                let url = link.map(|link| {
                    resolve_link(&response.url, link)
                        .map_err(|_| upstream("the link to the next page is not an address".into()))
                });
                Ok(url.transpose()?.map(Next::Link))
            }
            (_, Some(value)) => Ok(Some(Next::Parameter(value))),
            (Cursor, None) => Err(faulty("http/paginate/next", "it must give the next cursor")),
            (Offset, None) => counted(0, count),
            (Page, None) => counted(1, 1),
        }
    }

    fn request_for(&self, next: &Next, last: Request, draft: &mut Draft) -> Result<Request> {
        match next {
            Next::Link(url) => Ok(follow(last, url.clone())),
            Next::Parameter(value) => {
                *draft.parameter(self.param()?) = value.clone();
                draft.request()
            }
        }
    }

    /// What the caller passes to go on: the parameter's value or, for a link with no `param`, its address.
    fn resumption(&self, next: Next) -> Value {
        match next {
            Next::Parameter(value) => value,
            Next::Link(url) => {
                let named = url.query_pairs().find(|(name, _)| self.param.as_deref() == Some(name));
                named.map_or_else(|| url.as_str().into(), |(_, value)| value.into())
            }
        }
    }

    fn param(&self) -> Result<&str> {
        self.param.as_deref().ok_or_else(|| faulty("http/paginate", "it needs `param`"))
    }
}

/// The target of `rel="next"` in a `Link` header (RFC 8288).
fn next_link(header: &str) -> Option<&str> {
    header.split('<').skip(1).find_map(|link| {
        let (target, parameters) = link.split_once('>')?;
        let mut parameters =
            parameters.split([';', ',']).filter_map(|parameter| parameter.split_once('='));
        let (_, relations) =
            parameters.find(|(name, _)| name.trim().eq_ignore_ascii_case("rel"))?;
        relations
            .split(['"', ' '])
            .any(|relation| relation.eq_ignore_ascii_case("next"))
            .then_some(target)
    })
}
