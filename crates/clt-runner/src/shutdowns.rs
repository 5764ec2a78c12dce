//! How the workers of one device end, which is a result of its own if it goes wrong.

use std::sync::Mutex;

use clt_outcome::{CaseResult, Note, Status, WORKER_EXIT};

use crate::limits::{KILL_GRACE, SHUTDOWN_PER_LOAD};
use crate::worker::{Attempt, Interrupted, Worker};
use crate::{Interrupt, Target, blame, lock};

pub struct Shutdowns<'a> {
    target: &'a Target,
    interrupt: &'a Interrupt,
    seen: Mutex<Seen>,
}

#[derive(Default)]
struct Seen {
    is_reported: bool,
    /// It waits for the end of the run, so that it hides no unexpected one.
    known_failure: Option<CaseResult>,
    has_hung: bool,
}

impl<'a> Shutdowns<'a> {
    pub fn new(target: &'a Target, interrupt: &'a Interrupt) -> Self {
        Self { target, interrupt, seen: Mutex::default() }
    }

    /// Ends a worker that can be trusted. Gives the device's first unexpected failure, to be reported at once.
    pub fn retire(&self, mut worker: Worker) -> Option<CaseResult> {
        let failure = self.shut_down(&mut worker).ok()??;
        self.record(failure, &worker)
    }

    /// Ends a worker that ran only this attempt, and makes a failure the attempt's, unless it is known of the device.
    pub fn retire_after(&self, mut worker: Worker, attempt: &mut Attempt) -> Result<(), Interrupted> {
        let Some(failure) = self.shut_down(&mut worker)? else { return Ok(()) };
        if self.target.known.entry(WORKER_EXIT).is_some_and(|entry| entry.accepts(&failure.outcome)) {
            self.record(failure, &worker);
        } else {
            attempt.outcome = blame::followed_by(attempt.outcome.clone(), failure.outcome);
            attempt.output = failure.output;
        }
        Ok(())
    }

    /// Gives the same for what a worker printed outside any case, at once: the worker may yet be killed.
    pub fn hear_strays(&self, worker: &mut Worker) -> Option<CaseResult> {
        let failure = worker.take_stray().filter(|_| !self.is_skipped())?;
        self.record(failure, worker)
    }

    fn is_skipped(&self) -> bool {
        self.target.known.entry(WORKER_EXIT).is_some_and(|entry| entry.status() == Status::Skip)
    }

    /// The known failure, if no other was reported.
    pub fn finish(&self) -> Option<CaseResult> {
        let seen = &mut *lock(&self.seen);
        seen.known_failure.take().filter(|_| !seen.is_reported)
    }

    fn shut_down(&self, worker: &mut Worker) -> Result<Option<Attempt>, Interrupted> {
        let is_skipped = self.is_skipped();
        // A second hang would tell nothing new, so it is not waited for.
        let is_hurried = is_skipped || lock(&self.seen).has_hung;
        let limit = self.target.device.launcher.load_timeout.saturating_mul(SHUTDOWN_PER_LOAD);
        let failure = worker.shut_down(if is_hurried { limit.min(KILL_GRACE) } else { limit }, self.interrupt)?;
        Ok(failure.filter(|it| !(is_skipped || (is_hurried && it.outcome.status == Status::Timeout))))
    }

    fn record(&self, mut failure: Attempt, worker: &Worker) -> Option<CaseResult> {
        let notes = &mut failure.outcome.findings[0].notes;
        if worker.history.count() == 0 {
            notes.insert(0, Note::Note("the worker had opened the device, and run no case".into()));
        } else {
            notes.insert(0, Note::Note(format!("the worker had run these cases:{}", worker.history)));
            notes.push(Note::Help("to find the case that causes it, add --isolate".into()));
        }
        let seen = &mut *lock(&self.seen);
        seen.has_hung |= failure.outcome.status == Status::Timeout;
        let result = self.target.result(WORKER_EXIT, "", failure, self.target.known.entry(WORKER_EXIT));
        if result.is_expected() {
            seen.known_failure.get_or_insert(result);
            return None;
        }
        (!std::mem::replace(&mut seen.is_reported, true)).then_some(result)
    }
}
