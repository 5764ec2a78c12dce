//! The table of OpenCL functions, constants and queries.

mod additions;
mod api;
mod arguments;
mod constants;
mod conventions;
mod data;
mod describe;
mod function;
mod functions;
mod geometry;
mod grammar;
mod image;
mod limits;
mod meaning;
mod mistake;
mod queries;
mod query;
mod stated;
mod superseded;
mod types;
mod values;

pub use additions::{Additions, QueryDeclaration, SpannedText};
pub use api::Api;
pub use arguments::{Arguments, ImageArgument};
pub use data::{builtins, capability_names, extension_names, is_known_capability};
pub use function::{CType, Callback, Function, Parameter, Version};
pub use geometry::{Image, Pitches, box_of, image_dimension_fields};
pub use image::{image_pixel_size, image_pixel_type, is_mandatory_image_format, is_mandatory_image_type};
pub use meaning::{Effect, Given, Part, Role};
pub use query::{Answer, Query};
pub use superseded::ExtensionVersions;
pub use values::{closing_zeros, inherited_memory_flags, is_device_queue};
