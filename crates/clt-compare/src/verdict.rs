//! A case's own verdict and its comparison, into one result.

use clt_interp::watching::Report;
use clt_outcome::{Compared, Finding, Note, Outcome, Severity, Status};
use clt_runner::Side;

use crate::Comparison;
use crate::remarks::{annotate, left_out, stated, warning};

/// `own` is a pass, a failure or a skip. `counts` says whether its failed expectations do.
pub fn settle(mut own: Outcome, counts: bool, comparison: Comparison, against: &str) -> Outcome {
    // What came before a skip may differ, as in a recording that ends early. But it cannot make the case pass.
    if own.status == Status::Skip && !matches!(comparison, Comparison::Differs(..)) {
        return own;
    }
    let mut compared = Compared { against: against.into(), ..Compared::default() };
    let has_failed = own.status == Status::Fail;
    let verdict = match comparison {
        Comparison::Differs(mut outcome, _) => {
            let also = (has_failed && counts).then(|| format!("the case also fails by itself: {}", own.message));
            annotate(
                &mut outcome,
                [format!("`expected` is the result on {against}")].into_iter().chain(also).map(Note::Note),
            );
            Some(outcome)
        }
        Comparison::Agrees(report) => {
            (compared.launches, compared.bytes) = (report.agreeing, report.bytes);
            own.findings.extend(left_out("the comparison leaves some memory out", &report.gaps));
            agreement(&own, counts, &report)
        }
        Comparison::Stopped(Side::Device, outcome) if has_failed && outcome.status.is_failure() => None,
        Comparison::Stopped(_, outcome) | Comparison::Unsteady(outcome, _) if has_failed && counts => {
            own.findings.push(warning("the case was not compared to its end", [Note::Note(outcome.message)]));
            None
        }
        Comparison::Unsteady(mut outcome, difference) => {
            let title = format!("two runs on the reference itself differ, at {}", difference.place);
            outcome.findings.truncate(1);
            for finding in &mut outcome.findings {
                (finding.title, finding.notes) =
                    (title.clone(), vec![Note::Note("so nothing follows about the device".into())]);
            }
            let help = "--sanitize finds races and uninitialised values; the order of atomics, and addresses, vary too";
            annotate(&mut outcome, [Note::Help(help.into())]);
            Some(Outcome { status: Status::Flaky, message: title, ..outcome })
        }
        Comparison::Stopped(side, outcome) => Some(stopped(side, outcome, against)),
    };
    if let Some(Outcome { status, message, findings, .. }) = verdict {
        own.findings.retain(|finding| finding.severity == Severity::Warning);
        own.findings.splice(..0, findings);
        (own.status, own.message) = (status, message);
    }
    Outcome { compared: Some(compared.into()), ..own }
}

/// `None` if the case's own verdict stands.
fn agreement(own: &Outcome, counts: bool, report: &Report) -> Option<Outcome> {
    let mut findings = Vec::new();
    if own.status != Status::Pass && counts {
        // Such as what a recording read back on the reference: it holds, but for the differences that were allowed.
        let mut errors = own.findings.iter().filter(|finding| finding.severity == Severity::Error);
        if !report.has_adopted || report.has_failed_check || !errors.all(is_exact_mismatch) {
            let mut failed = own.clone();
            failed.findings.retain(|finding| finding.severity == Severity::Error);
            let agreeing =
                format!("launches that agree with the reference: {} of {}", report.agreeing, report.launches);
            let notes =
                [Note::Note(agreeing), Note::Help("--differences-only leaves the case's expectations aside".into())];
            annotate(&mut failed, notes.into_iter().filter(|_| report.agreeing > 0));
            return Some(failed);
        }
        let note = Note::Note(own.message.clone());
        findings.push(warning(
            "an exact expectation holds for the reference's results, and the device's are near enough",
            [note],
        ));
    }
    Some(match (report.agreeing, report.launches) {
        (0, 0) => Outcome::new(Status::Skip, "nothing was compared: the case launches no kernel"),
        (0, _) => Outcome::new(Status::Skip, "nothing was compared: no launch has results that clt can compare"),
        _ => Outcome { findings, ..Outcome::new(Status::Pass, "") },
    })
}

/// A tolerance that the spec states is its own demand, which none on the command line replaces.
fn is_exact_mismatch(finding: &Finding) -> bool {
    let written = finding.excerpts.first().and_then(|it| it.text.get(it.start..it.end));
    finding.mismatch.is_some() && written.is_some_and(|text| !text.contains("within"))
}

/// Only a crash of the device's own driver is laid at its door: the case passed there before clt added its calls.
fn stopped(side: Side, mut outcome: Outcome, against: &str) -> Outcome {
    let Outcome { status, message, .. } = &outcome;
    let title = match (side, status) {
        (Side::Reference, Status::Skip) => {
            return Outcome::new(Status::Skip, format!("the reference skips it: {message}"));
        }
        (Side::Device, Status::Skip) => return outcome,
        (Side::Device, Status::Crash) => {
            annotate(
                &mut outcome,
                [Note::Note("this was the run in which clt reads all memory after each launch".into())],
            );
            return outcome;
        }
        (Side::Reference, _) => format!("the case cannot be compared, as its result on the reference is `{status}`"),
        (Side::Device, _) => {
            format!("the case cannot be compared, as its result is `{status}` when clt waits for each launch")
        }
    };
    let slow = (*status == Status::Timeout).then(|| Note::Help("if it is only slow, raise --timeout".into()));
    let notes = [Note::Note(message.clone()), Note::Note(format!("the reference is {against}"))];
    let mut error = stated(Status::Error, title, notes.into_iter().chain(slow));
    error.findings.extend(outcome.findings);
    error
}
