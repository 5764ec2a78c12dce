//! `clt export c`: the backend that writes each call as C, and never makes it.
//!
//! Handles and pointers are stand-in words that name C variables. What only the driver can tell is a symbol, and an
//! expression that has one is translated. The real device answers only queries about itself and its platform, where
//! sizes or data depend on them, and the program checks that it gets the same answers.

pub mod limits;

mod c;
mod symbol;

mod places;

mod draft;
mod exporter;

mod blocks;
mod compared;
mod host;
mod knowledge;
mod translate;

mod call;
mod carry;
mod conditions;
mod expect;
mod loops;
mod port;

mod backend;

pub use backend::export;
pub use c::types::header_has_constant;
pub use c::{File, Section, Test};
