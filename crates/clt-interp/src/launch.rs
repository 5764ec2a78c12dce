//! `run`: set the arguments, launch, wait.

use std::sync::Arc;

use clt_api::{CType, Given};
use clt_driver::{Arg, Caller, Content, Word, text_of, unjudged, word_of};
use clt_eval::{Result, Stop, Value};
use clt_outcome::Measure;
use clt_spec::Launch;
use clt_syntax::ast::Argument;
use clt_syntax::{Diagnostic, Span};
use clt_value::Scalar;

use crate::accepted::Accepted;
use crate::expressions::{self, contents, declarations, definitions, given, marshal, sampling};
use crate::frame::{Dispatch, Frame, Slot, Stage};
use crate::objects::{HoldingId, Kind, Resource};
use crate::target::Target;

/// The three lists of an NDRange; `None` for a NULL one.
struct NdRange {
    global: Vec<Arg>,
    local: Option<Vec<Arg>>,
    offset: Option<Vec<Arg>>,
}

/// A launch whose parts are all evaluated.
struct Launcher<'a> {
    frame: &'a Frame,
    caller: &'a Caller,
    launch: &'a Launch,
    queue: Word,
    arguments: Vec<Arg>,
    range: NdRange,
}

pub fn launch(frame: &Frame, launch: &Launch, accepted: &Accepted) -> Result<()> {
    let (run, function, span) = (frame.run(), &launch.kernel.function, launch.kernel.span);
    let range = frame.recover(range(frame, launch)).map_err(unjudged)?.flatten();
    let name = function.as_name().filter(|name| !is_bound_kernel(frame, name));
    let of_given = name.filter(|_| launch.program.is_none());
    let home = of_given.and_then(|_| home(frame, launch));
    frame.doubt_blocking(span);
    let queue = match &launch.queue {
        Some(queue) => frame.recover(expressions::handle(frame, queue, "cl_command_queue"))?.flatten().map(|it| it.raw),
        // A kernel of another context needs a queue there, unless the wrong one is the test.
        None if of_given.is_none() && !accepted.may_fail() => None,
        None => frame.recover(home.as_ref().unwrap_or(&run.target).queue_handle(span))?,
    };
    let owner = match (name, &launch.program) {
        (Some(_), Some(program)) => expressions::handle(frame, program, "cl_program"),
        (Some(_), None) => home
            .as_ref()
            .map_or_else(|| given::living(frame, Given::Program, span), |home| given::program_on(frame, home, span))
            .map(|program| Some(frame.objects().get(program))),
        (None, _) => expressions::handle(frame, function, "cl_kernel"),
    };
    let owner = frame.recover(owner)?.flatten();
    let queue = match (queue, &owner, &launch.queue) {
        (None, Some(owner), None) => frame.recover(run.target.of(owner).queue_handle(span))?,
        _ => queue,
    };
    let arguments =
        launch.kernel.arguments.iter().map(|it| frame.recover(argument(frame, it)).map(Option::unwrap_or_default));
    let mut arguments = arguments.collect::<Result<Vec<_>>>()?;
    let target = owner.as_ref().map_or_else(|| run.target.clone(), |owner| run.target.of(owner));
    let (Some(caller), Some(range), Some(owner), Some(queue)) = (target.caller(), range, owner, queue) else {
        return Ok(());
    };
    if !accepted.may_fail() {
        for (argument, written) in arguments.iter_mut().zip(&*launch.kernel.arguments) {
            bring_to(frame, &target, argument, written.value.span)?;
        }
        launch.queue.is_none().then(|| contents::refuse_endless_wait(frame, &target, span)).transpose()?;
    }
    let launcher = Launcher { frame, caller, launch, queue, arguments, range };

    caller.device.facts.require_little_endian()?;
    if let Some(name) = of_given {
        run.backend.reach(frame, Stage::Launching(name, &launcher.arguments))?;
        // Another queue may be another device's.
        (launch.queue.is_none() && !accepted.may_fail()).then(|| launcher.require_local_memory()).transpose()?;
    }
    let program = frame.objects().ledger.ancestor(owner.holding, "cl_program");
    run.flushing.note_launch(program, name.map(|_| launcher.writable()).as_deref());
    let kernel = name.map_or(Ok(owner.raw), |name| launcher.create_kernel(owner.raw, name))?;
    let launched = launcher.set_and_enqueue(kernel).map_err(|stop| launcher.explain(kernel, accepted, stop));
    if name.is_some() {
        caller.demand("clReleaseKernel", [kernel.into()], span).map_err(unjudged)?;
    }
    launched?;
    run.backend.reach(frame, Stage::Launched(of_given, span)).map_err(unjudged)
}

/// The context from `new_context` that the launch's memory is in, if it is in one.
fn home(frame: &Frame, launch: &Launch) -> Option<Arc<Target>> {
    let own = Some(&frame.run().target).filter(|target| target.has_added_context())?;
    launch.kernel.arguments.iter().find_map(|Argument { value, .. }| {
        let Value::Object(object) = definitions::named(frame, value.as_name()?, value.span).ok()?? else { return None };
        Some(own.of(&frame.objects().get(object))).filter(|target| target.parent().is_some() && !target.is_of_steps())
    })
}

/// A kernel takes only the objects of its own context. A sampler is nothing but its settings, so it is made there anew.
fn bring_to(frame: &Frame, target: &Arc<Target>, argument: &mut Arg, span: Span) -> Result<()> {
    let is_foreign = |it: &Arc<Resource>| it.holding.is_some() && !Arc::ptr_eq(&frame.run().target.of(it), target);
    match resource_of(frame, argument).filter(is_foreign).as_deref() {
        Some(Resource { sampler: Some(settings), .. }) => {
            let sampler = sampling::make_sampler(frame, target, settings.map(Arg::from), span)?;
            marshal::kernel_argument(frame, &sampler, span).map(|made| *argument = made)
        }
        Some(resource) if resource.handle_type() == Some("cl_mem") => {
            let mistake =
                Diagnostic::error(span, format!("`{}` is of another context than the kernel", frame.quote(span)));
            Err(mistake
                .help("put all of a launch's memory in one context, and give `program` if a `call` made that")
                .into())
        }
        _ => Ok(()),
    }
}

fn is_bound_kernel(frame: &Frame, name: &str) -> bool {
    match frame.scope().get(name) {
        Some((Value::Object(object), _)) => frame.objects().get(object).handle_type() == Some("cl_kernel"),
        other => matches!(other, Some((Value::Unknown, _))),
    }
}

/// `None` if only a device could tell.
fn range(frame: &Frame, launch: &Launch) -> Result<Option<NdRange>> {
    let (mut lists, size_t) = ([None, None, None], CType::Number(Scalar::SIZE_T, "size_t".into()));
    for (list, expr) in lists.iter_mut().zip([&launch.global, &launch.local, &launch.offset]) {
        let Some(expr) = expr else { continue };
        let entries = match frame.value(expr)? {
            Value::Null => continue,
            Value::Unknown => return Ok(None),
            value => value.elements().unwrap_or_else(|| vec![value]),
        };
        let size = |entry: &Value| match entry.as_integer() {
            Some(size) => Word::try_from(size).ok().map(Arg::from),
            None if matches!(entry, Value::Unknown) => Some(Arg::UNKNOWN),
            None => frame.run().backend.deferred_argument(frame, entry, Slot::Parameter(&size_t)),
        };
        let sizes = entries.iter().map(size).collect::<Option<Vec<_>>>().filter(|sizes| (1..=3).contains(&sizes.len()));
        let wrong = || Diagnostic::error(expr.span, "expected one to three whole numbers, none negative");
        *list = Some((expr.span, sizes.ok_or_else(wrong)?));
    }
    let [global, local, offset] = lists;
    let global = global.map_or(vec![1usize.into()], |(_, sizes)| sizes);
    if let Some((span, sizes)) = local.iter().chain(&offset).find(|(_, sizes)| sizes.len() != global.len()) {
        let title = format!("this has {} dimensions, but `global` has {}", sizes.len(), global.len());
        return Err(Diagnostic::error(*span, title).help("give `global`, `local` and `offset` the same length").into());
    }
    Ok(Some(NdRange { global, local: local.map(|(_, sizes)| sizes), offset: offset.map(|(_, sizes)| sizes) }))
}

fn argument(frame: &Frame, Argument { name, value: expr }: &Argument) -> Result<Arg> {
    if let Some(name) = name {
        return Err(Diagnostic::error(name.span, "a kernel's arguments go by position").help("remove the name").into());
    }
    let value = frame.value(expr)?;
    if let Value::Object(object) | Value::Address { base: object, .. } = value
        && frame.objects().get(object).holding.is_some() | frame.objects().get(object).is_pointer()
    {
        let resource = declarations::usable(frame, object, expr.span)?;
        let has_system_svm =
            |caller: &Caller| caller.device.facts.svm & caller.constant("CL_DEVICE_SVM_FINE_GRAIN_SYSTEM") != 0;
        if matches!(resource.kind, Kind::Host | Kind::Mapped) && !frame.caller().is_none_or(has_system_svm) {
            let mistake = Diagnostic::error(expr.span, format!("this device's kernels cannot use {}", resource.noun()));
            return Err(mistake.help("declare it under `buffers`, or require CL_DEVICE_SVM_FINE_GRAIN_SYSTEM").into());
        }
    }
    marshal::kernel_argument(frame, &value, expr.span)
}

/// The memory or sampler that a kernel's argument stands for.
pub fn resource_of(frame: &Frame, argument: &Arg) -> Option<Arc<Resource>> {
    frame.objects().of(argument.entries().and_then(<[_]>::first).unwrap_or(argument))
}

impl Launcher<'_> {
    /// Some drivers end the process over too much of it, so this is not left to a refusal.
    fn require_local_memory(&self) -> Result<()> {
        let is_local = |it: &&Arg| it.object.is_some() && matches!(it.content(), Some(Content::Nothing));
        let bytes = self.arguments.iter().filter(is_local).filter_map(Arg::size).fold(0, usize::saturating_add);
        self.caller.device.facts.require_within("CL_DEVICE_LOCAL_MEM_SIZE", 0, bytes as Word, "bytes of local memory")
    }

    fn writable(&self) -> Vec<HoldingId> {
        let is_writable = |it: &Arc<Resource>| {
            it.view.as_ref().is_some_and(|view| view.flags & self.caller.constant("CL_MEM_READ_ONLY") == 0)
        };
        self.arguments
            .iter()
            .filter_map(|it| resource_of(self.frame, it))
            .filter(is_writable)
            .filter_map(|it| it.holding)
            .collect()
    }

    fn create_kernel(&self, program: Word, name: &str) -> Result<Word> {
        let (caller, span) = (self.caller, self.launch.kernel.function.span);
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

    fn set_and_enqueue(&self, kernel: Word) -> Result<()> {
        let (Self { caller, range, .. }, run) = (self, self.frame.run());
        for (index, (argument, written)) in self.arguments.iter().zip(&*self.launch.kernel.arguments).enumerate() {
            let (place, value, span) = ([kernel.into(), index.into()], argument.clone(), written.value.span);
            match self.frame.objects().of(argument).is_some_and(|it| it.is_pointer()) {
                true => caller.demand("clSetKernelArgSVMPointer", [&place[..], &[value]].concat(), span),
                false => caller.demand("clSetKernelArg", [place, [argument.size().into(), value]].concat(), span),
            }?;
        }
        let (span, list) =
            (self.launch.kernel.span, |sizes: &Option<Vec<Arg>>| sizes.clone().map_or(Arg::NULL, Arg::words));
        let sizes = [list(&range.offset), Arg::words(range.global.clone()), list(&range.local)];
        let arguments = [[self.queue.into(), kernel.into(), range.global.len().into()], sizes].concat();
        let words = |sizes: &Vec<Arg>| sizes.iter().map(|size| size.word).collect();
        let (global, local, offset) =
            (words(&range.global), range.local.as_ref().map(words), range.offset.as_ref().map(words));
        let dispatch = Dispatch { queue: self.queue, kernel, global, local, offset, span };
        let enqueue = || caller.enqueue("clEnqueueNDRangeKernel", arguments.clone(), span);
        let event = run.backend.launch(self.frame, &dispatch, &enqueue)?;
        if run.settings.measure && !run.makes_calls {
            let time =
                |query| caller.info("clGetEventProfilingInfo", &[event], query, span).map(|bytes| word_of(&bytes));
            if let (Ok(start), Ok(end)) = (time("CL_PROFILING_COMMAND_START"), time("CL_PROFILING_COMMAND_END")) {
                let (kernel, seconds) =
                    (self.launch.kernel.function.to_string(), end.saturating_sub(start) as f64 * 1e-9);
                run.findings.measure(Measure::DeviceTime { kernel, seconds });
            }
        }
        caller.demand("clReleaseEvent", [event.into()], span).map(drop).map_err(unjudged)
    }

    /// Says how the spec may have earned a refusal, unless the device's limits excuse it.
    fn explain(&self, kernel: Word, accepted: &Accepted, stop: Stop) -> Stop {
        let Stop::Refused(status, refusal) = stop else { return stop };
        let (caller, span, local) = (self.caller, refusal.span(), self.range.local.as_deref().unwrap_or_default());
        if accepted.allows(0)
            && !accepted.allows(status)
            && let Err(skip) = excuse_by_limits(caller, kernel, local, status, span)
        {
            return skip;
        }
        let count =
            || caller.info("clGetKernelInfo", &[kernel], "CL_KERNEL_NUM_ARGS", span).ok().map(|it| word_of(&it));
        let note = match caller.api.status_name(status).unwrap_or_default() {
            "CL_INVALID_KERNEL_ARGS" | "CL_INVALID_ARG_INDEX" => count().map(|count| {
                format!("the number of arguments is {}, and the kernel takes {count}", self.arguments.len())
            }),
            "CL_INVALID_ARG_SIZE" | "CL_INVALID_ARG_VALUE" | "CL_INVALID_MEM_OBJECT" => {
                return Stop::Refused(
                    status,
                    refusal.help("check that this argument has the type of the kernel's parameter"),
                );
            }
            "CL_INVALID_WORK_GROUP_SIZE" | "CL_INVALID_WORK_ITEM_SIZE" => {
                ask_kernel(caller, kernel, "CL_KERNEL_WORK_GROUP_SIZE", span).map(|most| {
                    format!("`local` must divide `global`, and this kernel allows {most} work-items a group")
                })
            }
            _ => None,
        };
        Stop::Refused(status, note.into_iter().fold(refusal, Diagnostic::note))
    }
}

fn ask_kernel(caller: &Caller, kernel: Word, query: &str, span: Span) -> Option<Word> {
    Some(word_of(&caller.info("clGetKernelWorkGroupInfo", &[kernel, caller.device.id], query, span).ok()?))
}

/// A skip if the launch was refused for asking more than the kernel or the device says that it can do.
pub fn excuse_by_limits(caller: &Caller, kernel: Word, local: &[Arg], status: i32, span: Span) -> Result<()> {
    let (facts, ask) = (&caller.device.facts, |query| ask_kernel(caller, kernel, query, span));
    let status = caller.api.status_name(status).unwrap_or_default();
    let is_exhausted = ["CL_OUT_OF_RESOURCES", "CL_MEM_OBJECT_ALLOCATION_FAILURE"].contains(&status);
    if is_exhausted || ["CL_INVALID_WORK_GROUP_SIZE", "CL_INVALID_WORK_ITEM_SIZE"].contains(&status) {
        for (axis, size) in local.iter().enumerate() {
            facts.require_within(
                "CL_DEVICE_MAX_WORK_ITEM_SIZES",
                axis,
                size.word,
                "work-items along one side of a group",
            )?;
        }
        let group = local.iter().fold(1, |all, size| size.word.saturating_mul(all));
        if let Some(most) = ask("CL_KERNEL_WORK_GROUP_SIZE").filter(|most| (1..group).contains(most)) {
            return Err(Stop::Skip(format!("needs {group} work-items in a group; this kernel allows {most}")));
        }
    }
    let bytes = is_exhausted.then(|| ask("CL_KERNEL_LOCAL_MEM_SIZE")).flatten().unwrap_or(0);
    facts.require_within("CL_DEVICE_LOCAL_MEM_SIZE", 0, bytes, "bytes of local memory")
}
