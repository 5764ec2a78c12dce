//! What a watched run is asked to do, and what it reports.

use std::collections::BTreeSet;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::{LaunchCopy, Tolerance};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Task {
    /// Writes what memory holds around each launch into a journal.
    Lead {
        journal: PathBuf,
        /// Memory without data holds other bytes than usual.
        has_other_poison: bool,
    },
    Follow(Following),
    /// Makes each launch this many more times.
    Time(u32),
}

/// Holds memory against a journal, and takes the journal's data after each launch, so that the next has the same inputs.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Following {
    pub journal: PathBuf,
    /// One with other poison. What differs between the two rests on memory that nothing initialised.
    pub other_journal: Option<PathBuf>,
    pub tolerance: Tolerance,
    /// The folder for the data of a [`LaunchCopy`], if one is wanted.
    pub copy_to: Option<PathBuf>,
}

impl Task {
    /// With each of its paths changed.
    pub fn moved(self, change: impl Fn(PathBuf) -> PathBuf) -> Self {
        match self {
            Self::Lead { journal, has_other_poison } => Self::Lead { journal: change(journal), has_other_poison },
            Self::Follow(Following { journal, other_journal, tolerance, copy_to }) => {
                let (other_journal, copy_to) = (other_journal.map(&change), copy_to.map(&change));
                Self::Follow(Following { journal: change(journal), other_journal, tolerance, copy_to })
            }
            Self::Time(_) => self,
        }
    }

    /// The folder that it writes into, and the files there that it reads.
    pub fn files(&self) -> (Option<PathBuf>, Vec<PathBuf>) {
        match self {
            Self::Lead { journal, .. } => (journal.parent().map(Into::into), Vec::new()),
            Self::Follow(Following { journal, other_journal, copy_to, .. }) => {
                (copy_to.clone(), [journal].into_iter().chain(other_journal).cloned().collect())
            }
            Self::Time(_) => Default::default(),
        }
    }

    pub(crate) fn has_other_poison(&self) -> bool {
        matches!(self, Self::Lead { has_other_poison: true, .. })
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Report {
    pub launches: u64,
    /// Those that agree with the journal, and of which no result was left out.
    pub agreeing: u64,
    pub bytes: u64,
    /// What could not be compared or timed, and why.
    pub gaps: BTreeSet<String>,
    /// Some memory started out as poison.
    pub has_blank_memory: bool,
    /// Some memory was replaced by the journal's, from which it differed in a way that is allowed.
    pub has_adopted: bool,
    pub has_failed_check: bool,
    /// The first.
    pub difference: Option<Difference>,
    pub timed: Vec<Timed>,
}

/// One launch, made again and again.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Timed {
    pub launch: u64,
    pub kernel: String,
    /// After warming up.
    pub samples: Vec<Sample>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Sample {
    /// Seconds from the enqueueing to the end of the wait.
    pub host: f64,
    /// Its start and end in nanoseconds, unless the driver refuses them.
    pub stamps: Option<[u64; 2]>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Difference {
    /// The last launch before it was seen, from 1; or the next, if only other calls can have made it.
    pub launch: u64,
    /// Such as ``launch 3, of `blur` ``.
    pub place: String,
    /// Or why there is none.
    pub copy: Result<LaunchCopy, String>,
}
