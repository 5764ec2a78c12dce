//! Known results: which entry speaks for a case, and whether a result is the one that it names.

mod file;
mod update;

use std::collections::HashMap;

use clt_outcome::{Outcome, Status};
use clt_spec::matches_glob;

use crate::Catalog;

pub use file::KnownFile;
pub(crate) use file::KnownText;
pub use update::{Change, Observed, start, update};

#[derive(Clone, Debug)]
pub struct Entry {
    pub status: Status,
    pub reason: String,
}

impl Entry {
    pub fn accepts(&self, outcome: &Outcome) -> bool {
        self.accepts_status(outcome.status)
    }

    fn accepts_status(&self, status: Status) -> bool {
        status == self.status || (self.status == Status::Flaky && status != Status::Error)
    }
}

pub(crate) fn is_expected(known: Option<&Entry>, outcome: &Outcome) -> bool {
    known.map_or(!outcome.status.is_failure(), |entry| entry.accepts(outcome))
}

/// Patterns with a value each. The most specific that matches an id wins: the id itself, else the pattern with
/// the most characters other than `*`, else the last.
#[derive(Debug)]
struct Patterns<T> {
    exact: HashMap<String, T>,
    /// From the least specific to the most.
    wild: Vec<(usize, String, T)>,
}

impl<T> Default for Patterns<T> {
    fn default() -> Self {
        Self { exact: HashMap::new(), wild: Vec::new() }
    }
}

impl<T> Patterns<T> {
    /// An id may hold a `*`, as in `[OP=*]`. A pattern that `is_id` names that case alone.
    fn insert(&mut self, pattern: &str, is_id: bool, value: T) {
        let literal = pattern.bytes().filter(|&byte| byte != b'*').count();
        if is_id || literal == pattern.len() {
            self.exact.insert(pattern.into(), value);
        } else {
            let at = self.wild.partition_point(|(other, ..)| *other <= literal);
            self.wild.insert(at, (literal, pattern.into(), value));
        }
    }

    fn get(&self, id: &str) -> Option<&T> {
        let wild = || self.wild.iter().rfind(|(_, pattern, _)| matches_glob(pattern, id));
        self.exact.get(id).or_else(|| wild().map(|(.., value)| value))
    }
}

/// All that is known about one device.
#[derive(Debug, Default)]
pub struct Known {
    patterns: Patterns<Entry>,
    /// The files that apply to it.
    pub files: Vec<String>,
}

impl Known {
    pub(crate) fn add(&mut self, file: &KnownFile, catalog: &Catalog) {
        self.files.push(file.text.file.name.clone());
        for (entry, patterns) in &file.entries {
            for (pattern, _) in patterns {
                self.patterns.insert(pattern, catalog.is_starred_id(pattern), entry.clone());
            }
        }
    }

    pub fn entry(&self, id: &str) -> Option<&Entry> {
        self.patterns.get(id)
    }
}

#[cfg(test)]
mod tests {
    use super::Patterns;

    #[test]
    fn the_most_specific_pattern_wins_in_any_order() {
        let mut written = ["s/a::x[OP=+]", "s/a::x[OP=*]", "s/a::*", "s/*", "*"];
        for _ in 0..2 {
            let mut patterns = Patterns::default();
            written.iter().for_each(|pattern| patterns.insert(pattern, pattern.ends_with("*]"), *pattern));
            for (id, wanted) in
                [("s/a::x[OP=+]", "s/a::x[OP=+]"), ("s/a::x[OP=-]", "s/a::*"), ("s/b", "s/*"), ("t", "*")]
            {
                assert_eq!(patterns.get(id), Some(&wanted));
            }
            written.reverse();
        }
    }
}
