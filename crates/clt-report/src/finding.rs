//! A finding in the manner of a compiler's diagnostic.

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use clt_outcome::{Excerpt, Finding, Note, Severity};

use crate::limits::SOURCE_CHARS;
use crate::{mismatch, style, text};

/// Wide enough that the renderer never cuts what [`marked`] has already cut.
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
    let mut group = Group::with_title(level.primary_title(text::line(&finding.title)));
    let mut previous_file = None;
    for excerpt in &finding.excerpts {
        let kind = if previous_file.is_none() { AnnotationKind::Primary } else { AnnotationKind::Context };
        let (origin, snippet) = marked(excerpt, kind);
        if previous_file.replace(&excerpt.file) != Some(&excerpt.file) {
            group = group.element(origin);
        }
        group = group.element(snippet);
    }
    let counts = finding.mismatch.as_deref().map(|found| Level::NOTE.message(mismatch::counts(found)));
    let notes = finding.notes.iter().map(|note| match note {
        Note::Note(fact) => Level::NOTE.message(text::block(fact)),
        Note::Help(remedy) => Level::HELP.message(text::block(remedy)),
    });
    RENDERER.render(&[group.elements(counts).elements(notes)]) + "\n"
}

/// The excerpt with long lines cut around the mark. Its place is stated apart, because cutting moves the mark.
fn marked(excerpt: &Excerpt, kind: AnnotationKind) -> (Origin<'static>, Snippet<'static, Annotation<'static>>) {
    let whole = excerpt.text.trim_end_matches(['\r', '\n']);
    let start = whole.floor_char_boundary(excerpt.start);
    let end = whole.floor_char_boundary(excerpt.end).max(start);
    let before = cut_lines(&whole[..start], text::tail);
    let mark = cut_lines(&whole[start..end], text::head);
    let after = cut_lines(&whole[end..], text::head);

    let first_line = excerpt.line.clamp(1, u32::MAX as usize);
    let line = first_line + before.matches('\n').count();
    let origin = Origin::path(text::escape(&excerpt.file)).line(line).char_column(excerpt.column);
    let label = (!excerpt.label.is_empty()).then(|| text::line(&excerpt.label));
    let annotation = kind.span(before.len()..before.len() + mark.len()).label(label);
    (origin, Snippet::source(before + &mark + &after).line_start(first_line).annotation(annotation))
}

fn cut_lines(source: &str, cut: fn(&str, usize) -> String) -> String {
    source.split('\n').map(|line| cut(line.trim_end_matches('\r'), SOURCE_CHARS)).collect::<Vec<_>>().join("\n")
}
