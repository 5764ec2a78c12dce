//! The built-ins whose one definition serves doubles and wide reals alike.

use std::ops::{Add, Div, Mul, Neg, Rem, Sub};

use super::double;
use crate::wide::elementary;
use crate::{Format, Rounding, Wide};

pub trait Real:
    Clone
    + PartialOrd
    + From<f64>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Rem<Output = Self>
    + Neg<Output = Self>
{
    fn is_nan(&self) -> bool;
    fn is_finite(&self) -> bool;
    fn is_negative(&self) -> bool;
    fn magnitude(&self) -> Self;
    fn whole(&self, mode: Rounding) -> Self;
    /// The place of the leading bit, if finite and not zero.
    fn leading_place(&self) -> Option<i32>;
    fn scale(self, exponent: i32) -> Self;
    fn nearest_double(&self) -> f64;
    fn power(&self, exponent: &Self) -> Self;
    fn root(&self, n: &Self) -> Self;

    #[inline]
    fn is(&self, value: f64) -> bool {
        *self == value.into()
    }

    #[inline]
    fn is_infinite(&self) -> bool {
        self.magnitude().is(f64::INFINITY)
    }

    fn is_odd(&self) -> bool {
        (self.magnitude() % 2.0.into()).is(1.0)
    }

    #[inline]
    fn negated_if(self, negate: bool) -> Self {
        if negate { -self } else { self }
    }
}

impl Real for f64 {
    #[inline]
    fn is_nan(&self) -> bool {
        f64::is_nan(*self)
    }

    #[inline]
    fn is_finite(&self) -> bool {
        f64::is_finite(*self)
    }

    #[inline]
    fn is_negative(&self) -> bool {
        self.is_sign_negative()
    }

    #[inline]
    fn magnitude(&self) -> Self {
        self.abs()
    }

    #[inline]
    fn whole(&self, mode: Rounding) -> Self {
        mode.to_whole(*self)
    }

    fn leading_place(&self) -> Option<i32> {
        (Real::is_finite(self) && *self != 0.0).then(|| libm::ilogb(*self))
    }

    fn scale(self, exponent: i32) -> Self {
        libm::scalbn(self, exponent)
    }

    fn nearest_double(&self) -> f64 {
        *self
    }

    fn power(&self, exponent: &Self) -> Self {
        double::pow(double::quiet(*self), double::quiet(*exponent))
    }

    fn root(&self, n: &Self) -> Self {
        double::root(*self, *n)
    }
}

impl Real for Wide {
    fn is_nan(&self) -> bool {
        self.is_nan()
    }

    fn is_finite(&self) -> bool {
        self.is_finite()
    }

    fn is_negative(&self) -> bool {
        self.is_sign_negative()
    }

    fn magnitude(&self) -> Self {
        self.abs()
    }

    fn whole(&self, mode: Rounding) -> Self {
        self.quantized(0, mode)
    }

    fn leading_place(&self) -> Option<i32> {
        self.top().map(|top| top as i32)
    }

    fn scale(self, exponent: i32) -> Self {
        self.scaled(exponent as isize)
    }

    fn nearest_double(&self) -> f64 {
        self.to_f64()
    }

    fn power(&self, exponent: &Self) -> Self {
        elementary::pow(self, exponent)
    }

    fn root(&self, n: &Self) -> Self {
        elementary::root(self, n)
    }
}

#[inline]
pub fn truth<R: Real>(holds: bool) -> R {
    f64::from(holds).into()
}

#[inline]
pub fn copysign<R: Real>(x: R, sign: &R) -> R {
    x.magnitude().negated_if(sign.is_negative())
}

#[inline]
pub fn fmax<R: Real>(x: R, y: R) -> R {
    if x < y || x.is_nan() { y } else { x }
}

#[inline]
pub fn fmin<R: Real>(x: R, y: R) -> R {
    if y < x || x.is_nan() { y } else { x }
}

#[inline]
pub fn clamp<R: Real>(x: R, low: R, high: R) -> R {
    fmin(fmax(x, low), high)
}

pub fn maxmag<R: Real>(x: R, y: R) -> R {
    match (x.magnitude(), y.magnitude()) {
        (left, right) if left > right => x,
        (left, right) if right > left => y,
        _ => fmax(x, y),
    }
}

pub fn minmag<R: Real>(x: R, y: R) -> R {
    match (x.magnitude(), y.magnitude()) {
        (left, right) if left < right => x,
        (left, right) if right < left => y,
        _ => fmin(x, y),
    }
}

pub fn fdim<R: Real>(x: R, y: R) -> R {
    if x <= y { 0.0.into() } else { x - y }
}

pub fn sign<R: Real>(x: R) -> R {
    if x.is_nan() { 0.0.into() } else { copysign(truth(!x.is(0.0)), &x) }
}

pub fn mix<R: Real>(x: R, y: R, share: R) -> R {
    x.clone() + (y - x) * share
}

pub fn smoothstep<R: Real>(low: R, high: R, x: R) -> R {
    let t = clamp((x - low.clone()) / (high - low), 0.0.into(), 1.0.into());
    t.clone() * t.clone() * (R::from(3.0) - t.scale(1))
}

/// Halves go away from zero.
#[inline]
pub fn round<R: Real>(x: R) -> R {
    let whole = x.magnitude().whole(Rounding::Zero);
    let grows = x.magnitude() - whole.clone() >= 0.5.into();
    copysign(whole + truth(grows), &x)
}

pub fn fract<R: Real>(x: R, format: Format) -> R {
    if x.is_nan() {
        x
    } else if x.is_infinite() || x.is(0.0) {
        copysign(0.0.into(), &x)
    } else {
        fmin(x.clone() - x.whole(Rounding::Down), (1.0 - format.epsilon() / 2.0).into())
    }
}

pub fn modf<R: Real>(x: R) -> R {
    copysign(if x.is_infinite() { 0.0.into() } else { x.clone() - x.whole(Rounding::Zero) }, &x)
}

pub fn frexp<R: Real>(x: R) -> R {
    match x.leading_place() {
        Some(place) => x.scale(-place - 1),
        None => x,
    }
}

pub fn frexp_exponent<R: Real>(x: R) -> R {
    f64::from(x.leading_place().map_or(0, |place| place + 1)).into()
}

pub fn is_normal<R: Real>(x: R, format: Format) -> bool {
    x.is_finite() && x.magnitude() >= format.min_normal().into()
}

pub fn logb<R: Real>(x: R) -> R {
    match x.leading_place() {
        Some(place) => f64::from(place).into(),
        None if x.is(0.0) => f64::NEG_INFINITY.into(),
        None => x.magnitude(),
    }
}

pub fn ilogb<R: Real>(x: R) -> R {
    f64::from(x.leading_place().unwrap_or(if x.is(0.0) { i32::MIN } else { i32::MAX })).into()
}

pub fn remainder<R: Real>(x: R, y: R) -> R {
    let divisor = y.magnitude();
    let rest = x.magnitude() % divisor.clone().scale(1);
    let quotient_is_odd = rest >= divisor;
    let rest = if quotient_is_odd { rest - divisor.clone() } else { rest };
    let twice = rest.clone().scale(1);
    let rounds_up = divisor.is_finite() && (twice > divisor || (twice == divisor && quotient_is_odd));
    if rounds_up { rest - divisor } else { rest }.negated_if(x.is_negative())
}

/// The sign and the low seven bits of the quotient that `remainder` used.
pub fn remquo_quotient<R: Real>(x: R, y: R) -> R {
    let divisor = y.magnitude();
    let low = x.magnitude() % divisor.clone().scale(7);
    let rest = remainder(low.clone(), divisor.clone());
    let quotient = (low / divisor.clone() - rest / divisor).nearest_double().round() as i32 % 128;
    f64::from(if x.is_negative() == y.is_negative() { quotient } else { -quotient }).into()
}

pub fn powr<R: Real>(x: R, y: R) -> R {
    let indeterminate = (y.is(0.0) && (x.is(0.0) || x.is_infinite())) || (x.is(1.0) && y.is_infinite());
    if indeterminate || x < 0.0.into() || x.is_nan() || y.is_nan() { f64::NAN.into() } else { x.magnitude().power(&y) }
}

pub fn rootn<R: Real>(x: R, n: R) -> R {
    if n.is(0.0) || (x < 0.0.into() && !n.is_odd()) {
        return f64::NAN.into();
    }
    x.magnitude().root(&n).negated_if(x.is_negative() && n.is_odd())
}

pub fn lgamma_sign<R: Real>(x: R) -> R {
    let floor = x.whole(Rounding::Down);
    let at_pole = x <= 0.0.into() && x == floor;
    truth::<R>(!at_pole).negated_if(!at_pole && x.is_negative() && floor.is_odd())
}
