//! The names that one thread of a case sees.

mod capability;
mod definitions;
mod functions;
mod given;
mod host;
mod members;
mod origin;

use std::cell::{Cell, RefCell};
use std::sync::Arc;

use clt_eval::{Evaluator, Host, Object, Result, Stop, Value};
use clt_syntax::ast::{Expr, Ident};
use clt_syntax::{Diagnostic, Span};

pub use self::origin::Origin;
use crate::export::Foresight;
use crate::state::{Run, Thing, lock};

#[derive(Clone)]
pub struct Scope<'a> {
    pub run: &'a Run<'a>,
    /// What steps have bound.
    bindings: RefCell<Vec<(Arc<str>, Value, Origin)>>,
    /// How many of them were bound before this turn of a `for`.
    outer_bindings: usize,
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
    /// What has been read since [`Self::traced`] began.
    reads: Cell<Origin>,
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
            reads: Cell::default(),
            outer_bindings: 0,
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
            None => self.evaluator().value(expr),
        }
    }

    /// For what a call gives.
    pub fn bind(&self, name: &Ident, value: Value) {
        self.bind_from(name, value, Origin::ANSWER);
    }

    pub fn bind_from(&self, name: &Ident, value: Value, origin: Origin) {
        let mut bindings = self.bindings.borrow_mut();
        let known = bindings.iter().position(|(bound, ..)| *bound == name.name);
        let is_outer = match known {
            Some(at) => at < self.outer_bindings,
            None => self.is_in_turn && self.is_checking() && self.defined_names().any(|outer| outer == &*name.name),
        };
        if is_outer {
            let title = format!("the outer `{}` keeps its value: this binding lasts only for its turn", name.name);
            self.warn(Diagnostic::warning(name.span, title).help("use another name, or write the turns out as steps"));
        }
        match known.map(|at| &mut bindings[at]) {
            Some((_, old, earlier)) if self.uncertain.get() => (*old, *earlier) = (Value::Unknown, *earlier | origin),
            Some((_, old, earlier)) => (*old, *earlier) = (value, origin),
            None => bindings.push((name.name.clone(), value, origin)),
        }
    }

    /// The scope of one turn of a `for`, in which its name hides any other.
    pub fn turn_with(&self, name: &Ident, item: Value, origin: Origin) -> Self {
        let mut turn = self.clone();
        let bindings = turn.bindings.get_mut();
        bindings.retain(|(bound, ..)| *bound != name.name);
        (turn.outer_bindings, turn.is_in_turn) = (bindings.len(), true);
        bindings.push((name.name.clone(), item, origin));
        turn
    }

    pub fn bound(&self, name: &str) -> Option<Value> {
        self.bindings.borrow().iter().find(|(bound, ..)| &**bound == name).map(|(_, value, _)| value.clone())
    }

    fn origin_of_name(&self, name: &str) -> Origin {
        let bound = self.bindings.borrow().iter().find(|(bound, ..)| &**bound == name).map(|(.., origin)| *origin);
        bound.or_else(|| Some(lock(&self.run.defined).get(name)?.1)).unwrap_or(match name {
            "poison" | "_" => Origin::PATTERN,
            "result" => Origin::RESULT,
            _ if name == "has" || given::GIVEN.contains(&name) => Origin::ANSWER,
            _ => Origin::NONE,
        })
    }

    fn note_read(&self, origin: Origin) {
        self.reads.update(|earlier| earlier | origin);
    }

    /// What `work`, which evaluates `expr`, read itself, and all that its value comes from. A branch that is not
    /// taken counts too, as it may be taken on another device.
    pub fn traced<T>(&self, expr: &Expr, work: impl FnOnce() -> T) -> (T, Origin, Origin) {
        let outer = self.reads.take();
        let result = work();
        let (direct, mut named) = (self.reads.replace(outer), Origin::NONE);
        expr.walk(&mut |part| named = named | part.as_name().map_or(Origin::NONE, |name| self.origin_of_name(name)));
        (result, direct, direct | named)
    }

    /// The names that this copy of a scope has bound again or anew.
    pub fn bound_since(&self, original: &Self) -> Vec<Arc<str>> {
        let is_same = |(name, value, _): &&(Arc<str>, Value, Origin)| match (original.bound(name), value) {
            (Some(Value::Object(old)), Value::Object(new)) => old == *new,
            (old, new) => old.is_some_and(|old| format!("{old:?}") == format!("{new:?}")),
        };
        self.bindings.borrow().iter().filter(|binding| !is_same(binding)).map(|(name, ..)| name.clone()).collect()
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
