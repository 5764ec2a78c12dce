//! Commands whose results reach the host later. The application can learn that one is complete only through the layer, so
//! the layer looks at them whenever that may have happened, before the application can touch their memory.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use crate::driver::Event;
use crate::format::digest;
use crate::host::Rows;

pub struct Command {
    pub event: Arc<Event>,
    /// The host memory that it fills.
    pub result: Option<Rows>,
    /// The shared memory that it may use.
    pub lent: Vec<u64>,
}

/// The data of a write that may wait for a user event, which the host may fill before it sets that.
struct Source {
    rows: Rows,
    /// Of the data that the write is believed to take.
    digest: u128,
    /// The call of the unfinished read or mapping that is to fill it.
    supplier: Option<u64>,
}

fn overlap(a: &Range<u64>, b: &Range<u64>) -> bool {
    a.start < b.end && b.start < a.end
}

#[derive(Default)]
pub struct Waiting {
    /// By their call.
    commands: BTreeMap<u64, Command>,
    /// The end and the call of each result of a read, by its start. They do not overlap.
    reads: BTreeMap<u64, (u64, u64)>,
    /// What each read fills, by its call, even if a later one overwrites that.
    targets: BTreeMap<u64, Range<u64>>,
    /// The mappings that are neither ready nor given up, by their call.
    mappings: BTreeMap<u64, Range<u64>>,
    /// By their call.
    sources: BTreeMap<u64, Source>,
}

impl Waiting {
    pub fn add(&mut self, call: u64, command: Command) {
        self.commands.insert(call, command);
    }

    pub fn contains(&self, call: u64) -> bool {
        self.commands.contains_key(&call)
    }

    fn reads_into(&self, span: Range<u64>) -> impl Iterator<Item = (u64, u64)> {
        let earlier = self.reads.range(..span.end).rev();
        earlier.take_while(move |(_, (end, _))| *end > span.start).map(|(start, (_, call))| (*start, *call))
    }

    /// The call of a read that is to fill some of it.
    pub fn read_into(&self, span: Range<u64>) -> Option<u64> {
        self.reads_into(span).next().map(|(_, call)| call)
    }

    /// The call and the memory of each mapping that is to fill some of it.
    pub fn mappings_at(&self, span: Range<u64>) -> impl Iterator<Item = (u64, Range<u64>)> {
        self.mappings.iter().filter(move |(_, it)| overlap(it, &span)).map(|(call, it)| (*call, it.clone()))
    }

    /// Gives up the results that a later read overwrites.
    pub fn overwrite(&mut self, span: Range<u64>) {
        for (call, _) in Vec::from_iter(self.mappings_at(span.clone())) {
            self.forget_result(call);
        }
        self.forget_reads(span);
    }

    fn forget_reads(&mut self, span: Range<u64>) {
        for (start, call) in Vec::from_iter(self.reads_into(span)) {
            self.reads.remove(&start);
            self.forget_result(call);
        }
    }

    pub fn expect_read(&mut self, call: u64, span: Range<u64>) {
        self.reads.insert(span.start, (span.end, call));
        self.targets.insert(call, span);
    }

    pub fn expect_mapping(&mut self, call: u64, span: Range<u64>) {
        self.mappings.insert(call, span);
    }

    /// Never looks at that mapping again. Gives the call and the memory of each read that is yet to fill some of it.
    pub fn unmap(&mut self, call: u64, span: Range<u64>) -> Vec<(u64, Range<u64>)> {
        self.mappings.remove(&call);
        self.forget_result(call);
        self.sources.retain(|_, source| !overlap(&source.rows.span(), &span));
        if self.read_into(span.clone()).is_none() {
            return Vec::new();
        }
        self.forget_reads(span.clone());
        self.targets.extract_if(.., |_, target| overlap(target, &span)).collect()
    }

    pub fn watch_source(&mut self, call: u64, rows: Rows, supplier: Option<u64>) {
        self.sources.insert(call, Source { rows, digest: digest(&rows.packed()), supplier });
    }

    /// The data of a write that has not started, if the host has changed it.
    pub fn refilled(&mut self, call: u64) -> Option<Rows> {
        let source = self.sources.get_mut(&call).filter(|source| source.supplier.is_none())?;
        let now = digest(&source.rows.packed());
        (std::mem::replace(&mut source.digest, now) != now).then_some(source.rows)
    }

    pub fn lent(&self, call: u64) -> &[u64] {
        self.commands.get(&call).map_or(&[], |command| &command.lent)
    }

    fn forget_result(&mut self, call: u64) {
        self.commands.entry(call).and_modify(|command| command.result = None);
    }

    pub fn events(&self) -> Vec<(u64, Arc<Event>)> {
        self.commands.iter().map(|(call, command)| (*call, command.event.clone())).collect()
    }

    pub fn remove(&mut self, call: u64) -> Option<Command> {
        let command = self.commands.remove(&call)?;
        self.sources.remove(&call);
        if self.targets.remove(&call).or(self.mappings.remove(&call)).is_some() {
            for source in self.sources.values_mut().filter(|source| source.supplier == Some(call)) {
                (source.supplier, source.digest) = (None, digest(&source.rows.packed()));
            }
        }
        let start = command.result.map(|rows| rows.span().start);
        if let Some(start) = start.filter(|start| self.reads.get(start).is_some_and(|(_, read)| *read == call)) {
            self.reads.remove(&start);
        }
        Some(command)
    }
}
