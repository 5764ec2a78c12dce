//! `run`: set the arguments, launch, wait.

use std::sync::atomic::Ordering;

use clt_api::Given;
use clt_eval::{Result, Stop, Value};
use clt_opencl::Word;
use clt_outcome::Measure;
use clt_spec::Launch;
use clt_syntax::ast::{Argument, Expr};
use clt_syntax::{Diagnostic, Span};

use crate::driver::{Arg, Caller, text_of, unjudged, word_of};
use crate::scope::Scope;
use crate::state::{Kind, lock};

/// The three lists of an NDRange; `None` for a NULL one.
struct NdRange {
    global: Vec<Word>,
    local: Option<Vec<Word>>,
    offset: Option<Vec<Word>>,
}

enum KernelArgument {
    Value(Arg),
    Svm(Arg),
}

impl Scope<'_> {
    pub(super) fn launch(&self, launch: &Launch) -> Result<()> {
        let (function, span) = (&launch.kernel.function, launch.kernel.span);
        let range = self.recover(self.range(launch)).map_err(unjudged)?.flatten();
        let object = |expr: &Option<Expr>, kind, given| match expr {
            Some(expr) => Ok(self.handle(expr, kind)?.map_or(0, |thing| thing.raw)),
            None => self.given_handle(given, span),
        };
        let queue = self.recover(object(&launch.queue, "cl_command_queue", Given::Queue))?.unwrap_or(0);
        let name = function.as_name().filter(|name| !self.is_bound_kernel(name));
        let owner = match name {
            Some(_) => object(&launch.program, "cl_program", Given::Program),
            None => self.handle(function, "cl_kernel").map(|kernel| kernel.map_or(0, |kernel| kernel.raw)),
        };
        let owner = self.recover(owner)?.unwrap_or(0);
        let mut arguments = Vec::new();
        for argument in launch.kernel.arguments.iter() {
            arguments.extend(self.recover(self.launch_argument(argument))?.map(|value| (value, argument.value.span)));
        }
        let (Some(caller), Some(range)) = (self.run.caller(), range) else { return Ok(()) };

        let kernel = match name {
            Some(name) => self.create_kernel(caller, owner, name, function.span)?,
            None => owner,
        };
        let launched = self.set_and_enqueue(caller, queue, kernel, &arguments, &range, launch);
        let launched = launched.map_err(|stop| match stop {
            Stop::Refused(status, refusal) => {
                Stop::Refused(status, advise(caller, kernel, arguments.len(), status, refusal))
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
        self.kernel_argument(&value, expr.span).map(KernelArgument::Value)
    }

    fn create_kernel(&self, caller: &Caller, program: Word, name: &str, span: Span) -> Result<Word> {
        match caller.demand("clCreateKernel", [program.into(), Arg::text(name.as_bytes())], span) {
            Err(Stop::Refused(status, refusal)) if status == caller.constant("CL_INVALID_KERNEL_NAME") as i32 => {
                let names = text_of(
                    &caller.info("clGetProgramInfo", &[program], "CL_PROGRAM_KERNEL_NAMES", span).unwrap_or_default(),
                );
                let refusal = refusal.note(format!("the program's kernels are: {}", names.replace(';', ", ")));
                Err(Stop::Refused(status, refusal.suggest(name, names.split(';'))))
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
                KernelArgument::Value(value) => caller.demand(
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
