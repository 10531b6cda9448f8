//! Finds where an expression ends.

/// Splits at the `}}` that closes an expression, passing over those in its maps and strings.
pub fn at_close(text: &str) -> Option<(&str, &str)> {
    let bytes = text.as_bytes();
    let (mut at, mut open_braces) = (0, 0_usize);
    loop {
        match bytes.get(at..)? {
            [] => return None,
            [b'}', b'}', ..] if open_braces == 0 => return Some((&text[..at], &text[at + 2..])),
            [b'}', ..] => open_braces = open_braces.saturating_sub(1),
            [b'{', ..] => open_braces += 1,
            [b'"' | b'\'', ..] => at = string_end(bytes, at)? - 1,
            _ => {}
        }
        at += 1;
    }
}

/// The position after the CEL string whose opening quote is at `start`.
fn string_end(bytes: &[u8], start: usize) -> Option<usize> {
    let is_raw = matches!(bytes[..start], [.., b'r' | b'R']);
    let triple = [bytes[start]; 3];
    let quote = &triple[..if bytes[start..].starts_with(&triple) { 3 } else { 1 }];
    let mut at = start + quote.len();
    while !bytes.get(at..)?.starts_with(quote) {
        at += if *bytes.get(at)? == b'\\' && !is_raw { 2 } else { 1 };
    }
    Some(at + quote.len())
}
