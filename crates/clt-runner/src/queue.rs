//! Who runs what next. A worker stays with one program's cases; an idle one takes half of the longest backlog.

use std::collections::VecDeque;

/// Cases that share a program, for one device.
#[derive(Default)]
pub struct Batch {
    pub device: usize,
    pub cases: VecDeque<usize>,
    /// It is never split.
    pub in_order: bool,
}

pub struct Queue {
    waiting: VecDeque<Batch>,
    /// What is left of each slot's batch.
    claimed: Vec<Batch>,
}

impl Queue {
    pub fn new(batches: Vec<Batch>, slots: usize) -> Self {
        Self { waiting: batches.into(), claimed: (0..slots).map(|_| Batch::default()).collect() }
    }

    /// The device and the case that `slot` runs next.
    pub fn next(&mut self, slot: usize) -> Option<(usize, usize)> {
        if self.claimed[slot].cases.is_empty() {
            // Specs that lie far apart wait for different things, such as the compiler and a GPU's new context. Taken
            // from both ends, they do not all stand in one line.
            let device = self.waiting.front().map(|batch| batch.device);
            let of_device = self.waiting.partition_point(|batch| Some(batch.device) == device);
            let at = if slot % 4 < 2 { 0 } else { of_device.saturating_sub(1) };
            self.claimed[slot] = self.waiting.remove(at).or_else(|| self.steal())?;
        }
        let batch = &mut self.claimed[slot];
        Some((batch.device, batch.cases.pop_front()?))
    }

    fn steal(&mut self) -> Option<Batch> {
        let longest = self.claimed.iter_mut().filter(|batch| !batch.in_order).max_by_key(|batch| batch.cases.len())?;
        Some(Batch { cases: longest.cases.split_off(longest.cases.len() / 2), ..*longest })
    }
}

#[cfg(test)]
mod tests {
    use super::{Batch, Queue};

    fn batch(device: usize, cases: std::ops::Range<usize>, in_order: bool) -> Batch {
        Batch { device, cases: cases.collect(), in_order }
    }

    #[test]
    fn a_batch_that_is_in_order_stays_with_its_slot() {
        let mut queue = Queue::new(vec![batch(0, 0..3, true)], 2);
        assert_eq!([0, 1, 0, 0].map(|slot| queue.next(slot)), [Some((0, 0)), None, Some((0, 1)), Some((0, 2))]);
    }

    #[test]
    fn a_batch_is_split_only_for_an_idle_slot() {
        let batches = vec![batch(0, 0..5, false), batch(1, 9..10, false)];
        let mut queue = Queue::new(batches, 2);
        let taken = [0, 1, 1, 0, 1, 1, 0, 1].map(|slot| queue.next(slot));
        let wanted = [(0, 0), (1, 9), (0, 3), (0, 1), (0, 4), (0, 2)].map(Some);
        assert_eq!(taken[..6], wanted);
        assert_eq!(taken[6..], [None, None]);
    }
}
