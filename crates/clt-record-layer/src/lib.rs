//! The OpenCL layer that `clt record` puts into an application. It logs calls and data, and knows nothing of specs.
//!
//! `clt-record` embeds it as a shared library, and uses it as a crate for the two files that they share: the [`plan`],
//! which says what each function's arguments are, and the log, which is in the same [`format`].

pub mod format;
pub mod plan;

mod arguments;
mod call;
mod driver;
mod duty;
mod entry;
mod host;
mod log;
mod memory;
mod process;
mod programs;
mod snapshot;
mod waiting;
mod zeroing;

pub use entry::{clDeinitLayer, clGetLayerInfo, clInitLayer, clInitLayerWithProperties};
