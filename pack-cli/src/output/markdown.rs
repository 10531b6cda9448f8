/// A message as inline Markdown. What it has in backticks stays code, and nothing else is markup.
pub fn inline(message: &str) -> String {
    let message = super::visible(message);
    let (mut markdown, pieces) = (String::new(), Vec::from_iter(message.split('`')));
    for (at, piece) in pieces.iter().enumerate() {
        let is_code = at % 2 == 1 && at + 1 < pieces.len();
        if is_code && !piece.is_empty() {
            // Two spans that touch would read as one longer fence.
            let gap = if markdown.ends_with('`') { " " } else { "" };
            markdown += &format!("{gap}`{piece}`");
            continue;
        }
        for c in piece.chars() {
            match c {
                // A backslash does not stop a mention from notifying someone.
                '@' => markdown += "@<!-- -->",
                '\\' | '*' | '_' | '[' | ']' | '<' | '>' | '&' | '|' | '~' | '$' | '#' => {
                    markdown.extend(['\\', c])
                }
                _ => markdown.push(c),
            }
        }
    }
    markdown
}
