//! Runs generated specs on a device, and keeps a reduced one for each distinct fault.
//!
//! A fault is known by the features that its reduced spec still needs. Generation then avoids that set of features, so
//! that one shallow fault does not hide the others.

mod bench;
mod campaign;
mod fault;
mod generator;
mod inquiry;
mod ledger;

pub use bench::Rig;
pub use campaign::{Campaign, Stored};
pub use fault::Fault;
pub use generator::Generator;
pub use ledger::{Blame, Event, Tally};
