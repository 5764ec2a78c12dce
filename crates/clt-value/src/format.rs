//! The floating-point formats. A value of any of them is held in an `f64`, which loses nothing.

use ethnum::I256;
use multiversion::multiversion;

use crate::{Scalar, Wide};

const SIGN: u64 = 1 << 63;
const EXPONENT: u64 = 0x7FF << 52;
const FRACTION: u64 = (1 << 52) - 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Format {
    Half,
    Float,
    Double,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Rounding {
    /// Ties go to even.
    Nearest,
    Zero,
    Up,
    Down,
}

impl Rounding {
    /// Rounds to a whole number.
    #[inline]
    pub fn to_whole(self, value: f64) -> f64 {
        match self {
            Self::Nearest => value.round_ties_even(),
            Self::Zero => value.trunc(),
            Self::Up => value.ceil(),
            Self::Down => value.floor(),
        }
    }

    /// Whether the mode never makes a value of this sign larger in magnitude.
    #[inline]
    pub(crate) fn truncates(self, negative: bool) -> bool {
        self == Self::Zero || self == if negative { Self::Up } else { Self::Down }
    }
}

/// For exponents of normal doubles.
#[inline]
pub(crate) const fn power_of_two(exponent: i32) -> f64 {
    f64::from_bits(((exponent + 1023) as u64) << 52)
}

/// Runs `$body` with `$format` as a constant, so that each format gets a loop of its own, free of branches.
macro_rules! specialize {
    ($value:expr, |$format:ident| $body:expr) => {
        match $value {
            Format::Half => {
                let $format = Format::Half;
                $body
            }
            Format::Float => {
                let $format = Format::Float;
                $body
            }
            Format::Double => {
                let $format = Format::Double;
                $body
            }
        }
    };
}
pub(crate) use specialize;

impl Format {
    #[inline]
    pub const fn scalar(self) -> Scalar {
        match self {
            Self::Half => Scalar::Half,
            Self::Float => Scalar::Float,
            Self::Double => Scalar::Double,
        }
    }

    /// The stored bits of the significand.
    #[inline]
    pub const fn fraction_bits(self) -> i32 {
        match self {
            Self::Half => 10,
            Self::Float => 23,
            Self::Double => 52,
        }
    }

    /// The power of two just below the largest finite value.
    #[inline]
    pub const fn max_exponent(self) -> i32 {
        match self {
            Self::Half => 15,
            Self::Float => 127,
            Self::Double => 1023,
        }
    }

    #[inline]
    pub const fn epsilon(self) -> f64 {
        power_of_two(-self.fraction_bits())
    }

    /// The largest finite value.
    #[inline]
    pub const fn max(self) -> f64 {
        power_of_two(self.max_exponent()) * (2.0 - self.epsilon())
    }

    #[inline]
    pub const fn min_normal(self) -> f64 {
        power_of_two(1 - self.max_exponent())
    }

    pub const fn min_subnormal(self) -> f64 {
        self.min_normal() * self.epsilon()
    }

    #[inline]
    pub fn is_subnormal(self, value: f64) -> bool {
        value != 0.0 && value.abs() < self.min_normal()
    }

    /// A subnormal value becomes a zero of its sign.
    #[inline]
    pub fn flush(self, value: f64) -> f64 {
        if self.is_subnormal(value) { 0f64.copysign(value) } else { value }
    }

    /// The unit in the last place, as OpenCL C defines it: at a power of two it is the gap below, at zero the least
    /// subnormal, and beyond the largest finite value the gap below that one.
    #[inline]
    pub fn ulp(self, value: f64) -> f64 {
        if value.is_nan() { value } else { self.gap_below(value.abs()) }
    }

    #[inline(always)]
    pub(crate) fn gap_below(self, magnitude: f64) -> f64 {
        let inside = magnitude.clamp(1.5 * self.min_normal(), self.max());
        f64::from_bits((inside.to_bits() - 1) & EXPONENT) * self.epsilon()
    }

    /// The value that these bits stand for. A NaN keeps its sign and payload, and stays signalling if it was.
    #[inline(always)]
    pub fn decode(self, bits: u64) -> f64 {
        if self == Self::Double {
            return f64::from_bits(bits);
        }
        let sign = (bits << (64 - self.scalar().bits())) & SIGN;
        let magnitude = bits & (self.sign_bit() - 1);
        let aligned = magnitude << (52 - self.fraction_bits());
        // The processor's own conversion would make a signalling NaN quiet.
        let special = f64::from_bits(sign | EXPONENT | aligned);
        let finite = match self {
            Self::Float => f32::from_bits(bits as u32).into(),
            _ => f64::from_bits(sign | aligned) * power_of_two(1023 - self.max_exponent()),
        };
        if magnitude >= self.infinity_bits() { special } else { finite }
    }

    /// The bits of the nearest value. A NaN keeps its sign and as much of its payload as fits.
    #[inline(always)]
    pub fn encode(self, value: f64) -> u64 {
        let bits = value.to_bits();
        if self == Self::Double {
            return bits;
        }
        let sign = (bits & SIGN) >> (64 - self.scalar().bits());
        let dropped = 52 - self.fraction_bits();
        let payload = (bits & FRACTION) >> dropped;
        let nan = sign | self.infinity_bits() | if payload == 0 { 1 << (self.fraction_bits() - 1) } else { payload };
        let number = match self {
            Self::Float => (value as f32).to_bits().into(),
            _ => {
                let rebased = self.nearest(value).abs() * power_of_two(self.max_exponent() - 1023);
                sign | (rebased.to_bits() >> dropped).min(self.infinity_bits())
            }
        };
        if value.is_nan() { nan } else { number }
    }

    #[inline(always)]
    fn sign_bit(self) -> u64 {
        1 << (self.scalar().bits() - 1)
    }

    #[inline(always)]
    fn infinity_bits(self) -> u64 {
        self.sign_bit() - (1 << self.fraction_bits())
    }

    /// Decodes consecutive values.
    pub fn decode_slice(self, bytes: &[u8], out: &mut [f64]) {
        assert_eq!(bytes.len(), out.len() * self.scalar().size());
        decode_all(self, bytes, out);
    }

    /// Encodes consecutive values.
    pub fn encode_slice(self, values: &[f64], out: &mut [u8]) {
        assert_eq!(out.len(), values.len() * self.scalar().size());
        encode_all(self, values, out);
    }

    #[inline(always)]
    pub(crate) fn nearest(self, value: f64) -> f64 {
        match self {
            Self::Double => value,
            Self::Float => (value as f32).into(),
            Self::Half => {
                // A number this large has the format's spacing, so adding it does the rounding.
                let shifter = self.gap_below(value.abs()) * power_of_two(52);
                let rounded = (value.abs() + shifter) - shifter;
                if rounded > self.max() { f64::INFINITY } else { rounded }.copysign(value)
            }
        }
    }

    /// Rounds to a value of the format. A NaN is left as it is.
    #[inline(always)]
    pub fn round(self, value: f64, mode: Rounding) -> f64 {
        let rounded = match mode {
            Rounding::Nearest => self.nearest(value),
            _ => {
                let gap = self.gap_below(value.abs());
                self.limit(mode.to_whole(value / gap) * gap, mode)
            }
        };
        if value.is_finite() { rounded } else { value }
    }

    /// Where a finite value that was rounded with an unbounded exponent ends up.
    #[inline]
    pub(crate) fn limit(self, rounded: f64, mode: Rounding) -> f64 {
        if rounded.abs() <= self.max() {
            return rounded;
        }
        if mode.truncates(rounded < 0.0) { self.max() } else { f64::INFINITY }.copysign(rounded)
    }

    pub fn round_slice(self, values: &mut [f64], mode: Rounding) {
        round_all(self, values, mode);
    }

    /// Rounds once, where going through a double would round twice.
    #[inline]
    pub fn round_integer(self, value: I256, mode: Rounding) -> f64 {
        match i64::try_from(value) {
            Ok(small) if small.unsigned_abs() <= 1 << 53 => self.round(small as f64, mode),
            _ => self.round_wide(&value.into(), mode),
        }
    }

    pub fn round_wide(self, value: &Wide, mode: Rounding) -> f64 {
        value.round_to(self, mode)
    }

    /// Rounds a decimal or hexadecimal literal, without its suffix, once.
    pub fn parse(self, text: &str, mode: Rounding) -> Option<f64> {
        Wide::parse(text).map(|value| self.round_wide(&value, mode))
    }

    /// The shortest decimal text that reads back as the same value of this format.
    pub fn print(self, value: f64) -> String {
        let value = self.nearest(value);
        match self {
            _ if value.is_nan() => "nan".to_owned(),
            Self::Double => format!("{value:?}"),
            Self::Float => format!("{:?}", value as f32),
            Self::Half => {
                // At a power of two more numbers read back from above than from below, so the nearest may not do.
                let centres = [value, value * (1.0 + self.epsilon() / 8.0)];
                let shortest = (0..5)
                    .flat_map(|decimals| centres.map(|centre| format!("{centre:.decimals$e}")))
                    .filter_map(|text| text.parse().ok())
                    .find(|&candidate| self.nearest(candidate) == value);
                format!("{:?}", shortest.unwrap_or(value))
            }
        }
    }

    /// The value of the format that follows `from` on the way to `toward`.
    pub(crate) fn next_after(self, from: f64, toward: f64) -> f64 {
        if from < toward {
            self.round(from.next_up(), Rounding::Up)
        } else if from > toward {
            self.round(from.next_down(), Rounding::Down)
        } else if from == toward {
            toward
        } else {
            f64::NAN
        }
    }
}

#[multiversion(targets("x86_64+avx512f+avx512bw+avx512dq+avx512vl", "x86_64+avx2+fma"))]
fn decode_all(format: Format, bytes: &[u8], out: &mut [f64]) {
    // The processor's own conversion is right for all floats but NaNs.
    if format == Format::Float {
        let mut nans = 0;
        for (value, bytes) in out.iter_mut().zip(bytes.as_chunks().0) {
            let float = f32::from_le_bytes(*bytes);
            nans |= u32::from(float.is_nan());
            *value = float.into();
        }
        if nans == 0 {
            return;
        }
    }
    specialize!(
        format,
        |format| for (value, bytes) in out.iter_mut().zip(bytes.chunks_exact(format.scalar().size())) {
            *value = format.decode(format.scalar().read_bits(bytes));
        }
    );
}

#[multiversion(targets("x86_64+avx512f+avx512bw+avx512dq+avx512vl", "x86_64+avx2+fma"))]
fn encode_all(format: Format, values: &[f64], out: &mut [u8]) {
    if format == Format::Float {
        let mut nans = 0;
        for (&value, bytes) in values.iter().zip(out.as_chunks_mut().0) {
            nans |= u32::from((value as f32).is_nan());
            *bytes = (value as f32).to_le_bytes();
        }
        if nans == 0 {
            return;
        }
    }
    specialize!(
        format,
        |format| for (&value, bytes) in values.iter().zip(out.chunks_exact_mut(format.scalar().size())) {
            format.scalar().write_bits(format.encode(value), bytes);
        }
    );
}

#[multiversion(targets("x86_64+avx512f+avx512bw+avx512dq+avx512vl", "x86_64+avx2+fma"))]
fn round_all(format: Format, values: &mut [f64], mode: Rounding) {
    specialize!(format, |format| for value in values {
        *value = format.round(*value, mode);
    });
}
