//! A child process with a time limit, which never outlives its parent.

use std::io::{self, PipeReader, Read};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{Errno, retry_on_intr};
use rustix::process::{
    Pid, Signal, WaitId, WaitIdOptions, getpid, getppid, kill_process_group, set_parent_process_death_signal, waitid,
};

use crate::{Fault, FaultKind};

const KEPT_OUTPUT_BYTES: usize = 1 << 16;

pub(crate) struct Ended {
    pub(crate) status: ExitStatus,
    /// The last of both output streams.
    pub(crate) output: String,
}

impl Ended {
    /// For a process that ended although its function had not returned.
    pub(crate) fn too_early(&self, function: &str) -> Fault {
        let fault = if self.status.signal().is_some() {
            Fault::new(FaultKind::Crash, format!("`{function}` crashed ({})", self.status))
        } else {
            Fault::new(FaultKind::Exit, format!("`{function}` ended its process ({})", self.status))
                .remedy("let it return instead")
        };
        fault.output(&self.output)
    }
}

/// `what` names the work, and `how_to_get` is the remedy for a program that does not start.
pub(crate) fn run(mut command: Command, limit: Duration, what: &str, how_to_get: &str) -> Result<Ended, Fault> {
    let (reader, writer) = io::pipe()?;
    command.stdout(writer.try_clone()?).stderr(writer).process_group(0);
    die_with_parent(&mut command);
    let mut child = command.spawn().map_err(|error| {
        Fault::new(FaultKind::Host, format!("cannot start `{}`: {error}", command.get_program().display()))
            .remedy(how_to_get)
    })?;
    drop(command);
    let (pid, mut output) = (Pid::from_child(&child), Vec::new());
    let ended = watch(pid, reader, limit, &mut output);
    // The child is not yet reaped, so the group's number is still its own.
    _ = kill_process_group(pid, Signal::KILL);
    _ = child.kill();
    let status = child.wait()?;
    let output = String::from_utf8_lossy(&output).into_owned();
    if !ended? {
        let fault = Fault::new(FaultKind::Timeout, format!("{what} did not finish within {limit:?}"));
        return Err(fault.remedy("look for an endless loop, or give it less data").output(&output));
    }
    Ok(Ended { status, output })
}

#[allow(unsafe_code)]
fn die_with_parent(command: &mut Command) {
    let parent = getpid();
    let arrange = move || {
        set_parent_process_death_signal(Some(Signal::KILL))?;
        if getppid() == Some(parent) { Ok(()) } else { Err(Errno::SRCH.into()) }
    };
    // SAFETY: between fork and exec the closure makes two system calls, and neither allocates nor locks.
    unsafe { command.pre_exec(arrange) };
}

/// Collects output, and tells whether the process ended in time. The pipe's end does not tell: a grandchild may hold it.
fn watch(pid: Pid, mut pipe: PipeReader, limit: Duration, output: &mut Vec<u8>) -> io::Result<bool> {
    let (start, mut chunk) = (Instant::now(), vec![0; KEPT_OUTPUT_BYTES]);
    let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    loop {
        let ended = waitid(WaitId::Pid(pid), options)?.is_some();
        let pause = Timespec { tv_sec: 0, tv_nsec: if ended { 0 } else { 20_000_000 } };
        if retry_on_intr(|| poll(&mut [PollFd::new(&pipe, PollFlags::IN)], Some(&pause)))? > 0 {
            let length = pipe.read(&mut chunk)?;
            output.extend(&chunk[..length]);
            output.drain(..output.len().saturating_sub(KEPT_OUTPUT_BYTES));
            if length == 0 && !ended {
                std::thread::sleep(Duration::from_millis(1));
            }
        }
        if ended || start.elapsed() > limit {
            return Ok(ended);
        }
    }
}
