//! Known results: which entry speaks for a case, and whether a result is the one that it names.

mod file;
mod patterns;
mod reach;
mod statuses;
mod update;

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use clt_outcome::{Outcome, Status};
use clt_spec::matches_glob;

use self::patterns::Patterns;
use crate::Catalog;

pub use clt_outcome::WORKER_EXIT;
pub use file::KnownFile;
pub(crate) use file::{KnownText, unmatched};
pub use reach::Reach;
pub use statuses::Statuses;
pub use update::{Change, DeviceRun, Draft, Observed, start, update};

#[derive(Clone, Debug)]
pub struct Entry {
    pub statuses: Statuses,
    pub reason: String,
    /// The ways in which its cases may fail, with `*` as a wildcard. With none, any way will do.
    pub symptoms: Vec<String>,
}

impl Entry {
    pub fn accepts(&self, outcome: &Outcome) -> bool {
        self.statuses.accept(&outcome.each_status())
            && (self.symptoms.is_empty() || outcome.symptoms().iter().all(|symptom| self.lists(symptom)))
    }

    pub fn status(&self) -> Status {
        self.statuses.summary()
    }

    fn lists(&self, symptom: &str) -> bool {
        self.symptoms.iter().any(|listed| matches_glob(listed, symptom))
    }
}

pub(crate) fn is_expected(known: Option<&Entry>, outcome: &Outcome) -> bool {
    known.map_or(!outcome.status.is_failure(), |entry| entry.accepts(outcome))
}

/// An entry, with its patterns and the folder of the suite whose `known/` holds it.
#[derive(Debug)]
struct Listed {
    entry: Entry,
    patterns: Vec<String>,
    home: Option<PathBuf>,
}

/// All that is known about one device.
#[derive(Debug, Default)]
pub struct Known {
    listed: Vec<Listed>,
    /// Made at the first question, when all files are in. Its values are positions in `listed`.
    index: OnceLock<Patterns<usize>>,
    reach: Arc<Reach>,
    /// The files that apply to it.
    pub files: Vec<String>,
}

impl Known {
    pub(crate) fn add(&mut self, file: &KnownFile, catalog: &Catalog) {
        self.files.push(file.name().to_owned());
        self.listed.extend(file.entries().map(|(entry, patterns)| Listed {
            entry: entry.clone(),
            patterns: patterns.map(str::to_owned).collect(),
            home: file.home().map(Into::into),
        }));
        self.reach = catalog.reach().clone();
        self.index.take();
    }

    pub fn entry(&self, id: &str) -> Option<&Entry> {
        let index = self.index.get_or_init(|| {
            let numbered = self.listed.iter().enumerate();
            let patterns = numbered.flat_map(|(at, listed)| listed.patterns.iter().map(move |it| (it.as_str(), at)));
            Patterns::new(patterns, &self.reach.renames, |pattern| self.reach.is_starred_id(pattern))
        });
        index.matching(id, &self.reach.renames).find_map(|(pattern, &at)| {
            let Listed { entry, home, .. } = &self.listed[at];
            self.reach.covers(home.as_deref(), pattern, id).then_some(entry)
        })
    }
}
