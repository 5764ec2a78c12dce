//! One device and the calls to it, traced, timed and distrusted.
//!
//! A [`Caller`] makes calls through a [`Port`]. The usual port is a [`Connection`] to a [`Driver`], which the loader
//! provides. Nothing here knows what a case or a step is.

mod argument;
mod caller;
mod clock;
mod connection;
mod facts;
mod inquiry;
mod listing;
mod loaded;
mod observer;
mod port;
mod status;
mod trace;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub use argument::{Arg, Certainty, Content, Pointee, text_of, word_of};
pub use caller::Caller;
pub use clt_opencl::{
    Atomic, FunctionAddress, Region, Word, flush_c_streams, note_crashes_in, set_variable, trim_heap,
};
pub use connection::{Connection, Driver, Receiver, Recording};
pub use facts::{Device, Facts};
pub use inquiry::{GUESSED_ROOM, Inquiry, SUPPLIED_ROOM};
pub use listing::{PlatformInfo, open, platforms};
pub use observer::{Observer, Unobserved};
pub use port::{Flow, HostPlace, Intent, Port, Reply};
pub use status::{failure, refusal, status_name, unjudged};

/// A thread that panics ends the process, so a poisoned lock needs no care.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
