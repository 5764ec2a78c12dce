//! Workers that run on Oclgrind with all its checks, whether or not the ICD loader knows it.

use std::path::PathBuf;
use std::{env, io};

use tempfile::TempDir;

use crate::Launcher;
use crate::icd::{self, Icd};

/// What names Oclgrind's device for [`crate::Inventory::choose`].
pub const DEVICE: &str = "oclgrind";

const LIBRARY: &str = "liboclgrind-rt-icd.so";
const LIBRARY_FOLDERS: [&str; 4] = ["lib/oclgrind", "lib64/oclgrind", "lib", "lib64"];

/// The worker turns the checks on, case by case.
const SETTINGS: [(&str, &str); 2] = [
    // The optimiser folds some faults away, and makes uninitialised lanes of its own.
    ("OCLGRIND_BUILD_OPTIONS", "-cl-opt-disable"),
    // The same work-item is then reported each time.
    ("OCLGRIND_NUM_THREADS", "1"),
];
/// These would leave work out, change it, or keep reports from clt.
const HINDRANCES: [&str; 5] =
    ["OPENCL_LAYERS", "OCLGRIND_QUICK", "OCLGRIND_LOG", "OCLGRIND_MAX_ERRORS", "OCLGRIND_INTERACTIVE"];

/// The loader's entry, else the library that belongs to an `oclgrind` on the `PATH`.
fn find() -> Option<Icd> {
    icd::installed().into_iter().find(|icd| icd.library.ends_with(LIBRARY)).or_else(|| {
        let folders: Vec<PathBuf> = env::split_paths(&env::var_os("PATH")?).collect();
        let mut programs = folders.iter().filter_map(|folder| folder.join("oclgrind").canonicalize().ok());
        programs.find_map(|program| {
            let prefix = program.ancestors().nth(2)?;
            let library = LIBRARY_FOLDERS.iter().map(|it| prefix.join(it).join(LIBRARY)).find(|it| it.is_file())?;
            Some(Icd { origin: program.display().to_string(), library: library.display().to_string() })
        })
    })
}

/// A launcher whose workers see only Oclgrind, for as long as the folder exists; `None` if it is not installed.
pub fn launcher(plain: &Launcher) -> io::Result<Option<(Launcher, TempDir)>> {
    let Some(icd) = find() else { return Ok(None) };
    let (mut launcher, folder) = icd.alone(plain)?;
    SETTINGS.into_iter().for_each(|(variable, value)| launcher.set(variable, value));
    launcher.environment.extend(HINDRANCES.map(|variable| (variable.into(), None)));
    Ok(Some((launcher, folder)))
}
