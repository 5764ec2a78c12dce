//! OpenCL C's built-in functions, as references.

mod conversion;
pub(crate) mod double;
mod formulas;
mod geometric;
mod integer;
mod real;
mod rough;

pub use conversion::Conversion;
pub(crate) use formulas::Real;
pub use geometric::GeometricFunction;
pub use integer::IntegerFunction;
pub use real::{Operand, RealFunction, Returns};
pub use rough::{Rough, floats_from};

const REVERSED_BOUNDS: &str = "clamp is undefined when its lower bound is above its upper bound";
