//! A lost connection, which ends every case that is under way at the time, and is charged to one of them.

use std::sync::{Mutex, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

use crate::lock;

/// Of one device.
#[derive(Default)]
pub struct Outage {
    /// Cases share it, but one that is tried again after a loss has it alone.
    turn: RwLock<()>,
    losses: Mutex<Losses>,
}

#[derive(Default)]
struct Losses {
    /// In the whole run.
    count: u64,
    /// The cases that are yet to be tried again.
    waiting: usize,
    is_charged: bool,
}

impl Outage {
    pub fn share(&self) -> RwLockReadGuard<'_, ()> {
        self.turn.read().unwrap_or_else(PoisonError::into_inner)
    }

    /// A worker that was started before this last changed may be gone.
    pub fn losses(&self) -> u64 {
        lock(&self.losses).count
    }

    /// For a case whose connection was lost. Waits until no other case runs.
    pub fn take_turn(&self, shared: RwLockReadGuard<()>) -> RwLockWriteGuard<'_, ()> {
        let mut losses = lock(&self.losses);
        (losses.count, losses.waiting) = (losses.count + 1, losses.waiting + 1);
        drop((losses, shared));
        self.turn.write().unwrap_or_else(PoisonError::into_inner)
    }

    /// Whether the case that has had its turn must answer for the loss: it lost the connection again, or it is the last
    /// and none has.
    pub fn is_charged(&self, is_lost_again: bool) -> bool {
        let losses = &mut *lock(&self.losses);
        (losses.count, losses.waiting) = (losses.count + u64::from(is_lost_again), losses.waiting - 1);
        let is_charged = is_lost_again || losses.waiting == 0 && !losses.is_charged;
        losses.is_charged = losses.waiting > 0 && (losses.is_charged || is_charged);
        is_charged
    }
}
