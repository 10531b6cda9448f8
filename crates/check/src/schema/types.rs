use std::fmt;
use std::ops::{BitAnd, BitOr, Sub};

use serde_json::Value;

/// A set of JSON types, in which a number is an integer or a fraction.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Types(u8);

impl Types {
    pub const NONE: Self = Self(0);
    pub const INTEGER: Self = Self(4);
    pub const FRACTION: Self = Self(8);
    pub const ARRAY: Self = Self(32);
    pub const OBJECT: Self = Self(64);
    pub const SCALARS: Self = Self(31);
    pub const ANY: Self = Self(127);

    const NAMED: [(&str, Self, &str); 8] = [
        ("null", Self(1), "null"),
        ("boolean", Self(2), "a boolean"),
        ("number", Self(12), "a number"),
        ("integer", Self::INTEGER, "an integer"),
        ("", Self::FRACTION, "a fraction"),
        ("string", Self(16), "a string"),
        ("array", Self::ARRAY, "an array"),
        ("object", Self::OBJECT, "an object"),
    ];

    /// What the value of a `type` keyword allows.
    pub fn named(names: &Value) -> Self {
        match names {
            Value::Array(names) => names.iter().map(Self::named).collect(),
            name => Self::NAMED.iter().filter(|it| name == it.0).map(|it| it.1).collect(),
        }
    }

    /// The value of a `type` keyword that allows these, and every number if any.
    pub fn names(self) -> Value {
        Self::NAMED.iter().filter(|it| !it.0.is_empty() && self.has(it.1)).map(|it| it.0).collect()
    }

    pub fn of(value: &Value) -> Self {
        match value {
            Value::Null => Self(1),
            Value::Bool(_) => Self(2),
            Value::Number(n) if n.as_f64().is_some_and(|n| n.fract() != 0.0) => Self::FRACTION,
            Value::Number(_) => Self::INTEGER,
            Value::String(_) => Self(16),
            Value::Array(_) => Self::ARRAY,
            Value::Object(_) => Self::OBJECT,
        }
    }

    /// Whether the two have a type in common.
    pub fn has(self, any_of: Self) -> bool {
        self & any_of != Self::NONE
    }
}

impl BitAnd for Types {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Types {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Sub for Types {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl FromIterator<Self> for Types {
    fn from_iter<I: IntoIterator<Item = Self>>(sets: I) -> Self {
        sets.into_iter().fold(Self::NONE, BitOr::bitor)
    }
}

/// `null or a string`.
impl fmt::Display for Types {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mut rest, mut words) = (*self, Vec::new());
        for (_, types, word) in Self::NAMED {
            if types - rest == Self::NONE {
                words.push(word);
                rest = rest - types;
            }
        }
        match words.split_last() {
            Some((last, others @ [_, ..])) => write!(f, "{} or {last}", others.join(", ")),
            _ => f.write_str(&words.concat()),
        }
    }
}
