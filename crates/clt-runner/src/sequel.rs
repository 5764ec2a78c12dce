//! Further runs of a case once it has its verdict, on its device or on another. What they are for is the caller's affair.

use std::path::PathBuf;

use clt_outcome::Outcome;

use crate::Device;
use crate::worker::Attempt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Device,
    Reference,
}

/// One further run.
pub struct Errand {
    pub side: Side,
    /// For [`crate::Executor::run_task`].
    pub task: serde_json::Value,
    /// The files that the task reads, and the folder that it writes into. They travel to and from a worker elsewhere.
    pub reads: Vec<PathBuf>,
    pub writes_in: Option<PathBuf>,
    /// How many times the case's time-out it gets.
    pub patience: u32,
}

pub struct Answer {
    pub outcome: Outcome,
    /// The end of what the driver printed, after a failure.
    pub output: String,
    /// `None` if the worker did not get to the end.
    pub report: Option<serde_json::Value>,
}

impl From<Attempt> for Answer {
    fn from(Attempt { outcome, output, program, .. }: Attempt) -> Self {
        Self { outcome, output, report: program }
    }
}

/// Runs the case once more. `None` if the whole run is stopping.
pub type Again<'a> = dyn FnMut(Errand) -> Option<Answer> + 'a;

/// Here a target is a position in [`crate::Runner::targets`].
pub trait Sequel: Sync {
    /// The device of [`Side::Reference`], and the settings of its workers.
    fn reference(&self, target: usize) -> Option<(&Device, serde_json::Value)>;

    /// The outcome that takes the place of `verdict`, for the case with this id and file.
    /// `None` if the whole run is stopping.
    fn follow(&self, target: usize, case: (&str, &str), verdict: Outcome, again: &mut Again) -> Option<Outcome>;
}
