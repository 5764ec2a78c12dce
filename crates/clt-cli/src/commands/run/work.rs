//! Sorts the selected cases into those that need a worker and those whose result is already clear.

use std::collections::BTreeMap;

use clt_outcome::{CaseResult, Finding, Outcome};
use clt_runner::icd::Icd;
use clt_runner::{Catalog, LoadFailure, Planned, Target, refusal};

use super::rerun::Found;
use super::resume::Finished;

pub struct Sorter<'a> {
    pub catalog: &'a Catalog,
    pub cases: &'a [Planned],
    pub invalid: &'a BTreeMap<usize, Outcome>,
    /// Drivers that were asked for, but do not load.
    pub broken: &'a [(Icd, LoadFailure)],
}

#[derive(Default)]
pub struct Work {
    /// For each target, positions in the cases.
    pub to_run: Vec<Vec<usize>>,
    /// The same, for invalid cases.
    pub invalid: Vec<Vec<usize>>,
    /// The results of files and drivers that could not be loaded, and of failures that `--rerun` cannot repeat.
    pub unloaded: Vec<CaseResult>,
    /// How many results `--resume` supplies.
    pub reused: usize,
}

impl Work {
    pub fn total(&self) -> usize {
        self.to_run.iter().chain(&self.invalid).map(Vec::len).sum::<usize>()
            + self.unloaded.iter().filter(|result| result.is_planned()).count()
            + self.reused
    }
}

impl Sorter<'_> {
    pub fn sort(&self, targets: &[Target], failures: Option<&Found>, finished: Option<&Finished>) -> Work {
        let mut work = Work::default();
        for (number, target) in targets.iter().enumerate() {
            let label = &target.device.info.label;
            let mut is_due = |id: &str| {
                let is_finished = finished.is_some_and(|finished| finished.has(label, id));
                work.reused += usize::from(is_finished);
                !is_finished
            };
            let is_wanted = |at: &usize| {
                let only = failures.filter(|_| !self.invalid.contains_key(at));
                only.is_none_or(|failures| failures.includes(label, &self.cases[*at].id))
            };
            let due = (0..self.cases.len()).filter(is_wanted).filter(|&at| is_due(&self.cases[at].id));
            let (invalid, to_run) = due.partition(|at| self.invalid.contains_key(at));

            let file = |(name, findings): (&String, &Vec<Finding>)| {
                target.refusal(name, name, shown_on(number, refusal(findings.clone())))
            };
            let drivers =
                self.broken.iter().filter(|_| number == 0).map(|(icd, failure)| target.unloaded(icd, failure));
            let unloaded = self.catalog.unreadable.iter().map(file).chain(drivers);
            let mut unloaded = unloaded.filter(|result| is_due(&result.id)).collect();
            work.unloaded.append(&mut unloaded);
            work.invalid.push(invalid);
            work.to_run.push(to_run);
        }
        work.unloaded.extend(failures.into_iter().flat_map(|failures| failures.left_over(targets)));
        work
    }

    /// The results that need no worker.
    pub fn refusals(&self, work: &Work, targets: &[Target]) -> impl Iterator<Item = CaseResult> {
        let invalid = targets.iter().zip(&work.invalid).enumerate().flat_map(move |(number, (target, positions))| {
            positions.iter().map(move |at| {
                let case = &self.cases[*at];
                target.refusal(&case.id, self.catalog.file(case), shown_on(number, self.invalid[at].clone()))
            })
        });
        work.unloaded.iter().cloned().chain(invalid)
    }
}

/// A mistake of a spec is the same on every device, so only the first shows its findings.
fn shown_on(target: usize, outcome: Outcome) -> Outcome {
    if target == 0 { outcome } else { Outcome { findings: Vec::new(), ..outcome } }
}
