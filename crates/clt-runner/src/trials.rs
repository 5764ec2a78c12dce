//! One device, on which specs that exist only as text are run one after another.

use std::time::Duration;

use clt_outcome::Outcome;
use clt_spec::SpecText;

use crate::standby::Standby;
use crate::worker::Attempt;
use crate::{Answer, Catalog, Device, Errand, Interrupt, Loader};

/// Its worker dies with the thread that started it, so it stays on one thread.
pub struct Trials {
    pub device: Device,
    loader: Loader,
    worker: Standby,
}

impl Trials {
    pub fn new(device: Device, loader: Loader) -> Self {
        Self { device, loader, worker: Standby::default() }
    }

    /// Makes the next trial the first of its process.
    pub fn refresh(&mut self) {
        self.worker = Standby::default();
    }

    /// The outcome of the case with this number, and its seconds; `None` if there is no such case.
    pub fn run(
        &mut self,
        text: &SpecText,
        case: usize,
        settings: &serde_json::Value,
        timeout: Duration,
    ) -> Option<(Outcome, f64)> {
        self.attempt(text, case, settings, None, timeout).map(|attempt| (attempt.outcome, attempt.seconds))
    }

    /// The same for a further run of the case. The caller has chosen its side.
    pub fn run_errand(
        &mut self,
        text: &SpecText,
        case: usize,
        settings: &serde_json::Value,
        timeout: Duration,
        errand: Errand,
    ) -> Option<Answer> {
        let timeout = timeout * errand.patience;
        self.attempt(text, case, settings, Some(errand), timeout).map(Answer::from)
    }

    fn attempt(
        &mut self,
        text: &SpecText,
        case: usize,
        settings: &serde_json::Value,
        errand: Option<Errand>,
        timeout: Duration,
    ) -> Option<Attempt> {
        let catalog = Catalog::load((vec![text.clone()], Vec::new()), self.loader);
        let cases = catalog.every_case();
        self.worker.forget_specs();
        // A signal lets the trial end, so that its caller can keep what it has.
        let never = Interrupt::default();
        self.worker.run((&self.device, settings), (&catalog, cases.get(case)?), errand, timeout, &never).ok()
    }
}
