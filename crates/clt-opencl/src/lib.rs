//! Raw calls into the OpenCL loader and drivers.
//!
//! A test may hand a driver anything, so nothing here can promise memory safety the way a binding would. The boundary
//! is the process: only workers use this crate, and a worker's crash is a result. What the crate does promise is that
//! each call has the prototype that the API table gives it.

#![allow(unsafe_code)]

mod atomic;
mod callback;
mod crash;
mod function;
mod linked;
mod memory;

pub use atomic::Atomic;
pub use callback::callback;
pub use crash::{note_crashes_in, reclaim_abort_signal, restore_fault_signals};
pub use function::{FunctionAddress, flush_c_streams, set_variable};
pub use memory::{Region, trim_heap};

/// One argument or result: an integer's or a real's bits, a handle or an address.
pub type Word = u64;
