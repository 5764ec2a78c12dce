//! Ctrl-Z. Each worker has a process group of its own, which the terminal's signal does not reach.

use std::sync::{Mutex, Once};
use std::thread;

use rustix::process::{Pid, Signal, kill_process_group};
use signal_hook::consts::SIGTSTP;
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;

use crate::lock;

static GROUPS: Mutex<Vec<Pid>> = Mutex::new(Vec::new());

/// The group stops and goes on with this process, until it is removed.
pub fn add(group: Pid) {
    static LISTENING: Once = Once::new();
    // Without the thread, Ctrl-Z still stops this process.
    LISTENING.call_once(|| drop(thread::Builder::new().spawn(listen)));
    lock(&GROUPS).push(group);
}

pub fn remove(group: Pid) {
    lock(&GROUPS).retain(|other| *other != group);
}

fn listen() {
    let Ok(mut signals) = Signals::new([SIGTSTP]) else { return };
    for signal in &mut signals {
        let groups = lock(&GROUPS);
        let tell = |signal| groups.iter().for_each(|&group| _ = kill_process_group(group, signal));
        tell(Signal::STOP);
        let _ = emulate_default_handler(signal);
        tell(Signal::CONT);
    }
}
