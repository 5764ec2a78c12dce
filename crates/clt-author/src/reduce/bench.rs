//! The two devices of a reduction, and how a spec is put to each.

use std::path::PathBuf;
use std::time::Duration;

use clt_interp::Settings;
use clt_outcome::{Outcome, Severity, Status};
use clt_runner::{Answer, Errand, Trials};
use clt_spec::SpecText;

/// On the reference, a candidate may take this many times as long as the original, and never has less than `LEAST_PATIENCE`.
const PATIENCE_FACTOR: f64 = 10.0;
const LEAST_PATIENCE: Duration = Duration::from_secs(20);

pub struct Bench {
    trials: Trials,
    label: String,
    pub settings: Settings,
    pub timeout: Duration,
}

impl Bench {
    pub fn new(trials: Trials, settings: Settings, timeout: Duration) -> Self {
        Self { label: trials.device.info.label.clone(), trials, settings, timeout }
    }

    /// For a reference that is the same device with other options or variables.
    pub fn called(self, label: String) -> Self {
        Self { label, ..self }
    }

    pub fn label(&self) -> &str {
        &self.label
    }

    /// The outcome of the case with this number, and its seconds.
    pub fn run(&mut self, text: &SpecText, case: usize) -> (Outcome, f64) {
        if let Some(list) = &self.settings.bless
            && let Err(error) = std::fs::write(list, "")
        {
            return (Outcome::new(Status::Error, format!("cannot write {}: {error}", list.display())), 0.0);
        }
        let settings = serde_json::to_value(&self.settings).unwrap_or_default();
        let ran = self.trials.run(text, case, &settings, self.timeout);
        ran.unwrap_or_else(|| (Outcome::new(Status::Error, "the case was not run"), 0.0))
    }

    /// One run of a comparison.
    pub fn run_errand(&mut self, text: &SpecText, case: usize, errand: Errand) -> Option<Answer> {
        self.trials.run_errand(text, case, &serde_json::to_value(&self.settings).ok()?, self.timeout, errand)
    }

    /// Whether the case ends with no fault but wrong values: a sanitizer may compute as wrongly as the device.
    pub fn finds_no_misuse(&mut self, text: &SpecText, case: usize) -> bool {
        let (Outcome { status, findings, .. }, _) = self.run(text, case);
        let mut errors = findings.iter().filter(|finding| finding.severity == Severity::Error).peekable();
        status == Status::Pass
            || status == Status::Fail && errors.peek().is_some() && errors.all(|it| it.mismatch.is_some())
    }

    /// Makes the next case the first of its process.
    pub fn refresh(&mut self) {
        self.trials.refresh();
    }

    /// Writes the files that the spec's expectations name.
    pub fn bless(&mut self, text: &SpecText, list: PathBuf) -> bool {
        let before = self.settings.bless.replace(list);
        let (outcome, _) = self.run(text, 0);
        self.settings.bless = before;
        outcome.status == Status::Pass
    }

    /// Cuts the time-out to suit a case that took this long, as many candidates never end. That is for the reference,
    /// which meets them first: the device may owe its speed to a cache that no candidate hits.
    pub fn expect_about(&mut self, seconds: f64) {
        self.timeout = self.timeout.min(Duration::from_secs_f64(seconds * PATIENCE_FACTOR).max(LEAST_PATIENCE));
    }
}
