//! One of the `-j` places in a run: it keeps a worker alive, and decides when to trust it.

use std::sync::atomic::Ordering;
use std::sync::mpsc::SyncSender;

use clt_outcome::{CaseResult, Outcome, Status};

use crate::attempts::Attempts;
use crate::known::{Entry, is_expected};
use crate::limits::{DEFAULT_TIMEOUT, START_ATTEMPTS};
use crate::run::{Event, Runner};
use crate::worker::{Attempt, History, Interrupted, Worker};
use crate::{Catalog, LoadFailure, Planned, Target};

const NOT_RUN: &str = "not run:";

pub struct Slot<'a> {
    pub runner: &'a Runner,
    pub catalog: &'a Catalog,
    pub events: SyncSender<Event>,
    pub worker: Option<Worker>,
}

impl Slot<'_> {
    pub fn run(&mut self, target: &Target, case: &Planned) -> Result<CaseResult, Interrupted> {
        let known = target.known.entry(&case.id);
        let result = |attempt, known| target.result(&case.id, self.catalog.file(case), attempt, known);
        if let Some(entry) = known.filter(|entry| entry.status == Status::Skip) {
            return Ok(result(Attempt::unmade(Outcome::new(Status::Skip, &entry.reason)), known));
        }
        let mut attempts = Attempts::default();
        loop {
            let worker = match self.worker_for(target) {
                Ok(worker) => worker,
                Err(_) if self.runner.interrupt.is_stopping() => return Err(Interrupted),
                // Whatever is known about the case, it did not run.
                Err(failure) if attempts.count() == 0 => return Ok(result(failure.into(), None)),
                Err(_) => break,
            };
            let (attempt, earlier) = self.attempt(worker, case, known)?;
            let needs_fresh_try = earlier.is_some();
            let is_final = matches!(attempt.outcome.status, Status::Skip | Status::Error);
            attempts.add(attempt, earlier);
            if !needs_fresh_try && (is_final || attempts.count() >= self.runner.options.repeat) {
                break;
            }
        }
        attempts.settle().map(|attempt| result(attempt, known)).ok_or(Interrupted)
    }

    /// The history is given where earlier cases may be to blame for the outcome.
    fn attempt(
        &mut self,
        mut worker: Worker,
        case: &Planned,
        known: Option<&Entry>,
    ) -> Result<(Attempt, Option<History>), Interrupted> {
        let Runner { options, interrupt, .. } = self.runner;
        let timeout = options.timeout.or(case.timeout).unwrap_or(DEFAULT_TIMEOUT);
        let mut heading = Some(&case.id);
        let mut trace = |line| drop(self.events.send(Event::Trace { case: heading.take().cloned(), line }));
        let attempt = worker.run(self.catalog, case, timeout, interrupt, &mut trace)?;

        let status = attempt.outcome.status;
        let is_spec_at_fault = status == Status::Error && attempt.reusable;
        if !is_spec_at_fault && !is_expected(known, &attempt.outcome) {
            return Ok((attempt, Some(worker.history).filter(|history| history.count > 0)));
        }
        worker.history.add(&case.id);
        if attempt.reusable && options.isolate {
            worker.retire();
        } else if attempt.reusable {
            self.worker = Some(worker);
        }
        Ok((attempt, None))
    }

    fn worker_for(&mut self, target: &Target) -> Result<Worker, LoadFailure> {
        let Runner { options, interrupt, .. } = self.runner;
        self.worker.take_if(|worker| worker.device != target.device.index).into_iter().for_each(Worker::retire);
        loop {
            if let Some(failure) = target.lost.get() {
                return Err(failure.clone());
            }
            let worker = self.worker.take().or_else(|| self.runner.take_spare(&target.device));
            let worker = worker.map_or_else(|| Worker::start(&target.device, &options.settings, None), Ok);
            match worker.and_then(|worker| worker.await_open(&target.device, interrupt)) {
                Ok(worker) => {
                    target.failed_starts.store(0, Ordering::Relaxed);
                    return Ok(worker);
                }
                Err(failure) if interrupt.is_stopping() => return Err(failure),
                Err(failure) if target.failed_starts.fetch_add(1, Ordering::Relaxed) + 1 >= START_ATTEMPTS => {
                    return Err(target.lost.get_or_init(|| failure).clone());
                }
                Err(_) => {}
            }
        }
    }
}

impl Attempt {
    /// For a case that no worker ran.
    pub fn unmade(outcome: Outcome) -> Self {
        Self { outcome, seconds: 0.0, output: String::new(), reusable: false }
    }
}

impl From<LoadFailure> for Attempt {
    fn from(LoadFailure { message, output }: LoadFailure) -> Self {
        Self { output, ..Self::unmade(Outcome::new(Status::Crash, format!("{NOT_RUN} the driver {message}"))) }
    }
}

/// Whether a result tells how a case fares on its device, and not only why it could not be run.
pub fn is_observation(result: &CaseResult) -> bool {
    let Outcome { status, message, .. } = &result.outcome;
    *status != Status::Error && !(*status == Status::Crash && message.starts_with(NOT_RUN))
}
