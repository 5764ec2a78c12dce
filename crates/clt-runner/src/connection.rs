//! The runner's side of the connection: requests out, replies in, and what the worker prints meanwhile.

use std::io;

use crate::capture::Capture;
use crate::no_answer::NoAnswer;
use crate::position::Position;
use crate::protocol::{Reply, Request};
use crate::stopwatch::Stopwatch;
use crate::transport::{End, Frame, Kind, Link};
use crate::{Interrupt, Launcher};

/// Dropping it kills the worker and all that the worker started.
pub struct Connection {
    link: Link,
    position: Position,
    output: Capture,
    /// The last that was printed before this case.
    earlier_output: String,
}

impl Connection {
    /// The worker dies with the calling thread, so that thread must outlive it.
    pub fn start(launcher: &Launcher) -> io::Result<Self> {
        let (position, output, earlier_output) = Default::default();
        Ok(Self { link: Link::start(launcher)?, position, output, earlier_output })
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

    pub fn begin_case(&mut self) {
        self.earlier_output = self.last_output();
        self.link.skip_output();
        (self.position, self.output) = Default::default();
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
            Kind::Message => match serde_json::from_slice(&bytes).map_err(|it| NoAnswer::bug(&it.to_string()))? {
                Reply::WantsPrinted => self.link.send(self.output.read_printed()),
                Reply::WantsErrors => self.link.send(self.output.take_errors()),
                Reply::Bug(message) => return Err(NoAnswer::bug(&message)),
                reply => return Ok(Some(reply)),
            },
            Kind::Hello => {}
            Kind::Stdout => self.output.add_stdout(&bytes),
            Kind::Stderr => self.output.add_stderr(&bytes),
            Kind::Position => {
                self.position = Position::decode(&bytes).ok_or(NoAnswer::Garbled)?;
                watch.worker_is_at(&self.position);
            }
            Kind::Stopped => watch.worker_is_stopped(),
            Kind::End => return Err(NoAnswer::at(End::decode(&bytes), &self.position, &self.output)),
        }
        Ok(None)
    }
}
