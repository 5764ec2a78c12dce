//! C as text: statements, data, helpers and the file around them. Nothing here knows of cases or steps.

mod body;
mod data;
mod file;
mod headers;
mod pattern;
mod runtime;
pub mod text;
pub mod types;

pub use body::{Block, Body, Test};
pub use data::Addresses;
pub use file::{File, Section};
pub use headers::Headers;
pub use pattern::posix_pattern;
