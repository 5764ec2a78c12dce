//! The runs that time a case's launches, and the figures that come of them.

use std::collections::{BTreeMap, BTreeSet};

use clt_interp::watching::{Sample, Task, Timed};
use clt_outcome::{Note, Outcome, Status, Times, Timing};
use clt_runner::{Again, Side};

use crate::comparison::run;
use crate::remarks::{left_out, warning};

/// Launches in a row meet the same memory and the same load, and so vary less than two runs of clt do.
const ROUNDS: u32 = 3;
/// The runs of each launch beside those that are timed: two to warm up, its own, and the time for restoring its inputs.
const EXTRA_RUNS: u32 = 5;
/// A launch that the host waits this many seconds for, and `UNLIKELY_RATIO` times its time, did not take that time.
const NOTICEABLE: f64 = 2e-4;
const UNLIKELY_RATIO: f64 = 1000.0;

/// The verdict stays as it is. `None` if the whole run is stopping.
pub fn time(mut verdict: Outcome, runs: u32, again: &mut Again) -> Option<Outcome> {
    let (mut launches, mut gaps) = (BTreeMap::<_, Vec<Sample>>::new(), BTreeSet::new());
    for share in (0..ROUNDS).map(|round| (runs + round) / ROUNDS).filter(|share| *share > 0) {
        let (timed, report) = run(again, Side::Device, Task::Time(share), share + EXTRA_RUNS)?;
        if timed.status != Status::Pass {
            let title = format!("the case was not timed, as the result of that run is `{}`", timed.status);
            verdict.findings.push(warning(title, [Note::Note(timed.message)]));
            return Some(verdict);
        }
        gaps.extend(report.gaps);
        for Timed { launch, kernel, samples } in report.timed {
            launches.entry((launch, kernel)).or_default().extend(samples);
        }
    }
    for ((launch, kernel), samples) in launches {
        match samples.len() == runs as usize {
            true => verdict.timings.push(Timing { launch, kernel, ..summary(&samples) }),
            false => _ = gaps.insert(format!("`{kernel}`: not every run of the case has timed it")),
        }
    }
    verdict.findings.extend(left_out("some launches were not timed", &gaps));
    Some(verdict)
}

fn summary(samples: &[Sample]) -> Timing {
    let host = Times::of(samples.iter().map(|sample| sample.host).collect());
    let stamps: Option<Vec<_>> = samples.iter().map(|it| it.stamps.filter(|[start, end]| start <= end)).collect();
    let seconds = |[start, end]: &[u64; 2]| (end - start) as f64 * 1e-9;
    // A coarse clock also gives a short kernel one time, but it goes on, and it agrees with the host's.
    let constant_profiling = stamps.as_ref().is_some_and(|all| {
        let first = seconds(&all[0]);
        let is_unlikely = first > host.least * 2.0 || host.least > NOTICEABLE.max(first * UNLIKELY_RATIO);
        all.iter().all(|it| seconds(it) == first) && (is_unlikely || all.iter().all(|it| *it == all[0]))
    });
    let device = stamps.filter(|_| !constant_profiling).map(|all| Times::of(all.iter().map(seconds).collect()));
    Timing { runs: samples.len() as u32, device, host, constant_profiling, ..Timing::default() }
}

#[cfg(test)]
mod tests {
    use super::{Sample, summary};

    /// Whether the times are taken for constants, and whether they are kept.
    fn judged(host: f64, stamps: impl Fn(u64) -> Option<[u64; 2]>) -> (bool, bool) {
        let timing = summary(&Vec::from_iter((0..7).map(|run| Sample { host, stamps: stamps(run) })));
        (timing.constant_profiling, timing.device.is_some())
    }

    #[test]
    fn constants_are_told_from_a_coarse_clock() {
        let lasting = |length: u64| move |run: u64| Some([run << 30, (run << 30) + length]);
        assert_eq!(judged(1e-5, |_| Some([2, 3])), (true, false));
        assert_eq!(judged(1e-2, lasting(1000)), (true, false));
        assert_eq!(judged(1e-5, lasting(1_000_000)), (true, false));
        assert_eq!(judged(1e-5, lasting(2048)), (false, true));
        assert_eq!(judged(1e-2, |run| lasting(9_000_000 + run)(run)), (false, true));
        assert_eq!(judged(1e-2, |_| None), (false, false));
    }
}
