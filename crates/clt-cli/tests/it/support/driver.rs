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

    /// For tests that need no more than OpenCL 1.2.
    pub fn fastest() -> Self {
        Self::oclgrind().unwrap_or_else(Self::pocl)
    }
}
