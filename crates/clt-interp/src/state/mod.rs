//! What one run of one case holds, shared by all its threads.

mod files;
mod flushing;
mod ledger;
mod poison;
mod teardown;
mod things;

use std::collections::HashMap;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use clt_eval::{Object, Value};
use clt_opencl::Word;
use clt_outcome::Measure;
use clt_spec::{Action, Case, Step};
use clt_syntax::Diagnostic;

pub use flushing::MayFlush;
pub use ledger::{Held, Ledger, Life};
pub use poison::{OTHER_FILLS, PoisonWatch, Suspects, filled_scalars};
pub use things::{Data, Kind, Thing, View};

use crate::Settings;
use crate::call::CallbackLog;
use crate::driver::{Arg, Caller};
use crate::program::{CallGraph, Recipe};
use crate::scope::Origin;

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// What outlives a case, for the next one without `call` steps.
#[derive(Default)]
pub struct Reused {
    pub context: Mutex<Option<Word>>,
    pub queue: Mutex<Option<Word>>,
    /// Only the last: cases that share a program are scheduled together.
    pub program: Mutex<Option<(Recipe, Word)>>,
    pub call_graph: Mutex<Option<(Recipe, CallGraph)>>,
}

/// The parts of a run that checking lacks.
pub struct Device<'a> {
    pub caller: Caller<'a>,
    pub reused: &'a Reused,
    pub timeout: Duration,
}

impl<'a> Device<'a> {
    pub fn new(caller: Caller<'a>, reused: &'a Reused, timeout: Duration) -> Self {
        Self { caller, reused, timeout }
    }
}

pub struct Run<'a> {
    pub case: &'a Case,
    pub settings: &'a Settings,
    pub device: Option<Device<'a>>,
    /// The case has `call` steps, and so shares nothing with others.
    pub makes_calls: bool,
    things: Mutex<Vec<Arc<Thing>>>,
    pub ledger: Mutex<Ledger>,
    /// The case-level names that are evaluated by now.
    pub defined: Mutex<HashMap<Arc<str>, (Value, Origin)>>,
    pub context: Mutex<Option<Object>>,
    pub queue: Mutex<Option<Object>>,
    pub program: Mutex<Option<Object>>,
    /// Arguments whose memory the driver may use until teardown.
    pub kept: Mutex<Vec<Arg>>,
    pub callbacks: Mutex<Vec<Arc<CallbackLog>>>,
    /// Warnings and, when checking, the mistakes so far.
    pub diagnostics: Mutex<Vec<Diagnostic>>,
    pub measures: Mutex<Vec<Measure>>,
    /// The stretches of standard output that compilers wrote.
    pub build_output: Mutex<Vec<Range<usize>>>,
    pub files: files::Files,
    pub flushing: flushing::Flushing,
    pub poison: PoisonWatch,
    /// clt's own queue for each other context than the given one, by that context.
    pub other_queues: Mutex<HashMap<Life, Word>>,
    pub device_bytes: AtomicUsize,
    pub declared_bytes: AtomicUsize,
    pub visited_steps: AtomicUsize,
    pub launched: AtomicBool,
    /// The process is unfit for another case, as when a call was given a dead or wrong-kind handle.
    pub tainted: AtomicBool,
}

impl<'a> Run<'a> {
    pub fn new(case: &'a Case, settings: &'a Settings, device: Option<Device<'a>>) -> Self {
        Self {
            case,
            settings,
            device,
            makes_calls: calls_any(case, &|_| true),
            things: Mutex::default(),
            ledger: Mutex::default(),
            defined: Mutex::default(),
            context: Mutex::default(),
            queue: Mutex::default(),
            program: Mutex::default(),
            kept: Mutex::default(),
            callbacks: Mutex::default(),
            diagnostics: Mutex::default(),
            measures: Mutex::default(),
            build_output: Mutex::default(),
            files: Default::default(),
            flushing: Default::default(),
            poison: PoisonWatch::default(),
            other_queues: Mutex::default(),
            device_bytes: AtomicUsize::default(),
            declared_bytes: AtomicUsize::default(),
            visited_steps: AtomicUsize::default(),
            launched: AtomicBool::default(),
            tainted: AtomicBool::default(),
        }
    }

    /// `None` when checking.
    pub fn caller(&self) -> Option<&Caller<'a>> {
        self.device.as_ref().map(|device| &device.caller)
    }

    pub fn constant(&self, name: &str) -> Word {
        self.case.api.constant(name).expect("clt's own constants are in the table") as Word
    }

    pub fn add(&self, thing: Thing) -> Object {
        let mut things = lock(&self.things);
        things.push(Arc::new(thing));
        Object(things.len() - 1)
    }

    pub fn thing(&self, object: Object) -> Arc<Thing> {
        lock(&self.things)[object.0].clone()
    }

    pub fn things(&self) -> Vec<Arc<Thing>> {
        lock(&self.things).clone()
    }

    /// Things do not change while they are in use, so a change makes a new one under the same number.
    pub fn change(&self, object: Object, change: impl FnOnce(&mut Thing)) {
        change(Arc::make_mut(&mut lock(&self.things)[object.0]));
    }

    /// A handle that teardown releases unless a step does.
    pub fn own(&self, kind: &str, raw: Word) -> Thing {
        let life = lock(&self.ledger).hold(Held::Handle(kind.into()), raw);
        Thing { life: Some(life), ..Thing::handle(kind, raw) }
    }
}

/// Whether any `call` step names a function that `matches`.
pub fn calls_any(case: &Case, matches: &dyn Fn(&str) -> bool) -> bool {
    any_step(case, &|step| match &step.action {
        Some(Action::Call(call)) => matches(call.function.as_name().unwrap_or_default()),
        _ => false,
    })
}

/// Whether any step `matches`, at any depth.
pub fn any_step(case: &Case, matches: &dyn Fn(&Step) -> bool) -> bool {
    fn among(steps: &[Step], matches: &dyn Fn(&Step) -> bool) -> bool {
        let nested = |step: &Step| matches!(&step.action, Some(Action::For(repeat)) if among(&repeat.steps, matches));
        steps.iter().any(|step| matches(step) || nested(step))
    }
    among(&case.setup, matches) || among(&case.steps, matches)
}
