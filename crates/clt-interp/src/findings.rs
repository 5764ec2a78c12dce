//! What a walk notes on its way, beside how it ends.

use std::sync::Mutex;

use clt_driver::lock;
use clt_eval::{Result, Stop};
use clt_outcome::Measure;
use clt_syntax::Diagnostic;

#[derive(Default)]
pub struct Findings {
    goes_on: bool,
    diagnostics: Mutex<Vec<Diagnostic>>,
    measures: Mutex<Vec<Measure>>,
}

impl Findings {
    /// For a walk that notes each mistake and goes on, so that one pass finds them all.
    pub fn of_every_mistake() -> Self {
        Self { goes_on: true, ..Self::default() }
    }

    /// `None` after a mistake that is noted. A failure is for a device to show.
    pub fn recover<T>(&self, result: Result<T>) -> Result<Option<T>> {
        match result {
            Err(Stop::Mistakes(mistakes)) if self.goes_on => {
                lock(&self.diagnostics).extend(mistakes);
                Ok(None)
            }
            Err(Stop::Failures(_)) if self.goes_on => Ok(None),
            other => other.map(Some),
        }
    }

    /// A doubt about the spec. Checking comes before every run, so only it reports these.
    pub fn doubt(&self, warning: Diagnostic) {
        if self.goes_on {
            self.warn(warning);
        }
    }

    /// Once, however many turns give it.
    pub fn warn(&self, warning: Diagnostic) {
        let all = &mut *lock(&self.diagnostics);
        if self.goes_on || !all.iter().any(|it| (it.span(), it.title()) == (warning.span(), warning.title())) {
            all.push(warning);
        }
    }

    pub fn measure(&self, measure: Measure) {
        lock(&self.measures).push(measure);
    }

    pub fn take(&self) -> (Vec<Diagnostic>, Vec<Measure>) {
        (std::mem::take(&mut lock(&self.diagnostics)), std::mem::take(&mut lock(&self.measures)))
    }
}
