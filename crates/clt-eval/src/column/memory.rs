//! Columns to and from bytes.

use std::borrow::Cow;

use clt_value::Scalar;

use super::{Column, Integers};

/// Calls a function that is generic over the size of a scalar.
macro_rules! by_size {
    ($scalar:expr, $function:ident($($argument:expr),*)) => {
        match $scalar.size() {
            1 => $function::<1>($($argument),*),
            2 => $function::<2>($($argument),*),
            4 => $function::<4>($($argument),*),
            _ => $function::<8>($($argument),*),
        }
    };
}

impl Column {
    /// The scalars at these offsets, which lie inside `bytes`.
    pub fn load(bytes: &[u8], scalar: Scalar, offsets: &Integers) -> Self {
        let packed: Cow<[u8]> = match *offsets {
            Integers::Run { start, step, len } if step == scalar.size() as i64 => {
                bytes[start as usize..][..len * scalar.size()].into()
            }
            _ => by_size!(scalar, gather(bytes, &offsets.words())).into(),
        };
        match scalar.format() {
            Some(format) => {
                let mut reals = vec![0.0; offsets.len()];
                format.decode_slice(&packed, &mut reals);
                Self::Reals(reals)
            }
            None => Self::Integers(by_size!(scalar, decode_integers(scalar, &packed))),
        }
    }

    /// Writes each row at `offset` in its own `stride` bytes. Reals are rounded to nearest, and integers fit.
    pub fn store(self, scalar: Scalar, out: &mut [u8], offset: usize, stride: usize) {
        if stride != scalar.size() {
            let mut packed = vec![0; self.len() * scalar.size()];
            self.store(scalar, &mut packed, 0, scalar.size());
            return by_size!(scalar, scatter(&packed, &mut out[offset..], stride));
        }
        match scalar.format() {
            Some(format) => format.encode_slice(&self.reals(), out),
            None => by_size!(scalar, encode_integers(&self.integers().words(), out)),
        }
    }
}

fn gather<const SIZE: usize>(bytes: &[u8], offsets: &[i64]) -> Vec<u8> {
    let mut packed = vec![0; offsets.len() * SIZE];
    for (scalar, &offset) in packed.as_chunks_mut::<SIZE>().0.iter_mut().zip(offsets) {
        scalar.copy_from_slice(&bytes[offset as usize..][..SIZE]);
    }
    packed
}

fn scatter<const SIZE: usize>(packed: &[u8], out: &mut [u8], stride: usize) {
    for (element, scalar) in out.chunks_mut(stride).zip(packed.as_chunks::<SIZE>().0) {
        element[..SIZE].copy_from_slice(scalar);
    }
}

fn decode_integers<const SIZE: usize>(scalar: Scalar, packed: &[u8]) -> Integers {
    let widen = |bytes: &[u8; SIZE]| {
        let mut word = [0; 8];
        word[..SIZE].copy_from_slice(bytes);
        u64::from_le_bytes(word)
    };
    Integers::from_bits(scalar, packed.as_chunks::<SIZE>().0.iter().map(widen))
}

fn encode_integers<const SIZE: usize>(words: &[i64], out: &mut [u8]) {
    for (scalar, word) in out.as_chunks_mut::<SIZE>().0.iter_mut().zip(words) {
        scalar.copy_from_slice(&word.to_le_bytes()[..SIZE]);
    }
}
