//! One walk over a case's steps, and the backends that check it without a device and run it on one.
//!
//! Each module uses only those that are listed before it.

pub mod limits;
mod settings;

pub mod outline;

mod blessings;
mod files;
mod findings;
mod poison;

pub mod objects;
pub mod scope;

pub mod accepted;
pub mod call;
mod flushing;
mod target;

mod memory;
mod program;
mod sharing;
mod teardown;

pub mod frame;

pub mod expressions;

mod atomic;
mod calls;
mod evidence;
mod golden;
mod launch;
pub mod reference;

pub mod judge;
mod walk;

pub mod watching;

mod backends;

mod session;
mod survey;

pub use blessings::Blessings;
pub use clt_driver::{Observer, PlatformInfo, note_crashes_in, platforms};
pub use flushing::MayFlush;
pub use session::{Session, check, check_with, outcome_of};
pub use settings::{Check, Settings};
pub use survey::{Survey, survey};
pub use walk::walk;
