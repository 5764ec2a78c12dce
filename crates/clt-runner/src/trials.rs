//! One device, on which specs that exist only as text are run one after another.

use std::time::Duration;

use clt_outcome::Outcome;
use clt_spec::SpecText;

use crate::limits::TRIALS_PER_WORKER;
use crate::worker::{Attempt, Worker};
use crate::{Catalog, Device, Interrupt, Loader, Selection, environment};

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
        let case = cases.get(case)?;
        let kept = self.worker.take().filter(|(worker, own)| {
            let is_alike = own == settings && worker.variables == case.env;
            is_alike && !case.leave_running && worker.history.count() < TRIALS_PER_WORKER
        });
        // A signal lets the trial end, so that its caller can keep what it has.
        let never = Interrupt::default();
        let worker = match kept {
            Some((worker, _)) => Ok(worker),
            None if case.env.is_empty() => Worker::start(&self.device, settings, None),
            None => Worker::open_with(&self.device, settings, &case.env, &never),
        };
        let attempt = match worker.and_then(|worker| worker.await_open(&self.device, &never)) {
            Ok(mut worker) => {
                worker.forget_specs();
                let mut attempt = worker.run(&catalog, case, timeout, &never, &mut drop).ok()?;
                worker.history.add(&text.id);
                if case.leave_running {
                    worker.end_with(&mut attempt, timeout, &never).ok()?;
                } else if attempt.reusable {
                    self.worker = Some((worker, settings.clone()));
                }
                attempt
            }
            Err(failure) if case.env.is_empty() => Attempt::from(failure),
            Err(failure) => environment::unloaded(failure),
        };
        Some((attempt.outcome, attempt.seconds))
    }
}
