//! The one layer through which every OpenCL call goes.

mod argument;
mod caller;
mod clock;
mod facts;
mod listing;
mod query;
mod trace;

pub use argument::{Arg, Content, Pointee, word_of};
pub use caller::{Caller, Reply, failure, status_name, unjudged};
pub use clock::DriverClock;
pub use facts::{Driver, Facts};
pub use listing::{PlatformInfo, platforms};
pub use query::{GUESSED_ROOM, Inquiry, entry_size, text_of};
pub use trace::NAMED_FIELDS;
