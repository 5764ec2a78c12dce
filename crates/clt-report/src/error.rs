//! Why a report could not be written, or a result file read.

use std::io;
use std::path::{Path, PathBuf};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot write {}: {cause}", path.display())]
    Write { path: PathBuf, cause: io::Error },
    #[error("cannot read {}: {cause}", path.display())]
    Read { path: PathBuf, cause: io::Error },
    #[error("{}:{line}: {problem}", path.display())]
    Invalid { path: PathBuf, line: u64, problem: String },
    #[error("{} is named twice, and would be overwritten; give each report a file of its own", path.display())]
    Overwrite { path: PathBuf },
    #[error("a report would overwrite {}, which looks like an input; give the report a name of its own", path.display())]
    OverwriteInput { path: PathBuf },
}

impl Error {
    pub(crate) fn writing(path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| Self::Write { path: path.to_owned(), cause }
    }

    pub(crate) fn reading(path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| Self::Read { path: path.to_owned(), cause }
    }
}
