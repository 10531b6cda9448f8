//! `GET /metrics`, in the OpenMetrics text format.

use axum::response::{IntoResponse, Response};
use prometheus_client::encoding::text::encode;
use prometheus_client::encoding::{EncodeLabelSet, EncodeLabelValue, LabelValueEncoder};
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::ConstGauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;
use std::time::Duration;

use crate::{PRIVATE, headers};

#[derive(Clone)]
pub struct Requests(Family<Labels, Histogram, fn() -> Histogram>);

#[derive(Clone, Debug, PartialEq, Eq, Hash, EncodeLabelSet)]
struct Labels {
    route: Route,
    status: u16,
}

/// The route's pattern, never the path that was asked for, of which there is no end.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Route(Box<str>);

impl EncodeLabelValue for Route {
    fn encode(&self, encoder: &mut LabelValueEncoder) -> std::fmt::Result {
        (&*self.0).encode(encoder)
    }
}

impl Default for Requests {
    fn default() -> Self {
        Self(Family::new_with_constructor(|| Histogram::new(exponential_buckets(0.000_25, 4.0, 9))))
    }
}

impl Requests {
    pub(crate) fn record(&self, route: &str, status: u16, time: Duration) {
        self.0
            .get_or_create(&Labels { route: Route(route.into()), status })
            .observe(time.as_secs_f64());
    }
    /// `gauges` have a name, a meaning and a value.
    pub fn with(&self, gauges: &[(&str, &str, u64)]) -> Registry {
        let mut metrics = Registry::with_prefix("b3pack");
        metrics.register(
            "http_request_duration_seconds",
            "The time to answer a request",
            self.0.clone(),
        );
        gauges
            .iter()
            .for_each(|&(name, help, value)| metrics.register(name, help, ConstGauge::new(value)));
        metrics
    }
}

/// Counters that differ in the value of one label.
pub struct LabelledCounter {
    label: &'static str,
    family: Family<[(&'static str, &'static str); 1], Counter>,
}

impl LabelledCounter {
    pub fn new(label: &'static str) -> Self {
        Self { label, family: Family::default() }
    }

    pub fn increment(&self, value: &'static str) {
        self.family.get_or_create(&[(self.label, value)]).inc();
    }

    pub fn register(&self, metrics: &mut Registry, name: &str, help: &str) {
        metrics.register(name, help, self.family.clone());
    }
}

pub fn reply(metrics: &Registry) -> Response {
    let mut text = String::new();
    _ = encode(&mut text, metrics);
    (headers("application/openmetrics-text; version=1.0.0; charset=utf-8", PRIVATE), text)
        .into_response()
}
