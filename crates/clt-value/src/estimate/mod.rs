//! Reals that carry a bound on their own error, so that a verdict can tell whether it may rest on them.
//!
//! The same rules serve doubles and wide reals. Arithmetic measures what it rounds away. Any other function is
//! evaluated again at the ends of each inexact operand, which also finds jumps, poles and the edges of its domain.

mod functions;
mod precision;
mod total;

use std::cmp::Ordering;
use std::ops::{Add, Div, Mul, Neg, Rem, Sub};

pub use functions::Behaviour;
pub use precision::Precision;
pub use total::Total;

use crate::format::power_of_two;
use crate::{Format, Rounding};

#[derive(Clone, Copy, Debug)]
pub struct Estimate<R> {
    pub value: R,
    /// The true value is no further away than this, and anywhere if this is not finite. A value that overflowed is
    /// infinite, and this bounds the reciprocal of the true one.
    pub error: R,
    /// Something too small to show was lost on the way, so being next to a short number does not mean being it.
    has_absorbed: bool,
}

impl<R: Precision> Estimate<R> {
    pub fn new(value: R, error: R) -> Self {
        Self { value, error, has_absorbed: false }
    }

    pub fn exact(value: R) -> Self {
        Self::new(value, 0.0.into())
    }

    fn unknown(value: R) -> Self {
        Self::new(value, f64::INFINITY.into())
    }

    pub fn is_exact(&self) -> bool {
        self.error.is(0.0)
    }

    pub fn is_unknown(&self) -> bool {
        !self.error.is_finite()
    }

    /// Whether the error is at most this share of the value. An overflow must be sure to be one in double too.
    pub fn is_within(&self, share: f64) -> bool {
        match self.value.is_finite() {
            true => self.error <= self.value.magnitude() * share.into() || self.error <= R::least() * 4.0.into(),
            false => self.is_exact() || self.error.nearest_double() == 0.0,
        }
    }

    /// The least and the most that the true value may be.
    pub fn ends(&self) -> [R; 2] {
        if self.is_exact() {
            return [self.value.clone(), self.value.clone()];
        }
        if self.is_unknown() {
            return [f64::NEG_INFINITY.into(), f64::INFINITY.into()];
        }
        if self.value.is_finite() {
            return R::around(&self.value, &self.error);
        }
        let least = R::from(1.0) / self.error.clone();
        if self.value.is_negative() { [self.value.clone(), -least] } else { [least, self.value.clone()] }
    }

    /// How the true values compare; `None` if the errors leave that open.
    pub fn order(&self, other: &Self) -> Option<Option<Ordering>> {
        let is_nan = |side: &Self| side.is_exact() && side.value.is_nan();
        if (self.is_exact() && other.is_exact()) || is_nan(self) || is_nan(other) {
            return Some(self.value.partial_cmp(&other.value));
        }
        let ([low, high], [other_low, other_high]) = (self.ends(), other.ends());
        if high < other_low || other_high < low {
            return Some(self.value.partial_cmp(&other.value));
        }
        let difference = self.clone() - other.clone();
        difference.is_exact().then(|| difference.value.partial_cmp(&0.0.into()))
    }

    /// The one that lies on this side of the other. A NaN is never skipped.
    pub fn extreme(self, other: Self, side: Ordering) -> Self {
        let is_clear = self.order(&other).is_some();
        let wins = other.value.is_nan() || other.value.partial_cmp(&self.value) == Some(side);
        let (winner, loser) = if wins { (other, self) } else { (self, other) };
        match is_clear {
            true => winner,
            false if winner.value.is_finite() && loser.value.is_finite() && !loser.is_unknown() => {
                let has_absorbed = winner.has_absorbed || loser.has_absorbed;
                Self { value: winner.value, error: larger(winner.error, loser.error), has_absorbed }
            }
            false => Self::unknown(winner.value),
        }
    }

    pub fn round(self, format: Format, rounding: Rounding) -> Self {
        let nearest = self.value.nearest_double();
        let is_nearest = self.value.is(nearest) && self.error < (Format::Double.ulp(nearest) / 2.0).into();
        if (format, rounding) == (Format::Double, Rounding::Nearest) && is_nearest && nearest.is_normal() {
            return Self::exact(self.value);
        }
        Self::through(&[self], Behaviour::Steps, |operands| operands[0].round_to(format, rounding).into())
    }

    /// A finite result, from the error that its operands bring and its own rounding. Two terms of `size` cancel in it.
    #[inline]
    fn rounded(value: R, carried: R, own: R, has_absorbed: bool, size: &R) -> Self {
        let error = carried.clone() * R::MARGIN.into() + own;
        match R::short_number_near(&value, &error, size) {
            // As in `1.0 / 3 * 3`, where earlier roundings are all that keeps the value from being 1.
            Some(short) if !has_absorbed && carried >= value.magnitude() * power_of_two(-200).into() => {
                Self::exact(short)
            }
            // As in `exp(1e-100)`, whose last bit tells on which side of 1 it lies.
            Some(_) if !has_absorbed => Self { error: value.last_bit() + carried, value, has_absorbed: true },
            _ => Self { value, error, has_absorbed },
        }
    }

    /// A product or a quotient.
    #[inline]
    fn scaled(self, other: Self, value: R, carried: R, own: R, is_zero: bool) -> Self {
        let own = if !is_zero && value.is_near_underflow() { own + R::least() } else { own };
        Self::rounded(value, carried, own, self.has_absorbed || other.has_absorbed, &0.0.into())
    }

    fn is_zero(&self) -> bool {
        self.is_exact() && self.value.is(0.0)
    }

    /// Arithmetic that meets an infinity or a NaN, or gives one.
    #[cold]
    fn beyond_range(self, other: Self, operation: fn(R, R) -> R) -> Self {
        Self::through(&[self, other], Behaviour::Grows, |operands| operation(operands[0].clone(), operands[1].clone()))
    }
}

fn larger<R: Precision>(left: R, right: R) -> R {
    if right > left { right } else { left }
}

impl<R: Precision> Add for Estimate<R> {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        let (value, rest, lost) = R::split_sum(&self.value, &other.value);
        if !value.is_finite() {
            return self.beyond_range(other, R::add);
        }
        let has_absorbed = self.has_absorbed || other.has_absorbed || R::absorbs(&self.value, &other.value);
        Self::rounded(value, self.error + other.error, rest.magnitude() + lost, has_absorbed, &self.value)
    }
}

impl<R: Precision> Neg for Estimate<R> {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self { value: -self.value, ..self }
    }
}

impl<R: Precision> Sub for Estimate<R> {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl<R: Precision> Mul for Estimate<R> {
    type Output = Self;

    #[inline]
    fn mul(self, other: Self) -> Self {
        let value = self.value.clone() * other.value.clone();
        if !value.is_finite() {
            return self.beyond_range(other, R::mul);
        }
        let carried = self.error.clone() * (other.value.magnitude() + other.error.clone())
            + other.error.clone() * self.value.magnitude();
        let (own, is_zero) = (R::product_error(&self.value, &other.value, &value), self.is_zero() || other.is_zero());
        self.scaled(other, value, carried, own, is_zero)
    }
}

impl<R: Precision> Div for Estimate<R> {
    type Output = Self;

    #[inline]
    fn div(self, other: Self) -> Self {
        let value = self.value.clone() / other.value.clone();
        if !value.is_finite() || !other.value.is_finite() {
            return self.beyond_range(other, R::div);
        }
        let least_divisor = other.value.magnitude() - other.error.clone() * R::MARGIN.into();
        if least_divisor <= 0.0.into() {
            return Self::unknown(value);
        }
        let carried = (self.error.clone() + value.magnitude() * other.error.clone()) / least_divisor;
        let (own, is_zero) = (R::quotient_error(&self.value, &other.value, &value), self.is_zero());
        self.scaled(other, value, carried, own, is_zero)
    }
}

/// C's `fmod`.
impl<R: Precision> Rem for Estimate<R> {
    type Output = Self;

    fn rem(self, other: Self) -> Self {
        Self::through(&[self, other], Behaviour::Sawtooth, |operands| operands[0].clone() % operands[1].clone())
    }
}
