//! The worker's side of the connection: it tells the runner how a case is going.

use std::fs::{self, File};
use std::io::{self, BufReader, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use clt_outcome::Outcome;
use clt_syntax::Span;

use crate::limits::MESSAGE_BYTES;
use crate::lock;
use crate::protocol::{Reply, Request};
use crate::system::SharedFile;
use crate::tracker::Tracker;
use crate::transport::{Frame, Kind};
use crate::travel::{Mirror, Parcel};

pub struct Progress {
    input: Mutex<BufReader<File>>,
    output: Mutex<File>,
    tracker: Mutex<Tracker>,
    program: Mutex<Option<serde_json::Value>>,
    mirror: Option<Mirror>,
}

/// Going on without the runner could only give a wrong verdict.
fn or_exit<T>(result: io::Result<T>) -> T {
    result.unwrap_or_else(|error| {
        eprintln!("the worker lost its connection to clt: {error}");
        std::process::exit(1)
    })
}

impl Progress {
    pub(crate) fn new(input: File, mut output: File, shared: SharedFile, build: &str) -> io::Result<Self> {
        output.write_all(&Frame::new(Kind::Hello, build).encode())?;
        let mut input = BufReader::new(input);
        // The setup has reached this process as its environment.
        Frame::read(&mut input)?;
        let (tracker, mirror) = (Tracker::new(shared).into(), Mirror::of_this_worker()?);
        Ok(Self { input: input.into(), output: output.into(), tracker, program: Mutex::default(), mirror })
    }

    pub(crate) fn next_request(&self) -> io::Result<Request> {
        let frame = Frame::read(&mut *lock(&self.input))?;
        Ok(frame.map_or(Ok(Request::Exit), |frame| serde_json::from_slice(&frame.bytes))?)
    }

    /// Sends the last reply to a request.
    pub(crate) fn conclude(&self, reply: &Reply) {
        self.mirror.iter().for_each(Mirror::end_case);
        lock(&self.tracker).clear();
        self.send(reply);
    }

    pub(crate) fn send(&self, reply: &Reply) {
        let mut text = or_exit(serde_json::to_string(reply).map_err(Into::into));
        // Paths are told as the runner knows them.
        if let Some(root) = self.mirror().and_then(|root| serde_json::to_string(root).ok()) {
            text = text.replace(root.trim_matches('"'), "");
        }
        let bytes = text.into_bytes();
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

    /// The folder that stands for the root of the runner's machine, if the worker has one.
    pub fn mirror(&self) -> Option<&Path> {
        self.mirror.as_ref().map(|mirror| mirror.root.as_path())
    }

    /// Where a path of the runner's machine is for this worker.
    pub fn mirrored(&self, path: PathBuf) -> PathBuf {
        self.mirror.as_ref().and_then(|mirror| mirror.inside(&path).ok()).unwrap_or(path)
    }

    /// Where a file that a case names can be read, once any copy of it is here.
    pub fn fetch(&self, path: PathBuf) -> PathBuf {
        match &self.mirror {
            Some(mirror) => self.or_give_up(&path.clone(), mirror.fetch(path, &|it| self.ask_for_bytes(it))),
            None => path,
        }
    }

    /// Brings a case's files, and gives the folder that it is to run in.
    pub(crate) fn unpack(&self, files: &[Parcel], folder: PathBuf) -> PathBuf {
        let Some(mirror) = &self.mirror else { return folder };
        files.iter().for_each(|file| self.or_give_up(&file.path, mirror.place(file, &|it| self.ask_for_bytes(it))));
        self.or_give_up(&folder, mirror.inside(&folder).and_then(|copy| fs::create_dir_all(&copy).map(|()| copy)))
    }

    /// Without a file, the case would fail, and the driver would be blamed.
    fn or_give_up<T>(&self, path: &Path, result: io::Result<T>) -> T {
        result.unwrap_or_else(|error| {
            self.send(&Reply::Uncopied(format!("{}: {error}", path.display())));
            std::process::exit(1)
        })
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
