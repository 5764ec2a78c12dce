//! The references that a case holds, so that clt touches nothing dead and teardown releases the rest.

use std::sync::{Arc, Mutex};

use clt_api::Effect;
use clt_driver::{Word, lock};
use clt_syntax::Span;

/// Handles cannot stand for a holding, since drivers reuse addresses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct HoldingId(usize);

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

#[derive(Clone, Debug)]
pub struct Holding {
    pub held: Held,
    pub raw: Word,
    pub references: usize,
    /// A user event with no status yet.
    pub is_open: bool,
    /// A user event whose status is an error.
    pub has_failed: bool,
    /// An event in the wait list of some command.
    pub is_awaited: bool,
    /// A queue that only kernels can use.
    pub is_on_device: bool,
    /// SVM: how many times the steps have it mapped.
    pub mappings: usize,
    /// What it was made from or in.
    parent: Option<HoldingId>,
    /// The step that gave up the last reference.
    ended: Option<Span>,
    /// A step that may or may not have run changed the count, or others hold references too.
    is_uncertain: bool,
}

impl Holding {
    pub fn new(held: Held, raw: Word, parent: Option<HoldingId>) -> Self {
        let [is_open, has_failed, is_awaited, is_on_device, is_uncertain] = [false; 5];
        Self {
            held,
            raw,
            references: 1,
            is_open,
            has_failed,
            is_awaited,
            is_on_device,
            mappings: 0,
            parent,
            ended: None,
            is_uncertain,
        }
    }

    pub fn is_handle(&self, kind: &str) -> bool {
        matches!(&self.held, Held::Handle(held) if &**held == kind)
    }

    pub fn is_host_queue(&self) -> bool {
        self.is_handle("cl_command_queue") && !self.is_on_device
    }
}

#[derive(Default)]
pub struct Ledger {
    holdings: Mutex<Vec<Holding>>,
    /// The user events that hold up a queue, each with that queue and the call that made it wait.
    gates: Mutex<Vec<(HoldingId, Word, Span)>>,
}

impl Ledger {
    pub fn hold(&self, holding: Holding) -> HoldingId {
        let mut holdings = lock(&self.holdings);
        holdings.push(holding);
        HoldingId(holdings.len() - 1)
    }

    /// A reference to something that a query gave, which outlives its release.
    pub fn hold_borrowed(&self, kind: Arc<str>, raw: Word) {
        self.hold(Holding { is_uncertain: true, ..Holding::new(Held::Handle(kind), raw, None) });
    }

    pub fn get(&self, id: HoldingId) -> Holding {
        lock(&self.holdings)[id.0].clone()
    }

    /// Oldest first.
    pub fn all(&self) -> Vec<Holding> {
        lock(&self.holdings).clone()
    }

    /// Without the oldest so many.
    pub fn since(&self, count: usize) -> Vec<Holding> {
        lock(&self.holdings)[count..].to_vec()
    }

    /// The same as their ids.
    pub fn ids_since(&self, count: usize) -> impl ExactSizeIterator<Item = HoldingId> + use<> {
        (count..lock(&self.holdings).len()).map(HoldingId)
    }

    /// The memory that a sub-buffer is a part of; for other memory, itself.
    pub fn whole_memory(&self, id: HoldingId) -> HoldingId {
        let holdings = lock(&self.holdings);
        let whole = |id: &HoldingId| holdings[id.0].parent.filter(|parent| holdings[parent.0].is_handle("cl_mem"));
        std::iter::successors(Some(id), whole).last().unwrap_or(id)
    }

    /// The count of each holding, oldest first.
    pub fn references(&self) -> Vec<usize> {
        lock(&self.holdings).iter().map(|holding| holding.references).collect()
    }

    /// The newest that holds this handle or pointer.
    pub fn find(&self, raw: Word) -> Option<HoldingId> {
        lock(&self.holdings).iter().rposition(|it| raw != 0 && it.raw == raw && it.references > 0).map(HoldingId)
    }

    /// The holding itself or the nearest that it comes from, of this type.
    pub fn ancestor(&self, id: Option<HoldingId>, kind: &str) -> Option<HoldingId> {
        let holdings = lock(&self.holdings);
        std::iter::successors(id, |id| holdings[id.0].parent).find(|id| holdings[id.0].is_handle(kind))
    }

    /// Where it was released or unmapped, if it surely was.
    pub fn end_of(&self, id: Option<HoldingId>) -> Option<Span> {
        let holding = &lock(&self.holdings)[id?.0];
        holding.ended.filter(|_| !holding.is_uncertain)
    }

    /// By a command of this queue.
    pub fn note_awaited(&self, id: HoldingId, queue: Word, span: Span) {
        lock(&self.holdings)[id.0].is_awaited = true;
        let gate = self.get(id).is_open.then_some((id, queue, span));
        lock(&self.gates).extend(gate);
    }

    pub fn note_failure(&self, id: HoldingId) {
        lock(&self.holdings)[id.0].has_failed = true;
    }

    /// Where a command of this queue was made to wait for a user event that has no status yet.
    pub fn open_gate(&self, queue: Word) -> Option<Span> {
        let mut gates = lock(&self.gates);
        gates.retain(|(event, ..)| self.get(*event).is_open);
        gates.iter().find(|(event, of, _)| *of == queue && !self.get(*event).is_uncertain).map(|(.., span)| *span)
    }

    /// What the call at `span` did to its subject, or may have done.
    pub fn apply(&self, id: HoldingId, effect: Effect, is_certain: bool, span: Span) {
        let holding = &mut lock(&self.holdings)[id.0];
        holding.is_uncertain |= !is_certain;
        match effect {
            Effect::CompletesUserEvent => holding.is_open = false,
            Effect::MapsSvm => holding.mappings += 1,
            Effect::UnmapsSvm => holding.mappings = holding.mappings.saturating_sub(1),
            Effect::Retains => (holding.references, holding.ended) = (holding.references + 1, None),
            _ => {
                holding.references = holding.references.saturating_sub(1);
                holding.ended = holding.ended.or((holding.references == 0).then_some(span));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Effect, Held, Holding, Ledger, Span};

    #[test]
    fn only_the_last_certain_release_ends_a_holding_and_its_address_may_come_again() {
        let (ledger, span) = (Ledger::default(), Span::default());
        let context = ledger.hold(Holding::new(Held::Handle("cl_context".into()), 8, None));
        let [first, second] =
            [16, 24].map(|raw| ledger.hold(Holding::new(Held::Handle("cl_mem".into()), raw, Some(context))));
        for (effect, end) in [(Effect::Retains, None), (Effect::Releases, None), (Effect::Releases, Some(span))] {
            ledger.apply(first, effect, true, span);
            assert_eq!(ledger.end_of(Some(first)), end);
        }
        ledger.apply(second, Effect::Releases, false, span);
        assert_eq!((ledger.end_of(Some(second)), ledger.find(16)), (None, None));
        assert_eq!(ledger.ancestor(Some(first), "cl_context"), Some(context));
    }
}
