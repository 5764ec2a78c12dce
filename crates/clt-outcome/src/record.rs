//! The lines of a result file.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::{Outcome, Status};

pub const FORMAT_VERSION: u32 = 1;

/// The id of the result for a worker that crashed, hung or exited with an error as it ended. It belongs to no spec,
/// exists only as a failure, and is not among the [`Header::planned`].
pub const WORKER_EXIT: &str = "worker/exit";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum Record {
    Header(Box<Header>),
    Result(Box<CaseResult>),
    /// Why the results are not those of one whole run. Merging writes these, so that a gap outlives the merge.
    Gap {
        message: String,
    },
    /// A kind of line that a later release added. Readers pass over it.
    #[serde(other, skip_serializing)]
    Unknown,
}

/// The first line: what was run, and on what.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Header {
    pub format: u32,
    pub clt: String,
    pub seed: u64,
    pub devices: Vec<DeviceInfo>,
    pub shard: Option<Shard>,
    /// How many results a complete run has.
    pub planned: u64,
    /// A digest of the ids that were selected, before sharding: the same in all shards of one run.
    pub selection: String,
    /// The value of `--via`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub via: Option<String>,
    /// Which of `direct`, `guard` and `sanitize` were on: each can change a verdict. The options of a
    /// comparison are here too, as `NAME` or `NAME=VALUE`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub modes: Vec<String>,
    /// The value of `--time`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub time: Option<u32>,
    /// By device label, the files of known results that applied.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub known_files: BTreeMap<String, Vec<String>>,
    /// The workers' variables that choose or tune a driver.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub environment: BTreeMap<String, String>,
    /// The value of `--worker`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub worker: Option<String>,
    /// `clt report` made the file from others, and so may replace it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub merged: bool,
}

/// Part `index` of `count`, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    pub index: u32,
    pub count: u32,
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        text.split_once('/')
            .and_then(|(index, count)| Some(Self { index: index.parse().ok()?, count: count.parse().ok()? }))
            .filter(|shard| (1..=shard.count).contains(&shard.index))
            .ok_or_else(|| "expected K/N with K from 1 to N, such as 2/8".to_owned())
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct DeviceInfo {
    /// What results call this device: its name, made unique within the run.
    pub label: String,
    pub name: String,
    pub vendor: String,
    /// `cpu`, `gpu`, `accelerator` or `custom`.
    pub kind: String,
    pub version: String,
    pub driver_version: String,
    pub platform: String,
    pub platform_version: String,
    pub global_memory: u64,
    pub compute_units: u32,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub extensions: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CaseResult {
    pub id: String,
    /// The ids that it had in earlier releases of its suite.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub formerly: Vec<String>,
    pub file: String,
    /// A [`DeviceInfo::label`] of the header.
    pub device: String,
    /// Whether a known result has this status and these symptoms.
    pub known: bool,
    pub seconds: f64,
    #[serde(flatten)]
    pub outcome: Outcome,
    /// The known result that names this case, whether or not it came true.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub known_status: Option<Status>,
    /// The statuses that it lists, if it lists several. `known_status` is then `flaky`.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub known_statuses: BTreeSet<Status>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub known_reason: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub known_symptoms: Vec<String>,
    /// Links to the places in the specification that the case tests.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rule: Vec<String>,
    /// A digest of all that the result rests on: the case's files and its known result. Empty if there is none.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub inputs: String,
    /// The end of what the driver printed, for a result that is no pass.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub output: String,
    /// The command that runs just this case again, for a result that is no pass.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub rerun: String,
    /// For a failure: the case's steps and the lines of its source, together.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub size: Option<usize>,
    /// Its folder under `--artifacts`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub artifacts: Option<String>,
}

impl CaseResult {
    /// Whether it is one of the [`Header::planned`].
    pub fn is_planned(&self) -> bool {
        self.id != WORKER_EXIT
    }
}
