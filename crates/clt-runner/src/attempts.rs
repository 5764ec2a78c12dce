//! Several runs of one case, into its one result.

use std::collections::BTreeMap;

use clt_outcome::{Finding, Note, Status};

use crate::worker::{Attempt, History};

#[derive(Default)]
pub struct Attempts {
    counts: BTreeMap<Status, u32>,
    /// The latest of the worst, with the cases that its worker ran before it.
    shown: Option<(Attempt, Option<History>)>,
    seconds: f64,
}

impl Attempts {
    pub fn add(&mut self, attempt: Attempt, earlier: Option<History>) {
        *self.counts.entry(attempt.outcome.status).or_default() += 1;
        self.seconds += attempt.seconds;
        if self.shown.as_ref().is_none_or(|(shown, _)| attempt.outcome.status >= shown.outcome.status) {
            self.shown = Some((attempt, earlier));
        }
    }

    pub fn count(&self) -> u32 {
        self.counts.values().sum()
    }

    /// Runs that differ make the case flaky. The time is that of an average run.
    pub fn settle(self) -> Option<Attempt> {
        let runs = self.count();
        let (mut attempt, earlier) = self.shown?;
        attempt.seconds = self.seconds / f64::from(runs);
        if self.counts.len() > 1 {
            let tally: Vec<_> = self.counts.iter().rev().map(|(status, count)| format!("{count} {status}")).collect();
            let title = format!("{runs} runs differed ({})", tally.join(", "));
            let outcome = &mut attempt.outcome;
            let notes = earlier.map(|earlier| Note::Note(describe(outcome.status, &earlier))).into_iter().collect();
            outcome.message =
                if outcome.message.is_empty() { title.clone() } else { format!("{title}: {}", outcome.message) };
            outcome.status = Status::Flaky;
            outcome.findings.push(Finding { title, notes, ..Finding::default() });
        }
        Some(attempt)
    }
}

fn describe(status: Status, earlier: &History) -> String {
    let mut text = format!("the {status} came in a worker that had run these cases before it:");
    if earlier.count > earlier.latest.len() {
        text += &format!("\n  {} that are not listed", earlier.count - earlier.latest.len());
    }
    earlier.latest.iter().fold(text, |text, id| text + "\n  " + id)
}
