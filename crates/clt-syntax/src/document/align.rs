//! Finds where each character of a decoded scalar was written.

use std::ops::Range;

use crate::{FileId, Text};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Escapes {
    None,
    Backslash,
    /// `''` for `'`.
    DoubledQuote,
}

impl Escapes {
    /// The length of the escape at the start of `raw`.
    fn length(self, raw: &str) -> Option<usize> {
        let mut characters = raw.chars();
        match (self, characters.next()?, characters.next()?) {
            (Self::DoubledQuote, '\'', '\'') => Some(2),
            (Self::Backslash, '\\', 'x') => Some(4),
            (Self::Backslash, '\\', 'u') => Some(6),
            (Self::Backslash, '\\', 'U') => Some(10),
            (Self::Backslash, '\\', other) => Some(1 + other.len_utf8()),
            _ => None,
        }
    }

    fn continues_line(self, raw: &str) -> bool {
        self == Self::Backslash
            && raw.strip_prefix('\\').is_some_and(|rest| rest.trim_start_matches([' ', '\t']).starts_with('\n'))
    }

    /// The length of what `raw` and `decoded` start with alike, up to any escape.
    fn common_start(self, raw: &str, decoded: &str) -> usize {
        let special = match self {
            Self::None => None,
            Self::Backslash => Some(b'\\'),
            Self::DoubledQuote => Some(b'\''),
        };
        let same = raw.bytes().zip(decoded.bytes()).take_while(|(a, b)| a == b && Some(*a) != special).count();
        decoded.floor_char_boundary(same)
    }
}

/// `decoded` was read from the bytes `inside` of `source`. Besides escapes, the two differ only in white space.
pub fn align(mut decoded: &str, source: &str, inside: Range<usize>, file: FileId, escapes: Escapes) -> Text {
    let mut raw = source.get(inside.clone()).unwrap_or_default();
    if raw == decoded {
        return Text::plain(decoded, file, inside.start);
    }
    let mut text = Text::plain("", file, inside.start);
    let mut at = inside.start;
    while let Some(next) = decoded.chars().next() {
        let same = escapes.common_start(raw, decoded);
        let (taken, written) = if same > 0 {
            (same, same)
        } else if escapes.continues_line(raw) {
            (0, raw.len() - raw[1..].trim_ascii_start().len())
        } else if let Some(length) = escapes.length(raw) {
            (next.len_utf8(), raw.floor_char_boundary(length))
        } else if raw.starts_with(|first: char| first.is_ascii_whitespace()) {
            (usize::from(next == ' ' && raw.starts_with('\n')), 1)
        } else {
            (next.len_utf8(), 0)
        };
        if taken > 0 {
            text.push(&decoded[..taken], at..at + written);
        }
        (decoded, raw, at) = (&decoded[taken..], &raw[written..], at + written);
    }
    text
}
