//! One call, from the application to the driver and back.

use std::borrow::Cow;
use std::sync::Arc;

use crate::arguments::Arguments;
use crate::driver::{self, Event, Image, Words, address};
use crate::duty::{Duty, Hook};
use crate::format::{self, Blob, Kind, flags, put_text};
use crate::host::{self, Rows};
use crate::log::Log;
use crate::memory::{Mapping, Object, from_base};
use crate::plan::{Mode, Rule};
use crate::process::{Process, State};
use crate::programs::{self, Kernel};
use crate::snapshot::Snapshot;
use crate::waiting::{Command, Waiting};
use crate::zeroing::{self, CL_MEM_USE_HOST_PTR};

/// Writing a spec, and running it, each take some hundred bytes of memory for a call.
const MOST_CALLS: u64 = 8_000_000;
const CL_MAP_READ: u64 = 1;
const CL_MAP_WRITE_INVALIDATE_REGION: u64 = 4;
const CL_MEM_SVM_FINE_GRAIN_BUFFER: u64 = 1 << 10;
const CL_KERNEL_EXEC_INFO_SVM_PTRS: u64 = 0x11B6;
const CL_DEVICE_NAME: u64 = 0x102B;

struct Call {
    process: &'static Process,
    hook: &'static Hook,
    arguments: Arguments,
    number: u64,
    flags: u64,
    /// The shared memory that its command may use.
    lent: Vec<u64>,
    unmapped: Option<Mapping>,
    /// It may take host memory later, and a user event is open.
    may_be_held: bool,
    /// The call of the unfinished mapping that it takes, and the offset in that.
    taken_mapping: [u64; 2],
}

/// The host memory of a call that has succeeded.
#[derive(Default)]
struct Transfer {
    /// What the driver takes, or what else there is to log.
    taken: Option<Cow<'static, [u8]>>,
    /// Where the driver puts a result.
    result: Option<Rows>,
}

pub fn make(process: &'static Process, hook: &'static Hook, function: u64, mut words: Words) -> u64 {
    let arguments = Arguments::new(hook, words);
    let (number, flags, lent, unmapped, may_be_held, taken_mapping) = Default::default();
    let mut call = Call { process, hook, arguments, number, flags, lent, unmapped, may_be_held, taken_mapping };
    if hook.duty == Duty::SetsUserEvent {
        process.look_at_held_commands();
    }
    if hook.duty == Duty::Compiles {
        call.save_headers();
    }
    let snapshot = (hook.duty == Duty::Launches).then(|| Snapshot::if_chosen(process, &arguments)).flatten();
    if !call.enter(snapshot.as_ref()) {
        return driver::forward(function, words);
    }

    let (mut own_status, mut own_event) = (0_i32, 0_u64);
    if let Some(place) = hook.error_code.filter(|place| words[*place] == 0) {
        words[place] = address(&mut own_status);
    }
    if let Some(place) = hook.event.filter(|place| words[*place] == 0 && call.is_watched()) {
        words[place] = address(&mut own_event);
    }
    let zeroed = process.zeroes_memory().then(|| zeroing::create(function, &arguments, words)).flatten();
    call.flags |= zeroed.map_or(0, |_| flags::ZEROED);
    let result = zeroed.unwrap_or_else(|| driver::forward(function, words));
    let status = match hook.error_code {
        Some(place) => host::narrow(words[place]),
        None if hook.returns_status => result as u32,
        None => 0,
    };

    let [event] = if status == 0 { host::words(arguments.at(hook.event)) } else { [0] };
    let watched = match (status, own_event) {
        (0, 0) if event != 0 && call.is_watched() => Some(Event::retain(event)),
        (0, 1..) => Some(Event(own_event)),
        _ => None,
    };
    let transfer = if status == 0 { call.follow(result) } else { Transfer::default() };
    call.leave([if hook.returns_status { 0 } else { result }, status.into(), event], transfer, watched);
    if let Some(snapshot) = snapshot.filter(|_| status == 0) {
        snapshot.take(process, call.number, true);
    }
    if process.keeps_data() && (hook.duty == Duty::Waits || arguments.is_blocking()) {
        process.settle(None);
    }
    result
}

impl Call {
    fn save_headers(&self) {
        let ([program, ..], session) = (self.arguments.words, self.process.session);
        let options =
            self.hook.rules.iter().position(|rule| *rule == Rule::Text).and_then(|it| self.arguments.pointee(it));
        // clCompileProgram's own headers may include files too.
        let embedded = if self.hook.name == "clCompileProgram" { self.arguments.list(5) } else { Vec::new() };
        let state = self.process.lock();
        let sources = [program].into_iter().chain(embedded).map_while(|it| state.programs.sources.get(&it).cloned());
        let (sources, options) = (Vec::from_iter(sources), options.unwrap_or_default());
        let is_wanted = session.plan.mode != Mode::Calls && !state.log.is_stopped() && !sources.is_empty();
        drop(state);
        if is_wanted
            && (programs::mentions_headers(&options) || sources.iter().any(|it| programs::mentions_headers(it)))
        {
            let answer = programs::ask_for_headers(&session.folder, &options, &sources);
            let log = &mut self.process.lock().log;
            match answer {
                Ok(answer) => log.append(Kind::Headers, &[program], &[Blob::Inline(&answer)]),
                Err(error) => log.stop(&format!("the headers of a program could not be saved: {error}")),
            }
        }
    }

    /// Logs the call before it is made, as it may never return. False if the log has ended.
    fn enter(&mut self, snapshot: Option<&Snapshot>) -> bool {
        let (arguments, rules) = (self.arguments, &self.hook.rules);
        let pointees = (0..rules.len()).filter(|place| rules[*place].has_blob()).map(|place| arguments.pointee(place));
        let pointees = Vec::from_iter(pointees);
        let blobs = Vec::from_iter(pointees.iter().map(|bytes| bytes.as_deref().map_or(Blob::Absent, Blob::Inline)));
        let mut state = self.process.lock();
        if state.calls == MOST_CALLS {
            state.log.stop(&format!("it has reached the limit of {MOST_CALLS} calls"));
        }
        if state.log.is_stopped() {
            return false;
        }
        state.calls += 1;
        self.number = state.calls;
        if let Some(snapshot) = snapshot {
            state.log.append(Kind::Snapshot, &[self.number, 0, snapshot.size_of_variables], &[]);
            drop(state);
            snapshot.take(self.process, self.number, false);
            state = self.process.lock();
        }
        self.prepare(&mut state);
        let mut numbers = [0; 18];
        numbers[..2].copy_from_slice(&[self.number, self.hook.slot as u64]);
        numbers[2..].copy_from_slice(&arguments.words);
        state.log.append(Kind::Call, &numbers[..2 + rules.len()], &blobs);
        true
    }

    /// What must be done while the memory is still the host's.
    fn prepare(&mut self, State { log, memory, programs, waiting, open_user_events, .. }: &mut State) {
        let (hook, arguments) = (self.hook, self.arguments);
        match hook.duty {
            Duty::ReleasesMemory => memory.release(arguments.words[0]),
            Duty::FreesSvm if hook.is_command => arguments.list(2).into_iter().for_each(|it| memory.free_svm(it)),
            Duty::FreesSvm => memory.free_svm(arguments.at(hook.pointer)),
            Duty::Unmaps => self.unmapped = memory.mapping(arguments.at(hook.pointer), arguments.at(hook.object)),
            Duty::Writes | Duty::CopiesSvm => {
                self.may_be_held = !open_user_events.is_empty() && !arguments.is_blocking()
            }
            _ => {}
        }
        self.unmapped.inspect(|mapping| log_unmapping(*mapping, waiting, log));
        if hook.is_command && memory.has_shared() {
            let kernel = programs.kernels.get(&arguments.words[1]).filter(|_| hook.duty == Duty::Launches);
            let reach = arguments.memory().chain(kernel.into_iter().flat_map(Kernel::reach));
            self.lent = reach.filter_map(|word| memory.shared_behind(word)).collect();
            self.lent.iter().for_each(|key| memory.lend(*key, log));
        }
    }

    /// Whether the layer must learn when the command is complete.
    fn is_watched(&self) -> bool {
        let uses_host = self.may_be_held || matches!(self.hook.duty, Duty::Reads | Duty::Maps | Duty::CopiesSvm);
        !self.lent.is_empty() || uses_host && !self.arguments.is_blocking() && self.process.keeps_data()
    }

    /// Keeps track of what a call has done.
    fn follow(&mut self, result: u64) -> Transfer {
        let (process, hook, arguments) = (self.process, self.hook, self.arguments);
        let [first, second, third, fourth, ..] = arguments.words;
        let set_word = |word: Option<u64>| {
            process.lock().programs.kernels.entry(first).and_modify(|kernel| match word {
                Some(word) => _ = kernel.words.insert(second, word),
                None => _ = kernel.words.remove(&second),
            });
        };
        let add_kernel = |kernel: Kernel| drop(process.lock().programs.kernels.insert(result, kernel));
        match hook.duty {
            Duty::MakesBuffer | Duty::MakesImage | Duty::MakesSubBuffer => return self.add_object(result),
            Duty::AllocatesSvm if result != 0 => self.add_svm(result),
            Duty::RetainsMemory => process.lock().memory.retain(first),
            Duty::Writes | Duty::Reads | Duty::CopiesSvm if process.keeps_data() => return self.transfer(),
            Duty::Maps if process.keeps_data() => return self.map(result),
            Duty::Unmaps => _ = self.unmapped.map(|it| process.lock().memory.unmap(arguments.at(hook.pointer), it)),
            Duty::MakesQueue => {
                let name = driver::text("clGetDeviceInfo", second, CL_DEVICE_NAME);
                process.lock().log.append(Kind::Device, &[second], &[Blob::Inline(&name)]);
            }
            Duty::TakesSource => {
                let source = Vec::from_iter(format::texts(&arguments.pointee(2).unwrap_or_default())).concat();
                process.lock().programs.sources.insert(result, source);
            }
            Duty::MakesKernel => add_kernel(Kernel::of(result)),
            Duty::ClonesKernel => {
                let original = process.lock().programs.kernels.get(&first).cloned();
                add_kernel(original.unwrap_or_default());
            }
            Duty::MakesKernels => return self.add_kernels(),
            Duty::SetsArgument => set_word((third == 8).then(|| host::words::<1>(fourth)[0])),
            Duty::SetsPointer => set_word(Some(third)),
            Duty::SetsIndirect if second == CL_KERNEL_EXEC_INFO_SVM_PTRS => {
                process.lock().programs.kernels.entry(first).and_modify(|kernel| kernel.indirect = arguments.list(3));
            }
            Duty::MakesUserEvent => _ = process.lock().open_user_events.insert(result),
            Duty::SetsUserEvent => _ = process.lock().open_user_events.remove(&first),
            // A program of another kind may have the address of an earlier source.
            Duty::None if hook.error_code.is_some() => _ = process.lock().programs.sources.remove(&result),
            _ => {}
        }
        Transfer::default()
    }

    fn add_object(&self, handle: u64) -> Transfer {
        let (hook, arguments) = (self.hook, self.arguments);
        let (is_image, base) = (hook.duty == Duty::MakesImage, arguments.at(hook.pointer));
        let [.., row, slice, _, parent] = arguments.image_description();
        let rows = (base != 0 && self.process.keeps_data()).then(|| match is_image.then(|| Image::of(handle)) {
            Some(image) => Rows::new(base, [0; 3], image.box_of(image.lengths), [row, slice]),
            None => Rows::plain(base, arguments.at(hook.size)),
        });
        let (parent, is_zeroed) = (parent | arguments.at(hook.object), self.flags & flags::ZEROED != 0);
        let memory = &mut self.process.lock().memory;
        let shared = rows.filter(|_| arguments.at(hook.flags) & CL_MEM_USE_HOST_PTR != 0);
        // Followed apart from its SVM, each would take what commands do to the other for the host's doing.
        let svm = shared.and_then(|_| memory.svm_at(base)).map(|svm| svm.start);
        memory.add_object(handle, Object { parent: svm.unwrap_or(parent), is_image, is_zeroed });
        if let Some(rows) = shared.filter(|_| svm.is_none()) {
            memory.share(handle, rows);
        }
        Transfer { taken: rows.map(|rows| from_base(base, rows).into()), result: None }
    }

    fn add_svm(&mut self, start: u64) {
        let ([context, svm_flags, size, ..], keeps_data) = (self.arguments.words, self.process.keeps_data());
        if self.process.zeroes_memory() && zeroing::fill_svm(context, start, size) {
            self.flags |= flags::ZEROED;
        }
        let memory = &mut self.process.lock().memory;
        memory.add_svm(start, size);
        if keeps_data && svm_flags & CL_MEM_SVM_FINE_GRAIN_BUFFER != 0 {
            memory.share(start, Rows::plain(start, size));
        }
    }

    fn add_kernels(&self) -> Transfer {
        const CL_PROGRAM_NUM_KERNELS: u64 = 0x1167;
        let [program, room, list, length, ..] = self.arguments.words;
        let count = match length {
            0 => driver::number("clGetProgramInfo", program, CL_PROGRAM_NUM_KERNELS, 8).unwrap_or(room),
            _ => host::narrow(length).into(),
        };
        let mut made = Vec::new();
        for handle in format::words(host::accepted(list, 8 * count.min(room))) {
            let kernel = Kernel::of(handle);
            put_text(&mut made, &[&handle.to_le_bytes(), &kernel.name[..]].concat());
            self.process.lock().programs.kernels.insert(handle, kernel);
        }
        Transfer { taken: Some(made.into()), result: None }
    }

    fn transfer(&mut self) -> Transfer {
        let (hook, arguments) = (self.hook, self.arguments);
        let on_host = |pointer: u64| self.process.lock().memory.svm_at(pointer).is_none().then_some(pointer);
        let (from, to) = match hook.duty {
            Duty::Writes => (Some(arguments.at(hook.pointer)), None),
            Duty::Reads => (None, Some(arguments.at(hook.pointer))),
            _ => (on_host(arguments.words[3]), on_host(arguments.words[2])),
        };
        let rows = |base| arguments.rows(base, hook.pitches.map(|pitch| arguments.at(pitch)));
        let (source, result) = (from.map(rows), to.map(rows));
        let State { log, waiting, .. } = &mut *self.process.lock();
        if let Some((base, rows)) = from.zip(source).filter(|_| !arguments.is_blocking()) {
            let (read, mapping) = (waiting.read_into(rows.span()), waiting.mappings_at(rows.span()).last());
            match &mapping {
                _ if read.is_some() => self.flags |= flags::TAKES_UNFINISHED,
                Some((call, it)) if it.start <= base && rows.span().end <= it.end => {
                    self.taken_mapping = [*call, base - it.start];
                }
                Some(_) => log.stop("a write takes more than an unfinished mapping holds"),
                None => {}
            }
            if self.may_be_held {
                let supplier = read.or(mapping.map(|(call, _)| call));
                waiting.watch_source(self.number, Rows::plain(base, rows.span().end - base), supplier);
            }
        }
        if let Some(rows) = result {
            waiting.overwrite(rows.span());
            if !arguments.is_blocking() {
                waiting.expect_read(self.number, rows.span());
            }
        }
        Transfer { taken: from.zip(source).map(|(base, rows)| from_base(base, rows).into()), result }
    }

    fn map(&self, returned: u64) -> Transfer {
        let (hook, arguments) = (self.hook, self.arguments);
        let (object, access) = (arguments.at(hook.object), arguments.at(hook.flags));
        let pointer = if object == 0 { arguments.at(hook.pointer) } else { returned };
        let rows = arguments.rows(pointer, hook.pitches.map(|pitch| host::words::<1>(arguments.at(pitch))[0]));
        let State { memory, waiting, .. } = &mut *self.process.lock();
        // Mapping fine-grained SVM changes nothing.
        if object == 0 && memory.shared_behind(pointer).is_some() {
            return Transfer::default();
        }
        memory.map(pointer, Mapping { call: self.number, object, rows, is_written: access != CL_MAP_READ });
        if !arguments.is_blocking() {
            waiting.expect_mapping(self.number, rows.span());
        }
        // One for writing holds results too. A spec writes all of it back, so it must check them first.
        Transfer { taken: None, result: (access & CL_MAP_WRITE_INVALIDATE_REGION == 0).then_some(rows) }
    }

    fn leave(&mut self, [returned, status, event]: [u64; 3], transfer: Transfer, watched: Option<Event>) {
        let is_blocking = self.arguments.is_blocking();
        let result = transfer.result.filter(|_| is_blocking).map(Rows::packed);
        let State { log, memory, waiting, .. } = &mut *self.process.lock();
        let blobs = [&transfer.taken, &result].map(|data| match data {
            Some(names) if self.hook.duty == Duty::MakesKernels => Blob::Inline(names),
            Some(data) => log.keep(data),
            None => Blob::Absent,
        });
        let flags = self.flags | watched.as_ref().map_or(0, |_| flags::WATCHED);
        let numbers = [self.number, returned, status, event, flags, self.taken_mapping[0], self.taken_mapping[1]];
        log.append(Kind::Return, &numbers[..if self.taken_mapping[0] == 0 { 5 } else { 7 }], &blobs);
        let (lent, result) = (std::mem::take(&mut self.lent), transfer.result.filter(|_| !is_blocking));
        match watched {
            Some(event) => waiting.add(self.number, Command { event: Arc::new(event), result, lent }),
            None => lent.into_iter().for_each(|key| memory.take_back(key, log)),
        }
    }
}

fn log_unmapping(Mapping { call, rows, is_written, .. }: Mapping, waiting: &mut Waiting, log: &mut Log) {
    // An application that has not learnt that the mapping is ready has not touched it.
    let data = (is_written && !waiting.contains(call)).then(|| rows.packed());
    let (span, mut numbers) = (rows.span(), vec![call]);
    for (read, target) in waiting.unmap(call, span.clone()) {
        if target.start < span.start || span.end < target.end {
            return log.stop("the application unmaps a part of what an unfinished read is to fill");
        }
        numbers.extend([read, target.start - span.start]);
    }
    let blob = data.as_ref().map_or(Blob::Absent, |data| log.keep(data));
    log.append(Kind::Unmapping, &numbers, &[blob]);
}
