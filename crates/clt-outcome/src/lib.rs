//! Statuses, findings and result records, as plain data.

mod finding;
mod launches;
mod outcome;
mod record;
mod symptom;
mod triage;
mod verdict;
mod wording;

pub use finding::{Element, Excerpt, Finding, Mismatch, Norm, Note, Operand, Picture, Severity, Spread};
pub use launches::{Compared, Times, Timing};
pub use outcome::{Exercised, Measure, Outcome, Status};
pub use record::{CaseResult, DeviceInfo, FORMAT_VERSION, Header, Record, Shard, WORKER_EXIT};
pub use symptom::{kind_of_symptom, widened_symptom};
pub use triage::{Class, StackFrame};
pub use verdict::{Tally, Verdict};
pub use wording::counted;
