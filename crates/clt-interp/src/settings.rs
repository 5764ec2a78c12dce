//! How cases are run, and who is told about it.

use std::path::PathBuf;

use clt_outcome::Outcome;
use clt_spec::Via;
use clt_syntax::Span;
use serde::{Deserialize, Serialize};

use crate::Check;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Settings {
    pub seed: u64,
    /// For cases that name no route of their own.
    pub via: Option<Via>,
    /// Call through the driver's dispatch table, past the loader.
    pub direct: bool,
    pub trace: bool,
    /// Put canaries behind buffers.
    pub guard: bool,
    /// The driver is Oclgrind, whose reports fail a case.
    pub sanitize: bool,
    pub skipped_checks: Vec<Check>,
    /// Write the files that expectations name, and keep their [`crate::Blessings`] in this file.
    pub bless: Option<PathBuf>,
    /// Report errors in ulp and device times.
    pub measure: bool,
    pub coverage: bool,
    /// Write each case as C, and do not run it.
    pub export: bool,
}

/// Follows a case from outside, so that a crash has a place.
pub trait Observer: Sync {
    fn step(&self, _span: Span) {}
    fn call(&self, _function: &str) {}
    fn returned(&self) {}
    /// The verdict is fixed, and teardown starts.
    fn teardown(&self, _verdict: &Outcome) {}
    /// clt starts or stops work of its own, whose time is not the driver's.
    fn own_work(&self, _busy: bool) {}
    /// All that the process wrote to its standard output since the case began.
    fn printed(&self) -> Vec<u8> {
        Vec::new()
    }
    /// What the process wrote to its standard error since the case began or this was last asked.
    fn take_errors(&self) -> Vec<u8> {
        Vec::new()
    }
    fn trace(&self, _line: &str) {}
    fn exported(&self, _test: &clt_export::Test) {}
}

pub struct Unobserved;

impl Observer for Unobserved {}
