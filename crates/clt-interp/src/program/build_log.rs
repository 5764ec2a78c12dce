//! Points a compiler's errors at the spec's own lines.

use std::sync::LazyLock;

use clt_eval::Host;
use clt_spec::Program;
use clt_syntax::ast::{Part, Template};
use clt_syntax::{Diagnostic, SourceFile, Span};
use regex::Regex;

use crate::scope::Scope;

const SHOWN_ERRORS: usize = 5;
const SHOWN_LINES: usize = 40;

/// Clang's `file:line:column: error: text`, and PoCL's form, which has `error:` first.
static LOCATED: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^(error: )?(.*?):(\d+):(\d+)(?: <Spelling=[^>]*>)?: ((?:fatal )?error: )?(.*)")
        .expect("a valid pattern")
});

struct CompilerError<'a> {
    file: &'a str,
    line: usize,
    column: usize,
    text: &'a str,
}

fn errors_in(log: &str) -> impl Iterator<Item = CompilerError<'_>> {
    log.lines().filter_map(|line| {
        let found = LOCATED.captures(line)?;
        found.get(1).or(found.get(5))?;
        let (file, text) = (found.get(2)?.as_str(), found.get(6)?.as_str());
        Some(CompilerError { file, line: found[3].parse().ok()?, column: found[4].parse().ok()?, text })
    })
}

impl CompilerError<'_> {
    /// The bytes of the word or sign that it points at.
    fn bytes_in(&self, code: &str) -> Option<(usize, usize)> {
        let line = code.split_inclusive('\n').nth(self.line.checked_sub(1)?)?;
        let before: usize = code.split_inclusive('\n').take(self.line - 1).map(str::len).sum();
        let start = self.column.saturating_sub(1).min(line.trim_end().len());
        let word = line.as_bytes()[start..].iter().take_while(|byte| byte.is_ascii_alphanumeric() || **byte == b'_');
        Some((before + start, word.count().max(1)))
    }
}

impl Scope<'_> {
    pub(super) fn with_build_log(&self, title: &str, log: &str, fallback: Span) -> Diagnostic {
        let mut spans = Vec::new();
        let mut excerpts = Vec::new();
        let program = self.run.case.program.as_ref();
        for error in errors_in(log).take(SHOWN_ERRORS) {
            // Drivers give the program's own text names of their choosing, or that of a temporary file.
            let path = self.run.case.folder.join(error.file);
            let is_header = path.is_file() && (path.starts_with(&self.run.case.folder) || !error.file.ends_with(".cl"));
            let file = match program {
                _ if is_header => Some(error.file.to_owned()),
                Some(Program::SourceFile(name)) => self.evaluator().text(name).ok().flatten(),
                Some(Program::Source(text)) => {
                    spans.extend(self.span_in(text, &error).map(|span| (span, error.text)));
                    None
                }
                _ => None,
            };
            excerpts.extend(file.and_then(|name| {
                let text = String::from_utf8_lossy(&self.read_file(&name, fallback).ok()?).into_owned();
                let (start, length) = error.bytes_in(&text)?;
                let spec = std::path::Path::new(&self.run.case.sources.file(fallback.file).name);
                let name = spec.with_file_name(name.trim_start_matches("./")).display().to_string();
                Some(SourceFile { name, text }.excerpt(start, start + length, error.text))
            }));
        }
        let mut diagnostic = match spans.first() {
            Some((span, text)) => Diagnostic::error(*span, title).label(*text),
            None => Diagnostic::error(fallback, title),
        };
        diagnostic = spans.into_iter().skip(1).fold(diagnostic, |diagnostic, (span, text)| diagnostic.also(span, text));
        diagnostic = excerpts.into_iter().fold(diagnostic, Diagnostic::excerpt);
        let lines: Vec<&str> = log.lines().take(SHOWN_LINES).collect();
        diagnostic.note(if log.is_empty() {
            "the build log is empty".to_owned()
        } else {
            format!("the build log:\n{}", lines.join("\n"))
        })
    }

    fn span_in(&self, source: &Template, error: &CompilerError) -> Option<Span> {
        let scope = self.defining("source", source.span).ok()?;
        let (mut offset, length) = error.bytes_in(&scope.evaluator().text(source).ok()??)?;
        for part in source.parts.iter() {
            match part {
                Part::Literal { text, .. } if offset >= text.len() => offset -= text.len(),
                Part::Literal { origins, .. } => {
                    let (in_text, in_file) = origins.iter().rfind(|(in_text, _)| *in_text as usize <= offset)?;
                    let start = in_file + (offset as u32 - in_text);
                    return Some(Span { file: source.span.file, start, end: start + length as u32 });
                }
                Part::Insert(expr) => match offset.checked_sub(scope.evaluator().insert(expr).ok()??.len()) {
                    Some(rest) => offset = rest,
                    None => return Some(expr.span),
                },
            }
        }
        None
    }
}
