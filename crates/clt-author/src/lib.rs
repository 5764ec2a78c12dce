//! Writes specs: a first one from a kernel, and a smaller one from a failing case.

mod document;
mod files;
pub mod reduce;
mod skeleton;
mod suite;

pub use skeleton::write_skeleton;
pub use suite::start_suite;
