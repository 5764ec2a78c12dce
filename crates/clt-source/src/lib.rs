//! Reads OpenCL C: its headers, kernels, types and calls. It knows nothing of specs or devices.
//!
//! `rucc-pp` preprocesses a program, and tree-sitter's C grammar parses its declarations.

mod declarations;
mod growth;
mod includes;
mod limits;
mod mismatch;
mod options;
mod outline;
mod preprocess;
mod program;
mod tokens;

pub use includes::{Include, Includes, includes};
pub use mismatch::Argument;
pub use options::{Build, option_values};
pub use program::{Function, Program, Variable};
pub use tokens::{parameter_lists, tested_names, without_raw_string};
