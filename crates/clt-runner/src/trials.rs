//! One device, on which specs that exist only as text are run one after another.

use std::time::Duration;

use clt_outcome::Outcome;
use clt_spec::SpecText;

use crate::limits::TRIALS_PER_WORKER;
use crate::worker::{Attempt, Worker};
use crate::{Catalog, Device, Interrupt, Loader, Selection};

/// Its worker dies with the thread that started it, so it stays on one thread.
pub struct Trials {
    pub device: Device,
    loader: Loader,
    /// With the settings that it was opened with.
    worker: Option<(Worker, serde_json::Value)>,
}

impl Trials {
    pub fn new(device: Device, loader: Loader) -> Self {
        Self { device, loader, worker: None }
    }

    /// Makes the next trial the first of its process.
    pub fn refresh(&mut self) {
        self.worker = None;
    }

    /// The outcome of the case with this number, and its seconds; `None` if there is no such case.
    pub fn run(
        &mut self,
        text: &SpecText,
        case: usize,
        settings: &serde_json::Value,
        timeout: Duration,
    ) -> Option<(Outcome, f64)> {
        let catalog = Catalog::load((vec![text.clone()], Vec::new()), self.loader);
        let (cases, _) = catalog.select(&Selection { all: true, ..Selection::default() });
        let kept =
            self.worker.take().filter(|(worker, own)| own == settings && worker.history.count() < TRIALS_PER_WORKER);
        let worker = kept.map_or_else(|| Worker::start(&self.device, settings, None), |(worker, _)| Ok(worker));
        // A signal lets the trial end, so that its caller can keep what it has.
        let never = Interrupt::default();
        let attempt = match worker.and_then(|worker| worker.await_open(&self.device, &never)) {
            Ok(mut worker) => {
                worker.forget_specs();
                let attempt = worker.run(&catalog, cases.get(case)?, timeout, &never, &mut drop).ok()?;
                worker.history.add(&text.id);
                self.worker = attempt.reusable.then(|| (worker, settings.clone()));
                attempt
            }
            Err(failure) => Attempt::from(failure),
        };
        Some((attempt.outcome, attempt.seconds))
    }
}
