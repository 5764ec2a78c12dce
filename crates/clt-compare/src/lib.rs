//! What follows a case's own verdict: its launches are held against a reference, or timed.
//!
//! Workers do the work, in the further runs of [`clt_interp::watching`]. This crate decides which runs those are, and
//! what their reports mean.

mod comparison;
mod launch_spec;
mod remarks;
mod sequel;
mod timing;
mod verdict;

pub use comparison::{Comparison, compare};
pub use launch_spec::{DataFiles, write_launch};
pub use sequel::{Against, FurtherRuns, Reference};
