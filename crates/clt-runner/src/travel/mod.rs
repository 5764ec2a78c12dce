//! How files reach a worker that cannot see the specs' folders, and how those that it writes come back.
//!
//! Such a worker runs in a *mirror*: a folder that stands for the root of the runner's machine. The process that started
//! the worker owns it ([`Harvest`]), the worker fills it ([`Mirror`]), and the runner sends and receives ([`Courier`]).
//! Copies in it are read-only, so any other file there is one that a case left behind.

mod courier;
mod harvest;
mod mirror;

use std::path::{Component, Path, PathBuf};

use serde::{Deserialize, Serialize};

pub use courier::Courier;
pub use harvest::Harvest;
pub use mirror::Mirror;

/// Tells a worker where its mirror is.
const VARIABLE: &str = "CLT_MIRROR";

/// A file of the runner's machine.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Parcel {
    pub path: PathBuf,
    /// By which the worker's machine keeps it for other workers. Without one, it is for this run of the case alone.
    pub digest: Option<String>,
}

/// An absolute path as one below `folder`, unless it climbs out.
fn below(folder: &Path, path: &Path) -> Option<PathBuf> {
    let path = path.strip_prefix("/").unwrap_or(path);
    let step = |depth: usize, part| if part == Component::ParentDir { depth.checked_sub(1) } else { Some(depth + 1) };
    path.components().filter(|part| *part != Component::CurDir).try_fold(0, step).map(|_| folder.join(path))
}
