//! How cases are run.

use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;

use clt_spec::Via;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Settings {
    pub seed: u64,
    /// For cases that name no route of their own.
    pub via: Option<Via>,
    /// Call through the driver's dispatch table, past the loader.
    pub direct: bool,
    pub trace: bool,
    /// Write the data of an expectation that fails into the mirror.
    pub keeps_data: bool,
    /// Put canaries around buffers.
    pub guard: bool,
    /// The driver is Oclgrind, whose reports fail a case.
    pub sanitize: bool,
    pub skipped_checks: Vec<Check>,
    /// Write the files that expectations name, and keep their [`crate::Blessings`] in this file.
    pub bless: Option<PathBuf>,
    /// Report errors and device times.
    pub measure: bool,
    pub coverage: bool,
    /// Cases will also be compared or timed, so a launch needs no check of its own.
    #[serde(default)]
    pub watched: bool,
    /// Follow the options of every build and compilation.
    #[serde(default)]
    pub added_options: Option<String>,
}

/// One of Oclgrind's checks that can be left out. Accesses out of bounds are always found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Check {
    Races,
    /// The races in which both work-items store the same value.
    SameValue,
    Uninitialised,
}

const CHECKS: [(Check, &str); 3] =
    [(Check::Races, "races"), (Check::SameValue, "same-value"), (Check::Uninitialised, "uninitialised")];

impl fmt::Display for Check {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(CHECKS[*self as usize].1)
    }
}

impl FromStr for Check {
    type Err = String;

    fn from_str(word: &str) -> Result<Self, String> {
        let found = CHECKS.iter().find(|(_, name)| *name == word.replace("ized", "ised")).map(|(check, _)| *check);
        found.ok_or_else(|| format!("the checks are: {}", CHECKS.map(|(_, name)| name).join(", ")))
    }
}
