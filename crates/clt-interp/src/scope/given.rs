//! The names that every case has. Objects are made when first used.

use std::sync::Mutex;

use clt_api::{Given, Version};
use clt_eval::{Object, Result, Value};
use clt_opencl::Word;
use clt_syntax::Span;

use super::Scope;
use crate::driver::{Arg, Caller};
use crate::export::Symbol;
use crate::state::{Reused, Thing, lock};

pub const GIVEN: [&str; 9] =
    ["platform", "device", "context", "queue", "source", "program", "stdout", "opencl", "opencl_c"];

impl Scope<'_> {
    pub(super) fn given_named(&self, name: &str, span: Span) -> Result<Option<Value>> {
        let object = |given| self.given(given, span).map(Value::Object);
        let caller = self.run.caller();
        Ok(Some(match name {
            "platform" => object(Given::Platform)?,
            "device" => object(Given::Device)?,
            "context" => object(Given::Context)?,
            "queue" => object(Given::Queue)?,
            "program" => object(Given::Program)?,
            "source" => self.source_text(span)?,
            "stdout" if self.is_checking() => Value::Unknown,
            "stdout" if self.exporter().is_some() => self.left_to_program(span)?,
            "stdout" => Value::Text(self.printed_since(0).into()),
            "opencl" | "opencl_c" => {
                let Some(facts) = caller.map(|caller| &caller.driver.facts) else { return Ok(Some(Value::Unknown)) };
                let Version(major, minor) = if name == "opencl" { facts.version } else { facts.language };
                self.fact(Value::version(major, minor), || Symbol::version(name), span)?
            }
            _ => return Ok(None),
        }))
    }

    pub fn given(&self, given: Given, span: Span) -> Result<Object> {
        let run = self.run;
        let driver = run.caller().map(|caller| caller.driver);
        match given {
            Given::Platform => Ok(run.add(Thing::handle("cl_platform_id", driver.map_or(0, |driver| driver.platform)))),
            Given::Device => Ok(run.add(Thing::handle("cl_device_id", driver.map_or(0, |driver| driver.device)))),
            Given::Context => self.made_once(
                &run.context,
                |reused| &reused.context,
                "cl_context",
                |caller| {
                    let properties = Arg::words([caller.constant("CL_CONTEXT_PLATFORM"), caller.driver.platform, 0]);
                    let devices = Arg::words([caller.driver.device]);
                    caller.demand("clCreateContext", [properties, 1u32.into(), devices, Arg::NULL, Arg::NULL], span)
                },
            ),
            Given::Queue => self.made_once(
                &run.queue,
                |reused| &reused.queue,
                "cl_command_queue",
                |caller| {
                    let context = self.given_handle(Given::Context, span)?;
                    // Steps that make calls can see the queue's properties.
                    let profiled = run.settings.measure && !run.makes_calls;
                    let properties = if profiled { caller.constant("CL_QUEUE_PROFILING_ENABLE") } else { 0 };
                    caller.demand(
                        "clCreateCommandQueue",
                        [context, caller.driver.device, properties].map(Arg::from),
                        span,
                    )
                },
            ),
            Given::Program => self.program(span),
        }
    }

    /// A given object for clt's own calls.
    pub fn given_handle(&self, given: Given, span: Span) -> Result<Word> {
        let thing = self.run.thing(self.given(given, span)?);
        let Some(end) = lock(&self.run.ledger).end_of(thing.life) else { return Ok(thing.raw) };
        let name = given.name();
        let mistake =
            clt_syntax::Diagnostic::error(span, format!("this needs `{name}`, which the steps have released"));
        Err(mistake.also(end, "released here").help("move this before that step").into())
    }

    fn made_once(
        &self,
        slot: &Mutex<Option<Object>>,
        shared: fn(&Reused) -> &Mutex<Option<Word>>,
        kind: &str,
        make: impl FnOnce(&Caller) -> Result<Word>,
    ) -> Result<Object> {
        let mut slot = lock(slot);
        if let Some(object) = *slot {
            return Ok(object);
        }
        let mut thing = match &self.run.device {
            None => self.run.own(kind, 0),
            Some(device) if !self.shares_objects() => self.run.own(kind, make(&device.caller)?),
            Some(device) => {
                let mut shared = lock(shared(device.reused));
                let raw = shared.map_or_else(|| make(&device.caller), Ok)?;
                Thing::handle(kind, *shared.insert(raw))
            }
        };
        thing.devices = self.only_device();
        Ok(*slot.insert(self.run.add(thing)))
    }

    /// Whether the case uses the context, queue and program that earlier cases have left.
    pub fn shares_objects(&self) -> bool {
        !self.run.makes_calls && !self.is_beyond_uninitialised_check()
    }

    /// The context of an object, with a queue of clt's own in it, unless that is the given context.
    pub fn other_context(&self, thing: &Thing, span: Span) -> Result<Option<(Word, Word)>> {
        let given = lock(&self.run.context).and_then(|given| self.run.thing(given).life);
        let life = lock(&self.run.ledger).ancestor(thing.life, "cl_context").filter(|life| Some(*life) != given);
        let (Some(life), Some(caller)) = (life, self.run.caller()) else { return Ok(None) };
        let (context, end) = {
            let mut ledger = lock(&self.run.ledger);
            (ledger.entry(life).raw, ledger.end_of(Some(life)))
        };
        let mut queues = lock(&self.run.other_queues);
        if let Some(queue) = queues.get(&life) {
            return Ok(Some((context, *queue)));
        }
        if let Some(end) = end {
            let title = format!("this needs a queue in the context of {}, which the steps have released", thing.noun());
            let mistake = clt_syntax::Diagnostic::error(span, title).also(end, "released here");
            return Err(mistake.help("release the context after this step").into());
        }
        let make = |device: Word| caller.demand("clCreateCommandQueue", [context, device, 0].map(Arg::from), span);
        let queue = match caller.exporter {
            Some(exporter) => exporter.other_queue(context, make)?,
            None => {
                let devices =
                    caller.handles("clGetContextInfo", &[context, caller.constant("CL_CONTEXT_DEVICES")], span)?;
                let given = caller.driver.device;
                make(devices.first().copied().filter(|_| !devices.contains(&given)).unwrap_or(given))?
            }
        };
        self.run.own("cl_command_queue", queue);
        // A variable of an exported program may be out of scope by the next use.
        queues.extend(caller.exporter.is_none().then_some((life, queue)));
        Ok(Some((context, queue)))
    }

    /// The queue for clt's own commands on an object.
    pub fn queue_for(&self, thing: &Thing, span: Span) -> Result<Word> {
        self.other_context(thing, span)?.map_or_else(|| self.given_handle(Given::Queue, span), |(_, queue)| Ok(queue))
    }

    pub fn only_device(&self) -> Option<std::sync::Arc<[Word]>> {
        self.run.caller().map(|caller| [caller.driver.device].into())
    }
}
