//! YAML and TOML into one tree with spans, the expression parsers, and diagnostics.

pub mod ast;
mod diagnostic;
mod source;

pub use diagnostic::{Diagnostic, nearest};
pub use source::{FileId, SourceFile, Sources, Span};
