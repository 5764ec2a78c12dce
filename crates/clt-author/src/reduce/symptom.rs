//! What it means to fail in the same way.

use std::sync::LazyLock;

use clt_outcome::{Outcome, Status};
use regex::Regex;

/// Indices, sizes and line numbers, all of which a reduction changes.
static INCIDENTAL: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\[[^\]]*\]|\b\d+\b").expect("a valid pattern"));

/// Starts the labels of the `do`s and calls that led to a failure, which would hide a compiler's error after them.
const ON_THE_WAY: &str = "in this ";

#[derive(Debug, PartialEq, Eq)]
pub struct Symptom {
    status: Status,
    /// It names the expectation or check, or the call with its status or signal.
    message: String,
    /// For a failed build, the compiler's first error.
    label: String,
    /// A wrong value is another fault than a missing one.
    wrote_nothing: bool,
}

impl Symptom {
    pub fn of(outcome: &Outcome) -> Self {
        let first = outcome.findings.first();
        let is_telling = |label: &str| !label.is_empty() && !label.starts_with(ON_THE_WAY);
        let label = first.and_then(|finding| finding.excerpts.iter().find(|excerpt| is_telling(&excerpt.label)));
        let mismatch = first.and_then(|finding| finding.mismatch.as_ref());
        Self {
            status: outcome.status,
            message: INCIDENTAL.replace_all(&outcome.message, "").into(),
            label: label.map(|excerpt| INCIDENTAL.replace_all(&excerpt.label, "").into()).unwrap_or_default(),
            wrote_nothing: mismatch.is_some_and(|mismatch| mismatch.never_written == mismatch.differing),
        }
    }
}
