//! The case's own program.

mod build;
mod build_log;
mod recipe;
mod spirv;

pub use recipe::Recipe;
