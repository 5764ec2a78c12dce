//! The table of OpenCL functions, constants and queries.

mod additions;
mod api;
mod constants;
mod conventions;
mod data;
mod describe;
mod function;
mod grammar;
mod image;
mod includes;
mod limits;
mod mistake;
mod options;
mod queries;
mod query;
mod types;

pub use additions::{Additions, Entry, QueryEntry};
pub use api::Api;
pub use data::{builtins, capability_names, is_known_capability};
pub use function::{CType, Callback, Effect, Function, Given, Parameter, Role, Version};
pub use image::{image_pixel_size, is_mandatory_image_format};
pub use includes::{Include, includes};
pub use options::option_values;
pub use query::{Answer, Query};
