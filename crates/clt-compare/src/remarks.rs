//! What is added to an outcome.

use std::collections::BTreeSet;

use clt_outcome::{Finding, Note, Outcome, Severity, Status};

const SHOWN_GAPS: usize = 8;

pub fn warning(title: impl Into<String>, notes: impl IntoIterator<Item = Note>) -> Finding {
    Finding {
        severity: Severity::Warning,
        title: title.into(),
        notes: notes.into_iter().collect(),
        ..Finding::default()
    }
}

/// `None` if there are no gaps.
pub fn left_out(title: &str, gaps: &BTreeSet<String>) -> Option<Finding> {
    let more = (gaps.len() > SHOWN_GAPS).then(|| format!("and {} more", gaps.len() - SHOWN_GAPS));
    (!gaps.is_empty()).then(|| warning(title, gaps.iter().take(SHOWN_GAPS).cloned().chain(more).map(Note::Note)))
}

/// An outcome whose one finding is its message.
pub fn stated(status: Status, title: String, notes: impl IntoIterator<Item = Note>) -> Outcome {
    let findings = vec![Finding { title: title.clone(), notes: notes.into_iter().collect(), ..Finding::default() }];
    Outcome { findings, ..Outcome::new(status, title) }
}

/// Puts notes under the first finding.
pub fn annotate(outcome: &mut Outcome, notes: impl IntoIterator<Item = Note>) {
    if let Some(first) = outcome.findings.first_mut() {
        first.notes.extend(notes);
    }
}
