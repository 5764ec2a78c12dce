//! `call` steps: from what the spec wrote to exactly one call, and from its results to names.

mod arguments;
mod callback;
mod defaults;
mod effects;
mod exported;
mod lineage;
mod marshal;
mod memory;
mod room;

use std::sync::atomic::Ordering;

use clt_api::{CType, Function, Role};
use clt_eval::{Result, Stop, Value};
use clt_syntax::ast::{Argument, ExprKind, Ident, Invocation};
use clt_syntax::{Diagnostic, Span};

pub use callback::CallbackLog;

use crate::driver::{Arg, Caller, Content, Inquiry, Reply, failure, status_name, unjudged};
use crate::scope::Scope;
use crate::state::{Thing, lock};
use crate::steps::Accepted;

/// One call on its way to the driver.
struct Call<'a> {
    scope: &'a Scope<'a>,
    function: &'a Function,
    accepted: &'a Accepted,
    span: Span,
    /// For each parameter, what the spec wrote.
    written: Vec<Option<&'a Argument>>,
    arguments: Vec<Arg>,
    /// Padded copies of host arrays, to be copied back: the original, and its parameter.
    padded: Vec<(Arg, usize)>,
}

impl Scope<'_> {
    pub fn call_step(&self, invocation: &Invocation, accepted: &Accepted) -> Result<()> {
        if self.recover(self.make_call(invocation, accepted)).map_err(unjudged)?.is_none() {
            // After a mistake its names still exist, so that they cause no more.
            let outputs = invocation.arguments.iter().filter_map(output_name);
            outputs.chain(&invocation.binding).for_each(|name| self.bind(name, Value::Unknown));
        }
        Ok(())
    }

    fn make_call(&self, invocation: &Invocation, accepted: &Accepted) -> Result<()> {
        let api = &self.run.case.api;
        let name = invocation.function.as_name().unwrap_or_default();
        let function = api.function(name).ok_or_else(|| {
            Diagnostic::error(invocation.function.span, format!("unknown function `{}`", invocation.function))
                .suggest(name, api.functions().map(|function| &function.name))
                .note("an extension's functions are declared under `[api]` in the suite's clt.toml")
        })?;
        if let Some(caller) = self.run.caller().filter(|_| function.since.is_some()) {
            caller.entry(function, invocation.span)?;
        }
        let mut call = Call {
            scope: self,
            function,
            accepted,
            span: invocation.span,
            written: arguments::assign(function, &invocation.arguments)?,
            arguments: vec![Arg::UNKNOWN; function.parameters.len()],
            padded: Vec::new(),
        };
        call.refuse_pointless_keys(invocation.binding.as_ref())?;
        call.pass_written()?;
        call.supply_defaults()?;
        call.provide_room()?;
        call.install_callback()?;
        call.require_of_device()?;
        let (reply, answer) = match (self.run.caller(), self.exporter()) {
            (_, Some(exporter)) => call.export(exporter, invocation.binding.as_ref())?,
            (Some(caller), None) => call.perform(caller)?,
            (None, None) => (Reply::default(), Value::Unknown),
        };
        let result = call.take_effect(reply, answer)?;
        call.note_lineage(&result);
        if let Some(name) = &invocation.binding {
            self.bind(name, result);
        }
        Ok(())
    }
}

fn output_name(argument: &Argument) -> Option<&Ident> {
    match &argument.value.kind {
        ExprKind::Output(name) => Some(name),
        _ => None,
    }
}

impl Call<'_> {
    fn index(&self, name: &str) -> Option<usize> {
        self.function.position(name)
    }

    fn with_role(&self, wanted: impl Fn(&Role) -> bool) -> Option<usize> {
        self.function.parameters.iter().position(|parameter| wanted(&parameter.role))
    }

    /// The argument for the first of these parameters that the function has.
    fn named(&self, names: &[&str]) -> Option<&Arg> {
        names.iter().find_map(|name| self.index(name)).map(|index| &self.arguments[index])
    }

    fn number(&self, name: &str) -> Option<usize> {
        self.named(&[name])?.number()
    }

    fn thing(&self, argument: &Arg) -> Option<std::sync::Arc<Thing>> {
        argument.object.map(|object| self.scope.run.thing(object))
    }

    fn span_of(&self, index: usize) -> Span {
        self.written[index].map_or(self.span, |argument| argument.value.span)
    }

    fn has_status(&self) -> bool {
        match self.with_role(|role| *role == Role::ErrorCode) {
            Some(code) => self.written[code].is_none_or(|argument| argument.value.as_name() != Some("NULL")),
            None => matches!(&self.function.returns, CType::Number(_, name) if &**name == "cl_int"),
        }
    }

    fn refuse_pointless_keys(&self, binding: Option<&Ident>) -> Result<()> {
        let name = &self.function.name;
        if let Some(span) = self.accepted.span.filter(|_| !self.has_status() && !self.accepted.allows(0)) {
            let mistake = Diagnostic::error(span, format!("this call of {name} gives no status"));
            return Err(mistake.help("use `error: any`, bind the result, and `check` that it is NULL").into());
        }
        let gives = |role: &Role| {
            matches!(role, Role::Answer { .. } | Role::Listing { .. } | Role::Output { mandatory: true, .. })
        };
        let returns_nothing = self.function.returns == CType::Void
            || matches!(self.function.returns, CType::Number(..)) && self.has_status();
        match binding.filter(|_| returns_nothing && self.with_role(gives).is_none()) {
            Some(binding) => {
                let help = "`error` judges the status, and `&name` binds an output, as in `event = &done`";
                Err(Diagnostic::error(binding.span, format!("{name} gives nothing to bind")).help(help).into())
            }
            None => Ok(()),
        }
    }

    fn require_of_device(&self) -> Result<()> {
        let Some(caller) = self.scope.run.caller() else { return Ok(()) };
        if self.launched_kernel().is_some() {
            caller.driver.facts.require_little_endian()?;
        }
        let query = self.number("param_name").and_then(|name| caller.api.query(&self.function.name, name as u32));
        if let Some((query, object)) = query.zip(self.arguments[0].object) {
            self.scope.refuse_if_rerouted(object, &query.constant)?;
        }
        Ok(())
    }

    /// The reply, and the answer if the function gives one.
    fn perform(&mut self, caller: &Caller) -> Result<(Reply, Value)> {
        self.note_before();
        let poison = &self.scope.run.poison;
        if let Some(room) = self
            .named(&["ptr"])
            .filter(|_| poison.is_verifying())
            .filter(|room| matches!(&room.pointee, Some(it) if matches!(it.content, Content::Output)))
        {
            clt_opencl::write(room.word, &vec![poison.fill; room.size().unwrap_or(0)]);
        }
        let inquiry = Inquiry::of(caller.api, self.function, &self.arguments);
        let mut arguments = self.arguments.clone();
        let performed = match &inquiry {
            Some(inquiry) => {
                let last = std::cell::Cell::new(0);
                let judge = |status| {
                    last.set(status);
                    self.judge(caller, Reply { value: 0, status: Some(status) })
                };
                caller.inquire(inquiry, &mut arguments, &judge, self.span).map(|parts| {
                    let answer = parts.map(|parts| self.scope.answer_value(inquiry.answer.as_ref(), parts));
                    (Reply { value: 0, status: Some(last.get()) }, answer.unwrap_or(Value::Null))
                })
            }
            None => caller.invoke(self.function, &arguments, self.span).and_then(|reply| {
                self.judge(caller, reply)?;
                Ok((reply, Value::Null))
            }),
        };
        lock(&self.scope.run.kept).extend(arguments.iter().filter(|argument| argument.pointee.is_some()).cloned());
        self.arguments = arguments;
        self.copy_back_padded();
        performed
    }

    fn judge(&self, caller: &Caller, reply: Reply) -> Result<()> {
        let name = &self.function.name;
        let creates = self.with_role(|role| *role == Role::ErrorCode).is_some();
        let status = match reply.status {
            Some(0) | None if creates && reply.value == 0 && !(reply.status.is_none() && self.accepted.may_fail()) => {
                return Err(failure(Diagnostic::error(self.span, format!("{name} returned NULL, and no error"))));
            }
            Some(status) if !self.accepted.allows(status) => status,
            _ => return Ok(()),
        };
        let facts = &caller.driver.facts;
        match caller.api.status_name(status).unwrap_or_default() {
            "CL_COMPILER_NOT_AVAILABLE" if !facts.has_compiler => {
                return Err(Stop::Skip("the device has no compiler".into()));
            }
            "CL_INVALID_OPERATION" if !facts.has_compiler && self.index("strings").is_some() => {
                return Err(Stop::Skip("the device has no compiler".into()));
            }
            "CL_LINKER_NOT_AVAILABLE" if !facts.has_linker => {
                return Err(Stop::Skip("the device has no linker".into()));
            }
            _ => {}
        }
        // A command that should have been refused may write anywhere.
        if status == 0 && self.index("event_wait_list").is_some() {
            self.scope.run.tainted.store(true, Ordering::Relaxed);
        }
        let mut happened = Diagnostic::error(self.span, format!("{name} returned {}", status_name(caller.api, status)));
        let starts_with_handle =
            matches!(self.function.parameters.first().map(|first| &first.ty), Some(CType::Handle(_)));
        if let Some(kernel) = self.launched_kernel().filter(|_| self.accepted.allows(0)) {
            let local: Vec<_> = self
                .named(&["local_work_size"])
                .and_then(Arg::entries)
                .unwrap_or_default()
                .iter()
                .map(|size| size.word)
                .collect();
            crate::steps::excuse_by_limits(caller, kernel.word, &local, status, self.span)?;
        }
        if starts_with_handle && self.arguments[0].is_null() && !caller.driver.direct {
            happened = happened.note("the loader, not the driver, answers most calls on a NULL handle; see `--direct`");
        }
        if caller.api.status_name(status).is_some_and(|status| status.ends_with("_PROGRAM_FAILURE")) {
            let program = if creates { reply.value } else { self.arguments[0].word };
            if program != 0 {
                happened =
                    happened.note(format!("the build log:\n{}", self.scope.build_log(caller, program, self.span)));
            }
        }
        Err(self.accepted.contradicted(self.scope, happened))
    }
}
