//! The table of OpenCL functions, constants and queries.

mod function;
mod query;

pub use function::{CType, Callback, Effect, Function, Given, Parameter, Role, Version};
pub use query::{Answer, Query};

/// The core API, with a suite's additions.
#[derive(Debug, Default)]
pub struct Api;
