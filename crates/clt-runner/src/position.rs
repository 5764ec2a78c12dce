//! Where a worker is, kept in a memory file that outlives it, so that a crash has a place.

use std::fs::File;
use std::io;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::fs::FileExt;
use std::time::Duration;

use clt_syntax::{FileId, Span};
use rustix::fs::{MemfdFlags, memfd_create};
use rustix::time::{ClockId, clock_gettime};

const WORDS: usize = 7;
const NAME_AT: usize = WORDS * 8;
const BYTES: usize = NAME_AT + 104;

const IN_STEP: u64 = 1;
const IN_CALL: u64 = 2;
const IN_TEARDOWN: u64 = 4;
const IN_OWN_WORK: u64 = 8;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Position {
    pub step: Option<Span>,
    /// The call under way, or else the last one.
    pub function: String,
    pub in_call: bool,
    pub in_teardown: bool,
    /// clt's own work that has ended.
    own_time: Duration,
    own_since: Option<Duration>,
}

/// A clock that, unlike `Instant`, can be passed between processes.
fn now() -> Duration {
    clock_gettime(ClockId::Monotonic).try_into().unwrap_or_default()
}

impl Position {
    pub fn in_own_work(&self) -> bool {
        self.own_since.is_some()
    }

    pub fn set_own_work(&mut self, busy: bool) {
        if busy != self.in_own_work() {
            self.own_time = self.own_time();
            self.own_since = busy.then(now);
        }
    }

    pub fn own_time(&self) -> Duration {
        self.own_time + self.own_since.map_or(Duration::ZERO, |since| now().saturating_sub(since))
    }

    fn encode(&self) -> [u8; BYTES] {
        let flags = [
            (IN_STEP, self.step.is_some()),
            (IN_CALL, self.in_call),
            (IN_TEARDOWN, self.in_teardown),
            (IN_OWN_WORK, self.in_own_work()),
        ];
        let step = self.step.unwrap_or_default();
        let name = &self.function.as_bytes()[..self.function.len().min(BYTES - NAME_AT)];
        let words: [u64; WORDS] = [
            flags.iter().map(|&(flag, set)| flag * u64::from(set)).sum(),
            self.own_time.as_nanos() as u64,
            self.own_since.unwrap_or_default().as_nanos() as u64,
            step.file.0.into(),
            step.start.into(),
            step.end.into(),
            name.len() as u64,
        ];
        let mut bytes = [0; BYTES];
        bytes[..NAME_AT].copy_from_slice(words.map(u64::to_ne_bytes).as_flattened());
        bytes[NAME_AT..][..name.len()].copy_from_slice(name);
        bytes
    }

    fn decode(bytes: &[u8; BYTES]) -> Self {
        let [flags, own_time, own_since, file, start, end, length]: [u64; WORDS] =
            std::array::from_fn(|index| u64::from_ne_bytes(bytes.as_chunks().0[index]));
        let step = Span { file: FileId(file as u32), start: start as u32, end: end as u32 };
        Self {
            step: (flags & IN_STEP != 0).then_some(step),
            function: String::from_utf8_lossy(bytes[NAME_AT..].get(..length as usize).unwrap_or_default()).into(),
            in_call: flags & IN_CALL != 0,
            in_teardown: flags & IN_TEARDOWN != 0,
            own_time: Duration::from_nanos(own_time),
            own_since: (flags & IN_OWN_WORK != 0).then(|| Duration::from_nanos(own_since)),
        }
    }
}

/// Written by the worker on every step and call; read by the parent only when something is wrong.
pub struct PositionFile(File);

impl PositionFile {
    pub fn create() -> io::Result<Self> {
        Ok(memfd_create("clt-position", MemfdFlags::CLOEXEC)?.into())
    }

    pub fn store(&self, position: &Position) {
        // A lost write costs a crash its place, which is no reason to end a case.
        let _ = self.0.write_all_at(&position.encode(), 0);
    }

    pub fn load(&self) -> Position {
        let mut bytes = [0; BYTES];
        self.0.read_exact_at(&mut bytes, 0).map(|()| Position::decode(&bytes)).unwrap_or_default()
    }
}

impl From<OwnedFd> for PositionFile {
    fn from(descriptor: OwnedFd) -> Self {
        Self(descriptor.into())
    }
}

impl AsFd for PositionFile {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.0.as_fd()
    }
}

#[cfg(test)]
mod tests {
    use super::{FileId, Position, PositionFile, Span};

    #[test]
    fn a_position_survives_the_file() {
        let file = PositionFile::create().unwrap();
        assert_eq!(file.load(), Position::default());
        let step = Some(Span { file: FileId(1), start: 20, end: 300 });
        let mut position = Position { step, function: "clFinish".into(), in_call: true, ..Position::default() };
        for busy in [true, false] {
            position.set_own_work(busy);
            file.store(&position);
            assert_eq!(file.load(), position);
        }
    }
}
