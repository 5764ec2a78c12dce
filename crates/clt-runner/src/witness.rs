//! The worker's side of the connection: it tells the parent how a case is going.

use std::io::{self, BufRead, BufReader, Read};
use std::os::unix::net::UnixStream;
use std::sync::Mutex;
use std::thread::{self, ThreadId};

use clt_outcome::{Outcome, Status};
use clt_syntax::Span;
use serde::de::DeserializeOwned;

use crate::lock;
use crate::position::{Position, PositionFile};
use crate::protocol::{self, Reply, Request};

pub struct Witness {
    channel: Mutex<BufReader<UnixStream>>,
    progress: Mutex<Progress>,
    file: PositionFile,
}

#[derive(Default)]
struct Progress {
    position: Position,
    /// The calls under way, of which there are several under `threads` and in callbacks.
    calls: Vec<(ThreadId, String)>,
    own_tasks: usize,
}

fn read_message<T: DeserializeOwned>(channel: &mut impl BufRead) -> io::Result<Option<T>> {
    Ok(channel.lines().next().transpose()?.map(|line| serde_json::from_str(&line)).transpose()?)
}

/// Going on without the parent could only give a wrong verdict.
fn or_exit<T>(result: io::Result<T>) -> T {
    result.unwrap_or_else(|error| {
        eprintln!("the worker lost its connection to clt: {error}");
        std::process::exit(1)
    })
}

impl Witness {
    pub(crate) fn new(socket: UnixStream) -> io::Result<Self> {
        let file = protocol::receive_descriptor(&socket)?.into();
        Ok(Self { channel: Mutex::new(BufReader::new(socket)), progress: Mutex::default(), file })
    }

    /// `None` when the parent has no more work.
    pub(crate) fn next_request(&self) -> io::Result<Option<Request>> {
        *lock(&self.progress) = Progress::default();
        read_message(&mut *lock(&self.channel))
    }

    pub(crate) fn reply(&self, reply: &Reply) {
        or_exit(protocol::send(lock(&self.channel).get_ref(), reply));
    }

    fn update(&self, change: impl FnOnce(&mut Progress)) {
        let progress = &mut *lock(&self.progress);
        change(progress);
        let Progress { position, calls, own_tasks } = progress;
        if let Some((_, function)) = calls.last() {
            position.function.clone_from(function);
        }
        position.in_call = !calls.is_empty();
        position.set_own_work(*own_tasks > 0 && calls.is_empty());
        self.file.store(position);
    }

    /// A step begins.
    pub fn step(&self, span: Span) {
        self.update(|progress| progress.position.step = Some(span));
    }

    /// An OpenCL call begins.
    pub fn call(&self, function: &str) {
        self.update(|progress| progress.calls.push((thread::current().id(), function.into())));
    }

    /// This thread's latest call has returned.
    pub fn returned(&self) {
        let this = thread::current().id();
        self.update(|progress| {
            if let Some(at) = progress.calls.iter().rposition(|(thread, _)| *thread == this) {
                progress.calls.remove(at);
            }
        });
    }

    /// The verdict is fixed, and teardown begins.
    pub fn teardown(&self, verdict: &Outcome) {
        if !matches!(verdict.status, Status::Pass | Status::Skip) {
            let verdict = Outcome { measures: Vec::new(), ..verdict.clone() };
            self.reply(&Reply::Verdict(Box::new(verdict)));
        }
        self.update(|progress| progress.position.in_teardown = true);
    }

    /// Work of clt's own begins or ends. The driver is not blamed for it, and its time is not counted.
    pub fn own_work(&self, busy: bool) {
        let change = if busy { 1 } else { -1 };
        self.update(|progress| progress.own_tasks = progress.own_tasks.saturating_add_signed(change));
    }

    /// What this process has written to standard output since the case began.
    pub fn printed(&self) -> Vec<u8> {
        self.ask_for_bytes(&Reply::WantsPrinted)
    }

    /// What it has written to standard error since the case began or this was last asked.
    pub fn take_errors(&self) -> Vec<u8> {
        self.ask_for_bytes(&Reply::WantsErrors)
    }

    fn ask_for_bytes(&self, question: &Reply) -> Vec<u8> {
        let channel = &mut *lock(&self.channel);
        or_exit(protocol::send(channel.get_ref(), question).and_then(|()| {
            let mut bytes = vec![0; read_message(channel)?.ok_or(io::ErrorKind::UnexpectedEof)?];
            channel.read_exact(&mut bytes).map(|()| bytes)
        }))
    }

    /// A line for `--trace`. It reaches the user even if the process then crashes.
    pub fn trace(&self, line: &str) {
        self.reply(&Reply::Trace(line.into()));
    }
}
