//! The readers and parsers, from outside.

mod documents;
mod expectations;
mod expressions;
mod properties;

use std::sync::Arc;

use clt_outcome::Note;
use clt_syntax::{Diagnostic, FileId, SourceFile, Sources, Text};

fn text(source: &str) -> Text {
    Text::plain(source, FileId(0), 0)
}

/// `line:column «marked» title | note | note`.
fn show(source: &str, mistake: Diagnostic) -> String {
    let mut sources = Sources::default();
    sources.add(Arc::new(SourceFile { name: "spec".into(), text: source.into() }));
    let finding = mistake.resolve(&sources);
    let place = &finding.excerpts[0];
    let notes = finding.notes.iter().map(|(Note::Note(note) | Note::Help(note))| format!(" | {note}"));
    let marked = &place.text[place.start..place.end];
    format!("{}:{} «{marked}» {}{}", place.line, place.column, finding.title, notes.collect::<String>())
}

/// Compares every row before failing, so that one run shows all that differ.
#[track_caller]
fn check_all(actual: impl Fn(&str) -> String, rows: &[(&str, &str)]) {
    let results = rows.iter().map(|(input, wanted)| (input, wanted, actual(input)));
    let wrong = results.filter(|(_, wanted, got)| got != *wanted);
    let report: String =
        wrong.map(|(input, wanted, got)| format!("{input:?}\n  wanted {wanted}\n  got    {got}\n")).collect();
    assert!(report.is_empty(), "\n{report}");
}
