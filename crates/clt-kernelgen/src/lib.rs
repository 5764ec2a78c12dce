//! Generates well-defined kernels with their expected data, and reduces them.
//!
//! A kernel is a `tree`. `run` interprets it for all work-items and refuses whatever OpenCL C leaves undefined or to the
//! driver. `generate` and `reduce` only propose trees, so that one interpreter answers for every expectation.
//!
//! One choice of C's is assumed, since all drivers make it: an integer keeps its low bits when it is converted to a
//! signed type that cannot hold it.

mod abilities;
mod features;
mod generate;
mod print;
mod program;
mod reduce;
mod run;
mod tree;

pub use abilities::Abilities;
pub use program::Program;
