//! The verdict on one run of one case.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::Finding;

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
}

impl Outcome {
    pub fn new(status: Status, message: impl Into<String>) -> Self {
        Self { status, message: message.into(), findings: Vec::new(), measures: Vec::new(), exercised: None }
    }
}

/// A figure that `-v` shows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Measure {
    LargestError { target: String, ulp: f64 },
    DeviceTime { kernel: String, seconds: f64 },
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
}
