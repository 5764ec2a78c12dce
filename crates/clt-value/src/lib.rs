//! Types, layout, data, reference built-ins and comparison.

mod array;
mod types;

pub use array::{Array, POISON};
pub use types::{Field, Scalar, StructType, Type};
