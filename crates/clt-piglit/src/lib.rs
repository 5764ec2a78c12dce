//! Reads piglit's program tests into the spec model, and writes them as YAML specs.

mod argument;
mod config;
mod convert;
mod expectation;
mod expression;
mod file;
mod limits;
mod literal;
mod program;
mod search;
mod sections;
mod test;
mod words;

pub use convert::convert;
pub use file::load;
pub use search::search_options;

type Result<T> = std::result::Result<T, clt_syntax::Diagnostic>;
