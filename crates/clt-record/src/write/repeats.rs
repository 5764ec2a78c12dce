//! Finds the stretches of a sequence that repeat.

use std::collections::HashMap;
use std::ops::Range;

/// The limit on the turns of a `for`.
pub const MOST_TURNS: usize = 1 << 17;
const LONGEST_TURN: usize = 4096;
/// A turn's first step may come this often inside it.
const MOST_CANDIDATES: usize = 64;
/// A loop that saves fewer steps is harder to read than they are.
const LEAST_SAVED: usize = 24;

#[derive(Debug, PartialEq, Eq)]
pub struct Repeat {
    pub start: usize,
    /// The steps of one turn.
    pub length: usize,
    /// One, for a step on its own.
    pub turns: usize,
}

impl Repeat {
    pub fn single(start: usize) -> Self {
        Self { start, length: 1, turns: 1 }
    }

    pub fn steps(&self) -> Range<usize> {
        self.start..self.start + self.length * self.turns
    }
}

/// The whole sequence, in order.
pub fn repeats(sequence: &[u32]) -> Vec<Repeat> {
    let (mut next, mut seen) = (vec![usize::MAX; sequence.len()], HashMap::new());
    for (place, item) in sequence.iter().enumerate().rev() {
        next[place] = seen.insert(item, place).unwrap_or(usize::MAX);
    }
    // For each length: the first place, from the latest start on, that differs from the one a turn later.
    let (mut differs_at, mut found, mut start) = (vec![0; LONGEST_TURN + 1], Vec::new(), 0);
    while start < sequence.len() {
        let later = std::iter::successors(Some(next[start]), |place| next.get(*place).copied());
        let mut best = Repeat::single(start);
        for length in later.take(MOST_CANDIDATES).map(|place| place - start).take_while(|it| *it <= LONGEST_TURN) {
            let end = &mut differs_at[length];
            *end = start.max(*end);
            *end += sequence[*end..].iter().zip(&sequence[*end + length..]).take_while(|(a, b)| a == b).count();
            let turns = MOST_TURNS.min((*end - start) / length + 1);
            let saved = |length, turns| (turns - 1) * length;
            if saved(length, turns) > saved(best.length, best.turns).max(LEAST_SAVED) && best.turns < MOST_TURNS {
                best = Repeat { start, length, turns };
            }
        }
        start = best.steps().end;
        found.push(best);
    }
    found
}

#[cfg(test)]
mod tests {
    use super::{MOST_TURNS, Repeat, repeats};

    #[test]
    fn the_shortest_turn_is_found_and_a_long_loop_is_split() {
        let sequence = [&[7][..], &[1, 1, 2].repeat(20), &[1], &vec![3; MOST_TURNS + 30]].concat();
        let expected = [(0, 1, 1), (1, 3, 20), (61, 1, 1), (62, 1, MOST_TURNS), (62 + MOST_TURNS, 1, 30)];
        assert_eq!(repeats(&sequence), expected.map(|(start, length, turns)| Repeat { start, length, turns }));
    }

    #[test]
    fn the_repeats_give_the_sequence_back() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..200 {
            let stretch = |_| Vec::from_iter((0..rng.usize(1..9)).map(|_| rng.u32(..3))).repeat(rng.usize(1..30));
            let sequence = Vec::from_iter((0..6).flat_map(stretch));
            let again =
                repeats(&sequence).into_iter().flat_map(|it| sequence[it.start..][..it.length].repeat(it.turns));
            assert_eq!(Vec::from_iter(again), sequence);
        }
    }
}
