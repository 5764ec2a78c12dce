//! Runs one case, step by step, with a device or without.
//!
//! Checking is the same walk as running. With no driver, calls are left out and what they would give is
//! [`clt_eval::Value::Unknown`], so the two cannot disagree about what a spec means.

mod blessings;
mod call;
mod driver;
mod export;
mod limits;
mod memory;
mod program;
mod sanitize;
mod scope;
mod session;
mod settings;
mod state;
mod steps;
mod survey;

pub use blessings::Blessings;
pub use driver::{PlatformInfo, platforms};
pub use program::Includes;
pub use sanitize::Check;
pub use session::{Session, check, check_with};
pub use settings::{Observer, Settings};
pub use survey::{Survey, survey};
