//! The case's own program.

mod build;
mod recipe;
pub mod spirv;

pub use build::{Builder, GivenProgram, SharedProgram, build_log};
pub use recipe::Recipe;
