//! Types, layout, data, reference built-ins and comparison.

mod array;
mod builtin;
mod edges;
mod error;
mod estimate;
pub mod file;
mod format;
pub mod image;
mod judge;
pub mod limits;
pub mod npy;
pub mod picture;
mod random;
mod types;
mod wide;

pub use array::{Array, POISON, counting_room};
pub use builtin::{Conversion, GeometricFunction, IntegerFunction, Operand, RealFunction, Returns, Rough, floats_from};
pub use edges::edges;
pub use error::{Error, Undefined};
pub use estimate::{Behaviour, Estimate, Precision, Total};
pub use format::{Format, Rounding};
pub use judge::{Judge, Tolerance, Verdict};
pub use random::{Random, RealRange};
pub use types::{Field, Leaf, Scalar, StructType, Type};
pub use wide::Wide;
