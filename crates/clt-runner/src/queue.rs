//! Who runs what next. A worker stays with one program's cases; an idle one takes half of the longest backlog.

use std::collections::VecDeque;

/// Cases that share a program, for one device.
#[derive(Default)]
pub struct Batch {
    pub device: usize,
    pub cases: VecDeque<usize>,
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
            self.claimed[slot] = self.waiting.pop_front().or_else(|| self.steal())?;
        }
        let batch = &mut self.claimed[slot];
        Some((batch.device, batch.cases.pop_front()?))
    }

    fn steal(&mut self) -> Option<Batch> {
        let longest = self.claimed.iter_mut().max_by_key(|batch| batch.cases.len())?;
        Some(Batch { device: longest.device, cases: longest.cases.split_off(longest.cases.len() / 2) })
    }
}

#[cfg(test)]
mod tests {
    use super::{Batch, Queue};

    #[test]
    fn a_batch_is_split_only_for_an_idle_slot() {
        let batches = vec![Batch { device: 0, cases: (0..5).collect() }, Batch { device: 1, cases: [9].into() }];
        let mut queue = Queue::new(batches, 2);
        let taken = [0, 1, 1, 0, 1, 1, 0, 1].map(|slot| queue.next(slot));
        let wanted = [(0, 0), (1, 9), (0, 3), (0, 1), (0, 4), (0, 2)].map(Some);
        assert_eq!(taken[..6], wanted);
        assert_eq!(taken[6..], [None, None]);
    }
}
