//! Seeded choices that favour the numbers at which drivers go wrong.

use clt_value::Random;

pub struct Dice {
    random: Random,
    thrown: u64,
}

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self { random: Random::from_text("calls").derive(seed), thrown: 0 }
    }

    /// Both ends included.
    pub fn between(&mut self, low: u64, high: u64) -> u64 {
        self.thrown += 1;
        self.random.integer(self.thrown, low.into(), high.into()) as u64
    }

    pub fn below(&mut self, count: usize) -> u64 {
        self.between(0, count as u64 - 1)
    }

    pub fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    /// Up to `high` one time in `count`, and otherwise 0.
    pub fn seldom(&mut self, count: usize, high: u64) -> u64 {
        if self.one_in(count) { self.between(1, high) } else { 0 }
    }

    pub fn pick<T>(&mut self, items: impl IntoIterator<Item = T>) -> Option<T> {
        let mut items = Vec::from_iter(items);
        (!items.is_empty()).then(|| items.swap_remove(self.below(items.len()) as usize))
    }

    /// From 1 to `most`: small, near a power of two, near `most`, or any.
    pub fn amount(&mut self, most: u64) -> u64 {
        let amount = match self.below(6) {
            0 => self.between(1, 20),
            1 | 2 => (1 << self.between(0, most.ilog2().into())) + self.between(0, 2) - 1,
            3 => most - self.seldom(3, 1),
            _ => self.between(1, most),
        };
        amount.clamp(1, most)
    }

    /// From 0 to `last`, often at either end, or just short of a power of two.
    pub fn place(&mut self, last: u64) -> u64 {
        match self.below(4) {
            _ if last == 0 => 0,
            0 => 0,
            1 => last,
            _ => self.amount(last),
        }
    }
}
