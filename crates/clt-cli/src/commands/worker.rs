//! The hidden `clt worker`: joins the interpreter to the runner.

use std::process::ExitCode;
use std::time::Duration;

use anyhow::Context;
use clt_interp::{Observer, Session, Settings};
use clt_outcome::{Finding, Outcome};
use clt_runner::{Executor, Platform, Progress};
use clt_spec::{Case, Spec, SpecText};
use clt_syntax::Span;
use clt_syntax::ast::Expr;

pub fn run() -> anyhow::Result<ExitCode> {
    clt_runner::serve::<Interpreter>().context("a worker is started by `clt run`, and needs its connection")?;
    Ok(ExitCode::SUCCESS)
}

struct Interpreter(Session);

impl Executor for Interpreter {
    type Settings = Settings;

    fn load(text: &SpecText) -> (Spec, Vec<Finding>) {
        crate::specs::load(text)
    }

    fn platforms() -> Result<Vec<Platform>, String> {
        let platforms = clt_interp::platforms()?.into_iter();
        Ok(platforms.map(|it| Platform { name: it.name, version: it.version, devices: it.devices }).collect())
    }

    fn open(platform: usize, device: usize, settings: Settings) -> Result<Self, String> {
        Session::open(platform, device, settings).map(Self)
    }

    fn run(&mut self, case: &Case, timeout: Duration, progress: &Progress) -> Outcome {
        self.0.run(case, timeout, &Observing(progress))
    }

    fn is_reusable(&self) -> bool {
        self.0.is_reusable()
    }

    fn holds(&mut self, context: &Case, condition: &Expr) -> Result<bool, Vec<Finding>> {
        self.0.holds(context, condition)
    }
}

struct Observing<'a>(&'a Progress);

impl Observer for Observing<'_> {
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

    fn exported(&self, test: &clt_export::Test) {
        self.0.exported(serde_json::to_value(test).expect("a test is plain text"));
    }
}
