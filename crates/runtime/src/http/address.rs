//! Builds an address so that no value can leave its own label, segment or parameter.

use pack_format::text::{self, quoted};
use pack_format::{Code, Error, Result};
use pack_template::{Evaluated, Expression, Part, Segments};
use percent_encoding::percent_decode_str;
use url::Url;

use super::escape;
use crate::Connection;
use crate::stage::{self, Evaluator, faulty};

/// An address or the start of one, or a path.
pub struct Address {
    key: &'static str,
    pieces: Vec<Piece>,
}

enum Piece {
    Text(String),
    /// A connection's `{field}`.
    Field(String),
    Value(Expression),
}

#[derive(PartialEq)]
enum Section {
    Host,
    Path,
    Query,
}

pub struct Builder<'a> {
    pub evaluator: &'a Evaluator<'a>,
    pub connections: &'a [Connection],
    /// An empty `segments` names the whole collection, which only a read may.
    pub is_read: bool,
    pub text: String,
}

impl Address {
    /// What a path is added to.
    pub fn base(key: &'static str, text: &str) -> Result<Self> {
        Self::whole(key, text.trim_end_matches('/'))
    }

    pub fn whole(key: &'static str, text: &str) -> Result<Self> {
        Self::parse(key, text, |text| {
            let mut pieces = Vec::new();
            let rest = text::fields_in(text).fold(text, |rest, field| {
                let (before, after) =
                    rest.split_once(&format!("{{{field}}}")).unwrap_or((rest, ""));
                pieces.extend([Piece::Text(before.into()), Piece::Field(field.into())]);
                after
            });
            pieces.push(Piece::Text(rest.into()));
            pieces
        })
    }

    pub fn path(text: &str) -> Result<Self> {
        Self::parse("http/path", text, |text| vec![Piece::Text(text.into())])
    }

    fn parse(key: &'static str, text: &str, of_text: fn(&str) -> Vec<Piece>) -> Result<Self> {
        let pieces = stage::template(key, text)?.parts.into_iter().flat_map(|part| match part {
            Part::Text(text) => of_text(&text),
            Part::Expression(expression) => vec![Piece::Value(expression)],
        });
        Ok(Self { key, pieces: pieces.collect() })
    }
}

impl Builder<'_> {
    pub fn add(&mut self, Address { key, pieces }: &Address) -> Result<()> {
        for piece in pieces {
            match piece {
                Piece::Text(text) => self.text.push_str(text),
                Piece::Field(name) => {
                    let value = self
                        .connections
                        .iter()
                        .find_map(|connection| connection.visible().get(name));
                    let value = value.ok_or_else(|| {
                        faulty(key, format!("none of the call's connections has `{name}`"))
                    })?;
                    self.add_value(&Evaluated::Json(std::borrow::Cow::Borrowed(value)), true)?;
                }
                Piece::Value(expression) => {
                    let is_owners = self.section() == Section::Host
                        && expression.as_read().is_some_and(|it| it.path[0] == "connections");
                    self.add_value(&self.evaluator.expression(key, expression)?, is_owners)?;
                }
            }
        }
        Ok(())
    }

    /// Only what a connection's owner stored may be more of a host than one label.
    fn add_value(&mut self, value: &Evaluated, is_owners: bool) -> Result<()> {
        let (text, keeps_slashes) =
            (value.text(), matches!(value, Evaluated::Segments(it) if it.is_path));
        let escaped = match self.section() {
            Section::Host => {
                let fits = |c: char| {
                    c.is_ascii_alphanumeric() || c == '-' || is_owners && ".:".contains(c)
                };
                if text.is_empty() || !text.chars().all(fits) {
                    return Err(refused(format!(
                        "{} is not one label of a host's name",
                        quoted(&text)
                    )));
                }
                text.into_owned()
            }
            Section::Path
                if (text.is_empty() || keeps_slashes && text.trim_matches('/').is_empty())
                    && self.text.ends_with('/')
                    && !(keeps_slashes && self.is_read) =>
            {
                return Err(refused("a value in the request's path is empty".into()));
            }
            Section::Path if let Evaluated::Segments(Segments { marks, .. }) = value => {
                let starts = [0].into_iter().chain(marks.iter().map(|at| at + 1));
                let piece = |(start, end): (usize, usize)| {
                    escape(&text[start..end]) + text.get(end..=end).unwrap_or_default()
                };
                starts.zip(marks.iter().copied().chain([text.len()])).map(piece).collect()
            }
            _ => escape(&text),
        };
        self.text.push_str(&escaped);
        Ok(())
    }

    fn section(&self) -> Section {
        match self.text.split_once("://").map_or("", |(_, rest)| rest) {
            rest if rest.contains(['?', '#']) => Section::Query,
            rest if rest.contains('/') => Section::Path,
            _ => Section::Host,
        }
    }

    /// The parser would resolve `.` and `..`, so they are looked for first.
    pub fn finish(self) -> Result<Url> {
        let path = self.text.split(['?', '#']).next().unwrap_or_default();
        let is_dots = |segment: &str| {
            segment.len() <= 6
                && matches!(&*percent_decode_str(segment).decode_utf8_lossy(), "." | "..")
        };
        if path.split('/').any(is_dots) {
            return Err(refused("a segment of the request's path would be `.` or `..`".into()));
        }
        self.text
            .parse()
            .map_err(|cause| faulty("http", format!("the address is not valid: {cause}")))
    }
}

pub fn refused(problem: String) -> Error {
    Error::new(Code::InputInvalid, problem).hint("correct the input")
}
