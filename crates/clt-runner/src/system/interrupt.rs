//! Ctrl-C and its kin, turned into a flag that ends a run in good order.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

#[derive(Clone, Default)]
pub struct Interrupt {
    stopping: Arc<AtomicBool>,
    signal: Arc<AtomicUsize>,
    is_catching: Arc<AtomicBool>,
}

impl Interrupt {
    /// From now on the first signal stops the run, and a second Ctrl-C ends the process at once.
    pub fn catch_signals(&self) -> io::Result<()> {
        if self.is_catching.swap(true, Ordering::SeqCst) {
            return Ok(());
        }
        flag::register_conditional_default(SIGINT, self.stopping.clone())?;
        for signal in [SIGINT, SIGTERM] {
            flag::register_usize(signal, self.signal.clone(), signal as usize)?;
            flag::register(signal, self.stopping.clone())?;
        }
        Ok(())
    }

    /// The number of the signal that stopped the run.
    pub fn signal(&self) -> Option<u8> {
        Some(self.signal.load(Ordering::SeqCst) as u8).filter(|&signal| signal != 0)
    }

    /// Readies it for another run, unless a signal stopped the last.
    pub fn reset(&self) {
        self.stopping.store(self.signal().is_some(), Ordering::SeqCst);
    }

    pub(crate) fn stop(&self) {
        self.stopping.store(true, Ordering::SeqCst);
    }

    pub(crate) fn is_stopping(&self) -> bool {
        self.stopping.load(Ordering::SeqCst)
    }
}
