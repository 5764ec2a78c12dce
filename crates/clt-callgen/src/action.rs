//! One thing that a host program does.

use std::sync::Arc;

use crate::world::World;

/// An action's number, which also stands for the object, command or event that it makes. It survives reduction.
pub type Id = u64;
pub type Numbered = (Id, Arc<dyn Action>);

/// The objects that every case is given.
pub const CONTEXT: Id = 0;
pub const QUEUE: Id = 1;
/// In place of a memory object: an array of the host.
pub const HOST: Id = 2;
pub const FIRST_FREE_ID: Id = 3;

/// A part of an action that reduction may turn. Zero, false and fewer are always the plainer.
pub enum Knob<'a> {
    Number(&'a mut u64),
    Flag(&'a mut bool),
    Object(&'a mut Id),
    Objects(&'a mut Vec<Id>),
}

pub trait Action: Duplicate + Send + Sync {
    /// Writes its steps and changes the model. `None` if it is not valid here, and the world is then spoilt.
    fn play(&self, id: Id, world: &mut World) -> Option<()>;

    fn knobs(&mut self) -> Vec<Knob<'_>>;
}

pub trait Duplicate {
    fn duplicate(&self) -> Box<dyn Action>;
}

impl<T: Action + Clone + 'static> Duplicate for T {
    fn duplicate(&self) -> Box<dyn Action> {
        Box::new(self.clone())
    }
}

/// An action that is likely to be valid, or `None` if the world has nothing for it to work on.
pub type Proposal = Option<Box<dyn Action>>;

pub fn proposal(action: impl Action + 'static) -> Proposal {
    Some(Box::new(action))
}

pub fn only_if(condition: bool) -> Option<()> {
    condition.then_some(())
}
