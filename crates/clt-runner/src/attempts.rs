//! Several runs of one case, into its one result.

use std::collections::BTreeMap;

use clt_outcome::{Finding, Note, Outcome, Status};

use crate::history::History;
use crate::worker::Attempt;

/// What is known of a run, beside its outcome.
pub enum Standing {
    Expected,
    /// With the cases that its worker ran before it, which may be to blame.
    Unexpected(History),
}

#[derive(Default)]
pub struct Attempts {
    counts: BTreeMap<Status, u32>,
    /// The latest of the worst. An unexpected failure is worse than any known one, which must hide no other.
    shown: Option<(Attempt, Standing)>,
    has_expected: bool,
    has_unexpected: bool,
    seconds: f64,
}

impl Attempts {
    pub fn add(&mut self, attempt: Attempt, standing: Standing) {
        let is_unexpected = |standing: &Standing| matches!(standing, Standing::Unexpected(_));
        let rank = |Attempt { outcome: Outcome { status, .. }, .. }: &Attempt, standing: &Standing| {
            let is_news = *status == Status::Error || status.is_failure() && is_unexpected(standing);
            (is_news, *status, is_unexpected(standing))
        };
        let new = rank(&attempt, &standing);
        *self.counts.entry(attempt.outcome.status).or_default() += 1;
        self.has_expected |= !is_unexpected(&standing);
        self.has_unexpected |= is_unexpected(&standing);
        self.seconds += attempt.seconds;
        if self.shown.as_ref().is_none_or(|(shown, standing)| new >= rank(shown, standing)) {
            self.shown = Some((attempt, standing));
        }
    }

    pub fn count(&self) -> u32 {
        self.counts.values().sum()
    }

    pub fn has_unexpected(&self) -> bool {
        self.has_unexpected
    }

    /// Runs that differ make the case flaky, but an error is not the driver's, and stays one.
    /// The time is that of an average run.
    pub fn settle(self) -> Option<Attempt> {
        let runs = self.count();
        let (mut attempt, standing) = self.shown?;
        attempt.seconds = self.seconds / f64::from(runs);
        let outcome = &mut attempt.outcome;
        let notes = match standing {
            Standing::Unexpected(earlier) if earlier.count() > 0 => {
                let status = outcome.status;
                vec![Note::Note(format!("the {status} came in a worker that had run these cases before it:{earlier}"))]
            }
            _ => Vec::new(),
        };
        if self.counts.len() > 1 {
            let tally: Vec<_> = self.counts.iter().rev().map(|(status, count)| format!("{count} {status}")).collect();
            let title = format!("{runs} runs differed ({})", tally.join(", "));
            outcome.message =
                if outcome.message.is_empty() { title.clone() } else { format!("{title}: {}", outcome.message) };
            if outcome.status != Status::Error {
                (outcome.status, outcome.statuses) = (Status::Flaky, self.counts.keys().copied().collect());
            }
            outcome.findings.push(Finding { title, notes, ..Finding::default() });
        } else if self.has_expected && self.has_unexpected && outcome.status != Status::Error {
            let title = "another run of the case failed in the known way".into();
            outcome.findings.push(Finding { title, notes, ..Finding::default() });
        }
        Some(attempt)
    }
}
