//! Asking an object about itself.

use super::lifetimes::{object, pick_object};
use crate::action::{Action, Id, Knob, Proposal, only_if, proposal};
use crate::dice::Dice;
use crate::handles::{Class, Fact};
use crate::schedule::State;
use crate::script::Call;
use crate::world::World;

#[derive(Clone)]
struct Inspect {
    object: Id,
    query: &'static str,
}

pub fn inspect(dice: &mut Dice, world: &World) -> Proposal {
    let object = pick_object(dice, world)?;
    proposal(Inspect { object, query: dice.pick(facts(object, world))?.query })
}

fn facts(id: Id, world: &World) -> Vec<Fact> {
    let mut facts = world.handles.get(id).map(|handle| handle.facts.clone()).unwrap_or_default();
    facts.extend(world.programs.get(&id).map(|program| program.facts()).unwrap_or_default());
    facts.extend(world.kernels.get(&id).map(|kernel| kernel.local_memory()));
    facts.extend(of_event(id, world).unwrap_or_default());
    facts.extend(map_count(id, world));
    facts
}

fn of_event(id: Id, world: &World) -> Option<Vec<Fact>> {
    let command = world.schedule.get(id)?;
    let mut facts = Vec::new();
    if !command.type_name.is_empty() {
        facts.push(Fact::equal("command_type", format!("CL_COMMAND_{}", command.type_name)));
    }
    let queue = command.queue.and_then(|queue| world.handles.name(queue, Class::Queue));
    facts.extend(queue.map(|queue| Fact::equal("command_queue", queue)));
    if command.state == State::Complete {
        facts.push(Fact::equal("command_execution_status", "CL_COMPLETE"));
        // A marker does no work, so it need have no times.
        if command.queue.is_some_and(|queue| world.schedule.queue(queue).is_profiled) && !command.touches.is_empty() {
            let times = ["queued", "submit", "start", "end"];
            let ordered = times.windows(2).map(|pair| format!("$.command_{} <= $.command_{}", pair[0], pair[1]));
            facts.push(Fact::new("times", Vec::from_iter(ordered).join(" && ")));
        }
    } else if world.schedule.is_held(id) {
        facts.push(Fact::new("command_execution_status", "$.command_execution_status > CL_COMPLETE"));
    }
    Some(facts)
}

/// Known only where no other object shares the bytes, and no command that uses them is under way.
fn map_count(id: Id, world: &World) -> Option<Fact> {
    world.handles.name(id, Class::Memory)?;
    let is_alone = world.memories.all().all(|memory| (memory.id == id) == (memory.store == id));
    let busy = world.schedule.find(|it| it.state < State::Complete && it.touches.iter().any(|touch| touch.store == id));
    let count = world.mappings.values().filter(|mapping| mapping.memory.id == id).count();
    (is_alone && busy.is_empty()).then(|| Fact::equal("map_count", count))
}

impl Action for Inspect {
    fn play(&self, _: Id, world: &mut World) -> Option<()> {
        let fact = facts(self.object, world).into_iter().find(|fact| fact.query == self.query)?;
        let (name, class) = object(self.object, world)?;
        world.script.note(format!("{class:?}.{}", self.query).to_lowercase());
        world.script.check(fact.about(&name));
        Some(())
    }

    fn knobs(&mut self) -> Vec<Knob<'_>> {
        vec![Knob::Object(&mut self.object)]
    }
}

/// Asks how a kernel's parameter was declared.
#[derive(Clone)]
struct Describe {
    kernel: Id,
    index: u64,
    query: &'static str,
}

pub fn describe(dice: &mut Dice, world: &World) -> Proposal {
    let kernel = dice.pick(world.handles.of(Class::Kernel))?;
    let query = dice.pick(["NAME", "ADDRESS_QUALIFIER", "ACCESS_QUALIFIER", "TYPE_QUALIFIER"])?;
    proposal(Describe { kernel, index: dice.below(world.kernels[&kernel].arguments.len()), query })
}

impl Describe {
    fn answer(&self, declaration: &str) -> Option<String> {
        let words = Vec::from_iter(declaration.split([' ', '*']));
        let qualifier = |all: &[&'static str], otherwise| {
            all.iter().copied().find(|it| words.contains(it)).unwrap_or(otherwise).to_uppercase()
        };
        Some(match self.query {
            "NAME" => format!("\"{}\"", words.last()?),
            // OpenCL C 1.2 does not say which address space an image is in.
            "ADDRESS_QUALIFIER" if declaration.contains("image") => return None,
            "ADDRESS_QUALIFIER" => {
                format!("CL_KERNEL_ARG_ADDRESS_{}", qualifier(&["global", "constant", "local"], "private"))
            }
            "ACCESS_QUALIFIER" => format!("CL_KERNEL_ARG_ACCESS_{}", qualifier(&["read_only", "write_only"], "none")),
            _ if words.contains(&"constant") => "CL_KERNEL_ARG_TYPE_CONST".into(),
            _ => format!("CL_KERNEL_ARG_TYPE_{}", qualifier(&["const"], "none")),
        })
    }
}

impl Action for Describe {
    fn play(&self, _: Id, world: &mut World) -> Option<()> {
        let (name, kernel) = (world.handles.name(self.kernel, Class::Kernel)?, &world.kernels[&self.kernel]);
        only_if(kernel.describes_arguments)?;
        let expected = self.answer(kernel.body.parameters().get(self.index as usize)?)?;
        let (answer, query) = (world.script.name("answer"), format!("CL_KERNEL_ARG_{}", self.query));
        let call = Call::new("clGetKernelArgInfo").giving(&answer).with(name).with(self.index).with(&query);
        world.script.call(call.noting(true, &query));
        world.script.check(format!("{answer} == {expected}"));
        Some(())
    }

    fn knobs(&mut self) -> Vec<Knob<'_>> {
        vec![Knob::Number(&mut self.index), Knob::Object(&mut self.kernel)]
    }
}
