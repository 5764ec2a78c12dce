//! Commands whose results reach the host later. The application can learn that one is complete only through the layer, so
//! the layer looks at them whenever that may have happened, before the application can touch their memory.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use crate::driver::Event;
use crate::host::Rows;

pub struct Command {
    pub event: Arc<Event>,
    /// The host memory that it fills.
    pub result: Option<Rows>,
    /// The shared memory that it may use.
    pub lent: Vec<u64>,
}

#[derive(Default)]
pub struct Waiting {
    /// By their call.
    commands: BTreeMap<u64, Command>,
    /// The end and the call of each result of a read, by its start. They do not overlap.
    reads: BTreeMap<u64, (u64, u64)>,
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

    pub fn will_fill(&self, span: Range<u64>) -> bool {
        self.reads_into(span).next().is_some()
    }

    /// Gives up the results that a later read overwrites.
    pub fn overwrite(&mut self, span: Range<u64>) {
        for (start, call) in Vec::from_iter(self.reads_into(span)) {
            self.reads.remove(&start);
            self.forget_result(call);
        }
    }

    pub fn expect_read(&mut self, call: u64, span: Range<u64>) {
        self.reads.insert(span.start, (span.end, call));
    }

    pub fn forget_result(&mut self, call: u64) {
        self.commands.entry(call).and_modify(|command| command.result = None);
    }

    pub fn events(&self) -> Vec<(u64, Arc<Event>)> {
        self.commands.iter().map(|(call, command)| (*call, command.event.clone())).collect()
    }

    pub fn remove(&mut self, call: u64) -> Option<Command> {
        let command = self.commands.remove(&call)?;
        let start = command.result.map(|rows| rows.span().start);
        if let Some(start) = start.filter(|start| self.reads.get(start).is_some_and(|(_, read)| *read == call)) {
            self.reads.remove(&start);
        }
        Some(command)
    }
}
