//! The two backends that need nothing but the interpreter.

mod checking;
mod running;

pub use checking::Checking;
pub use running::{Running, SourceCache, is_beyond_uninitialised_check};
