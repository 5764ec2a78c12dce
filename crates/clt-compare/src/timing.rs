//! The run that times a case's launches.

use clt_interp::watching::Task;
use clt_outcome::{Note, Outcome, Status};
use clt_runner::{Again, Side};

use crate::comparison::run;
use crate::remarks::{left_out, warning};

/// The runs of each launch beside those that are timed: two to warm up, its own, and the time for restoring its inputs.
const EXTRA_RUNS: u32 = 5;

/// The verdict stays as it is. `None` if the whole run is stopping.
pub fn time(mut verdict: Outcome, runs: u32, again: &mut Again) -> Option<Outcome> {
    let (timed, report) = run(again, Side::Device, Task::Time(runs), runs + EXTRA_RUNS)?;
    if timed.status == Status::Pass {
        verdict.findings.extend(left_out("some launches were not timed", &report.gaps));
        verdict.timings = report.timings;
    } else {
        let title = format!("the case was not timed, as the result of that run is `{}`", timed.status);
        verdict.findings.push(warning(title, [Note::Note(timed.message)]));
    }
    Some(verdict)
}
