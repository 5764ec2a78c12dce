//! The runner against a make-believe driver, which misbehaves as each case's name says.

mod fake;
mod harness;
mod isolation;
mod known;
mod selection;
mod shutdown;
