//! What differs between checking a case, running it, and anything else that follows its steps.

use clt_api::{CType, Parameter};
use clt_driver::{Arg, Atomic, Observer, Reply, Unobserved, Word};
use clt_eval::{Host, Object, Result, Value};
use clt_spec::{Repeat, Step, Tally};
use clt_syntax::Span;
use clt_syntax::ast::{Expected, Expr, Invocation, Template};
use clt_value::Scalar;

use super::{Body, CallbackSteps, Frame};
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
    /// Another device, or a context of the spec's own making, is about to be used.
    Elsewhere(Span),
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

/// A kernel whose arguments are set, as it is enqueued.
pub struct Dispatch {
    pub queue: Word,
    pub kernel: Word,
    pub global: Vec<Word>,
    pub local: Option<Vec<Word>>,
    pub offset: Option<Vec<Word>>,
    pub span: Span,
}

/// An `atomic` step, on one integer of memory that the host can reach.
pub struct HostAtomic {
    pub operation: Atomic,
    pub memory: Object,
    /// In bytes.
    pub offset: usize,
    pub scalar: Scalar,
    pub operands: Vec<Arg>,
    pub times: u64,
    pub span: Span,
}

pub trait Backend: Send + Sync {
    fn reach(&self, frame: &Frame, stage: Stage) -> Result<()>;

    /// The reply, and the answer if the function gives one. A status that the step does not accept is an error.
    fn call(&self, frame: &Frame, call: &mut Call, inside: Option<CallbackSteps>) -> Result<(Reply, Value)>;
    /// What the memory held before.
    fn atomic(&self, frame: &Frame, atomic: &HostAtomic) -> Result<Value>;
    fn reference(&self, frame: &Frame, call: &Invocation) -> Result<()>;
    /// The path of the case's scratch folder.
    fn scratch(&self, span: Span) -> Result<Value>;
    /// Writes a file there.
    fn save(&self, name: &str, text: &str, span: Span) -> Result<()>;

    /// Walks a step's other keys, unless its `when` leaves it out.
    fn when(&self, frame: &Frame, step: &Step, keys: &dyn Fn(&Frame) -> Result<Ran>) -> Result<Ran>;
    fn repeat(&self, frame: &Frame, repeat: &Repeat, body: &Body) -> Result<Ran>;
    fn repeat_while(&self, frame: &Frame, condition: &Expr, body: &Body) -> Result<Ran>;
    /// Makes clt's own calls, of which `accepted` judges the first that fails.
    fn attempt(&self, frame: &Frame, accepted: &Accepted, calls: &dyn Fn() -> Result<()>) -> Result<()>;

    fn observer(&self) -> &dyn Observer {
        &Unobserved
    }

    /// The built-in of the latest launch that data which differs from this expression is likely to come from.
    fn builtin_behind(&self, _frame: &Frame, _expected: &Expr) -> Option<String> {
        None
    }

    fn wait(&self, frame: &Frame, condition: &Expr) -> Result<()>;
    fn expect(&self, frame: &Frame, place: &Expr, expected: &Expected) -> Result<()>;
    fn check(&self, frame: &Frame, condition: &Expr) -> Result<()>;
    fn tally(&self, frame: &Frame, tally: &Tally) -> Result<()>;
    /// Marks how much has been printed, for [`Self::expect_output`].
    fn mark_output(&self) -> Word;
    fn expect_output(&self, frame: &Frame, text: &Template, mark: Word) -> Result<()>;

    /// False if a requirement is unmet.
    fn may_hold(&self, frame: &Frame, condition: &Expr) -> Result<bool> {
        Ok(frame.recover(frame.evaluate(|it| it.condition(condition)))?.flatten() != Some(false))
    }

    /// Surrounds the enqueueing of a `run`'s kernel and the wait for it, which give its event.
    fn launch(&self, _frame: &Frame, _dispatch: &Dispatch, enqueue: &dyn Fn() -> Result<Word>) -> Result<Word> {
        enqueue()
    }

    /// A `call` step has had its effects, and gives this to bind.
    fn called(&self, _frame: &Frame, _call: &Call, _result: &Value) {}

    /// A step has put data into this memory, other than by a `call`.
    fn written(&self, _frame: &Frame, _memory: Object, _span: Span) {}

    /// All that kernels have printed.
    fn printed(&self) -> Value {
        Value::Unknown
    }

    /// How the work at `span` ended, in the light of what else the backend knows.
    fn reconsider(&self, _frame: &Frame, _span: Span, end: Result<Ran>) -> Result<Ran> {
        end
    }

    /// The same for the whole case, after which no step runs.
    fn conclude(&self, _frame: &Frame, end: Result<()>) -> Result<()> {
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
