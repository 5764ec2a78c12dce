//! Choosing actions. Each sequence has a mix of its own, since a few things done often meet each other more.

use std::collections::BTreeSet;

use crate::Abilities;
use crate::action::{Action, FIRST_FREE_ID, Id, Numbered, Proposal};
use crate::actions::{buffers, builds, events, facts, fills, images, launches, lifetimes, maps, transfers};
use crate::dice::Dice;
use crate::world::World;

type Proposer = fn(&mut Dice, &World) -> Proposal;

/// Proposals that are made before an action is given up.
const ATTEMPTS: usize = 6;

/// Actions that belong together.
struct Theme {
    /// The share of sequences that have it.
    percent: u64,
    /// What it starts with, each up to this many times.
    opening: &'static [(Proposer, u64)],
    /// What it goes on with, each with its weight.
    actions: &'static [(Proposer, u64)],
}

const THEMES: [Theme; 10] = [
    Theme {
        percent: 100,
        opening: &[(buffers::buffer, 3)],
        actions: &[(transfers::any, 12), (fills::fill, 3), (buffers::buffer, 1), (events::finish, 1)],
    },
    Theme { percent: 40, opening: &[(buffers::sub_buffer, 3)], actions: &[(buffers::sub_buffer, 1)] },
    Theme { percent: 45, opening: &[(images::image, 3)], actions: &[(images::image, 1), (transfers::any, 6)] },
    Theme {
        percent: 25,
        opening: &[(buffers::svm, 2)],
        actions: &[(buffers::svm, 1), (lifetimes::free, 1), (transfers::any, 2), (fills::fill, 2)],
    },
    Theme { percent: 50, opening: &[], actions: &[(maps::map, 5), (maps::unmap, 6), (fills::migrate, 2)] },
    Theme {
        percent: 55,
        opening: &[(events::queue, 2)],
        actions: &[(events::marker, 4), (events::flush, 1), (events::wait, 2), (events::queue, 1)],
    },
    Theme {
        percent: 40,
        opening: &[(events::gate, 1)],
        actions: &[(events::gate, 3), (events::open, 5), (events::callback, 3), (events::native_kernel, 1)],
    },
    Theme {
        percent: 30,
        opening: &[(launches::sampler, 2), (builds::build, 1), (builds::again, 2), (builds::kernel, 4)],
        actions: &[
            (launches::launch, 12),
            (builds::kernel, 2),
            (launches::clone, 1),
            (builds::again, 1),
            (facts::describe, 3),
        ],
    },
    Theme {
        percent: 45,
        opening: &[],
        actions: &[(lifetimes::retain, 3), (lifetimes::release, 6), (lifetimes::destructor, 2)],
    },
    Theme { percent: 40, opening: &[], actions: &[(facts::inspect, 16)] },
];

struct Generator<'a> {
    dice: Dice,
    world: World,
    actions: Vec<Numbered>,
    abilities: &'a Abilities,
    avoided: &'a [BTreeSet<String>],
}

impl Generator<'_> {
    fn attempt(&mut self, proposer: Proposer) {
        for _ in 0..ATTEMPTS {
            if proposer(&mut self.dice, &self.world).is_some_and(|action| self.take(action)) {
                return;
            }
        }
    }

    fn take(&mut self, action: Box<dyn Action>) -> bool {
        let id = FIRST_FREE_ID + self.actions.len() as Id;
        let Some(next) = self.world.after(id, &*action) else { return false };
        let is_avoided = self.avoided.iter().any(|set| !set.is_empty() && set.is_subset(next.script.features()));
        let is_wanted = !is_avoided && self.abilities.allow(next.script.requirements());
        if is_wanted {
            self.world = next;
            self.actions.push((id, action.into()));
        }
        is_wanted
    }
}

pub fn actions(seed: u64, abilities: &Abilities, avoided: &[BTreeSet<String>]) -> Vec<Numbered> {
    let mut dice = Dice::new(seed);
    let themes = Vec::from_iter(THEMES.iter().filter(|theme| dice.below(100) < theme.percent));
    // A spec is skipped for a single call that the device lacks, so half of them keep to OpenCL 1.2 but for SVM.
    let abilities = &if dice.one_in(2) { abilities.modest() } else { abilities.clone() };
    let mut generator = Generator { dice, world: World::new(false), actions: Vec::new(), abilities, avoided };
    for &(proposer, most) in themes.iter().flat_map(|theme| theme.opening) {
        (0..generator.dice.between(most.div_ceil(2), most)).for_each(|_| generator.attempt(proposer));
    }
    let mut mix = Vec::new();
    for &(proposer, weight) in themes.iter().flat_map(|theme| theme.actions) {
        mix.extend(std::iter::repeat_n(proposer, (weight * generator.dice.between(1, 3)) as usize));
    }
    for _ in 0..generator.dice.between(8, 45) {
        let proposer = mix[generator.dice.below(mix.len()) as usize];
        generator.attempt(proposer);
    }
    // Nothing may stand in the way of reading what every memory has come to hold.
    for proposer in [events::open, maps::unmap] {
        (0..generator.world.schedule.gates().len() + generator.world.mappings.len())
            .for_each(|_| generator.attempt(proposer));
    }
    let reads =
        Vec::from_iter(generator.world.live_memories().flat_map(|it| transfers::read_all(it, &generator.world)));
    for read in reads {
        generator.take(read);
    }
    generator.actions
}
