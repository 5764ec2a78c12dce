//! Queues, user events, markers, callbacks and the calls that wait.

use crate::abilities::{NATIVE_KERNELS, OPENCL_2, OUT_OF_ORDER};
use crate::action::{Action, Id, Knob, Proposal, only_if, proposal};
use crate::dice::Dice;
use crate::handles::{Class, Fact};
use crate::memory::Touch;
use crate::schedule::{Command, Queue, State};
use crate::script::{Call, joined};
use crate::world::{Order, Sight, World};

#[derive(Clone)]
struct NewQueue {
    queue: Queue,
    has_list: bool,
}

pub fn queue(dice: &mut Dice, _: &World) -> Proposal {
    let queue = Queue { is_out_of_order: dice.one_in(2), is_profiled: dice.one_in(3) };
    proposal(NewQueue { queue, has_list: dice.one_in(3) })
}

impl Action for NewQueue {
    fn play(&self, id: Id, world: &mut World) -> Option<()> {
        let flags = [
            if self.queue.is_out_of_order { "CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE" } else { "" },
            if self.queue.is_profiled { "CL_QUEUE_PROFILING_ENABLE" } else { "" },
        ];
        let (name, properties) = (world.script.name("queue"), joined(&flags).unwrap_or("0".into()));
        if self.queue.is_out_of_order {
            world.script.require(OUT_OF_ORDER);
        }
        let call = if self.has_list {
            world.script.require(OPENCL_2);
            Call::new("clCreateCommandQueueWithProperties")
                .named("properties", format!("[CL_QUEUE_PROPERTIES, {properties}]"))
        } else {
            Call::new("clCreateCommandQueue").plain().named("properties", &properties)
        };
        world.script.call(call.giving(&name));
        world.script.note("another queue");
        flags.into_iter().for_each(|flag| world.script.note_if(!flag.is_empty(), flag));
        let facts = vec![Fact::equal("properties", format!("({properties})")), Fact::equal("device", "device")];
        world.handles.add(id, Class::Queue, &name, facts);
        world.schedule.add_queue(id, self.queue);
        Some(())
    }

    fn knobs(&mut self) -> Vec<Knob<'_>> {
        [&mut self.has_list, &mut self.queue.is_profiled, &mut self.queue.is_out_of_order].map(Knob::Flag).into()
    }
}

#[derive(Clone)]
struct Gate;

pub fn gate(_: &mut Dice, world: &World) -> Proposal {
    proposal(Gate).filter(|_| world.schedule.gates().len() < 2)
}

impl Action for Gate {
    fn play(&self, id: Id, world: &mut World) -> Option<()> {
        let name = world.script.name("gate");
        world.script.call(Call::new("clCreateUserEvent").giving(&name));
        world.handles.add(id, Class::Event, &name, vec![Fact::equal("command_queue", "NULL")]);
        world.schedule.add(id, Command { type_name: "USER", ..Command::default() }, &[], false);
        Some(())
    }

    fn knobs(&mut self) -> Vec<Knob<'_>> {
        Vec::new()
    }
}

/// Sets a user event.
#[derive(Clone)]
struct Open {
    gate: Id,
    /// Commands that must not have run by then.
    watched: Vec<Id>,
    /// They are first flushed, and given the time to run too early.
    flushes: bool,
    pauses: bool,
    checks: bool,
    fails: bool,
}

pub fn open(dice: &mut Dice, world: &World) -> Proposal {
    let gate = dice.pick(world.schedule.gates())?;
    let mut watched = world.schedule.find(|command| command.after.contains(&gate));
    let fails = watched.is_empty() && dice.one_in(3);
    watched.retain(|&id| !world.handles.is_released(id) && !dice.one_in(4));
    proposal(Open { gate, watched, flushes: !dice.one_in(4), pauses: !dice.one_in(3), checks: true, fails })
}

pub fn open_all(world: &mut World) -> Option<()> {
    let open = |gate| Open { gate, watched: Vec::new(), flushes: false, pauses: false, checks: false, fails: false };
    world.schedule.gates().into_iter().try_for_each(|gate| open(gate).play(gate, world))
}

/// Gives the name of a buffer that nothing else uses.
fn spare_buffer(world: &mut World) -> String {
    let spare = world.script.name("spare");
    world.script.call(Call::new("clCreateBuffer").plain().giving(&spare).named("size", 4));
    spare
}

/// Lets a command of another queue come and go.
fn pause(world: &mut World) {
    let (side, spare) = (world.script.name("side"), spare_buffer(world));
    world.script.note("a pause");
    world.script.call(Call::new("clCreateCommandQueue").plain().giving(&side));
    world.script.call(Call::new("clEnqueueFillBuffer").plain().with(&side).with(spare).with("int(0)"));
    world.script.call(Call::new("clFinish").plain().with(side));
}

/// A command without features. Reduction tries it for each other, since many faults need just some command.
#[derive(Clone)]
struct StandIn(Order);

/// For the command with this id, in its queue and behind its user events.
pub fn stand_in(id: Id, world: &World) -> Proposal {
    let command = world.schedule.get(id)?;
    let waits = world.schedule.gates().into_iter().filter(|gate| command.after.contains(gate)).collect();
    proposal(StandIn(Order { queue: command.queue?, waits }))
}

impl Action for StandIn {
    fn play(&self, id: Id, world: &mut World) -> Option<()> {
        let call = Call::new("clEnqueueFillBuffer").plain().with(spare_buffer(world)).with("int(0)");
        // The id stands for the spare buffer's bytes too.
        world.enqueue(id, &self.0, call, "FILL_BUFFER", vec![Touch { store: id, range: 0..4, writes: true }])
    }

    fn knobs(&mut self) -> Vec<Knob<'_>> {
        self.0.knobs()
    }
}

impl Action for Open {
    fn play(&self, _: Id, world: &mut World) -> Option<()> {
        only_if(world.schedule.gates().contains(&self.gate))?;
        let waiting = world.schedule.find(|command| command.after.contains(&self.gate));
        let watched = Vec::from_iter(self.watched.iter().copied().filter(|id| waiting.contains(id)));
        for &id in watched.iter().filter(|_| self.flushes) {
            if let Command { queue: Some(queue), state: State::Enqueued, .. } = *world.schedule.get(id)? {
                world.flush(queue)?;
            }
        }
        if self.pauses && !watched.is_empty() {
            pause(world);
        }
        for id in watched.into_iter().filter(|_| self.checks) {
            let event = world.event(id)?;
            world.script.note("the status of a held command");
            world.script.check(format!("{event}.command_execution_status > CL_COMPLETE"));
        }
        let name = world.event(self.gate)?;
        let call = Call::new("clSetUserEventStatus").plain().with(&name);
        if !self.fails {
            world.script.call(call.with("CL_COMPLETE"));
            world.schedule.reach(self.gate, State::Complete);
        } else {
            // Once a command is terminated, a driver may give up its whole context.
            only_if(waiting.is_empty())?;
            world.script.call(call.with(-5).noting(true, "to an error"));
            world.script.check(format!("{name}.command_execution_status == -5"));
            world.script.call(Call::new("clWaitForEvents").named("event_list", format!("[{name}]")));
            world.script.accept(&["CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST"]);
            world.schedule.reach(self.gate, State::Failed);
        }
        world.look();
        Some(())
    }

    fn knobs(&mut self) -> Vec<Knob<'_>> {
        let Self { gate, watched, flushes, pauses, checks, fails } = self;
        [pauses, flushes, checks, fails]
            .map(Knob::Flag)
            .into_iter()
            .chain([Knob::Objects(watched), Knob::Object(gate)])
            .collect()
    }
}

#[derive(Clone)]
struct Marker {
    order: Order,
    is_barrier: bool,
}

pub fn marker(dice: &mut Dice, world: &World) -> Proposal {
    proposal(Marker { order: Order::propose(dice, world), is_barrier: !dice.one_in(3) })
}

impl Action for Marker {
    fn play(&self, id: Id, world: &mut World) -> Option<()> {
        let (function, type_name) = match self.is_barrier {
            true => ("clEnqueueBarrierWithWaitList", "BARRIER"),
            false => ("clEnqueueMarkerWithWaitList", "MARKER"),
        };
        let command = Command { type_name, is_barrier: self.is_barrier, ..Command::default() };
        world.submit(id, &self.order, Call::new(function), command)
    }

    fn knobs(&mut self) -> Vec<Knob<'_>> {
        self.order.knobs().into_iter().chain([Knob::Flag(&mut self.is_barrier)]).collect()
    }
}

#[derive(Clone)]
struct NativeKernel(Order);

pub fn native_kernel(dice: &mut Dice, world: &World) -> Proposal {
    proposal(NativeKernel(Order::propose(dice, world)))
}

impl Action for NativeKernel {
    fn play(&self, id: Id, world: &mut World) -> Option<()> {
        world.script.require(NATIVE_KERNELS);
        let name = world.script.name("native");
        world.when_over(id, Sight::Check(format!("{name}.count == 1")));
        world.enqueue(id, &self.0, Call::new("clEnqueueNativeKernel").with(format!("&{name}")), "NATIVE_KERNEL", vec![])
    }

    fn knobs(&mut self) -> Vec<Knob<'_>> {
        self.0.knobs()
    }
}

#[derive(Clone)]
struct Drain {
    queue: Id,
    only_flushes: bool,
}

pub fn flush(dice: &mut Dice, world: &World) -> Proposal {
    proposal(Drain { queue: dice.pick(world.handles.of(Class::Queue))?, only_flushes: true })
}

pub fn finish(dice: &mut Dice, world: &World) -> Proposal {
    proposal(Drain { queue: dice.pick(world.handles.of(Class::Queue))?, only_flushes: false })
}

pub fn finish_all(world: &mut World) -> Option<()> {
    let open = |world: &World| world.schedule.find(|command| command.state < State::Complete);
    for queue in Vec::from_iter(world.handles.of(Class::Queue)) {
        if open(world).iter().any(|&id| world.schedule.get(id).is_some_and(|command| command.queue == Some(queue))) {
            Drain { queue, only_flushes: false }.play(queue, world)?;
        }
    }
    // Their queues have been released.
    let orphans = open(world);
    if orphans.is_empty() { Some(()) } else { world.wait_for(&orphans) }
}

impl Action for Drain {
    fn play(&self, _: Id, world: &mut World) -> Option<()> {
        if self.only_flushes {
            return world.flush(self.queue);
        }
        world.script.call(Call::new("clFinish").with(world.handles.name(self.queue, Class::Queue)?));
        world.block_on(&world.schedule.find(|command| command.queue == Some(self.queue)), State::Complete)
    }

    fn knobs(&mut self) -> Vec<Knob<'_>> {
        vec![Knob::Object(&mut self.queue)]
    }
}

#[derive(Clone)]
struct Wait(Vec<Id>);

pub fn wait(dice: &mut Dice, world: &World) -> Proposal {
    let mut events = world.events();
    let recent = events.split_off(events.len().saturating_sub(6));
    proposal(Wait(recent.into_iter().filter(|_| dice.one_in(2)).collect()))
}

impl Action for Wait {
    fn play(&self, _: Id, world: &mut World) -> Option<()> {
        world.wait_for(&self.0)?;
        for &id in &self.0 {
            let event = world.event(id)?;
            world.script.check(format!("{event}.command_execution_status == CL_COMPLETE"));
        }
        Some(())
    }

    fn knobs(&mut self) -> Vec<Knob<'_>> {
        vec![Knob::Objects(&mut self.0)]
    }
}

const STATUSES: [&str; 3] = ["CL_COMPLETE", "CL_SUBMITTED", "CL_RUNNING"];

#[derive(Clone)]
struct Callback {
    event: Id,
    status: u64,
}

pub fn callback(dice: &mut Dice, world: &World) -> Proposal {
    proposal(Callback { event: dice.pick(world.events().into_iter().rev().take(3))?, status: dice.seldom(2, 2) })
}

impl Action for Callback {
    fn play(&self, _: Id, world: &mut World) -> Option<()> {
        let Command { queue, state, .. } = *world.schedule.get(self.event)?;
        // A user event is never running, and one that fails is never submitted.
        only_if(state != State::Failed && (queue.is_some() || self.status == 0))?;
        let (event, name) = (world.event(self.event)?, world.script.name("callback"));
        let status = STATUSES[self.status as usize];
        let call = Call::new("clSetEventCallback").with(&event).with(status).with(format!("&{name}"));
        world.script.call(call.noting(self.status > 0, status).noting(state >= State::Delivered, "when it is over"));
        if self.status == 0 && world.schedule.is_held(self.event) {
            world.script.check(format!("{name}.count == 0"));
        }
        let mut conditions = vec![format!("{name}.object == {event}")];
        conditions.extend(queue.map(|_| format!("{name}.status == {status}")));
        world.when_over(self.event, Sight::Callback(name, conditions));
        world.look();
        Some(())
    }

    fn knobs(&mut self) -> Vec<Knob<'_>> {
        vec![Knob::Number(&mut self.status), Knob::Object(&mut self.event)]
    }
}
