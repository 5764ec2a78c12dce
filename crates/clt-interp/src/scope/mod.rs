//! The names that one thread of a case sees.

mod capability;
mod definitions;
mod functions;
mod given;
mod host;
mod members;

use std::cell::{Cell, RefCell};
use std::sync::Arc;
use std::time::Instant;

use clt_eval::{Evaluator, Object, Result, Stop, Value};
use clt_syntax::ast::{Expr, Ident};
use clt_syntax::{Diagnostic, Span};

use crate::driver::time_in_calls;
use crate::export::Foresight;
use crate::state::{Run, Thing, lock};

#[derive(Clone)]
pub struct Scope<'a> {
    pub run: &'a Run<'a>,
    /// What steps have bound.
    bindings: RefCell<Vec<(Arc<str>, Value)>>,
    /// The step and the turns that lead to it, on which random data depends.
    pub position: RefCell<String>,
    /// The definitions that wait for the one being evaluated.
    waiting: Vec<Arc<str>>,
    /// When checking: these steps may run any number of times, or never.
    pub uncertain: Cell<bool>,
    /// Inside a `for`.
    pub is_in_turn: bool,
    /// How many threads run these steps at once.
    pub threads: usize,
    /// Where declared data was last read.
    pub read_data: Cell<Option<Span>>,
    /// In an export: how much the evaluator is told.
    pub foresight: Cell<Foresight>,
}

impl<'a> Scope<'a> {
    pub fn new(run: &'a Run<'a>) -> Self {
        Self {
            run,
            bindings: RefCell::default(),
            position: RefCell::default(),
            waiting: Vec::new(),
            uncertain: Cell::new(false),
            is_in_turn: false,
            threads: 1,
            read_data: Cell::new(None),
            foresight: Cell::default(),
        }
    }

    pub fn is_checking(&self) -> bool {
        self.run.device.is_none()
    }

    pub fn evaluator(&self) -> Evaluator<'_> {
        Evaluator::new(self).sampling(self.is_checking()).measuring(self.run.settings.measure)
    }

    pub fn value(&self, expr: &Expr) -> Result<Value> {
        self.value_named(expr, "value")
    }

    /// An export gives this name to the variable for what only its program will know.
    pub fn value_named(&self, expr: &Expr, name: &str) -> Result<Value> {
        match self.exporter() {
            Some(exporter) => self.exported_value(exporter, expr, name),
            None => self.own_work(|| self.evaluator().value(expr)),
        }
    }

    pub fn bind(&self, name: &Ident, value: Value) {
        let mut bindings = self.bindings.borrow_mut();
        match bindings.iter_mut().find(|(bound, _)| *bound == name.name) {
            Some((_, old)) if self.uncertain.get() => *old = Value::Unknown,
            Some((_, old)) => *old = value,
            None => bindings.push((name.name.clone(), value)),
        }
    }

    pub fn bound(&self, name: &str) -> Option<Value> {
        self.bindings.borrow().iter().find(|(bound, _)| &**bound == name).map(|(_, value)| value.clone())
    }

    /// The names that this copy of a scope has bound again or anew.
    pub fn bound_since(&self, original: &Self) -> Vec<Arc<str>> {
        let is_same = |(name, value): &&(Arc<str>, Value)| match (original.bound(name), value) {
            (Some(Value::Object(old)), Value::Object(new)) => old == *new,
            (old, new) => old.is_some_and(|old| format!("{old:?}") == format!("{new:?}")),
        };
        self.bindings.borrow().iter().filter(|binding| !is_same(binding)).map(|(name, _)| name.clone()).collect()
    }

    /// When checking, notes a mistake and goes on with `None`, so that one pass finds them all.
    pub fn recover<T>(&self, result: Result<T>) -> Result<Option<T>> {
        match result {
            Err(Stop::Mistakes(mistakes)) if self.is_checking() => {
                lock(&self.run.diagnostics).extend(mistakes);
                Ok(None)
            }
            Err(Stop::Failures(_)) if self.is_checking() => Ok(None),
            other => other.map(Some),
        }
    }

    /// The value, or `Unknown` after a mistake that checking has noted.
    pub fn recovered_value(&self, expr: &Expr) -> Result<Value> {
        Ok(self.recover(self.value(expr))?.unwrap_or(Value::Unknown))
    }

    /// The source text of a part of the spec, on one line.
    pub fn quote(&self, span: Span) -> String {
        self.run.case.sources.text(span).split_whitespace().collect::<Vec<_>>().join(" ")
    }

    pub fn random_key(&self, name: &str) -> u64 {
        clt_eval::random_key(self.run.settings.seed, &[&self.run.case.id, name, &self.position.borrow()])
    }

    /// Runs work whose time must not count against the driver.
    pub fn own_work<T>(&self, work: impl FnOnce() -> T) -> T {
        let Some(device) = &self.run.device else { return work() };
        let (start, earlier_calls) = (Instant::now(), time_in_calls());
        let nested = device.caller.set_own_work(true);
        let result = work();
        if !nested {
            device.caller.set_own_work(false);
            let spent = start.elapsed().saturating_sub(time_in_calls() - earlier_calls);
            // Threads work side by side, so their times do not add up.
            *lock(&device.started) += spent / self.threads as u32;
        }
        result
    }

    /// The object, complete and fit for clt's own calls and accesses.
    pub fn usable(&self, object: Object, span: Span) -> Result<Arc<Thing>> {
        let thing = self.complete(object)?;
        if let Some(end) = lock(&self.run.ledger).end_of(thing.life) {
            let mistake = Diagnostic::error(span, format!("`{}` is used after the steps gave it up", self.quote(span)))
                .also(end, "released or unmapped here")
                .help("move this before that step; only a `call` may be given a dead object");
            return Err(mistake.into());
        }
        if thing.raw == 0 && !self.is_checking() && thing.pending.is_none() {
            return Err(crate::driver::failure(Diagnostic::error(
                span,
                format!("this needs {}, but got NULL", thing.noun()),
            )));
        }
        Ok(thing)
    }

    /// A handle of one type for clt's own calls; `None` if only a device could tell.
    pub fn handle(&self, expr: &Expr, kind: &str) -> Result<Option<Arc<Thing>>> {
        match self.value(expr)? {
            Value::Unknown => Ok(None),
            Value::Object(object) if self.run.thing(object).handle_type() == Some(kind) => {
                self.usable(object, expr.span).map(Some)
            }
            other => {
                Err(Diagnostic::error(expr.span, format!("expected a {kind}, found {}", other.describe(self))).into())
            }
        }
    }
}
