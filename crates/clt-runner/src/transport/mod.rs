//! How a worker is heard, on this machine or through two byte streams.
//!
//! The process that started a worker watches it through a [`Link`], which puts all that happens into one sequence of
//! frames. Where only bytes pass between the runner and the worker's machine, a [`relay`] holds that link, and sends
//! its frames on. The runner reads the same sequence either way.

mod frame;
mod link;
mod relay;

pub use frame::{Frame, Kind};
pub use link::{End, Link};
pub use relay::{Setup, relay};
