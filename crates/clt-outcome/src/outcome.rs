//! The verdict on one run of one case.

use std::collections::BTreeSet;
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize};

use crate::{Class, Compared, Finding, StackFrame, Timing};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Skip,
    Pass,
    Flaky,
    Fail,
    Timeout,
    Crash,
    /// The spec is at fault.
    Error,
}

impl Status {
    pub const ALL: [Self; 7] =
        [Self::Skip, Self::Pass, Self::Flaky, Self::Fail, Self::Timeout, Self::Crash, Self::Error];

    /// The name that result files and known results use.
    pub fn name(self) -> &'static str {
        match self {
            Self::Skip => "skip",
            Self::Pass => "pass",
            Self::Flaky => "flaky",
            Self::Fail => "fail",
            Self::Timeout => "timeout",
            Self::Crash => "crash",
            Self::Error => "error",
        }
    }

    /// Such as `pass or crash`.
    pub fn any_of(statuses: &BTreeSet<Self>) -> String {
        Vec::from_iter(statuses.iter().map(|status| status.name())).join(" or ")
    }

    /// Whether this is neither a pass nor a skip.
    pub fn is_failure(self) -> bool {
        !matches!(self, Self::Pass | Self::Skip)
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Status {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Self::ALL.into_iter().find(|status| status.name() == text).ok_or_else(|| format!("`{text}` is no status"))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Outcome {
    pub status: Status,
    /// One line: why the case failed or was skipped. Empty for a pass.
    #[serde(default)]
    pub message: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub findings: Vec<Finding>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub measures: Vec<Measure>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub exercised: Option<Exercised>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub compared: Option<Box<Compared>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub timings: Vec<Timing>,
    /// For a flaky result: the statuses that its runs had.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub statuses: BTreeSet<Status>,
    /// Read it with [`Self::class()`].
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub class: Option<Class>,
    /// Of the thread that crashed, innermost first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub stack: Vec<StackFrame>,
}

impl Outcome {
    pub fn new(status: Status, message: impl Into<String>) -> Self {
        let (findings, measures, exercised, compared, timings, statuses, class, stack) = Default::default();
        Self {
            status,
            message: message.into(),
            findings,
            measures,
            exercised,
            compared,
            timings,
            statuses,
            class,
            stack,
        }
    }

    /// The status of each run behind it. Of an earlier release's flaky result, no more is known than that.
    pub fn each_status(&self) -> BTreeSet<Status> {
        match self.status == Status::Flaky && !self.statuses.is_empty() {
            true => self.statuses.clone(),
            false => [self.status].into(),
        }
    }
}

/// A figure that `-v` shows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Measure {
    LargestError {
        target: String,
        #[serde(deserialize_with = "null_as_infinity")]
        ulp: f64,
    },
    /// The largest error as a share of what the tolerance allows: 1 is at the bound. Always finite.
    ToleranceUsed {
        target: String,
        share: f64,
    },
    /// How often a `tally` saw one outcome, such as `x = 0, y = 1`.
    Tally {
        outcome: String,
        count: u64,
    },
    DeviceTime {
        kernel: String,
        seconds: f64,
    },
}

/// JSON has no infinity, and writes `null` in its place.
fn null_as_infinity<'de, D: Deserializer<'de>>(deserializer: D) -> Result<f64, D::Error> {
    Ok(Option::deserialize(deserializer)?.unwrap_or(f64::INFINITY))
}

/// What a case really asked of the driver.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Exercised {
    /// Function and the name of the status that it returned.
    pub calls: BTreeSet<(String, String)>,
    /// The constants of the queries that were answered.
    pub queries: BTreeSet<String>,
    /// The built-ins that launched kernels name.
    pub builtins: BTreeSet<String>,
    /// The device's extensions that the case requires, cites or calls a function of.
    pub extensions: BTreeSet<String>,
}
