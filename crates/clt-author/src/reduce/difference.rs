//! Finds what a reduction starts from where the spec cannot say what is right: the first launch whose results differ
//! from the reference's.

use std::path::Path;

use clt_compare::{Comparison, DataFiles};
use clt_interp::watching::{Difference, Tolerance};
use clt_outcome::{Outcome, Status};
use clt_runner::{Errand, Side};
use clt_spec::{Action, Case, SpecText};
use clt_syntax::ast::{Expr, ExprKind};

use super::Bench;
use super::data::is_constant;
use super::edit::each_step;

/// Whether it has several launches or calls, and expects only data that was written out, as a recording does. No step
/// that such data depends on can go.
pub fn is_like_a_recording(case: &Case) -> bool {
    let is_written_out =
        |data: &Expr| data.as_file().is_some() || matches!(data.kind, ExprKind::List(_) | ExprKind::Numbers(_));
    let expected = Vec::from_iter(case.all_steps().flat_map(|step| &step.expect).map(|(_, expected)| expected));
    let count = |is_counted: fn(&Action) -> bool| {
        case.all_steps().filter_map(|it| it.action.as_ref()).filter(|it| is_counted(it)).count()
    };
    let (calls, others) =
        (count(|it| matches!(it, Action::Call(_))), count(|it| matches!(it, Action::Run(_) | Action::For(_))));
    calls + others > 1
        && expected.iter().all(|it| it.within.is_empty())
        && (expected.iter().any(|it| is_written_out(&it.data))
            || calls > 0 && expected.iter().all(|it| is_constant(&it.data)))
}

/// With how the case fails by it; or how the comparison ended.
pub fn find(
    [device, reference]: [&mut Bench; 2],
    (text, number): (&SpecText, usize),
    tolerance: Tolerance,
    scratch: &Path,
) -> Result<(Outcome, Difference), String> {
    let mut again = |errand: Errand| match errand.side {
        Side::Device => device.run_errand(text, number, errand),
        Side::Reference => reference.run_errand(text, number, errand),
    };
    match clt_compare::compare(&mut again, tolerance, scratch) {
        Some(Comparison::Differs(outcome, difference)) => Ok((outcome, difference)),
        Some(Comparison::Agrees(_)) => Err("no launch differs from the reference's".into()),
        Some(Comparison::Unsteady(_, it)) => Err(format!("two runs on the reference itself differ, at {}", it.place)),
        Some(Comparison::Stopped(_, outcome)) => {
            Err(format!("it cannot be compared with the reference: {}", outcome.message))
        }
        None => Err("it was not compared with the reference".into()),
    }
}

/// The launch as a spec, if that fails on the device and passes on the reference; and the seconds that took there.
pub fn isolate(
    [device, reference]: [&mut Bench; 2],
    difference: &Difference,
    scratch: &Path,
) -> Option<(SpecText, f64)> {
    let path = clt_compare::write_launch(difference.copy.as_ref().ok()?, "", scratch, DataFiles::LeftInPlace).ok()?;
    let text = clt_spec::discover(&[path], &clt_spec::Options::default()).0.pop()?;
    device.refresh();
    let (outcome, seconds) = (device.run(&text, 0).0.status == Status::Fail).then(|| reference.run(&text, 0))?;
    (outcome.status == Status::Pass).then_some((text, seconds))
}

/// For a case that is judged by comparison alone.
pub fn drop_expectations(case: &mut Case) {
    each_step(case, &mut |step| (step.expect, step.check, step.stdout, step.tally) = Default::default());
}
