//! Works out what the calls of a log did, up to the first that a spec cannot repeat.

mod action;
mod arguments;
mod handles;
mod host_writes;
mod launches;
mod memory;
mod programs;

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use clt_api::{Api, Effect, Part, Role};
use clt_outcome::counted;
use clt_record_layer::format::{Kind, Record, flags, words};

pub use self::action::{Action, Argument, Step};
use self::arguments::Reader;
pub use self::arguments::spelled;
use self::arguments::text;
use self::handles::Handles;
pub use self::launches::{Chosen, Launch, Made};
pub use self::memory::ROOM_FILL;
use self::memory::Transfers;
use self::programs::Builds;
use crate::data::{Data, Files};
use crate::log::{Call, Entry, Log};
use crate::objects::{Detail, Event, Id, Objects, Queue};
use crate::sources::Sources;
use crate::table::{self, constant};

/// The error says why something cannot be followed.
pub type Followed<T> = Result<T, String>;

/// All that is known of a process.
#[derive(Default)]
pub struct Story<'a> {
    pub objects: Objects<'a>,
    pub actions: Vec<Action<'a>>,
    /// Only if the log has no data.
    pub launches: Vec<Launch>,
    pub chosen: Option<Chosen<'a>>,
    /// The names of those that it has queues for.
    pub devices: BTreeMap<u64, String>,
    /// Where a replay differs from the application.
    pub notes: BTreeSet<String>,
    /// Why it ends early.
    pub gap: Option<String>,
}

impl<'a> Story<'a> {
    pub fn push(&mut self, mut action: Action<'a>) {
        // There may be millions.
        if let Action::Call(step) = &mut action {
            step.arguments.shrink_to_fit();
        }
        action.each_object(|id, is_use| {
            self.objects[id].last_action = self.actions.len();
            self.objects[id].is_used |= is_use;
        });
        self.actions.push(action);
    }

    /// Goes back to where no command waits for a user event. To set it would run commands whose input is not ready, and
    /// some drivers crash if it fails.
    fn drop_held_commands(&mut self) {
        let (mut open, mut awaited, mut length) = (BTreeSet::new(), BTreeSet::new(), 0);
        for (number, action) in self.actions.iter().enumerate() {
            match action {
                Action::Call(step) if &*step.function.name == "clCreateUserEvent" => open.extend(step.made),
                Action::Call(step) if step.function.effect == Effect::CompletesUserEvent && step.status == 0 => {
                    action.each_object(|id, _| _ = open.remove(&id) | awaited.remove(&id));
                }
                _ => action.each_object(|id, is_use| awaited.extend(open.get(&id).filter(|_| is_use).copied())),
            }
            length = if awaited.is_empty() { number + 1 } else { length };
        }
        self.actions.truncate(length);
    }

    /// Waits for an event that the application knew to be complete, unless a replay knows that too.
    fn await_event(&mut self, event: Id) {
        if !self.objects.is_complete(event) {
            self.objects.note_complete(event);
            self.push(Action::Wait(event));
        }
    }
}

/// What each part of the follower works on.
pub struct World<'w, 'a> {
    story: Story<'a>,
    handles: Handles,
    api: Arc<Api>,
    files: &'w Files,
    sources: &'w mut Sources,
}

impl World<'_, '_> {
    fn load<'d>(&self, data: &'d Data) -> Followed<Cow<'d, [u8]>> {
        self.files.load(data).map_err(|error| error.to_string())
    }
}

struct Follower<'w, 'a> {
    world: World<'w, 'a>,
    transfers: Transfers,
    builds: Builds<'a>,
    /// The events of the commands whose end the layer logs.
    watched: HashMap<u64, Id>,
    has_data: bool,
    /// The functions of refused calls that a spec cannot make.
    left_out: BTreeSet<&'static str>,
}

/// Without data, only objects and launches are followed, and whatever else cannot be is passed over.
pub fn follow<'a>(log: &mut Log<'a>, has_data: bool, files: &Files, sources: &mut Sources) -> Story<'a> {
    let world = World { story: Story::default(), handles: Handles::default(), api: Api::core(), files, sources };
    let (transfers, builds, watched) = Default::default();
    let mut follower = Follower { world, transfers, builds, watched, has_data, left_out: BTreeSet::new() };
    let gap = log.find_map(|entry| follower.entry(entry).err().filter(|_| has_data));
    let Follower { world: World { mut story, .. }, transfers, left_out, .. } = follower;
    story.gap = gap.or(log.gap.take());
    if story.gap.is_some() && has_data {
        story.drop_held_commands();
    }
    if story.devices.len() > 1 {
        story
            .notes
            .insert(format!("The application used {} devices, and this spec does it all on one", story.devices.len()));
    }
    if !left_out.is_empty() && has_data {
        story.notes.insert(format!("Left out: calls of {} that were refused", Vec::from_iter(left_out).join(", ")));
    }
    if transfers.unseen_reads() > 0 && story.gap.is_none() {
        let reads = counted(transfers.unseen_reads(), "read");
        story
            .notes
            .insert(format!("Nothing is expected of {reads} that the application overwrote or never waited for"));
    }
    story
}

impl<'a> Follower<'_, 'a> {
    fn entry(&mut self, entry: Entry<'a>) -> Followed<()> {
        let call = match entry {
            Entry::Note(record) => return self.note(&record),
            Entry::Call(call) => call,
        };
        match self.call(&call) {
            Ok(()) => return Ok(()),
            // Applications often release what they never made.
            Err(_) if call.status() != 0 && call.function().effect == Effect::Releases => {}
            Err(_) if call.status() != 0 => _ = self.left_out.insert(call.name()),
            Err(why) => {
                self.world.handles.forget(call.result());
                launches::note_problem(&mut self.world, &call, &why);
                return Err(format!("clt cannot follow a call of {}: {why}", call.name()));
            }
        }
        Ok(())
    }

    fn note(&mut self, record: &Record<'a>) -> Followed<()> {
        let (world, subject) = (&mut self.world, record.number(0));
        match record.kind {
            Kind::Complete => self.watched.remove(&subject).into_iter().for_each(|it| world.story.await_event(it)),
            Kind::Told => world.handles.get(subject).into_iter().for_each(|it| world.story.await_event(it)),
            Kind::Device => _ = world.story.devices.insert(subject, String::from_utf8_lossy(record.bytes(0)).into()),
            Kind::Headers | Kind::Binaries => self.builds.note(world, record),
            Kind::Snapshot => launches::add_snapshot(world, record),
            _ => {}
        }
        self.transfers.note(world, record)
    }

    fn call(&mut self, call: &Call<'a>) -> Followed<()> {
        let (function, world) = (call.function(), &mut self.world);
        if call.status() != 0 {
            refuse_unrepeatable(call, &world.api)?;
        }
        match (function.effect, function.returns.handle()) {
            (Effect::Retains | Effect::Releases, _) => return count_reference(world, call),
            (Effect::AllocatesSvm, _) if call.has_returned() && call.result() == 0 => return Ok(()),
            (_, Some("cl_context")) => {
                let mut step = Step {
                    has_returned: call.has_returned(),
                    ..Step::new(table::named("clCreateContext"), Vec::new())
                };
                make(world, call, &mut step, Detail::None);
                world.story.push(Action::Call(step));
                return Ok(());
            }
            _ if call.name() == "clCreateKernelsInProgram" => return programs::make_kernels(world, call),
            _ if !self.has_data && function.effect == Effect::Launches => return launches::add(world, call),
            _ if !self.has_data && call.name().starts_with("clEnqueue") => return Ok(()),
            _ => {}
        }
        let arguments =
            Reader { call, handles: &world.handles, objects: &world.story.objects, api: &world.api }.all()?;
        let mut step =
            Step { status: call.status(), has_returned: call.has_returned(), ..Step::new(function, arguments) };
        if let Some(kind) = function.returns.handle().filter(|_| call.status() == 0 || call.result() != 0) {
            let detail = match kind {
                "cl_command_queue" => Detail::Queue(queue_of(call)),
                "cl_event" => Detail::Event(Event::default()),
                _ => Detail::None,
            };
            make(world, call, &mut step, detail);
        }
        self.builds.follow(world, call, &mut step)?;
        self.transfers.follow(world, call, &mut step)?;
        if call.status() == 0 {
            self.order(call, &mut step);
        }
        self.world.story.push(Action::Call(step));
        Ok(())
    }

    /// Keeps track of commands, and of which of them a replay has waited for.
    fn order(&mut self, call: &Call, step: &mut Step) {
        let (World { story: Story { objects, .. }, handles, .. }, function) = (&mut self.world, call.function());
        let queue = step.object(function.part(Part::Queue));
        let is_command = call.name().starts_with("clEnqueue");
        if let Some(state) = queue.and_then(|queue| objects.queue_mut(queue)) {
            state.commands += u64::from(is_command);
            if call.name() == "clFinish" || call.is_blocking() && state.is_in_order {
                state.complete = state.commands;
            }
            let event = Event { place: state.commands, is_complete: call.is_blocking() };
            let has_event = call.event() != 0 || call.has_flag(flags::WATCHED);
            if let Some(parameter) = function.position("event").filter(|_| has_event) {
                let event = objects.add("cl_event", queue, Detail::Event(event));
                handles.insert(call.event(), event);
                self.watched.extend(call.has_flag(flags::WATCHED).then_some((call.number(), event)));
                step.set(parameter, Some(Argument::Output(event)));
                // Nobody else would release an event that only the layer asked for.
                objects[event].references = u64::from(call.event() != 0);
            }
        }
        if call.name() == "clWaitForEvents" || function.effect == Effect::CompletesUserEvent {
            step.arguments.iter().for_each(|(_, events)| events.each_object(&mut |it| objects.note_complete(it)));
        }
    }
}

fn make<'a>(world: &mut World<'_, 'a>, call: &Call, step: &mut Step, detail: Detail<'a>) {
    let handle_type = call.function().returns.handle().unwrap_or_default();
    let made = world.story.objects.add(handle_type, step.object(Some(0)), detail);
    world.handles.insert(call.result(), made);
    step.made = Some(made);
}

/// A replay holds one reference for as long as the application holds any.
fn count_reference(world: &mut World, call: &Call) -> Followed<()> {
    let kind = call.function().parameters[0].ty.handle().unwrap_or_default();
    let id = world.handles.of_type(call.word(0), kind, &world.story.objects)?;
    let references = &mut world.story.objects[id].references;
    match (call.function().effect, *references) {
        (Effect::Retains, _) => *references += 1,
        (_, 0) => _ = world.story.notes.insert(format!("Left out: a {} of an object that was released", call.name())),
        (_, 1) => {
            *references = 0;
            world.story.push(Action::Release(id));
        }
        _ => *references -= 1,
    }
    Ok(())
}

/// A replay has its own devices, callbacks and counts of references, so a refusal of those would not come again.
fn refuse_unrepeatable(call: &Call, api: &Api) -> Followed<()> {
    let (function, status) = (call.function(), api.status_name(call.status()).unwrap_or("DEVICE"));
    let is_odd = |(index, parameter): (usize, &clt_api::Parameter)| match parameter.role {
        Role::UserData => call.word(index) != 0 && call.word(index - 1) == 0,
        Role::DeviceList => (call.word(index) == 0) != (call.word(index - 1) == 0),
        Role::Listing { .. } | Role::LengthsOf(_) => true,
        _ => false,
    };
    let is_unrepeatable = matches!(function.effect, Effect::Retains | Effect::Releases | Effect::Unmaps)
        || function.returns.handle() == Some("cl_context")
        || status.contains("DEVICE")
        || status.contains("PLATFORM")
        || function.parameters.iter().enumerate().any(is_odd);
    if is_unrepeatable { Err(status.to_owned()) } else { Ok(()) }
}

fn queue_of(call: &Call) -> Queue {
    let (mut bits, mut has_others) = (call.part(Part::Properties), false);
    if call.name() != "clCreateCommandQueue" {
        let list = Vec::from_iter(words(call.pointee(2).unwrap_or_default()));
        let (own, others): (Vec<&[u64]>, _) =
            list.chunks_exact(2).partition(|it| it[0] == constant("CL_QUEUE_PROPERTIES"));
        (bits, has_others) = (own.first().map_or(0, |pair| pair[1]), !others.is_empty());
    }
    Queue {
        is_in_order: bits & constant("CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE") == 0,
        is_plain: !has_others && bits & !constant("CL_QUEUE_PROFILING_ENABLE") == 0,
        ..Queue::default()
    }
}
