//! What the evaluator asks of its surroundings.

use std::ops::Range;
use std::sync::Arc;

use clt_syntax::ast::{Argument, Expr, Ident};
use clt_syntax::{Diagnostic, Span};
use clt_value::image::{ImageFormat, Sampler};
use clt_value::{Array, Type};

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

/// One of a spec's own functions.
#[derive(Clone, Debug)]
pub struct Function {
    pub parameters: Arc<[Ident]>,
    pub body: Expr,
}

/// What the arguments of a host's function see inside a body or a comprehension.
#[derive(Clone, Debug)]
pub struct Surroundings {
    /// The parameters and variables that the arguments name. They hide all other names.
    pub names: Vec<(Arc<str>, Value)>,
    /// In a function's body, what steps have bound is not seen.
    pub is_in_body: bool,
}

/// Where no device is at hand, any method that gives a value may give [`Value::Unknown`].
pub trait Host {
    /// A bound or given name, a declared type or a `CL_*` constant. These hide the evaluator's own constants.
    fn lookup(&self, name: &str, span: Span) -> Result<Option<Value>>;
    /// The same without what steps have bound, for the body of a function.
    fn lookup_in_case(&self, name: &str, span: Span) -> Result<Option<Value>> {
        self.lookup(name, span)
    }
    /// A function of the spec's, which hides every other of its name.
    fn function(&self, _name: &str) -> Option<Function> {
        None
    }
    /// Every name that `lookup` and `call` know, for spelling hints.
    fn names(&self) -> Vec<String>;
    /// Whether `names` holds this one. Asked in branches that are not taken, so it must not reach the device.
    fn knows(&self, name: &str) -> bool {
        self.names().iter().any(|known| known == name)
    }
    /// A function of the host's, such as `local`, `sampler` or a C struct; `None` if it has none of that name.
    fn call(&self, name: &str, arguments: &[Argument], span: Span) -> Result<Option<Value>>;
    /// Whether `call` knows this name. Only then can a body call it, or a comprehension pass it a variable.
    fn offers(&self, _name: &str) -> bool {
        false
    }
    /// Like `call`, for a name that is offered, with more or other names in sight.
    fn call_among(&self, name: &str, _: &[Argument], _: Surroundings, span: Span) -> Result<Option<Value>> {
        let mistake = Diagnostic::error(span, format!("`{name}` cannot be called in a function or a comprehension"));
        Err(mistake.help("bind its value with `let`, and use that").into())
    }
    fn has(&self, capability: Capability, span: Span) -> Result<Value>;
    /// `has(capability, object)`.
    fn has_on(&self, _: Capability, _: Object, span: Span) -> Result<Value> {
        Err(Diagnostic::error(span, "no other device can be asked here").help("remove the second argument").into())
    }
    /// `object.name`.
    fn member(&self, object: Object, name: &Ident) -> Result<Value>;
    /// `None` if the object is not memory with elements.
    fn shape(&self, object: Object) -> Option<Shape>;
    /// The array that the spec gave this memory.
    fn data(&self, object: Object, span: Span) -> Result<Value>;
    /// The array that it holds now.
    fn result(&self, object: Object, span: Span) -> Result<Value>;
    /// Whether this array came from `result`, and poison in it may mean that nothing wrote there.
    fn may_be_unwritten(&self, _array: &Array) -> bool {
        false
    }
    /// A value was computed from these bytes of such an array, and they hold poison.
    fn used_poison(&self, _array: &Array, _bytes: Vec<Range<usize>>, _span: Span) {}
    /// `None` if only a device could tell; a mistake for what is no image.
    fn image_format(&self, object: Object, span: Span) -> Result<Option<ImageFormat>> {
        Err(Diagnostic::error(span, format!("expected an image, found {}", self.describe(object))).into())
    }
    /// `None` if only a device could tell; a mistake for what is no sampler.
    fn sampler(&self, object: Object, span: Span) -> Result<Option<Sampler>> {
        Err(Diagnostic::error(span, format!("expected a sampler, found {}", self.describe(object))).into())
    }
    /// Where host, SVM or mapped memory starts, for `address`; a mistake for other objects.
    fn address(&self, object: Object, span: Span) -> Result<Option<u64>>;
    /// The handle or pointer itself, by which objects are equal to each other and to `NULL`.
    fn identity(&self, object: Object) -> Option<u64>;
    /// Words for a message, such as "the kernel 0x55d0".
    fn describe(&self, object: Object) -> String;
    /// The contents of `file(path)`.
    fn read_file(&self, path: &str, span: Span) -> Result<Vec<u8>>;
    fn warn(&self, warning: Diagnostic);
    /// For a warning that shows only in a device's data.
    fn warn_of_result(&self, warning: Diagnostic) {
        self.warn(warning);
    }
}

/// Knows no names and has no device.
pub struct NoHost;

impl Host for NoHost {
    fn lookup(&self, _: &str, _: Span) -> Result<Option<Value>> {
        Ok(None)
    }

    fn names(&self) -> Vec<String> {
        Vec::new()
    }

    fn call(&self, _: &str, _: &[Argument], _: Span) -> Result<Option<Value>> {
        Ok(None)
    }

    fn has(&self, _: Capability, _: Span) -> Result<Value> {
        Ok(Value::Unknown)
    }

    fn member(&self, _: Object, _: &Ident) -> Result<Value> {
        Ok(Value::Unknown)
    }

    fn shape(&self, _: Object) -> Option<Shape> {
        None
    }

    fn data(&self, _: Object, _: Span) -> Result<Value> {
        Ok(Value::Unknown)
    }

    fn result(&self, _: Object, _: Span) -> Result<Value> {
        Ok(Value::Unknown)
    }

    fn address(&self, _: Object, _: Span) -> Result<Option<u64>> {
        Ok(None)
    }

    fn identity(&self, _: Object) -> Option<u64> {
        None
    }

    fn describe(&self, _: Object) -> String {
        "an object".to_owned()
    }

    fn read_file(&self, _: &str, span: Span) -> Result<Vec<u8>> {
        Err(Diagnostic::error(span, "files cannot be read here").help("use `file(...)` in a case's data").into())
    }

    fn warn(&self, _: Diagnostic) {}
}
