//! Typing and evaluation of expressions, data and expectations.

mod host;
mod value;

pub use host::{Capability, Host, Result, Shape, Stop};
pub use value::{Object, Value};
