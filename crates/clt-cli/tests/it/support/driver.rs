//! The installed drivers that tests can use.

use std::fs;
use std::path::Path;

#[derive(Clone)]
pub struct Driver {
    pub name: &'static str,
    pub library: String,
}

impl Driver {
    /// The one driver that the tests need.
    pub fn pocl() -> Self {
        let entry =
            fs::read_to_string("/etc/OpenCL/vendors/pocl.icd").expect("the tests need PoCL; `make test` installs it");
        Self { name: "pocl", library: entry.trim().into() }
    }

    pub fn oclgrind() -> Option<Self> {
        let library = "/usr/lib/oclgrind/liboclgrind-rt-icd.so";
        Path::new(library).exists().then(|| Self { name: "oclgrind", library: library.into() })
    }

    /// Intel's runtime for CPUs: the library that `CLT_TEST_INTEL` names, or else an installed one.
    pub fn intel() -> Option<Self> {
        let installed = || {
            let entries = fs::read_dir("/etc/OpenCL/vendors").ok()?.flatten();
            entries.filter_map(|entry| fs::read_to_string(entry.path()).ok()).find(|icd| icd.contains("libintelocl"))
        };
        let library = std::env::var("CLT_TEST_INTEL").ok().or_else(installed)?;
        Some(Self { name: "intel", library: library.trim().into() })
    }

    /// For tests that need no more than OpenCL 1.2.
    pub fn fastest() -> Self {
        Self::oclgrind().unwrap_or_else(Self::pocl)
    }
}
