//! Statuses, findings and result records, as plain data.

mod finding;
mod outcome;
mod record;
mod verdict;
mod wording;

pub use finding::{Element, Excerpt, Finding, Mismatch, Note, Operand, Picture, Severity};
pub use outcome::{Exercised, Measure, Outcome, Status};
pub use record::{CaseResult, DeviceInfo, FORMAT_VERSION, Header, Record, Shard};
pub use verdict::{Tally, Verdict};
pub use wording::counted;
