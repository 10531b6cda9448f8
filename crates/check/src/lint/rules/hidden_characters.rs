use pack_format::{Severity, text};

use crate::lint::rule::Place;
use crate::lint::{Check, Example, Report, Rule};

pub const RULE: Rule = Rule {
    name: "hidden_characters",
    severity: Severity::Error,
    reason: "Text holds control, invisible or direction-changing characters. A model would read what \
        a reviewer cannot see.",
    example: Example::action("title: \"Get an item\\u202E\"", "title: Get an item"),
    checks: &[Check::Text { may_have, check }],
};

/// Nearly every document is plain ASCII, where JSON shows a control character as an escape.
fn may_have(compact: &str) -> bool {
    let mut escapes = compact.split('\\').skip(1);
    !compact.is_ascii()
        || compact.contains('\x7f')
        || escapes.any(|it| it.starts_with(['u', 'b', 'f', 'r']))
}

fn check(text: &str, place: Place, report: &mut Report) {
    if let Some((offset, c)) = first_hidden(text) {
        let hint = "remove it; if it is needed as data, write its escape inside a CEL or JavaScript string";
        report.add(
            &place(offset),
            format!("the text holds the hidden character U+{:04X}", u32::from(c)),
            hint,
        );
    }
}

fn first_hidden(text: &str) -> Option<(usize, char)> {
    let is_joiner = |c: char| matches!(c, '\u{200c}' | '\u{200d}' | '\u{fe0e}' | '\u{fe0f}');
    text.char_indices().find(|&(at, c)| match c {
        // Some protocols need a carriage return before each line feed.
        '\r' => !text[at..].starts_with("\r\n"),
        // A joiner has work to do only next to an emoji or a letter of another script. A long run
        // of them can spell a message.
        _ if is_joiner(c) => {
            let mut before = text[..at].chars().rev();
            let follows_ascii = before
                .clone()
                .next()
                .is_none_or(|c| c.is_ascii_alphabetic() || c.is_ascii_whitespace());
            follows_ascii || before.by_ref().take(2).filter(|c| is_joiner(*c)).count() == 2
        }
        _ => text::is_hidden(c),
    })
}
