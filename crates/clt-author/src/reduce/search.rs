//! The smallest case so far, and the test that a smaller one must meet.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::path::Path;
use std::time::{Duration, Instant};

use clt_interp::watching::Tolerance;
use clt_outcome::{Element, Outcome, Severity, Status};
use clt_print::Printer;
use clt_runner::Interrupt;
use clt_spec::{Case, Spec, SpecText};

use super::bench::Bench;
use super::difference;
use super::stored::Cutter;
use super::symptom::Symptom;

pub struct Budget {
    pub time: Duration,
    pub tries: Option<usize>,
    pub started: Instant,
    pub interrupt: Interrupt,
}

pub struct Search<'a> {
    pub best: Case,
    /// How the best case fails.
    pub failure: Outcome,
    pub device: Bench,
    pub reference: Option<Bench>,
    /// Oclgrind with its checks, where the reference has none and the original is clean under them.
    pub sanitizer: Option<Bench>,
    /// With one, the case has no expectations, and fails by differing from the reference.
    pub tolerance: Option<Tolerance>,
    /// A candidate is read as if from this file, with the original's id, on which random data depends.
    pub home: SpecText,
    pub scratch: &'a Path,
    pub budget: Budget,
    /// Runs that a candidate gets, to fail once.
    pub repeat: u32,
    pub tries: usize,
    pub accepted: usize,
    /// Hashes of the specs that were tried and refused.
    pub refused: HashSet<u64>,
    pub hasher: RandomState,
}

impl Search<'_> {
    /// Whether this share of the budget is used up.
    pub fn has_spent(&self, share: f64) -> bool {
        let Budget { time, tries, started, interrupt } = &self.budget;
        interrupt.signal().is_some()
            || started.elapsed() >= time.mul_f64(share)
            || tries.is_some_and(|tries| self.tries as f64 >= tries as f64 * share)
    }

    pub fn text_of(&self, case: &Case) -> SpecText {
        let mut text = self.home.clone();
        text.file.text = clt_print::write(&Printer::default().case(case), text.format);
        text
    }

    /// All that could be a name in its spec.
    pub fn words(&self, case: &Case) -> HashSet<String> {
        let text = self.text_of(case).file.text;
        text.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_').map(Into::into).collect()
    }

    /// Keeps the change if the case is different for it and still shows the fault, while there is budget.
    pub fn try_change(&mut self, change: impl FnOnce(&mut Case)) -> bool {
        if self.has_spent(1.0) {
            return false;
        }
        let mut candidate = self.best.clone();
        change(&mut candidate);
        self.text_of(&candidate) != self.text_of(&self.best) && self.offer(candidate)
    }

    /// Makes this the best case if it shows the fault.
    pub fn offer(&mut self, candidate: Case) -> bool {
        let text = self.text_of(&candidate);
        let hash = self.hasher.hash_one(&text.file.text);
        if self.refused.contains(&hash) {
            return false;
        }
        let Some(failure) =
            self.is_sound(&text).then(|| self.reproduce(&text)).flatten().filter(|_| self.is_clean(&text))
        else {
            self.refused.insert(hash);
            return false;
        };
        (self.best, self.failure) = (candidate, failure);
        self.accepted += 1;
        true
    }

    /// Whether it is a valid spec, which passes on the reference.
    pub fn is_sound(&mut self, text: &SpecText) -> bool {
        let settings = &self.reference.as_ref().unwrap_or(&self.device).settings;
        let findings = Spec::load(text).0.case(0).map(|case| clt_interp::check_with(&case, settings));
        if !findings.is_ok_and(|findings| findings.iter().all(|finding| finding.severity != Severity::Error)) {
            return false;
        }
        self.tries += 1;
        self.reference.as_mut().is_none_or(|reference| reference.run(text, 0).0.status == Status::Pass)
    }

    /// Whether candidates are checked for undefined behaviour.
    pub fn is_sanitized(&self) -> bool {
        self.sanitizer.is_some() || self.reference.as_ref().is_some_and(|reference| reference.settings.sanitize)
    }

    /// Whether the sanitizer, if there is one, finds nothing.
    pub fn is_clean(&mut self, text: &SpecText) -> bool {
        self.sanitizer.as_mut().is_none_or(|sanitizer| sanitizer.finds_no_misuse(text, 0))
    }

    /// Its failure on the device, if that is like the original's.
    pub fn reproduce(&mut self, text: &SpecText) -> Option<Outcome> {
        let symptom = Symptom::of(&self.failure);
        let outcome = self.failure_of(text)?;
        // A failure may leave the driver in a state that makes the next candidate fail too.
        self.device.refresh();
        (Symptom::of(&outcome) == symptom).then_some(outcome)
    }

    pub fn failure_of(&mut self, text: &SpecText) -> Option<Outcome> {
        (0..self.repeat).find_map(|_| match self.tolerance.zip(self.reference.as_mut()) {
            Some((tolerance, reference)) => {
                let found = difference::find([&mut self.device, reference], (text, 0), tolerance, self.scratch);
                found.ok().map(|(outcome, _)| outcome)
            }
            None => Some(self.device.run(text, 0).0).filter(|it| it.status != Status::Pass),
        })
    }

    pub fn cutter(&self) -> Cutter {
        Cutter { folder: self.best.folder.clone(), scratch: self.scratch.to_owned() }
    }

    pub fn first_wrong_element(&self) -> Option<Element> {
        self.failure.findings.first()?.mismatch.as_ref()?.window.iter().find(|element| element.differs).cloned()
    }
}
