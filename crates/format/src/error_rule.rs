//! How a pack classifies a service's errors, for templates and scripts alike.

use serde::{Deserialize, Serialize};

use crate::is_default;

/// Classifies each response for which `when` is true as a failure. Its templates see only `response`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "a mapping with `when` and `cause`")]
pub struct ErrorRule {
    /// A condition on `response`. If it cannot be evaluated, it is false.
    pub when: String,
    pub cause: Cause,
    /// Whether a write may have been carried out. By default `maybe` for an `outage`, and otherwise `none`.
    #[serde(skip_serializing_if = "is_default")]
    pub effect: Option<ErrorEffect>,
    /// Replaces the message that `error` gives.
    #[serde(skip_serializing_if = "is_default")]
    pub message: Option<String>,
    /// The delay that the service asks for, if it is not in a standard header.
    #[serde(skip_serializing_if = "is_default")]
    pub retry_after_seconds: Option<String>,
}

impl ErrorRule {
    /// Returns the keys that take templates, with their values.
    pub fn get_templates(&self) -> impl Iterator<Item = (&'static str, &str)> {
        let optional =
            [("message", &self.message), ("retry_after_seconds", &self.retry_after_seconds)];
        let optional = optional.into_iter().filter_map(|(key, text)| Some((key, text.as_deref()?)));
        [("when", self.when.as_str())].into_iter().chain(optional)
    }
}

/// Why a service failed a request.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    /// Too many requests were sent. A read is retried.
    RateLimit,
    /// The service failed or was unreachable. A read is retried.
    Outage,
    /// The credential is expired, revoked or wrong. An OAuth token is renewed.
    Credential,
    /// The credential is valid, but lacks a permission or a scope.
    Permission,
    /// The request is wrong, and would fail again.
    Request,
}

impl Cause {
    /// Whether the same request may succeed later.
    pub fn is_transient(self) -> bool {
        matches!(self, Self::RateLimit | Self::Outage)
    }
}

/// What became of a write that the service reports as failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum ErrorEffect {
    /// Nothing changed, so the write can be sent again.
    None,
    /// The service may have carried out all or part of it.
    Maybe,
}
