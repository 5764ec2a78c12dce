//! Which of Oclgrind's checks are on. Accesses out of bounds are always found.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Check {
    Races,
    /// The races in which both work-items store the same value.
    SameValue,
    Uninitialised,
}

const CHECKS: [(Check, &str, &str); 3] = [
    (Check::Races, "races", "OCLGRIND_DATA_RACES"),
    (Check::SameValue, "same-value", "OCLGRIND_UNIFORM_WRITES"),
    (Check::Uninitialised, "uninitialised", "OCLGRIND_UNINITIALIZED"),
];

/// Oclgrind reads these whenever a context is made.
pub fn choose(is_on: impl Fn(Check) -> bool) {
    for (check, _, variable) in CHECKS {
        clt_opencl::set_variable(variable, if is_on(check) { "1" } else { "0" });
    }
}

impl fmt::Display for Check {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(CHECKS[*self as usize].1)
    }
}

impl FromStr for Check {
    type Err = String;

    fn from_str(word: &str) -> Result<Self, String> {
        let found = CHECKS.iter().find(|(_, name, _)| *name == word.replace("ized", "ised")).map(|(check, ..)| *check);
        found.ok_or_else(|| format!("the checks are: {}", CHECKS.map(|(_, name, _)| name).join(", ")))
    }
}
