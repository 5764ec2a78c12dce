//! The two ways into the interpreter: checking a case, and running cases on a device.

use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use clt_eval::{Result, Stop};
use clt_outcome::{Finding, Outcome, Status};
use clt_spec::Case;
use clt_syntax::Diagnostic;
use clt_syntax::ast::Expr;

use crate::driver::{Caller, Driver, DriverClock};
use crate::export::Exporter;
use crate::scope::Scope;
use crate::settings::Unobserved;
use crate::state::{Device, OTHER_FILLS, PoisonWatch, Reused, Run, Suspects, lock};
use crate::{Blessings, Observer, Settings};

/// The mistakes and warnings that need no device.
pub fn check(case: &Case) -> Vec<Finding> {
    check_with(case, &Settings::default())
}

/// The same for a run with these settings: one that blesses needs none of the files that it will write.
pub fn check_with(case: &Case, settings: &Settings) -> Vec<Finding> {
    let run = Run::new(case, settings, None);
    let scope = Scope::new(&run);
    // A skip or a failure is for a run to report.
    let _ = scope.recover(scope.run_case());
    let mut found = std::mem::take(&mut *lock(&run.diagnostics));
    let mut seen = HashSet::new();
    found.retain(|diagnostic| seen.insert((diagnostic.span(), diagnostic.title().to_owned())));
    found.sort_by_key(Diagnostic::span);
    resolve(found, case)
}

/// One device, and what its cases may share.
pub struct Session {
    driver: Driver,
    settings: Settings,
    reused: Reused,
    reusable: bool,
}

/// What one walk through a case on the device gave.
struct Walked {
    outcome: Outcome,
    suspects: Suspects,
    /// The files to bless, with their contents.
    golden: BTreeMap<PathBuf, Vec<u8>>,
}

impl Session {
    pub fn open(platform: usize, device: usize, settings: Settings) -> std::result::Result<Self, String> {
        let driver = Driver::open(platform, device, settings.direct)?;
        Ok(Self { driver, settings, reused: Reused::default(), reusable: true })
    }

    /// Runs the case in its folder, teardown included.
    pub fn run(&mut self, case: &Case, timeout: Duration, observer: &dyn Observer) -> Outcome {
        if let Err(error) = std::env::set_current_dir(&case.folder) {
            return Outcome::new(Status::Error, format!("cannot enter {}: {error}", case.folder.display()));
        }
        observer.own_work(true);
        let outcome = match self.settings.export {
            true => verdict(self.export(case, timeout, observer).map(|test| observer.exported(&test)), case),
            false => self.judge(case, timeout, observer),
        };
        observer.own_work(false);
        outcome
    }

    fn judge(&mut self, case: &Case, timeout: Duration, observer: &dyn Observer) -> Outcome {
        let clock = Arc::default();
        let mut walk = |poison| self.walk(case, timeout, observer, &clock, poison);
        let Walked { mut outcome, mut suspects, golden } = walk(PoisonWatch::default());
        if outcome.status != Status::Pass {
            return outcome;
        }
        for fill in OTHER_FILLS {
            if !suspects.is_empty() {
                suspects = walk(PoisonWatch::verifying(suspects, fill)).suspects;
            }
        }
        if !suspects.is_empty() {
            let failed =
                verdict(Err(Stop::Failures(suspects.failures(|span| case.sources.text(span).to_owned()))), case);
            outcome.findings.splice(..0, failed.findings);
            return Outcome { status: failed.status, message: failed.message, ..outcome };
        }
        match self.settings.bless.as_deref().filter(|_| !golden.is_empty()).map(|list| Blessings::from(list).write(&golden)) {
            None | Some(Ok(true)) => outcome,
            // Another case has written one of the files meanwhile, and this one must match it.
            Some(Ok(false)) => self.judge(case, timeout, observer),
            Some(Err(error)) => Outcome::new(Status::Error, error.to_string()),
        }
    }

    fn walk(
        &mut self,
        case: &Case,
        timeout: Duration,
        observer: &dyn Observer,
        clock: &Arc<DriverClock>,
        poison: PoisonWatch,
    ) -> Walked {
        let mut run = self.start(case, timeout, observer);
        run.poison = poison;
        run.device.iter_mut().for_each(|device| device.caller.clock = clock.clone());
        let mut outcome = verdict(Scope::new(&run).run_case(), case);
        outcome.findings.extend(resolve(std::mem::take(&mut lock(&run.diagnostics)), case));
        outcome.measures = std::mem::take(&mut lock(&run.measures));
        outcome.exercised = run.caller().and_then(Caller::exercised);
        let (suspects, golden) = (run.poison.take_suspects(), run.files.take_proposed());
        if !run.poison.is_verifying() && (suspects.is_empty() || outcome.status != Status::Pass) {
            observer.teardown(&outcome);
        }
        self.reusable &= run.tear_down();
        clt_opencl::flush_c_streams();
        Walked { outcome, suspects, golden }
    }

    /// Every program starts from nothing, so no case shares anything with another.
    fn export(&self, case: &Case, timeout: Duration, observer: &dyn Observer) -> Result<clt_export::Test> {
        let (exporter, reused) = (Exporter::default(), Reused::default());
        let mut caller = Caller::new(&case.api, &self.driver, observer, &self.settings);
        caller.exporter = Some(&exporter);
        let run = Run::new(case, &self.settings, Some(Device::new(caller, &reused, timeout)));
        let scope = Scope::new(&run);
        let end = scope.export_case(&exporter, timeout);
        let is_complete = end.is_ok();
        let skip = exporter.conclude(end)?;
        if is_complete {
            run.export_teardown(&exporter);
        }
        let mut test = exporter.finish(case)?;
        test.skip = skip;
        Ok(test)
    }

    /// False once a case may have damaged the process.
    pub fn is_reusable(&self) -> bool {
        self.reusable
    }

    /// Whether a condition on the device holds; `case` only gives its spans a file.
    pub fn holds(&mut self, case: &Case, condition: &Expr) -> std::result::Result<bool, Vec<Finding>> {
        let run = self.start(case, Duration::ZERO, &Unobserved);
        let holds = Scope::new(&run).evaluator().condition(condition);
        self.reusable &= run.tear_down();
        match holds {
            Ok(holds) => Ok(holds == Some(true)),
            Err(Stop::Skip(_)) => Ok(false),
            Err(stop) => Err(verdict(Err(stop), case).findings),
        }
    }

    fn start<'a>(&'a self, case: &'a Case, timeout: Duration, observer: &'a dyn Observer) -> Run<'a> {
        let caller = Caller::new(&case.api, &self.driver, observer, &self.settings);
        Run::new(case, &self.settings, Some(Device::new(caller, &self.reused, timeout)))
    }
}

fn verdict(end: Result<()>, case: &Case) -> Outcome {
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
