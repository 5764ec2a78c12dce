//! A finding in the manner of a compiler's diagnostic.

use std::ops::Range;

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Renderer, Snippet};
use clt_outcome::{Excerpt, Finding, Note, Severity};

use crate::limits::SOURCE_CHARS;
use crate::{mismatch, style, text};

/// Wide enough that the renderer never cuts what [`CutExcerpt`] has already cut.
const RENDERER: Renderer = Renderer::styled().term_width(4 * SOURCE_CHARS);

/// The finding as plain text.
pub fn render_finding(finding: &Finding) -> String {
    style::strip(&styled(finding))
}

pub fn styled(finding: &Finding) -> String {
    let diagnostic = diagnostic(finding);
    match &finding.mismatch {
        Some(found) if !found.window.is_empty() => format!("{diagnostic}\n{}", mismatch::table(&found.window)),
        _ => diagnostic,
    }
}

/// The finding without the window of its mismatch.
pub fn diagnostic(finding: &Finding) -> String {
    let level = match finding.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
    };
    let kinds = [AnnotationKind::Primary].into_iter().chain(std::iter::repeat(AnnotationKind::Context));
    let excerpts: Vec<_> = finding.excerpts.iter().map(CutExcerpt::new).collect();
    let snippets = excerpts.iter().zip(kinds).map(|(excerpt, kind)| excerpt.snippet(kind));
    let group = Group::with_title(level.primary_title(text::line(&finding.title))).elements(snippets);
    let counts = finding.mismatch.as_deref().map(|found| Level::NOTE.message(mismatch::counts(found)));
    let notes = finding.notes.iter().map(|note| match note {
        Note::Note(fact) => Level::NOTE.message(text::block(fact)),
        Note::Help(remedy) => Level::HELP.message(text::block(remedy)),
    });
    let rendered = RENDERER.render(&[group.elements(counts).elements(notes)]) + "\n";
    excerpts.iter().fold(rendered, |rendered, excerpt| excerpt.restore_column(&rendered))
}

/// An excerpt with its long lines cut around the mark.
struct CutExcerpt<'a> {
    excerpt: &'a Excerpt,
    file: String,
    first_line: usize,
    source: String,
    mark: Range<usize>,
}

impl<'a> CutExcerpt<'a> {
    fn new(excerpt: &'a Excerpt) -> Self {
        let whole = excerpt.text.trim_end_matches(['\r', '\n']);
        let start = whole.floor_char_boundary(excerpt.start);
        let end = whole.floor_char_boundary(excerpt.end).max(start);
        let before = cut_lines(&whole[..start], text::tail);
        let marked = cut_lines(&whole[start..end], text::head);
        let after = cut_lines(&whole[end..], text::head);
        Self {
            excerpt,
            file: text::escape(&excerpt.file),
            first_line: excerpt.line.clamp(1, u32::MAX as usize),
            mark: before.len()..before.len() + marked.len(),
            source: before + &marked + &after,
        }
    }

    fn snippet(&self, kind: AnnotationKind) -> Snippet<'_, Annotation<'_>> {
        let label = (!self.excerpt.label.is_empty()).then(|| text::line(&self.excerpt.label));
        let annotation = kind.span(self.mark.clone()).label(label);
        Snippet::source(&self.source).path(&self.file).line_start(self.first_line).annotation(annotation)
    }

    /// The renderer counts the column in the text that it is given, where cutting may have moved the mark.
    fn restore_column(&self, rendered: &str) -> String {
        let before = &self.source[..self.mark.start];
        let line = self.first_line + before.matches('\n').count();
        let place = |column| format!("{}:{line}:{column}\n", self.file);
        let counted = before.chars().rev().take_while(|&c| c != '\n').count() + 1;
        rendered.replacen(&place(counted), &place(self.excerpt.column), 1)
    }
}

fn cut_lines(source: &str, cut: fn(&str, usize) -> String) -> String {
    source.split('\n').map(|line| cut(line.trim_end_matches('\r'), SOURCE_CHARS)).collect::<Vec<_>>().join("\n")
}
