//! A worker that has a device open, and the questions that the runner puts to it.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use clt_outcome::{Finding, Note, Outcome, Status};

use crate::capture::Capture;
use crate::connection::Connection;
use crate::environment::{self, Variables};
use crate::history::History;
use crate::known::KnownText;
use crate::limits::{ERROR_BYTES, PRINTED_BYTES};
use crate::no_answer::NoAnswer;
use crate::protocol::{Reply, Request};
use crate::stopwatch::Stopwatch;
use crate::{Catalog, Device, Interrupt, LoadFailure, Planned, blame};

pub struct Worker {
    connection: Connection,
    /// A [`Device::index`].
    pub device: usize,
    /// What it has beyond the run's environment.
    pub variables: Variables,
    is_open: bool,
    specs_sent: HashSet<usize>,
    pub history: History,
}

/// One run of one case.
pub struct Attempt {
    pub outcome: Outcome,
    pub seconds: f64,
    pub output: String,
    /// Whether the worker can take another case.
    pub reusable: bool,
    /// The case as C, in an export; or the report on a task.
    pub program: Option<serde_json::Value>,
}

impl Attempt {
    /// For a case that no worker ran.
    pub fn unmade(outcome: Outcome) -> Self {
        Self { outcome, seconds: 0.0, output: String::new(), reusable: false, program: None }
    }
}

pub struct Interrupted;

impl Worker {
    /// Starts to open the device, in `warm` or else in a new process, and does not wait.
    pub fn start(device: &Device, settings: &serde_json::Value, warm: Option<Connection>) -> Result<Self, LoadFailure> {
        let connection = warm.map_or_else(|| Connection::start(&device.launcher), Ok);
        let mut connection = connection.map_err(|error| LoadFailure::unstarted(&device.launcher, &error))?;
        let (platform, at) = device.address;
        connection.send(&Request::Open { platform, device: at, settings: settings.clone() });
        let (variables, specs_sent, history) = Default::default();
        Ok(Self { connection, device: device.index, variables, is_open: false, specs_sent, history })
    }

    /// Opens the device in a new process that has these variables.
    pub fn open_with(
        device: &Device,
        settings: &serde_json::Value,
        variables: &Variables,
        interrupt: &Interrupt,
    ) -> Result<Self, LoadFailure> {
        let (connection, device) = environment::connect(device, variables, interrupt)?;
        let worker = Self::start(&device, settings, Some(connection))?.await_open(&device, interrupt)?;
        Ok(Self { variables: variables.clone(), ..worker })
    }

    pub fn await_open(mut self, device: &Device, interrupt: &Interrupt) -> Result<Self, LoadFailure> {
        if self.is_open {
            return Ok(self);
        }
        match self.connection.receive(&mut Stopwatch::new(device.launcher.load_timeout), interrupt) {
            Ok(Reply::Opened(Ok(()))) => Ok(Self { is_open: true, ..self }),
            Ok(Reply::Opened(Err(why))) => Err(LoadFailure::new(&self.connection, format!("cannot be used: {why}"))),
            other => Err(LoadFailure::unanswered(&self.connection, other)),
        }
    }

    /// Whether a known file's condition holds on this device, or the mistakes in it.
    pub fn holds(
        &mut self,
        text: &KnownText,
        device: &Device,
        interrupt: &Interrupt,
    ) -> Result<Result<bool, Vec<Finding>>, LoadFailure> {
        self.connection.send(&Request::Holds(text.clone()));
        match self.connection.receive(&mut Stopwatch::new(device.launcher.load_timeout), interrupt) {
            Ok(Reply::Holds(holds)) => Ok(holds),
            other => Err(LoadFailure::unanswered(&self.connection, other)),
        }
    }

    pub fn run(
        &mut self,
        catalog: &Catalog,
        case: &Planned,
        task: Option<serde_json::Value>,
        timeout: Duration,
        interrupt: &Interrupt,
        trace: &mut dyn FnMut(String),
    ) -> Result<Attempt, Interrupted> {
        self.connection.begin_case();
        let text = self.specs_sent.insert(case.spec).then(|| catalog.text(case));
        let (started, mut watch) = (Instant::now(), Stopwatch::for_case(timeout));
        self.connection.send(&Request::Run { spec: case.spec, text, case: case.case, timeout, task });

        let mut verdict = None;
        let (outcome, reusable, program) = loop {
            match self.connection.receive(&mut watch, interrupt) {
                Ok(Reply::Done { outcome, reusable, program }) => break (*outcome, reusable, program),
                Ok(Reply::Trace(line)) => trace(line),
                Ok(Reply::Verdict(outcome)) => verdict = Some(*outcome),
                Err(NoAnswer::Interrupted) => return Err(Interrupted),
                other => {
                    let (why, model) = (other.err().unwrap_or_else(NoAnswer::out_of_turn), catalog.case(case).ok());
                    break (blame::in_case(&why, self.connection.position(), verdict, model.as_ref()), false, None);
                }
            }
        };
        let outcome = minding_cuts(outcome, self.connection.output());
        let output = if outcome.status.is_failure() { self.connection.output().tail() } else { String::new() };
        Ok(Attempt { outcome, seconds: started.elapsed().as_secs_f64(), output, reusable, program })
    }

    /// For a case of another catalog, whose specs have the same numbers.
    pub fn forget_specs(&mut self) {
        self.specs_sent.clear();
    }

    /// Ends a worker whose only case has `leave_running`. However it ends is that case's result.
    pub fn end_with(
        mut self,
        attempt: &mut Attempt,
        timeout: Duration,
        interrupt: &Interrupt,
    ) -> Result<(), Interrupted> {
        // What is left running may rule out another case, but not an orderly end.
        let is_sound = std::mem::take(&mut attempt.reusable) || attempt.outcome.status == Status::Pass;
        if is_sound && let Some(mut end) = self.shut_down(timeout, interrupt)? {
            if end.outcome.status == Status::Timeout {
                end.outcome.findings[0].notes =
                    vec![Note::Help("if it is only slow, raise the case's `timeout`".into())];
            }
            attempt.outcome = blame::followed_by(attempt.outcome.clone(), end.outcome);
            (attempt.output, attempt.seconds) = (end.output, attempt.seconds + end.seconds);
        }
        Ok(())
    }

    /// Lets the process end in its own way. Gives what went wrong with that, if anything did.
    pub fn shut_down(&mut self, limit: Duration, interrupt: &Interrupt) -> Result<Option<Attempt>, Interrupted> {
        let started = Instant::now();
        self.connection.send(&Request::Exit);
        let why = match self.connection.receive(&mut Stopwatch::new(limit), interrupt) {
            Err(NoAnswer::Exited(0)) => return Ok(None),
            Err(NoAnswer::Interrupted) => return Err(Interrupted),
            other => other.err().unwrap_or_else(NoAnswer::out_of_turn),
        };
        Ok(Some(Attempt {
            seconds: started.elapsed().as_secs_f64(),
            output: self.connection.last_output(),
            ..Attempt::unmade(blame::in_shutdown(&why, self.connection.position()))
        }))
    }
}

/// A verdict that rests on a part of the output proves nothing. A report in a part of standard error still stands.
fn minding_cuts(mut outcome: Outcome, output: &Capture) -> Outcome {
    let (stream, limit) = match outcome.status {
        Status::Pass | Status::Fail if output.gave_part_of_printed() => ("output", PRINTED_BYTES),
        Status::Pass if output.gave_part_of_errors() => ("standard error", ERROR_BYTES),
        _ => return outcome,
    };
    let title = format!("the case examines its {stream}, but printed more than the limit of {} MiB", limit >> 20);
    (outcome.status, outcome.message) = (Status::Error, title.clone());
    outcome.findings.push(Finding { title, notes: vec![Note::Help("print less".into())], ..Finding::default() });
    outcome
}
