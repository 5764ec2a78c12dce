//! From a failure to a small spec that can be believed.

use std::collections::{BTreeSet, HashSet};

use clt_outcome::{Outcome, Status};

use crate::bench::{Bench, Run, Wait};
use crate::fault::{Fault, are_alike, symptoms};
use crate::generator::Generated;
use crate::ledger::Blame;

/// Fresh workers in which a failure may fail to show, before it is given up.
const CHANCES: usize = 4;
pub const ERRATIC: &str = "It fails only now and then: run it with --repeat.";

pub struct Finding {
    pub fault: Fault,
    pub outcome: Outcome,
    pub blame: Blame,
    pub spec: String,
    pub size: String,
    /// Sentences for the spec's comment.
    pub remarks: Vec<String>,
}

pub struct Inquiry<'a, 'b> {
    pub bench: &'a mut Bench<'b>,
    pub sanitizer: Option<&'a mut Bench<'b>>,
    pub is_out_of_time: &'a dyn Fn() -> bool,
    pub is_interrupted: &'a dyn Fn() -> bool,
}

/// A failure that a fresh worker has shown.
struct Repeated {
    run: Run,
    /// It did not show each time.
    is_erratic: bool,
}

impl Inquiry<'_, '_> {
    /// `None` if the failure does not come again in a fresh worker.
    pub fn pursue<T: Generated>(mut self, suspect: T) -> Option<Finding> {
        let first = self.repeat(&suspect, None, Wait::Reasonably)?;
        let wanted = symptoms(&first.run.outcome);
        let (mut stages, is_finished) = self.reduce(suspect, &first, &wanted);
        // A worker that has run other specs, or a short wait, may have misled the reduction.
        let mut step = 1;
        let (reduced, last) = loop {
            let stage = stages.pop()?;
            if (self.is_interrupted)() {
                return self.hurried(&stage, first);
            }
            if let Some(last) = self.repeat(&stage, Some(&wanted), Wait::Fully) {
                break (stage, last);
            }
            stages.truncate(stages.len().saturating_sub(step - 1).max(1));
            step *= 2;
        };
        let mut finding = finding(&reduced, last.run.outcome);
        let is_erratic = first.is_erratic || last.is_erratic;
        finding.remarks.extend(is_erratic.then(|| ERRATIC.into()));
        finding.remarks.extend((!is_finished).then(|| "Time ran out before it was fully reduced.".into()));
        if finding.blame == Blame::Driver {
            finding.remarks.extend(reduced.unoptimised().map(|plain| self.try_unoptimised(&plain.spec())));
            self.sanitize(&mut finding);
        }
        Some(finding)
    }

    fn repeat(&mut self, suspect: &impl Generated, wanted: Option<&BTreeSet<String>>, wait: Wait) -> Option<Repeated> {
        let spec = suspect.spec();
        for chance in 0..CHANCES {
            let run = self.bench.run_afresh(&spec, wait);
            let own = symptoms(&run.outcome);
            if wanted.map_or(!own.is_empty(), |wanted| are_alike(wanted, &own)) {
                return Some(Repeated { run, is_erratic: chance > 0 });
            }
            if (self.is_interrupted)() {
                break;
            }
        }
        None
    }

    /// Each spec that failed on the way, the smallest last, and whether none is smaller.
    fn reduce<T: Generated>(&mut self, suspect: T, first: &Repeated, wanted: &BTreeSet<String>) -> (Vec<T>, bool) {
        let wait = if first.run.took_all_its_time { Wait::Briefly } else { Wait::Reasonably };
        let runs = if first.is_erratic { CHANCES } else { 1 };
        let mut passed = HashSet::new();
        let mut fails = |candidate: &T| {
            let spec = candidate.spec();
            let mut fails_once = || are_alike(wanted, &symptoms(&self.bench.run(&spec, wait).outcome));
            let fails = !passed.contains(&spec) && (0..runs).any(|_| fails_once());
            passed.extend((!fails).then_some(spec));
            fails
        };
        let names = wanted.iter().filter_map(|symptom| symptom.split(['`', '[']).nth(1));
        let focused = names.filter_map(|name| suspect.keeping(name)).take(2).find(&mut fails);
        let mut stages = Vec::from_iter([suspect].into_iter().chain(focused));
        let goes_on = || !(self.is_out_of_time)() && !(self.is_interrupted)();
        while let Some(next) = stages.last().and_then(|last| last.smaller().take_while(|_| goes_on()).find(&mut fails))
        {
            stages.push(next);
        }
        (stages, goes_on())
    }

    /// What there is after Ctrl-C. A hang is left out, since it has not had its whole time.
    fn hurried(&self, stage: &impl Generated, first: Repeated) -> Option<Finding> {
        let mut finding = (!first.run.took_all_its_time).then(|| finding(stage, first.run.outcome))?;
        finding.remarks.push("The campaign was stopped before this was fully reduced, repeated and sanitized.".into());
        Some(finding)
    }

    fn try_unoptimised(&mut self, spec: &str) -> String {
        match self.bench.run_afresh(spec, Wait::Fully).outcome.status {
            Status::Pass => "It passes unoptimised, with -cl-opt-disable.".into(),
            status => format!("It does not pass unoptimised either: with -cl-opt-disable the result is `{status}`."),
        }
    }

    fn sanitize(&mut self, finding: &mut Finding) {
        let Some(sanitizer) = &mut self.sanitizer else {
            return finding.remarks.push("It was not sanitized, as Oclgrind is not installed.".into());
        };
        let outcome = sanitizer.run(&finding.spec, Wait::Fully).outcome;
        // Oclgrind has faults of its own. Only its reports about a kernel speak against the spec.
        let report = outcome.findings.iter().find(|finding| finding.title.contains(", in the kernel `"));
        finding.remarks.push(match (report, outcome.status) {
            (Some(report), _) => format!("Oclgrind objects to it, so the driver may be right: {}.", report.title),
            (None, Status::Pass) => "It passes on Oclgrind, with all its checks.".into(),
            (None, status) => format!("Oclgrind cannot judge it: the result there is `{status}`."),
        });
        if report.is_some() {
            finding.blame = Blame::Doubtful;
        }
    }
}

fn finding<T: Generated>(reduced: &T, outcome: Outcome) -> Finding {
    let fault = Fault { generator: T::GENERATOR, features: reduced.features(), symptoms: symptoms(&outcome) };
    let blame = if outcome.status == Status::Error { Blame::Clt } else { Blame::Driver };
    Finding { fault, outcome, blame, spec: reduced.spec(), size: reduced.size(), remarks: Vec::new() }
}
