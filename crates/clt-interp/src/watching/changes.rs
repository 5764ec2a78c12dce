//! What has changed memory since clt last looked at it: calls, and launches that clt could not wait for.
//!
//! Such a launch is compared only later, and that proves nothing about it unless its results are still there.

use std::collections::{BTreeSet, HashMap, HashSet};

use clt_api::{Effect, Part};
use clt_driver::{Word, word_of};
use clt_eval::Object;
use clt_syntax::Span;

use super::inventory::Tracked;
use super::launched::{Launched, Passed, Sources};
use crate::call::Call;
use crate::frame::Frame;
use crate::objects::HoldingId;

/// The same for a buffer, its sub-buffers and its views.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Storage {
    Held(HoldingId),
    Address(Word),
}

impl Storage {
    fn of(frame: &Frame, memory: Object) -> Self {
        let (objects, resource) = (frame.objects(), frame.objects().get(memory));
        resource.holding.map_or(Self::Address(resource.raw), |id| Self::Held(objects.ledger.whole_memory(id)))
    }
}

/// A launch that clt could not wait for.
struct Unawaited {
    subject: String,
    /// All that it may write.
    results: Vec<Tracked>,
    /// Why it cannot count as compared.
    loss: Option<String>,
}

#[derive(Default)]
pub(super) struct Changes {
    launches: Vec<Unawaited>,
    /// The last of those launches that may write it, and its name there.
    writers: HashMap<Storage, (usize, String)>,
    /// The last step that wrote it without a kernel.
    transfers: HashMap<Storage, Span>,
    /// The queues of the transfers into it that a user event may hold up.
    held_up: HashMap<Storage, HashSet<Word>>,
}

fn overwritten(name: &str) -> String {
    format!("`{name}` may be overwritten before clt can look at it")
}

impl Changes {
    /// `held_up_in` is its queue, if it may not run until a user event is complete.
    pub fn note_transfer(&mut self, frame: &Frame, memory: Object, span: Span, held_up_in: Option<Word>) {
        let storage = Storage::of(frame, memory);
        self.overwrite(storage);
        self.transfers.insert(storage, span);
        held_up_in.inspect(|queue| _ = self.held_up.entry(storage).or_default().insert(*queue));
    }

    fn overwrite(&mut self, storage: Storage) {
        if let Some((launch, name)) = self.writers.remove(&storage) {
            self.launches[launch].loss.get_or_insert_with(|| overwritten(&name));
        }
    }

    /// Without `launched`, as for a command buffer, it may write `all` that is not the host's.
    pub fn note_unawaited(
        &mut self,
        frame: &Frame,
        launched: Option<&Launched>,
        all: &[Tracked],
        sources: &mut Sources,
    ) {
        let results = match launched {
            Some(launched) => results_of(frame, launched, sources),
            None => all.iter().filter(|it| !it.is_on_host(frame)).cloned().collect(),
        };
        let mut loss = launched.and_then(|it| it.obstacle(frame)).map(Into::into);
        loss = loss.or_else(|| results.is_empty().then(|| "it has no memory to write".into()));
        let written = Vec::from_iter(results.iter().map(|it| (Storage::of(frame, it.object), it.name.clone())));
        for (storage, name) in &written {
            self.overwrite(*storage);
            let follows = |queue: &Word| launched.is_some_and(|it| runs_after(frame, it, *queue));
            if self.held_up.get(storage).is_some_and(|queues| !queues.iter().all(follows)) {
                loss.get_or_insert_with(|| overwritten(name));
            }
        }
        self.writers.extend(written.into_iter().map(|(storage, name)| (storage, (self.launches.len(), name))));
        let subject = launched.map_or("a launch".into(), |it| format!("a launch of `{}`", it.kernel));
        self.launches.push(Unawaited { subject, results, loss });
    }

    pub fn has_transfers(&self) -> bool {
        !self.transfers.is_empty()
    }

    /// The last step that wrote this memory without a kernel.
    pub fn transfer_into(&self, frame: &Frame, memory: Object) -> Option<Span> {
        self.transfers.get(&Storage::of(frame, memory)).copied()
    }

    pub fn is_result(&self, frame: &Frame, memory: Object) -> bool {
        self.writers.contains_key(&Storage::of(frame, memory))
    }

    /// How many launches have results that `present` no longer shows. Each gets a gap.
    pub fn count_lost(&self, present: &[Tracked], gaps: &mut BTreeSet<String>) -> u64 {
        let keys: HashSet<_> = present.iter().map(|it| &it.key).collect();
        let gap = |launch: &Unawaited| {
            let gone = launch.results.iter().find(|it| !keys.contains(&it.key));
            let released = gone.map(|it| format!("`{}` is released before clt can look at it", it.name));
            Some(format!("{} that clt cannot wait for: {}", launch.subject, launch.loss.clone().or(released)?))
        };
        self.launches.iter().filter_map(gap).map(|gap| gaps.insert(gap)).count() as u64
    }
}

/// The memory that the kernel is given, but for what it can only read.
fn results_of(frame: &Frame, launched: &Launched, sources: &mut Sources) -> Vec<Tracked> {
    let (code, read_only) = (launched.code(frame), frame.caller().map_or(0, |it| it.constant("CL_MEM_READ_ONLY")));
    let result = |(index, argument): (usize, &Passed)| {
        let Passed::Memory { memory, .. } = argument else { return None };
        let parameter = sources.parameter(frame, &code, &launched.kernel, index);
        let is_input = parameter.is_some_and(|it| it.is_read_only())
            || frame.objects().get(memory.object).view.as_ref().is_some_and(|view| view.flags & read_only != 0);
        (!is_input).then(|| memory.clone())
    };
    launched.arguments.iter().enumerate().filter_map(result).collect()
}

/// Whether the launch surely runs after the commands that are in `queue` already.
fn runs_after(frame: &Frame, launched: &Launched, queue: Word) -> bool {
    frame.caller().filter(|_| launched.dispatch.queue == queue).is_some_and(|caller| {
        let properties = caller.info("clGetCommandQueueInfo", &[queue], "CL_QUEUE_PROPERTIES", launched.dispatch.span);
        properties.is_ok_and(|it| word_of(&it) & caller.constant("CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE") == 0)
    })
}

/// The objects that a call is given, also in lists, for the parameters with a wanted number.
fn objects_of(call: &Call, is_wanted: impl Fn(usize) -> bool) -> Vec<Object> {
    let wanted = call.arguments.iter().enumerate().filter(|(at, _)| is_wanted(*at));
    let all = wanted.flat_map(|(_, argument)| [argument].into_iter().chain(argument.entries().unwrap_or_default()));
    all.filter_map(|it| it.object).filter(|it| call.objects.get(*it).view.is_some()).collect()
}

/// The memory that a command other than a launch may write, or opens for the host to write. That is all which it is not
/// known to leave alone, so that an extension's command counts too.
pub(super) fn written_by(frame: &Frame, call: &Call) -> Vec<Object> {
    let function = call.function;
    let has_flag = |name| {
        frame.caller().zip(call.part(Part::Flags)).is_some_and(|(it, flags)| flags.word & it.constant(name) != 0)
    };
    let read: &[Part] = match function.effect {
        _ if !function.name.starts_with("clEnqueue") => return Vec::new(),
        Effect::Unmaps | Effect::UnmapsSvm | Effect::FreesSvm => return Vec::new(),
        Effect::Maps | Effect::MapsSvm if !has_flag("CL_MAP_WRITE") && !has_flag("CL_MAP_WRITE_INVALIDATE_REGION") => {
            return Vec::new();
        }
        _ if function.name.contains("Migrate") && !has_flag("CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED") => {
            return Vec::new();
        }
        Effect::Reads => &[Part::Buffer, Part::Image],
        _ if function.name.starts_with("clEnqueueWrite") => &[Part::HostPointer],
        _ => &[Part::Source, Part::Pattern, Part::FillColor],
    };
    objects_of(call, |at| {
        function.position("src_ptr") != Some(at) && read.iter().all(|it| function.part(*it) != Some(at))
    })
}

/// The memory whose last reference a call gives up.
pub(super) fn ended_by(call: &Call) -> Vec<Object> {
    let is_ending = matches!(call.function.effect, Effect::Releases | Effect::FreesSvm);
    let is_last =
        |it: &Object| call.objects.get(*it).holding.is_some_and(|id| call.objects.ledger.get(id).references == 1);
    objects_of(call, |_| is_ending).into_iter().filter(is_last).collect()
}
