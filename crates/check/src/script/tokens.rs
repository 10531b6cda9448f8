//! Tells a script's strings from its code and comments. The engine parses, but gives no tree.

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// A word, one character of punctuation, or `${`.
    Code,
    /// What stands between a string's quotes, or one stretch of a template.
    Text,
    Regex,
}

pub struct Token<'a> {
    pub kind: Kind,
    pub offset: usize,
    pub text: &'a str,
}

pub fn of(script: &str) -> Vec<Token<'_>> {
    let (mut tokens, mut at) = (Vec::<Token>::new(), 0);
    // For each open brace, whether it is a template's.
    let mut braces = Vec::new();
    while let Some(first) = script[at..].chars().next() {
        let rest = &script[at..];
        let resumes_template = first == '}' && braces.pop() == Some(true);
        let (kind, inner, length) = match first {
            _ if first.is_whitespace() => (None, 0..0, first.len_utf8()),
            '/' if rest.starts_with("//") => (None, 0..0, rest.find('\n').unwrap_or(rest.len())),
            '/' if rest.starts_with("/*") => {
                (None, 0..0, rest[2..].find("*/").map_or(rest.len(), |end| end + 4))
            }
            '/' if tokens.last().is_none_or(expects_value) => quoted(Kind::Regex, rest, "/"),
            '"' | '\'' => quoted(Kind::Text, rest, &rest[..1]),
            _ if first == '`' || resumes_template => quoted(Kind::Text, rest, "`"),
            '$' if rest.starts_with("${") => (Some(Kind::Code), 0..2, 2),
            _ => {
                let word = rest.find(|c| !is_word(c)).unwrap_or(rest.len()).max(first.len_utf8());
                (Some(Kind::Code), 0..word, word)
            }
        };
        let text = &rest[inner.clone()];
        if kind == Some(Kind::Code) && text.ends_with('{') {
            braces.push(text == "${");
        }
        tokens.extend(kind.map(|kind| Token { kind, offset: at + inner.start, text }));
        at += length;
    }
    tokens
}

fn is_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '$'
}

/// Whether a `/` after this token starts a regular expression, and is no division.
fn expects_value(last: &Token) -> bool {
    const KEYWORDS: [&str; 8] = ["return", "typeof", "case", "in", "of", "else", "await", "yield"];
    let ends_value = last.text.ends_with(|c| is_word(c) || ")]}".contains(c));
    last.kind == Kind::Code && (!ends_value || KEYWORDS.contains(&last.text))
}

/// A literal that starts at the first byte of `rest`: its kind, its contents and its whole length.
/// A template stops short of a `${`.
fn quoted(kind: Kind, rest: &str, close: &str) -> (Option<Kind>, std::ops::Range<usize>, usize) {
    let (mut chars, mut in_class) = (rest.char_indices().skip(1), false);
    while let Some((at, c)) = chars.next() {
        match c {
            '\\' => _ = chars.next(),
            '[' | ']' if kind == Kind::Regex => in_class = c == '[',
            '$' if close == "`" && rest[at..].starts_with("${") => return (Some(kind), 1..at, at),
            '\n' if close != "`" => return (Some(kind), 1..at, at),
            _ if !in_class && rest[at..].starts_with(close) => return (Some(kind), 1..at, at + 1),
            _ => {}
        }
    }
    (Some(kind), 1..rest.len(), rest.len())
}
