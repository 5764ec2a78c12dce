//! The files that `clt run --bless` must not write, and what becomes of those that it wrote.

use std::collections::{BTreeSet, HashSet};
use std::io;
use std::path::PathBuf;

use clt_interp::Blessings;
use clt_outcome::Status;
use clt_report::print;
use clt_runner::{Catalog, Event, Planned};
use rayon::iter::{IntoParallelRefIterator, ParallelIterator};
use tempfile::TempDir;

use crate::say;

pub struct Blessing {
    folder: TempDir,
    /// The ids of the cases that did not pass.
    failed: HashSet<String>,
}

impl Blessing {
    pub fn start() -> io::Result<Self> {
        let this = Self { folder: TempDir::new()?, failed: HashSet::new() };
        std::fs::File::create(this.list()).map(|_| this)
    }

    /// For [`Blessings`].
    pub fn list(&self) -> PathBuf {
        self.folder.path().join("list")
    }

    /// Of all cases, since one that is not selected today needs its inputs tomorrow.
    pub fn protect_inputs(&self, catalog: &Catalog) -> io::Result<()> {
        let inputs =
            |case: &Planned| catalog.case(case).map(|case| clt_interp::survey(&case).inputs).unwrap_or_default();
        let all: BTreeSet<_> = catalog.every_case().par_iter().flat_map(inputs).collect();
        Blessings::from(&*self.list()).protect(all.into_iter().chain(catalog.texts().map(|text| text.path.clone())))
    }

    pub fn note(&mut self, event: &Event) {
        if let Event::Result { result, .. } = event
            && result.outcome.status != Status::Pass
        {
            self.failed.insert(result.id.clone());
        }
    }

    pub fn finish(self) -> anyhow::Result<()> {
        let mut files = Blessings::from(&*self.list()).settle(|case| self.failed.contains(case))?;
        if files.is_empty() {
            let help = "it writes the file of an expectation such as `y: file(\"y.npy\")`, when its case passes, unless that is an input";
            say::warning("--bless wrote no file", [say::help(help)]);
        }
        files.sort();
        let here = std::env::current_dir()?;
        for file in &files {
            print(&format!("blessed {}\n", file.strip_prefix(&here).unwrap_or(file).display()))?;
        }
        Ok(())
    }
}
