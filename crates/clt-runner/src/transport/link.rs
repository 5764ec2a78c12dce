//! A worker's process, heard as one sequence of frames.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::Setup;
use super::frame::{Frame, Inbox, Kind};
use crate::limits::{STACK_BYTES, TICK};
use crate::protocol::Reply;
use crate::system::{Child, State};
use crate::travel::Harvest;
use crate::{Launcher, position, stack};

/// Why no more frames will come.
#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum End {
    Exited(i32),
    /// By the signal of this name.
    Killed(String),
    /// Something wrote to the worker's descriptor.
    Garbled,
    /// The command ended, as this predicate says, with no word of how a worker did.
    Disconnected(String),
}

impl End {
    pub fn decode(bytes: &[u8]) -> Self {
        serde_json::from_slice(bytes).unwrap_or(Self::Garbled)
    }

    fn frame(&self) -> Frame {
        Frame::new(Kind::End, serde_json::to_vec(self).unwrap_or_default())
    }
}

/// Dropping it kills the worker.
pub struct Link {
    child: Child,
    /// Of a worker that has a mirror.
    harvest: Option<Harvest>,
    inbox: Inbox,
    ready: VecDeque<Frame>,
    last_tick: Instant,
    /// Whether the child's exit status speaks for the worker, as that of a command around a relay does not.
    status_counts: bool,
}

impl Link {
    pub fn start(launcher: &Launcher, is_mirrored: bool) -> io::Result<Self> {
        let (setup, mut launcher) = (serde_json::to_vec(&Setup::of(launcher))?, launcher.clone());
        let harvest = is_mirrored.then(|| Harvest::start(&mut launcher)).transpose()?;
        let mut child = Child::start(&launcher)?;
        child.write(&Frame::new(Kind::Setup, setup).encode());
        Ok(Self {
            child,
            harvest,
            inbox: Inbox::default(),
            ready: VecDeque::new(),
            last_tick: Instant::now(),
            status_counts: false,
        })
    }

    /// A failure needs no report here: [`Self::receive`] goes on to give the end.
    pub fn send(&mut self, message: Vec<u8>) {
        self.child.write(&Frame::new(Kind::Message, message).encode());
    }

    pub(super) fn input(&self) -> io::Result<impl Write + Send + use<>> {
        self.child.input()
    }

    /// Waits a tick at most. Output comes ahead of any message that the worker sent after printing it.
    pub fn receive(&mut self) -> Option<Frame> {
        if self.ready.is_empty() {
            self.read(TICK.saturating_sub(self.last_tick.elapsed()));
            let is_tick = self.last_tick.elapsed() >= TICK;
            if is_tick || self.ready.is_empty() {
                self.inspect(is_tick);
            }
        }
        let ends_case = |it: &Frame| it.kind == Kind::End || it.kind == Kind::Message && Reply::is_done(&it.bytes);
        let harvest = self.harvest.as_mut().filter(|_| self.ready.front().is_some_and(ends_case));
        harvest.and_then(Harvest::next_frame).or_else(|| self.ready.pop_front())
    }

    /// What has been printed by now.
    pub fn take_output(&mut self) -> VecDeque<Frame> {
        self.read(Duration::ZERO);
        let printed;
        (printed, self.ready) = self.ready.drain(..).partition(|it| matches!(it.kind, Kind::Stdout | Kind::Stderr));
        printed
    }

    fn read(&mut self, patience: Duration) {
        let [replies, stdout, stderr] = self.child.read(patience);
        let printed = [Frame::new(Kind::Stdout, stdout), Frame::new(Kind::Stderr, stderr)];
        self.ready.extend(printed.into_iter().filter(|frame| !frame.bytes.is_empty()));
        self.inbox.add(&replies);
        loop {
            match self.inbox.take() {
                Ok(None) => return,
                Ok(Some(frame)) if frame.kind == Kind::Hello => {
                    self.status_counts = true;
                    self.ready.push_back(frame);
                }
                // The command around the relay may still have a profile to write, and a status of its own.
                Ok(Some(frame)) if frame.kind == Kind::End && End::decode(&frame.bytes) == End::Exited(0) => {
                    self.status_counts = true;
                    self.child.close_input();
                }
                // A panic's report may come before the next tick has shown where the worker is.
                Ok(Some(frame)) if frame.kind == Kind::Message && Reply::is_bug(&frame.bytes) => {
                    self.note_position();
                    self.ready.push_back(frame);
                }
                Ok(Some(frame)) => self.ready.push_back(frame),
                Err(_) => return self.end(&End::Garbled),
            }
        }
    }

    fn inspect(&mut self, is_tick: bool) {
        let state = self.child.state();
        if is_tick {
            self.last_tick = Instant::now();
        }
        if matches!(state, State::Exited(_) | State::Killed(_)) {
            // Its last words may have come between the read and its end.
            self.read(Duration::ZERO);
        }
        match state {
            State::Running if is_tick => self.note_position(),
            State::Stopped if is_tick => self.ready.push_back(Frame::new(Kind::Stopped, [])),
            State::Running | State::Stopped => {}
            State::Exited(status) if self.status_counts => self.end(&End::Exited(status)),
            State::Killed(signal) if self.status_counts => self.end(&End::Killed(signal)),
            State::Exited(status) => self.end(&End::Disconnected(format!("exited with status {status}"))),
            State::Killed(signal) => self.end(&End::Disconnected(format!("died of {signal}"))),
        }
    }

    fn note_position(&mut self) {
        self.ready.extend(self.child.shared.load(position::BYTES).map(|bytes| Frame::new(Kind::Position, bytes)));
    }

    fn end(&mut self, end: &End) {
        self.note_position();
        if matches!(end, End::Killed(_)) {
            let frames = stack::name_frames(&self.child.shared.load_rest(position::BYTES, STACK_BYTES));
            self.ready.push_back(Frame::new(Kind::Stack, serde_json::to_vec(&frames).unwrap_or_default()));
        }
        self.ready.push_back(end.frame());
    }
}
