//! Typing and evaluation of expressions, data and expectations.
//!
//! `compile` turns an expression into nodes and folds all that is constant, `run` evaluates nodes on `column`s,
//! and `data` sweeps them over an array, to fill it or to judge it.

mod accuracy;
mod column;
mod compile;
mod data;
mod describe;
mod evaluator;
mod host;
pub mod limits;
mod node;
mod pixel;
mod place;
mod poison;
mod recurrence;
mod run;
mod value;

pub use compile::is_builtin;
pub use data::{Allowed, Bounds, Comparison, Flush, NormReference, Place, Target, random_key};
pub use evaluator::Evaluator;
pub use host::{Capability, Function, Host, NoHost, Result, Shape, Stop, Surroundings};
pub use value::{Number, Object, Value};
