//! Versions, and the size of a step between two of them.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::text::quoted;
use crate::{Code, Error, Result, serde_as_text};

const MAX_VERSION_CHARS: usize = 64;

/// SemVer without build metadata.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Version(semver::Version);

/// The least step in version that a change needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Level {
    None,
    Patch,
    Minor,
    Major,
}

impl Version {
    pub fn new(major: u64, minor: u64, patch: u64) -> Self {
        Self(semver::Version::new(major, minor, patch))
    }

    pub fn major(&self) -> u64 {
        self.0.major
    }

    pub fn minor(&self) -> u64 {
        self.0.minor
    }

    pub fn is_stable(&self) -> bool {
        self.0.pre.is_empty()
    }

    /// How large a step this version is from `older`. Line 0 is like any other.
    pub fn step_from(&self, older: &Self) -> Level {
        match self {
            _ if self <= older => Level::None,
            _ if self.major() > older.major() => Level::Major,
            _ if self.minor() > older.minor() => Level::Minor,
            _ => Level::Patch,
        }
    }

    /// The next version at `level`, or `None` if the number would overflow. A pre-release stays
    /// one, so that nothing becomes stable by accident: its patch step is `rc.1` to `rc.2`.
    pub fn next(&self, level: Level) -> Option<Self> {
        let semver::Version { major, minor, patch, pre, .. } = &self.0;
        let (mut next, pre) = match level {
            Level::None => return Some(self.clone()),
            Level::Patch if !self.is_stable() => (self.clone(), next_pre_release(pre)?),
            Level::Patch => (Self::new(*major, *minor, patch.checked_add(1)?), pre.clone()),
            Level::Minor => (Self::new(*major, minor.checked_add(1)?, 0), pre.clone()),
            Level::Major => (Self::new(major.checked_add(1)?, 0, 0), pre.clone()),
        };
        next.0.pre = pre;
        Some(next)
    }

    /// These three numbers, with the pre-release label of `other`.
    #[must_use]
    pub fn staged_like(mut self, other: &Self) -> Self {
        self.0.pre = other.0.pre.clone();
        self
    }
}

fn next_pre_release(pre: &semver::Prerelease) -> Option<semver::Prerelease> {
    let (stem, last) = pre.split_at(pre.rfind('.').map_or(0, |dot| dot + 1));
    let next = match last.parse::<u64>() {
        Ok(number) => format!("{stem}{}", number.checked_add(1)?),
        Err(_) => format!("{pre}.1"),
    };
    next.parse().ok()
}

impl FromStr for Version {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let invalid = |problem: &str, hint: &str| {
            Error::new(Code::VersionInvalid, format!("version {} {problem}", quoted(text)))
                .hint(hint)
        };
        if text.len() > MAX_VERSION_CHARS {
            return Err(invalid(
                "is too long",
                &format!("use at most {MAX_VERSION_CHARS} characters"),
            ));
        }
        if text.contains('+') {
            return Err(invalid("has build metadata", "remove the `+` and what follows it"));
        }
        if text.starts_with(['v', 'V']) {
            return Err(invalid("starts with a `v`", "leave the `v` out"));
        }
        if text.bytes().any(|byte| byte.is_ascii_uppercase()) {
            return Err(invalid("has upper-case letters", "write it in lower case"));
        }
        text.parse().map(Self).map_err(|cause| {
            invalid(&format!("is not SemVer ({cause})"), "write three numbers, as in `1.10.0`")
        })
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Level::None => "none",
            Level::Patch => "patch",
            Level::Minor => "minor",
            Level::Major => "major",
        })
    }
}

serde_as_text!(
    Version,
    "a version of three numbers, such as 1.10.0",
    "^(0|[1-9][0-9]*)\\.(0|[1-9][0-9]*)\\.(0|[1-9][0-9]*)(-[0-9a-z.-]+)?$"
);
