//! The lines of a configuration: headers, `key: value` pairs and raw text.

use std::ops::Range;

use clt_syntax::{Diagnostic, FileId, Span, Text};

use crate::Result;
use crate::words::place;

pub const OPENING: &str = "/*!";
pub const CLOSING: &str = "!*/";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Config,
    Test,
    Source,
    Binary,
}

const HEADERS: [(&str, Kind); 4] = [
    ("config", Kind::Config),
    ("test", Kind::Test),
    ("program source", Kind::Source),
    ("program binary", Kind::Binary),
];

pub struct Section<'a> {
    pub kind: Kind,
    pub header: Span,
    pub pairs: Vec<Pair<'a>>,
    /// The lines after the header, if they are raw text.
    pub raw: Span,
}

pub struct Pair<'a> {
    pub key: &'a str,
    pub key_span: Span,
    /// Without comments, and with its continuation lines.
    pub value: Text,
}

/// What stands between the first `/*!` and the last `!*/`.
pub fn marked_comment(text: &str) -> Option<Range<usize>> {
    let start = text.find(OPENING)? + OPENING.len();
    Some(start..start + text[start..].rfind(CLOSING)?)
}

/// The first `[config]` or `[test]` line. With no marked comment around it, piglit would only build, and pass.
pub fn stray_header(text: &str) -> Option<Range<usize>> {
    let mut lines = text.lines().map(|line| without_comment(line).trim());
    lines.find(|line| matches!(header(line), Some("config" | "test"))).map(|line| place(text, line))
}

/// The sections in the bytes `part` of a file.
pub fn sections<'a>(
    text: &'a str,
    part: Range<usize>,
    file: FileId,
    mistakes: &mut Vec<Diagnostic>,
) -> Vec<Section<'a>> {
    let mut lines = Lines { text: &text[..part.end], next: part.start, file };
    let mut sections: Vec<Section> = Vec::new();
    // The keys under a wrong header are no further mistakes.
    let mut is_lost = false;
    while let Some(line) = lines.next().filter(|_| mistakes.len() < clt_spec::limits::FINDINGS) {
        let line = without_comment(line).trim();
        let span = lines.span(line);
        if let Some(name) = header(line) {
            let section = lines.section(name, span);
            is_lost = section.is_err();
            sections.extend(section.map_err(|mistake| mistakes.push(mistake)));
        } else if !line.is_empty() {
            match (lines.pair(line), sections.last_mut()) {
                _ if is_lost => {}
                (Ok(pair), Some(section)) => section.pairs.push(pair),
                (Ok(_), None) => {
                    mistakes.push(Diagnostic::error(span, "this key is in no section").help("put `[config]` above it"));
                    is_lost = true;
                }
                (Err(mistake), _) => mistakes.push(mistake),
            }
        }
    }
    sections
}

fn without_comment(line: &str) -> &str {
    line.split_once('#').map_or(line, |(before, _)| before)
}

fn header(line: &str) -> Option<&str> {
    let name = line.trim().strip_prefix('[')?.strip_suffix(']')?.trim();
    name.split(' ').all(is_key).then_some(name)
}

fn is_key(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
}

#[derive(Clone)]
struct Lines<'a> {
    text: &'a str,
    next: usize,
    file: FileId,
}

impl<'a> Iterator for Lines<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        let line = self.text[self.next..].split_inclusive('\n').next()?;
        self.next += line.len();
        Some(line)
    }
}

impl<'a> Lines<'a> {
    fn span(&self, part: &str) -> Span {
        Span::new(self.file, place(self.text, part))
    }

    fn section(&mut self, name: &str, span: Span) -> Result<Section<'a>> {
        let Some(&(_, kind)) = HEADERS.iter().find(|(known, _)| *known == name) else {
            return Err(Diagnostic::error(span, format!("there is no section `[{name}]`"))
                .help("the sections are `[config]`, `[test]`, `[program source]` and `[program binary]`"));
        };
        let start = self.next;
        if matches!(kind, Kind::Source | Kind::Binary) {
            self.next += self.clone().take_while(|line| header(line).is_none()).map(str::len).sum::<usize>();
        }
        Ok(Section { kind, header: span, pairs: Vec::new(), raw: Span::new(self.file, start..self.next) })
    }

    fn pair(&mut self, line: &'a str) -> Result<Pair<'a>> {
        let Some((key, first)) = line.split_once(':').filter(|(key, _)| is_key(key.trim_end())) else {
            return Err(Diagnostic::error(self.span(line), "expected `key: value` or a section's header")
                .help("a comment starts with `#`, and a value goes on only after a line that ends in `\\`"));
        };
        let (key, mut part) = (key.trim_end(), first.trim_start());
        let mut value = Text::plain("", self.file, self.span(part).start as usize);
        loop {
            let kept = part.strip_suffix('\\').unwrap_or(part);
            if !kept.is_empty() {
                value.push(kept, self.span(kept).bytes());
            }
            let Some(next) = part.ends_with('\\').then(|| self.next()).flatten() else { break };
            part = without_comment(next).trim_end();
        }
        if value.as_str().trim().is_empty() {
            let mistake = Diagnostic::error(self.span(key), format!("`{key}` has no value"));
            return Err(mistake.help("give it one, or remove the line"));
        }
        Ok(Pair { key, key_span: self.span(key), value })
    }
}
