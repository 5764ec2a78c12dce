//! Workers that generate, run and reduce specs until time is up.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::sync::{Barrier, Mutex, MutexGuard, OnceLock, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::bail;
use clt_callgen::Sequence;
use clt_kernelgen::Program;
use clt_outcome::Status;
use clt_runner::Interrupt;
use clt_runner::known::Known;

use crate::bench::{Bench, Rig, Wait};
use crate::fault::Fault;
use crate::generator::{Generated, Generator};
use crate::inquiry::Inquiry;
use crate::ledger::{Event, Ledger, Tally};

/// A reduction that is under way when time is up may go on for this long, or as long again if that is less.
const GRACE: Duration = Duration::from_secs(60);
const TICK: Duration = Duration::from_millis(250);

/// The spec of an earlier finding.
pub struct Stored {
    pub fault: Fault,
    /// To run, to see whether this device has the fault. `None` if known results say that it has.
    pub spec: Option<String>,
}

pub struct Campaign<'a> {
    pub generators: &'a [Generator],
    pub seed: u64,
    pub time: Duration,
    /// The most specs to generate.
    pub count: u64,
    pub jobs: usize,
    pub rig: Rig,
    pub sanitizer: Option<Rig>,
    pub folder: &'a Path,
    pub stored: Vec<Stored>,
    pub known: &'a Known,
    pub interrupt: Interrupt,
}

/// What the jobs share of one generator.
struct Source<T: Generated> {
    abilities: OnceLock<T::Abilities>,
    next_number: AtomicU64,
}

impl<T: Generated> Source<T> {
    fn new() -> Self {
        Self { abilities: OnceLock::new(), next_number: 0.into() }
    }
}

struct Shared<'a> {
    campaign: &'a Campaign<'a>,
    started: Instant,
    ledger: Mutex<Ledger<'a>>,
    next_stored: AtomicU64,
    generated: AtomicU64,
    stored_are_tried: Barrier,
    has_failed: AtomicBool,
    kernels: Source<Program>,
    calls: Source<Sequence>,
}

impl Campaign<'_> {
    /// Why no spec can run on the device, if that is so.
    pub fn breakdown(&self) -> Option<String> {
        Bench::new(&self.rig).breakdown()
    }

    /// `report` is called for each event, and a few times a second with none. An error leaves the files so far.
    pub fn run(&self, mut report: impl FnMut(Option<Event>, &Tally)) -> (Tally, anyhow::Result<()>) {
        let shared = &Shared {
            campaign: self,
            started: Instant::now(),
            ledger: Mutex::new(Ledger::new(self.folder, self.known)),
            next_stored: 0.into(),
            generated: 0.into(),
            stored_are_tried: Barrier::new(self.jobs),
            has_failed: false.into(),
            kernels: Source::new(),
            calls: Source::new(),
        };
        let (sender, events) = channel();
        let ended = thread::scope(|scope| {
            let start = |(number, events)| scope.spawn(move || shared.work(number, &events));
            let jobs = Vec::from_iter(vec![sender; self.jobs].into_iter().enumerate().map(start));
            loop {
                let event = match events.recv_timeout(TICK) {
                    Err(RecvTimeoutError::Disconnected) => break,
                    received => received.ok(),
                };
                let tally = shared.ledger().tally();
                report(event, &tally);
            }
            jobs.into_iter().try_for_each(|job| job.join().expect("a generator's panic is caught"))
        });
        (shared.ledger().tally(), ended)
    }
}

/// One job's workers for one generator, whose specs take a time of their own.
struct Station<'a> {
    generator: Generator,
    bench: Bench<'a>,
    spent: Duration,
}

impl<'a> Shared<'a> {
    fn ledger(&self) -> MutexGuard<'_, Ledger<'a>> {
        self.ledger.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn is_interrupted(&self) -> bool {
        self.campaign.interrupt.signal().is_some() || self.has_failed.load(Ordering::Relaxed)
    }

    fn work(&self, job: usize, events: &Sender<Event>) -> anyhow::Result<()> {
        let Campaign { generators, rig, time, count, .. } = self.campaign;
        let station = |&generator| Station { generator, bench: Bench::new(rig), spent: Duration::ZERO };
        let mut stations = Vec::from_iter(generators.iter().map(station));
        stations.rotate_left(job % generators.len());
        let mut sanitizer = self.campaign.sanitizer.as_ref().map(Bench::new);
        self.try_stored(&mut Bench::new(rig));
        self.stored_are_tried.wait();

        while !self.is_interrupted()
            && self.started.elapsed() < *time
            && self.generated.fetch_add(1, Ordering::Relaxed) < *count
        {
            // The generators get equal time.
            let Some(Station { generator, bench, spent }) = stations.iter_mut().min_by_key(|it| it.spent) else {
                break;
            };
            let started = Instant::now();
            let tried = match generator {
                Generator::Kernels => self.try_next(&self.kernels, bench, sanitizer.as_mut()),
                Generator::Api => self.try_next(&self.calls, bench, sanitizer.as_mut()),
            };
            *spent += started.elapsed();
            let event = tried.inspect_err(|_| self.has_failed.store(true, Ordering::Relaxed))?;
            event.into_iter().for_each(|event| drop(events.send(event)));
        }
        Ok(())
    }

    /// A fault that the driver no longer has must not steer generation.
    fn try_stored(&self, bench: &mut Bench) {
        let next = || self.campaign.stored.get(self.next_stored.fetch_add(1, Ordering::Relaxed) as usize);
        while let Some(Stored { fault, spec }) = next().filter(|_| !self.is_interrupted()) {
            let fails = |spec: &String| bench.run(spec, Wait::Fully).outcome.status.is_failure();
            if self.campaign.generators.contains(&fault.generator) && spec.as_ref().is_none_or(fails) {
                self.ledger().add_known(fault.clone());
            }
        }
    }

    fn try_next<T: Generated>(
        &self,
        source: &Source<T>,
        bench: &mut Bench<'a>,
        sanitizer: Option<&mut Bench<'a>>,
    ) -> anyhow::Result<Option<Event>> {
        let abilities = source.abilities.get_or_init(|| T::probe(&mut |it| bench.ask(it).status == Status::Pass));
        let number = source.next_number.fetch_add(1, Ordering::Relaxed);
        let name = format!("spec {number} of `clt fuzz {} --seed {}`", T::GENERATOR, self.campaign.seed);
        let tried = catch_unwind(AssertUnwindSafe(|| {
            let avoided = self.ledger().avoided(T::GENERATOR);
            self.try_spec(T::numbered(self.campaign.seed, number, abilities, &avoided), &name, bench, sanitizer)
        }));
        tried.unwrap_or_else(|_| {
            self.ledger().count(|tally| tally.own_bugs += 1);
            Ok(Some(Event::Panicked(name)))
        })
    }

    fn try_spec<T: Generated>(
        &self,
        generated: T,
        name: &str,
        bench: &mut Bench<'a>,
        sanitizer: Option<&mut Bench<'a>>,
    ) -> anyhow::Result<Option<Event>> {
        let Campaign { time, rig, .. } = self.campaign;
        let mut run = bench.run(&generated.spec(), Wait::Reasonably);
        if run.outcome.status.is_failure() && run.took_all_its_time && !self.is_interrupted() {
            // It may just be slower than those before it.
            run = bench.run(&generated.spec(), Wait::Fully);
        }
        let status = run.outcome.status;
        self.ledger().count(|tally| {
            tally.specs += 1;
            tally.skipped += usize::from(status == Status::Skip);
        });
        if !status.is_failure() || self.is_interrupted() {
            return Ok(None);
        }
        if let Some(why) = bench.breakdown() {
            bail!("the device no longer runs any spec: {why}");
        }
        let is_out_of_time = &|| self.started.elapsed() > time.saturating_add(GRACE.min(*time));
        let inquiry = Inquiry { bench, sanitizer, is_out_of_time, is_interrupted: &|| self.is_interrupted() };
        let (device, whole) = (&rig.device.info, generated.spec());
        let origin = format!("{name}, on {}, {}", device.name, device.platform_version);
        match inquiry.pursue(generated) {
            Some(finding) => self.ledger().add(finding, &origin),
            None if self.is_interrupted() => Ok(None),
            None => self.ledger().add_unrepeated(T::GENERATOR, &whole, run.outcome, &origin),
        }
    }
}
