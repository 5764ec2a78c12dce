//! The references that a case holds, so that clt touches nothing dead and teardown releases the rest.

use std::sync::Arc;

use clt_opencl::Word;
use clt_syntax::Span;

/// An entry of the ledger. Handles cannot stand for one, since drivers reuse addresses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Life(usize);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Held {
    Handle(Arc<str>),
    /// SVM or a vendor's like of it, with the function that frees it.
    Allocation {
        context: Word,
        free: Arc<str>,
    },
    Mapping {
        queue: Word,
        memory: Word,
    },
}

#[derive(Debug)]
pub struct Entry {
    pub held: Held,
    pub raw: Word,
    pub references: usize,
    /// What it was made from or in.
    parent: Option<Life>,
    /// The step that gave up the last reference.
    pub ended: Option<Span>,
    /// When checking: a step that may or may not run changed the count.
    pub uncertain: bool,
    /// A user event with no status yet.
    pub open: bool,
    /// An event in the wait list of some command.
    pub awaited: bool,
    /// A queue that only kernels can use.
    pub on_device: bool,
    /// SVM: how many times the steps have it mapped.
    pub mappings: usize,
}

#[derive(Debug, Default)]
pub struct Ledger {
    pub entries: Vec<Entry>,
}

impl Ledger {
    pub fn hold(&mut self, held: Held, raw: Word) -> Life {
        let entry = Entry {
            held,
            raw,
            references: 1,
            parent: None,
            ended: None,
            uncertain: false,
            open: false,
            awaited: false,
            on_device: false,
            mappings: 0,
        };
        self.entries.push(entry);
        Life(self.entries.len() - 1)
    }

    pub fn entry(&mut self, life: Life) -> &mut Entry {
        &mut self.entries[life.0]
    }

    /// The newest entry that holds this handle or pointer.
    pub fn find(&self, raw: Word) -> Option<Life> {
        self.entries.iter().rposition(|entry| raw != 0 && entry.raw == raw && entry.references > 0).map(Life)
    }

    /// A parent is older than its children, so an object that a query gives again keeps its own.
    pub fn descend(&mut self, life: Life, parent: Life) {
        if parent.0 < life.0 {
            self.entry(life).parent.get_or_insert(parent);
        }
    }

    /// The object itself or the nearest that it comes from, of this type.
    pub fn ancestor(&self, life: Option<Life>, kind: &str) -> Option<Life> {
        let mut line = std::iter::successors(life, |life| self.entries[life.0].parent);
        line.find(|life| matches!(&self.entries[life.0].held, Held::Handle(held) if &**held == kind))
    }

    pub fn retain(&mut self, life: Life) {
        let entry = self.entry(life);
        entry.references += 1;
        entry.ended = None;
    }

    pub fn release(&mut self, life: Life, span: Span) {
        let entry = self.entry(life);
        entry.references = entry.references.saturating_sub(1);
        if entry.references == 0 {
            entry.ended.get_or_insert(span);
        }
    }

    /// Where it was released or unmapped, if it surely was.
    pub fn end_of(&self, life: Option<Life>) -> Option<Span> {
        let entry = &self.entries[life?.0];
        entry.ended.filter(|_| !entry.uncertain)
    }
}
