//! One worker's device, and how long to wait for it.

use std::path::PathBuf;
use std::time::Duration;

use clt_outcome::{Outcome, Status};
use clt_runner::limits::DEFAULT_TIMEOUT;
use clt_runner::{Device, Loader, Trials};
use clt_spec::SpecText;

/// A spec is first given this many times as long as the slowest that has passed, within these bounds.
const PATIENCE: f64 = 4.0;
const LEAST_PATIENCE: Duration = Duration::from_secs(1);
/// Once a spec hangs, each smaller one that still hangs takes all its time. Those get this many times the mean.
const IMPATIENCE: f64 = 10.0;

/// A device, and how specs are run on it.
#[derive(Clone)]
pub struct Rig {
    pub device: Device,
    pub loader: Loader,
    /// For the workers.
    pub settings: serde_json::Value,
    /// Replaces each spec's own.
    pub timeout: Option<Duration>,
    /// The folder that specs run in. A compiler that breaks down may leave files there.
    pub scratch: PathBuf,
}

impl Rig {
    fn text(&self, spec: &str) -> SpecText {
        let mut text = SpecText::new("generated.yaml", spec);
        text.file.path = self.scratch.join(&text.file.name);
        text
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wait {
    /// For a spec that is expected to hang.
    Briefly,
    Reasonably,
    /// The spec's own time-out. Only this one makes a hang a fault.
    Fully,
}

pub struct Run {
    pub outcome: Outcome,
    pub took_all_its_time: bool,
}

/// It stays on one thread, as its worker does.
pub struct Bench<'a> {
    rig: &'a Rig,
    trials: Trials,
    /// The seconds of the specs that passed.
    passes: u32,
    total: f64,
    slowest: f64,
}

impl<'a> Bench<'a> {
    pub fn new(rig: &'a Rig) -> Self {
        Self { rig, trials: Trials::new(rig.device.clone(), rig.loader), passes: 0, total: 0.0, slowest: 0.0 }
    }

    pub fn run(&mut self, spec: &str, wait: Wait) -> Run {
        let text = self.rig.text(spec);
        let own = || (self.rig.loader)(&text).0.entries().next()?.timeout;
        let full = self.rig.timeout.or_else(own).unwrap_or(DEFAULT_TIMEOUT);
        let seconds = match wait {
            Wait::Briefly if self.passes > 0 => {
                (IMPATIENCE * self.total / f64::from(self.passes)).min(PATIENCE * self.slowest)
            }
            Wait::Reasonably if self.passes > 0 => PATIENCE * self.slowest,
            Wait::Briefly => full.as_secs_f64() / IMPATIENCE,
            _ => full.as_secs_f64(),
        };
        let timeout = Duration::from_secs_f64(seconds).max(LEAST_PATIENCE).min(full);
        let unread = || (Outcome::new(Status::Error, "the spec has no case"), 0.0);
        let (outcome, seconds) = self.trials.run(&text, 0, &self.rig.settings, timeout).unwrap_or_else(unread);
        if outcome.status == Status::Pass {
            (self.passes, self.total, self.slowest) =
                (self.passes + 1, self.total + seconds, self.slowest.max(seconds));
        }
        // A `wait` gives up a little before the time-out.
        Run { outcome, took_all_its_time: seconds > timeout.as_secs_f64() / 2.0 }
    }

    /// As the first case of its process, so that no other can be the cause.
    pub fn run_afresh(&mut self, spec: &str, wait: Wait) -> Run {
        self.trials.refresh();
        self.run(spec, wait)
    }

    /// The outcome of a spec that only asks whether the condition is true.
    pub fn ask(&mut self, condition: &str) -> Outcome {
        let text = self.rig.text(&format!("requires: |\n  {condition}\ncheck: queue != NULL\n"));
        let answer = self.trials.run(&text, 0, &self.rig.settings, DEFAULT_TIMEOUT);
        answer.map_or_else(|| Outcome::new(Status::Error, "the spec has no case"), |(outcome, _)| outcome)
    }

    /// Why no spec at all can pass, if that is so.
    pub fn breakdown(&mut self) -> Option<String> {
        let outcome = self.ask("true");
        (outcome.status != Status::Pass).then_some(outcome.message)
    }
}
