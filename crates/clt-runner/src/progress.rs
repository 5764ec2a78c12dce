//! The worker's side of the connection: it tells the runner how a case is going.

use std::fs::File;
use std::io::{self, BufReader, Write};
use std::sync::Mutex;

use clt_outcome::Outcome;
use clt_syntax::Span;

use crate::limits::MESSAGE_BYTES;
use crate::lock;
use crate::protocol::{Reply, Request};
use crate::system::SharedFile;
use crate::tracker::Tracker;
use crate::transport::{Frame, Kind};

pub struct Progress {
    input: Mutex<BufReader<File>>,
    output: Mutex<File>,
    tracker: Mutex<Tracker>,
    program: Mutex<Option<serde_json::Value>>,
}

/// Going on without the runner could only give a wrong verdict.
fn or_exit<T>(result: io::Result<T>) -> T {
    result.unwrap_or_else(|error| {
        eprintln!("the worker lost its connection to clt: {error}");
        std::process::exit(1)
    })
}

impl Progress {
    pub(crate) fn new(input: File, mut output: File, shared: SharedFile) -> io::Result<Self> {
        output.write_all(&Frame::new(Kind::Hello, []).encode())?;
        let (input, tracker) = (BufReader::new(input).into(), Tracker::new(shared).into());
        Ok(Self { input, output: output.into(), tracker, program: Mutex::default() })
    }

    pub(crate) fn next_request(&self) -> io::Result<Request> {
        let frame = Frame::read(&mut *lock(&self.input))?;
        Ok(frame.map_or(Ok(Request::Exit), |frame| serde_json::from_slice(&frame.bytes))?)
    }

    /// Sends the last reply to a request.
    pub(crate) fn conclude(&self, reply: &Reply) {
        lock(&self.tracker).clear();
        self.send(reply);
    }

    pub(crate) fn send(&self, reply: &Reply) {
        let bytes = or_exit(serde_json::to_vec(reply).map_err(Into::into));
        if bytes.len() > MESSAGE_BYTES {
            return self.send(&Reply::Bug(format!("an answer is longer than {} MiB", MESSAGE_BYTES >> 20)));
        }
        or_exit(lock(&self.output).write_all(&Frame::new(Kind::Message, bytes).encode()));
    }

    pub(crate) fn shutdown(&self) {
        lock(&self.tracker).shutdown();
    }

    /// A step begins on this thread.
    pub fn step(&self, span: Span) {
        lock(&self.tracker).step(span);
    }

    /// An OpenCL call begins. Its time is the driver's, whatever else goes on.
    pub fn call(&self, function: &str) {
        lock(&self.tracker).call(function);
    }

    /// This thread's latest call has returned.
    pub fn returned(&self) {
        lock(&self.tracker).returned();
    }

    /// The verdict is fixed, and teardown begins.
    pub fn teardown(&self, verdict: &Outcome) {
        if verdict.status.is_failure() {
            self.send(&Reply::Verdict(Box::new(Outcome { measures: Vec::new(), ..verdict.clone() })));
        }
        lock(&self.tracker).teardown();
    }

    /// Work of clt's own begins or ends. Its time outside calls does not count toward the time-out.
    pub fn own_work(&self, busy: bool) {
        lock(&self.tracker).own_work(busy);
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
        let input = &mut *lock(&self.input);
        self.send(question);
        or_exit(Frame::read(input).and_then(|frame| Ok(frame.ok_or(io::ErrorKind::UnexpectedEof)?.bytes)))
    }

    /// A line for `--trace`. It reaches the user even if the process then crashes.
    pub fn trace(&self, line: &str) {
        self.send(&Reply::Trace(line.into()));
    }

    /// The case as C, for [`crate::Runner::export`]; or the report on a task.
    pub fn exported(&self, program: serde_json::Value) {
        *lock(&self.program) = Some(program);
    }

    pub(crate) fn take_program(&self) -> Option<serde_json::Value> {
        lock(&self.program).take()
    }
}
