//! The time that counts against the driver: only its calls, and waiting for it. All the rest is clt's own.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use crate::{Observer, lock};

#[derive(Default)]
pub struct DriverClock(Mutex<Times>);

#[derive(Default)]
struct Times {
    /// Calls and waits under way, of which threads make several. Their times overlap, and do not add up.
    under_way: usize,
    waits: usize,
    since: Option<Instant>,
    earlier: Duration,
}

impl DriverClock {
    pub fn elapsed(&self) -> Duration {
        let times = lock(&self.0);
        times.earlier + times.since.map_or(Duration::ZERO, |since| since.elapsed())
    }

    pub fn during_call<T>(&self, call: impl FnOnce() -> T) -> T {
        let mut times = lock(&self.0);
        times.under_way += 1;
        times.since.get_or_insert_with(Instant::now);
        drop(times);
        let result = call();
        let times = &mut *lock(&self.0);
        times.under_way -= 1;
        if let Some(since) = times.since.take_if(|_| times.under_way == 0) {
            times.earlier += since.elapsed();
        }
        result
    }

    /// For what depends on the driver outside any call, of which the observer must be told.
    pub fn during_wait<T>(&self, observer: &dyn Observer, wait: impl FnOnce() -> T) -> T {
        let count = |change: isize| {
            let mut times = lock(&self.0);
            let was_waiting = times.waits > 0;
            times.waits = times.waits.saturating_add_signed(change);
            if was_waiting != (times.waits > 0) {
                observer.own_work(was_waiting);
            }
        };
        count(1);
        let result = self.during_call(wait);
        count(-1);
        result
    }
}
