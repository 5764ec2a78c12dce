//! Makes text from specs and drivers safe to show: no control characters, and a bounded size.

use clt_outcome::counted;

use crate::limits::{BLOCK_LINES, LINE_CHARS};

/// Spells out whatever would steer a terminal, reorder text or break XML. Tabs stay.
pub fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        let reorders = matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if (c.is_control() && c != '\t') || reorders || matches!(c, '\u{fffe}' | '\u{ffff}') {
            escaped.extend(c.escape_default());
        } else {
            escaped.push(c);
        }
    }
    escaped
}

/// The first `chars` characters, escaped.
pub fn head(text: &str, chars: usize) -> String {
    match text.char_indices().nth(chars) {
        Some((cut, _)) => escape(&text[..cut]) + "...",
        None => escape(text),
    }
}

/// The last `chars` characters, escaped.
pub fn tail(text: &str, chars: usize) -> String {
    match text.char_indices().nth_back(chars) {
        Some((cut, c)) => format!("...{}", escape(&text[cut + c.len_utf8()..])),
        None => escape(text),
    }
}

pub fn line(text: &str) -> String {
    head(text, LINE_CHARS)
}

/// Several lines. Of too many, the first and the last are kept: a log's cause is at one end or the other.
pub fn block(text: &str) -> String {
    let lines: Vec<_> = text.trim_end_matches(['\r', '\n']).lines().collect();
    let join = |lines: &[&str]| lines.iter().map(|each| line(each)).collect::<Vec<_>>().join("\n");
    if lines.len() <= BLOCK_LINES {
        return join(&lines);
    }
    let (first, last) = (&lines[..BLOCK_LINES / 2], &lines[lines.len() - BLOCK_LINES / 2..]);
    format!("{}\n... {} left out ...\n{}", join(first), counted(lines.len() - BLOCK_LINES, "line"), join(last))
}

/// Puts `prefix` before each line, and ends the last.
pub fn indent(prefix: &str, text: &str) -> String {
    text.lines().flat_map(|line| [if line.is_empty() { prefix.trim_end() } else { prefix }, line, "\n"]).collect()
}
