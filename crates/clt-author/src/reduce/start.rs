//! What a reduction starts from: the case as it is, one launch of it, or the case without its expectations.

use std::path::Path;

use anyhow::{Context, bail, ensure};
use clt_interp::watching::Tolerance;
use clt_outcome::{Outcome, Status};
use clt_print::Printer;
use clt_spec::{Case, Spec, SpecText};

use super::{Job, Progress, difference, results};

pub struct Start {
    pub case: Case,
    /// A spec that has the case, and its number there.
    pub text: (SpecText, usize),
    pub failure: Outcome,
    /// With one, the case fails by differing from the reference.
    pub tolerance: Option<Tolerance>,
}

/// The inner error is the reference's outcome, where that does not pass the case.
pub fn find(job: &mut Job, scratch: &Path, tell: &dyn Fn(Progress)) -> anyhow::Result<Result<Start, Outcome>> {
    let (original, number) = job.origin;
    let failure = (0..job.repeat).map(|_| job.device.run(original, number).0).find(|it| it.status != Status::Pass);
    job.device.refresh();
    // What came before a skip may differ, as in a recording that ends early.
    let failure = failure.filter(|it| it.status != Status::Skip || job.tolerance.is_none());
    if let Some(Outcome { status, message, .. }) = &failure {
        ensure!(
            matches!(status, Status::Fail | Status::Crash | Status::Timeout),
            "the case's result is `{status}`: {message}"
        );
    }
    // A failed expectation with a formula says more than any comparison can.
    let is_wrong_data = |it: &Outcome| it.findings.first().is_some_and(|first| first.mismatch.is_some());
    let compares = match &failure {
        Some(failure) => is_wrong_data(failure) && difference::is_like_a_recording(&job.case),
        None => job.tolerance.is_some(),
    };
    let (mut found, tolerance) = (None, job.tolerance.unwrap_or_default());
    if let Some(reference) = job.reference.as_mut().filter(|_| compares) {
        let compared = difference::find([&mut job.device, reference], job.origin, tolerance, scratch);
        if let Ok((outcome, difference)) = &compared
            && let Some((text, seconds)) = difference::isolate([&mut job.device, reference], difference, scratch)
        {
            tell(Progress::Failure(outcome));
            tell(Progress::Isolated(&difference.place));
            let case = Spec::load(&text).0.case(0).ok().context("the launch cannot be written as a spec")?;
            reference.expect_about(seconds);
            let case = Case { id: job.case.id.clone(), timeout: job.case.timeout, ..case };
            return Ok(Ok(Start { case, text: (text, 0), failure: outcome.clone(), tolerance: None }));
        }
        found = Some(compared);
    }

    let unsound = match failure {
        Some(failure) => match as_it_is(job, failure, tell)? {
            Ok(start) => return Ok(Ok(start)),
            Err(unsound) => Some(unsound),
        },
        None => None,
    };
    match (found.filter(|_| job.tolerance.is_some()), unsound) {
        (Some(Ok((failure, _))), _) => {
            tell(Progress::Failure(&failure));
            let (mut case, mut text) = (job.case.clone(), SpecText { libraries: Vec::new(), ..original.clone() });
            difference::drop_expectations(&mut case);
            text.file.text = clt_print::write(&Printer::default().case(&case), text.format);
            Ok(Ok(Start { case, text: (text, 0), failure, tolerance: Some(tolerance) }))
        }
        (_, Some(unsound)) => Ok(Err(unsound)),
        (Some(Err(why)), None) => bail!("the case passes on {}, or is skipped, and {why}", job.device.label()),
        (None, None) => bail!(
            "the case passes on {}; give the --device and --seed with which it fails, --repeat if it is flaky, \
             or --against for a difference from another device",
            job.device.label()
        ),
    }
}

fn as_it_is(job: &mut Job, failure: Outcome, tell: &dyn Fn(Progress)) -> anyhow::Result<Result<Start, Outcome>> {
    let (original, number) = job.origin;
    if job.is_differential {
        results::require_exact(&job.case)?;
    }
    tell(Progress::Failure(&failure));
    if let Some(reference) = &mut job.reference {
        let (outcome, seconds) = reference.run(original, number);
        if outcome.status != Status::Pass {
            return Ok(Err(outcome));
        }
        reference.expect_about(seconds);
    }
    Ok(Ok(Start { case: job.case.clone(), text: (original.clone(), number), failure, tolerance: None }))
}
