//! Who is told how a case is going.

use std::path::{Path, PathBuf};

use clt_outcome::Outcome;
use clt_syntax::Span;

/// Follows a case from outside, so that a crash has a place.
pub trait Observer: Send + Sync {
    fn step(&self, _span: Span) {}
    fn call(&self, _function: &str) {}
    fn returned(&self) {}
    /// The verdict is fixed, and teardown starts.
    fn teardown(&self, _verdict: &Outcome) {}
    /// clt starts or stops work of its own, whose time outside calls is not the driver's.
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
    /// The folder that stands for the root of the machine on which the specs are, if the case runs among copies.
    fn mirror(&self) -> Option<&Path> {
        None
    }
    /// Where a file that the case names can be read, once any copy of it is here.
    fn fetch(&self, path: PathBuf) -> PathBuf {
        path
    }
}

pub struct Unobserved;

impl Observer for Unobserved {}
