//! The files that a case reads, and those that `--bless` will write if it passes.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use clt_syntax::Span;

use crate::blessings::{Blessings, resolved};
use crate::limits;
use clt_driver::lock;

#[derive(Default)]
pub struct Files(Mutex<Uses>);

#[derive(Default)]
struct Uses {
    /// Also those that could not be read.
    inputs: BTreeSet<PathBuf>,
    /// Those that are a whole expectation, with where each is named.
    golden: BTreeMap<PathBuf, BTreeSet<Span>>,
    proposed: BTreeMap<PathBuf, Vec<u8>>,
}

impl Files {
    pub fn note_golden(&self, path: &Path, name: Span) {
        lock(&self.0).golden.entry(path.to_owned()).or_default().insert(name);
    }

    /// `span` is that of the path, or of the whole `file(...)`.
    pub fn read(&self, path: &Path, span: Span) -> io::Result<Vec<u8>> {
        let mut uses = lock(&self.0);
        let is_here = |name: &Span| name.file == span.file && (span.start..=span.end).contains(&name.start);
        if !uses.golden.get(path).is_some_and(|names| names.iter().any(is_here)) {
            uses.inputs.insert(path.to_owned());
        } else if let Some(contents) = uses.proposed.get(&resolved(path)) {
            return Ok(contents.clone());
        }
        drop(uses);
        let metadata = std::fs::metadata(path)?;
        match metadata.is_file() && metadata.len() <= limits::FILE_SIZE {
            true => std::fs::read(path),
            false => {
                Err(io::Error::other(format!("it is not a plain file of at most {} GiB", limits::FILE_SIZE >> 30)))
            }
        }
    }

    pub fn inputs(&self) -> BTreeSet<PathBuf> {
        lock(&self.0).inputs.clone()
    }

    pub fn golden(&self) -> BTreeSet<PathBuf> {
        lock(&self.0).golden.keys().cloned().collect()
    }

    /// Only the first expectation that names a file writes it, and none writes an input.
    pub fn may_bless(&self, blessings: &Blessings, path: &Path) -> io::Result<bool> {
        let (uses, path) = (lock(&self.0), resolved(path));
        let is_taken = uses.proposed.contains_key(&path) || uses.inputs.iter().any(|input| resolved(input) == path);
        Ok(!is_taken && !blessings.is_taken(&path)?)
    }

    pub fn propose(&self, path: &Path, contents: Vec<u8>) {
        lock(&self.0).proposed.insert(resolved(path), contents);
    }

    pub fn take_proposed(&self) -> BTreeMap<PathBuf, Vec<u8>> {
        std::mem::take(&mut lock(&self.0).proposed)
    }
}
