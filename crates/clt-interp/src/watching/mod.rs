//! A further run of a case, in which clt stops at each launch: to keep its memory, to compare it, or to time it.
//!
//! It waits for every command there, which would hide a fault of ordering. So no case has its verdict from such a run alone.

mod access;
mod builds;
mod changes;
mod contrast;
mod copy;
mod elements;
mod follower;
mod inventory;
mod journal;
mod launched;
mod moment;
mod task;
mod timer;
mod tolerance;

use std::io;
use std::sync::{Arc, Mutex};

use clt_api::{Effect, Part};
use clt_driver::{Reply, Word, lock, unjudged, word_of};
use clt_eval::{Object, Result, Value};
use clt_spec::{Action, Case};
use clt_syntax::{Diagnostic, Span};
use clt_value::Array;

use self::access::{Access, reason};
pub(crate) use self::builds::{Builds, NotingPort};
use self::changes::Changes;
pub use self::copy::{DataCopy, ExpectationCopy, LaunchCopy, MemoryCopy};
use self::follower::Follower;
use self::inventory::{Inventory, Tracked};
use self::journal::Writer;
use self::launched::{Launched, Passed, Sources};
use self::moment::{Moment, Occasion};
pub use self::task::{Difference, Following, Report, Sample, Task, Timed};
pub use self::tolerance::Tolerance;
use crate::call::Call;
use crate::frame::{Dispatch, Frame, Stage};
use crate::objects::Kind;
use crate::{limits, outline};

/// They run kernels whose arguments clt does not see.
const OTHER_LAUNCHES: [&str; 2] = ["clEnqueueCommandBufferKHR", "clEnqueueNativeKernel"];

enum Role {
    Leader(Writer),
    Follower(Box<Follower>),
    Timer(u32),
}

pub(crate) struct Watcher {
    builds: Arc<Builds>,
    /// The host works beside the kernels, which may wait for it.
    waits_only_at_the_end: bool,
    state: Mutex<State>,
}

struct State {
    role: Role,
    inventory: Inventory,
    /// The first of the launches that have not been looked at, and where the last is written.
    pending: Option<(u64, Span)>,
    /// Where the last launch of all is written.
    last_launch: Option<Span>,
    changes: Changes,
    sources: Sources,
    report: Report,
}

impl Watcher {
    pub fn new(case: &Case, task: Task, builds: Arc<Builds>) -> io::Result<Self> {
        let role = match task {
            Task::Lead { journal, .. } => Role::Leader(Writer::create(&journal)?),
            Task::Follow(task) => Role::Follower(Follower::new(task)?.into()),
            Task::Time(runs) => Role::Timer(runs),
        };
        builds.forget_kernels();
        let has_blank_memory = case.memory.iter().any(|memory| memory.declaration.data.is_none());
        let report = Report { has_blank_memory, ..Report::default() };
        let works_beside =
            |step: &clt_spec::Step| matches!(step.action, Some(Action::Atomic(_))) || !step.callback.is_empty();
        let (inventory, changes, sources) = Default::default();
        let state = State { role, inventory, pending: None, last_launch: None, changes, sources, report }.into();
        Ok(Self { builds, waits_only_at_the_end: case.leave_running || outline::any_step(case, &works_beside), state })
    }

    pub fn note_failed_check(&self) {
        lock(&self.state).report.has_failed_check = true;
    }

    /// For a step that writes memory without a `call`.
    pub fn note_write(&self, frame: &Frame, memory: Object, span: Span) {
        lock(&self.state).changes.note_transfer(frame, memory, span, None);
    }

    /// Whether every command can finish while this thread waits, with no other adding any.
    fn may_wait(&self, frame: &Frame, state: &mut State) -> bool {
        !self.waits_only_at_the_end && frame.threads() == 1 && !state.inventory.is_gated(frame)
    }

    pub fn reach(&self, frame: &Frame, stage: Stage) -> Result<()> {
        match stage {
            Stage::Setup => lock(&self.state).inventory.add_declared(frame),
            Stage::Verified => {
                let state = &mut *lock(&self.state);
                if state.pending.is_some() && self.may_wait(frame, state) {
                    state.look(frame, None, &[])?;
                }
            }
            Stage::End(_) => {
                let state = &mut *lock(&self.state);
                if !frame.case().leave_running && !state.inventory.is_gated(frame) {
                    state.look(frame, None, &[])?;
                    state.look_after_calls(frame, "the end of the case".into())?;
                } else if state.pending.is_some() {
                    state.report.gaps.insert("the last launches: the case ends before they can".into());
                } else if state.changes.has_transfers() && state.compares_calls() {
                    state.report.gaps.insert("the last transfers: the case ends before they can".into());
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// Surrounds the call of a `call` step.
    pub fn call(
        &self,
        frame: &Frame,
        call: &mut Call,
        perform: impl FnOnce(&mut Call) -> Result<(Reply, Value)>,
    ) -> Result<(Reply, Value)> {
        let (name, span) = (&*call.function.name, call.span);
        let is_launch = call.function.effect == Effect::Launches && name.starts_with("clEnqueue");
        if is_launch || OTHER_LAUNCHES.contains(&name) {
            // The ledger would learn of these only after the wait that they must prevent.
            let ledger = &call.objects.ledger;
            call.entries(Part::WaitList)
                .iter()
                .filter_map(|event| call.objects.holding_of(event))
                .for_each(|event| ledger.note_awaited(event, call.arguments[0].word, call.span));
            let dispatch = dispatch_of(call).filter(|_| is_launch);
            let is_made = |(reply, _): &(Reply, Value)| reply.status == Some(0);
            return self.launch(frame, dispatch.as_ref(), span, || perform(call), is_made);
        }
        // Afterwards nobody could wait for its commands.
        if name == "clReleaseCommandQueue" {
            let state = &mut *lock(&self.state);
            let _ = self.may_wait(frame, state).then(|| state.inventory.settle(frame, span));
        }
        self.before_release(frame, call)?;
        let made = perform(call)?;
        let written = if made.0.status.unwrap_or(0) == 0 { changes::written_by(frame, call) } else { Vec::new() };
        for memory in written {
            let state = &mut *lock(&self.state);
            // The ledger does not yet know what this very command waits for.
            let is_open = |event| {
                call.objects.of(event).and_then(|it| it.holding).is_some_and(|id| call.objects.ledger.get(id).is_open)
            };
            let is_held_up = state.inventory.is_gated(frame) || call.entries(Part::WaitList).iter().any(is_open);
            state.changes.note_transfer(
                frame,
                memory,
                span,
                call.part(Part::Queue).map(|it| it.word).filter(|_| is_held_up),
            );
        }
        Ok(made)
    }

    /// This is the last chance to see what calls have put into the memory that `call` ends.
    fn before_release(&self, frame: &Frame, call: &Call) -> Result<()> {
        for memory in changes::ended_by(call) {
            let state = &mut *lock(&self.state);
            if !state.compares_calls() || state.changes.transfer_into(frame, memory).is_none() {
                continue;
            }
            let resource = frame.objects().get(memory);
            let Some(Tracked { name, .. }) =
                state.inventory.memory(frame).into_iter().find(|it| it.is(frame, &resource))
            else {
                continue;
            };
            if self.may_wait(frame, state) {
                state.look(frame, None, &[])?;
                state.look_after_calls(frame, format!("the release of `{name}`"))?;
            } else {
                state.report.gaps.insert(format!("`{name}`: it is written and released before clt can look at it"));
            }
        }
        Ok(())
    }

    /// Gives memory whose contents OpenCL leaves undefined the same bytes on every driver.
    pub fn called(&self, frame: &Frame, call: &Call, result: &Value) {
        let &Value::Object(object) = result else { return };
        let (resource, function) = (frame.objects().get(object), call.function);
        let Some(caller) = frame.caller().filter(|_| resource.holding.is_some()) else { return };
        if function.effect == Effect::Maps {
            let is_blocking = function.position("blocking_map").is_some_and(|at| call.arguments[at].word != 0);
            let flags = call.part(Part::Flags).map_or(0, |flags| flags.word);
            if is_blocking && flags & caller.constant("CL_MAP_WRITE_INVALIDATE_REGION") != 0 && !frame.is_in_callback()
            {
                let _ = self.fill(frame, object, call.span);
            }
        } else if function.returns.handle() == Some("cl_mem")
            || matches!(function.effect, Effect::Allocates | Effect::AllocatesSvm)
        {
            let has_data = call.part(Part::InitialData).is_some_and(|data| !data.is_null())
                || call.part(Part::SubBufferRegion).is_some()
                || function.created_image(call).is_some_and(|image| image.parent != 0);
            let obstacle = match (has_data || resource.view.is_none(), frame.is_in_callback()) {
                (true, _) => None,
                (_, true) => Some("it is made in a callback, where clt cannot initialise it".to_owned()),
                _ => self.fill(frame, object, call.span).err().map(|stop| reason(&stop)),
            };
            let name = call.binding.map_or("unnamed".to_owned(), |name| name.name.to_string());
            let key = format!("{name}, of {}", frame.position());
            lock(&self.state).inventory.add(Tracked { key, name, object, obstacle });
        }
    }

    fn fill(&self, frame: &Frame, memory: Object, span: Span) -> Result<()> {
        let resource = frame.objects().get(memory);
        let size = resource
            .view
            .as_ref()
            .and_then(|view| view.layout())
            .and_then(|(ty, lengths)| Array::size_of(ty, &lengths).ok());
        let Some(size) = size.filter(|size| *size <= limits::CASE_MEMORY) else { return Ok(()) };
        lock(&self.state).report.has_blank_memory = true;
        Access::new(frame, span).write(memory, &vec![frame.run().poison.fill; size])
    }

    /// Surrounds the enqueueing of a kernel, or of a command that runs some.
    pub fn launch<T>(
        &self,
        frame: &Frame,
        dispatch: Option<&Dispatch>,
        span: Span,
        enqueue: impl FnOnce() -> Result<T>,
        is_made: impl FnOnce(&T) -> bool,
    ) -> Result<T> {
        let mut state = lock(&self.state);
        let is_awaited =
            self.may_wait(frame, &mut state) && state.look(frame, None, &[]).map(|()| state.settle(frame, span))?;
        let all = state.inventory.memory(frame);
        let describe = |(dispatch, caller)| Launched::of(frame, caller, &self.builds, dispatch, &all).ok();
        let launched = dispatch.filter(|it| it.kernel != 0).zip(frame.caller()).and_then(describe);
        let awaited = launched.as_ref().filter(|_| is_awaited);
        let inputs = awaited.map(|launched| state.read_inputs(frame, launched, &all)).unwrap_or_default();
        let timing = awaited.and_then(|launched| state.time(frame, launched, &inputs));
        // A callback may need it meanwhile.
        drop(state);
        let made = enqueue()?;
        if !is_made(&made) {
            return Ok(made);
        }
        let state = &mut *lock(&self.state);
        state.report.launches += 1;
        let launch = state.report.launches;
        let first = state.pending.map_or(launch, |(first, _)| first);
        (state.pending, state.last_launch) = (Some((first, span)), Some(span));
        if let (Role::Follower(follower), Some(launched)) = (&mut state.role, &launched) {
            follower.note_launch(frame, launched, first);
        }
        let may_look = self.may_wait(frame, state);
        if matches!(state.role, Role::Timer(_)) {
            let timing =
                timing.unwrap_or_else(|| Err("a launch that waits for the host, or is no single kernel".into()));
            match timing {
                Ok(timing) => state.report.timed.push(Timed { launch, ..timing }),
                Err(why) => _ = state.report.gaps.insert(why),
            }
        } else if !(is_awaited && may_look) {
            state.changes.note_unawaited(frame, launched.as_ref(), &all, &mut state.sources);
        }
        if may_look {
            state.look(frame, awaited, &inputs)?;
        }
        Ok(made)
    }

    /// How the run ends, given how its walk did.
    pub fn conclude(&self, end: Result<()>) -> (Result<()>, Report) {
        let state = &mut *lock(&self.state);
        let end = if let Role::Follower(follower) = &mut state.role { follower.conclude(end) } else { end };
        (end, std::mem::take(&mut state.report))
    }
}

impl State {
    fn settle(&mut self, frame: &Frame, span: Span) -> bool {
        let settled = self.inventory.settle(frame, span);
        settled.inspect_err(|stop| _ = self.report.gaps.insert(format!("a launch: {}", reason(stop)))).is_ok()
    }

    fn read_inputs(&mut self, frame: &Frame, launched: &Launched, all: &[Tracked]) -> Vec<(Tracked, Array)> {
        let mut memory = launched.memory();
        // A kernel can reach SVM that it is not given, and a timer must undo that too.
        if matches!(self.role, Role::Timer(_)) {
            let is_shared = |it: &&Tracked| matches!(frame.objects().get(it.object).kind, Kind::Svm);
            memory.extend(
                all.iter().filter(is_shared).filter(|it| launched.memory().iter().all(|own| own.key != it.key)),
            );
        }
        let mut access = Access::new(frame, launched.dispatch.span);
        let read = |it: &Tracked| Some((it.clone(), moment::read(&mut access, it, &mut self.report.gaps)?));
        memory.into_iter().filter_map(read).collect()
    }

    /// For a timer, the launch's times or why it has none.
    fn time(
        &self,
        frame: &Frame,
        launched: &Launched,
        inputs: &[(Tracked, Array)],
    ) -> Option<std::result::Result<Timed, String>> {
        let (&Role::Timer(runs), Some(caller)) = (&self.role, frame.caller()) else { return None };
        let is_kept = |argument: &Passed| match argument {
            Passed::Memory { memory, .. } => inputs.iter().any(|(it, _)| it.key == memory.key),
            other => !matches!(other, Passed::Unknown),
        };
        let (kernel, most) = (launched.kernel.clone(), limits::TIMED_LAUNCHES.min(limits::SAMPLES / runs as usize));
        Some(if self.report.timed.len() >= most {
            Err(format!("launches past the limit of {most}"))
        } else if !launched.arguments.iter().all(is_kept) {
            Err(format!("`{kernel}`: clt cannot restore its inputs"))
        } else {
            let inputs = Vec::from_iter(inputs.iter().map(|(memory, array)| (memory.object, array)));
            let timed = timer::time(frame, caller, launched.dispatch, &inputs, runs);
            timed.map_err(|stop| format!("`{kernel}`: {}", reason(&stop))).map(|samples| Timed {
                launch: 0,
                kernel,
                samples,
            })
        })
    }

    /// Waits for the pending launches, if there are any, and looks at what they left.
    fn look(&mut self, frame: &Frame, launched: Option<&Launched>, inputs: &[(Tracked, Array)]) -> Result<()> {
        let Some((first, span)) = self.pending.take() else { return Ok(()) };
        self.compare(frame, Occasion::Launches(first..=self.report.launches), span, launched, inputs)
    }

    /// A case is compared from its first launch on.
    fn compares_calls(&self) -> bool {
        self.last_launch.is_some() && !matches!(self.role, Role::Timer(_))
    }

    /// Looks at what the calls since the last launch left, where no further launch would show it.
    fn look_after_calls(&mut self, frame: &Frame, place: String) -> Result<()> {
        let Some(span) = self.last_launch else { return Ok(()) };
        self.compare(frame, Occasion::Calls { place, next_launch: self.report.launches + 1 }, span, None, &[])
    }

    fn compare(
        &mut self,
        frame: &Frame,
        occasion: Occasion,
        span: Span,
        launched: Option<&Launched>,
        inputs: &[(Tracked, Array)],
    ) -> Result<()> {
        let changes = &std::mem::take(&mut self.changes);
        if matches!(self.role, Role::Timer(_)) || !self.settle(frame, span) {
            return Ok(());
        }
        let own = launched.map(Launched::memory).unwrap_or_default();
        let is_reached = |it: &Tracked| !it.is_on_host(frame) || changes.is_result(frame, it.object);
        // Memory that is only left mapped for reading has been compared.
        let is_due = |it: &Tracked| {
            it.obstacle.is_none() || occasion.launches() > 0 || changes.transfer_into(frame, it.object).is_some()
        };
        let is_other = |it: &Tracked| is_reached(it) && is_due(it) && own.iter().all(|own| own.key != it.key);
        let others = self.inventory.memory(frame).into_iter().filter(is_other);
        let memory = Vec::from_iter(own.iter().copied().cloned().chain(others));
        let lost = changes.count_lost(&memory, &mut self.report.gaps);
        let moment = Moment { frame, span, occasion, lost, changes, launched, inputs, memory };
        match &mut self.role {
            Role::Leader(journal) => journal.write(moment.entry(&mut self.report.gaps)).map_err(|error| {
                let mistake = Diagnostic::error(span, format!("cannot keep the reference's memory in a file: {error}"));
                mistake.help("compare fewer launches, or point TMPDIR at a disk with more room").into()
            }),
            Role::Follower(follower) => follower.follow(&moment, &mut self.report).map_err(unjudged),
            Role::Timer(_) => Ok(()),
        }
    }
}

/// `None` if the range is no valid one.
fn dispatch_of(call: &Call) -> Option<Dispatch> {
    let argument = |name| call.function.position(name).map(|at| &call.arguments[at]);
    let (queue, kernel, span) = (call.part(Part::Queue)?.word, call.part(Part::Kernel)?.word, call.span);
    let Some(dimensions) = argument("work_dim").map(|it| it.word as usize) else {
        return Some(Dispatch { queue, kernel, global: vec![1], local: Some(vec![1]), offset: None, span });
    };
    let list = |name| {
        let sizes: Vec<Word> =
            argument(name)?.contents().chunks(size_of::<usize>()).take(dimensions).map(word_of).collect();
        (sizes.len() == dimensions).then_some(sizes)
    };
    let (global, local, offset) = (list("global_work_size")?, list("local_work_size"), list("global_work_offset"));
    Some(Dispatch { queue, kernel, global, local, offset, span })
}
