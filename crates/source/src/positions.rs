//! From a JSON Pointer or a byte offset to a line and column.

use std::collections::HashMap;

use pack_format::json::{MAX_NESTING, pointer_step};
use saphyr_parser::{Event, Parser};

/// A stretch of one line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Span {
    /// Counts from 1.
    pub line: usize,
    /// Counts characters from 0.
    pub column: usize,
    pub width: usize,
}

impl From<saphyr_parser::Span> for Span {
    fn from(saphyr_parser::Span { start, end }: saphyr_parser::Span) -> Self {
        let width = if start.line() == end.line() {
            end.col().saturating_sub(start.col())
        } else {
            usize::MAX
        };
        Self { line: start.line(), column: start.col(), width: width.max(1) }
    }
}

/// Where each value of a document is. JSON is read as the YAML that it also is.
pub struct Positions(HashMap<String, Place>);

struct Place {
    key: Option<Span>,
    value: Span,
    is_scalar: bool,
}

/// A collection that is being read, with the state of its next member.
enum Open {
    List { pointer: String, next: usize },
    Map { pointer: String, key: Option<(String, Span)> },
}

impl Positions {
    pub fn of(text: &str) -> Self {
        let (mut places, mut open) = (HashMap::new(), Vec::new());
        for (event, span) in Parser::new_from_str(text).map_while(Result::ok) {
            let (pointer, key) = match (&event, open.last_mut()) {
                (Event::SequenceEnd | Event::MappingEnd, _) => {
                    open.pop();
                    continue;
                }
                (Event::StreamStart | Event::DocumentStart(_), _) => continue,
                (Event::DocumentEnd, _) => break,
                (Event::Scalar(name, ..), Some(Open::Map { key: key @ None, .. })) => {
                    *key = Some((pointer_step(name), span.into()));
                    continue;
                }
                (_, Some(Open::Map { pointer, key })) => match key.take() {
                    Some((step, span)) => (format!("{pointer}{step}"), Some(span)),
                    None => break,
                },
                (_, Some(Open::List { pointer, next })) => {
                    (format!("{pointer}/{}", std::mem::replace(next, *next + 1)), None)
                }
                (_, None) => (String::new(), None),
            };
            let is_scalar = matches!(&event, Event::Scalar(text, ..) if !text.is_empty());
            places.insert(pointer.clone(), Place { key, value: span.into(), is_scalar });
            match event {
                _ if open.len() > MAX_NESTING => break,
                Event::SequenceStart(..) => open.push(Open::List { pointer, next: 0 }),
                Event::MappingStart(..) => open.push(Open::Map { pointer, key: None }),
                _ => {}
            }
        }
        Self(places)
    }

    /// A scalar is shown by its value and a collection by its key. What is missing, or comes from an
    /// alias, is shown by the nearest value around it.
    pub fn span(&self, mut pointer: &str, of_key: bool) -> Span {
        loop {
            match (self.0.get(pointer), pointer.rsplit_once('/')) {
                (Some(place), _) => {
                    return place.key.filter(|_| of_key || !place.is_scalar).unwrap_or(place.value);
                }
                (None, Some((parent, _))) => pointer = parent,
                (None, None) => return Span { line: 1, column: 0, width: 1 },
            }
        }
    }
}

/// A text, with the offset at which each line starts.
pub struct Lines<'a> {
    text: &'a str,
    starts: Vec<usize>,
}

impl<'a> Lines<'a> {
    pub fn of(text: &'a str) -> Self {
        let starts =
            [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        Self { text, starts }
    }

    fn line(&self, number: usize) -> Option<&'a str> {
        let start = *self.starts.get(number.checked_sub(1)?)?;
        Some(&self.text[start..self.starts.get(number).map_or(self.text.len(), |next| next - 1)])
    }

    pub fn span_at(&self, offset: usize) -> Span {
        let line = self.starts.partition_point(|start| *start <= offset);
        let before = self.text.get(self.starts[line - 1]..offset).unwrap_or_default();
        Span { line, column: before.chars().count(), width: 1 }
    }

    /// The byte offset at which `span` starts.
    pub fn offset(&self, span: Span) -> Option<usize> {
        let (within, _) = self.line(span.line)?.char_indices().nth(span.column)?;
        Some(self.starts[span.line - 1] + within)
    }

    pub fn excerpt(&self, span: Span) -> Option<[String; 3]> {
        /// A minified file is one long line.
        const MAX_CHARS: usize = 100;
        let mut chars = self.line(span.line)?.chars().skip(span.column.saturating_sub(MAX_CHARS));
        Some(
            [span.column, span.width, MAX_CHARS]
                .map(|count| chars.by_ref().take(count.min(MAX_CHARS)).collect()),
        )
    }
}
