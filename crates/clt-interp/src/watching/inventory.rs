//! The memory and the queues that a case has at this moment.

use std::collections::{BTreeMap, HashSet};

use clt_driver::Word;
use clt_eval::{Object, Result, Value};
use clt_syntax::Span;

use crate::frame::Frame;
use crate::limits;
use crate::objects::{Held, HoldingId, Kind, Resource};

#[derive(Clone)]
pub(super) struct Tracked {
    /// The same in every run of the case.
    pub key: String,
    pub name: String,
    pub object: Object,
    /// Why it cannot be read now.
    pub obstacle: Option<String>,
}

#[derive(Default)]
pub(super) struct Inventory {
    memory: BTreeMap<String, Tracked>,
    /// How many of the ledger's holdings have been sorted into the lists below.
    sorted: usize,
    queues: Vec<HoldingId>,
    user_events: Vec<HoldingId>,
    mappings: Vec<HoldingId>,
}

impl Inventory {
    pub fn add(&mut self, memory: Tracked) {
        self.memory.insert(memory.key.clone(), memory);
    }

    pub fn add_declared(&mut self, frame: &Frame) {
        for name in frame.case().memory.iter().map(|memory| &memory.name.name) {
            if let Some((Value::Object(object), _)) = frame.run().defined.get(name) {
                self.add(Tracked { key: name.to_string(), name: name.to_string(), object, obstacle: None });
            }
        }
    }

    /// Costs only as much as is alive or new, however long the case.
    fn update(&mut self, frame: &Frame) {
        let ledger = &frame.objects().ledger;
        for id in ledger.ids_since(self.sorted) {
            self.sorted += 1;
            match ledger.get(id) {
                holding if holding.is_host_queue() => self.queues.push(id),
                holding if holding.is_open => self.user_events.push(id),
                holding if matches!(holding.held, Held::Mapping { .. }) => self.mappings.push(id),
                _ => {}
            }
        }
        self.queues.retain(|id| ledger.get(*id).references > 0);
        self.mappings.retain(|id| ledger.get(*id).references > 0);
        self.user_events.retain(|id| ledger.get(*id).is_open);
    }

    /// Whether some command waits for the steps to go on.
    pub fn is_gated(&mut self, frame: &Frame) -> bool {
        self.update(frame);
        self.user_events.iter().any(|id| frame.objects().ledger.get(*id).is_awaited)
    }

    /// Waits for every command.
    pub fn settle(&mut self, frame: &Frame, span: Span) -> Result<()> {
        self.update(frame);
        let Some(caller) = frame.caller() else { return Ok(()) };
        let own = self.queues.iter().map(|id| frame.objects().ledger.get(*id).raw);
        let queues = Vec::from_iter(own.chain(frame.run().target.shared_queue()));
        // One queue may wait for another.
        for function in ["clFlush", "clFinish"] {
            queues.iter().try_for_each(|queue| caller.demand(function, [(*queue).into()], span).map(drop))?;
        }
        Ok(())
    }

    /// All that is alive, host arrays included.
    pub fn memory(&mut self, frame: &Frame) -> Vec<Tracked> {
        self.update(frame);
        let (objects, ledger) = (frame.objects(), &frame.objects().ledger);
        self.memory.retain(|_, it| objects.get(it.object).holding.is_none_or(|id| ledger.get(id).references > 0));
        let mapped_handle = |id: &HoldingId| match ledger.get(*id).held {
            Held::Mapping { memory, .. } => Some(memory),
            _ => None,
        };
        let handles: HashSet<Word> = self.mappings.iter().filter_map(mapped_handle).collect();
        let whole = |resource: &Resource| resource.holding.map(|id| ledger.whole_memory(id));
        let resources = Vec::from_iter(self.memory.values().map(|it| objects.get(it.object)));
        let mapped: HashSet<_> =
            resources.iter().filter(|it| handles.contains(&it.raw)).filter_map(|it| whole(it)).collect();
        let obstacle = |resource: &Resource| match resource.view.as_ref().and_then(|view| view.size()) {
            None => Some("clt does not know its elements"),
            Some(size) if size > limits::CASE_MEMORY => Some("it is larger than clt can read"),
            _ if whole(resource).is_some_and(|whole| mapped.contains(&whole)) => {
                Some("it is mapped when clt looks at it")
            }
            _ => None,
        };
        let present = |(memory, resource): (&Tracked, &std::sync::Arc<Resource>)| Tracked {
            obstacle: memory.obstacle.clone().or_else(|| obstacle(resource).map(Into::into)),
            ..memory.clone()
        };
        self.memory.values().zip(&resources).map(present).collect()
    }
}

impl Tracked {
    /// Whether `other` is this memory, or a view of it.
    pub fn is(&self, frame: &Frame, other: &Resource) -> bool {
        let own = frame.objects().get(self.object);
        own.raw == other.raw && own.holding == other.holding
    }

    pub fn is_image(&self, frame: &Frame) -> bool {
        frame.objects().get(self.object).view.as_ref().is_some_and(|view| view.image.is_some())
    }

    /// Only a kernel that is given such memory is taken to reach it.
    pub fn is_on_host(&self, frame: &Frame) -> bool {
        matches!(frame.objects().get(self.object).kind, Kind::Host)
    }
}
