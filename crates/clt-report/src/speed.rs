//! The kernels that take longer in one run than in another.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fmt;

use clt_outcome::{CaseResult, Status, Times, Timing, counted};

use crate::style::{self, BAD, DOUBTFUL, FAINT};
use crate::{describe, text};

/// Seconds for each launch. Two runs differ by this much, however steady each is in itself.
const LEAST_NOISE: f64 = 1e-5;
/// The noise is this many times the two spreads together.
const SPREADS: f64 = 1.5;

/// All the launches of one kernel in one case.
#[derive(Clone, Copy)]
struct Total {
    launches: u32,
    device: Option<Times>,
    host: Times,
}

fn totals(timings: &[Timing]) -> BTreeMap<String, Total> {
    let sum = |a: Times, b: Times| Times {
        median: a.median + b.median,
        spread: a.spread + b.spread,
        least: a.least + b.least,
    };
    let mut all = BTreeMap::new();
    for Timing { kernel, device, host, .. } in timings {
        let start = Total { launches: 0, device: Some(Times::default()), host: Times::default() };
        let total = all.entry(kernel.clone()).or_insert(start);
        let device = total.device.zip(*device).map(|(a, b)| sum(a, b));
        *total = Total { launches: total.launches + 1, device, host: sum(total.host, *host) };
    }
    all
}

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Standing {
    Slower,
    /// Its median is over the limit, but no further than noise goes.
    Unclear,
    Kept,
}

/// `share` is how much longer it may take.
fn standing(old: Times, new: Times, launches: u32, share: f64) -> Standing {
    let least_noise = LEAST_NOISE * f64::from(launches);
    let noise = (SPREADS * (old.spread + new.spread)).max(least_noise);
    // Other work on the machine only ever adds time, so a kernel that is slower is slower at its best too. And however
    // much it adds to some runs, it does not explain that even the best is over the limit.
    let is_always_over = new.least > old.median * (1.0 + share) && new.least - old.median > least_noise;
    match (new.median > old.median * (1.0 + share), new.least > old.least * (1.0 + share)) {
        (true, true) if is_always_over || new.median - old.median > noise => Standing::Slower,
        (true, _) => Standing::Unclear,
        (false, _) => Standing::Kept,
    }
}

/// Displays with styles.
pub struct Speeds {
    share: f64,
    /// By device and id.
    old: HashMap<(String, String), BTreeMap<String, Total>>,
    lines: Vec<(Standing, String)>,
    compared: usize,
    /// Kernels that have times in the old run, and none to hold against them in a case that still passes.
    untimed: Vec<String>,
    with_constant_profiling: BTreeSet<String>,
}

impl Speeds {
    pub(crate) fn new(share: f64) -> Self {
        let (old, lines, compared, untimed, with_constant_profiling) = Default::default();
        Self { share, old, lines, compared, untimed, with_constant_profiling }
    }

    fn note_profiling(&mut self, result: &CaseResult) {
        let is_constant = result.outcome.timings.iter().any(|timing| timing.constant_profiling);
        self.with_constant_profiling.extend(is_constant.then(|| result.device.clone()));
    }

    /// `device` is its label in the new run.
    pub(crate) fn add_old(&mut self, device: &str, result: &CaseResult) {
        self.note_profiling(result);
        if !result.outcome.timings.is_empty() {
            self.old.insert((device.to_owned(), result.id.clone()), totals(&result.outcome.timings));
        }
    }

    pub(crate) fn add_new(&mut self, result: &CaseResult, old_id: String, several_devices: bool) {
        self.note_profiling(result);
        let before = self.old.remove(&(result.device.clone(), old_id)).unwrap_or_default();
        let (now, on) = (totals(&result.outcome.timings), several_devices.then(|| format!(" on {}", result.device)));
        for (kernel, old) in before.into_iter().filter(|_| result.outcome.status == Status::Pass) {
            let name = text::line(&format!("`{kernel}` in {}{}", result.id, on.as_deref().unwrap_or_default()));
            let Some(new) = now.get(&kernel).filter(|new| new.launches == old.launches) else {
                self.untimed.push(name);
                continue;
            };
            self.compared += 1;
            let (before, after) = old.device.zip(new.device).unwrap_or((old.host, new.host));
            let standing = standing(before, after, old.launches, self.share);
            if standing != Standing::Kept {
                let (times, ratio) = ([before, after].map(describe::times).join(" -> "), after.median / before.median);
                self.lines.push((
                    standing,
                    format!("{:>+7.0}% {name}  {}", 100.0 * (ratio - 1.0), style::paint(FAINT, times)),
                ));
            }
        }
    }

    pub fn slower(&self) -> usize {
        self.lines.iter().filter(|(standing, _)| *standing == Standing::Slower).count()
    }

    /// Why the times prove less than was asked.
    pub(crate) fn gaps(&self) -> Option<String> {
        match self.untimed.iter().min() {
            _ if self.compared == 0 => {
                Some("no kernel has times in both runs; make each with `clt run --time N`".into())
            }
            Some(first) => Some(format!(
                "the new run lacks the times of {}, or has another number of launches, such as {first}",
                counted(self.untimed.len(), "kernel")
            )),
            None => None,
        }
    }

    pub(crate) fn warnings(&self) -> impl Iterator<Item = String> {
        let words = |device| format!("the profiling times of {device} are constants, so the host's clock is used");
        self.with_constant_profiling.iter().map(words)
    }

    pub(crate) fn counts(&self) -> String {
        format!("{} of {} slower", self.slower(), counted(self.compared, "kernel"))
    }
}

impl fmt::Display for Speeds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sections =
            [(Standing::Slower, "Slower:", BAD), (Standing::Unclear, "Slower, but within the noise:", DOUBTFUL)];
        for (wanted, heading, colour) in sections {
            let lines = BTreeSet::from_iter(self.lines.iter().filter(|(it, _)| *it == wanted).map(|(_, line)| line));
            if !lines.is_empty() {
                writeln!(f, "\n{}", style::paint(colour, heading))?;
            }
            lines.iter().rev().try_for_each(|line| writeln!(f, "{line}"))?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::{Standing, Times, standing};

    #[test]
    fn a_slowdown_must_pass_the_limit_and_the_noise_and_show_in_the_best_run() {
        let judged = |[median, spread, least]: [f64; 3], scale: f64| {
            let times = |median: f64, spread: f64, least: f64| Times {
                median: median * scale,
                spread: spread * scale,
                least: least * scale,
            };
            standing(times(10.0, 0.2, 9.8), times(median, spread, least), 1, 0.2)
        };
        assert_eq!(judged([13.0, 0.2, 12.8], 1e-3), Standing::Slower);
        assert_eq!(judged([11.9, 0.2, 11.8], 1e-3), Standing::Kept);
        assert_eq!(judged([13.0, 3.0, 11.9], 1e-3), Standing::Unclear);
        assert_eq!(judged([13.0, 0.2, 9.9], 1e-3), Standing::Unclear);
        assert_eq!(judged([13.0, 0.2, 12.8], 1e-6), Standing::Unclear);
    }

    #[test]
    fn no_spread_excuses_a_best_time_that_is_over_the_limit() {
        let old = Times { median: 119e-6, spread: 0.2e-6, least: 118e-6 };
        let new = Times { median: 3.69e-3, spread: 20e-3, least: 3.64e-3 };
        assert_eq!(standing(old, new, 1, 0.2), Standing::Slower);
        assert_eq!(standing(Times { spread: 20e-3, ..old }, Times { spread: 0.0, ..new }, 1, 0.2), Standing::Slower);
        assert_eq!(standing(old, Times { least: 142e-6, ..new }, 1, 0.2), Standing::Unclear);
        assert_eq!(standing(old, new, 1000, 0.2), Standing::Unclear);
    }
}
