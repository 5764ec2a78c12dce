//! Writes C: statements, data, helpers and the file around them.
//!
//! The interpreter fills a [`Body`] as it walks a case, which gives a [`Test`]; a [`File`] joins tests with the helpers
//! that they use.

mod body;
mod data;
mod file;
mod headers;
pub mod limits;
mod pattern;
mod runtime;
pub mod text;
pub mod types;

pub use body::{Block, Body, Test};
pub use data::Addresses;
pub use file::{File, Section};
pub use headers::Headers;
pub use pattern::posix_pattern;
