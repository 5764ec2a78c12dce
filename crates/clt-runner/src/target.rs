//! A device of a run, and the results that are recorded for it.

use std::sync::OnceLock;
use std::sync::atomic::AtomicU32;

use clt_outcome::{CaseResult, Outcome};

use crate::icd::Icd;
use crate::known::{Entry, Known, WORKER_EXIT};
use crate::outage::Outage;
use crate::worker::Attempt;
use crate::{Device, LoadFailure};

const LOADING: &str = "loading the driver ";

/// Whether the result is about loading the driver or about a worker's end. Its file is then no spec.
pub fn is_about_driver(result: &CaseResult) -> bool {
    result.id.starts_with(LOADING) || !result.is_planned()
}

/// A device of the run.
pub struct Target {
    pub device: Device,
    pub known: Known,
    /// Set once workers can no longer open the device.
    pub lost: OnceLock<LoadFailure>,
    pub(crate) failed_starts: AtomicU32,
    pub(crate) outage: Outage,
}

impl Target {
    pub(crate) fn new(device: Device) -> Self {
        Self {
            device,
            known: Known::default(),
            lost: OnceLock::new(),
            failed_starts: 0.into(),
            outage: Outage::default(),
        }
    }

    /// The result of a case, or of a file, that cannot be run.
    pub fn refusal(&self, id: &str, file: &str, outcome: Outcome) -> CaseResult {
        self.result(id, file, Attempt::unmade(outcome), None)
    }

    /// The result that stands for a driver that does not load, and so has no device of its own.
    pub fn unloaded(&self, icd: &Icd, failure: &LoadFailure) -> CaseResult {
        self.result(&format!("{LOADING}{}", icd.library), &icd.origin, failure.clone().into(), None)
    }

    /// An earlier run's result as one of this run, judged by what is known now.
    pub fn adopt(&self, CaseResult { id, file, outcome, seconds, output, rule, .. }: CaseResult) -> CaseResult {
        let known = self.known.entry(&id).filter(|_| id == WORKER_EXIT);
        CaseResult { seconds, output, rule, ..self.result(&id, &file, Attempt::unmade(outcome), known) }
    }

    pub(crate) fn result(&self, id: &str, file: &str, attempt: Attempt, known: Option<&Entry>) -> CaseResult {
        CaseResult {
            id: id.into(),
            formerly: Vec::new(),
            file: file.into(),
            device: self.device.info.label.clone(),
            known: known.is_some_and(|entry| entry.accepts(&attempt.outcome)),
            seconds: attempt.seconds,
            outcome: Outcome { class: attempt.outcome.class(), ..attempt.outcome },
            known_status: known.map(Entry::status),
            known_statuses: known.map(|entry| entry.statuses.several()).unwrap_or_default(),
            known_reason: known.map(|entry| entry.reason.clone()),
            known_symptoms: known.map(|entry| entry.symptoms.clone()).unwrap_or_default(),
            rule: Vec::new(),
            inputs: String::new(),
            output: attempt.output,
            rerun: String::new(),
            size: None,
            artifacts: None,
        }
    }
}
