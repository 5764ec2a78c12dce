//! The typed model of a spec: keys, defaults, matrices, suites and the schema.

mod model;

pub use model::{Action, Binding, Case, Errors, Launch, Memory, MemoryKind, Program, Repeat, Step, Via};
