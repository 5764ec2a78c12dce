//! The results that a known entry accepts.

use std::collections::BTreeSet;

use clt_outcome::Status;

/// One status, or several of which any may come. `flaky` stands for all, and so is never among several.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Statuses(BTreeSet<Status>);

impl Statuses {
    /// As a file has them. There `skip` alone is an order not to run the cases, and `pass` alone says nothing.
    pub fn new(written: BTreeSet<Status>) -> Option<Self> {
        let has_failure = written.iter().any(|status| status.is_failure());
        let is_sound = match written.len() {
            1 => !written.contains(&Status::Pass),
            _ => has_failure && !written.contains(&Status::Flaky),
        };
        is_sound.then_some(Self(written))
    }

    /// Those that accept just what was seen.
    pub fn seen(statuses: BTreeSet<Status>) -> Self {
        Self(if statuses.contains(&Status::Flaky) { [Status::Flaky].into() } else { statuses })
    }

    pub fn all(&self) -> &BTreeSet<Status> {
        &self.0
    }

    /// Empty unless there are several.
    pub fn several(&self) -> BTreeSet<Status> {
        if self.0.len() > 1 { self.0.clone() } else { BTreeSet::new() }
    }

    /// In one word: several are `flaky`.
    pub fn summary(&self) -> Status {
        self.0.first().copied().filter(|_| self.0.len() == 1).unwrap_or(Status::Flaky)
    }

    pub fn accept(&self, seen: &BTreeSet<Status>) -> bool {
        seen.is_subset(&self.0) || self.0.contains(&Status::Flaky) && !seen.contains(&Status::Error)
    }
}
