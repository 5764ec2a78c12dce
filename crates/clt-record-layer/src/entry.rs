//! The functions that the loader and the application call.

use std::ffi::c_int;
use std::path::PathBuf;
use std::sync::OnceLock;

use crate::arguments::Arguments;
use crate::driver::{self, CL_COMPLETE, CL_EVENT_COMMAND_EXECUTION_STATUS, Signature, Words};
use crate::duty::{Duty, Hook, Question};
use crate::format::{self, Blob, Kind};
use crate::plan::{PLAN_FILE, Plan, VARIABLE};
use crate::process::{self, Process, SESSION, Session};
use crate::zeroing::CL_MEM_COPY_HOST_PTR;
use crate::{call, host, programs};

const CL_INVALID_VALUE: i32 = -30;
const CL_MEM_FLAGS: u64 = 0x1101;
const CL_PROFILING_COMMAND_END: u64 = 0x1283;
/// The slots of the dispatch table that extensions have for queries and for devices.
const IDLE_SLOTS: [usize; 9] = [70, 71, 74, 75, 90, 91, 92, 136, 149];
/// Extensions' functions that are the same as the core's of the name without `KHR`.
const TWINS: [&str; 2] = ["clCreateProgramWithILKHR", "clCreateCommandQueueWithPropertiesKHR"];
const DOORS: usize = 320;

unsafe extern "C" {
    fn pthread_atfork(
        before: Option<extern "C" fn()>,
        parent: Option<extern "C" fn()>,
        child: extern "C" fn(),
    ) -> c_int;
}

/// What is behind one of the layer's functions.
struct Door {
    function: u64,
    /// Or else how to name a function that the layer cannot follow.
    hook: Result<&'static Hook, String>,
}

static BEHIND: [OnceLock<Door>; DOORS] = [const { OnceLock::new() }; DOORS];
static HOOKS: OnceLock<Vec<Hook>> = OnceLock::new();

#[rustfmt::skip]
#[allow(clippy::too_many_arguments)]
unsafe extern "C" fn door<const ROW: usize, const COLUMN: usize>(
    a: u64, b: u64, c: u64, d: u64, e: u64, f: u64, g: u64, h: u64,
    i: u64, j: u64, k: u64, l: u64, m: u64, n: u64, o: u64, p: u64,
) -> u64 {
    enter(16 * ROW + COLUMN, [a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p])
}

macro_rules! doors {
    ($($row:literal)*) => { [$(doors!($row: 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15)),*] };
    ($row:literal: $($column:literal)*) => { [$(door::<$row, $column> as Signature),*] };
}

static FRONTS: [[Signature; 16]; DOORS / 16] = doors!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19);

/// The address of a function that leads there; `None` once all are taken.
fn open_door(function: u64, hook: Result<&'static Hook, String>) -> Option<u64> {
    let slot = |hook: &Result<&Hook, String>| hook.as_ref().ok().map(|hook| hook.slot);
    let is_it = |place: &OnceLock<Door>| {
        let door = place.get_or_init(|| Door { function, hook: hook.clone() });
        door.function == function && slot(&door.hook) == slot(&hook)
    };
    BEHIND.iter().position(is_it).map(|number| FRONTS.as_flattened()[number] as usize as u64)
}

#[inline(never)]
fn enter(number: usize, words: Words) -> u64 {
    let Some(Door { function, hook }) = BEHIND[number].get() else { return 0 };
    match (Process::current(), hook) {
        (Some(process), Ok(hook)) => match hook.duty {
            Duty::Asks(question) => ask(process, question, *function, Arguments::new(hook, words)),
            _ => call::make(process, hook, *function, words),
        },
        (Some(process), Err(name)) => {
            process.lock().log.stop(&format!("clt cannot follow {name}"));
            driver::forward(*function, words)
        }
        (None, _) => driver::forward(*function, words),
    }
}

fn ask(process: &Process, question: Question, function: u64, Arguments { hook, mut words }: Arguments) -> u64 {
    let [object, query, callback, answer, ..] = words;
    if question == Question::Callback && query == CL_COMPLETE && callback != 0 && process.keeps_data() {
        words[2] = tell as extern "C" fn(_, _, _) as usize as u64;
        words[3] = Box::into_raw(Box::new([callback, answer])).expose_provenance() as u64;
    }
    let result = driver::forward(function, words);
    let is_answered = result as i32 == 0 && answer != 0;

    match question {
        Question::Address if result != 0 => return extension(process, words[hook.rules.len() - 1], result),
        _ if !is_answered => {}
        // Even a command that only runs shows that those before it are complete.
        Question::Event if process.keeps_data() && query == CL_EVENT_COMMAND_EXECUTION_STATUS => {
            process.settle((host::narrow(answer) == 0).then_some(object));
        }
        Question::Profile if process.keeps_data() && query == CL_PROFILING_COMMAND_END => process.settle(None),
        Question::Program if query == programs::CL_PROGRAM_BINARIES => {
            let digests = programs::binary_digests(object, answer);
            let blobs = Vec::from_iter(digests.iter().map(|digest| Blob::Inline(digest)));
            process.lock().log.append(Kind::Binaries, &[object], &blobs);
        }
        Question::Memory
            if query == CL_MEM_FLAGS && process.lock().memory.object(object).is_some_and(|it| it.is_zeroed) =>
        {
            host::overwrite(answer, &(host::words::<1>(answer)[0] & !CL_MEM_COPY_HOST_PTR).to_le_bytes());
        }
        _ => {}
    }
    result
}

/// Stands before the application's callback for a complete event. Its data is never freed: a faulty driver may call twice.
extern "C" fn tell(event: u64, status: i32, data: u64) {
    let ([callback, user_data], mut words) = (host::words(data), Words::default());
    Process::current().inspect(|process| process.settle((status == 0).then_some(event)));
    words[..3].copy_from_slice(&[event, status as u32 as u64, user_data]);
    driver::forward(callback, words);
}

/// What the application gets for an extension's function, whose calls would pass the layer by.
fn extension(process: &Process, name: u64, function: u64) -> u64 {
    let name = String::from_utf8_lossy(host::text(name).unwrap_or_default());
    let is_idle = ["clGet", "clIcd", "clCreateSubDevices", "clRetainDevice", "clReleaseDevice"];
    if is_idle.iter().any(|start| name.starts_with(start)) {
        return function;
    }
    let twin = name.strip_suffix("KHR").filter(|_| TWINS.contains(&&*name)).unwrap_or(&name);
    let hook = HOOKS.get().and_then(|hooks| hooks.iter().find(|hook| hook.name == twin && twin != name));
    open_door(function, hook.ok_or_else(|| name.to_string())).unwrap_or_else(|| {
        process.lock().log.stop("the application asks for too many functions of extensions");
        function
    })
}

/// What a loader asks first.
#[cfg_attr(as_library, unsafe(no_mangle))]
#[allow(non_snake_case)]
pub extern "C" fn clGetLayerInfo(query: u32, room: usize, answer: u64, size: u64) -> i32 {
    const CL_LAYER_API_VERSION: u32 = 0x4240;
    if query != CL_LAYER_API_VERSION || (answer != 0 && room < 4) {
        return CL_INVALID_VALUE;
    }
    for (place, bytes) in [(answer, &100_u32.to_le_bytes()[..]), (size, &4_u64.to_le_bytes())] {
        if place != 0 {
            host::overwrite(place, bytes);
        }
    }
    0
}

/// Takes the dispatch table below the layer, and gives its own. A loader leaves out a layer that refuses.
#[cfg_attr(as_library, unsafe(no_mangle))]
#[allow(non_snake_case)]
pub extern "C" fn clInitLayer(count: u32, below: u64, own_count: u64, own: u64) -> i32 {
    let Some(hooks) = start() else { return CL_INVALID_VALUE };
    let below = Vec::from_iter(format::words(host::accepted(below, 8 * u64::from(count))));
    let known = hooks.iter().filter_map(|hook| Some((hook.name.clone(), *below.get(hook.slot)?)));
    driver::set_functions(known.collect());
    let front = |(slot, &function): (usize, &u64)| match hooks.iter().find(|hook| hook.slot == slot) {
        _ if function == 0 || IDLE_SLOTS.contains(&slot) => Some(function),
        Some(hook) if hook.duty == Duty::Asks(Question::Idle) => Some(function),
        hook => open_door(function, hook.ok_or_else(|| "memory that is shared with a graphics API".to_owned())),
    };
    let Some(table) = below.iter().enumerate().map(front).collect::<Option<Vec<u64>>>() else {
        Process::current().inspect(|process| process.lock().log.stop("the application uses too many loaders"));
        return CL_INVALID_VALUE;
    };
    host::overwrite(own_count, &count.to_le_bytes());
    host::overwrite(own, &driver::address(table.leak()).to_le_bytes());
    0
}

/// Later loaders take only a layer that has this and the next. No property is defined yet.
#[cfg_attr(as_library, unsafe(no_mangle))]
#[allow(non_snake_case)]
pub extern "C" fn clInitLayerWithProperties(count: u32, below: u64, own_count: u64, own: u64, _: u64) -> i32 {
    clInitLayer(count, below, own_count, own)
}

/// The log needs no closing.
#[cfg_attr(as_library, unsafe(no_mangle))]
#[allow(non_snake_case)]
pub extern "C" fn clDeinitLayer() -> i32 {
    0
}

/// A process may have several loaders, and each starts the layer.
fn start() -> Option<&'static [Hook]> {
    if HOOKS.get().is_none() {
        let folder = PathBuf::from(std::env::var_os(VARIABLE)?);
        let mut plan = Plan::decode(&std::fs::read(folder.join(PLAN_FILE)).ok()?)?;
        HOOKS.get_or_init(|| {
            let hooks = plan.functions.drain(..).map(Hook::new).collect();
            SESSION.get_or_init(|| Session { folder, plan });
            process::start_afresh();
            // SAFETY: the handler only allocates, which the C library allows in a child.
            unsafe { pthread_atfork(None, None, process::start_afresh) };
            hooks
        });
        // Even a process that only asks questions leaves a log, which shows that its loader has layers.
        Process::current();
    }
    HOOKS.get().map(Vec::as_slice)
}
