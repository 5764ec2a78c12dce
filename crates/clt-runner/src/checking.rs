//! Finding the mistakes in the selected cases, on all cores and with no device.

use std::collections::{BTreeMap, HashMap};
use std::panic::{AssertUnwindSafe, catch_unwind};

use clt_outcome::{Finding, Outcome, Severity, Status};
use clt_spec::Case;
use rayon::iter::{IntoParallelRefIterator, ParallelIterator};

use crate::limits::{CHECK_CHUNK, FINDINGS_PER_PLACE};
use crate::{Catalog, Planned};

/// A mistake that a matrix repeats is here once, with the first case that has it.
#[derive(Default)]
pub struct Checked {
    pub warnings: Vec<Finding>,
    /// By position in the cases.
    pub invalid: BTreeMap<usize, Outcome>,
    titles_by_place: HashMap<Option<(String, usize, usize)>, Vec<String>>,
}

pub fn check(catalog: &Catalog, cases: &[Planned], checker: impl Fn(&Case) -> Vec<Finding> + Sync) -> Checked {
    let examine = |case: &Planned| {
        let findings =
            catch_unwind(AssertUnwindSafe(|| catalog.case(case).map_or_else(|errors| errors, |it| checker(&it))));
        let title = || format!("checking {} met a bug in clt; please report it with the spec", case.id);
        findings.unwrap_or_else(|_| vec![Finding { title: title(), ..Finding::default() }])
    };
    let mut checked = Checked::default();
    let mut last_spec = None;
    for (number, chunk) in cases.chunks(CHECK_CHUNK).enumerate() {
        let found: Vec<_> = chunk.par_iter().map(examine).collect();
        for (at, (case, mut findings)) in chunk.iter().zip(found).enumerate() {
            if last_spec.replace(case.spec) != Some(case.spec) {
                findings.extend(catalog.findings(case).iter().filter(|it| it.severity == Severity::Warning).cloned());
            }
            checked.add(number * CHECK_CHUNK + at, findings);
        }
    }
    checked
}

impl Checked {
    /// Those of the catalog's unreadable files, and then those of the cases.
    pub fn errors<'a>(&'a self, catalog: &'a Catalog) -> impl Iterator<Item = &'a Finding> {
        catalog.unreadable.values().chain(self.invalid.values().map(|outcome| &outcome.findings)).flatten()
    }

    fn add(&mut self, position: usize, findings: Vec<Finding>) {
        let (errors, mut warnings): (Vec<_>, _) = findings.into_iter().partition(|it| it.severity == Severity::Error);
        warnings.retain(|warning| self.is_new(warning));
        self.warnings.append(&mut warnings);
        if !errors.is_empty() {
            let mut outcome = refusal(errors);
            outcome.findings.retain(|error| self.is_new(error));
            outcome.findings.shrink_to_fit();
            self.invalid.insert(position, outcome);
        }
    }

    fn is_new(&mut self, finding: &Finding) -> bool {
        let place = finding.excerpts.first().map(|excerpt| (excerpt.file.clone(), excerpt.line, excerpt.column));
        let room = if place.is_some() { FINDINGS_PER_PLACE } else { usize::MAX };
        let titles = self.titles_by_place.entry(place).or_default();
        let is_new = titles.len() < room && !titles.contains(&finding.title);
        titles.extend(is_new.then(|| finding.title.clone()));
        is_new
    }
}

/// The outcome of a case that has these mistakes.
pub fn refusal(findings: Vec<Finding>) -> Outcome {
    let first = findings.iter().find(|finding| finding.severity == Severity::Error);
    let message = first.map(|finding| match finding.excerpts.first() {
        Some(at) => format!("{} ({}:{}:{})", finding.title, at.file, at.line, at.column),
        None => finding.title.clone(),
    });
    Outcome { findings, ..Outcome::new(Status::Error, message.unwrap_or_default()) }
}
