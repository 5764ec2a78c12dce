//! Files, and places in them.

use std::ops::Range;
use std::sync::Arc;

use clt_outcome::Excerpt;

/// An index into [`Sources`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FileId(pub u32);

/// A range of bytes in a file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    pub file: FileId,
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn new(file: FileId, bytes: Range<usize>) -> Self {
        Self { file, start: bytes.start as u32, end: bytes.end as u32 }
    }

    /// From the start of this to the end of `last`.
    pub fn to(self, last: Span) -> Span {
        Span { end: last.end.max(self.end), ..self }
    }

    pub fn bytes(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

#[derive(Debug)]
pub struct SourceFile {
    /// The path as messages show it.
    pub name: String,
    pub text: String,
}

impl SourceFile {
    /// The lines that hold the bytes `start..end`, with those bytes marked.
    pub fn excerpt(&self, start: usize, end: usize, label: &str) -> Excerpt {
        let start = self.text.floor_char_boundary(start);
        let end = self.text.ceil_char_boundary(end).max(start);
        let first = self.text[..start].rfind('\n').map_or(0, |at| at + 1);
        let last = self.text[end..].find(['\r', '\n']).map_or(self.text.len(), |at| end + at);
        Excerpt {
            file: self.name.clone(),
            line: 1 + self.text[..first].matches('\n').count(),
            column: 1 + self.text[first..start].chars().count(),
            text: self.text[first..last].to_owned(),
            start: start - first,
            end: end - first,
            label: label.to_owned(),
        }
    }
}

/// The files that the spans of one spec point into.
#[derive(Clone, Debug, Default)]
pub struct Sources(Vec<Arc<SourceFile>>);

impl Sources {
    pub fn add(&mut self, file: Arc<SourceFile>) -> FileId {
        self.0.push(file);
        FileId(self.0.len() as u32 - 1)
    }

    pub fn file(&self, id: FileId) -> &SourceFile {
        &self.0[id.0 as usize]
    }

    /// The text under `span`, as it was written.
    pub fn text(&self, span: Span) -> &str {
        self.file(span.file).text.get(span.bytes()).unwrap_or_default()
    }

    pub fn excerpt(&self, span: Span, label: &str) -> Excerpt {
        self.file(span.file).excerpt(span.start as usize, span.end as usize, label)
    }
}
