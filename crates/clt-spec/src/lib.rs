//! The typed model of a spec: keys, defaults, matrices, suites and the schema.

mod build;
mod call_graph;
mod constants;
mod defaults;
mod discover;
mod draft;
mod duration;
mod environment;
mod family;
mod fields;
mod file;
mod functions;
mod glob;
mod imports;
mod keys;
mod libraries;
pub mod limits;
mod matrix;
mod mentions;
mod model;
pub mod paths;
mod procedures;
mod recognise;
mod rule;
mod schema;
mod scope;
mod spec;
mod steps;
mod suite;
mod visit;

pub use clt_syntax::ast::Binding;
pub use discover::{Options, OtherFormat, discover};
pub use duration::parse_duration;
pub use fields::Fields;
pub use file::{FileText, Format, SpecText};
pub use glob::matches_glob;
pub use keys::{MEMORY_KEYS, Table, is_spec_key};
pub use libraries::Library;
pub use model::{
    Action, Case, ContextSharing, Entry, Errors, Function, Launch, Loop, Memory, MemoryKind, Procedure, Program,
    Repeat, Step, Tally, Via,
};
pub use rule::rule_link;
pub use schema::{SchemaKind, schema};
pub use spec::Spec;
pub use visit::Visitor;
