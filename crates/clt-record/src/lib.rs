//! Runs an application with the layer of `clt-record-layer`, and turns each process's log into a spec.
//!
//! `log` reads calls, `follow` works out what they did, and `write` words that as steps. Nothing here calls a driver.

mod data;
mod follow;
mod headers;
mod log;
mod objects;
mod session;
mod sources;
mod table;
mod transcriber;
mod write;

pub use clt_record_layer::plan::Mode;
pub use follow::Launch;
pub use session::{Job, Recording, record};
pub use transcriber::{Transcriber, Transcript};
