//! The drivers that the ICD loader is told to load, so that each can be tried alone.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use tempfile::TempDir;

use crate::Launcher;

const VENDORS: &str = "OCL_ICD_VENDORS";
const FILENAMES: &str = "OCL_ICD_FILENAMES";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Icd {
    /// The `.icd` file or the variable that names it.
    pub origin: String,
    pub library: String,
}

fn variable(name: &str) -> Option<OsString> {
    env::var_os(name).filter(|value| !value.is_empty())
}

/// Where the loader looks for `.icd` files.
pub fn vendors() -> PathBuf {
    variable(VENDORS).or_else(|| variable("OPENCL_VENDOR_PATH")).unwrap_or_else(|| "/etc/OpenCL/vendors".into()).into()
}

pub fn installed() -> Vec<Icd> {
    let vendors = vendors();
    let mut files: Vec<_> = match fs::read_dir(&vendors) {
        Ok(folder) => folder.flatten().map(|entry| entry.path()).collect(),
        Err(_) => vec![vendors],
    };
    files.retain(|file| file.extension().is_some_and(|ending| ending == "icd"));
    files.sort();
    let listed = env::var(FILENAMES).unwrap_or_default();
    let listed = listed.split(':').filter(|library| !library.is_empty());
    let listed = listed.map(|library| Icd { origin: FILENAMES.into(), library: library.into() });
    listed.chain(files.iter().filter_map(|file| Icd::read(file))).collect()
}

impl Icd {
    fn read(file: &Path) -> Option<Self> {
        let text = fs::read_to_string(file).ok()?;
        Some(Self { origin: file.display().to_string(), library: text.lines().next().unwrap_or_default().into() })
    }

    /// A launcher whose workers see only this driver, for as long as the folder exists.
    pub fn alone(&self, launcher: &Launcher) -> io::Result<(Launcher, TempDir)> {
        let folder = tempfile::Builder::new().prefix("clt-icd-").tempdir()?;
        fs::write(folder.path().join("only.icd"), format!("{}\n", self.library))?;
        let mut launcher = launcher.clone();
        // Some loaders join folder and file name without a slash.
        launcher.set(VENDORS, folder.path().join(""));
        launcher.environment.push((FILENAMES.into(), None));
        Ok((launcher, folder))
    }
}
