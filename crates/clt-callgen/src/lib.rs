//! Generates valid sequences of OpenCL calls, with all that they must give.
//!
//! A [`Sequence`] is a list of actions. Playing them against a model of the objects writes the spec: the model refuses
//! what OpenCL leaves undefined, adds the waits that the order of commands needs, and predicts every byte, status and
//! callback. Generating and reducing both play, so neither can make an invalid spec.

mod abilities;
mod action;
mod actions;
mod bytes;
mod dice;
mod generate;
mod handles;
mod image;
mod kernels;
mod memory;
mod schedule;
mod script;
mod shrink;
mod world;

use std::collections::BTreeSet;

pub use abilities::Abilities;

use crate::action::Numbered;
use crate::script::Script;
use crate::world::World;

#[derive(Clone)]
pub struct Sequence {
    actions: Vec<Numbered>,
    is_unoptimised: bool,
    script: Script,
    /// The number of the edit that reduction made it by.
    edit: usize,
}

impl Sequence {
    /// No set in `avoided` is wholly among its features.
    pub fn generate(seed: u64, abilities: &Abilities, avoided: &[BTreeSet<String>]) -> Self {
        Self::play(generate::actions(seed, abilities, avoided), false)
    }

    /// Leaves out the actions that are not valid where they stand.
    fn play(mut actions: Vec<Numbered>, is_unoptimised: bool) -> Self {
        let mut world = World::new(is_unoptimised);
        actions.retain(|(id, action)| world.after(*id, &**action).map(|next| world = next).is_some());
        Self { actions, is_unoptimised, script: actions::conclude(world), edit: 0 }
    }

    /// A self-contained YAML spec.
    pub fn spec(&self) -> String {
        self.script.yaml()
    }

    /// Valid sequences that are simpler. Taking one again and again comes to an end.
    pub fn smaller(&self) -> impl Iterator<Item = Self> + '_ {
        shrink::candidates(self)
    }

    /// The functions, parameters and situations that it uses. Those of a reduced sequence identify a fault.
    pub fn features(&self) -> BTreeSet<String> {
        self.script.features().clone()
    }

    /// `None` if it builds no program.
    pub fn unoptimised(&self) -> Option<Self> {
        self.script.has_texts().then(|| Self::play(self.actions.clone(), true))
    }

    pub fn calls(&self) -> usize {
        self.script.calls()
    }
}
