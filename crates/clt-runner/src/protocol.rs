//! What a parent and its worker say to each other: JSON, a message a line, over a socket of their own.

use std::io::{self, IoSlice, IoSliceMut, Write};
use std::mem::MaybeUninit;
use std::os::fd::{BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::sync::Arc;
use std::time::Duration;

use clt_outcome::{DeviceInfo, Finding, Outcome};
use clt_spec::SpecText;
use rustix::cmsg_space;
use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer, SendAncillaryMessage, SendFlags,
    recvmsg, sendmsg,
};
use serde::{Deserialize, Serialize};

use crate::known::KnownText;

#[derive(Serialize, Deserialize)]
pub enum Request {
    List,
    Open {
        platform: usize,
        device: usize,
        settings: serde_json::Value,
    },
    /// Whether a known file's `driver` condition holds.
    Holds(KnownText),
    /// `text` comes with the first case of each spec.
    Run {
        spec: usize,
        text: Option<Arc<SpecText>>,
        case: usize,
        timeout: Duration,
    },
}

#[derive(Serialize, Deserialize)]
pub enum Reply {
    Platforms(Result<Vec<Platform>, String>),
    Opened(Result<(), String>),
    Holds(Result<bool, Vec<Finding>>),
    /// Answered by a line with a length, and then that many bytes.
    WantsPrinted,
    /// Answered in the same way.
    WantsErrors,
    Trace(String),
    /// A failing verdict, sent ahead in case teardown never ends.
    Verdict(Box<Outcome>),
    Done {
        outcome: Box<Outcome>,
        reusable: bool,
    },
    Panicked(String),
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Platform {
    pub name: String,
    pub version: String,
    pub devices: Vec<DeviceInfo>,
}

pub fn send(mut socket: &UnixStream, message: &impl Serialize) -> io::Result<()> {
    let mut line = serde_json::to_vec(message)?;
    line.push(b'\n');
    socket.write_all(&line)
}

pub fn send_descriptor(socket: &UnixStream, descriptor: BorrowedFd) -> io::Result<()> {
    let mut space = [MaybeUninit::uninit(); cmsg_space!(ScmRights(1))];
    let mut control = SendAncillaryBuffer::new(&mut space);
    let descriptors = [descriptor];
    control.push(SendAncillaryMessage::ScmRights(&descriptors));
    sendmsg(socket, &[IoSlice::new(&[0])], &mut control, SendFlags::empty())?;
    Ok(())
}

pub fn receive_descriptor(socket: &UnixStream) -> io::Result<OwnedFd> {
    let mut space = [MaybeUninit::uninit(); cmsg_space!(ScmRights(1))];
    let mut control = RecvAncillaryBuffer::new(&mut space);
    recvmsg(socket, &mut [IoSliceMut::new(&mut [0])], &mut control, RecvFlags::CMSG_CLOEXEC)?;
    let descriptor = control.drain().find_map(|message| match message {
        RecvAncillaryMessage::ScmRights(mut descriptors) => descriptors.next(),
        _ => None,
    });
    descriptor.ok_or_else(|| io::Error::other("the parent sent no descriptor"))
}
