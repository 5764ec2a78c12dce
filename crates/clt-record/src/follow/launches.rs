//! The launches of a log without data: all of them for a list, and the chosen one with its memory.

use std::collections::HashMap;

use clt_record_layer::format::{Record, words};

use super::{Followed, World};
use crate::data::Data;
use crate::log::Call;
use crate::objects::{Id, Kernel};
use crate::sources::Recipe;

const VARIABLES_NOTE: &str = "The program has variables of its own, which earlier launches may have changed. Here they \
    start afresh, so this spec may fail on a sound driver. If it does, record the whole application";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Launch {
    pub kernel: String,
    pub global: Vec<u64>,
    /// Empty where the application left it to the driver.
    pub local: Vec<u64>,
    pub offset: Vec<u64>,
}

#[derive(Default)]
pub struct Chosen<'a> {
    call: u64,
    /// The driver says that the kernel's program has some of its own.
    has_variables: bool,
    /// `None` until its call is reached.
    pub made: Option<Made<'a>>,
    pub before: HashMap<Id, Data<'a>>,
    pub after: HashMap<Id, Data<'a>>,
}

pub struct Made<'a> {
    pub launch: Launch,
    /// Its number among all launches, from 1.
    pub number: usize,
    pub kernel: Kernel<'a>,
    pub program: Option<Id>,
    pub status: i32,
    /// How many actions came before it.
    pub actions: usize,
}

impl Made<'_> {
    /// Whether the log has all that there is to know of it.
    pub fn is_whole(&self, chosen: &Chosen) -> bool {
        self.status != 0 || chosen.after.len() == chosen.before.len()
    }
}

pub fn add<'a>(World { story, handles, .. }: &mut World<'_, 'a>, call: &Call) -> Followed<()> {
    let id = handles.of_type(call.word(1), "cl_kernel", &story.objects)?;
    let kernel = story.objects.kernel(id).ok_or("its kernel is not known")?;
    let sizes = |name| match call.function().position(name) {
        Some(list) => words(call.pointee(list).unwrap_or_default()).collect(),
        // clEnqueueTask has none.
        None => Vec::from_iter((name != "global_work_offset").then_some(1)),
    };
    let [global, local, offset] = ["global_work_size", "local_work_size", "global_work_offset"].map(sizes);
    let launch = Launch { kernel: kernel.name.clone(), global, local, offset };
    let program = story.objects[id].parent;
    if let Some(chosen) = story.chosen.as_mut().filter(|chosen| chosen.call == call.number()) {
        let (number, actions) = (story.launches.len() + 1, story.actions.len());
        // Some drivers count constants too, which are all that OpenCL C 1 has.
        let is_late = |it: &Recipe| it.options.contains("-cl-std=") && !it.options.contains("-cl-std=CL1");
        let may_vary = chosen.has_variables && (kernel.recipes.is_empty() || kernel.recipes.iter().any(is_late));
        if may_vary && program.and_then(|it| story.objects.program(it)).is_some_and(|it| it.is_launched) {
            story.notes.insert(VARIABLES_NOTE.to_owned());
        }
        let (launch, kernel, status) = (launch.clone(), kernel.clone(), call.status());
        chosen.made = Some(Made { launch, number, kernel, program, status, actions });
    }
    program.and_then(|it| story.objects.program_mut(it)).into_iter().for_each(|it| it.is_launched = true);
    story.launches.push(launch);
    Ok(())
}

pub fn add_snapshot<'a>(World { story, handles, .. }: &mut World<'_, 'a>, record: &Record<'a>) {
    let chosen = story.chosen.get_or_insert_with(|| Chosen {
        call: record.number(0),
        has_variables: record.number(2) > 0,
        ..Chosen::default()
    });
    let memory = handles.memory(record.number(1));
    let side = if record.number(2) == 0 { &mut chosen.before } else { &mut chosen.after };
    side.extend(memory.zip(Data::of(record.blob(0))));
}

/// A call that could not be followed may have changed a kernel.
pub fn note_problem(world: &mut World, call: &Call, why: &str) {
    if let Some(kernel) = world.handles.get(call.word(0)).and_then(|id| world.story.objects.kernel_mut(id)) {
        kernel.problem = Some(format!("clt cannot follow a call of {}: {why}", call.name()));
    }
}
