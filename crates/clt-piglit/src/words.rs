//! A value, word by word.

use std::ops::Range;

use clt_syntax::{Diagnostic, Span, Text};

use crate::{Result, literal};

/// Where `part`, which is a slice of `whole`, lies in it.
pub fn place(whole: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - whole.as_ptr().addr();
    start..start + part.len()
}

/// piglit takes a keyword in upper case and in lower case.
pub fn is_keyword(word: &str, keyword: &str) -> bool {
    word.eq_ignore_ascii_case(keyword)
}

pub struct Words<'a> {
    text: &'a Text,
    rest: std::str::SplitAsciiWhitespace<'a>,
    /// Empty at the end.
    pub current: &'a str,
    previous: &'a str,
}

impl<'a> Words<'a> {
    pub fn new(text: &'a Text) -> Self {
        let start = &text.as_str()[..0];
        let mut words = Self { text, rest: text.as_str().split_ascii_whitespace(), current: start, previous: start };
        words.advance();
        words
    }

    /// Reads a whole value.
    pub fn all<T>(text: &'a Text, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let mut words = Self::new(text);
        let value = read(&mut words)?;
        if words.current.is_empty() { Ok(value) } else { Err(words.expected("the end of the value")) }
    }

    pub fn advance(&mut self) {
        self.previous = self.current;
        self.current = self.rest.next().unwrap_or(&self.current[self.current.len()..]);
    }

    /// Of the current word.
    pub fn span(&self) -> Span {
        self.text.span(place(self.text.as_str(), self.current))
    }

    /// From `first` to the last word that was taken.
    pub fn since(&self, first: Span) -> Span {
        first.to(self.text.span(place(self.text.as_str(), self.previous)))
    }

    pub fn expected(&self, what: &str) -> Diagnostic {
        let found = if self.current.is_empty() { "nothing".to_owned() } else { format!("`{}`", self.current) };
        Diagnostic::error(self.span(), format!("expected {what}, found {found}"))
    }

    pub fn take<T>(&mut self, what: &str, read: impl FnOnce(&'a str) -> Option<T>) -> Result<T> {
        let value = read(self.current).ok_or_else(|| self.expected(what))?;
        self.advance();
        Ok(value)
    }

    pub fn accept(&mut self, keyword: &str) -> bool {
        let is_there = is_keyword(self.current, keyword);
        if is_there {
            self.advance();
        }
        is_there
    }

    /// Passes over a keyword that must be there.
    pub fn after(&mut self, keyword: &str) -> Result<&mut Self> {
        if self.accept(keyword) { Ok(self) } else { Err(self.expected(&format!("`{keyword}`"))) }
    }

    pub fn one_of(&mut self, keywords: &[&'static str]) -> Result<&'static str> {
        let find = |word| keywords.iter().copied().find(|keyword| is_keyword(word, keyword));
        self.take(&format!("one of {}", keywords.join(", ")), find)
    }

    pub fn count(&mut self) -> Result<usize> {
        self.take("a whole number", literal::count)
    }

    pub fn boolean(&mut self) -> Result<bool> {
        self.take("true, false, 1 or 0", |word| match word {
            "true" | "1" => Some(true),
            "false" | "0" => Some(false),
            _ => None,
        })
    }
}
