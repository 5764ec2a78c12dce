//! Steps that the backend decides how often, and when, to walk.

use std::sync::{Arc, Mutex};

use clt_driver::lock;
use clt_eval::{Result, Value};
use clt_syntax::ast::Ident;

use super::{Frame, Ran};
use crate::scope::Origin;

type Walk<'a> = dyn Fn(&Frame, usize) -> Result<Ran> + Send + Sync + 'a;

/// The steps of a loop, and the names that go from turn to turn.
pub struct Body<'a> {
    walk: &'a Walk<'a>,
    carried: Mutex<Vec<(Ident, Value, Origin)>>,
}

impl<'a> Body<'a> {
    pub(crate) fn new(walk: &'a Walk<'a>, carried: Vec<(Ident, Value, Origin)>) -> Self {
        Self { walk, carried: carried.into() }
    }

    /// The frame in which a `while` tests its condition before this turn.
    pub fn before_turn(&self, frame: &Frame, number: usize) -> Frame {
        let turn = frame.bare_turn();
        turn.move_to(format!("{} test {number}", frame.position()));
        self.carry_into(&turn);
        turn
    }

    /// Walks the steps in a [turn's frame](Frame::turn).
    pub fn take_turn(&self, turn: &Frame, number: usize) -> Result<Ran> {
        self.carry_into(turn);
        let ran = (self.walk)(turn, number)?;
        for (name, value, origin) in lock(&self.carried).iter_mut() {
            (*value, *origin) = turn.scope().get(&name.name).expect("a turn has the names that are carried");
        }
        Ok(ran)
    }

    pub fn carried(&self) -> Vec<(Ident, Value, Origin)> {
        lock(&self.carried).clone()
    }

    /// For a backend that keeps them in a way of its own.
    pub fn replace_carried(&self, values: impl IntoIterator<Item = Value>) {
        lock(&self.carried).iter_mut().zip(values).for_each(|((_, old, _), new)| *old = new);
    }

    fn carry_into(&self, turn: &Frame) {
        for (name, value, origin) in self.carried() {
            turn.scope.borrow_mut().hide(&name.name, value, origin);
        }
    }
}

/// The steps inside a callback, which may outlive the step that passed it.
#[derive(Clone)]
pub struct CallbackSteps {
    /// With the names that were bound before that step.
    pub frame: Frame,
    /// Takes a copy of the frame, and the number of the callback's call.
    pub walk: Arc<Walk<'static>>,
}
