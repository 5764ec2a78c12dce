//! A program's declarations as plain C, for the grammar.
//!
//! OpenCL's own words and attributes become blanks, and bodies are set aside: a block, a vendor's syntax or a mistake
//! in one function then hides no other.

use std::collections::HashMap;
use std::ops::Range;

const OPENCL_WORDS: [&str; 10] =
    ["kernel", "global", "local", "constant", "private", "generic", "read_only", "write_only", "read_write", "pipe"];

#[derive(Default)]
pub struct Outline {
    pub plain: String,
    /// The same bytes, with nothing blanked.
    whole: String,
    /// The tokens of each function's body, by the place of its brace.
    pub bodies: HashMap<usize, Vec<Box<str>>>,
    /// What no compiler will take either.
    pub errors: Vec<String>,
}

/// The number of tokens up to the partner of the first bracket, or of all if it has none.
pub fn bracketed(tokens: &[Box<str>], [open, close]: [&str; 2]) -> usize {
    let mut depth = 0usize;
    let closes = |token: &str| {
        depth += usize::from(token == open);
        token == close && (depth = depth.saturating_sub(1), depth == 0).1
    };
    tokens.iter().map(|it| &**it).position(closes).map_or(tokens.len(), |at| at + 1)
}

impl Outline {
    pub fn of(mut tokens: &[Box<str>]) -> Self {
        let (mut outline, mut previous, mut called) = (Self::default(), "", "");
        while let Some(token) = tokens.first().map(|it| &**it) {
            let length = match (previous, token) {
                (")" | "=", "{") => bracketed(tokens, ["{", "}"]),
                (_, "__attribute__" | "__attribute") => bracketed(tokens, ["(", ")"]),
                _ => 1,
            };
            let (taken, rest) = tokens.split_at(length);
            tokens = rest;
            called = if token == "(" { previous } else { called };
            if previous == ")" && token.trim_start_matches("__") == "kernel" {
                outline.errors.push(format!("`{called}` is used like a macro, but nothing defines it"));
                outline.push(";", true);
                previous = ";";
            }
            if token == "{" && length > 1 {
                let count = |brace| taken.iter().filter(|it| &***it == brace).count();
                outline.errors.extend((count("{") > count("}")).then(|| "a `{` is never closed".to_owned()));
                outline.bodies.extend((previous == ")").then(|| (outline.plain.len(), taken.to_vec())));
                outline.push("{ }", true);
                previous = "}";
            } else if length > 1 {
                outline.push(&taken.join(" "), taken.iter().any(|it| it.contains("reqd_work_group_size")));
            } else if OPENCL_WORDS.contains(&token.trim_start_matches("__")) {
                outline.push(token, false);
            } else {
                outline.push(token, true);
                previous = token;
            }
        }
        outline
    }

    fn push(&mut self, text: &str, is_shown: bool) {
        self.whole.extend([text, " "]);
        self.plain.push_str(if is_shown { text } else { "" });
        self.plain.extend(std::iter::repeat_n(' ', self.whole.len() - self.plain.len()));
    }

    /// The words in these bytes and in the blanks before them, without their underscores.
    pub fn words(&self, bytes: Range<usize>) -> impl Iterator<Item = &str> {
        let start = self.plain.get(..bytes.start).map_or(bytes.start, |before| before.trim_end().len());
        let words = self.whole.get(start..bytes.end).unwrap_or_default().split(' ');
        words.map(|word| if word.starts_with("__") { word.trim_matches('_') } else { word })
    }

    /// These bytes with the blanks after them.
    pub fn with_blanks(&self, bytes: Range<usize>) -> Range<usize> {
        bytes.start..self.plain.get(bytes.end..).map_or(bytes.end, |after| self.plain.len() - after.trim_start().len())
    }
}
