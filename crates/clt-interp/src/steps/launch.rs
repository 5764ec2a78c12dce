//! `run`: set the arguments, launch, wait.

use std::sync::atomic::Ordering;

use clt_api::Given;
use clt_eval::{Result, Stop, Value};
use clt_opencl::Word;
use clt_outcome::Measure;
use clt_spec::Launch;
use clt_syntax::ast::Argument;
use clt_syntax::{Diagnostic, Span};

use super::Accepted;
use crate::driver::{Arg, Caller, Driver, text_of, unjudged, word_of};
use crate::scope::Scope;
use crate::state::{Kind, Life, lock};

/// The three lists of an NDRange; `None` for a NULL one.
struct NdRange {
    global: Vec<Word>,
    local: Option<Vec<Word>>,
    offset: Option<Vec<Word>>,
}

enum KernelArgument {
    Value(Arg),
    Local(Arg),
    Svm(Arg),
}

impl Scope<'_> {
    pub(super) fn launch(&self, launch: &Launch, accepted: &Accepted) -> Result<()> {
        let (function, span) = (&launch.kernel.function, launch.kernel.span);
        let range = self.recover(self.range(launch)).map_err(unjudged)?.flatten();
        let name = function.as_name().filter(|name| !self.is_bound_kernel(name));
        let is_given = name.is_some() && launch.program.is_none();
        let queue = match &launch.queue {
            Some(queue) => {
                self.recover(self.handle(queue, "cl_command_queue"))?.flatten().map_or(Some(0), |it| Some(it.raw))
            }
            None if is_given || accepted.may_fail() => self.recover(self.given_handle(Given::Queue, span))?.or(Some(0)),
            None => None,
        };
        let owner = match (name, &launch.program) {
            (Some(_), Some(program)) => self.handle(program, "cl_program"),
            (Some(_), None) => {
                self.given_handle(Given::Program, span).and_then(|_| Ok(Some(self.run.thing(self.program(span)?))))
            }
            (None, _) => self.handle(function, "cl_kernel"),
        };
        let owner = self.recover(owner)?.flatten();
        let queue = match (queue, &owner) {
            (None, Some(owner)) => self.recover(self.queue_for(owner, span))?,
            _ => queue,
        }
        .unwrap_or(0);
        let program = lock(&self.run.ledger).ancestor(owner.as_ref().and_then(|owner| owner.life), "cl_program");
        let owner = owner.map_or(0, |owner| owner.raw);
        let mut arguments = Vec::new();
        for argument in launch.kernel.arguments.iter() {
            arguments.extend(self.recover(self.launch_argument(argument))?.map(|value| (value, argument.value.span)));
        }
        let (Some(caller), Some(range)) = (self.run.caller(), range) else { return Ok(()) };
        caller.driver.facts.require_little_endian()?;
        // Another queue may be another device's.
        if !accepted.may_fail() && is_given && launch.queue.is_none() && caller.exporter.is_none() {
            self.require_local_memory(caller, &arguments)?;
        }
        self.run.flushing.note_launch(program, name.map(|_| self.writable(&arguments)).as_deref());

        let kernel = match name {
            Some(name) => self.create_kernel(caller, owner, name, function.span)?,
            None => owner,
        };
        let launched = self.set_and_enqueue(caller, queue, kernel, &arguments, &range, launch);
        let launched = launched.map_err(|stop| match stop {
            Stop::Refused(status, refusal) => {
                let local = range.local.as_deref().unwrap_or_default();
                let is_unexpected = accepted.allows(0) && !accepted.allows(status);
                let excuse =
                    is_unexpected.then(|| excuse_by_limits(caller, kernel, local, status, span).err()).flatten();
                excuse
                    .unwrap_or_else(|| Stop::Refused(status, advise(caller, kernel, arguments.len(), status, refusal)))
            }
            other => other,
        });
        if name.is_some() {
            caller.demand("clReleaseKernel", [kernel.into()], span).map_err(unjudged)?;
        }
        launched?;
        if let (Some(name), None) = (name, &launch.program) {
            self.note_builtins(name, span)?;
        }
        self.inspect_canaries(caller, span).map_err(unjudged)
    }

    /// Some drivers end the process over too much of it, so this is not left to a refusal.
    fn require_local_memory(&self, caller: &Caller, arguments: &[(KernelArgument, Span)]) -> Result<()> {
        let bytes = arguments.iter().filter_map(|(argument, _)| match argument {
            KernelArgument::Local(bytes) => bytes.size(),
            _ => None,
        });
        let bytes = bytes.fold(0, usize::saturating_add) as Word;
        caller.driver.facts.require_within("CL_DEVICE_LOCAL_MEM_SIZE", 0, bytes, "bytes of local memory")
    }

    fn writable(&self, arguments: &[(KernelArgument, Span)]) -> Vec<Life> {
        let object = |(argument, _): &(KernelArgument, Span)| match argument {
            KernelArgument::Value(value) => value.entries()?.first()?.object,
            KernelArgument::Svm(pointer) => pointer.object,
            KernelArgument::Local(_) => None,
        };
        let memory = arguments.iter().filter_map(object).map(|object| self.run.thing(object));
        let read_only = self.run.constant("CL_MEM_READ_ONLY");
        memory
            .filter(|it| it.view.as_ref().is_some_and(|view| view.flags & read_only == 0))
            .filter_map(|it| it.life)
            .collect()
    }

    fn is_bound_kernel(&self, name: &str) -> bool {
        match self.bound(name) {
            Some(Value::Object(object)) => self.run.thing(object).handle_type() == Some("cl_kernel"),
            other => matches!(other, Some(Value::Unknown)),
        }
    }

    /// `None` if only a device could tell.
    fn range(&self, launch: &Launch) -> Result<Option<NdRange>> {
        let mut lists = [None, None, None];
        let mut unknown = false;
        for (list, expr) in lists.iter_mut().zip([&launch.global, &launch.local, &launch.offset]) {
            let Some(expr) = expr else { continue };
            let value = self.value(expr)?;
            let entries = match value {
                Value::Null => continue,
                Value::Unknown => return Ok(None),
                _ => value.elements().unwrap_or_else(|| vec![value]),
            };
            unknown |= entries.iter().any(|entry| matches!(entry, Value::Unknown));
            let size = |entry: &Value| {
                let known = || entry.as_integer()?.try_into().ok();
                if matches!(entry, Value::Unknown) { Some(0) } else { known().or_else(|| self.symbol_word(entry)) }
            };
            let sizes =
                entries.iter().map(size).collect::<Option<Vec<Word>>>().filter(|sizes| (1..=3).contains(&sizes.len()));
            *list = Some((
                expr.span,
                sizes.ok_or_else(|| {
                    Diagnostic::error(expr.span, "expected one to three whole numbers, none negative")
                })?,
            ));
        }
        let [global, local, offset] = lists;
        let global = global.map_or(vec![1], |(_, sizes)| sizes);
        if let Some((span, sizes)) = local.iter().chain(&offset).find(|(_, sizes)| sizes.len() != global.len()) {
            let title = format!("this has {} dimensions, but `global` has {}", sizes.len(), global.len());
            return Err(Diagnostic::error(*span, title)
                .help("give `global`, `local` and `offset` the same length")
                .into());
        }
        Ok((!unknown).then(|| NdRange {
            global,
            local: local.map(|(_, sizes)| sizes),
            offset: offset.map(|(_, sizes)| sizes),
        }))
    }

    fn launch_argument(&self, Argument { name, value: expr }: &Argument) -> Result<KernelArgument> {
        if let Some(name) = name {
            return Err(Diagnostic::error(name.span, "a kernel's arguments go by position")
                .help("remove the name")
                .into());
        }
        let value = self.value(expr)?;
        if let Value::Object(object) | Value::Address { base: object, .. } = value
            && self.run.thing(object).life.is_some() | self.run.thing(object).is_pointer()
        {
            let thing = self.usable(object, expr.span)?;
            let has_system_svm =
                |caller: &Caller| caller.driver.facts.svm & caller.constant("CL_DEVICE_SVM_FINE_GRAIN_SYSTEM") != 0;
            if matches!(thing.kind, Kind::Host | Kind::Mapped) && !self.run.caller().is_none_or(has_system_svm) {
                let mistake =
                    Diagnostic::error(expr.span, format!("this device's kernels cannot use {}", thing.noun()));
                return Err(mistake
                    .help("declare it under `buffers`, or require CL_DEVICE_SVM_FINE_GRAIN_SYSTEM")
                    .into());
            }
            if let Some(pointer) = self.pointer(&value)? {
                return Ok(KernelArgument::Svm(pointer));
            }
        }
        let is_local = matches!(value, Value::Object(object) if matches!(self.run.thing(object).kind, Kind::Local(_)));
        self.kernel_argument(&value, expr.span).map(if is_local {
            KernelArgument::Local
        } else {
            KernelArgument::Value
        })
    }

    fn create_kernel(&self, caller: &Caller, program: Word, name: &str, span: Span) -> Result<Word> {
        match caller.demand("clCreateKernel", [program.into(), Arg::text(name.as_bytes())], span) {
            Err(Stop::Refused(status, refusal)) if status == caller.constant("CL_INVALID_KERNEL_NAME") as i32 => {
                let names = text_of(
                    &caller.info("clGetProgramInfo", &[program], "CL_PROGRAM_KERNEL_NAMES", span).unwrap_or_default(),
                );
                let refusal = refusal.note(format!("the program's kernels are: {}", names.replace(';', ", ")));
                Err(Stop::Refused(
                    status,
                    match names.split(';').any(|listed| listed == name) {
                        true => refusal.note("the driver refuses a name that it lists itself"),
                        false => refusal.suggest(name, names.split(';')),
                    },
                ))
            }
            other => other,
        }
    }

    fn set_and_enqueue(
        &self,
        caller: &Caller,
        queue: Word,
        kernel: Word,
        arguments: &[(KernelArgument, Span)],
        range: &NdRange,
        launch: &Launch,
    ) -> Result<()> {
        for (index, (argument, span)) in arguments.iter().enumerate() {
            match argument {
                KernelArgument::Value(value) | KernelArgument::Local(value) => caller.demand(
                    "clSetKernelArg",
                    [kernel.into(), index.into(), value.size().into(), value.clone()],
                    *span,
                )?,
                KernelArgument::Svm(pointer) => {
                    caller.demand("clSetKernelArgSVMPointer", [kernel.into(), index.into(), pointer.clone()], *span)?
                }
            };
        }
        let span = launch.kernel.span;
        let list = |sizes: &Option<Vec<Word>>| sizes.clone().map_or(Arg::NULL, Arg::words);
        let sizes = [list(&range.offset), Arg::words(range.global.clone()), list(&range.local)];
        self.run.launched.store(true, Ordering::Relaxed);
        let arguments = [[queue.into(), kernel.into(), range.global.len().into()], sizes].concat();
        let event = caller.enqueue("clEnqueueNDRangeKernel", arguments, span)?;
        if self.run.settings.measure && !self.run.makes_calls {
            let time =
                |query| caller.info("clGetEventProfilingInfo", &[event], query, span).map(|bytes| word_of(&bytes));
            if let (Ok(start), Ok(end)) = (time("CL_PROFILING_COMMAND_START"), time("CL_PROFILING_COMMAND_END")) {
                let (kernel, seconds) = (launch.kernel.function.to_string(), end.saturating_sub(start) as f64 * 1e-9);
                lock(&self.run.measures).push(Measure::DeviceTime { kernel, seconds });
            }
        }
        caller.demand("clReleaseEvent", [event.into()], span).map(drop).map_err(unjudged)
    }
}

/// A skip if the launch was refused for asking more than the kernel or the device says that it can do.
pub fn excuse_by_limits(caller: &Caller, kernel: Word, local: &[Word], status: i32, span: Span) -> Result<()> {
    let Driver { facts, device, .. } = caller.driver;
    let ask = |query| Some(word_of(&caller.info("clGetKernelWorkGroupInfo", &[kernel, *device], query, span).ok()?));
    let status = caller.api.status_name(status).unwrap_or_default();
    let is_exhausted = ["CL_OUT_OF_RESOURCES", "CL_MEM_OBJECT_ALLOCATION_FAILURE"].contains(&status);
    if is_exhausted || ["CL_INVALID_WORK_GROUP_SIZE", "CL_INVALID_WORK_ITEM_SIZE"].contains(&status) {
        for (axis, size) in local.iter().enumerate() {
            facts.require_within(
                "CL_DEVICE_MAX_WORK_ITEM_SIZES",
                axis,
                *size,
                "work-items along one side of a group",
            )?;
        }
        let group = local.iter().fold(1, |all, size| size.saturating_mul(all));
        if let Some(most) = ask("CL_KERNEL_WORK_GROUP_SIZE").filter(|most| (1..group).contains(most)) {
            return Err(Stop::Skip(format!("needs {group} work-items in a group; this kernel allows {most}")));
        }
    }
    let bytes = is_exhausted.then(|| ask("CL_KERNEL_LOCAL_MEM_SIZE")).flatten().unwrap_or(0);
    facts.require_within("CL_DEVICE_LOCAL_MEM_SIZE", 0, bytes, "bytes of local memory")
}

/// Says how the spec may have earned a refusal.
fn advise(caller: &Caller, kernel: Word, given: usize, status: i32, refusal: Diagnostic) -> Diagnostic {
    let span = refusal.span();
    match caller.api.status_name(status).unwrap_or_default() {
        "CL_INVALID_KERNEL_ARGS" | "CL_INVALID_ARG_INDEX" => {
            match caller.info("clGetKernelInfo", &[kernel], "CL_KERNEL_NUM_ARGS", span) {
                Ok(count) => refusal
                    .note(format!("the number of arguments is {given}, and the kernel takes {}", word_of(&count))),
                Err(_) => refusal,
            }
        }
        "CL_INVALID_ARG_SIZE" | "CL_INVALID_ARG_VALUE" | "CL_INVALID_MEM_OBJECT" => {
            refusal.help("check that this argument has the type of the kernel's parameter")
        }
        "CL_INVALID_WORK_GROUP_SIZE" | "CL_INVALID_WORK_ITEM_SIZE" => {
            let objects = [kernel, caller.driver.device];
            match caller.info("clGetKernelWorkGroupInfo", &objects, "CL_KERNEL_WORK_GROUP_SIZE", span) {
                Ok(most) => refusal.note(format!(
                    "`local` must divide `global`, and this kernel allows {} work-items a group",
                    word_of(&most)
                )),
                Err(_) => refusal,
            }
        }
        _ => refusal,
    }
}
