//! How much of its time a driver has used.
//!
//! No clock is shared with the worker. It reports the length of the waits that have ended, and a wait that goes on is
//! timed here. Neither counts for more than this process saw pass, so time while stopped drops out.

use std::mem::{replace, take};
use std::time::{Duration, Instant};

use crate::limits::{LONGEST_LAP, OWN_WORK, SILENCE, TICK};
use crate::no_answer::NoAnswer;
use crate::position::Position;

pub struct Stopwatch {
    limit: Duration,
    /// Whether the worker tells its own work from the driver's.
    follows_case: bool,
    lap_start: Instant,
    counted: Duration,
    /// All the time that this process saw pass.
    total: Duration,
    /// Since the last report.
    pending: Duration,
    /// The uncounted part of the interval in which the latest wait may have begun.
    slack: Duration,
    /// The driver's time at the last report, and whether it was running.
    reported: (Duration, bool),
    /// What has been counted of the wait that goes on.
    advance: Duration,
}

impl Stopwatch {
    /// For loading and shutdown, where all time is the driver's.
    pub fn new(limit: Duration) -> Self {
        let [counted, total, pending, slack, advance] = [Duration::ZERO; 5];
        let (lap_start, reported) = (Instant::now(), Default::default());
        Self { limit, follows_case: false, lap_start, counted, total, pending, slack, reported, advance }
    }

    pub fn for_case(limit: Duration) -> Self {
        Self { follows_case: true, ..Self::new(limit) }
    }

    /// Leaves out the time since the last lap, in which nobody listened to the worker.
    pub fn resume(&mut self) {
        self.lap_start = Instant::now();
    }

    pub fn lap(&mut self) {
        let start = replace(&mut self.lap_start, Instant::now());
        self.add(self.lap_start - start);
    }

    fn add(&mut self, lap: Duration) {
        let lap = if lap > LONGEST_LAP { TICK } else { lap };
        self.pending += lap;
        self.total += lap;
    }

    pub fn worker_is_stopped(&mut self) {
        (self.pending, self.slack) = Default::default();
    }

    pub fn worker_is_at(&mut self, position: &Position) {
        let (passed, report) = (take(&mut self.pending), (position.driver_time, position.awaits_driver));
        let before = replace(&mut self.reported, report);
        if !self.follows_case || (position.awaits_driver && report == before) {
            self.advance += passed;
            self.counted += passed;
        } else {
            let ended = position.driver_time.saturating_sub(before.0);
            let share = ended.saturating_sub(take(&mut self.advance)).min(passed + self.slack);
            self.counted += share;
            self.slack = passed.saturating_sub(share);
        }
    }

    pub fn check(&self) -> Result<(), NoAnswer> {
        if self.counted + if self.follows_case { Duration::ZERO } else { self.pending } >= self.limit {
            Err(NoAnswer::Late(self.limit))
        } else if self.follows_case && self.pending >= SILENCE {
            Err(NoAnswer::Disconnected(format!("passed nothing on for {SILENCE:?}")))
        } else if self.total.saturating_sub(self.counted) >= OWN_WORK {
            Err(NoAnswer::too_much_own_work())
        } else {
            Ok(())
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Duration, NoAnswer, OWN_WORK, Position, Stopwatch};

    /// Each report is the milliseconds since the last, the driver's milliseconds, and whether they are running.
    fn after(reports: impl IntoIterator<Item = (u64, u64, bool)>) -> Stopwatch {
        let mut watch = Stopwatch::for_case(Duration::from_millis(200));
        for (lap, ended, awaits_driver) in reports {
            watch.add(Duration::from_millis(lap));
            let driver_time = Duration::from_millis(ended);
            watch.worker_is_at(&Position { driver_time, awaits_driver, ..Position::default() });
        }
        watch
    }

    #[test]
    fn short_calls_count_for_their_length_even_if_every_report_falls_in_one() {
        assert_eq!(after((1..=150).map(|n| (20, n, true))).counted.as_millis(), 150);
        assert!(matches!(after((1..=200).map(|n| (20, n, false))).check(), Err(NoAnswer::Late(_))));
    }

    #[test]
    fn a_long_call_counts_once() {
        assert_eq!(after([(20, 0, true), (20, 0, true), (20, 0, true), (20, 70, false)]).counted.as_millis(), 70);
        assert!(matches!(after([(20, 0, true); 11]).check(), Err(NoAnswer::Late(_))));
    }

    #[test]
    fn a_stop_in_a_call_does_not_count_then_or_later() {
        let stop = [(20, 0, true), (60_000, 0, true)];
        assert!(after(stop.into_iter().chain([(20, 60_030, false); 100])).check().is_ok());
    }

    #[test]
    fn own_work_has_a_limit_too() {
        let reports = (0..OWN_WORK.as_millis() / 100).map(|_| (100, 0, false));
        assert!(matches!(after(reports).check(), Err(NoAnswer::NotTheDriver { .. })));
    }
}
