//! What the evaluator asks of its surroundings.

use clt_syntax::ast::{Argument, Ident};
use clt_syntax::{Diagnostic, Span};
use clt_value::Type;

use crate::{Object, Value};

/// Why a case cannot go on.
#[derive(Clone, Debug)]
pub enum Stop {
    /// The spec is at fault.
    Mistakes(Vec<Diagnostic>),
    /// The driver is.
    Failures(Vec<Diagnostic>),
    /// A call that clt made returned this status, which a step's `error` may expect.
    Refused(i32, Diagnostic),
    Skip(String),
}

pub type Result<T> = std::result::Result<T, Stop>;

impl From<Diagnostic> for Stop {
    fn from(mistake: Diagnostic) -> Self {
        Self::Mistakes(vec![mistake])
    }
}

/// The form of some memory. Without a device, either part may be unknown.
#[derive(Clone, Debug, PartialEq)]
pub struct Shape {
    pub element: Option<Type>,
    pub dimensions: Vec<Option<usize>>,
}

/// The argument of `has`.
pub enum Capability<'a> {
    Named(&'a str),
    Type(&'a Type),
}

/// Where no device is at hand, any method that gives a value may give [`Value::Unknown`].
pub trait Host {
    /// A bound or given name, a declared type or a `CL_*` constant. These hide the evaluator's own constants.
    fn lookup(&self, name: &str, span: Span) -> Result<Option<Value>>;
    /// Every name that `lookup` and `call` know, for spelling hints.
    fn names(&self) -> Vec<String>;
    /// A function of the host's, such as `local`, `sampler` or a C struct; `None` if it has none of that name.
    fn call(&self, name: &str, arguments: &[Argument], span: Span) -> Result<Option<Value>>;
    fn has(&self, capability: Capability, span: Span) -> Result<Value>;
    /// `object.name`.
    fn member(&self, object: Object, name: &Ident) -> Result<Value>;
    /// `None` if the object is not memory with elements.
    fn shape(&self, object: Object) -> Option<Shape>;
    /// The array that the spec gave this memory.
    fn data(&self, object: Object, span: Span) -> Result<Value>;
    /// The array that it holds now.
    fn result(&self, object: Object, span: Span) -> Result<Value>;
    /// Where host, SVM or mapped memory starts, for `address`; a mistake for other objects.
    fn address(&self, object: Object, span: Span) -> Result<Option<u64>>;
    /// The handle or pointer itself, by which objects are equal to each other and to `NULL`.
    fn identity(&self, object: Object) -> Option<u64>;
    /// Words for a message, such as "the kernel 0x55d0".
    fn describe(&self, object: Object) -> String;
    /// The contents of `file(path)`.
    fn read_file(&self, path: &str, span: Span) -> Result<Vec<u8>>;
    fn warn(&self, warning: Diagnostic);
}
