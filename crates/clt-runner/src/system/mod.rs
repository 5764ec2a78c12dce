//! All that the runner asks of the operating system: processes, descriptors and signals.

mod child;
mod interrupt;
mod streams;
mod suspend;

use std::fs::DirBuilder;
use std::io;
use std::os::unix::fs::{DirBuilderExt, MetadataExt};
use std::path::PathBuf;

pub use child::{Child, State};
pub use interrupt::Interrupt;
pub use streams::{SharedFile, Streams, is_under_valgrind};

pub fn host_memory() -> u64 {
    let host = rustix::system::sysinfo();
    host.totalram * u64::from(host.mem_unit)
}

/// A temporary folder of this name that only this user can enter. It is made if it is not there.
pub fn private_folder(name: &str) -> io::Result<PathBuf> {
    let user = rustix::process::geteuid().as_raw();
    let folder = std::env::temp_dir().canonicalize()?.join(format!("{name}-{user}"));
    DirBuilder::new().mode(0o700).recursive(true).create(&folder)?;
    match folder.symlink_metadata()? {
        found if found.is_dir() && found.uid() == user => Ok(folder),
        _ => Err(io::Error::other(format!("{} is another user's; set TMPDIR", folder.display()))),
    }
}

/// For a worker that has not yet loaded a driver.
#[allow(unsafe_code)]
pub fn set_variables(variables: &[(String, String)]) {
    for (name, value) in variables.iter().filter(|(name, value)| std::env::var(name).as_ref() != Ok(value)) {
        // SAFETY: with no driver loaded, no other thread runs C code that could read the environment.
        unsafe { std::env::set_var(name, value) };
    }
}
