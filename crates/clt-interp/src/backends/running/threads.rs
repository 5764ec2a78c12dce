//! The turns of a `for` with `threads`.

use std::sync::{PoisonError, RwLock};
use std::{io, panic, thread};

use clt_eval::{Result, Stop};
use clt_syntax::{Diagnostic, Span};

use crate::frame::{Body, Frame, Ran};

/// Drivers compile on the caller's stack.
const STACK: usize = 8 << 20;

pub fn at_once(turns: impl Iterator<Item = (usize, Frame)>, body: &Body, span: Span) -> Result<Ran> {
    let gate = &RwLock::new(());
    let ends: Vec<Result<Ran>> = thread::scope(|threads| {
        let closed = gate.write().unwrap_or_else(PoisonError::into_inner);
        let start = |(number, frame)| {
            thread::Builder::new().stack_size(STACK).spawn_scoped(threads, move || {
                drop(gate.read());
                body.take_turn(&frame, number)
            })
        };
        let started: Vec<_> = turns.map(start).collect();
        drop(closed);
        let end = |thread: io::Result<thread::ScopedJoinHandle<_>>| match thread {
            Ok(thread) => thread.join().unwrap_or_else(|panic| panic::resume_unwind(panic)),
            Err(error) => Err(Diagnostic::error(span, format!("cannot start a thread: {error}")).into()),
        };
        started.into_iter().map(end).collect()
    });
    // One thread's skip must not hide another's failure.
    let weight = |end: &Result<Ran>| match end {
        Err(Stop::Mistakes(_)) => 0,
        Err(Stop::Failures(_) | Stop::Refused(..)) => 1,
        Err(Stop::Skip(_)) => 2,
        Ok(Ran::No) => 4,
        Ok(_) => 3,
    };
    ends.into_iter().min_by_key(weight).unwrap_or(Ok(Ran::No))
}
