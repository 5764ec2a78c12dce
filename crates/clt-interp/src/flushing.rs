//! Which memory may hold subnormals that were flushed to zero: only what a kernel that may flush has written.

use std::collections::{HashMap, HashSet};
use std::sync::Mutex;

use clt_driver::lock;

use crate::objects::HoldingId;

const OPTIONS: [&str; 3] = ["-cl-denorms-are-zero", "-cl-unsafe-math-optimizations", "-cl-fast-relaxed-math"];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum MayFlush {
    #[default]
    Nothing,
    /// The types for which the device reports no subnormals.
    AsTheDevice,
    Everything,
}

fn options_allow_flushing(options: &str) -> bool {
    options.split_whitespace().any(|option| OPTIONS.contains(&option))
}

#[derive(Default)]
pub struct Flushing(Mutex<Permissions>);

#[derive(Default)]
struct Permissions {
    /// Programs whose last build allowed flushing. `None` is the one that cases share.
    relaxed: HashSet<Option<HoldingId>>,
    /// Those that were made of relaxed code, whatever their own options.
    inheriting: HashSet<Option<HoldingId>>,
    /// The most that any launch was allowed, and the most of those whose memory is not known.
    of_any: MayFlush,
    of_untracked: MayFlush,
    /// With whether an expectation has seen the memory since.
    of_memory: HashMap<HoldingId, (MayFlush, bool)>,
}

impl Flushing {
    pub fn note_build(&self, program: Option<HoldingId>, options: &str) {
        let state = &mut *lock(&self.0);
        match options_allow_flushing(options) || state.inheriting.contains(&program) {
            true => state.relaxed.insert(program),
            false => state.relaxed.remove(&program),
        };
    }

    /// `parts` are the programs that it is linked from. With none, it is loaded from the binary of any.
    pub fn note_made_from(&self, program: Option<HoldingId>, parts: &[Option<HoldingId>]) {
        let state = &mut *lock(&self.0);
        if state.relaxed.iter().any(|relaxed| parts.is_empty() || parts.contains(relaxed)) {
            state.inheriting.insert(program);
            state.relaxed.insert(program);
        }
    }

    /// `memory` is what the kernel could write, if that is known.
    pub fn note_launch(&self, program: Option<HoldingId>, memory: Option<&[HoldingId]>) {
        let state = &mut *lock(&self.0);
        let is_relaxed = state.relaxed.iter().any(|relaxed| program.is_none() || *relaxed == program);
        let allowed = if is_relaxed { MayFlush::Everything } else { MayFlush::AsTheDevice };
        state.of_any = state.of_any.max(allowed);
        let Some(memory) = memory else { return state.of_untracked = state.of_untracked.max(allowed) };
        for holding in memory {
            // This kernel may only read what an earlier one wrote, and which is still to be judged.
            let (earlier, was_judged) = state.of_memory.entry(*holding).or_default();
            (*earlier, *was_judged) = (if *was_judged { allowed } else { allowed.max(*earlier) }, false);
        }
    }

    /// The host has replaced all of it.
    pub fn note_overwritten(&self, memory: HoldingId) {
        lock(&self.0).of_memory.entry(memory).and_modify(|state| *state = Default::default());
    }

    /// For an expectation. `is_reachable` says that data can get there other than as a kernel's argument.
    pub fn judge(&self, memory: Option<HoldingId>, is_reachable: bool) -> MayFlush {
        let state = &mut *lock(&self.0);
        match memory.and_then(|holding| state.of_memory.get_mut(&holding)) {
            Some((allowed, was_judged)) => {
                *was_judged = true;
                (*allowed).max(state.of_untracked)
            }
            None if is_reachable => state.of_any,
            None => MayFlush::Nothing,
        }
    }
}
