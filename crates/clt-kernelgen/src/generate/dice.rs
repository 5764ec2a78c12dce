//! Every choice that the generator makes.

use clt_value::Random;

pub struct Dice {
    rolls: Random,
    position: u64,
    /// Fixes, for a whole program, which choices are left out and which are favoured. Faults need a few features many
    /// times over, which an even mix of all of them seldom gives.
    taste: Random,
}

impl Dice {
    pub fn new(seed: u64) -> Self {
        let root = Random::from_text("kernels").derive(seed);
        Self { rolls: root.derive(0), position: 0, taste: root.derive(1) }
    }

    pub fn bits(&mut self) -> u64 {
        self.position += 1;
        self.rolls.bits(self.position)
    }

    /// Both ends are included.
    pub fn between(&mut self, low: i128, high: i128) -> i128 {
        self.position += 1;
        self.rolls.integer(self.position, low, high)
    }

    pub fn below(&mut self, count: usize) -> usize {
        self.between(0, count as i128 - 1) as usize
    }

    pub fn chance(&mut self, percent: usize) -> bool {
        self.below(100) < percent
    }

    pub fn pick<T: Clone>(&mut self, all: &[T]) -> T {
        all[self.below(all.len())].clone()
    }

    /// Favours the last ones.
    pub fn recent<T: Clone>(&mut self, all: &[T]) -> Option<T> {
        let last = all.len().checked_sub(1)?;
        let reach = self.pick(&[3, 6, all.len()]).min(all.len());
        Some(all[last - self.below(reach)].clone())
    }

    pub fn shuffle<T>(&mut self, all: &mut [T]) {
        (1..all.len()).for_each(|last| all.swap(last, self.below(last + 1)));
    }

    /// By weight, and by this program's taste in the topic.
    pub fn favourite<T: Clone>(&mut self, topic: &str, choices: &[(usize, T)]) -> T {
        let taste = self.taste_in(topic);
        // Nothing is quite left out, so a caller that tries again always comes to a choice that suits it.
        let liking = |at: usize| [1, 1, 1, 40, 40, 40, 40, 200][(taste.bits(at as u64) % 8) as usize];
        let weights: Vec<_> = choices.iter().enumerate().map(|(at, (weight, _))| weight * liking(at)).collect();
        let mut left = self.below(weights.iter().sum());
        let chosen = weights.iter().position(|&weight| left.checked_sub(weight).map(|rest| left = rest).is_none());
        choices[chosen.expect("the roll is below the sum")].1.clone()
    }

    /// Like `favourite`, with equal weights.
    pub fn liked<T: Clone>(&mut self, topic: &str, choices: &[T]) -> T {
        self.favourite(topic, &choices.iter().map(|choice| (1, choice)).collect::<Vec<_>>()).clone()
    }

    /// True about this often over many programs, but never in some and often in others.
    pub fn habit(&mut self, topic: &str, percent: usize) -> bool {
        let halves = [0, 0, 1, 2, 2, 2, 3, 6][(self.taste_in(topic).bits(0) % 8) as usize];
        self.chance((percent * halves / 2).min(90))
    }

    fn taste_in(&self, topic: &str) -> Random {
        self.taste.derive(Random::from_text(topic).bits(0))
    }
}
