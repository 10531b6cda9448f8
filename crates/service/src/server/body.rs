//! Holds a request's body to a least pace, and all bodies together to a size, whoever reads them.

use std::pin::Pin;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock, Weak};
use std::task::{Context, Poll};
use std::time::Duration;

use axum::body::{Body, HttpBody};
use axum::extract::Request;
use bytes::Bytes;
use hyper::body::{Frame, SizeHint};
use pack_format::{Code, Error};
use tokio::time::{Instant, Sleep};

use super::Watch;
use crate::ApiError;

const LEAST_BYTES_A_SECOND: f64 = 16384.0;

/// What one request holds. It is given back when the request has been answered.
pub struct Account {
    watch: Arc<Watch>,
    bytes: AtomicUsize,
    refusal: OnceLock<Error>,
}

struct Guarded {
    body: Body,
    account: Arc<Account>,
    /// How long the client may yet keep us waiting. What it sends earns more, up to the server's patience.
    allowance: Duration,
    waiting: Option<Pin<Box<Sleep>>>,
}

/// A request extension, for a route that discards part of the body.
#[derive(Clone)]
pub struct Upload(Weak<Account>);

impl Upload {
    /// Stops counting the bytes received so far against the server's limit.
    pub fn discard_received(&self) {
        if let Some(account) = self.0.upgrade() {
            let bytes = account.bytes.swap(0, Ordering::Relaxed);
            account.watch.bytes_held.fetch_sub(bytes, Ordering::Relaxed);
        }
    }
}

pub fn guarded(request: Request, watch: &Arc<Watch>) -> (Request, Option<Arc<Account>>) {
    if request.body().is_end_stream() {
        return (request, None);
    }
    let account = Arc::new(Account {
        watch: watch.clone(),
        bytes: AtomicUsize::new(0),
        refusal: OnceLock::new(),
    });
    let guard = |body| {
        Body::new(Guarded {
            body,
            account: account.clone(),
            allowance: watch.traffic.patience,
            waiting: None,
        })
    };
    let mut request = request.map(guard);
    request.extensions_mut().insert(Upload(Arc::downgrade(&account)));
    (request, Some(account))
}

impl Account {
    /// It takes the place of whatever the route made of a body that broke off.
    pub fn refusal(&self) -> Option<ApiError> {
        self.refusal.get().cloned().map(ApiError::from)
    }

    fn refuse(&self, error: Error) -> Poll<Option<Result<Frame<Bytes>, axum::Error>>> {
        Poll::Ready(Some(Err(axum::Error::new(self.refusal.get_or_init(|| error).clone()))))
    }
}

impl Drop for Account {
    fn drop(&mut self) {
        self.watch.bytes_held.fetch_sub(*self.bytes.get_mut(), Ordering::Relaxed);
    }
}

impl HttpBody for Guarded {
    type Data = Bytes;
    type Error = axum::Error;

    fn poll_frame(
        self: Pin<&mut Self>,
        context: &mut Context,
    ) -> Poll<Option<Result<Frame<Bytes>, axum::Error>>> {
        let Self { body, account, allowance, waiting } = self.get_mut();
        let Poll::Ready(frame) = Pin::new(body).poll_frame(context) else {
            let timer = waiting.get_or_insert_with(|| Box::pin(tokio::time::sleep(*allowance)));
            std::task::ready!(timer.as_mut().poll(context));
            return account.refuse(
                Error::new(Code::TimedOut, "the request's body comes too slowly")
                    .hint("send it again"),
            );
        };
        if let Some(Err(_)) = frame {
            return account.refuse(
                Error::new(Code::RequestInvalid, "the request's body breaks off, or is malformed")
                    .hint("send it again"),
            );
        }
        let (size, Watch { traffic, bytes_held, .. }) = (
            frame.iter().flatten().filter_map(Frame::data_ref).map(Bytes::len).sum(),
            &*account.watch,
        );
        let left = waiting.take().map_or(*allowance, |timer| timer.deadline() - Instant::now());
        *allowance = traffic
            .patience
            .min(left + Duration::from_secs_f64(size as f64 / LEAST_BYTES_A_SECOND));
        account.bytes.fetch_add(size, Ordering::Relaxed);
        if bytes_held.fetch_add(size, Ordering::Relaxed) + size > traffic.body_bytes && size > 0 {
            let error = Error::server_busy("the server is receiving all that it can hold")
                .hint("try again");
            return account.refuse(error);
        }
        Poll::Ready(frame)
    }

    fn size_hint(&self) -> SizeHint {
        self.body.size_hint()
    }
}
