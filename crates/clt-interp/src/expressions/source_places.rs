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
        Program::SourceFiles(names) => {
            let read = |name| {
                let name = frame.evaluate(|it| it.text(name)).ok()??;
                Some((String::from_utf8_lossy(&frame.read_file(&name, span).ok()?).into_owned(), name))
            };
            let files: Vec<_> = names.iter().map(read).collect::<Option<_>>()?;
            // The compiler counts lines as if they were one file.
            let (mut start, length) = position.bytes_in(&files.iter().map(|(text, _)| &**text).collect::<String>())?;
            for (number, (text, name)) in files.into_iter().enumerate() {
                if start < text.len() || number + 1 == names.len() {
                    return Some(bytes_in_file(frame, &name, text, (start, length), position.label, span));
                }
                start -= text.len();
            }
            None
        }
        Program::Il(_) | Program::IlFile(_) => None,
    }
}

pub fn place_in_file(frame: &Frame, name: &str, position: &Position, span: Span) -> Option<Place> {
    let text = String::from_utf8_lossy(&frame.read_file(name, span).ok()?).into_owned();
    position.bytes_in(&text).map(|bytes| bytes_in_file(frame, name, text, bytes, position.label, span))
}

pub fn bytes_in_file(
    frame: &Frame,
    name: &str,
    text: String,
    (start, length): (usize, usize),
    label: &str,
    span: Span,
) -> Place {
    let spec = std::path::Path::new(&frame.case().sources.file(span.file).name);
    let name = spec.with_file_name(name.trim_start_matches("./")).display().to_string();
    let end = text.len().min(start + length);
    Place::InFile(SourceFile { name, text }.excerpt(start, end, label))
}

pub fn place_in_text(frame: &Frame, source: &Template, position: &Position) -> Option<Place> {
    let text = frame.defining("source", source.span).ok()?.evaluate(|it| it.text(source)).ok()??;
    bytes_in_text(frame, source, position.bytes_in(&text)?, position.label)
}

/// The start and the length are in the text with its values inserted.
pub fn bytes_in_text(
    frame: &Frame,
    source: &Template,
    (mut offset, length): (usize, usize),
    label: &str,
) -> Option<Place> {
    let inner = frame.defining("source", source.span).ok()?;
    let place = |span| Some(Place::InSpec(span, label.to_owned()));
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
