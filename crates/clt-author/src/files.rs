//! New files, and the paths by which they name each other.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Context;
use clt_spec::Format;
pub use clt_spec::paths::relative;

/// The format of a spec that is to be written at `path`, where nothing may be yet.
pub fn format_of_new(path: &Path) -> anyhow::Result<Format> {
    let name = path.display();
    anyhow::ensure!(path.symlink_metadata().is_err(), "{name} exists already; remove it, or name another with -o");
    Format::of(path).with_context(|| format!("{name} cannot be a spec, whose name ends in .yaml, .yml or .toml"))
}

/// The real path of the folder that `file` is to be in, which is made if it is missing.
pub fn folder_for(file: &Path) -> anyhow::Result<PathBuf> {
    let folder = Path::new(".").join(file.parent().unwrap_or(file));
    let made = fs::create_dir_all(&folder).and_then(|()| folder.canonicalize());
    made.with_context(|| format!("cannot make the folder for {}", file.display()))
}

/// Never replaces a file.
pub fn create(path: &Path, contents: impl AsRef<[u8]>) -> anyhow::Result<()> {
    let written = File::create_new(path).and_then(|mut file| file.write_all(contents.as_ref()));
    written.with_context(|| format!("cannot write {}", path.display()))
}
