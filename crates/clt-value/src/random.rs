//! Random data as a function of a key and a position, so that any split into chunks and threads gives the same.
//!
//! Stored specs and results depend on these numbers: they must never change.

use crate::format::power_of_two;
use crate::{Format, Rounding};

const GOLDEN_STEP: u64 = 0x9E37_79B9_7F4A_7C15;

/// SplitMix64's output function.
#[inline]
fn mix(state: u64) -> u64 {
    let state = (state ^ (state >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let state = (state ^ (state >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    state ^ (state >> 31)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Random {
    key: u64,
}

impl Random {
    pub fn new(key: u64) -> Self {
        Self { key }
    }

    /// The key is the text's FNV-1a hash, mixed.
    pub fn from_text(text: &str) -> Self {
        let step = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3);
        Self::new(mix(text.bytes().fold(0xCBF2_9CE4_8422_2325, step)))
    }

    /// An unrelated sequence for each `salt`.
    pub fn derive(self, salt: u64) -> Self {
        Self::new(mix(self.key ^ Self::new(0).bits(salt)))
    }

    /// SplitMix64's output at that position, with the key as its seed.
    #[inline]
    pub fn bits(self, position: u64) -> u64 {
        mix(self.key.wrapping_add(position.wrapping_add(1).wrapping_mul(GOLDEN_STEP)))
    }

    /// Each of `low..=high`, at most 2⁶⁴ values, is equally likely.
    #[inline]
    pub fn integer(self, position: u64, low: i128, high: i128) -> i128 {
        assert!(low <= high, "the caller refuses an empty range");
        let Ok(count) = u64::try_from(high.abs_diff(low).saturating_add(1)) else {
            return low + i128::from(self.bits(position));
        };
        // Lemire's method: the few draws that would favour some values are made again.
        let mut source = self;
        loop {
            let product = u128::from(source.bits(position)) * u128::from(count);
            let fraction = product as u64;
            if fraction >= count || fraction >= count.wrapping_neg() % count {
                return low + (product >> 64) as i128;
            }
            source = source.derive(position);
        }
    }
}

/// The finite values of a format that lie between two bounds.
#[derive(Clone, Copy, Debug)]
pub struct RealRange {
    format: Format,
    low: f64,
    high: f64,
}

impl RealRange {
    /// `None` if there is no such value.
    pub fn new(format: Format, low: f64, high: f64) -> Option<Self> {
        let first = format.round(low, Rounding::Up).max(-format.max());
        let last = format.round(high, Rounding::Down).min(format.max());
        (low <= high && first <= last).then_some(Self { format, low: first, high: last })
    }

    /// Random bits give values spread evenly over the range.
    #[inline]
    pub fn pick(&self, bits: u64) -> f64 {
        let share = (bits >> 11).cast_signed() as f64 * power_of_two(-53);
        self.format.nearest(self.low * (1.0 - share) + self.high * share).clamp(self.low, self.high)
    }
}
