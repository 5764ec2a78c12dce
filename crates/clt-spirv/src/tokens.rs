//! Words, strings and `=`, without the comments.

use std::ops::Range;

use crate::Mistake;

#[derive(Clone)]
pub(crate) struct Token<'a> {
    /// As written, a string with its quotes.
    pub(crate) text: &'a str,
    pub(crate) range: Range<usize>,
}

impl Token<'_> {
    pub(crate) fn is_opcode(&self) -> bool {
        self.text.strip_prefix("Op").is_some_and(|rest| rest.starts_with(|first: char| first.is_ascii_uppercase()))
    }

    /// A backslash stands for the character after it, whatever that is.
    pub(crate) fn string(&self) -> Option<String> {
        let mut letters = self.text.strip_prefix('"')?.strip_suffix('"')?.chars();
        Some(
            std::iter::from_fn(|| letters.next().and_then(|it| if it == '\\' { letters.next() } else { Some(it) }))
                .collect(),
        )
    }
}

pub(crate) fn split(text: &str) -> Result<Vec<Token<'_>>, Mistake> {
    let is_space = |letter: char| letter.is_whitespace() || letter == '\u{feff}';
    let (mut tokens, mut rest) = (Vec::new(), text);
    loop {
        rest = rest.trim_start_matches(is_space);
        let start = text.len() - rest.len();
        let length = match rest.chars().next() {
            None => return Ok(tokens),
            Some(';') => {
                rest = &rest[rest.find('\n').unwrap_or(rest.len())..];
                continue;
            }
            Some('=') => 1,
            Some('"') => string_length(rest)
                .ok_or_else(|| Mistake::new(&(start..start + 1), "this string never ends", "close it with `\"`"))?,
            Some(_) => rest.find(|letter| is_space(letter) || ";=\"".contains(letter)).unwrap_or(rest.len()),
        };
        tokens.push(Token { text: &rest[..length], range: start..start + length });
        rest = &rest[length..];
    }
}

fn string_length(text: &str) -> Option<usize> {
    let mut escaped = true;
    let closing = text.bytes().position(|byte| {
        let closes = byte == b'"' && !escaped;
        escaped = byte == b'\\' && !escaped;
        closes
    });
    closing.map(|at| at + 1)
}
