//! Writes specs: a first one from a kernel, and a smaller one from a failing case.

mod files;
pub mod reduce;
mod skeleton;
mod suite;

pub use skeleton::{Skeleton, write_skeleton};
pub use suite::start_suite;
