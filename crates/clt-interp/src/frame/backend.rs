//! What differs between checking a case, running it, and anything else that follows its steps.

use clt_api::{CType, Parameter};
use clt_driver::{Arg, Reply, Word};
use clt_eval::{Host, Result, Value};
use clt_spec::{Repeat, Step};
use clt_syntax::Span;
use clt_syntax::ast::{Expected, Expr, Template};

use super::Frame;
use crate::accepted::Accepted;
use crate::call::Call;

/// Whether any of some steps was not left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ran {
    No,
    /// Only a driver's answers can tell.
    Perhaps,
    Yes,
}

/// A point that the walk has come to.
#[derive(Clone, Copy)]
pub enum Stage<'a> {
    Case,
    /// The case's requirements hold, and its memory is about to be made.
    Declarations,
    Setup,
    Step(&'a Step),
    /// Its `write` is done.
    Action(&'a Step),
    /// A kernel of the given program, with its arguments.
    Launching(&'a str, &'a [Arg]),
    /// With the kernel's name, if it is of the given program.
    Launched(Option<&'a str>, Span),
    /// A step's expectations and checks are done.
    Verified,
    End(Ran),
}

/// Where a value goes.
#[derive(Clone, Copy)]
pub enum Slot<'a> {
    Parameter(&'a CType),
    KernelArgument,
}

/// Walks the nested steps in a [turn's frame](Frame::turn), given the turn's number.
pub type Turn<'a> = &'a (dyn Fn(&Frame, usize) -> Result<Ran> + Sync);

pub trait Backend: Send + Sync {
    fn reach(&self, frame: &Frame, stage: Stage) -> Result<()>;

    /// The reply, and the answer if the function gives one. A status that the step does not accept is an error.
    fn call(&self, frame: &Frame, call: &mut Call) -> Result<(Reply, Value)>;

    /// Walks a step's other keys, unless its `when` leaves it out.
    fn when(&self, frame: &Frame, step: &Step, keys: &dyn Fn(&Frame) -> Result<Ran>) -> Result<Ran>;
    fn repeat(&self, frame: &Frame, repeat: &Repeat, turn: Turn) -> Result<Ran>;
    /// Makes clt's own calls, of which `accepted` judges the first that fails.
    fn attempt(&self, frame: &Frame, accepted: &Accepted, calls: &dyn Fn() -> Result<()>) -> Result<()>;

    fn wait(&self, frame: &Frame, condition: &Expr) -> Result<()>;
    fn expect(&self, frame: &Frame, place: &Expr, expected: &Expected) -> Result<()>;
    fn check(&self, frame: &Frame, condition: &Expr) -> Result<()>;
    /// Marks how much has been printed, for [`Self::expect_output`].
    fn mark_output(&self) -> Word;
    fn expect_output(&self, frame: &Frame, text: &Template, mark: Word) -> Result<()>;

    /// False if a requirement is unmet.
    fn may_hold(&self, frame: &Frame, condition: &Expr) -> Result<bool> {
        Ok(frame.recover(frame.evaluate(|it| it.condition(condition)))?.flatten() != Some(false))
    }

    /// All that kernels have printed.
    fn printed(&self) -> Value {
        Value::Unknown
    }

    /// How the work at `span` ended, in the light of what else the backend knows.
    fn reconsider(&self, _frame: &Frame, _span: Span, end: Result<Ran>) -> Result<Ran> {
        end
    }

    /// Whether the driver's own compiler takes this source.
    fn compiles(&self, _source: &[u8], _options: &str, _span: Span) -> bool {
        false
    }

    // For a backend that defers what only the driver will know: see [`crate::objects::Kind::Deferred`].

    /// What expressions see, if not just the frame.
    fn host<'a>(&'a self, _frame: &'a Frame) -> Option<Box<dyn Host + 'a>> {
        None
    }

    /// `name` says what the value is for.
    fn value(&self, frame: &Frame, expr: &Expr, _name: &str) -> Result<Value> {
        frame.evaluate(|it| it.value(expr))
    }

    fn deferred_argument(&self, _frame: &Frame, _value: &Value, _slot: Slot) -> Option<Arg> {
        None
    }

    /// A default that follows from a deferred argument.
    fn deferred_default(&self, _call: &Call, _parameter: &Parameter) -> Result<Option<Arg>> {
        Ok(None)
    }

    /// The value of an output that the call has deferred.
    fn deferred_output(&self, _frame: &Frame, _output: &Arg) -> Value {
        Value::Unknown
    }
}
