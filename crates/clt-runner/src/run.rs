//! A run: cases over devices over workers, with results handed back as they come.

use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::mpsc::sync_channel;
use std::thread;
use std::time::Duration;

use clt_outcome::{CaseResult, Finding};

use crate::known::{Known, KnownFile};
use crate::limits::{QUEUED_EVENTS, START_ATTEMPTS};
use crate::plan::by_program;
use crate::queue::{Batch, Queue};
use crate::shutdowns::Shutdowns;
use crate::slot::Slot;
use crate::worker::Worker;
use crate::{Catalog, Device, Interrupt, Inventory, LoadFailure, Planned, Sequel, Target, lock};

pub struct Options {
    pub jobs: usize,
    /// Replaces each case's own.
    pub timeout: Option<Duration>,
    pub isolate: bool,
    pub repeat: u32,
    /// For [`crate::Executor::open`].
    pub settings: serde_json::Value,
}

pub enum Event {
    /// `target` is a position in [`Runner::targets`].
    Result { target: usize, result: Box<CaseResult> },
    /// `case` is the id, on the first line of each run of a case.
    Trace { case: Option<String>, line: String },
}

impl Event {
    pub(crate) fn result(target: usize, result: CaseResult) -> Self {
        Self::Result { target, result: Box::new(result) }
    }
}

/// Workers die with the thread that started them, so a runner stays on the thread that made it.
pub struct Runner {
    pub(crate) options: Options,
    pub(crate) interrupt: Interrupt,
    pub targets: Vec<Target>,
    /// What follows each case's verdict.
    pub sequel: Option<Box<dyn Sequel>>,
    /// Workers that have run no case yet.
    spares: Mutex<Vec<Worker>>,
}

impl Runner {
    /// Starts the first device's workers, which load the driver while the caller checks the cases.
    pub fn start(inventory: &mut Inventory, devices: Vec<Device>, options: Options, interrupt: Interrupt) -> Self {
        let spares = devices.iter().take(1).cycle().take(options.jobs);
        let spares = spares.filter_map(|device| Worker::start(device, &options.settings, inventory.warm.take()).ok());
        let mut spares: Vec<_> = spares.collect();
        spares.reverse();
        let targets = devices.into_iter().map(Target::new).collect();
        Self { options, interrupt, targets, sequel: None, spares: Mutex::new(spares) }
    }

    pub(crate) fn take_spare(&self, device: &Device) -> Option<Worker> {
        let mut spares = lock(&self.spares);
        spares.iter().rposition(|worker| worker.device == device.index).map(|at| spares.remove(at))
    }

    /// Opens each device, and learns which known files apply to it. Returns the mistakes in their conditions.
    pub fn prepare(&mut self, catalog: &Catalog, files: &[KnownFile]) -> Vec<Finding> {
        let mut mistakes = Vec::new();
        for at in 0..self.targets.len() {
            let device = &self.targets[at].device;
            let mut prepared = self.applicable(device, catalog, files, &mut mistakes);
            for _ in 1..START_ATTEMPTS {
                prepared = prepared.or_else(|_| self.applicable(device, catalog, files, &mut mistakes));
            }
            match prepared {
                Ok(known) => self.targets[at].known = known,
                Err(failure) => self.targets[at].lost = failure.into(),
            }
        }
        mistakes
    }

    fn applicable(
        &self,
        device: &Device,
        catalog: &Catalog,
        files: &[KnownFile],
        mistakes: &mut Vec<Finding>,
    ) -> Result<Known, LoadFailure> {
        let worker = self.take_spare(device).map_or_else(|| Worker::start(device, &self.options.settings, None), Ok)?;
        let mut worker = worker.await_open(device, &self.interrupt)?;
        let mut known = Known::default();
        for file in files {
            match worker.holds(&file.text, device, &self.interrupt)? {
                Ok(true) => known.add(file, catalog),
                Ok(false) => {}
                Err(findings) => mistakes.extend(findings),
            }
        }
        lock(&self.spares).push(worker);
        Ok(known)
    }

    /// Runs, for each target, the cases at the given positions in `cases`, until `report` breaks or a signal comes.
    /// Besides their results, a target has one with the id `worker/exit` if a worker of it ends badly.
    pub fn run(
        &self,
        catalog: &Catalog,
        cases: &[Planned],
        work: &[Vec<usize>],
        mut report: impl FnMut(Event) -> ControlFlow<()>,
    ) {
        let slots = self.options.jobs.min(work.iter().map(Vec::len).sum());
        let batches = work.iter().enumerate().flat_map(|(target, positions)| batches(target, positions, cases));
        let queue = &Mutex::new(Queue::new(batches.collect(), slots));
        let shutdowns = &self.shutdowns();
        let mut report = |event| {
            if report(event).is_break() {
                self.interrupt.stop();
            }
        };
        in_threads(0..slots, &mut report, |number, report| {
            let mut slot = Slot::new(self, catalog, shutdowns, report);
            let next = || lock(queue).next(number).filter(|_| !self.interrupt.is_stopping());
            while let Some((target, case)) = next() {
                let Ok((result, _)) = slot.run(target, &cases[case]) else { break };
                report(Event::result(target, result));
            }
            slot.retire();
        });
        let spares = std::mem::take(&mut *lock(&self.spares));
        in_threads(spares, &mut report, |spare, report| {
            let Some(at) = self.targets.iter().position(|target| target.device.index == spare.device) else { return };
            if self.targets[at].outage.losses() > 0 {
                return;
            }
            // As in a slot, one start that fails is no result.
            let opened = spare.await_open(&self.targets[at].device, &self.interrupt).ok();
            opened
                .and_then(|spare| shutdowns[at].retire(spare))
                .into_iter()
                .for_each(|it| report(Event::result(at, it)));
        });
        let known_failures = shutdowns.iter().enumerate().filter_map(|(at, it)| Some(Event::result(at, it.finish()?)));
        known_failures.for_each(report);
    }

    /// Has the first target's worker write each case as C, in their order. A case that it cannot write has no program.
    pub fn export(
        &self,
        catalog: &Catalog,
        cases: &[Planned],
        mut take: impl FnMut(CaseResult, Option<serde_json::Value>) -> ControlFlow<()>,
    ) {
        let shutdowns = self.shutdowns();
        let mut slot = Slot::new(self, catalog, &shutdowns, &|_| {});
        let _ = cases.iter().try_for_each(|case| match slot.run(0, case) {
            Ok((result, program)) => take(result, program),
            Err(_) => ControlFlow::Break(()),
        });
    }

    fn shutdowns(&self) -> Vec<Shutdowns<'_>> {
        self.targets.iter().map(|target| Shutdowns::new(target, &self.interrupt)).collect()
    }
}

/// Does each task on a thread of its own, and reports their events on this one.
fn in_threads<T: Send>(
    tasks: impl IntoIterator<Item = T>,
    report: impl FnMut(Event),
    work: impl Fn(T, &dyn Fn(Event)) + Sync,
) {
    let (sender, events) = sync_channel(QUEUED_EVENTS);
    thread::scope(|scope| {
        for task in tasks {
            let (sender, work) = (sender.clone(), &work);
            scope.spawn(move || work(task, &|event| drop(sender.send(event))));
        }
        drop(sender);
        events.into_iter().for_each(report);
    });
}

fn batches(device: usize, positions: &[usize], cases: &[Planned]) -> Vec<Batch> {
    let mut groups = by_program(positions.iter().copied(), cases);
    // Each change of variables costs a worker.
    groups.sort_by_key(|group| &cases[group[0]].env);
    // Neighbours that share no program are still alike, and may share a context.
    let are_alike = |one: &Vec<usize>, next: &Vec<usize>| {
        let ([one], [next]) = (&one[..], &next[..]) else { return false };
        cases[*one].has_spec_of(&cases[*next]) && cases[*one].env == cases[*next].env
    };
    let batch = |group: Vec<usize>| Batch { device, in_order: cases[group[0]].in_order, cases: group.into() };
    groups.chunk_by(are_alike).map(<[_]>::concat).map(batch).collect()
}
