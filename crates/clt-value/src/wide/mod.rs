//! Reals of 192 bits: the slow reference that settles what a double cannot.
//!
//! Inexact results are rounded to odd, that is, cut off with the last bit set. Such a value lies on the same side of
//! every shorter number as the true one, so rounding it again to a format is as good as rounding once.

mod arithmetic;
pub(crate) mod elementary;
mod literal;
pub(crate) mod special;

use std::cmp::Ordering;
use std::fmt;

use dashu_int::UBig;
use dashu_int::ops::BitTest;
use ethnum::{I256, U256};

use crate::limits::WIDE_EXPONENT;
use crate::{Format, Rounding};

const PRECISION: usize = 192;

/// A real number, an infinity or NaN. Zero has a sign. Comparisons are IEEE 754's.
#[derive(Clone)]
pub struct Wide {
    negative: bool,
    magnitude: Magnitude,
}

#[derive(Clone)]
enum Magnitude {
    Zero,
    Regular(Dyadic),
    Infinite,
    Nan,
}

/// `digits` times 2 to the power `exponent`. Inside a [`Wide`], `digits` is odd.
#[derive(Clone)]
struct Dyadic {
    digits: UBig,
    exponent: isize,
}

impl Dyadic {
    /// The place of the leading bit.
    fn top(&self) -> isize {
        self.exponent + self.digits.bit_len() as isize - 1
    }

    /// Both numbers' digits over one exponent, which comes last.
    fn align(&self, other: &Self) -> (UBig, UBig, isize) {
        let exponent = self.exponent.min(other.exponent);
        let shifted = |number: &Self| &number.digits << number.exponent.abs_diff(exponent);
        (shifted(self), shifted(other), exponent)
    }
}

impl Wide {
    /// Takes all the digits, however many and however large.
    fn exact(negative: bool, digits: UBig, exponent: isize) -> Self {
        let magnitude = match digits.trailing_zeros() {
            None => Magnitude::Zero,
            Some(zeros) => Magnitude::Regular(Dyadic { digits: digits >> zeros, exponent: exponent + zeros as isize }),
        };
        Self { negative, magnitude }
    }

    /// Rounds to odd, and overflows or underflows past the limit.
    fn rounded(mut self) -> Self {
        if let Magnitude::Regular(number) = &mut self.magnitude {
            let excess = number.digits.bit_len().saturating_sub(PRECISION);
            number.digits >>= excess;
            number.digits.set_bit(0);
            number.exponent += excess as isize;
            if number.top().abs() > WIDE_EXPONENT {
                self.magnitude = if number.top() > 0 { Magnitude::Infinite } else { Magnitude::Zero };
            }
        }
        self
    }

    fn dyadic(&self) -> Option<&Dyadic> {
        match &self.magnitude {
            Magnitude::Regular(number) => Some(number),
            _ => None,
        }
    }

    pub fn is_nan(&self) -> bool {
        matches!(self.magnitude, Magnitude::Nan)
    }

    pub fn is_zero(&self) -> bool {
        matches!(self.magnitude, Magnitude::Zero)
    }

    pub fn is_infinite(&self) -> bool {
        matches!(self.magnitude, Magnitude::Infinite)
    }

    pub fn is_finite(&self) -> bool {
        self.is_zero() || self.is_regular()
    }

    pub fn is_sign_negative(&self) -> bool {
        self.negative
    }

    /// Finite and not zero.
    pub(crate) fn is_regular(&self) -> bool {
        self.dyadic().is_some()
    }

    pub(crate) fn is_whole(&self) -> bool {
        self.is_zero() || self.dyadic().is_some_and(|number| number.exponent >= 0)
    }

    pub(crate) fn is_odd(&self) -> bool {
        self.dyadic().is_some_and(|number| number.exponent == 0)
    }

    /// The place of the leading bit of a regular number.
    pub(crate) fn top(&self) -> Option<isize> {
        self.dyadic().map(Dyadic::top)
    }

    /// The significant bits of a regular number.
    pub(crate) fn digits(&self) -> usize {
        self.dyadic().map_or(0, |number| number.digits.bit_len())
    }

    /// The place of the last bit, if digits after it may have been cut off.
    pub(crate) fn cut_at(&self) -> Option<isize> {
        self.dyadic().filter(|_| self.digits() >= PRECISION).map(|number| number.exponent)
    }

    pub fn abs(&self) -> Self {
        self.clone().with_sign(false)
    }

    pub(crate) fn with_sign(self, negative: bool) -> Self {
        Self { negative, ..self }
    }

    /// Times 2 to this power.
    pub(crate) fn scaled(mut self, exponent: isize) -> Self {
        if let Magnitude::Regular(number) = &mut self.magnitude {
            number.exponent += exponent.clamp(-4 * WIDE_EXPONENT, 4 * WIDE_EXPONENT);
        }
        self.rounded()
    }

    /// Rounds to a multiple of 2 to the power `place`.
    pub(crate) fn quantized(&self, place: isize, mode: Rounding) -> Self {
        let Some(number) = self.dyadic().filter(|number| number.exponent < place) else { return self.clone() };
        let dropped = place.abs_diff(number.exponent);
        let kept = &number.digits >> dropped;
        // The digits are odd, so something is dropped, and it is a tie only if it is a single bit.
        let grows = match mode {
            Rounding::Nearest => number.digits.bit(dropped - 1) && (dropped > 1 || kept.bit(0)),
            _ => !mode.truncates(self.negative),
        };
        Self::exact(self.negative, kept + u8::from(grows), place)
    }

    pub(crate) fn round_to(&self, format: Format, mode: Rounding) -> f64 {
        let Some(top) = self.top() else { return self.stand_in() };
        let lowest_normal = 1 - format.max_exponent() as isize;
        let rounded = self.quantized(top.max(lowest_normal) - format.fraction_bits() as isize, mode);
        let magnitude =
            rounded.dyadic().map_or(0.0, |number| libm::scalbn(number.digits.to_f64().value(), number.exponent as i32));
        format.limit(if self.negative { -magnitude } else { magnitude }, mode)
    }

    /// The nearest double.
    pub fn to_f64(&self) -> f64 {
        self.round_to(Format::Double, Rounding::Nearest)
    }

    /// A double of the same class and sign, on the same side of 1. Special cases are the same for it as for `self`.
    pub(crate) fn stand_in(&self) -> f64 {
        let magnitude = match &self.magnitude {
            Magnitude::Zero => 0.0,
            Magnitude::Regular(number) if number.top() < 0 => 0.5,
            Magnitude::Regular(number) if number.top() == 0 && number.exponent == 0 => 1.0,
            Magnitude::Regular(_) => 2.0,
            Magnitude::Infinite => f64::INFINITY,
            Magnitude::Nan => f64::NAN,
        };
        if self.negative { -magnitude } else { magnitude }
    }

    /// `None` unless the rounded value is finite and fits.
    pub fn to_integer(&self, mode: Rounding) -> Option<I256> {
        let whole = self.quantized(0, mode);
        if whole.is_zero() {
            return Some(I256::ZERO);
        }
        let number = whole.dyadic().filter(|number| number.top() < 255)?;
        let mut bytes = [0; 32];
        let digits = number.digits.to_le_bytes();
        bytes[..digits.len()].copy_from_slice(&digits);
        let magnitude = (U256::from_le_bytes(bytes) << number.exponent as u32).as_i256();
        Some(if self.negative { -magnitude } else { magnitude })
    }
}

impl From<f64> for Wide {
    fn from(value: f64) -> Self {
        let negative = value.is_sign_negative();
        if !value.is_finite() {
            return Self { negative, magnitude: if value.is_nan() { Magnitude::Nan } else { Magnitude::Infinite } };
        }
        let (fraction, exponent) = libm::frexp(value.abs());
        Self::exact(negative, UBig::from((fraction * (1u64 << 53) as f64) as u64), exponent as isize - 53)
    }
}

impl From<I256> for Wide {
    fn from(value: I256) -> Self {
        Self::exact(value < 0, UBig::from_le_bytes(&value.unsigned_abs().to_le_bytes()), 0).rounded()
    }
}

impl PartialEq for Wide {
    fn eq(&self, other: &Self) -> bool {
        self.partial_cmp(other) == Some(Ordering::Equal)
    }
}

impl PartialOrd for Wide {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        match (self.dyadic(), other.dyadic()) {
            (Some(left), Some(right)) if self.negative == other.negative => {
                let order = left.top().cmp(&right.top()).then_with(|| {
                    let (left, right, _) = left.align(right);
                    left.cmp(&right)
                });
                Some(if self.negative { order.reverse() } else { order })
            }
            _ => self.stand_in().partial_cmp(&other.stand_in()),
        }
    }
}

/// Exact text that [`Wide::parse`] reads back.
impl fmt::Debug for Wide {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.dyadic() {
            Some(Dyadic { digits, exponent }) => {
                write!(out, "{}{digits:#x}p{exponent}", if self.negative { "-" } else { "" })
            }
            None => out.write_str(&Format::Double.print(self.stand_in())),
        }
    }
}
