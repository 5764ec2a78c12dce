//! Messages on standard error that have no place in a file.

use clt_outcome::{Finding, Note, Severity};

pub fn error(title: impl Into<String>, notes: impl IntoIterator<Item = Note>) {
    say(Severity::Error, title.into(), notes);
}

pub fn warning(title: impl Into<String>, notes: impl IntoIterator<Item = Note>) {
    say(Severity::Warning, title.into(), notes);
}

pub fn help(text: impl Into<String>) -> Note {
    Note::Help(text.into())
}

/// A word as a POSIX shell needs it.
pub fn quoted(word: &str) -> String {
    shlex::Quoter::new().allow_nul(true).quote(word).unwrap_or_default().into()
}

fn say(severity: Severity, title: String, notes: impl IntoIterator<Item = Note>) {
    clt_report::print_finding(&Finding { severity, title, notes: notes.into_iter().collect(), ..Finding::default() });
}
