//! What a result means for the run, once known results are taken into account.

use std::fmt;

use serde::Serialize;

use crate::{CaseResult, Status};

/// In order from harmless to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Skip,
    Pass,
    /// A failure that a known result foretold.
    Known,
    /// A pass or a skip where a known result foretold a failure.
    Unexpected,
    Flaky,
    Fail,
    Timeout,
    Crash,
    Error,
}

impl Verdict {
    /// Whether a run with this verdict in it can still succeed.
    pub fn is_expected(self) -> bool {
        self <= Self::Known
    }
}

impl CaseResult {
    pub fn verdict(&self) -> Verdict {
        let names_statuses = !self.known_statuses.is_empty()
            || matches!(self.known_status, Some(Status::Fail | Status::Timeout | Status::Crash));
        let failure_was_due = !self.known && names_statuses;
        match self.outcome.status {
            Status::Error => Verdict::Error,
            Status::Pass | Status::Skip if failure_was_due => Verdict::Unexpected,
            Status::Pass => Verdict::Pass,
            Status::Skip => Verdict::Skip,
            _ if self.known => Verdict::Known,
            Status::Flaky => Verdict::Flaky,
            Status::Fail => Verdict::Fail,
            Status::Timeout => Verdict::Timeout,
            Status::Crash => Verdict::Crash,
        }
    }

    /// Whether this is a pass, a skip or a known result, and contradicts no known result.
    pub fn is_expected(&self) -> bool {
        self.verdict().is_expected()
    }
}

/// How many results there are of each verdict.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    counts: [u64; Verdict::Error as usize + 1],
    planned: u64,
    has_run_any: bool,
}

impl Tally {
    pub fn add(&mut self, result: &CaseResult) {
        self.counts[result.verdict() as usize] += 1;
        self.planned += u64::from(result.is_planned());
        self.has_run_any |= result.is_planned() && result.verdict() != Verdict::Skip;
    }

    pub fn count(&self, verdict: Verdict) -> u64 {
        self.counts[verdict as usize]
    }

    pub fn total(&self) -> u64 {
        self.counts.iter().sum()
    }

    /// How many of the results are [planned](CaseResult::is_planned).
    pub fn planned(&self) -> u64 {
        self.planned
    }

    /// The results that fail the run.
    pub fn failed(&self) -> u64 {
        self.counts[Verdict::Unexpected as usize..].iter().sum()
    }

    /// 0 for success, 1 for a failure, 2 for an invalid spec, 3 if nothing ran.
    pub fn exit_code(&self) -> u8 {
        if self.count(Verdict::Error) > 0 {
            2
        } else if self.failed() > 0 {
            1
        } else if !self.has_run_any {
            3
        } else {
            0
        }
    }
}

/// Such as `7 passed, 3 failed, 0 skipped, 1 known (of the failed: 2 crashed)`.
impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (passed, skipped) = (self.count(Verdict::Pass), self.count(Verdict::Skip));
        write!(f, "{passed} passed, {} failed, {skipped} skipped", self.failed())?;
        if self.count(Verdict::Known) > 0 {
            write!(f, ", {} known", self.count(Verdict::Known))?;
        }
        let kinds = [
            (Verdict::Error, "invalid"),
            (Verdict::Crash, "crashed"),
            (Verdict::Timeout, "timed out"),
            (Verdict::Flaky, "flaky"),
            (Verdict::Unexpected, "did not fail as known"),
        ];
        let present = kinds.into_iter().filter(|&(verdict, _)| self.count(verdict) > 0);
        let parts: Vec<_> = present.map(|(verdict, words)| format!("{} {words}", self.count(verdict))).collect();
        if parts.is_empty() { Ok(()) } else { write!(f, " (of the failed: {})", parts.join(", ")) }
    }
}
