//! Decoded text that remembers where in its file each part was written.

use std::ops::Range;
use std::sync::Arc;

use crate::{FileId, Span};

/// Names, each with the text that it stands for in an expression.
pub type Substitutes = Arc<[(Arc<str>, Text)]>;

/// What the parsers read: a value after its quotes, escapes and indentation are gone.
#[derive(Clone, Debug)]
pub struct Text {
    text: String,
    file: FileId,
    /// Offsets in `text` paired with offsets in the file. Of two pairs for one offset, the first is where the
    /// character before it ends, and the last is where the character at it starts.
    origins: Vec<(u32, u32)>,
    substitutes: Option<Substitutes>,
}

impl Text {
    /// Text that stands in `file` from `offset` on, byte for byte.
    pub fn plain(text: impl Into<String>, file: FileId, offset: usize) -> Self {
        Self { text: text.into(), file, origins: vec![(0, offset as u32)], substitutes: None }
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// Has the parsers read each of these names as its text in parentheses.
    pub fn with_substitutes(mut self, substitutes: Substitutes) -> Self {
        self.substitutes = Some(substitutes);
        self
    }

    pub(crate) fn substitutes(&self) -> &[(Arc<str>, Text)] {
        self.substitutes.as_deref().unwrap_or_default()
    }

    /// Appends `text`, which is written as the bytes `written` of the file.
    pub fn push(&mut self, text: &str, written: Range<usize>) {
        self.skip_to(written.start as u32);
        self.text.push_str(text);
        self.anchor(written.end as u32);
    }

    /// Appends a part of another text of the same file.
    pub fn push_part(&mut self, other: &Text, part: Range<usize>) {
        let span = other.span(part.clone());
        self.skip_to(span.start);
        let base = self.text.len() as u32;
        let first = other.origins.partition_point(|origin| origin.0 as usize <= part.start);
        let inside = other.origins[first..].iter().take_while(|origin| (origin.0 as usize) < part.end);
        self.origins.extend(inside.map(|&(at, written)| (at - part.start as u32 + base, written)));
        self.text.push_str(&other.text[part]);
        self.anchor(span.end);
    }

    /// Where in the file the text so far ends.
    fn running_end(&self) -> u32 {
        let (at, written) = self.origins[self.origins.len() - 1];
        written + (self.text.len() as u32 - at)
    }

    /// Records that the text so far ends at `written`.
    fn anchor(&mut self, written: u32) {
        if self.running_end() != written {
            self.origins.push((self.text.len() as u32, written));
        }
    }

    /// Records that what comes next starts at `written`.
    fn skip_to(&mut self, written: u32) {
        let (length, end) = (self.text.len() as u32, self.running_end());
        if end != written {
            if self.origins.last() != Some(&(length, end)) {
                self.origins.push((length, end));
            }
            self.origins.push((length, written));
        }
    }

    /// An empty text at the place of this one's byte `offset`.
    pub fn empty_at(&self, offset: usize) -> Self {
        Self::plain("", self.file, self.start_of(offset) as usize)
    }

    /// The place in the file of some bytes of the text.
    pub fn span(&self, part: Range<usize>) -> Span {
        let start = self.start_of(part.start);
        let end = if part.is_empty() { start } else { self.end_of(part.end).max(start) };
        Span { file: self.file, start, end }
    }

    pub fn whole(&self) -> Span {
        self.span(0..self.text.len())
    }

    fn start_of(&self, offset: usize) -> u32 {
        let next = self.origins.partition_point(|origin| origin.0 as usize <= offset);
        let (at, written) = self.origins[next - 1];
        let running = written + (offset as u32 - at);
        // Pasted text may be longer than what it replaced.
        self.origins.get(next).map_or(running, |origin| running.min(origin.1))
    }

    fn end_of(&self, offset: usize) -> u32 {
        let next = self.origins.partition_point(|origin| (origin.0 as usize) < offset);
        match self.origins.get(next) {
            Some(&(at, written)) if at as usize == offset => written,
            _ => self.start_of(offset),
        }
    }

    pub(crate) fn into_parts(self) -> (String, Vec<(u32, u32)>) {
        (self.text, self.origins)
    }
}
