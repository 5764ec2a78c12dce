//! Which of a process's objects the case's own stand for, and which it declares.

use std::collections::{BTreeSet, HashMap};

use clt_record_layer::format::INLINE_BYTES;

use crate::data::Data;
use crate::follow::{Action, Argument, Story};
use crate::objects::{Id, Objects};

/// Declared buffers all exist from the start, so only a few small ones are.
const MOST_DECLARED: usize = 64;
const LARGEST_DECLARED: u64 = 16 << 20;

#[derive(Default)]
pub struct Cast<'a> {
    pub context: Option<Id>,
    /// The case's context stands for all.
    pub is_one_context: bool,
    /// Contexts and queues are made even if nothing uses them.
    pub keeps_idle: bool,
    pub queue: Option<Id>,
    pub program: Option<Id>,
    pub buffers: BTreeSet<Id>,
    /// Large data that several calls take. What a call takes stays in memory to the end, so it is declared once.
    pub repeated: HashMap<Data<'a>, usize>,
}

impl<'a> Cast<'a> {
    pub fn of(story: &Story<'a>) -> Self {
        let objects = &story.objects;
        let used = |kind| objects.ids().filter(move |id| objects[*id].handle_type == kind && objects[*id].is_used);
        let busiest = used("cl_command_queue")
            .max_by_key(|id| (objects.queue(*id).map(|it| it.commands), std::cmp::Reverse(*id)));
        let context = busiest.and_then(|queue| objects[queue].parent).or(used("cl_context").next());
        let is_given = |id: &Id| objects[*id].parent == context;
        let is_plain = |id: &Id| objects.queue(*id).is_some_and(|queue| queue.is_plain) && is_given(id);
        let queue = busiest.filter(is_plain).or(used("cl_command_queue").find(is_plain));

        let is_declarable = |id: &Id| {
            let memory = objects.memory(*id).filter(|_| objects[*id].handle_type == "cl_mem");
            memory.is_some_and(|it| it.initial.is_some() && it.size <= LARGEST_DECLARED) && is_given(id)
        };
        let mut buffers = BTreeSet::from_iter(objects.ids().filter(is_declarable));
        if buffers.len() > MOST_DECLARED {
            buffers.clear();
        }
        let mut cast =
            Self { context, queue, program: only_program(objects).filter(is_given), buffers, ..Self::default() };
        for action in &story.actions {
            let Action::Call(step) = action else { continue };
            // It must have happened in this way, and never be refused or cut short.
            if step.status != 0 || !step.has_returned {
                cast.program.take_if(|program| {
                    step.object(Some(0)) == Some(*program) && step.function.name.contains("Program")
                });
                step.made.inspect(|made| _ = cast.buffers.remove(made));
            }
            for (_, argument) in
                step.arguments.iter().filter(|_| !step.made.is_some_and(|it| cast.buffers.contains(&it)))
            {
                if let Argument::Data(data @ Data::Stored { length, .. }) = argument
                    && *length > 16 * INLINE_BYTES as u64
                {
                    *cast.repeated.entry(data.clone()).or_default() += 1;
                }
            }
        }
        cast.repeated.retain(|_, uses| *uses > 1);
        cast
    }

    pub fn given_name(&self, id: Id, objects: &Objects) -> Option<&'static str> {
        let context =
            if self.is_one_context && objects[id].handle_type == "cl_context" { Some(id) } else { self.context };
        let all = [(context, "context"), (self.queue, "queue"), (self.program, "program")];
        all.into_iter().find(|(given, _)| *given == Some(id)).map(|(_, name)| name)
    }
}

/// If there is just one, which is built once from source.
fn only_program(objects: &Objects) -> Option<Id> {
    let mut programs = objects.ids().filter_map(|id| Some((id, objects.program(id)?)));
    let (id, program) = programs.next().filter(|_| programs.next().is_none())?;
    (program.builds == 1 && program.is_plain && program.recipes.len() == 1).then_some(id)
}
