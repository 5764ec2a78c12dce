//! The unit of both byte streams: a mark, a kind, a length, and that many bytes.

use std::io::{self, BufRead};

use crate::limits::MESSAGE_BYTES;

/// No UTF-8 text holds it.
const MARK: u8 = 0xC1;
const HEADER_BYTES: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A worker's first frame, with its [`crate::Executor::BUILD`]. It keeps its number, so that any release can tell.
    Hello,
    /// Of [`crate::protocol`].
    Message,
    Stdout,
    Stderr,
    /// A [`crate::position::Position`]. One comes at each tick, and before `End`.
    Position,
    /// Comes in its place while the worker is stopped.
    Stopped,
    /// A [`super::End`].
    End,
    /// A relay's first frame, like `Hello`.
    Relay,
    /// The first frame to a worker, with a [`super::Setup`]. Only a relay needs it.
    Setup,
    /// The frames of the thread that crashed, before `End`.
    Stack,
    /// Starts a file that a case left behind, whose `FileBytes` follow.
    FileName,
    FileBytes,
}

const KINDS: [Kind; 12] = {
    use Kind::*;
    [Hello, Message, Stdout, Stderr, Position, Stopped, End, Relay, Setup, Stack, FileName, FileBytes]
};

#[derive(Debug, PartialEq, Eq)]
pub struct Frame {
    pub kind: Kind,
    pub bytes: Vec<u8>,
}

/// The bytes are no frame.
#[derive(Debug, PartialEq, Eq)]
pub struct Garbled;

fn parse_header(&[mark, kind, ref length @ ..]: &[u8; HEADER_BYTES]) -> Result<(Kind, usize), Garbled> {
    let kind = KINDS.get(usize::from(kind)).filter(|_| mark == MARK).ok_or(Garbled)?;
    Ok((*kind, u32::from_le_bytes(*length) as usize))
}

impl Frame {
    pub fn new(kind: Kind, bytes: impl Into<Vec<u8>>) -> Self {
        Self { kind, bytes: bytes.into() }
    }

    pub fn encode(&self) -> Vec<u8> {
        [&[MARK, self.kind as u8][..], &(self.bytes.len() as u32).to_le_bytes(), &self.bytes].concat()
    }

    /// Blocks until the frame is whole. `None` at the end of the stream.
    pub fn read(stream: &mut impl BufRead) -> io::Result<Option<Self>> {
        let mut header = [0; HEADER_BYTES];
        match stream.read_exact(&mut header) {
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => return Ok(None),
            other => other?,
        }
        let (kind, length) = parse_header(&header).map_err(|_| io::ErrorKind::InvalidData)?;
        let mut bytes = vec![0; length];
        stream.read_exact(&mut bytes).map(|()| Some(Self { kind, bytes }))
    }
}

/// Makes frames of bytes that come in any pieces.
#[derive(Default)]
pub struct Inbox {
    bytes: Vec<u8>,
    taken: usize,
    in_frames: bool,
}

impl Inbox {
    pub fn add(&mut self, bytes: &[u8]) {
        self.bytes.drain(..std::mem::take(&mut self.taken));
        self.bytes.extend_from_slice(bytes);
    }

    /// Text before the first frame or after an end, such as a login's greeting, counts as printed.
    pub fn take(&mut self) -> Result<Option<Frame>, Garbled> {
        let rest = &self.bytes[self.taken..];
        let Some(&first) = rest.first() else { return Ok(None) };
        self.in_frames |= first == MARK;
        if !self.in_frames {
            let length = rest.iter().take_while(|&&byte| byte != MARK).count();
            self.taken += length;
            return Ok(Some(Frame::new(Kind::Stdout, &rest[..length])));
        }
        let Some((header, rest)) = rest.split_first_chunk() else { return Ok(None) };
        let (kind, length) = parse_header(header).ok().filter(|(_, length)| *length <= MESSAGE_BYTES).ok_or(Garbled)?;
        let Some(bytes) = rest.get(..length) else { return Ok(None) };
        self.taken += HEADER_BYTES + length;
        self.in_frames = kind != Kind::End;
        Ok(Some(Frame::new(kind, bytes)))
    }
}

#[cfg(test)]
mod tests {
    use super::{Frame, Garbled, Inbox, KINDS, Kind};

    #[test]
    fn frames_arrive_whole_however_the_bytes_are_cut() {
        let mut random = fastrand::Rng::with_seed(12);
        let sent = KINDS.map(|kind| Frame::new(kind, Vec::from_iter((0..kind as u8 * 20).map(|_| random.u8(..)))));
        let stream: Vec<u8> = sent.iter().flat_map(Frame::encode).collect();
        for piece in [1, 2, 5, 7, 100, stream.len()] {
            let (mut inbox, mut received) = (Inbox::default(), Vec::new());
            for bytes in stream.chunks(piece) {
                inbox.add(bytes);
                received.extend(std::iter::from_fn(|| inbox.take().unwrap()));
            }
            assert_eq!(received, sent);
        }
    }

    #[test]
    fn text_may_come_before_the_frames_but_not_among_them() {
        let mut inbox = Inbox::default();
        inbox.add(&[&b"Welcome"[..], &Frame::new(Kind::Hello, []).encode(), b"Goodbye"].concat());
        assert_eq!(inbox.take(), Ok(Some(Frame::new(Kind::Stdout, "Welcome"))));
        assert_eq!(inbox.take(), Ok(Some(Frame::new(Kind::Hello, []))));
        assert_eq!(inbox.take(), Err(Garbled));
    }
}
