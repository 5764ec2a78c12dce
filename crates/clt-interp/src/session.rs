//! The two ways into the interpreter: checking a case, and running cases on a device.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use clt_api::Api;
use clt_driver::{Caller, Connection, Device, Driver, Observer, Port, Recording, Unobserved};
use clt_eval::{Result, Stop};
use clt_outcome::{Finding, Outcome, Status};
use clt_spec::Case;
use clt_syntax::Diagnostic;
use clt_syntax::ast::Expr;
use clt_value::POISON;

use crate::backends::{Checking, Running, SourceCache, is_beyond_uninitialised_check};
use crate::frame::{Frame, Run, Shared};
use crate::outline::extensions_asked_for;
use crate::poison::{OTHER_FILLS, PoisonWatch, Suspects};
use crate::watching::{Builds, NotingPort, Report, Task, Watcher};
use crate::{Blessings, Settings, walk};

/// The mistakes and warnings that need no device.
pub fn check(case: &Case) -> Vec<Finding> {
    check_with(case, &Settings::default())
}

/// The same for a run with these settings: one that blesses needs none of the files that it will write.
pub fn check_with(case: &Case, settings: &Settings) -> Vec<Finding> {
    let (mut found, _) = checked(case, settings).run().findings.take();
    let mut seen = HashSet::new();
    found.retain(|diagnostic| seen.insert((diagnostic.span(), diagnostic.title().to_owned())));
    found.sort_by_key(Diagnostic::span);
    resolve(found, case)
}

/// The frame after a walk without a device.
pub(crate) fn checked(case: &Case, settings: &Settings) -> Frame {
    let frame =
        Frame::new(Arc::new(Run::new(case, Arc::new(settings.clone()), Arc::new(Checking::default()), None, None)));
    // A skip or a failure is for a run to report.
    let _ = frame.recover(walk(&frame));
    frame
}

/// One device, and what its cases may share.
pub struct Session {
    driver: (Arc<Device>, Arc<dyn Driver>),
    pub settings: Arc<Settings>,
    shared: Shared,
    sources: Arc<SourceCache>,
    builds: Arc<Builds>,
    is_reusable: bool,
}

impl Session {
    pub fn open(platform: usize, device: usize, settings: Settings) -> std::result::Result<Self, String> {
        Ok(Self::on(clt_driver::open(platform, device, settings.direct)?, settings))
    }

    pub fn on(driver: (Arc<Device>, Arc<dyn Driver>), settings: Settings) -> Self {
        let mut shared = Shared::default();
        // A watcher and Oclgrind's checks follow all that is in a context.
        shared.contexts_of_calls = (!settings.watched && !settings.sanitize).then(Default::default);
        Self {
            driver,
            settings: Arc::new(settings),
            shared,
            sources: Arc::default(),
            builds: Arc::default(),
            is_reusable: true,
        }
    }

    /// False once a case may have damaged the process.
    pub fn is_reusable(&self) -> bool {
        self.is_reusable
    }

    /// Releases the contexts that cases with `call` steps have shared, as each of them would have released its own.
    pub fn close(self, observer: Arc<dyn Observer>) {
        let (_, caller) = self.connect(Api::core(), observer);
        self.shared.contexts_of_calls.iter().for_each(|contexts| contexts.release(&caller));
    }

    /// Does `work` in the case's folder. Only its calls and waits are the driver's time.
    pub fn with_case<T>(
        &mut self,
        case: &Case,
        observer: Arc<dyn Observer>,
        work: impl FnOnce(&mut Self, Arc<Connection>, Caller) -> std::result::Result<T, Box<Outcome>>,
    ) -> std::result::Result<T, Box<Outcome>> {
        let unenterable =
            |error| Outcome::new(Status::Error, format!("cannot enter {}: {error}", case.folder.display()));
        std::env::set_current_dir(&case.folder).map_err(unenterable)?;
        let (connection, caller) = self.connect(case.api.clone(), observer.clone());
        observer.own_work(true);
        let result = work(self, connection, caller);
        observer.own_work(false);
        result
    }

    /// Runs the case, teardown included.
    pub fn run(&mut self, case: &Case, timeout: Duration, observer: Arc<dyn Observer>) -> Outcome {
        let judge = |session: &mut Self, connection, caller| Ok(session.judge(case, timeout, &connection, &caller));
        self.with_case(case, observer, judge).unwrap_or_else(|outcome| *outcome)
    }

    /// Runs a case that has its verdict once more, and does `task` at its launches. Its expectations stop nothing.
    pub fn watch(
        &mut self,
        case: &Case,
        task: Task,
        timeout: Duration,
        observer: Arc<dyn Observer>,
    ) -> (Outcome, Report) {
        let watch = |session: &mut Self, connection: Arc<Connection>, caller: Caller| {
            let fill = if task.has_other_poison() { OTHER_FILLS[0] } else { POISON };
            let unready = |error| Outcome::new(Status::Error, format!("cannot open the comparison's file: {error}"));
            let watcher = Arc::new(Watcher::new(case, task, session.builds.clone()).map_err(unready)?);
            let poison = PoisonWatch::verifying(Suspects::default(), fill);
            let frame = session.start(case, timeout, &connection, &caller, poison, Some(watcher.clone()));
            let (end, report) = watcher.conclude(walk(&frame));
            let outcome = outcome_of(end, case);
            connection.observer.teardown(&outcome);
            session.end(frame);
            Ok((outcome, report))
        };
        self.with_case(case, observer, watch).unwrap_or_else(|outcome| (*outcome, Report::default()))
    }

    /// Whether a condition on the device holds; `case` only gives its spans a file.
    pub fn holds(&mut self, case: &Case, condition: &Expr) -> std::result::Result<bool, Vec<Finding>> {
        let (connection, caller) = self.connect(case.api.clone(), Arc::new(Unobserved));
        let frame = self.start(case, Duration::ZERO, &connection, &caller, PoisonWatch::default(), None);
        let holds = frame.evaluate(|it| it.condition(condition));
        self.is_reusable &= frame.run().tear_down();
        match holds {
            Ok(holds) => Ok(holds == Some(true)),
            Err(Stop::Skip(_)) => Ok(false),
            Err(stop) => Err(outcome_of(Err(stop), case).findings),
        }
    }

    fn connect(&self, api: Arc<Api>, observer: Arc<dyn Observer>) -> (Arc<Connection>, Caller) {
        let recording = Recording { trace: self.settings.trace, coverage: self.settings.coverage };
        let connection = Arc::new(Connection::new(api.clone(), self.driver.clone(), observer, recording));
        let Settings { watched, added_options, .. } = &*self.settings;
        let port: Arc<dyn Port> = match *watched || added_options.is_some() {
            true => Arc::new(NotingPort::new(connection.clone(), self.builds.clone(), added_options.clone())),
            false => connection.clone(),
        };
        (connection, Caller { api, device: self.driver.0.clone(), port })
    }

    fn start(
        &self,
        case: &Case,
        timeout: Duration,
        connection: &Arc<Connection>,
        caller: &Caller,
        poison: PoisonWatch,
        watcher: Option<Arc<Watcher>>,
    ) -> Frame {
        // Such cases see what the one before left in their program's variables, which a further run must not change.
        let may_inherit =
            || case.program_owner.is_some() && case.options.iter().any(|it| it.to_string().contains("-cl-std"));
        let is_apart = is_beyond_uninitialised_check(case, &self.settings) || watcher.is_some() && may_inherit();
        let shared = (!is_apart).then(|| self.shared.clone());
        let running = Running::new(connection.clone(), caller.clone(), timeout, self.sources.clone());
        let backend = Arc::new(running.watched_by(watcher));
        Frame::new(Arc::new(Run {
            poison,
            ..Run::new(case, self.settings.clone(), backend, Some(caller.clone()), shared)
        }))
    }

    fn judge(&mut self, case: &Case, timeout: Duration, connection: &Arc<Connection>, caller: &Caller) -> Outcome {
        let frame = self.start(case, timeout, connection, caller, PoisonWatch::default(), None);
        let end = walk(&frame);
        let gap = frame.run().poison.gap();
        // What a reference left out is not the driver's fault.
        let blamed = |end| match (end, gap.clone()) {
            (Err(Stop::Failures(failures)), Some(gap)) => {
                Err(Stop::Mistakes([gap].into_iter().chain(failures).collect()))
            }
            (end, _) => end,
        };
        let mut outcome = outcome_of(blamed(end), case);
        let (warnings, measures) = frame.run().findings.take();
        outcome.findings.extend(resolve(warnings, case));
        (outcome.measures, outcome.exercised) = (measures, connection.exercised());
        if let Some(exercised) = &mut outcome.exercised {
            exercised.extensions.extend(extensions_asked_for(case).filter(|name| caller.device.facts.has(name)));
        }
        let (mut suspects, golden) = (frame.run().poison.take_suspects(), frame.run().files.take_proposed());
        if suspects.is_empty() || outcome.status != Status::Pass {
            connection.observer.teardown(&outcome);
        }
        self.end(frame);
        if outcome.status != Status::Pass {
            return outcome;
        }
        for fill in OTHER_FILLS {
            if !suspects.is_empty() {
                let frame = self.start(case, timeout, connection, caller, PoisonWatch::verifying(suspects, fill), None);
                let _ = walk(&frame);
                suspects = frame.run().poison.take_suspects();
                self.end(frame);
            }
        }
        if !suspects.is_empty() {
            let failures = suspects.failures(|span| case.sources.text(span).to_owned());
            let failed = outcome_of(blamed(Err(Stop::Failures(failures))), case);
            outcome.findings.splice(..0, failed.findings);
            return Outcome { status: failed.status, message: failed.message, ..outcome };
        }
        match self
            .settings
            .bless
            .as_deref()
            .filter(|_| !golden.is_empty())
            .map(|list| Blessings::from(list).write(&case.id, &golden))
        {
            None | Some(Ok(true)) => outcome,
            // Another case has written one of the files meanwhile, and this one must match it.
            Some(Ok(false)) => self.judge(case, timeout, connection, caller),
            Some(Err(error)) => Outcome::new(Status::Error, error.to_string()),
        }
    }

    fn end(&mut self, frame: Frame) {
        self.is_reusable &= frame.run().tear_down();
        clt_driver::flush_c_streams();
    }
}

pub fn outcome_of(end: Result<()>, case: &Case) -> Outcome {
    let (status, diagnostics) = match end {
        Ok(()) => return Outcome::new(Status::Pass, ""),
        Err(Stop::Skip(reason)) => return Outcome::new(Status::Skip, reason),
        Err(Stop::Mistakes(mistakes)) => (Status::Error, mistakes),
        Err(Stop::Failures(failures)) => (Status::Fail, failures),
        Err(Stop::Refused(_, refusal)) => (Status::Fail, vec![refusal]),
    };
    let mut outcome = Outcome::new(status, diagnostics.first().map_or("", Diagnostic::title));
    outcome.findings = resolve(diagnostics, case);
    outcome
}

fn resolve(diagnostics: Vec<Diagnostic>, case: &Case) -> Vec<Finding> {
    diagnostics.into_iter().map(|diagnostic| diagnostic.resolve(&case.sources)).collect()
}
