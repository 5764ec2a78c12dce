//! The model of all objects, and the one way in which a command is enqueued and seen to end.

use std::collections::BTreeMap;

use crate::action::{Action, CONTEXT, Id, Knob, QUEUE, only_if};
use crate::actions::{Kernel, Mapping, Program, Sampler};
use crate::dice::Dice;
use crate::handles::{Class, Fact, Handles};
use crate::memory::{Kind, Memories, Memory, Touch};
use crate::schedule::{Command, Queue, Schedule, State};
use crate::script::{Call, Script, list};

/// Where a command goes, and what it waits for besides the commands that it would race with.
#[derive(Clone)]
pub struct Order {
    pub queue: Id,
    pub waits: Vec<Id>,
}

impl Order {
    pub const PLAIN: Self = Self { queue: QUEUE, waits: Vec::new() };

    pub fn propose(dice: &mut Dice, world: &World) -> Self {
        let queue = dice.pick(world.handles.of(Class::Queue)).unwrap_or(QUEUE);
        let mut waits = Vec::from_iter((0..dice.seldom(6, 3)).filter_map(|_| dice.pick(world.events())));
        waits.extend(dice.pick(world.schedule.gates()).filter(|_| !dice.one_in(3)));
        Self { queue, waits }
    }

    pub fn knobs(&mut self) -> Vec<Knob<'_>> {
        vec![Knob::Object(&mut self.queue), Knob::Objects(&mut self.waits)]
    }
}

/// What the host must see once a command is over.
#[derive(Clone)]
pub enum Sight {
    Data(Vec<(String, String)>),
    Check(String),
    /// The callback has come once, and these conditions hold.
    Callback(String, Vec<String>),
}

#[derive(Clone, Default)]
pub struct World {
    pub script: Script,
    pub handles: Handles,
    pub schedule: Schedule,
    pub memories: Memories,
    pub mappings: BTreeMap<Id, Mapping>,
    pub samplers: BTreeMap<Id, Sampler>,
    pub programs: BTreeMap<Id, Program>,
    pub kernels: BTreeMap<Id, Kernel>,
    pub is_unoptimised: bool,
    awaited: Vec<(Id, Sight)>,
}

impl World {
    pub fn new(is_unoptimised: bool) -> Self {
        let mut world = Self { is_unoptimised, ..Self::default() };
        world.script.require("opencl >= 1.2");
        let facts = vec![Fact::equal("num_devices", 1), Fact::equal("devices", "[device]")];
        world.handles.add(CONTEXT, Class::Context, "context", facts);
        world.handles.add(QUEUE, Class::Queue, "queue", vec![Fact::equal("context", "context")]);
        world.schedule.add_queue(QUEUE, Queue::default());
        world
    }

    /// `None` if the action is not valid here.
    pub fn after(&self, id: Id, action: &dyn Action) -> Option<Self> {
        let mut next = self.clone();
        action.play(id, &mut next).map(|()| next)
    }

    /// `None` unless the host still holds it.
    pub fn memory(&self, id: Id) -> Option<Memory> {
        self.handles.get(id).and(self.memories.get(id)).cloned()
    }

    pub fn live_memories(&self) -> impl Iterator<Item = &Memory> {
        self.memories.all().filter(|memory| self.handles.get(memory.id).is_some())
    }

    pub fn pick_memory(&self, dice: &mut Dice, is_fit: impl Fn(&Memory) -> bool) -> Option<&Memory> {
        dice.pick(self.live_memories().filter(|memory| is_fit(memory)))
    }

    pub fn add_memory(&mut self, memory: Memory, facts: Vec<Fact>) {
        let class = if memory.kind == Kind::Svm { Class::Svm } else { Class::Memory };
        self.handles.add(memory.id, class, &memory.name, facts);
        self.memories.add(memory);
    }

    /// The commands and user events whose events can still be used.
    pub fn events(&self) -> Vec<Id> {
        let mut events = self.schedule.find(|command| command.state != State::Failed);
        events.retain(|&id| !self.handles.is_released(id));
        events
    }

    /// The name of a command's event. The call asks for one only if something comes to use it.
    pub fn event(&mut self, id: Id) -> Option<String> {
        let step = self.schedule.get(id)?.step;
        if self.handles.get(id).is_none() && !self.handles.is_released(id) {
            let name = self.script.name("event");
            self.script.bind(step, "event", &name);
            self.handles.add(id, Class::Event, &name, vec![Fact::equal("context", "context")]);
        }
        self.handles.name(id, Class::Event)
    }

    /// Enqueues a command that uses memory, which no mapping may forbid.
    pub fn enqueue(
        &mut self,
        id: Id,
        order: &Order,
        call: Call,
        kind: &'static str,
        touches: Vec<Touch>,
    ) -> Option<()> {
        only_if(touches.iter().all(|touch| self.mappings.values().all(|mapping| mapping.allows(touch))))?;
        self.submit(id, order, call, Command { type_name: kind, touches, ..Command::default() })
    }

    /// `call` lacks the queue and the wait list.
    pub fn submit(&mut self, id: Id, order: &Order, call: Call, command: Command) -> Option<()> {
        let queue = self.handles.name(order.queue, Class::Queue)?;
        only_if(order.waits.iter().all(|wait| self.events().contains(wait)))?;
        let follows_all = order.waits.is_empty() && ["MARKER", "BARRIER"].contains(&command.type_name);
        let command = Command { queue: Some(order.queue), ..command };
        let mut waits = self.schedule.clone().add(id, command.clone(), &order.waits, follows_all);
        waits.extend(&order.waits);
        let names = waits.iter().map(|&wait| self.event(wait)).collect::<Option<Vec<_>>>()?;
        for &wait in &waits {
            // An event may be used in another queue only after its own queue has been flushed.
            let Command { queue, state, .. } = *self.schedule.get(wait)?;
            if let Some(other) = queue.filter(|&other| other != order.queue && state == State::Enqueued) {
                self.flush(other)?;
            }
        }
        self.script.note_if(!waits.is_empty(), "wait list");
        let call = if waits.is_empty() { call } else { call.named("event_wait_list", list(names)) };
        let step = self.script.call(call.first(queue));
        self.schedule.add(id, Command { step, ..command }, &waits, follows_all);
        Some(())
    }

    pub fn flush(&mut self, queue: Id) -> Option<()> {
        self.script.call(Call::new("clFlush").with(self.handles.name(queue, Class::Queue)?));
        self.schedule.flush(queue);
        Some(())
    }

    pub fn wait_for(&mut self, ids: &[Id]) -> Option<()> {
        only_if(!ids.is_empty() && ids.iter().all(|id| self.events().contains(id)))?;
        let names = ids.iter().map(|&id| self.event(id)).collect::<Option<Vec<_>>>()?;
        self.script
            .call(Call::new("clWaitForEvents").named("event_list", list(names)).noting(ids.len() > 1, "of several"));
        self.block_on(ids, State::Complete)
    }

    /// The last call returned only when these commands had come so far.
    pub fn block_on(&mut self, ids: &[Id], state: State) -> Option<()> {
        only_if(ids.iter().all(|&id| !self.schedule.may_be_held(id)))?;
        ids.iter().for_each(|&id| self.schedule.reach(id, state));
        self.look();
        Some(())
    }

    pub fn when_over(&mut self, id: Id, sight: Sight) {
        self.awaited.push((id, sight));
    }

    /// Judges what has come due.
    pub fn look(&mut self) {
        let is_due = |(id, sight): &mut (Id, Sight)| {
            let needed = if matches!(sight, Sight::Callback(..)) { State::Complete } else { State::Delivered };
            self.schedule.get(*id).is_some_and(|command| command.state >= needed)
        };
        let mut due = Vec::from_iter(self.awaited.extract_if(.., is_due));
        // Waiting for a callback would give late data the time to arrive.
        due.sort_by_key(|(_, sight)| matches!(sight, Sight::Callback(..)));
        for (_, sight) in due {
            match sight {
                Sight::Data(entries) => self.script.expect(entries),
                Sight::Check(condition) => self.script.check(condition),
                Sight::Callback(name, conditions) => {
                    self.script.wait(format!("{name}.count > 0"));
                    self.script.check(format!("{name}.count == 1"));
                    conditions.into_iter().for_each(|condition| self.script.check(condition));
                }
            }
        }
    }
}
