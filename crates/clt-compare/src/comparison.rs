//! The runs of one comparison.
//!
//! Two are enough where the sides agree. A difference counts only after two doubts are settled: whether the reference
//! agrees with itself, and whether the values follow from memory that nothing initialised.

use std::path::Path;

use clt_interp::watching::{Difference, Following, Report, Task, Tolerance};
use clt_outcome::{Outcome, Status};
use clt_runner::{Again, Errand, Side};

/// Reading all memory after each launch is time in the driver too.
const PATIENCE: u32 = 5;

pub enum Comparison {
    /// The report may count no launch.
    Agrees(Report),
    Differs(Outcome, Difference),
    /// The reference differs from its own earlier run.
    Unsteady(Outcome, Difference),
    /// A run did not get to its end, and there was no difference before.
    Stopped(Side, Outcome),
}

pub(crate) fn run(again: &mut Again, side: Side, task: Task, patience: u32) -> Option<(Outcome, Report)> {
    let (writes_in, reads) = task.files();
    let answer =
        again(Errand { side, reads, writes_in, task: serde_json::to_value(task).unwrap_or_default(), patience })?;
    Some((answer.outcome, answer.report.and_then(|report| serde_json::from_value(report).ok()).unwrap_or_default()))
}

/// Its files go into `scratch`, those of a difference's copy too. `None` if the whole run is stopping.
pub fn compare(again: &mut Again, tolerance: Tolerance, scratch: &Path) -> Option<Comparison> {
    let [journal, other_journal] = ["journal", "other-journal"].map(|name| scratch.join(name));
    let lead = |journal: &Path, has_other_poison| Task::Lead { journal: journal.into(), has_other_poison };
    let following =
        Following { journal: journal.clone(), other_journal: None, tolerance, copy_to: Some(scratch.into()) };

    let (led, leader) = run(again, Side::Reference, lead(&journal, false), PATIENCE)?;
    let is_led = led.status == Status::Pass;
    if !is_led && journal.metadata().map_or(true, |it| it.len() == 0 && led.status != Status::Fail) {
        return Some(Comparison::Stopped(Side::Reference, led));
    }
    let (mut followed, mut report) = run(again, Side::Device, Task::Follow(following.clone()), PATIENCE)?;
    let mut unsteady = None;
    if report.difference.is_some() {
        let itself = Task::Follow(Following { copy_to: None, ..following.clone() });
        let (outcome, own) = run(again, Side::Reference, itself, PATIENCE)?;
        unsteady = own.difference.map(|difference| (outcome, difference));
        if leader.has_blank_memory && !is_shaken(&unsteady, &report) {
            run(again, Side::Reference, lead(&other_journal, true), PATIENCE)?;
            let other_journal = other_journal.exists().then_some(other_journal);
            (followed, report) =
                run(again, Side::Device, Task::Follow(Following { other_journal, ..following }), PATIENCE)?;
        }
    }
    let is_shaken = is_shaken(&unsteady, &report);
    Some(match (unsteady.filter(|_| is_shaken), report.difference.take()) {
        (Some((outcome, difference)), _) => Comparison::Unsteady(outcome, difference),
        (_, Some(difference)) => Comparison::Differs(followed, difference),
        // With no launch to compare, it does not matter how the reference fares.
        _ if followed.status == Status::Pass && report.launches + leader.launches == 0 => Comparison::Agrees(report),
        _ if !is_led && !followed.status.is_failure() => Comparison::Stopped(Side::Reference, led),
        _ if followed.status != Status::Pass => Comparison::Stopped(Side::Device, followed),
        _ => {
            report.gaps.extend(leader.gaps);
            Comparison::Agrees(report)
        }
    })
}

/// Whether the reference's results vary before or where the device's differ. Past that launch, two of its runs with
/// different poison differ for that reason too, and would excuse anything.
fn is_shaken(unsteady: &Option<(Outcome, Difference)>, report: &Report) -> bool {
    unsteady.as_ref().is_some_and(|(_, own)| report.difference.as_ref().is_none_or(|first| own.launch <= first.launch))
}
