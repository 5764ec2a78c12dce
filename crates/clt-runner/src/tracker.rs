//! Keeps a worker's [`Position`] up to date, as its threads take steps and make calls.

use std::cell::RefCell;
use std::thread::{self, ThreadId};
use std::time::Instant;

use clt_syntax::Span;

use crate::position::{Place, Position};
use crate::system::SharedFile;

const LAUNCHES: [&str; 4] =
    ["clEnqueueNDRangeKernel", "clEnqueueTask", "clEnqueueNativeKernel", "clEnqueueCommandBufferKHR"];

thread_local! {
    static HERE: RefCell<Place> = RefCell::default();
}

pub struct Tracker {
    file: SharedFile,
    position: Position,
    /// The calls under way, of which there are several under `threads` and in callbacks.
    calls: Vec<(ThreadId, Place)>,
    /// How often own work began, less how often it ended.
    own_tasks: isize,
    awaiting_since: Option<Instant>,
    has_ever_launched: bool,
}

impl Tracker {
    pub fn new(file: SharedFile) -> Self {
        let position = Position::default();
        file.store(&position.encode());
        Self { file, position, calls: Vec::new(), own_tasks: 1, awaiting_since: None, has_ever_launched: false }
    }

    /// Between requests, a worker is nowhere, and at its own work.
    pub fn clear(&mut self) {
        HERE.take();
        self.calls.clear();
        (self.position, self.own_tasks, self.awaiting_since) = (Position::default(), 1, None);
        self.publish();
    }

    pub fn step(&mut self, span: Span) {
        HERE.with_borrow_mut(|here| here.step = Some(span));
        // A loop of one step, which may turn millions of times, changes nothing.
        if self.position.newest.step != Some(span) {
            self.publish();
        }
    }

    pub fn call(&mut self, function: &str) {
        HERE.with_borrow_mut(|here| {
            function.clone_into(&mut here.function);
            self.calls.push((thread::current().id(), here.clone()));
        });
        self.position.has_launched |= LAUNCHES.contains(&function);
        self.has_ever_launched |= self.position.has_launched;
        self.publish();
    }

    pub fn returned(&mut self) {
        let this = thread::current().id();
        if let Some(at) = self.calls.iter().rposition(|(thread, _)| *thread == this) {
            self.calls.remove(at);
        }
        self.publish();
    }

    pub fn own_work(&mut self, busy: bool) {
        self.own_tasks += if busy { 1 } else { -1 };
        if self.awaits_driver() != self.position.awaits_driver {
            self.publish();
        }
    }

    pub fn teardown(&mut self) {
        self.position.in_teardown = true;
        self.publish();
    }

    /// The process begins to end, where the damage of any of its kernels may show.
    pub fn shutdown(&mut self) {
        (self.position.has_launched, self.own_tasks) = (self.has_ever_launched, 0);
        self.publish();
    }

    fn awaits_driver(&self) -> bool {
        !self.calls.is_empty() || self.own_tasks <= 0
    }

    fn publish(&mut self) {
        self.position.awaits_driver = self.awaits_driver();
        if self.position.awaits_driver {
            self.awaiting_since.get_or_insert_with(Instant::now);
        } else if let Some(since) = self.awaiting_since.take() {
            self.position.driver_time += since.elapsed();
        }
        self.position.in_call = !self.calls.is_empty();
        let Position { newest, oldest, .. } = &mut self.position;
        HERE.with_borrow(|here| {
            for (place, call) in [(newest, self.calls.last()), (oldest, self.calls.first())] {
                let Place { step, function } = call.map_or(here, |(_, place)| place);
                place.step = *step;
                place.function.clone_from(function);
            }
        });
        self.file.store(&self.position.encode());
    }
}
