//! The runner against a make-believe driver, which misbehaves as each case's name says.

mod environment;
mod fake;
mod harness;
mod isolation;
mod known;
mod leaving;
mod selection;
mod shutdown;
