//! The rows that nodes are evaluated on, and the terms under which they are.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;

use clt_syntax::Diagnostic;

use super::Job;
use crate::column::{Column, Integers};
use crate::node::{Node, slot};
use crate::{Flush, Stop};

/// Rows evaluated at once: enough to hide the cost of walking the tree, few enough to stay in the cache.
pub(crate) const CHUNK: usize = 2048;

/// Why there is no value.
pub(crate) enum Halt {
    Unknown,
    Stop(Stop),
}

pub(crate) type Ran<T> = Result<T, Halt>;

impl From<Diagnostic> for Halt {
    fn from(mistake: Diagnostic) -> Self {
        Self::Stop(mistake.into())
    }
}

impl From<Stop> for Halt {
    fn from(stop: Stop) -> Self {
        Self::Stop(stop)
    }
}

/// Turns "needs a device" into `None`.
pub(crate) fn if_known<T>(ran: Ran<T>) -> crate::Result<Option<T>> {
    match ran {
        Ok(value) => Ok(Some(value)),
        Err(Halt::Unknown) => Ok(None),
        Err(Halt::Stop(stop)) => Err(stop),
    }
}

/// One way in which a device may have flushed subnormal inputs.
pub(crate) struct Flushing {
    pub formats: Flush,
    /// One bit for each group of inputs that is flushed.
    pub groups: u8,
    pub keeps_sign: bool,
    pub met_subnormal: Cell<bool>,
}

#[derive(Clone, Copy)]
pub(crate) struct Mode<'a> {
    pub job: &'a Job,
    pub flushing: Option<&'a Flushing>,
}

impl<'a> Mode<'a> {
    pub fn plain(job: &'a Job) -> Self {
        Self { job, flushing: None }
    }

    pub fn is_plain(&self) -> bool {
        self.flushing.is_none()
    }
}

pub(crate) struct Frame<'a> {
    pub len: usize,
    pub mode: Mode<'a>,
    variables: Vec<Option<Integers>>,
    /// The slots that differ between rows.
    pub(super) varying: u64,
    pub(super) shared: RefCell<BTreeMap<usize, Column>>,
}

impl<'a> Frame<'a> {
    pub fn new(len: usize, mode: Mode<'a>) -> Self {
        Self { len, mode, variables: Vec::new(), varying: 0, shared: RefCell::default() }
    }

    pub fn bind(mut self, slot: usize, values: Integers) -> Self {
        if self.variables.len() <= slot {
            self.variables.resize(slot + 1, None);
        }
        self.varying = (self.varying & !(1 << slot)) | u64::from(values.uniform().is_none()) << slot;
        self.variables[slot] = Some(values);
        self
    }

    pub fn variable(&self, slot: usize) -> Option<&Integers> {
        self.variables.get(slot)?.as_ref()
    }

    fn derive<'b>(&self, len: usize, uses: u64, mode: Mode<'b>, change: impl Fn(&Integers) -> Integers) -> Frame<'b> {
        let used = self.variables.iter().enumerate().filter(|(slot, _)| uses & (1 << slot) != 0);
        let bound = used.filter_map(|(slot, values)| Some((slot, change(values.as_ref()?))));
        bound.fold(Frame::new(len, mode), |frame, (slot, values)| frame.bind(slot, values))
    }

    /// The same rows, with just the slots in `uses`.
    pub fn copy(&self, uses: u64) -> Self {
        self.derive(self.len, uses, self.mode, Integers::clone)
    }

    pub fn select<'b>(&self, rows: &[usize], uses: u64, mode: Mode<'b>) -> Frame<'b> {
        self.derive(rows.len(), uses, mode, |values| values.select(rows))
    }

    /// One row, `len` times.
    pub fn repeat(&self, row: usize, len: usize, uses: u64) -> Self {
        self.derive(len, uses, self.mode, |values| Integers::repeat(values.get(row), len))
    }

    /// A mistake that shows in one row.
    pub fn fault(&self, node: &Node, row: usize, mistake: Diagnostic) -> Halt {
        self.locate(node, row, mistake).into()
    }

    /// Adds the indices that led to a row.
    pub fn locate(&self, node: &Node, row: usize, diagnostic: Diagnostic) -> Diagnostic {
        let used = slot::INDEX_NAMES.iter().enumerate().filter(|(slot, _)| node.uses & (1 << slot) != 0);
        let indices: Vec<String> =
            used.filter_map(|(slot, name)| Some(format!("{name} = {}", self.variable(slot)?.get(row)))).collect();
        if indices.is_empty() { diagnostic } else { diagnostic.note(format!("where {}", indices.join(", "))) }
    }
}
