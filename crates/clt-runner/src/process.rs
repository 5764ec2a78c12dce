//! A worker as the parent sees it: started, talked to, and ended whatever state it is in.

use std::ffi::OsString;
use std::io::{self, PipeReader, Read, Write};
use std::net::Shutdown;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, kill_process_group, waitid};

use crate::Interrupt;
use crate::capture::Capture;
use crate::limits::{EXIT_GRACE, MESSAGE_BYTES, SEND, TICK};
use crate::position::PositionFile;
use crate::protocol::{self, Reply, Request};

/// How often to look for the end of a process that is known to be ending.
const EXIT_TICK: Duration = Duration::from_millis(1);

/// How to start a worker.
#[derive(Clone, Debug)]
pub struct Launcher {
    pub program: PathBuf,
    pub arguments: Vec<OsString>,
    /// Changes to the environment, in order; `None` removes a variable.
    pub environment: Vec<(OsString, Option<OsString>)>,
    /// How long a driver may take to load and to open a device.
    pub load_timeout: Duration,
}

impl Launcher {
    pub fn set(&mut self, variable: &str, value: impl Into<OsString>) {
        self.environment.push((variable.into(), Some(value.into())));
    }
}

/// Why no answer came.
#[derive(Debug)]
pub enum Silence {
    Died(ExitStatus),
    Late,
    Interrupted,
    /// What came is no message: something wrote to our descriptor.
    Garbled,
    /// A fault of clt itself.
    Panicked(String),
}

impl Silence {
    /// What the process did, as the predicate of a sentence.
    pub fn describe(&self, waited: Duration) -> String {
        match self {
            Self::Died(status) => match (status.signal(), status.code()) {
                (Some(signal), _) => match signal_hook::low_level::signal_name(signal) {
                    Some(name) => format!("crashed with {name}"),
                    None => format!("crashed with signal {signal}"),
                },
                (None, code) => format!("exited with status {}", code.unwrap_or_default()),
            },
            Self::Late => format!("timed out after {waited:?}"),
            Self::Interrupted => "was interrupted".into(),
            Self::Garbled => "wrote to a descriptor that it does not own".into(),
            Self::Panicked(message) => format!("met a bug in clt ({message})"),
        }
    }
}

/// Dropping it kills the worker and all that the worker started.
pub struct Process {
    child: Child,
    socket: UnixStream,
    /// Standard output and standard error.
    pipes: [PipeReader; 2],
    /// Whether each of `pipes`, and then `socket`, can still give bytes.
    open: [bool; 3],
    inbox: Vec<u8>,
    /// How much of `inbox` is known to hold no line end.
    scanned: usize,
    scratch: Vec<u8>,
    pub position: PositionFile,
    pub output: Capture,
}

const SOCKET: usize = 2;

impl Process {
    /// The worker dies with the calling thread, so that thread must outlive it.
    pub fn start(launcher: &Launcher) -> io::Result<Self> {
        let (socket, their_socket) = UnixStream::pair()?;
        let ((stdout, their_stdout), (stderr, their_stderr)) = (io::pipe()?, io::pipe()?);
        let position = PositionFile::create()?;
        socket.set_write_timeout(Some(SEND))?;
        protocol::send_descriptor(&socket, position.as_fd())?;

        let mut command = Command::new(&launcher.program);
        command.args(&launcher.arguments).process_group(0);
        command.stdin(OwnedFd::from(their_socket)).stdout(their_stdout).stderr(their_stderr);
        for (variable, value) in &launcher.environment {
            match value {
                Some(value) => command.env(variable, value),
                None => command.env_remove(variable),
            };
        }
        Ok(Self {
            child: command.spawn()?,
            socket,
            pipes: [stdout, stderr],
            open: [true; 3],
            inbox: Vec::new(),
            scanned: 0,
            scratch: vec![0; 64 << 10],
            position,
            output: Capture::default(),
        })
    }

    /// A failure needs no report here: the next [`Self::receive`] finds the worker dead or late.
    pub fn send(&self, request: &Request) {
        let _ = protocol::send(&self.socket, request);
    }

    /// Answers [`Reply::WantsPrinted`].
    pub fn send_printed(&mut self) {
        self.drain_pipes();
        self.send_bytes(self.output.printed());
    }

    /// Answers [`Reply::WantsErrors`].
    pub fn send_errors(&mut self) {
        self.drain_pipes();
        let errors = self.output.take_errors();
        self.send_bytes(&errors);
    }

    fn send_bytes(&self, bytes: &[u8]) {
        let _ = protocol::send(&self.socket, &bytes.len()).and_then(|()| (&self.socket).write_all(bytes));
    }

    /// The next message. Output is read meanwhile, so a worker never blocks on a full pipe.
    pub fn receive(&mut self, deadline: Instant, interrupt: &Interrupt) -> Result<Reply, Silence> {
        loop {
            if let Some(reply) = self.take_reply() {
                return reply;
            }
            if interrupt.is_stopping() {
                return Err(Silence::Interrupted);
            }
            if self.read_some(deadline.saturating_duration_since(Instant::now())) {
                continue;
            }
            if self.has_exited() {
                // Its last message may have come between the read and the exit.
                if !self.read_some(Duration::ZERO) {
                    return Err(self.exit_status());
                }
            } else if Instant::now() >= deadline {
                return Err(Silence::Late);
            }
        }
    }

    fn take_reply(&mut self) -> Option<Result<Reply, Silence>> {
        let Some(at) = self.inbox[self.scanned..].iter().position(|&byte| byte == b'\n') else {
            self.scanned = self.inbox.len();
            return (self.scanned > MESSAGE_BYTES).then_some(Err(Silence::Garbled));
        };
        let end = std::mem::take(&mut self.scanned) + at;
        let reply = serde_json::from_slice(&self.inbox[..end]);
        self.inbox.drain(..=end);
        Some(match reply {
            Ok(Reply::Panicked(message)) => Err(Silence::Panicked(message)),
            other => other.map_err(|_| Silence::Garbled),
        })
    }

    /// Waits up to `patience` for bytes on any stream. True if the socket gave some.
    fn read_some(&mut self, patience: Duration) -> bool {
        let patience = patience.min(if self.open[SOCKET] { TICK } else { EXIT_TICK });
        let descriptors = [self.pipes[0].as_fd(), self.pipes[1].as_fd(), self.socket.as_fd()];
        let streams = (0..descriptors.len()).filter(|&stream| self.open[stream]);
        let mut polled: Vec<_> = streams.clone().map(|at| PollFd::new(&descriptors[at], PollFlags::IN)).collect();
        if poll(&mut polled, Timespec::try_from(patience).ok().as_ref()).is_err() {
            return false;
        }
        let ready: Vec<_> = streams.zip(polled).filter(|(_, fd)| !fd.revents().is_empty()).map(|(at, _)| at).collect();
        for &stream in &ready {
            self.read(stream);
        }
        ready.contains(&SOCKET) && self.open[SOCKET]
    }

    fn read(&mut self, stream: usize) -> usize {
        let count = match self.pipes.get_mut(stream) {
            Some(pipe) => pipe.read(&mut self.scratch),
            None => self.socket.read(&mut self.scratch),
        };
        let bytes = &self.scratch[..count.unwrap_or(0)];
        self.open[stream] = !bytes.is_empty();
        match stream {
            0 => self.output.add_stdout(bytes),
            1 => self.output.add_stderr(bytes),
            _ => self.inbox.extend_from_slice(bytes),
        }
        bytes.len()
    }

    /// Reads what has been printed by now, and no more: a flood has no end to wait for.
    pub fn drain_pipes(&mut self) {
        for stream in 0..self.pipes.len() {
            let mut waiting = rustix::io::ioctl_fionread(&self.pipes[stream]).unwrap_or(0) as usize;
            while waiting > 0 && self.open[stream] {
                waiting = waiting.saturating_sub(self.read(stream));
            }
        }
    }

    /// Leaves the process unreaped, so that its id stays ours until its group is killed.
    fn has_exited(&self) -> bool {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        !matches!(waitid(WaitId::Pid(Pid::from_child(&self.child)), options), Ok(None))
    }

    fn exit_status(&self) -> Silence {
        let status = waitid(WaitId::Pid(Pid::from_child(&self.child)), WaitIdOptions::EXITED | WaitIdOptions::NOWAIT);
        let raw = status.ok().flatten().and_then(|end| end.terminating_signal().or(end.exit_status().map(|c| c << 8)));
        Silence::Died(ExitStatus::from_raw(raw.unwrap_or_default()))
    }

    fn await_exit(&mut self) {
        let deadline = Instant::now() + EXIT_GRACE;
        while !self.has_exited() && Instant::now() < deadline {
            self.read_some(EXIT_TICK);
        }
    }

    /// Lets the driver end in its own way, since it may have caches or profiles to write.
    pub fn retire(mut self) {
        if self.socket.shutdown(Shutdown::Write).is_ok() {
            self.await_exit();
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = kill_process_group(Pid::from_child(&self.child), Signal::KILL);
        let _ = self.child.kill();
        // A process stuck in a kernel driver cannot die, and must not hold up the run.
        self.await_exit();
        let _ = self.child.try_wait();
    }
}
