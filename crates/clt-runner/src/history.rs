//! The cases that a worker has run, for a result that one of them may have caused.

use std::collections::{BTreeSet, VecDeque};
use std::fmt;

use crate::file_part;
use crate::limits::HISTORY;

#[derive(Clone, Default)]
pub struct History {
    count: usize,
    latest: VecDeque<String>,
    earlier_files: BTreeSet<String>,
}

impl History {
    pub fn add(&mut self, id: &str) {
        self.count += 1;
        self.latest.push_back(id.into());
        for id in self.latest.drain(..self.latest.len().saturating_sub(HISTORY)) {
            self.earlier_files.insert(file_part(&id).into());
        }
    }

    pub fn count(&self) -> usize {
        self.count
    }
}

/// A line for each, to follow a colon.
impl fmt::Display for History {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.earlier_files.is_empty() {
            let files = Vec::from_iter(self.earlier_files.iter().map(String::as_str)).join(", ");
            write!(f, "\n  {} earlier ones, from {files}", self.count - self.latest.len())?;
        }
        self.latest.iter().try_for_each(|id| write!(f, "\n  {id}"))
    }
}
