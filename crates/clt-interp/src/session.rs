//! The two ways into the interpreter: checking a case, and running cases on a device.

use std::collections::HashSet;
use std::time::Duration;

use clt_eval::{Result, Stop};
use clt_outcome::{Finding, Outcome, Status};
use clt_spec::Case;
use clt_syntax::Diagnostic;
use clt_syntax::ast::Expr;

use crate::driver::{Caller, Driver};
use crate::export::Exporter;
use crate::scope::Scope;
use crate::settings::Unobserved;
use crate::state::{Device, Reused, Run, lock};
use crate::{Observer, Settings};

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
        if self.settings.export {
            return verdict(self.export(case, timeout, observer).map(|test| observer.exported(&test)), case);
        }
        let run = self.start(case, timeout, observer);
        let mut outcome = verdict(Scope::new(&run).run_case(), case);
        outcome.findings.extend(resolve(std::mem::take(&mut lock(&run.diagnostics)), case));
        outcome.measures = std::mem::take(&mut lock(&run.measures));
        outcome.exercised = run.caller().and_then(Caller::exercised);
        observer.teardown(&outcome);
        self.reusable &= run.tear_down();
        clt_opencl::flush_c_streams();
        outcome
    }

    /// Every program starts from nothing, so no case shares anything with another.
    fn export(&self, case: &Case, timeout: Duration, observer: &dyn Observer) -> Result<clt_export::Test> {
        let (exporter, reused) = (Exporter::default(), Reused::default());
        let mut caller = Caller::new(&case.api, &self.driver, observer, &self.settings);
        caller.exporter = Some(&exporter);
        let run = Run::new(case, &self.settings, Some(Device::new(caller, &reused, timeout)));
        let scope = Scope::new(&run);
        let end = scope.own_work(|| scope.export_case(&exporter, timeout));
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
