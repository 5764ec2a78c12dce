//! The case's own program.

mod build;
mod build_log;
mod builtins;
mod includes;
mod place;
mod recipe;
mod spirv;

pub use builtins::CallGraph;
pub use includes::Includes;
pub use place::{Place, Position, pointing_at};
pub use recipe::Recipe;
