//! Makes a call: finds the function, tells the observer, and reads the status.

use std::sync::{Arc, Mutex};

use clt_api::{Api, CType, Function, Role};
use clt_eval::{Result, Stop};
use clt_opencl::{Entry, Word};
use clt_outcome::Exercised;
use clt_syntax::{Diagnostic, Span};
use clt_value::POISON;

use super::{Arg, Driver, DriverClock, trace, word_of};
use crate::export::Exporter;
use crate::state::lock;
use crate::{Observer, Settings};

/// The status of a call that left `errcode_ret` as it was.
const UNWRITTEN: i32 = i32::from_le_bytes([POISON; 4]);

pub struct Caller<'a> {
    pub api: &'a Api,
    pub driver: &'a Driver,
    pub observer: &'a dyn Observer,
    /// Takes the calls in the driver's place.
    pub exporter: Option<&'a Exporter>,
    pub clock: Arc<DriverClock>,
    tracing: bool,
    exercised: Option<Mutex<Exercised>>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Reply {
    pub value: Word,
    /// `None` if the function has none, or `errcode_ret` was NULL.
    pub status: Option<i32>,
}

pub fn failure(diagnostic: Diagnostic) -> Stop {
    Stop::Failures(vec![diagnostic])
}

/// Turns a refusal into a failure that no `error` key can expect.
pub fn unjudged(stop: Stop) -> Stop {
    match stop {
        Stop::Refused(_, refusal) => failure(refusal),
        other => other,
    }
}

pub fn status_name(api: &Api, status: i32) -> String {
    match api.status_name(status) {
        Some(name) => name.to_owned(),
        None if status == UNWRITTEN => "no status (errcode_ret was never written)".to_owned(),
        None => format!("the unknown status {status}"),
    }
}

impl<'a> Caller<'a> {
    pub fn new(api: &'a Api, driver: &'a Driver, observer: &'a dyn Observer, settings: &Settings) -> Self {
        let exercised = settings.coverage.then(Mutex::default);
        Self { api, driver, observer, exporter: None, clock: Arc::default(), tracing: settings.trace, exercised }
    }

    /// One that reaches the driver, even in an export.
    pub fn real(&self) -> Self {
        Self::new(self.api, self.driver, self.observer, &Settings::default())
    }

    pub fn exercised(&self) -> Option<Exercised> {
        self.exercised.as_ref().map(|exercised| lock(exercised).clone())
    }

    pub fn note_builtins(&self, names: impl IntoIterator<Item = String>) {
        if let Some(exercised) = &self.exercised {
            lock(exercised).builtins.extend(names);
        }
    }

    /// Runs work outside any call whose time is the driver's all the same.
    pub fn waiting<T>(&self, work: impl FnOnce() -> T) -> T {
        self.clock.during_wait(self.observer, work)
    }

    pub fn function(&self, name: &str) -> &'a Function {
        self.api.function(name).expect("clt's own calls are in the table")
    }

    pub fn constant(&self, name: &str) -> Word {
        self.api.constant(name).expect("clt's own constants are in the table") as Word
    }

    fn require_version(&self, function: &Function) -> Result<()> {
        let (name, version) = (&function.name, self.driver.facts.version);
        match function.since.filter(|since| *since > version) {
            Some(since) => Err(Stop::Skip(format!("{name} needs OpenCL {since}; the device has {version}"))),
            None => Ok(()),
        }
    }

    /// Where the function is, or why the case cannot call it.
    pub fn entry(&self, function: &Function, span: Span) -> Result<Entry> {
        let name = &function.name;
        let Driver { platform, facts, direct, .. } = self.driver;
        let Some(since) = function.since else {
            let arguments = [(*platform).into(), Arg::text(name.as_bytes())];
            let address = self.invoke(self.function("clGetExtensionFunctionAddressForPlatform"), &arguments, span)?;
            return Entry::at(address.value).ok_or_else(|| {
                let absent = Diagnostic::error(span, format!("the driver has no function `{name}`"));
                failure(absent.help("if it is optional, require its extension: `requires: has(\"cl_...\")`"))
            });
        };
        self.require_version(function)?;
        let in_loader = Entry::of_loader(name).ok_or_else(|| Stop::Skip(format!("the OpenCL loader lacks {name}")))?;
        // The loader answers these two itself, and would jump through any other empty slot.
        let dispatched = facts.installable && !matches!(&**name, "clGetPlatformIDs" | "clUnloadCompiler");
        if let Some(slot) = function.slot.filter(|_| dispatched) {
            match Entry::of_driver(*platform, slot) {
                Some(entry) if *direct => return Ok(entry),
                Some(_) => {}
                None if Entry::loader_dispatches(*platform) && *direct => {
                    return Err(Stop::Skip(format!("the driver offers {name} only through the loader")));
                }
                None if Entry::loader_dispatches(*platform) => {}
                None if &**name == "clSetCommandQueueProperty" && facts.version > since => {
                    return Err(Stop::Skip(format!("the driver lacks {name}, which OpenCL 1.1 removed")));
                }
                // The exported program jumps through it, and so fails only where it is empty.
                None if self.exporter.is_some() => {}
                None => {
                    let empty = Diagnostic::error(span, format!("the driver's dispatch table has no `{name}`"));
                    return Err(failure(empty.note(format!("it is a core function since OpenCL {since}"))));
                }
            }
        }
        Ok(in_loader)
    }

    pub fn invoke(&self, function: &Function, arguments: &[Arg], span: Span) -> Result<Reply> {
        if let Some(exporter) = self.exporter {
            self.require_version(function)?;
            return Ok(exporter.lowered(self, function, arguments));
        }
        let entry = self.entry(function, span)?;
        let words: Vec<Word> = arguments.iter().map(|argument| argument.word).collect();
        if self.tracing {
            self.observer.trace(&trace::entering(self.api, function, arguments));
        }
        self.observer.call(&function.name);
        let value = self.clock.during_call(|| entry.call(function, &words));
        self.observer.returned();
        let reply = Reply { value, status: status_of(function, arguments, value) };
        if self.tracing {
            self.observer.trace(&trace::returning(self.api, function, arguments, reply));
        }
        if let Some(exercised) = &self.exercised {
            self.record(&mut lock(exercised), function, &words, reply);
        }
        Ok(reply)
    }

    /// A call of clt's own, which must succeed. `errcode_ret` is supplied.
    pub fn demand(&self, name: &str, arguments: impl Into<Vec<Arg>>, span: Span) -> Result<Word> {
        let function = self.function(name);
        let mut arguments = arguments.into();
        let creates = function.parameters.last().is_some_and(|last| last.role == Role::ErrorCode);
        if creates {
            arguments.push(Arg::output(size_of::<i32>()));
        }
        let reply = self.invoke(function, &arguments, span)?;
        match reply.status {
            Some(0) if creates && reply.value == 0 => {
                Err(failure(Diagnostic::error(span, format!("{name} reported success but returned NULL"))))
            }
            Some(0) | None => Ok(reply.value),
            Some(status) => Err(self.refusal(name, status, span)),
        }
    }

    /// Enqueues a command of clt's own and waits for it. `arguments` end before the wait list; the event is returned.
    pub fn enqueue(&self, name: &str, arguments: impl Into<Vec<Arg>>, span: Span) -> Result<Word> {
        let event = Arg::output(size_of::<usize>());
        self.demand(name, [arguments.into(), vec![Arg::NULL, Arg::NULL, event.clone()]].concat(), span)?;
        let event = event.contents();
        if word_of(&event) == 0 || event.iter().all(|byte| *byte == POISON) {
            return Err(failure(Diagnostic::error(span, format!("{name} reported success but gave no event"))));
        }
        let event = word_of(&event);
        self.demand("clWaitForEvents", [1u32.into(), Arg::words([event])], span)?;
        Ok(event)
    }

    pub fn refusal(&self, function: &str, status: i32, span: Span) -> Stop {
        Stop::Refused(status, Diagnostic::error(span, format!("{function} returned {}", status_name(self.api, status))))
    }

    fn record(&self, exercised: &mut Exercised, function: &Function, words: &[Word], reply: Reply) {
        let status = reply.status.unwrap_or(0);
        exercised.calls.insert((function.name.to_string(), status_name(self.api, status)));
        for (parameter, word) in function.parameters.iter().zip(words) {
            if let Role::Answer { name, .. } = parameter.role
                && status == 0
                && *word != 0
                && let Some(query) = self.api.query(&function.name, words[name] as u32)
            {
                exercised.queries.insert(query.constant.to_string());
            }
        }
    }
}

fn status_of(function: &Function, arguments: &[Arg], value: Word) -> Option<i32> {
    match function.parameters.iter().position(|parameter| parameter.role == Role::ErrorCode) {
        Some(code) => (arguments[code].word != 0).then(|| word_of(&arguments[code].contents()) as i32),
        None => matches!(&function.returns, CType::Number(_, name) if &**name == "cl_int").then_some(value as i32),
    }
}
