//! The way to a driver for one case: each call is observed, timed, traced and counted.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use clt_api::{Api, CType, Callback, Effect, Function, Role};
use clt_eval::Result;
use clt_opencl::{FunctionAddress, Region, Word};
use clt_outcome::Exercised;
use clt_syntax::{Diagnostic, Span};

use crate::clock::DriverClock;
use crate::{Arg, Device, Flow, HostPlace, Observer, Port, Reply, failure, lock, status_name, trace, word_of};

/// Takes the arguments of a callback.
pub type Receiver = Box<dyn Fn(&[Word]) + Send + Sync>;

/// OpenCL itself.
pub trait Driver: Send + Sync {
    /// Where a core function is.
    fn find(&self, device: &Device, function: &Function, span: Span) -> Result<FunctionAddress>;
    fn call(&self, address: FunctionAddress, function: &Function, arguments: &[Arg]) -> Word;
    /// The address of a new function of this kind.
    fn callback(&self, kind: &Callback, receiver: Receiver) -> Word;
    /// Memory that the driver said it gave.
    fn region(&self, address: Word, size: usize) -> Region;
    fn text(&self, address: Word) -> Region;
}

#[derive(Clone, Copy, Default)]
pub struct Recording {
    pub trace: bool,
    pub coverage: bool,
}

pub struct Connection {
    api: Arc<Api>,
    device: Arc<Device>,
    pub driver: Arc<dyn Driver>,
    pub observer: Arc<dyn Observer>,
    is_tracing: bool,
    clock: DriverClock,
    exercised: Option<Mutex<Exercised>>,
    has_launched: AtomicBool,
    /// The stretches of standard output that compilers wrote.
    build_output: Mutex<Vec<Range<usize>>>,
}

impl Connection {
    pub fn new(
        api: Arc<Api>,
        (device, driver): (Arc<Device>, Arc<dyn Driver>),
        observer: Arc<dyn Observer>,
        recording: Recording,
    ) -> Self {
        Self {
            api,
            device,
            driver,
            observer,
            is_tracing: recording.trace,
            clock: DriverClock::default(),
            exercised: recording.coverage.then(Mutex::default),
            has_launched: AtomicBool::default(),
            build_output: Mutex::default(),
        }
    }

    pub fn has_launched(&self) -> bool {
        self.has_launched.load(Ordering::Relaxed)
    }

    /// The time that counts against the driver so far.
    pub fn elapsed(&self) -> Duration {
        self.clock.elapsed()
    }

    /// Runs work outside any call whose time is the driver's all the same.
    pub fn waiting<T>(&self, work: impl FnOnce() -> T) -> T {
        self.clock.during_wait(&*self.observer, work)
    }

    pub fn exercised(&self) -> Option<Exercised> {
        self.exercised.as_ref().map(|exercised| lock(exercised).clone())
    }

    pub fn note_builtins(&self, names: impl IntoIterator<Item = String>) {
        if let Some(exercised) = &self.exercised {
            lock(exercised).builtins.extend(names);
        }
    }

    fn printed(&self) -> Vec<u8> {
        clt_opencl::flush_c_streams();
        self.observer.printed()
    }

    pub fn printed_so_far(&self) -> usize {
        self.printed().len()
    }

    /// Without what compilers wrote.
    pub fn printed_since(&self, start: usize) -> String {
        let (printed, builds) = (self.printed(), lock(&self.build_output));
        let of_kernels =
            printed.iter().enumerate().skip(start).filter(|(at, _)| !builds.iter().any(|build| build.contains(at)));
        String::from_utf8_lossy(&of_kernels.map(|(_, byte)| *byte).collect::<Vec<_>>()).into_owned()
    }

    fn find(&self, function: &Function, span: Span) -> Result<FunctionAddress> {
        if function.since.is_some() {
            self.device.facts.require_version(function)?;
            return self.driver.find(&self.device, function, span);
        }
        let getter = self.api.function("clGetExtensionFunctionAddressForPlatform").expect("a core function");
        let address = self.invoke(getter, &[self.device.platform.into(), Arg::text(function.name.as_bytes())], span)?;
        FunctionAddress::at(address.value).ok_or_else(|| {
            let absent = Diagnostic::error(span, format!("the driver has no function `{}`", function.name));
            failure(absent.help("if it is optional, require its extension: `requires: has(\"cl_...\")`"))
        })
    }

    fn record(&self, exercised: &mut Exercised, function: &Function, arguments: &[Arg], reply: Reply) {
        let status = reply.status.unwrap_or(0);
        exercised.calls.insert((function.name.to_string(), status_name(&self.api, status)));
        exercised.extensions.extend(function.extension.as_deref().map(str::to_owned));
        for (parameter, argument) in function.parameters.iter().zip(arguments) {
            if let Role::Answer { name, .. } = parameter.role
                && status == 0
                && argument.word != 0
                && let Some(query) = self.api.query(&function.name, arguments[name].word as u32)
            {
                exercised.queries.insert(query.constant.to_string());
            }
        }
    }
}

impl Port for Connection {
    fn require(&self, function: &Function, span: Span) -> Result<()> {
        // Looking for an extension's function is a call, which is made just once.
        function.since.map_or(Ok(()), |_| self.find(function, span).map(drop))
    }

    fn invoke(&self, function: &Function, arguments: &[Arg], span: Span) -> Result<Reply> {
        let address = self.find(function, span)?;
        self.has_launched.fetch_or(function.effect == Effect::Launches, Ordering::Relaxed);
        if self.is_tracing {
            self.observer.trace(&trace::entering(&self.api, function, arguments));
        }
        self.observer.call(&function.name);
        let value = self.clock.during_call(|| self.driver.call(address, function, arguments));
        self.observer.returned();
        if matches!(function.effect, Effect::Builds | Effect::Links | Effect::Launches) {
            clt_opencl::reclaim_abort_signal();
        }
        let reply = Reply { value, status: status_of(function, arguments, value) };
        if self.is_tracing {
            self.observer.trace(&trace::returning(&self.api, function, arguments, reply));
        }
        if let Some(exercised) = &self.exercised {
            self.record(&mut lock(exercised), function, arguments, reply);
        }
        Ok(reply)
    }

    fn region(&self, address: Word, size: usize) -> Option<Region> {
        Some(self.driver.region(address, size))
    }

    fn text(&self, address: Word) -> Option<Region> {
        Some(self.driver.text(address))
    }

    fn copy(&self, place: &HostPlace, flow: Flow) {
        let region = place.region.as_ref().expect("a driver's memory is there").after(place.offset);
        let copy = || match flow {
            Flow::From(bytes) => region.read(bytes),
            Flow::To(bytes) => region.write(bytes),
        };
        // A driver may serve its own memory a page at a time.
        if place.is_drivers { self.waiting(copy) } else { copy() }
    }

    fn build(&self, calls: &mut dyn FnMut(), _: Span) -> Result<()> {
        // Once a kernel is launched, it may be printing at the same time.
        let start = (!self.has_launched()).then(|| self.printed_so_far());
        calls();
        let chatter = start.map(|start| start..self.printed_so_far());
        lock(&self.build_output).extend(chatter);
        Ok(())
    }
}

fn status_of(function: &Function, arguments: &[Arg], value: Word) -> Option<i32> {
    match function.with_role(|role| *role == Role::ErrorCode) {
        Some(code) => (arguments[code].word != 0).then(|| word_of(&arguments[code].contents()) as i32),
        None => matches!(&function.returns, CType::Number(_, name) if &**name == "cl_int").then_some(value as i32),
    }
}
