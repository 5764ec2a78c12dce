//! Retaining, releasing and freeing, also while commands still use the object.

use crate::action::{Action, CONTEXT, Id, Knob, Proposal, QUEUE, only_if, proposal};
use crate::dice::Dice;
use crate::handles::Class;
use crate::memory::{Kind, Memory};
use crate::schedule::{Command, State};
use crate::script::Call;
use crate::world::{Order, Sight, World};

/// Events are many, so the class is chosen first.
pub fn pick_object(dice: &mut Dice, world: &World) -> Option<Id> {
    let class = dice.pick(world.handles.live().filter_map(|id| Some(world.handles.get(id)?.class)))?;
    if class == Class::Event || dice.one_in(6) { dice.pick(world.events()) } else { dice.pick(world.handles.of(class)) }
}

/// The name and class of an object, which may be an event that nothing has used yet.
pub fn object(id: Id, world: &mut World) -> Option<(String, Class)> {
    world.event(id);
    world.handles.get(id).map(|handle| (handle.name.clone(), handle.class))
}

#[derive(Clone)]
struct Retain {
    object: Id,
    /// It is released again at once.
    is_brief: bool,
}

pub fn retain(dice: &mut Dice, world: &World) -> Proposal {
    proposal(Retain { object: pick_object(dice, world)?, is_brief: dice.one_in(2) })
}

impl Action for Retain {
    fn play(&self, id: Id, world: &mut World) -> Option<()> {
        let (name, class) = object(self.object, world)?;
        world.script.call(Call::new(class.counters()?[0]).with(name));
        world.handles.count(self.object, 1)?;
        if self.is_brief { Release(self.object).play(id, world) } else { Some(()) }
    }

    fn knobs(&mut self) -> Vec<Knob<'_>> {
        vec![Knob::Flag(&mut self.is_brief), Knob::Object(&mut self.object)]
    }
}

#[derive(Clone)]
struct Release(Id);

pub fn release(dice: &mut Dice, world: &World) -> Proposal {
    proposal(Release(pick_object(dice, world)?))
}

/// Whether the host holds it, or something made from it.
fn is_needed(memory: &Memory, world: &World) -> bool {
    let mut children = world.memories.all().filter(|child| child.parent == Some(memory.id));
    world.handles.get(memory.id).is_some() || children.any(|child| is_needed(child, world))
}

impl Action for Release {
    fn play(&self, _: Id, world: &mut World) -> Option<()> {
        let Self(id) = *self;
        let (name, class) = object(id, world)?;
        // While a user event holds commands back, OpenCL defines only the release of events.
        only_if(class == Class::Event || !world.schedule.holds_any())?;
        let is_last = world.handles.count(id, -1)? == 0;
        only_if(!is_last || (![CONTEXT, QUEUE].contains(&id) && !world.schedule.gates().contains(&id)))?;
        only_if(!is_last || world.mappings.values().all(|mapping| mapping.memory.id != id))?;
        // There must be a way left to wait for each command, and for a mapping by itself.
        only_if(!is_last || !world.mappings.contains_key(&id))?;
        let open = world.schedule.find(|command| command.state < State::Complete);
        let is_lost = |&command: &Id| {
            let queue = world.schedule.get(command).and_then(|command| command.queue);
            world.handles.is_released(command) && queue.is_some_and(|queue| world.handles.is_released(queue))
        };
        only_if(!open.iter().any(is_lost))?;
        let uses = |command: &Command| command.queue == Some(id) || command.touches.iter().any(|it| it.store == id);
        let is_busy = open.iter().any(|&own| own == id || world.schedule.get(own).is_some_and(uses));
        world.script.call(Call::new(class.counters()?[1]).with(name).noting(is_last && is_busy, "while in use"));
        if class == Class::Queue && is_last {
            world.schedule.flush(id);
        }
        let survivor = world.memories.get(id).filter(|memory| is_needed(memory, world));
        for callback in survivor.map(|memory| memory.destructors.clone()).unwrap_or_default() {
            world.script.check(format!("{callback}.count == 0"));
        }
        Some(())
    }

    fn knobs(&mut self) -> Vec<Knob<'_>> {
        vec![Knob::Object(&mut self.0)]
    }
}

#[derive(Clone)]
struct Destructor(Id);

pub fn destructor(dice: &mut Dice, world: &World) -> Proposal {
    proposal(Destructor(dice.pick(world.handles.of(Class::Memory))?))
}

impl Action for Destructor {
    fn play(&self, _: Id, world: &mut World) -> Option<()> {
        let (memory, name) = (world.handles.name(self.0, Class::Memory)?, world.script.name("destructor"));
        world.script.call(Call::new("clSetMemObjectDestructorCallback").with(memory).with(format!("&{name}")));
        world.script.check(format!("{name}.count == 0"));
        world.memories.add_destructor(self.0, name)
    }

    fn knobs(&mut self) -> Vec<Knob<'_>> {
        vec![Knob::Object(&mut self.0)]
    }
}

/// When all commands are over, what nothing needs any more must be destroyed, with the newest callback first.
pub fn await_destructors(world: &mut World) -> Option<()> {
    let doomed = world.memories.all().filter(|memory| !memory.destructors.is_empty() && !is_needed(memory, world));
    let doomed = Vec::from_iter(doomed.map(|memory| memory.destructors.clone()));
    // Some drivers let these keep a memory alive, and OpenCL does not say how soon it must go.
    let keepers = world.handles.of(Class::Event).chain(world.handles.of(Class::Kernel));
    for id in Vec::from_iter(keepers.filter(|_| !doomed.is_empty())) {
        while world.handles.get(id).is_some() {
            Release(id).play(id, world)?;
        }
    }
    for callbacks in doomed {
        world.script.wait(Vec::from_iter(callbacks.iter().map(|name| format!("{name}.count > 0"))).join(" && "));
        callbacks.iter().for_each(|name| world.script.check(format!("{name}.count == 1")));
        callbacks.windows(2).for_each(|pair| world.script.check(format!("{}.order < {}.order", pair[1], pair[0])));
    }
    Some(())
}

/// Frees shared memory.
#[derive(Clone)]
struct Free {
    order: Order,
    memory: Id,
    is_enqueued: bool,
    has_callback: bool,
}

pub fn free(dice: &mut Dice, world: &World) -> Proposal {
    let (memory, order) = (dice.pick(world.handles.of(Class::Svm))?, Order::propose(dice, world));
    proposal(Free { order, memory, is_enqueued: !dice.one_in(3), has_callback: dice.one_in(2) })
}

impl Action for Free {
    fn play(&self, id: Id, world: &mut World) -> Option<()> {
        let memory = world.memory(self.memory).filter(|memory| memory.kind == Kind::Svm)?;
        only_if(world.mappings.values().all(|mapping| mapping.memory.id != memory.id))?;
        world.handles.count(memory.id, -1)?;
        if !self.is_enqueued {
            let uses = |command: &Command| command.touches.iter().any(|touch| touch.store == memory.id);
            let users = world.schedule.find(|command| command.state < State::Complete && uses(command));
            only_if(users.is_empty() && !world.schedule.holds_any())?;
            world.script.call(Call::new("clSVMFree").with("context").with(&memory.name));
            return Some(());
        }
        let callback = self.has_callback.then(|| world.script.name("freeing"));
        let call = Call::new("clEnqueueSVMFree").named("svm_pointers", format!("[{}]", memory.name));
        let call = call.optional("pfn_free_func", callback.as_ref().map(|name| format!("&{name}")));
        if let Some(name) = callback {
            world.when_over(id, Sight::Callback(name.clone(), vec![format!("{name}.pointers == [{}]", memory.name)]));
        }
        world.enqueue(id, &self.order, call, "SVM_FREE", vec![memory.touch(true)])
    }

    fn knobs(&mut self) -> Vec<Knob<'_>> {
        let Self { order, memory, is_enqueued, has_callback } = self;
        order
            .knobs()
            .into_iter()
            .chain([Knob::Flag(has_callback), Knob::Flag(is_enqueued), Knob::Object(memory)])
            .collect()
    }
}
