//! All that the layer knows of one process.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::sync::atomic::{AtomicPtr, Ordering};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use crate::format::{Blob, Kind};
use crate::log::Log;
use crate::memory::Memory;
use crate::plan::{Mode, Plan};
use crate::programs::Programs;
use crate::waiting::Waiting;

pub struct Session {
    pub folder: PathBuf,
    pub plan: Plan,
}

pub static SESSION: OnceLock<Session> = OnceLock::new();
static PROCESS: AtomicPtr<OnceLock<Option<Process>>> = AtomicPtr::new(std::ptr::null_mut());

pub struct Process {
    pub session: &'static Session,
    state: Mutex<State>,
}

pub struct State {
    pub log: Log,
    pub memory: Memory,
    pub programs: Programs,
    pub waiting: Waiting,
    pub open_user_events: HashSet<u64>,
    pub calls: u64,
    /// Those that count towards the chosen one.
    pub launches: u64,
}

/// Leaves the parent's log and locks to the parent, so that a child of `fork` starts its own.
pub extern "C" fn start_afresh() {
    PROCESS.store(Box::into_raw(Box::default()), Ordering::Release);
}

impl Process {
    /// `None` if it has no log.
    pub fn current() -> Option<&'static Self> {
        // SAFETY: it is null, or a box that is never freed.
        let place = unsafe { PROCESS.load(Ordering::Acquire).as_ref() }?;
        place.get_or_init(Self::start).as_ref()
    }

    fn start() -> Option<Self> {
        let session = SESSION.get()?;
        let log = Log::create(&session.folder, &session.plan);
        let log = log.inspect_err(|error| eprintln!("clt: this process is not recorded: {error}")).ok()?;
        let (memory, programs, waiting, open_user_events) = Default::default();
        let state = State { log, memory, programs, waiting, open_user_events, calls: 0, launches: 0 };
        Some(Self { session, state: Mutex::new(state) })
    }

    pub fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn keeps_data(&self) -> bool {
        self.session.plan.mode == Mode::Everything
    }

    pub fn zeroes_memory(&self) -> bool {
        self.session.plan.mode != Mode::Calls
    }

    /// Logs the results of the commands that are complete. `told` is an event that is known to be.
    pub fn settle(&self, told: Option<u64>) {
        let mut state = self.lock();
        told.inspect(|event| state.log.append(Kind::Told, &[*event], &[]));
        let events = if state.log.is_stopped() { Vec::new() } else { state.waiting.events() };
        drop(state);
        for (call, event) in events {
            let status = if Some(event.0) == told { 0 } else { event.status() };
            if status <= 0 {
                self.lock().complete(call, status == 0);
            }
        }
    }

    /// Before a user event is set: looks at what the host has done to the memory of the commands that have not started.
    pub fn look_at_held_commands(&self) {
        const CL_SUBMITTED: i32 = 2;
        let events = self.lock().waiting.events();
        let held = Vec::from_iter(events.iter().filter(|(_, event)| event.status() >= CL_SUBMITTED));
        let (State { log, memory, waiting, .. }, mut users) = (&mut *self.lock(), HashMap::<u64, usize>::new());
        for (call, _) in held {
            waiting.lent(*call).iter().for_each(|key| *users.entry(*key).or_default() += 1);
            if let Some(data) = waiting.refilled(*call).map(|rows| rows.packed()) {
                let blob = log.keep(&data);
                log.append(Kind::Refilled, &[*call], &[blob]);
            }
        }
        if users.into_iter().any(|(key, commands)| memory.has_changed_before(key, commands)) {
            log.stop("the host changes shared memory whose command waits for a user event");
        }
    }
}

impl State {
    /// The caller holds the command's event too, so that it is not released under the lock.
    fn complete(&mut self, call: u64, has_succeeded: bool) {
        let Some(command) = self.waiting.remove(call) else { return };
        if has_succeeded {
            let data = command.result.map(|rows| rows.packed());
            let blob = data.as_ref().map_or(Blob::Absent, |data| self.log.keep(data));
            self.log.append(Kind::Complete, &[call], &[blob]);
        }
        command.lent.into_iter().for_each(|key| self.memory.take_back(key, &mut self.log));
    }
}
