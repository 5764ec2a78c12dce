//! `for`.

use std::sync::atomic::Ordering;
use std::sync::{PoisonError, RwLock};

use clt_eval::{Result, Stop, Value};
use clt_spec::Repeat;
use clt_syntax::Diagnostic;

use crate::driver::failure;
use crate::limits;
use crate::scope::{Origin, Scope};

/// Checking follows a longer loop only through this many turns at each end.
const CHECKED_TURNS: usize = 2;

impl Scope<'_> {
    /// Returns whether any nested step ran.
    pub(super) fn repeat(&self, repeat: &Repeat) -> Result<bool> {
        let (items, _, origin) = self.traced(&repeat.over, || self.evaluator().items(&repeat.over));
        let items = self.recover(items)?.flatten();
        let threads =
            self.threads * if repeat.threads { items.as_ref().map_or(2, |items| items.len().max(1)) } else { 1 };
        if threads > limits::THREADS {
            let title = format!("more than {} threads", limits::THREADS);
            return Err(Diagnostic::error(repeat.over.span, title).help("nest a plain `for` in fewer threads").into());
        }
        let mut inner = self.clone();
        inner.threads = threads;
        let items = match items {
            items if self.is_checking() => return inner.check_turns(repeat, items, origin),
            Some(items) if !items.is_empty() => items,
            _ => {
                return Err(failure(Diagnostic::error(
                    repeat.over.span,
                    "this `for` has no turns, so it tests nothing",
                )));
            }
        };
        let turns = items
            .into_iter()
            .enumerate()
            .map(|(number, item)| (inner.turn_with(&repeat.name, item.clone(), origin), number, item));
        if !repeat.threads {
            return turns
                .map(|(scope, number, item)| scope.turn(repeat, number, item))
                .try_fold(false, |any, ran| Ok(any | ran?));
        }
        let gate = &RwLock::new(());
        let ends: Vec<Result<bool>> = std::thread::scope(|threads| {
            let closed = gate.write().unwrap_or_else(PoisonError::into_inner);
            let start = |(scope, number, item): (Self, usize, Value)| {
                // Drivers compile on the caller's stack.
                std::thread::Builder::new().stack_size(8 << 20).spawn_scoped(threads, move || {
                    drop(gate.read());
                    scope.turn(repeat, number, item)
                })
            };
            let started: Vec<_> = turns.map(start).collect();
            drop(closed);
            let end = |thread: std::io::Result<std::thread::ScopedJoinHandle<_>>| match thread {
                Ok(thread) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
                Err(error) => {
                    Err(Diagnostic::error(repeat.over.span, format!("cannot start a thread: {error}")).into())
                }
            };
            started.into_iter().map(end).collect()
        });
        // One thread's skip must not hide another's failure.
        let weight = |end: &Result<bool>| match end {
            Err(Stop::Mistakes(_)) => 0,
            Err(Stop::Failures(_) | Stop::Refused(..)) => 1,
            Err(Stop::Skip(_)) => 2,
            Ok(true) => 3,
            Ok(false) => 4,
        };
        ends.into_iter().min_by_key(weight).unwrap_or(Ok(false))
    }

    fn turn(self, repeat: &Repeat, number: usize, item: Value) -> Result<bool> {
        let position = format!("{} turn {number}", self.position.borrow());
        let mark = |diagnostics: Vec<Diagnostic>| {
            let note = format!("in the turn where `{}` is {}", repeat.name.name, item.describe(&self));
            diagnostics.into_iter().map(|diagnostic| diagnostic.note(&note)).collect()
        };
        self.run_steps(&repeat.steps, &position).map_err(|stop| match stop {
            Stop::Failures(failures) => Stop::Failures(mark(failures)),
            Stop::Mistakes(mistakes) => Stop::Mistakes(mark(mistakes)),
            other => other,
        })
    }

    fn check_turns(&self, repeat: &Repeat, items: Option<Vec<Value>>, origin: Origin) -> Result<bool> {
        let known = items.is_some();
        let items = items.unwrap_or_else(|| vec![Value::Unknown]);
        let count = items.len();
        let tired = self.run.visited_steps.load(Ordering::Relaxed) > limits::CHECKED_STEPS;
        let followed =
            |number: &usize| *number == 0 || !tired && (*number < CHECKED_TURNS || count - number <= CHECKED_TURNS);
        let complete = known && (0..count).all(|number| followed(&number));
        for (number, item) in items.into_iter().enumerate().filter(|(number, _)| followed(number)) {
            let scope = self.turn_with(&repeat.name, item.clone(), origin);
            scope.uncertain.set(self.uncertain.get() || !complete || repeat.threads);
            scope.turn(repeat, number, item)?;
        }
        Ok(true)
    }
}
