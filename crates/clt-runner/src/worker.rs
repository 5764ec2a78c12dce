//! A worker that has a device open, and the questions that the runner puts to it.

use std::collections::HashSet;
use std::io;
use std::mem::take;
use std::time::{Duration, Instant};

use clt_outcome::{Finding, Note, Outcome, Status};

use crate::alarms::Alarm;
use crate::artifacts::{Artifacts, folder_of};
use crate::capture::Capture;
use crate::connection::Connection;
use crate::environment::{self, Variables};
use crate::history::History;
use crate::known::KnownText;
use crate::limits::{ERROR_BYTES, PRINTED_BYTES, RECONNECT_PAUSE};
use crate::no_answer::NoAnswer;
use crate::protocol::{Reply, Request};
use crate::stopwatch::Stopwatch;
use crate::travel::{Courier, Parcel};
use crate::{Catalog, Device, Errand, Interrupt, Launcher, LoadFailure, Planned, blame, refusal};

pub struct Worker {
    connection: Connection,
    /// A [`Device::index`].
    pub device: usize,
    /// What it has beyond the run's environment.
    pub variables: Variables,
    is_open: bool,
    specs_sent: HashSet<usize>,
    pub history: History,
    launcher: Launcher,
    /// The label of its device.
    label: String,
    /// What it raised outside any case, as while it loaded the driver.
    stray: Option<Alarm>,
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
    /// The connection to another machine broke.
    pub is_lost: bool,
}

impl Attempt {
    /// For a case that no worker ran.
    pub fn unmade(outcome: Outcome) -> Self {
        Self { outcome, seconds: 0.0, output: String::new(), reusable: false, program: None, is_lost: false }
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
        let (variables, is_open, specs_sent, history, stray) = Default::default();
        let (launcher, label) = (device.launcher.clone(), device.info.label.clone());
        Ok(Self { connection, device: device.index, variables, is_open, specs_sent, history, launcher, label, stray })
    }

    /// An open worker in a new process that has these variables. A machine that is down is waited for.
    pub fn open(
        device: &Device,
        settings: &serde_json::Value,
        variables: &Variables,
        interrupt: &Interrupt,
    ) -> Result<Self, LoadFailure> {
        let (started, patience) = (Instant::now(), device.launcher.reconnect_timeout.unwrap_or_default());
        loop {
            let opened = match variables.is_empty() {
                true => Self::start(device, settings, None).and_then(|worker| worker.await_open(device, interrupt)),
                false => Self::open_with(device, settings, variables, interrupt),
            };
            match opened {
                Err(it) if it.is_unreachable && started.elapsed() < patience && !interrupt.is_stopping() => {
                    std::thread::sleep(RECONNECT_PAUSE);
                }
                opened => return opened,
            }
        }
    }

    fn open_with(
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
        errand: Option<Errand>,
        timeout: Duration,
        interrupt: &Interrupt,
        trace: &mut dyn FnMut(String),
    ) -> Result<Attempt, Interrupted> {
        let stray = self.connection.begin_case();
        self.stray = self.stray.take().or(stray);
        let files = match self.ready_files(catalog, case, errand.as_ref()) {
            Ok(files) => files,
            Err(error) => return Ok(Attempt::unmade(unkept(&error))),
        };
        let task = errand.map(|errand| errand.task);
        let text = self.specs_sent.insert(case.spec).then(|| catalog.text(case));
        let (started, mut watch) = (Instant::now(), Stopwatch::for_case(timeout));
        self.connection.send(&Request::Run { spec: case.spec, text, case: case.case, timeout, files, task });

        let (mut verdict, mut is_lost) = (None, false);
        let (outcome, reusable, program) = loop {
            match self.connection.receive(&mut watch, interrupt) {
                Ok(Reply::Done { outcome, reusable, program }) => break (*outcome, reusable, program),
                Ok(Reply::Trace(line)) => {
                    self.connection.artifacts.iter_mut().for_each(|artifacts| artifacts.add_trace(&line));
                    trace(line);
                }
                Ok(Reply::Verdict(outcome)) => verdict = Some(*outcome),
                Err(NoAnswer::Interrupted) => return Err(Interrupted),
                other => {
                    let (why, model) = (other.err().unwrap_or_else(NoAnswer::out_of_turn), catalog.case(case).ok());
                    is_lost = matches!(why, NoAnswer::Disconnected(_)) && self.launcher.may_be_elsewhere();
                    let outcome = blame::in_case(&why, self.connection.position(), verdict, model.as_ref());
                    break (Outcome { stack: take(&mut self.connection.stack), ..outcome }, false, None);
                }
            }
        };
        let mut outcome = self.minding_files(minding_cuts(outcome, self.connection.output()));
        // A tool reports each place once in a process, so this worker would let the next such case pass.
        let reusable = self.connection.take_alarm().map(|alarm| alarm.spoil(&mut outcome)).is_none() && reusable;
        let output = if outcome.status.is_failure() { self.connection.output().tail() } else { String::new() };
        Ok(Attempt { outcome, seconds: started.elapsed().as_secs_f64(), output, reusable, program, is_lost })
    }

    /// Those to send along, if the worker has a mirror.
    fn ready_files(&mut self, catalog: &Catalog, case: &Planned, errand: Option<&Errand>) -> io::Result<Vec<Parcel>> {
        let Launcher { artifacts, files_of, .. } = &self.launcher;
        if artifacts.is_none() && !self.connection.is_relayed() {
            return Ok(Vec::new());
        }
        let folder = artifacts.as_ref().filter(|_| errand.is_none()).map(|all| folder_of(all, &case.id, &self.label));
        let artifacts = folder.as_deref().map(Artifacts::create).transpose()?;
        let listed = catalog.case(case).map(|case| files_of(&case)).unwrap_or_default();
        let mut courier = Courier::new(&catalog.text(case), listed, errand);
        courier.dumps_to = artifacts.as_ref().map(|artifacts| artifacts.folder.clone());
        (self.connection.courier, self.connection.artifacts) = (courier, artifacts);
        Ok(self.connection.courier.parcels())
    }

    fn minding_files(&mut self, outcome: Outcome) -> Outcome {
        let kept = self.connection.artifacts.take().map_or(Ok(()), Artifacts::finish);
        match (take(&mut self.connection.courier).mishap, kept) {
            (Some(mishap), _) => {
                blame::followed_by(outcome, refusal(vec![Finding { title: mishap, ..Finding::default() }]))
            }
            (None, Err(error)) => blame::followed_by(outcome, unkept(&error)),
            (None, Ok(())) => outcome,
        }
    }

    /// A failure for what it printed outside any case, if that raised an alarm.
    pub fn take_stray(&mut self) -> Option<Attempt> {
        let mut outcome = Outcome::new(Status::Pass, "");
        self.stray.take()?.spoil(&mut outcome);
        outcome.findings[0]
            .notes
            .push(Note::Note("it came outside any case, as while the driver loads or ends".into()));
        Some(Attempt::unmade(outcome))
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
        let is_sound = take(&mut attempt.reusable) || attempt.outcome.status == Status::Pass;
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
        let mut watch = Stopwatch::new(limit);
        let why = loop {
            match self.connection.receive(&mut watch, interrupt) {
                // Releasing what its cases shared belongs to none of them.
                Ok(Reply::Trace(_)) => {}
                Err(NoAnswer::Interrupted) => return Err(Interrupted),
                other => break other.err().unwrap_or_else(NoAnswer::out_of_turn),
            }
        };
        self.stray = self.stray.take().or(self.connection.take_alarm());
        if matches!(why, NoAnswer::Exited(0)) {
            return Ok(self.take_stray());
        }
        let outcome = blame::in_shutdown(&why, self.connection.position());
        let mut outcome = Outcome { stack: take(&mut self.connection.stack), ..outcome };
        self.stray.take().into_iter().for_each(|alarm| alarm.spoil(&mut outcome));
        let (seconds, output) = (started.elapsed().as_secs_f64(), self.connection.last_output());
        Ok(Some(Attempt { seconds, output, ..Attempt::unmade(outcome) }))
    }
}

fn unkept(error: &io::Error) -> Outcome {
    refusal(vec![Finding { title: format!("cannot write under --artifacts: {error}"), ..Finding::default() }])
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
