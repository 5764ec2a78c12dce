//! Where a worker is in its case. It is noted where it outlives the worker, so that a crash has a place.

use std::time::Duration;

use clt_syntax::{FileId, Span};

const NAME_BYTES: usize = 96;
const PLACE_BYTES: usize = 16 + NAME_BYTES;
const HEAD_BYTES: usize = 12;
pub const BYTES: usize = HEAD_BYTES + 2 * PLACE_BYTES;

/// Where one thread is.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Place {
    pub step: Option<Span>,
    /// Its call under way, or else its last one.
    pub function: String,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Position {
    /// Of the call under way that began last, which is the likeliest to crash. With none, of the last thread to move.
    pub newest: Place,
    /// Likewise of the call that began first, which is the likeliest to hang.
    pub oldest: Place,
    pub in_call: bool,
    pub in_teardown: bool,
    pub has_launched: bool,
    /// Whether the driver's time is running.
    pub awaits_driver: bool,
    /// The driver's time in this case, up to when it last stopped running.
    pub driver_time: Duration,
}

impl Place {
    fn encode(&self, bytes: &mut [u8]) {
        let (step, name) = (self.step.unwrap_or_default(), self.function.as_bytes());
        let words = [self.step.is_some().into(), step.file.0, step.start, step.end];
        bytes[..16].copy_from_slice(words.map(u32::to_le_bytes).as_flattened());
        let length = name.len().min(NAME_BYTES);
        bytes[16..][..length].copy_from_slice(&name[..length]);
    }

    fn decode(bytes: &[u8]) -> Self {
        let [in_step, file, start, end] = std::array::from_fn(|at| u32::from_le_bytes(bytes.as_chunks().0[at]));
        Self {
            step: (in_step != 0).then_some(Span { file: FileId(file), start, end }),
            function: String::from_utf8_lossy(&bytes[16..PLACE_BYTES]).trim_end_matches('\0').into(),
        }
    }
}

impl Position {
    pub fn encode(&self) -> [u8; BYTES] {
        let mut bytes = [0; BYTES];
        let flags = [self.in_call, self.in_teardown, self.has_launched, self.awaits_driver];
        bytes[..8].copy_from_slice(&(self.driver_time.as_nanos() as u64).to_le_bytes());
        bytes[8..HEAD_BYTES].copy_from_slice(&flags.map(u8::from));
        self.newest.encode(&mut bytes[HEAD_BYTES..]);
        self.oldest.encode(&mut bytes[HEAD_BYTES + PLACE_BYTES..]);
        bytes
    }

    pub fn decode(bytes: &[u8]) -> Option<Self> {
        let bytes: &[u8; BYTES] = bytes.try_into().ok()?;
        let [in_call, in_teardown, has_launched, awaits_driver] = std::array::from_fn(|at| bytes[8 + at] != 0);
        Some(Self {
            newest: Place::decode(&bytes[HEAD_BYTES..]),
            oldest: Place::decode(&bytes[HEAD_BYTES + PLACE_BYTES..]),
            in_call,
            in_teardown,
            has_launched,
            awaits_driver,
            driver_time: Duration::from_nanos(u64::from_le_bytes(*bytes.first_chunk()?)),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::{Duration, FileId, Place, Position, Span};

    #[test]
    fn a_position_survives_as_bytes() {
        let step = Some(Span { file: FileId(1), start: 20, end: 300 });
        let position = Position {
            newest: Place { step, function: "clFinish".into() },
            oldest: Place { step: None, function: "clWaitForEvents".into() },
            in_call: true,
            has_launched: true,
            driver_time: Duration::from_millis(1500),
            ..Position::default()
        };
        assert_eq!(Position::decode(&position.encode()), Some(position));
        assert_eq!(Position::decode(b"short"), None);
    }
}
