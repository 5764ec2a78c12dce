//! What becomes of the runner's events.

use std::collections::{BTreeSet, HashSet};
use std::io::Write;
use std::ops::ControlFlow;

use clt_outcome::{CaseResult, Note, Tally};
use clt_report::{Reporter, print};
use clt_runner::{Event, Target, is_about_driver, is_observation};

use super::Args;
use super::inputs::Inputs;
use crate::say;

pub struct Output<'a> {
    args: &'a Args,
    targets: &'a [Target],
    inputs: Inputs<'a>,
    reporter: Reporter,
    /// The devices that have a result for a worker's end, and whether that was expected.
    worker_ends: HashSet<(String, bool)>,
    /// The first report that could not be written.
    error: Option<clt_report::Error>,
    /// The devices that have failures and no file of known results.
    without_known: BTreeSet<&'a str>,
    /// Those whose profiling times were constants.
    with_constant_profiling: BTreeSet<String>,
    has_timings: bool,
}

impl<'a> Output<'a> {
    pub fn new(args: &'a Args, targets: &'a [Target], inputs: Inputs<'a>, reporter: Reporter) -> Self {
        Self {
            args,
            targets,
            inputs,
            reporter,
            worker_ends: HashSet::new(),
            error: None,
            without_known: BTreeSet::new(),
            with_constant_profiling: BTreeSet::new(),
            has_timings: false,
        }
    }

    /// Whether a worker's end adds to what earlier runs left: only a failure that is not known adds to one that is.
    pub fn note_worker_end(&mut self, end: &CaseResult) -> bool {
        !self.worker_ends.contains(&(end.device.clone(), false))
            && self.worker_ends.insert((end.device.clone(), end.is_expected()))
    }

    pub fn record(&mut self, result: &CaseResult) {
        if !result.is_planned() && !self.note_worker_end(result) {
            return;
        }
        if let Err(error) = self.reporter.result(result) {
            self.error.get_or_insert(error);
        }
    }

    pub fn has_failed(&self) -> bool {
        self.error.is_some()
    }

    pub fn take(&mut self, event: Event) -> ControlFlow<()> {
        let is_last = match event {
            Event::Trace { .. } if !self.args.trace => false,
            Event::Trace { case, line } => {
                let heading = case.map(|id| format!("trace of {id}\n")).unwrap_or_default();
                // There is nowhere left to report a failure of standard error.
                let _ = std::io::stderr().write_all(format!("{heading}  {line}\n").as_bytes());
                false
            }
            Event::Result { target, mut result } => {
                let Target { device, known, .. } = &self.targets[target];
                result.keep_only(&self.args.class);
                result.inputs = self.inputs.digest(&self.targets[target], &result.id).unwrap_or_default();
                if !is_about_driver(&result) && (!result.is_expected() || result.outcome.status.is_failure()) {
                    result.rerun = self.args.command_for(&result.file, &result.id, device);
                }
                if !result.is_expected() && is_observation(&result) && known.files.is_empty() {
                    self.without_known.insert(&device.info.label);
                }
                self.has_timings |= !result.outcome.timings.is_empty();
                if result.outcome.timings.iter().any(|timing| timing.constant_profiling) {
                    self.with_constant_profiling.insert(clt_report::describe_device(&device.info));
                }
                self.record(&result);
                self.args.fail_fast && !result.is_expected()
            }
        };
        if is_last || self.has_failed() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    pub fn finish(self, has_suite: bool) -> anyhow::Result<Tally> {
        let tally = self.reporter.finish();
        let tally = self.error.map_or(tally, Err)?;
        for device in &self.with_constant_profiling {
            let note = Note::Note("the times are by the host's clock, and include enqueueing and waiting".into());
            say::warning(format!("the profiling times of {device} are constants"), [note]);
        }
        if self.args.time.is_some() && !self.has_timings && self.args.resume.is_none() {
            say::warning("--time timed nothing", [Note::Note("it times the launches of cases that pass".into())]);
        }
        if has_suite && !self.args.no_known && !self.without_known.is_empty() {
            let (first, file) = match &self.args.files.json {
                Some(json) => ("", say::quoted(&json.to_string_lossy())),
                None => ("run again with --json results.jsonl, and then ", "results.jsonl".into()),
            };
            let devices = Vec::from_iter(self.without_known).join(" or ");
            print(&format!(
                "\nNo file of known results applies to {devices}.\n\
                 If these failures are the driver's, {first}start one with: clt known update {file}\n"
            ))?;
        }
        Ok(tally)
    }
}
