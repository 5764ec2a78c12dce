//! The descriptors that a worker starts with.
//!
//! Its input opens with one byte. Where both ends share a machine and a socket, that byte brings two pipes for
//! what drivers print and a [`SharedFile`]. Whatever carries only bytes drops the three.

use std::fs::File;
use std::io::{self, IoSlice, IoSliceMut, Read};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::fs::FileExt;
use std::os::unix::net::UnixStream;

use rustix::cmsg_space;
use rustix::fs::{MemfdFlags, memfd_create};
use rustix::io::Errno;
use rustix::net::sockopt::socket_peercred;
use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer, SendAncillaryMessage, SendFlags, UCred,
    recvmsg, sendmsg,
};
use rustix::process::{Signal, getppid, set_parent_process_death_signal};
use rustix::stdio::{dup2_stderr, dup2_stdin, dup2_stdout};

const OPENING: u8 = 0xC1;

/// A few bytes in memory that outlive the process that writes them.
pub struct SharedFile(File);

impl SharedFile {
    pub fn store(&self, bytes: &[u8]) {
        // A lost write costs a crash its place, which is no reason to end a case.
        let _ = self.0.write_all_at(bytes, 0);
    }

    /// `None` until that many bytes are stored.
    pub fn load(&self, length: usize) -> Option<Vec<u8>> {
        let mut bytes = vec![0; length];
        self.0.read_exact_at(&mut bytes, 0).ok().map(|()| bytes)
    }

    /// What is stored behind the first bytes, up to a length.
    pub fn load_rest(&self, start: usize, most: usize) -> Vec<u8> {
        let mut bytes = vec![0; most];
        let length = self.0.read_at(&mut bytes, start as u64).unwrap_or_default();
        bytes.truncate(length);
        bytes
    }

    pub fn duplicate(&self) -> io::Result<File> {
        self.0.try_clone()
    }
}

/// The parent's part: sends the opening byte.
pub(super) fn open(input: &UnixStream, stdout: impl AsFd, stderr: impl AsFd) -> io::Result<SharedFile> {
    let file = memfd_create("clt-position", MemfdFlags::CLOEXEC)?;
    let mut space = [MaybeUninit::uninit(); cmsg_space!(ScmRights(3))];
    let mut control = SendAncillaryBuffer::new(&mut space);
    let descriptors = [stdout.as_fd(), stderr.as_fd(), file.as_fd()];
    control.push(SendAncillaryMessage::ScmRights(&descriptors));
    sendmsg(input, &[IoSlice::new(&[OPENING])], &mut control, SendFlags::empty())?;
    Ok(SharedFile(file.into()))
}

/// Standard input and output as the process started with them. Descriptors 0 and 1 now lead elsewhere.
pub struct Streams {
    pub input: File,
    pub output: File,
    /// If it came, the process dies with its parent.
    pub shared: Option<SharedFile>,
}

impl Streams {
    pub fn take() -> io::Result<Self> {
        let mut input = File::from(io::stdin().as_fd().try_clone_to_owned()?);
        let output = File::from(io::stdout().as_fd().try_clone_to_owned()?);
        let descriptors = read_opening(&mut input)?;
        dup2_stdin(File::open("/dev/null")?)?;
        // Only its parent learns how a process ended, and a script in between need not pass that on.
        let is_parent = |peer: UCred| getppid() == Some(peer.pid);
        let is_watched = socket_peercred(&input).is_ok_and(is_parent) || is_under_valgrind();
        let Some([stdout, stderr, file]) = <[_; 3]>::try_from(descriptors).ok().filter(|_| is_watched) else {
            dup2_stdout(io::stderr())?;
            return Ok(Self { input, output, shared: None });
        };
        // A parent that died before this line has closed the input, which ends the worker too.
        set_parent_process_death_signal(Some(Signal::KILL))?;
        dup2_stdout(stdout)?;
        dup2_stderr(stderr)?;
        Ok(Self { input, output, shared: Some(SharedFile(file.into())) })
    }
}

/// valgrind does not follow into a program that this one starts, unless it is told to.
pub fn is_under_valgrind() -> bool {
    std::env::var("LD_PRELOAD").is_ok_and(|libraries| libraries.contains("vgpreload"))
}

fn read_opening(input: &mut File) -> io::Result<Vec<OwnedFd>> {
    let mut space = [MaybeUninit::uninit(); cmsg_space!(ScmRights(3))];
    let mut control = RecvAncillaryBuffer::new(&mut space);
    let mut byte = [0];
    match recvmsg(&*input, &mut [IoSliceMut::new(&mut byte)], &mut control, RecvFlags::CMSG_CLOEXEC) {
        Err(Errno::NOTSOCK) => input.read_exact(&mut byte)?,
        other => _ = other?,
    }
    if byte != [OPENING] {
        return Err(io::Error::other("its input is not from clt"));
    }
    let descriptors = control.drain().find_map(|message| match message {
        RecvAncillaryMessage::ScmRights(descriptors) => Some(descriptors.collect()),
        _ => None,
    });
    Ok(descriptors.unwrap_or_default())
}
