//! A worker beside those of a run, which is kept for as long as it suits the next case. Its end is not judged.

use std::time::Duration;

use crate::limits::TRIALS_PER_WORKER;
use crate::worker::{Attempt, Interrupted, Worker};
use crate::{Catalog, Device, Errand, Interrupt, Planned, environment};

/// With the settings that it was opened with.
#[derive(Default)]
pub struct Standby(Option<(Worker, serde_json::Value)>);

impl Standby {
    /// For a case of another catalog, whose specs have the same numbers.
    pub fn forget_specs(&mut self) {
        self.0.iter_mut().for_each(|(worker, _)| worker.forget_specs());
    }

    pub fn run(
        &mut self,
        (device, settings): (&Device, &serde_json::Value),
        (catalog, case): (&Catalog, &Planned),
        errand: Option<Errand>,
        timeout: Duration,
        interrupt: &Interrupt,
    ) -> Result<Attempt, Interrupted> {
        let kept = self.0.take().filter(|(worker, own)| {
            let is_alike = worker.device == device.index && own == settings && worker.variables == case.env;
            is_alike && !case.leave_running && worker.history.count() < TRIALS_PER_WORKER
        });
        let worker = kept.map_or_else(|| Worker::open(device, settings, &case.env, interrupt), |(it, _)| Ok(it));
        let mut worker = match worker {
            Ok(worker) => worker,
            Err(_) if interrupt.is_stopping() => return Err(Interrupted),
            Err(failure) if case.env.is_empty() => return Ok(failure.into()),
            Err(failure) => return Ok(environment::unloaded(failure)),
        };
        let mut attempt = worker.run(catalog, case, errand, timeout, interrupt, &mut drop)?;
        worker.history.add(&case.id);
        if case.leave_running {
            worker.end_with(&mut attempt, timeout, interrupt)?;
        } else if attempt.reusable {
            self.0 = Some((worker, settings.clone()));
        }
        Ok(attempt)
    }
}
