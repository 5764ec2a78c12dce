//! A process: started, fed and read without blocking, and killed whatever state it is in.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, Read, Write};
use std::net::Shutdown;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{self, Command};
use std::sync::{Arc, Once};
use std::thread::sleep;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{Errno, ioctl_fionread};
use rustix::net::{SendFlags, send};
use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, kill_process_group, waitid};
use signal_hook::consts::SIGCHLD;
use signal_hook::low_level::signal_name;

use super::{SharedFile, streams, suspend};
use crate::Launcher;
use crate::limits::KILL_GRACE;

/// How often to look for the end of a process that is known to be ending.
const EXIT_TICK: Duration = Duration::from_millis(1);

pub enum State {
    Running,
    Stopped,
    Exited(i32),
    /// By the signal of this name.
    Killed(String),
}

/// Dropping it kills the process and all that the process started.
pub struct Child {
    process: process::Child,
    /// Its standard input and output as it starts.
    socket: UnixStream,
    is_socket_open: bool,
    unsent: VecDeque<u8>,
    /// What drivers take for standard output, and standard error; `None` once closed.
    pipes: [Option<File>; 2],
    pub shared: SharedFile,
}

impl Child {
    /// A worker dies with the calling thread, so that thread must outlive it.
    pub fn start(launcher: &Launcher) -> io::Result<Self> {
        // clt may have been started with SIGCHLD ignored, and the system would then keep no exit status.
        static KEEPING_STATUSES: Once = Once::new();
        KEEPING_STATUSES.call_once(|| drop(signal_hook::flag::register(SIGCHLD, Arc::default())));

        let (socket, theirs) = UnixStream::pair()?;
        let ((stdout, their_stdout), (stderr, their_stderr)) = (io::pipe()?, io::pipe()?);
        let shared = streams::open(&socket, their_stdout, &their_stderr)?;

        let mut command = Command::new(&launcher.program);
        command.args(&launcher.arguments).process_group(0);
        command.stdin(OwnedFd::from(theirs.try_clone()?)).stdout(OwnedFd::from(theirs)).stderr(their_stderr);
        for (variable, value) in &launcher.environment {
            match value {
                Some(value) => command.env(variable, value),
                None => command.env_remove(variable),
            };
        }
        let process = command.spawn()?;
        suspend::add(Pid::from_child(&process));
        let pipes = [stdout, stderr].map(|pipe| Some(OwnedFd::from(pipe).into()));
        Ok(Self { process, socket, is_socket_open: true, unsent: VecDeque::new(), pipes, shared })
    }

    /// What does not fit now goes out during [`Self::read`].
    pub fn write(&mut self, bytes: &[u8]) {
        self.unsent.extend(bytes);
        while !self.unsent.is_empty() {
            match send(&self.socket, self.unsent.as_slices().0, SendFlags::DONTWAIT | SendFlags::NOSIGNAL) {
                Ok(count) => drop(self.unsent.drain(..count)),
                Err(Errno::AGAIN | Errno::INTR) => break,
                // The process is ending, which its state will show.
                Err(_) => self.unsent.clear(),
            }
        }
    }

    /// Its input, for a thread that may block.
    pub fn input(&self) -> io::Result<impl Write + Send + use<>> {
        self.socket.try_clone()
    }

    pub fn close_input(&self) {
        let _ = self.socket.shutdown(Shutdown::Write);
    }

    /// Waits for bytes, and gives its replies and all that it printed before them to standard output and error.
    pub fn read(&mut self, patience: Duration) -> [Vec<u8>; 3] {
        let ready = self.wait(patience);
        let [socket, pipes @ ..] = ready;
        self.write(&[]);
        if !ready.contains(&true) {
            return Default::default();
        }
        let replies = read_waiting(&self.socket);
        // A stream that is ready and empty is at its end.
        self.is_socket_open &= !(socket && replies.is_empty());
        let [stdout, stderr] = [0, 1].map(|at| {
            let bytes = self.pipes[at].as_ref().map(read_waiting).unwrap_or_default();
            self.pipes[at].take_if(|_| pipes[at] && bytes.is_empty());
            bytes
        });
        [replies, stdout, stderr]
    }

    /// Which of the socket and the pipes can be read.
    fn wait(&self, patience: Duration) -> [bool; 3] {
        let patience = if self.is_socket_open { patience } else { patience.min(EXIT_TICK) };
        let wanted = if self.unsent.is_empty() { PollFlags::IN } else { PollFlags::IN | PollFlags::OUT };
        let [stdout, stderr] = self.pipes.each_ref().map(|pipe| Some(PollFd::new(pipe.as_ref()?, PollFlags::IN)));
        let streams = [self.is_socket_open.then(|| PollFd::new(&self.socket, wanted)), stdout, stderr];
        let mut polled: Vec<_> = streams.iter().flatten().cloned().collect();
        let _ = poll(&mut polled, Timespec::try_from(patience).ok().as_ref());
        let mut ready = polled.iter().map(|stream| !(stream.revents() - PollFlags::OUT).is_empty());
        streams.map(|stream| stream.is_some() && ready.next() == Some(true))
    }

    /// Leaves the process unreaped, so that its id stays ours until its group is killed.
    pub fn state(&self) -> State {
        let options = WaitIdOptions::EXITED | WaitIdOptions::STOPPED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        match waitid(WaitId::Pid(Pid::from_child(&self.process)), options) {
            Ok(None) => State::Running,
            Ok(Some(status)) if status.stopped() => State::Stopped,
            Ok(Some(status)) => match status.terminating_signal() {
                Some(signal) => State::Killed(signal_name(signal).map_or(format!("signal {signal}"), String::from)),
                None => State::Exited(status.exit_status().unwrap_or_default()),
            },
            Err(_) => State::Killed("an unknown signal".into()),
        }
    }
}

/// What has been written by now, and no more: a flood has no end to wait for.
fn read_waiting(mut stream: impl Read + AsFd) -> Vec<u8> {
    let mut bytes = vec![0; ioctl_fionread(&stream).unwrap_or(0) as usize];
    stream.read_exact(&mut bytes).map(|()| bytes).unwrap_or_default()
}

impl Drop for Child {
    fn drop(&mut self) {
        let group = Pid::from_child(&self.process);
        let _ = kill_process_group(group, Signal::KILL);
        let _ = self.process.kill();
        suspend::remove(group);
        // A process stuck in a kernel driver cannot die, and must not hold up the run.
        let deadline = Instant::now() + KILL_GRACE;
        while matches!(self.process.try_wait(), Ok(None)) && Instant::now() < deadline {
            sleep(EXIT_TICK);
        }
    }
}
