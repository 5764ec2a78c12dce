//! One of the `-j` places in a run: it keeps a worker alive, and decides when to trust it.

use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use clt_outcome::{CaseResult, Note, Outcome, Status};

use crate::artifacts::folder_of;
use crate::attempts::{Attempts, Standing};
use crate::known::{Entry, is_expected};
use crate::limits::{DEFAULT_TIMEOUT, START_ATTEMPTS};
use crate::run::{Event, Runner};
use crate::shutdowns::Shutdowns;
use crate::standby::Standby;
use crate::worker::{Attempt, Interrupted, Worker};
use crate::{Answer, Catalog, Errand, LoadFailure, Planned, Side, blame, environment};

const NOT_RUN: &str = "not run:";

/// One run of a case, unless no worker could be had for it.
type Tried = Result<(Attempt, Standing), LoadFailure>;

/// Here a target is a position in [`Runner::targets`].
pub struct Slot<'a> {
    runner: &'a Runner,
    catalog: &'a Catalog,
    /// For each target.
    shutdowns: &'a [Shutdowns<'a>],
    report: &'a dyn Fn(Event),
    /// With its target.
    worker: Option<(usize, Worker)>,
    /// The [`crate::outage::Outage::losses`] of its target when that worker was last used.
    losses: u64,
    /// For the [`Side::Reference`] of a target.
    reference: Option<(usize, Standby)>,
}

impl<'a> Slot<'a> {
    pub fn new(
        runner: &'a Runner,
        catalog: &'a Catalog,
        shutdowns: &'a [Shutdowns],
        report: &'a dyn Fn(Event),
    ) -> Self {
        Self { runner, catalog, shutdowns, report, worker: None, losses: 0, reference: None }
    }

    /// The case's result and, in an export, its program.
    pub fn run(&mut self, at: usize, case: &Planned) -> Result<(CaseResult, Option<serde_json::Value>), Interrupted> {
        let target = &self.runner.targets[at];
        let known = target.known.entry(&case.id);
        let folder =
            target.device.launcher.artifacts.as_ref().map(|all| folder_of(all, &case.id, &target.device.info.label));
        // What an earlier run kept must not pass for this one's.
        folder.iter().for_each(|folder| _ = std::fs::remove_dir_all(folder));
        let result = |mut attempt: Attempt, known| {
            let program = attempt.program.take();
            let size = attempt.outcome.status.is_failure().then(|| self.catalog.size(case)).flatten();
            let artifacts = folder.as_ref().filter(|it| it.exists()).map(|it| it.display().to_string());
            let result = target.result(&case.id, self.catalog.file(case), attempt, known);
            let formerly = self.catalog.reach().renames.former(&case.id).to_vec();
            (CaseResult { formerly, size, artifacts, rule: self.catalog.rule_links(case), ..result }, program)
        };
        if let Some(entry) = known.filter(|entry| entry.status() == Status::Skip) {
            return Ok(result(Attempt::unmade(Outcome::new(Status::Skip, &entry.reason)), known));
        }
        let mut attempts = Attempts::default();
        if is_known_flaky(known) {
            self.retire();
        }
        loop {
            let (attempt, standing) = match self.through_outages(at, case, known)? {
                Ok(tried) => tried,
                Err(_) if self.runner.interrupt.is_stopping() => return Err(Interrupted),
                Err(_) if attempts.has_unexpected() => break,
                Err(failure) if !case.env.is_empty() && !failure.is_unreachable && target.lost.get().is_none() => {
                    let attempt = environment::unloaded(failure);
                    let is_known = is_expected(known, &attempt.outcome);
                    attempts.add(
                        attempt,
                        if is_known { Standing::Expected } else { Standing::Unexpected(Default::default()) },
                    );
                    break;
                }
                // Whatever is known about the case, it did not run, or not as often as was asked.
                Err(failure) => return Ok(result(failure.into(), None)),
            };
            let has_had_company = matches!(&standing, Standing::Unexpected(earlier) if earlier.count() > 0);
            let needs_fresh_try = has_had_company && !attempt.is_lost;
            let is_final = attempt.is_lost || matches!(attempt.outcome.status, Status::Skip | Status::Error);
            attempts.add(attempt, standing);
            if !needs_fresh_try && (is_final || attempts.count() >= self.runner.options.repeat) {
                break;
            }
        }
        let mut attempt = attempts.settle().ok_or(Interrupted)?;
        let is_known_failure = attempt.outcome.status.is_failure() && is_expected(known, &attempt.outcome);
        if let Some(sequel) = self.runner.sequel.as_ref().filter(|_| !is_known_failure) {
            let (started, mut output, file) = (Instant::now(), String::new(), self.catalog.file(case));
            let mut again = |errand| self.errand(at, case, errand).ok().inspect(|it| output.clone_from(&it.output));
            attempt.outcome = sequel.follow(at, (&case.id, file), attempt.outcome, &mut again).ok_or(Interrupted)?;
            attempt.seconds += started.elapsed().as_secs_f64();
            if attempt.output.is_empty() && attempt.outcome.status.is_failure() {
                attempt.output = output;
            }
        }
        Ok(result(attempt, known))
    }

    /// One run of the case. If its connection is lost, it gets another, alone, which tells whether it was the cause.
    fn through_outages(&mut self, at: usize, case: &Planned, known: Option<&Entry>) -> Result<Tried, Interrupted> {
        let outage = &self.runner.targets[at].outage;
        let mut run = || match self.worker_for(at, case) {
            Ok(worker) => self.attempt(at, worker, case, known).map(Ok),
            Err(failure) => Ok(Err(failure)),
        };
        let shared = outage.share();
        let (first, standing) = match run()? {
            Ok(tried) if tried.0.is_lost => tried,
            tried => return Ok(tried),
        };
        let _alone = outage.take_turn(shared);
        let second = run()?;
        let is_charged = outage.is_charged(second.as_ref().is_ok_and(|(attempt, _)| attempt.is_lost));
        Ok(match second {
            Ok((mut again, standing)) if again.is_lost => {
                blame::for_losing_twice(&mut again.outcome);
                let standing = if is_expected(known, &again.outcome) { Standing::Expected } else { standing };
                Ok((again, standing))
            }
            Ok((again, _)) if is_charged && is_expected(known, &again.outcome) => {
                let note = format!("its result in a second run was `{}`", again.outcome.status);
                let mut first = first;
                first.outcome.findings.iter_mut().take(1).for_each(|it| it.notes.push(Note::Note(note.clone())));
                Ok((first, standing))
            }
            second => second,
        })
    }

    fn timeout_of(&self, case: &Planned) -> Duration {
        self.runner.options.timeout.or(case.timeout).unwrap_or(DEFAULT_TIMEOUT)
    }

    fn errand(&mut self, at: usize, case: &Planned, errand: Errand) -> Result<Answer, Interrupted> {
        let Runner { options, interrupt, sequel, .. } = self.runner;
        let (side, timeout) = (errand.side, self.timeout_of(case).saturating_mul(errand.patience));
        let task = Some(errand);
        if side == Side::Reference {
            let (device, settings) = sequel.as_ref().and_then(|it| it.reference(at)).expect("it asks for one");
            self.reference.take_if(|(target, _)| *target != at || options.isolate);
            let (_, standby) = self.reference.get_or_insert_with(|| (at, Standby::default()));
            return standby.run((device, &settings), (self.catalog, case), task, timeout, interrupt).map(Answer::from);
        }
        let mut worker = match self.worker_for(at, case) {
            Ok(worker) => worker,
            Err(_) if interrupt.is_stopping() => return Err(Interrupted),
            Err(failure) => return Ok(Attempt::from(failure).into()),
        };
        let attempt = worker.run(self.catalog, case, task, timeout, interrupt, &mut drop)?;
        let is_shared = !options.isolate && !is_known_flaky(self.runner.targets[at].known.entry(&case.id));
        if attempt.reusable && !attempt.outcome.status.is_failure() && is_shared {
            self.worker = Some((at, worker));
        }
        Ok(attempt.into())
    }

    /// A worker that is not kept or retired here is killed: the driver does not answer for how a damaged process ends.
    fn attempt(
        &mut self,
        at: usize,
        mut worker: Worker,
        case: &Planned,
        known: Option<&Entry>,
    ) -> Result<(Attempt, Standing), Interrupted> {
        let Runner { options, interrupt, .. } = self.runner;
        let timeout = self.timeout_of(case);
        let mut heading = Some(&case.id);
        let mut trace = |line| (self.report)(Event::Trace { case: heading.take().cloned(), line });
        let mut attempt = worker.run(self.catalog, case, None, timeout, interrupt, &mut trace)?;
        self.shutdowns[at].hear_strays(&mut worker).into_iter().for_each(|it| (self.report)(Event::result(at, it)));

        let is_as_expected = |attempt: &Attempt| {
            let is_spec_at_fault = attempt.outcome.status == Status::Error && attempt.reusable;
            is_spec_at_fault || is_expected(known, &attempt.outcome)
        };
        let mut earlier = Default::default();
        if case.leave_running {
            worker.end_with(&mut attempt, timeout, interrupt)?;
        } else if options.isolate && attempt.reusable {
            worker.history.add(&case.id);
            self.shutdowns[at].retire_after(worker, &mut attempt)?;
        } else if attempt.reusable && is_as_expected(&attempt) && !is_known_flaky(known) {
            worker.history.add(&case.id);
            self.worker = Some((at, worker));
        } else {
            earlier = worker.history;
        }
        let standing = if is_as_expected(&attempt) { Standing::Expected } else { Standing::Unexpected(earlier) };
        Ok((attempt, standing))
    }

    fn worker_for(&mut self, at: usize, case: &Planned) -> Result<Worker, LoadFailure> {
        let Runner { options, interrupt, targets, .. } = self.runner;
        let target = &targets[at];
        let suits = |(its_target, worker): &(usize, Worker)| {
            *its_target == at && worker.variables == case.env && !case.leave_running
        };
        self.forget_if_lost();
        if !self.worker.as_ref().is_none_or(suits) {
            self.retire();
        }
        self.losses = target.outage.losses();
        loop {
            if let Some(failure) = target.lost.get() {
                return Err(failure.clone());
            }
            let kept = self.worker.take().map(|(_, worker)| worker);
            // A spare has loaded the driver already. A failure here may be the variables' doing, and loses no device.
            if kept.is_none() && !case.env.is_empty() {
                return Worker::open(&target.device, &options.settings, &case.env, interrupt).inspect_err(|failure| {
                    failure.is_unreachable.then(|| target.lost.get_or_init(|| failure.clone()));
                });
            }
            let spare = || self.runner.take_spare(&target.device).filter(|_| self.losses == 0);
            let started = kept.or_else(spare);
            // A new worker has waited for its machine as long as is allowed.
            let has_waited = started.is_none() && target.device.launcher.may_be_elsewhere();
            let fresh = || Worker::open(&target.device, &options.settings, &case.env, interrupt);
            match started.map_or_else(fresh, |worker| worker.await_open(&target.device, interrupt)) {
                Ok(worker) => {
                    target.failed_starts.store(0, Ordering::Relaxed);
                    return Ok(worker);
                }
                Err(failure) if interrupt.is_stopping() => return Err(failure),
                Err(failure) if failure.is_unreachable && !has_waited && target.device.launcher.may_be_elsewhere() => {}
                Err(failure)
                    if failure.is_unreachable && has_waited
                        || target.failed_starts.fetch_add(1, Ordering::Relaxed) + 1 >= START_ATTEMPTS =>
                {
                    return Err(target.lost.get_or_init(|| failure).clone());
                }
                Err(_) => {}
            }
        }
    }

    /// A worker that was idle while its machine went down shows that only to the next case.
    fn forget_if_lost(&mut self) {
        let targets = &self.runner.targets;
        self.worker.take_if(|(at, _)| targets[*at].outage.losses() != self.losses);
    }

    /// Lets the worker end, if there is one.
    pub fn retire(&mut self) {
        self.forget_if_lost();
        if let Some((target, worker)) = self.worker.take()
            && let Some(result) = self.shutdowns[target].retire(worker)
        {
            (self.report)(Event::result(target, result));
        }
    }
}

impl From<LoadFailure> for Attempt {
    fn from(LoadFailure { message, output, status, .. }: LoadFailure) -> Self {
        Self { output, ..Self::unmade(Outcome::new(status, format!("{NOT_RUN} the driver {message}"))) }
    }
}

/// Whether a result tells how a case fares on its device, and not only why it could not be run.
pub fn is_observation(result: &CaseResult) -> bool {
    let Outcome { status, message, .. } = &result.outcome;
    *status != Status::Error && !result.is_left_out() && !(*status == Status::Crash && message.starts_with(NOT_RUN))
}

/// Such a case gets a worker of its own. Even when it passes, it may leave a thread of the driver about to crash, and
/// the next case would be blamed.
fn is_known_flaky(known: Option<&Entry>) -> bool {
    known.is_some_and(|entry| entry.status() == Status::Flaky)
}
