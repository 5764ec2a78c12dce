//! YAML and TOML into one tree with spans, the expression parsers, and diagnostics.

pub mod ast;
mod diagnostic;
pub mod document;
pub mod limits;
mod numbers;
pub mod parse;
mod print;
mod source;
mod text;

pub use diagnostic::{Diagnostic, nearest};
pub use source::{FileId, SourceFile, Sources, Span};
pub use text::{Substitutes, Text};
