//! What the runner and a worker say to each other, as JSON.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use clt_outcome::{DeviceInfo, Finding, Outcome};
use clt_spec::SpecText;
use serde::{Deserialize, Serialize};

use crate::Host;
use crate::known::KnownText;
use crate::travel::Parcel;

#[derive(Serialize, Deserialize)]
pub enum Request {
    /// Sets variables, before any driver loads. It has no answer.
    Environment(Vec<(String, String)>),
    List,
    Open {
        platform: usize,
        device: usize,
        settings: serde_json::Value,
    },
    /// Whether a known file's `driver` condition holds.
    Holds(KnownText),
    /// `text` comes with the first case of each spec.
    Run {
        spec: usize,
        text: Option<Arc<SpecText>>,
        case: usize,
        timeout: Duration,
        /// For a worker that has a mirror.
        files: Vec<Parcel>,
        /// For a further run of a case that has its verdict.
        task: Option<serde_json::Value>,
    },
    /// Answered by the end of the process.
    Exit,
}

#[derive(Serialize, Deserialize)]
pub enum Reply {
    Platforms(Result<Vec<Platform>, String>, Host),
    Opened(Result<(), String>),
    Holds(Result<bool, Vec<Finding>>),
    /// Answered by a message of plain bytes.
    WantsPrinted,
    /// Answered in the same way.
    WantsErrors,
    /// Answered in the same way, by [`crate::travel::Courier`].
    WantsDigest(PathBuf),
    WantsPiece {
        path: PathBuf,
        offset: u64,
    },
    Trace(String),
    /// A failing verdict, sent ahead in case teardown never ends.
    Verdict(Box<Outcome>),
    Done {
        outcome: Box<Outcome>,
        reusable: bool,
        /// The case as C, in an export; or the report on a task.
        program: Option<serde_json::Value>,
    },
    /// A file could not be put into the mirror.
    Uncopied(String),
    /// clt itself went wrong, as in a panic.
    Bug(String),
}

impl Reply {
    /// Without reading all of the message.
    pub fn is_bug(json: &[u8]) -> bool {
        json.starts_with(br#"{"Bug":"#)
    }

    pub fn is_done(json: &[u8]) -> bool {
        json.starts_with(br#"{"Done":"#)
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Platform {
    pub name: String,
    pub version: String,
    pub devices: Vec<DeviceInfo>,
}
