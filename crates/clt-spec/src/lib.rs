//! The typed model of a spec: keys, defaults, matrices, suites and the schema.

mod model;

pub use clt_syntax::ast::Binding;
pub use model::{Action, Case, Errors, Launch, Memory, MemoryKind, Program, Repeat, Step, Via};
