//! The functions that are slowest to get right in double, to just the precision that judging a float needs.
//!
//! They take a stretch of neighbouring floats, and have no branch, so the compiler vectorises them. Each is
//! within [`ERROR`] of the true value, as long as that is a normal double.

use std::f64::consts::{EULER_GAMMA, FRAC_1_PI, FRAC_2_SQRT_PI, LN_2, LOG2_10, LOG2_E, LOG10_2, PI, SQRT_2};
use std::sync::OnceLock;

use multiversion::multiversion;

use crate::format::power_of_two;
use crate::wide::elementary;
use crate::{Rounding, Wide};

/// Relative, and well within the slack that the judge gives the reference of a float.
#[cfg(test)]
const ERROR: f64 = power_of_two(-46);

/// Adding it rounds to a whole number, and leaves that in the low bits.
const ROUNDER: f64 = 1.5 * power_of_two(52);

/// Fills the column with the function of each float in turn, from the one with these bits. False if it cannot.
pub type Rough = fn(u32, &mut [f64]) -> bool;

/// By the first name of its function.
pub fn find(name: &str) -> Option<Rough> {
    Some(match name {
        "exp" => |first, out| each(first, out, |x| power_of_base(x, [LOG2_E, 2.0355273740931033e-17])),
        "exp2" => |first, out| each(first, out, |x| power_of_base(x, [1.0, 0.0])),
        "exp10" => |first, out| each(first, out, |x| power_of_base(x, [LOG2_10, 1.661617516973592e-16])),
        "log" => |first, out| each(first, out, |x| log2(x) * LN_2),
        "log2" => |first, out| each(first, out, log2),
        "log10" => |first, out| each(first, out, |x| log2(x) * LOG10_2),
        "rsqrt" => |first, out| each(first, out, |x| 1.0 / x.sqrt()),
        "sin" => |first, out| periodic(first, out, |turns, x| turns.sine(x, 0.0)),
        "cos" => |first, out| periodic(first, out, |turns, x| turns.sine(x, 0.5)),
        "tan" => |first, out| periodic(first, out, |turns, x| turns.sine(x, 0.0) / turns.sine(x, 0.5)),
        "sinpi" => |first, out| in_half_turns(first, out, |turns, x| turns.sine(x, 0.0)),
        "cospi" => |first, out| in_half_turns(first, out, |turns, x| turns.sine(x, 0.5)),
        // A pole has the sign of the sine.
        "tanpi" => |first, out| in_half_turns(first, out, |turns, x| turns.sine(x, 0.0) / (turns.sine(x, 0.5) + 0.0)),
        "asin" | "atan" | "sinh" | "tanh" | "asinh" | "atanh" => |first, out| near_zero(first, out, |x| x),
        "asinpi" | "atanpi" => |first, out| near_zero(first, out, |x| x * FRAC_1_PI),
        "erf" => |first, out| near_zero(first, out, |x| x * FRAC_2_SQRT_PI),
        "expm1" => |first, out| near_zero(first, out, |x| x + x * x / 2.0),
        "log1p" => |first, out| near_zero(first, out, |x| x - x * x / 2.0),
        "tgamma" => |first, out| near_zero(first, out, |x| 1.0 / x - EULER_GAMMA),
        _ => return None,
    })
}

/// The floats themselves, from the one with these bits. A signalling NaN becomes a quiet one.
pub fn floats_from(first: u32, out: &mut [f64]) {
    each(first, out, |x| x);
}

#[multiversion(targets("x86_64+avx512f+avx512bw+avx512dq+avx512vl", "x86_64+avx2+fma"))]
fn each<F: Fn(f64) -> f64>(first: u32, out: &mut [f64], function: F) -> bool {
    let mut bits = first;
    for out in out {
        *out = function(f32::from_bits(bits).into());
        bits = bits.wrapping_add(1);
    }
    true
}

fn periodic(first: u32, out: &mut [f64], function: impl Fn(HalfTurns, f64) -> f64) -> bool {
    shared_exponent(first, out.len()).map(HalfTurns::of).is_some_and(|turns| each(first, out, |x| function(turns, x)))
}

fn in_half_turns(first: u32, out: &mut [f64], function: impl Fn(HalfTurns, f64) -> f64) -> bool {
    // From 2^24 on, every float is even.
    let turns = |exponent| HalfTurns([if exponent < 127 + 24 { 1.0 } else { 0.0 }, 0.0, 0.0]);
    shared_exponent(first, out.len()).map(turns).is_some_and(|turns| each(first, out, |x| function(turns, x)))
}

/// Two floats in five are below 2^-24, where the start of a series is enough.
fn near_zero(first: u32, out: &mut [f64], series: impl Fn(f64) -> f64) -> bool {
    shared_exponent(first, out.len()).is_some_and(|exponent| exponent < 127 - 24) && each(first, out, series)
}

/// The biased exponent of `count` floats from these bits on, if they have the same.
fn shared_exponent(first: u32, count: usize) -> Option<usize> {
    (first as usize % (1 << 23) + count <= 1 << 23).then_some(first as usize >> 23 & 0xFF)
}

#[inline(always)]
fn polynomial<const N: usize>(x: f64, lowest_first: [f64; N]) -> f64 {
    lowest_first.into_iter().rev().reduce(|sum, coefficient| sum.mul_add(x, coefficient)).unwrap_or_default()
}

/// Every `stride`th term of the exponential series of `scale * x`, from that of the power `first`, each times `sign`.
const fn series<const N: usize>(scale: f64, first: usize, stride: usize, sign: f64) -> [f64; N] {
    let (mut terms, mut term, mut power) = ([0.0; N], 1.0, 0);
    while power < first + N * stride {
        if power >= first && (power - first).is_multiple_of(stride) {
            terms[(power - first) / stride] = term;
            term *= sign;
        }
        power += 1;
        term *= scale / power as f64;
    }
    terms
}

/// The base is given by its binary logarithm, as a double and what that leaves.
#[inline(always)]
fn power_of_base(x: f64, [high, low]: [f64; 2]) -> f64 {
    let (exponent, rounded) = (x * high, x.mul_add(high, ROUNDER));
    let rest = x.mul_add(low, x.mul_add(high, ROUNDER - rounded));
    let scale = f64::from_bits(rounded.to_bits().wrapping_add(1023) << 52);
    let power = polynomial(rest, const { series::<13>(LN_2, 0, 1, 1.0) }) * scale;
    let power = if exponent > 1023.0 { f64::INFINITY } else { power };
    if exponent < -1021.0 { 0.0 } else { power }
}

#[inline(always)]
fn log2(x: f64) -> f64 {
    const ODD_INVERSES: [f64; 10] =
        [1.0, 1.0 / 3.0, 0.2, 1.0 / 7.0, 1.0 / 9.0, 1.0 / 11.0, 1.0 / 13.0, 1.0 / 15.0, 1.0 / 17.0, 1.0 / 19.0];
    // The power of two that leaves the rest nearest to 1.
    let biased = (x * SQRT_2).to_bits() >> 52;
    let rest = f64::from_bits(x.to_bits().wrapping_sub(biased << 52).wrapping_add(1023 << 52));
    let exponent = f64::from_bits(ROUNDER.to_bits() + biased) - (ROUNDER + 1023.0);
    let ratio = (rest - 1.0) / (rest + 1.0);
    let logarithm = (ratio * polynomial(ratio * ratio, ODD_INVERSES)).mul_add(2.0 * LOG2_E, exponent);
    let logarithm = if x < f64::INFINITY { logarithm } else { x };
    let logarithm = if x == 0.0 { f64::NEG_INFINITY } else { logarithm };
    if x < 0.0 { f64::NAN } else { logarithm }
}

/// For the floats of one exponent, 1/π without the digits that only add whole turns. It is in three parts, of which
/// the first two give exact products.
#[derive(Clone, Copy)]
struct HalfTurns([f64; 3]);

impl HalfTurns {
    fn of(exponent: usize) -> Self {
        static BY_EXPONENT: [OnceLock<HalfTurns>; 256] = [const { OnceLock::new() }; 256];
        *BY_EXPONENT[exponent].get_or_init(|| Self::for_step(exponent.max(1) as isize - 150))
    }

    /// For the multiples of 2 to this power.
    fn for_step(exponent: isize) -> Self {
        let step = Wide::from(1.0).scaled(exponent);
        let mut rest = elementary::atan2pi(&elementary::sin(&step), &elementary::cos(&step)).scaled(-exponent);
        Self([29, 29, 53].map(|bits| {
            let part = rest.quantized(rest.top().unwrap_or_default() + 1 - bits, Rounding::Zero);
            rest = &rest - &part;
            part.to_f64()
        }))
    }

    /// Of `x` plus `shift` half turns.
    #[inline(always)]
    fn sine(self, x: f64, shift: f64) -> f64 {
        let [high, middle, low] = self.0;
        let rounded = x.mul_add(middle, x.mul_add(high, shift)) + ROUNDER;
        let rest = x.mul_add(low, x.mul_add(middle, x.mul_add(high, ROUNDER - rounded + shift)));
        let sine = rest * polynomial(rest * rest, const { series::<11>(PI, 1, 2, -1.0) });
        f64::from_bits(sine.to_bits() ^ rounded.to_bits() << 63)
    }
}

#[cfg(test)]
mod tests {
    use super::{ERROR, find};
    use crate::{Format, RealFunction};

    fn names() -> impl Iterator<Item = &'static str> {
        RealFunction::names().filter(|name| find(name).is_some())
    }

    fn assert_near(name: &str, first: u32, count: u32) {
        let operands: Vec<_> = (0..count).map(|nth| f64::from(f32::from_bits(first + nth))).collect();
        let (mut rough, mut precise) = (operands.clone(), operands.clone());
        if !find(name).unwrap()(first, &mut rough) {
            return assert!(operands[0].abs() >= 2f64.powi(-24) || operands[0].is_nan(), "{name}");
        }
        RealFunction::find(name).unwrap().apply(&[&operands], Format::Float, &mut precise);
        for ((x, rough), precise) in operands.iter().zip(rough).zip(precise) {
            let is_beyond =
                rough.is_infinite() && precise * rough.signum() > 1e307 || rough == 0.0 && precise.abs() < 1e-307;
            let is_near = (rough - precise).abs() <= ERROR * precise.abs() && precise.is_finite();
            assert!(
                is_beyond || is_near || rough.is_nan() && precise.is_nan(),
                "{name}({x:e}): {rough:e}, {precise:e}"
            );
        }
    }

    #[test]
    fn each_is_near_at_every_exponent() {
        let mut random = fastrand::Rng::with_seed(5);
        // With the ends, the fraction of the float that is nearest to a multiple of a right angle, and those of π and √2.
        let fractions = [0, 1, (1 << 23) - 1, 16367173 - (1 << 23), 0x490FDB, 0x3504F3, 0x3504F4];
        for (name, sign_and_exponent) in names().flat_map(|name| (0..512).map(move |top| (name, top << 23))) {
            let others = Vec::from_iter((0..32).map(|_| random.u32(..1 << 23)));
            fractions.into_iter().chain(others).for_each(|fraction| assert_near(name, sign_and_exponent | fraction, 1));
            assert_near(name, sign_and_exponent | random.u32(..1 << 22), 40);
        }
    }

    #[test]
    fn a_periodic_function_refuses_two_exponents() {
        let last_below_two = 2f32.to_bits() - 1;
        assert!(find("sin").unwrap()(last_below_two, &mut [0.0]));
        assert!(!find("sin").unwrap()(last_below_two, &mut [0.0; 2]));
    }

    #[test]
    #[ignore = "takes a quarter of an hour with --release"]
    fn each_is_near_for_every_float() {
        for (name, start) in names().flat_map(|name| (0..1 << 20).map(move |part| (name, part << 12))) {
            assert_near(name, start, 1 << 12);
        }
    }
}
