//! Results into what people and CI read.

mod describe;
mod diff;
mod error;
mod faults;
mod finding;
mod formats;
mod groups;
mod limits;
mod merge;
mod mismatch;
mod reader;
mod reporter;
mod shards;
mod speed;
mod style;
mod table;
mod terminal;
mod text;

pub use describe::device as describe_device;
pub use diff::{Change, ChangeKind, Diff};
pub use error::Error;
pub use faults::{DriverFaults, Fault};
pub use finding::render_finding;
pub use formats::Files;
pub use merge::{Merged, merge};
pub use reader::ResultFile;
pub use reporter::{Options, Reporter};
pub use speed::Speeds;
pub use table::Table;
pub use terminal::{print, print_finding};
