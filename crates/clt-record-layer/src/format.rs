//! Records: a kind, some numbers and some blobs. Numbers are written seven bits to a byte.

/// A log starts with this, the length of its complete records, and a text that says why it ends early.
pub const MAGIC: &[u8; 8] = b"clt log1";
pub const LENGTH_AT: usize = 8;
pub const REASON_AT: usize = 16;
pub const HEADER_BYTES: usize = 256;
/// Longer data is a file of its own, named by its digest.
pub const INLINE_BYTES: usize = 4096;
/// What clt reads from one file.
pub const LARGEST_DATA: usize = 1 << 30;

/// Each says what its numbers are, and after a semicolon its blobs. A *call* is the number of one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// The time in nanoseconds; the name of the process.
    Start,
    /// The call, its function's slot, and the arguments; what each argument that has a rule for it points to.
    Call,
    /// The call, its result, its status, its event, [`flags`], and the call and offset of an unfinished mapping that it
    /// takes; the host data that it took, or the handles and names of the kernels that it made, and then the data that it gave.
    Return,
    /// The call of a command that is now known to be complete; the data that it read or mapped.
    Complete,
    /// The call that made a mapping, then the call and offset of each unfinished read into it; what the mapping holds as
    /// it is given up, if the host may have written to it.
    Unmapping,
    /// The handle or address of shared memory; what the host has changed it to, and unless it is SVM, from what.
    HostWrote,
    /// The address of fine-grained SVM; what the commands have left in it.
    DeviceWrote,
    /// An event that the application was told is complete.
    Told,
    /// A program; the digest of each binary that the application took from it.
    Binaries,
    /// A program; clt's answer about the headers of its next build.
    Headers,
    /// The device of a new queue; its name.
    Device,
    /// The call of the chosen launch, a handle or an address, and 0 before or 1 after; the contents. The first has
    /// the call, 0, and the size of the program's own variables.
    Snapshot,
    /// Of the plan: the limit in bytes, the mode and the launch; the folder for logs and the kernel's name.
    Settings,
    /// Of the plan: the slot and three numbers for each parameter; the function's name and the parameters'.
    Function,
    /// The call of a write that has waited for a user event; what the host has meanwhile changed its data to.
    Refilled,
}

const KINDS: [Kind; 15] = {
    use Kind::*;
    [
        Start,
        Call,
        Return,
        Complete,
        Unmapping,
        HostWrote,
        DeviceWrote,
        Told,
        Binaries,
        Headers,
        Device,
        Snapshot,
        Settings,
        Function,
        Refilled,
    ]
};

/// The flags of a [`Kind::Return`].
pub mod flags {
    /// The layer filled the new memory with zeros.
    pub const ZEROED: u64 = 1;
    /// A [`Kind::Complete`](super::Kind::Complete) may follow.
    pub const WATCHED: u64 = 2;
    /// The command takes host memory that an earlier one has yet to fill.
    pub const TAKES_UNFINISHED: u64 = 4;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Blob<'a> {
    Absent,
    Inline(&'a [u8]),
    Zeros(u64),
    Stored { digest: u128, length: u64 },
}

impl<'a> Blob<'a> {
    pub fn length(self) -> u64 {
        match self {
            Self::Absent => 0,
            Self::Inline(bytes) => bytes.len() as u64,
            Self::Zeros(length) | Self::Stored { length, .. } => length,
        }
    }

    pub fn inline(self) -> Option<&'a [u8]> {
        if let Self::Inline(bytes) = self { Some(bytes) } else { None }
    }
}

#[derive(Debug, PartialEq, Eq)]
pub struct Record<'a> {
    pub kind: Kind,
    pub numbers: Vec<u64>,
    pub blobs: Vec<Blob<'a>>,
}

fn put(out: &mut Vec<u8>, mut number: u64) {
    while number >= 0x80 {
        out.push(number as u8 | 0x80);
        number >>= 7;
    }
    out.push(number as u8);
}

fn take(input: &mut &[u8]) -> Option<u64> {
    let mut number = 0;
    for shift in (0..64).step_by(7) {
        let byte = *input.split_off_first()?;
        number |= u64::from(byte & 0x7F) << shift;
        if byte < 0x80 {
            return Some(number);
        }
    }
    None
}

/// Adds one text to a list of them.
pub fn put_text(out: &mut Vec<u8>, text: &[u8]) {
    put(out, text.len() as u64);
    out.extend_from_slice(text);
}

fn take_text<'a>(input: &mut &'a [u8]) -> Option<&'a [u8]> {
    let length = usize::try_from(take(input)?).ok()?;
    input.split_off(..length)
}

/// The texts of a list.
pub fn texts(mut list: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || take_text(&mut list))
}

pub fn encode(out: &mut Vec<u8>, kind: Kind, numbers: &[u64], blobs: &[Blob]) {
    out.push(kind as u8);
    put(out, numbers.len() as u64);
    numbers.iter().for_each(|number| put(out, *number));
    put(out, blobs.len() as u64);
    for blob in blobs {
        match *blob {
            Blob::Absent => put(out, 0),
            Blob::Inline(bytes) => {
                put(out, 1);
                put_text(out, bytes);
            }
            Blob::Zeros(length) => [2, length].into_iter().for_each(|number| put(out, number)),
            Blob::Stored { digest, length } => {
                [3, digest as u64, (digest >> 64) as u64, length].into_iter().for_each(|number| put(out, number));
            }
        }
    }
}

impl<'a> Record<'a> {
    /// Takes one from the front; `None` if what is there is no record.
    pub fn decode(input: &mut &'a [u8]) -> Option<Self> {
        let kind = *KINDS.get(usize::from(*input.split_off_first()?))?;
        let count = take(input)?;
        let mut numbers = Vec::with_capacity(count.min(32) as usize);
        for _ in 0..count {
            numbers.push(take(input)?);
        }
        let count = take(input)?;
        let blob = |_| match take(input)? {
            0 => Some(Blob::Absent),
            1 => take_text(input).map(Blob::Inline),
            2 => take(input).map(Blob::Zeros),
            3 => {
                let digest = u128::from(take(input)?) | u128::from(take(input)?) << 64;
                Some(Blob::Stored { digest, length: take(input)? })
            }
            _ => None,
        };
        Some(Self { kind, numbers, blobs: (0..count).map(blob).collect::<Option<_>>()? })
    }

    /// Zero if it has no such number.
    pub fn number(&self, place: usize) -> u64 {
        self.numbers.get(place).copied().unwrap_or(0)
    }

    pub fn blob(&self, place: usize) -> Blob<'a> {
        self.blobs.get(place).copied().unwrap_or(Blob::Absent)
    }

    /// Empty if it has no such blob.
    pub fn bytes(&self, place: usize) -> &'a [u8] {
        self.blob(place).inline().unwrap_or_default()
    }
}

/// The name of the file that holds stored data.
pub fn file_name(digest: u128) -> String {
    format!("{digest:032x}")
}

/// Tells data apart, at the speed of memory. It is no defence against data that is made to collide.
pub fn digest(bytes: &[u8]) -> u128 {
    const KEYS: [u64; 4] = [0x9E37_79B9_7F4A_7C15, 0xC2B2_AE3D_27D4_EB4F, 0xD6E8_FEB8_6659_FD93, 0xA076_1D64_78BD_642F];
    let fold = |a: u64, b: u64| {
        let product = u128::from(a) * u128::from(b);
        product as u64 ^ (product >> 64) as u64
    };
    let (blocks, rest) = bytes.as_chunks::<16>();
    let mut last = [0; 16];
    last[..rest.len()].copy_from_slice(rest);
    let (mut low, mut high) = (KEYS[2], KEYS[3]);
    for block in blocks.iter().chain([&last, &(bytes.len() as u128).to_le_bytes()]) {
        let block = u128::from_le_bytes(*block);
        let (first, second) = (block as u64, (block >> 64) as u64);
        low = low.rotate_left(23).wrapping_add(fold(first ^ KEYS[0], second ^ low));
        high = high.rotate_left(41).wrapping_add(fold(second ^ KEYS[1], first ^ high));
    }
    u128::from(low) | u128::from(high) << 64
}

/// The little-endian words of a list.
pub fn words(bytes: &[u8]) -> impl Iterator<Item = u64> {
    bytes.as_chunks().0.iter().map(|word| u64::from_le_bytes(*word))
}

#[cfg(test)]
mod tests {
    use super::{Blob, KINDS, Record, digest, encode};

    #[test]
    fn a_record_reads_back_and_a_part_of_one_does_not() {
        let blobs = vec![Blob::Absent, Blob::Inline(b"ab"), Blob::Zeros(9), Blob::Stored { digest: !7, length: 5 }];
        for kind in KINDS {
            let (mut bytes, numbers) = (Vec::new(), vec![0, 127, 128, u64::MAX]);
            encode(&mut bytes, kind, &numbers, &blobs);
            assert_eq!(Record::decode(&mut &bytes[..]), Some(Record { kind, numbers, blobs: blobs.clone() }));
            assert!((0..bytes.len()).all(|length| Record::decode(&mut &bytes[..length]).is_none()));
        }
    }

    #[test]
    fn every_bit_and_the_length_change_both_halves_of_a_digest() {
        let one_bit = |bit: usize| Vec::from_iter((0..70).map(|at| u8::from(at == bit / 8) << (bit % 8)));
        let inputs = Vec::from_iter((0..560).map(one_bit).chain((0..70).map(|length| vec![0; length])));
        for shift in [0, 64] {
            let halves =
                std::collections::HashSet::<u64>::from_iter(inputs.iter().map(|it| (digest(it) >> shift) as u64));
            assert_eq!(halves.len(), inputs.len());
        }
    }
}
