//! Where the walk stands, and what it asks of a backend there.

mod backend;
mod body;
mod run;

use std::cell::{Cell, Ref, RefCell};
use std::sync::Arc;

use clt_driver::Caller;
use clt_eval::{Evaluator, Result, Value};
use clt_spec::{Case, Repeat};
use clt_syntax::ast::{Expr, Ident};
use clt_syntax::{Diagnostic, Span};

pub use self::backend::{Backend, Dispatch, HostAtomic, Ran, Slot, Stage};
pub use self::body::{Body, CallbackSteps};
pub use self::run::{Run, Shared};
use crate::limits;
use crate::objects::Objects;
use crate::scope::{Origin, Scope};

/// One thread's place in a run.
#[derive(Clone)]
pub struct Frame {
    run: Arc<Run>,
    scope: RefCell<Scope>,
    /// The step and the turns that lead to it, on which random data depends.
    position: RefCell<String>,
    /// How many threads run these steps at once.
    threads: usize,
    is_in_callback: bool,
    /// These steps may run any number of times, or never.
    is_uncertain: Cell<bool>,
    /// The definitions that wait for the one being evaluated.
    waiting: Vec<Arc<str>>,
    /// What has been read since [`Self::reading`] began.
    reads: Cell<Origin>,
}

impl Frame {
    pub fn new(run: Arc<Run>) -> Self {
        let (scope, position, is_uncertain, waiting, reads) = Default::default();
        Self { run, scope, position, threads: 1, is_in_callback: false, is_uncertain, waiting, reads }
    }

    pub fn run(&self) -> &Run {
        &self.run
    }

    /// Where a file is that the case names.
    pub fn locate(&self, name: &str) -> std::path::PathBuf {
        self.run().backend.observer().fetch(self.case().folder.join(name))
    }

    pub fn case(&self) -> &Case {
        &self.run.case
    }

    pub fn objects(&self) -> &Objects {
        self.run.target.objects()
    }

    /// `None` without a device.
    pub fn caller(&self) -> Option<&Caller> {
        self.run.target.caller()
    }

    /// For the parts of the API that differ between the versions of their extension.
    pub(crate) fn extension_versions(&self) -> impl Fn(&str) -> Option<u32> {
        |extension| self.caller()?.device.facts.version_of(extension)
    }

    pub fn scope(&self) -> Ref<'_, Scope> {
        self.scope.borrow()
    }

    pub fn bind(&self, name: &Ident, value: Value, origin: Origin) {
        let scope = &mut *self.scope.borrow_mut();
        let hides_definition = || scope.origin(&name.name).is_none() && self.run.defined.get(&name.name).is_some();
        if scope.is_outer(&name.name) || scope.is_in_turn() && hides_definition() {
            let title = format!("the outer `{}` keeps its value: this binding lasts only for its turn", name.name);
            let help = format!("give the loop `carry: [{}]` to keep it, or use another name", name.name);
            self.run.findings.doubt(Diagnostic::warning(name.span, title).help(help));
        }
        scope.bind(&name.name, value, origin, !self.is_uncertain());
    }

    pub fn position(&self) -> String {
        self.position.borrow().clone()
    }

    pub(crate) fn move_to(&self, position: String) {
        self.position.replace(position);
    }

    pub fn random_key(&self, name: &str) -> u64 {
        clt_eval::random_key(
            self.run.settings.seed,
            &[self.case().seed.as_ref().unwrap_or(&self.case().id), name, &self.position.borrow()],
        )
    }

    /// The frame of one turn of a loop, or of one item of a reduction.
    pub fn turn(&self, name: &Ident, item: Value, origin: Origin) -> Self {
        let turn = self.bare_turn();
        turn.scope.borrow_mut().hide(&name.name, item, origin);
        turn
    }

    /// The frame of a turn that has no item.
    pub fn bare_turn(&self) -> Self {
        let mut turn = self.clone();
        turn.scope.get_mut().enter_turn();
        turn
    }

    pub(crate) fn in_callback(&self) -> Self {
        Self { is_in_callback: true, ..self.bare_turn() }
    }

    pub(crate) fn is_in_callback(&self) -> bool {
        self.is_in_callback
    }

    /// Warns of a call of clt's own that waits, where OpenCL does not allow one.
    pub(crate) fn doubt_blocking(&self, span: Span) {
        if self.is_in_callback {
            let warning =
                Diagnostic::warning(span, "this waits for the device inside a callback, where a driver may hang");
            self.run
                .findings
                .doubt(warning.help("use calls that do not block, or host memory, or move it after the step"));
        }
    }

    /// The frame of a function's body, which sees nothing that steps have bound.
    pub fn of_case(&self) -> Self {
        Self { waiting: self.waiting.clone(), position: self.position.clone(), ..Self::new(self.run.clone()) }
    }

    /// Does `work` while these names hide any others.
    pub fn with_names<T>(&self, names: Vec<(Arc<str>, Value, Origin)>, work: impl FnOnce() -> T) -> T {
        let hide = |(name, value, origin)| (self.scope.borrow_mut().hide(&name, value, origin), name);
        let hidden: Vec<_> = names.into_iter().map(hide).collect();
        let result = work();
        hidden.into_iter().rev().for_each(|(hidden, name)| self.scope.borrow_mut().reveal(&name, hidden));
        result
    }

    pub fn threads(&self) -> usize {
        self.threads
    }

    /// The frame from which the turns of this loop start.
    pub fn with_threads(&self, repeat: &Repeat, turns: usize) -> Result<Self> {
        let threads = self.threads * if repeat.threads { turns.max(1) } else { 1 };
        if threads > limits::THREADS {
            let title = format!("more than {} threads", limits::THREADS);
            return Err(Diagnostic::error(repeat.over.span, title).help("nest a plain `for` in fewer threads").into());
        }
        Ok(Self { threads, ..self.clone() })
    }

    pub fn is_uncertain(&self) -> bool {
        self.is_uncertain.get()
    }

    pub fn uncertain_if<T>(&self, is_uncertain: bool, work: impl FnOnce() -> T) -> T {
        let outer = self.is_uncertain.replace(self.is_uncertain() || is_uncertain);
        let result = work();
        self.is_uncertain.set(outer);
        result
    }

    /// The frame in which something case-level is evaluated: no step's names, and an eye on circles.
    pub fn defining(&self, name: &str, span: Span) -> Result<Self> {
        if self.waiting.iter().any(|waiting| &**waiting == name) {
            let circle = Diagnostic::error(span, format!("`{name}` is defined in terms of itself"));
            return Err(circle
                .note(format!("{} -> {name}", self.waiting.join(" -> ")))
                .help("use another name")
                .into());
        }
        if self.waiting.len() == limits::DEFINITION_DEPTH {
            let title = format!("more than {} definitions wait for later ones", limits::DEFINITION_DEPTH);
            return Err(Diagnostic::error(span, title).help("define each name before it is used").into());
        }
        let waiting = self.waiting.iter().cloned().chain([name.into()]).collect();
        Ok(Self { waiting, threads: self.threads, ..Self::new(self.run.clone()) })
    }

    pub fn evaluate<T>(&self, work: impl FnOnce(Evaluator) -> T) -> T {
        let own = self.run.backend.host(self);
        let evaluator = Evaluator::new(own.as_deref().unwrap_or(self));
        work(evaluator.sampling(self.caller().is_none()).measuring(self.run.settings.measure))
    }

    pub fn value(&self, expr: &Expr) -> Result<Value> {
        self.run.backend.value(self, expr, "value")
    }

    pub fn recover<T>(&self, result: Result<T>) -> Result<Option<T>> {
        self.run.findings.recover(result)
    }

    pub(crate) fn note_read(&self, origin: Origin) {
        self.reads.update(|earlier| earlier | origin);
    }

    /// With what `work` read itself.
    pub(crate) fn reading<T>(&self, work: impl FnOnce() -> T) -> (T, Origin) {
        let outer = self.reads.take();
        (work(), self.reads.replace(outer))
    }

    /// The source text of a part of the spec, on one line.
    pub fn quote(&self, span: Span) -> String {
        self.case().sources.text(span).split_whitespace().collect::<Vec<_>>().join(" ")
    }
}
