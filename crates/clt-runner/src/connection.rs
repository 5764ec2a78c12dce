//! The runner's side of the connection: requests out, replies in, and what the worker prints meanwhile.

use std::io;

use clt_outcome::StackFrame;

use crate::alarms::{Alarm, Alarms};
use crate::artifacts::Artifacts;
use crate::capture::Capture;
use crate::no_answer::NoAnswer;
use crate::position::Position;
use crate::protocol::{Reply, Request};
use crate::stopwatch::Stopwatch;
use crate::transport::{End, Frame, Kind, Link};
use crate::travel::Courier;
use crate::{Interrupt, Launcher};

/// Dropping it kills the worker and all that the worker started.
pub struct Connection {
    link: Link,
    build: &'static str,
    /// The kind of the worker's first frame, once that has come.
    greeting: Option<Kind>,
    position: Position,
    output: Capture,
    /// The last that was printed before this case.
    earlier_output: String,
    alarms: Alarms,
    /// Of a worker that has crashed.
    pub stack: Vec<StackFrame>,
    /// Both are for one run of a case.
    pub courier: Courier,
    pub artifacts: Option<Artifacts>,
}

impl Connection {
    /// The worker dies with the calling thread, so that thread must outlive it.
    pub fn start(launcher: &Launcher) -> io::Result<Self> {
        // In a mirror, a file that the driver dumps is this worker's for certain.
        let link = Link::start(launcher, launcher.artifacts.is_some())?;
        let (build, alarms) = (launcher.build, Alarms::new(launcher.forbidden_output.clone()));
        let (greeting, position, output, earlier_output, stack, courier, artifacts) = Default::default();
        Ok(Self { link, build, greeting, position, output, earlier_output, alarms, stack, courier, artifacts })
    }

    pub fn has_greeted(&self) -> bool {
        self.greeting.is_some()
    }

    /// Whether only bytes pass, as they do to another machine.
    pub fn is_relayed(&self) -> bool {
        self.greeting == Some(Kind::Relay)
    }

    /// As last heard.
    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn output(&self) -> &Capture {
        &self.output
    }

    /// The last that was printed, however long ago: valgrind reports a fault at once, but sets the status at the end.
    pub fn last_output(&self) -> String {
        Some(self.output.tail()).filter(|tail| !tail.is_empty()).unwrap_or_else(|| self.earlier_output.clone())
    }

    /// The first that was raised since this was last asked.
    pub fn take_alarm(&mut self) -> Option<Alarm> {
        self.alarms.take()
    }

    /// What was printed before is no part of the case, but may have raised an alarm.
    pub fn begin_case(&mut self) -> Option<Alarm> {
        self.earlier_output = self.last_output();
        self.link.take_output().into_iter().for_each(|it| self.alarms.listen(&it.bytes, it.kind == Kind::Stderr));
        (self.position, self.output) = Default::default();
        self.alarms.take()
    }

    pub fn send(&mut self, request: &Request) {
        // An empty message ends the worker with an error.
        self.link.send(serde_json::to_vec(request).unwrap_or_default());
    }

    /// The next reply. Output is read meanwhile, and handed back to a worker that asks for it.
    pub fn receive(&mut self, watch: &mut Stopwatch, interrupt: &Interrupt) -> Result<Reply, NoAnswer> {
        watch.resume();
        loop {
            let frame = self.link.receive();
            watch.lap();
            let heard = frame.map_or(Ok(None), |frame| self.hear(frame, watch));
            match heard {
                Ok(Some(reply)) => return Ok(reply),
                // The signal that stops the run may have reached the worker too.
                _ if interrupt.is_stopping() => return Err(NoAnswer::Interrupted),
                Ok(None) => watch.check()?,
                Err(why) => return Err(why),
            }
        }
    }

    fn hear(&mut self, Frame { kind, bytes }: Frame, watch: &mut Stopwatch) -> Result<Option<Reply>, NoAnswer> {
        match kind {
            Kind::Hello | Kind::Relay if bytes == self.build.as_bytes() => self.greeting = Some(kind),
            Kind::Hello | Kind::Relay => return Err(NoAnswer::other_build(&bytes, self.build)),
            Kind::Message if !self.has_greeted() => return Err(NoAnswer::other_build(b"", self.build)),
            Kind::Message => {
                return self.answer(serde_json::from_slice(&bytes).map_err(|it| NoAnswer::bug(&it.to_string()))?);
            }
            Kind::Stdout | Kind::Stderr => self.overhear(&bytes, kind == Kind::Stderr),
            Kind::Position => {
                self.position = Position::decode(&bytes).ok_or(NoAnswer::Garbled)?;
                watch.worker_is_at(&self.position);
            }
            Kind::Stopped => watch.worker_is_stopped(),
            Kind::Stack => self.stack = serde_json::from_slice(&bytes).map_err(|_| NoAnswer::Garbled)?,
            Kind::FileName => self.courier.begin_file(&bytes),
            Kind::FileBytes => {
                self.courier.add_to_file(&bytes);
                // A large file takes long, and is neither silence nor the driver's time.
                watch.worker_is_stopped();
            }
            Kind::Setup => return Err(NoAnswer::Garbled),
            Kind::End => return Err(NoAnswer::at(End::decode(&bytes), &self.position, &self.output)),
        }
        Ok(None)
    }

    /// Gives back a reply that is no question.
    fn answer(&mut self, reply: Reply) -> Result<Option<Reply>, NoAnswer> {
        let answer = match reply {
            Reply::WantsPrinted => self.output.read_printed(),
            Reply::WantsErrors => self.output.take_errors(),
            Reply::WantsDigest(path) => self.courier.digest_for_worker(&path),
            Reply::WantsPiece { path, offset } => self.courier.piece(&path, offset),
            Reply::Uncopied(what) => return Err(NoAnswer::uncopied(&what)),
            Reply::Bug(message) => return Err(NoAnswer::bug(&message)),
            reply => return Ok(Some(reply)),
        };
        self.link.send(answer);
        Ok(None)
    }

    fn overhear(&mut self, bytes: &[u8], is_error: bool) {
        if is_error {
            self.output.add_stderr(bytes)
        } else {
            self.output.add_stdout(bytes)
        }
        self.alarms.listen(bytes, is_error);
        self.artifacts.iter_mut().for_each(|artifacts| artifacts.add_output(bytes));
    }
}
