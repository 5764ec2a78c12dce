//! A worker that has a device open, and the questions that the parent puts to it.

use std::collections::{HashSet, VecDeque};
use std::time::{Duration, Instant};

use clt_outcome::{Finding, Note, Outcome, Status};

use crate::capture::Capture;
use crate::known::KnownText;
use crate::limits::{HISTORY, OWN_WORK, PRINTED_BYTES, TICK};
use crate::position::Position;
use crate::process::{Process, Silence};
use crate::protocol::{Reply, Request};
use crate::{Catalog, Device, Interrupt, LoadFailure, Planned, blame};

pub struct Worker {
    process: Process,
    /// A [`Device::index`].
    pub device: usize,
    is_open: bool,
    specs_sent: HashSet<usize>,
    pub history: History,
}

/// The cases that a worker has run.
#[derive(Clone, Default)]
pub struct History {
    pub count: usize,
    pub latest: VecDeque<String>,
}

/// One run of one case.
pub struct Attempt {
    pub outcome: Outcome,
    pub seconds: f64,
    pub output: String,
    /// Whether the worker can take another case.
    pub reusable: bool,
}

pub struct Interrupted;

impl Worker {
    /// Starts to open the device, in `warm` or else in a new process, and does not wait.
    pub fn start(device: &Device, settings: &serde_json::Value, warm: Option<Process>) -> Result<Self, LoadFailure> {
        let process = warm.map_or_else(|| Process::start(&device.launcher), Ok);
        let process = process.map_err(|error| LoadFailure::unstarted(&device.launcher, &error))?;
        process.send(&Request::Open {
            platform: device.address.0,
            device: device.address.1,
            settings: settings.clone(),
        });
        Ok(Self {
            process,
            device: device.index,
            is_open: false,
            specs_sent: HashSet::new(),
            history: History::default(),
        })
    }

    pub fn await_open(mut self, device: &Device, interrupt: &Interrupt) -> Result<Self, LoadFailure> {
        if self.is_open {
            return Ok(self);
        }
        match self.answer(device, interrupt)? {
            Reply::Opened(Ok(())) => Ok(Self { is_open: true, ..self }),
            Reply::Opened(Err(why)) => Err(LoadFailure::refused(&mut self.process, format!("cannot be used: {why}"))),
            _ => Err(LoadFailure::silent(&mut self.process, &device.launcher, &Silence::Garbled)),
        }
    }

    /// Whether a known file's condition holds on this device, or the mistakes in it.
    pub fn holds(
        &mut self,
        text: &KnownText,
        device: &Device,
        interrupt: &Interrupt,
    ) -> Result<Result<bool, Vec<Finding>>, LoadFailure> {
        self.process.send(&Request::Holds(text.clone()));
        match self.answer(device, interrupt)? {
            Reply::Holds(holds) => Ok(holds),
            _ => Err(LoadFailure::silent(&mut self.process, &device.launcher, &Silence::Garbled)),
        }
    }

    fn answer(&mut self, device: &Device, interrupt: &Interrupt) -> Result<Reply, LoadFailure> {
        let reply = self.process.receive(Instant::now() + device.launcher.load_timeout, interrupt);
        reply.map_err(|silence| LoadFailure::silent(&mut self.process, &device.launcher, &silence))
    }

    pub fn run(
        &mut self,
        catalog: &Catalog,
        case: &Planned,
        timeout: Duration,
        interrupt: &Interrupt,
        trace: &mut dyn FnMut(String),
    ) -> Result<Attempt, Interrupted> {
        self.process.drain_pipes();
        self.process.output = Capture::default();
        self.process.position.store(&Position::default());
        let text = self.specs_sent.insert(case.spec).then(|| catalog.text(case));
        let started = Instant::now();
        self.process.send(&Request::Run { spec: case.spec, text, case: case.case, timeout });

        let mut verdict = None;
        let ending = self.follow(started + timeout, interrupt, &mut verdict, trace);
        let seconds = started.elapsed().as_secs_f64();
        let (outcome, reusable) = match ending {
            Ok(done) => done,
            Err(Silence::Interrupted) => return Err(Interrupted),
            Err(silence) => {
                let (position, model) = (self.process.position.load(), catalog.case(case).ok());
                (blame::outcome(&silence, &position, verdict, model.as_ref(), timeout), false)
            }
        };
        let output = match outcome.status {
            Status::Pass | Status::Skip => String::new(),
            _ => {
                self.process.drain_pipes();
                self.process.output.tail()
            }
        };
        Ok(Attempt { outcome, seconds, output, reusable })
    }

    /// Serves the worker until its case is done. The deadline moves back by the time of clt's own work.
    fn follow(
        &mut self,
        deadline: Instant,
        interrupt: &Interrupt,
        verdict: &mut Option<Outcome>,
        trace: &mut dyn FnMut(String),
    ) -> Result<(Outcome, bool), Silence> {
        let mut allowance = Duration::ZERO;
        let mut saw_part_of_output = false;
        loop {
            match self.process.receive(deadline + allowance, interrupt) {
                Ok(Reply::Done { outcome, reusable }) => {
                    return Ok((if saw_part_of_output { with_cut_output(*outcome) } else { *outcome }, reusable));
                }
                Ok(Reply::WantsPrinted) => {
                    self.process.send_printed();
                    saw_part_of_output |= self.process.output.printed_overflowed();
                }
                Ok(Reply::WantsErrors) => self.process.send_errors(),
                Ok(Reply::Trace(line)) => {
                    // A reader who pages slowly through the trace is not the driver's fault.
                    let paused = Instant::now();
                    trace(line);
                    allowance += paused.elapsed();
                }
                Ok(Reply::Verdict(outcome)) => *verdict = Some(*outcome),
                Ok(_) => return Err(Silence::Garbled),
                Err(Silence::Late) => {}
                Err(silence) => return Err(silence),
            }
            if Instant::now() >= deadline + allowance {
                let position = self.process.position.load();
                let slack = if position.in_own_work() { TICK } else { Duration::ZERO };
                allowance = allowance.max(position.own_time().min(OWN_WORK) + slack);
                if Instant::now() >= deadline + allowance {
                    return Err(Silence::Late);
                }
            }
        }
    }

    /// For a case of another catalog, whose specs have the same numbers.
    pub fn forget_specs(&mut self) {
        self.specs_sent.clear();
    }

    pub fn retire(self) {
        self.process.retire();
    }
}

/// A pass that rests on a part of the output proves nothing.
fn with_cut_output(mut outcome: Outcome) -> Outcome {
    let title = format!("the case examines its output, but printed more than the limit of {} MiB", PRINTED_BYTES >> 20);
    if outcome.status == Status::Pass {
        outcome = Outcome::new(Status::Error, &title);
    }
    outcome.findings.push(Finding { title, notes: vec![Note::Help("print less".into())], ..Finding::default() });
    outcome
}

impl History {
    pub fn add(&mut self, id: &str) {
        self.count += 1;
        self.latest.push_back(id.into());
        self.latest.drain(..self.latest.len().saturating_sub(HISTORY));
    }
}
