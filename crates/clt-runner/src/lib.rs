//! Worker processes, scheduling, time-outs and known results.
//!
//! A [`Catalog`] holds the specs and selects cases; a [`Probe`] finds devices; a [`Runner`] runs the cases on them.
//! Only workers touch a driver: each is a process that calls [`serve`] with an [`Executor`].

mod alarms;
mod artifacts;
mod attempts;
mod blame;
mod capture;
mod catalog;
mod checking;
mod connection;
mod devices;
mod environment;
mod history;
mod host;
pub mod icd;
pub mod known;
mod launcher;
pub mod limits;
mod no_answer;
pub mod oclgrind;
mod outage;
mod plan;
mod position;
mod progress;
mod protocol;
mod queue;
mod renames;
mod run;
mod sequel;
mod serve;
mod shutdowns;
mod slot;
mod stack;
mod standby;
mod stopwatch;
mod system;
mod target;
mod tracker;
mod transport;
mod travel;
mod trials;
mod worker;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub use catalog::{Catalog, Loader, empty_case};
pub use checking::{Checked, check, refusal};
pub use devices::{Device, Inventory, LoadFailure, Probe, default_jobs};
pub use host::{Host, driver_variables};
pub use launcher::Launcher;
pub use plan::{LeftOut, Planned, SLOW, Selection, digest, file_part, keep_shard};
pub use progress::Progress;
pub use protocol::Platform;
pub use renames::Renames;
pub use run::{Event, Options, Runner};
pub use sequel::{Again, Answer, Errand, Sequel, Side};
pub use serve::{Executor, serve};
pub use slot::is_observation;
pub use system::Interrupt;
pub use target::{Target, is_about_driver};
pub use trials::Trials;

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
