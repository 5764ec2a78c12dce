//! Text as C strings and comments, in which it must stay text, and code as lines.

use std::fmt::Write;

const WIDTH: usize = 120;
pub const INDENT: &str = "    ";

/// One literal. It holds only printable ASCII, and no trigraph.
pub fn string(text: impl AsRef<[u8]>) -> String {
    let mut literal = String::from('"');
    for &byte in text.as_ref() {
        match byte {
            b'\n' => literal.push_str("\\n"),
            b'\t' => literal.push_str("\\t"),
            b'?' if literal.ends_with('?') => literal.push_str("\\?"),
            b'"' | b'\\' => literal.extend(['\\', byte.into()]),
            b' '..=b'~' => literal.push(byte.into()),
            _ => write!(literal, "\\{byte:03o}").expect("a String takes any text"),
        }
    }
    literal + "\""
}

/// A literal for each line of the text, each on a line of its own.
pub fn string_lines(text: &[u8]) -> String {
    match text.split_inclusive(|byte| *byte == b'\n').collect::<Vec<_>>()[..] {
        [] | [_] => format!(" {}", string(text)),
        ref lines => lines.iter().map(|line| format!("\n{INDENT}{}", string(line))).collect(),
    }
}

/// One line that can stand inside `/* */`.
pub fn commentary(text: &str) -> String {
    let is_bidirectional = |letter| matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let words = text.split(|letter: char| letter.is_whitespace() || letter.is_control() || is_bidirectional(letter));
    let line = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
    let line = line.replace("*/", "* /").replace("/*", "/ *").replace("??", "? ?").replace("??", "? ?");
    // At the end of a line, it would join the next one.
    if line.ends_with('\\') { line + "." } else { line }
}

/// Lines of at most the usual width, where the words allow it.
pub fn paragraph(text: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in commentary(text).split(' ') {
        match lines.last_mut().filter(|line| line.len() + word.len() < WIDTH - 12 || line.ends_with('\\')) {
            Some(line) => line.extend([" ", word]),
            None => lines.push(word.to_owned()),
        }
    }
    lines
}

pub fn comment(text: &str) -> String {
    format!("/* {} */", paragraph(text).join("\n * "))
}

/// The stretches of code that are outside literals and comments, with their offsets.
fn stretches(code: &str) -> Vec<(usize, &str)> {
    let (mut found, mut start, mut at, bytes) = (Vec::new(), 0, 0, code.as_bytes());
    while at < bytes.len() {
        let end = match bytes[at] {
            quote @ (b'"' | b'\'') => {
                let mut end = at + 1;
                while end < bytes.len() && bytes[end] != quote {
                    end += 1 + usize::from(bytes[end] == b'\\');
                }
                end + 1
            }
            b'/' if bytes.get(at + 1) == Some(&b'*') => code[at + 2..].find("*/").map_or(bytes.len(), |n| at + n + 4),
            _ => {
                at += 1;
                continue;
            }
        };
        found.push((start, &code[start..at]));
        (start, at) = (end.min(bytes.len()), end);
    }
    found.push((start, &code[start..]));
    found
}

/// Without the names of fields.
pub fn identifiers(code: &str) -> impl Iterator<Item = &str> {
    let is_separator = |letter: char| !letter.is_ascii_alphanumeric() && letter != '_';
    let words = stretches(code).into_iter().flat_map(move |(_, stretch)| stretch.split(is_separator));
    words.filter(move |word| {
        let before = &code[..word.as_ptr().addr() - code.as_ptr().addr()];
        word.starts_with(|first: char| !first.is_ascii_digit()) && !before.ends_with('.') && !before.ends_with("->")
    })
}

/// Breaks long lines after commas, semicolons and logical operators.
pub fn wrapped(code: &str) -> String {
    let mut breaks = Vec::new();
    for (start, stretch) in stretches(code) {
        let spaces = stretch.match_indices(' ').map(|(at, _)| at);
        let is_break = |at: &usize| [",", ";", "&&", "||"].iter().any(|sign| stretch[..*at].ends_with(sign));
        breaks.extend(spaces.filter(is_break).map(|at| start + at));
    }
    let (mut out, mut start) = (String::with_capacity(code.len()), 0);
    for line in code.split_inclusive('\n') {
        let end = start + line.len();
        let deeper = " ".repeat(line.len() - line.trim_start_matches(' ').len() + 2 * INDENT.len());
        let (mut room, mut own) = (WIDTH, &breaks[breaks.partition_point(|at| *at < start)..]);
        own = &own[..own.partition_point(|at| *at < end)];
        while end - start > room + 1 && !own.is_empty() {
            let taken = own.partition_point(|at| at - start <= room).max(1);
            out.extend([&code[start..own[taken - 1]], "\n", &deeper]);
            (start, own, room) = (own[taken - 1] + 1, &own[taken..], WIDTH.saturating_sub(deeper.len()));
        }
        out.push_str(&code[start..end]);
        start = end;
    }
    out
}

#[cfg(test)]
mod tests {
    use super::{comment, identifiers, string, wrapped};

    #[test]
    fn a_string_keeps_every_byte_and_starts_nothing() {
        assert_eq!(string("a\"\\\n??/\x00001é"), r#""a\"\\\n?\?/\000001\303\251""#);
    }

    #[test]
    fn a_comment_cannot_end_early() {
        assert_eq!(comment("*/ x /*/\n???/ \\"), "/* * / x / * / ? ? ?/ \\. */");
    }

    #[test]
    fn strings_and_comments_hold_no_identifiers_and_are_never_broken() {
        let code = format!("f(a, \"{}\\\" b\", /* c, */ 0x1u, '\"', d);", "x, ".repeat(50));
        assert_eq!(identifiers(&code).collect::<Vec<_>>(), ["f", "a", "d"]);
        assert_eq!(wrapped(&code).lines().map(|line| &line.trim()[..2]).collect::<Vec<_>>(), ["f(", "\"x", "/*"]);
    }
}
