//! From a line and column of a program to the place where the user wrote it.

use clt_eval::Host;
use clt_outcome::Excerpt;
use clt_spec::Program;
use clt_syntax::ast::{Part, Template};
use clt_syntax::{Diagnostic, SourceFile, Span};

use crate::frame::Frame;

/// As compilers count: from 1, and the column in bytes.
pub struct Position<'a> {
    pub line: usize,
    pub column: usize,
    pub label: &'a str,
}

pub enum Place {
    InSpec(Span, String),
    InFile(Excerpt),
}

impl Position<'_> {
    /// The bytes of the word or sign that it points at.
    fn bytes_in(&self, code: &str) -> Option<(usize, usize)> {
        let line = code.split_inclusive('\n').nth(self.line.checked_sub(1)?)?;
        let before: usize = code.split_inclusive('\n').take(self.line - 1).map(str::len).sum();
        let start = self.column.saturating_sub(1).min(line.trim_end().len());
        let word = line.as_bytes()[start..].iter().take_while(|byte| byte.is_ascii_alphanumeric() || **byte == b'_');
        Some((before + start, word.count().max(1)))
    }
}

/// An error at these places, and at `fallback` if none of them is in the spec.
pub fn pointing_at(title: &str, places: Vec<Place>, fallback: Span) -> Diagnostic {
    let (mut spans, mut excerpts) = (Vec::new(), Vec::new());
    for place in places {
        match place {
            Place::InSpec(span, label) => spans.push((span, label)),
            Place::InFile(excerpt) => excerpts.push(excerpt),
        }
    }
    let mut spans = spans.into_iter();
    let (span, label) = spans.next().unwrap_or((fallback, String::new()));
    let diagnostic = spans.fold(Diagnostic::error(span, title).label(label), |it, (span, label)| it.also(span, label));
    excerpts.into_iter().fold(diagnostic, Diagnostic::excerpt)
}

/// In the case's `source` or `source_file`.
pub fn place_in_program(frame: &Frame, position: &Position, span: Span) -> Option<Place> {
    match frame.case().program.as_ref()? {
        Program::Source(text) => place_in_text(frame, text, position),
        Program::SourceFile(name) => place_in_file(frame, &frame.evaluate(|it| it.text(name)).ok()??, position, span),
        Program::IlFile(_) => None,
    }
}

pub fn place_in_file(frame: &Frame, name: &str, position: &Position, span: Span) -> Option<Place> {
    let text = String::from_utf8_lossy(&frame.read_file(name, span).ok()?).into_owned();
    let (start, length) = position.bytes_in(&text)?;
    let spec = std::path::Path::new(&frame.case().sources.file(span.file).name);
    let name = spec.with_file_name(name.trim_start_matches("./")).display().to_string();
    Some(Place::InFile(SourceFile { name, text }.excerpt(start, start + length, position.label)))
}

pub fn place_in_text(frame: &Frame, source: &Template, position: &Position) -> Option<Place> {
    let inner = frame.defining("source", source.span).ok()?;
    let (mut offset, length) = position.bytes_in(&inner.evaluate(|it| it.text(source)).ok()??)?;
    let place = |span| Some(Place::InSpec(span, position.label.to_owned()));
    for part in source.parts.iter() {
        match part {
            Part::Literal { text, .. } if offset >= text.len() => offset -= text.len(),
            Part::Literal { origins, .. } => {
                let (in_text, in_file) = origins.iter().rfind(|(in_text, _)| *in_text as usize <= offset)?;
                let start = in_file + (offset as u32 - in_text);
                return place(Span { file: source.span.file, start, end: start + length as u32 });
            }
            Part::Insert(expr) => match offset.checked_sub(inner.evaluate(|it| it.insert(expr)).ok()??.len()) {
                Some(rest) => offset = rest,
                None => return place(expr.span),
            },
        }
    }
    None
}
