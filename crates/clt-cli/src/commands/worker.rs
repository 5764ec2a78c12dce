//! The hidden `clt worker`: joins the interpreter to the runner.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use clt_interp::{Observer, Session, Settings, watching};
use clt_outcome::{Finding, Outcome, Status};
use clt_runner::{Executor, Platform, Progress};
use clt_spec::{Case, Format, Spec, SpecText};
use clt_syntax::Span;
use clt_syntax::ast::Expr;
use serde::{Deserialize, Serialize};

pub fn run() -> anyhow::Result<ExitCode> {
    clt_runner::serve::<Interpreter>().context("this worker cannot serve `clt run`")?;
    Ok(ExitCode::SUCCESS)
}

/// What the workers of a run are to do with their cases.
#[derive(Serialize, Deserialize)]
pub struct Task {
    #[serde(flatten)]
    pub settings: Settings,
    /// Write them as C, and do not run them.
    #[serde(default)]
    pub export: bool,
}

struct Interpreter {
    session: Session,
    exports: bool,
}

impl Executor for Interpreter {
    type Settings = Task;

    const BUILD: &str = crate::workers::BUILD;

    fn begin(crash_notes: File, offset: u64) {
        clt_interp::note_crashes_in(crash_notes, offset);
    }

    fn load(text: &SpecText) -> (Spec, Vec<Finding>) {
        // A worker has no use for findings, so it need not build every case of the file.
        if text.format == Format::Piglit { crate::specs::load(text) } else { (Spec::open(text), Vec::new()) }
    }

    fn platforms() -> Result<Vec<Platform>, String> {
        let platforms = clt_interp::platforms()?.into_iter();
        Ok(platforms.map(|it| Platform { name: it.name, version: it.version, devices: it.devices }).collect())
    }

    fn open(platform: usize, device: usize, task: Task) -> Result<Self, String> {
        Ok(Self { session: Session::open(platform, device, task.settings)?, exports: task.export })
    }

    fn run(&mut self, case: &Case, timeout: Duration, progress: &Arc<Progress>) -> Outcome {
        let observer = Arc::new(Observing(progress.clone()));
        if !self.exports {
            return self.session.run(case, timeout, observer);
        }
        match clt_export::export(&mut self.session, case, timeout, observer) {
            Ok(test) => {
                progress.exported(serde_json::to_value(test).expect("a test is plain text"));
                Outcome::new(Status::Pass, "")
            }
            Err(outcome) => *outcome,
        }
    }

    fn run_task(
        &mut self,
        case: &Case,
        task: serde_json::Value,
        timeout: Duration,
        progress: &Arc<Progress>,
    ) -> Outcome {
        let task: watching::Task = serde_json::from_value(task).expect("the same binary wrote it");
        let task = task.moved(|path| progress.mirrored(path));
        let (outcome, report) = self.session.watch(case, task, timeout, Arc::new(Observing(progress.clone())));
        progress.exported(serde_json::to_value(report).unwrap_or_default());
        outcome
    }

    fn is_reusable(&self) -> bool {
        self.session.is_reusable()
    }

    fn holds(&mut self, context: &Case, condition: &Expr) -> Result<bool, Vec<Finding>> {
        self.session.holds(context, condition)
    }

    fn close(self, progress: &Arc<Progress>) {
        self.session.close(Arc::new(Observing(progress.clone())));
    }
}

struct Observing(Arc<Progress>);

impl Observer for Observing {
    fn step(&self, span: Span) {
        self.0.step(span);
    }

    fn call(&self, function: &str) {
        self.0.call(function);
    }

    fn returned(&self) {
        self.0.returned();
    }

    fn teardown(&self, verdict: &Outcome) {
        self.0.teardown(verdict);
    }

    fn own_work(&self, busy: bool) {
        self.0.own_work(busy);
    }

    fn printed(&self) -> Vec<u8> {
        self.0.printed()
    }

    fn take_errors(&self) -> Vec<u8> {
        self.0.take_errors()
    }

    fn trace(&self, line: &str) {
        self.0.trace(line);
    }

    fn mirror(&self) -> Option<&Path> {
        self.0.mirror()
    }

    fn fetch(&self, path: PathBuf) -> PathBuf {
        self.0.fetch(path)
    }
}
