//! Exponentials, logarithms and trigonometry of wide reals.
//!
//! A function of one operand expects it to be finite and not zero, unless it says otherwise. dashu does the work,
//! except on operands so large that it would take long, or so small that the result could not be told from its first
//! term: `exp(1e-100)` has to lie above 1, because the ulp there is twice that of 1.

use std::cell::RefCell;
use std::sync::LazyLock;

use dashu_float::round::mode::HalfEven;
use dashu_float::{ConstCache, Context, FBig, FpError, FpResult, Repr};
use dashu_int::{IBig, Sign};

use super::{PRECISION, Wide};
use crate::Rounding;
use crate::builtin::double;
use crate::limits::WIDE_EXPONENT;

const CONTEXT: Context<HalfEven> = Context::new(PRECISION);

/// Below 2 to this power, two terms of a series are enough.
const TINY_EXPONENT: isize = -80;

/// Beyond this, `exp` of the negated number vanishes beside 1.
const LARGE: f64 = 40.0;

pub(super) static PI: LazyLock<Wide> = LazyLock::new(|| from_dashu(Ok(CONTEXT.pi(None))));
pub(super) static LN_2: LazyLock<Wide> = LazyLock::new(|| log(&wide(2.0)));
pub(super) static LN_10: LazyLock<Wide> = LazyLock::new(|| log(&wide(10.0)));

thread_local! {
    static CONSTANTS: RefCell<ConstCache> = const { RefCell::new(ConstCache::new()) };
}

pub(super) fn wide(value: f64) -> Wide {
    value.into()
}

fn to_dashu(x: &Wide) -> Repr<2> {
    x.dyadic().map_or(Repr::zero(), |number| {
        Repr::new(IBig::from_parts(Sign::from(x.negative), number.digits.clone()), number.exponent)
    })
}

fn from_dashu(result: FpResult<FBig<HalfEven, 2>>) -> Wide {
    match result.map(|rounded| rounded.value().into_repr()) {
        Ok(number) if number.is_infinite() => wide(f64::INFINITY).with_sign(number.sign() == Sign::Negative),
        Ok(number) => {
            let (significand, exponent) = number.into_parts();
            let (sign, digits) = significand.into_parts();
            Wide::exact(sign == Sign::Negative, digits, exponent).rounded()
        }
        Err(FpError::Overflow(sign)) => wide(f64::INFINITY).with_sign(sign == Sign::Negative),
        Err(FpError::Underflow(sign)) => wide(0.0).with_sign(sign == Sign::Negative),
        Err(_) => wide(f64::NAN),
    }
}

macro_rules! dashu {
    ($function:ident($x:expr)) => {
        CONSTANTS.with_borrow_mut(|cache| from_dashu(CONTEXT.$function(&to_dashu($x), Some(cache))))
    };
}

pub(super) fn is_tiny(x: &Wide) -> bool {
    x.top().is_none_or(|top| top < TINY_EXPONENT) && x.is_finite()
}

/// `x + x³ / divisor`
fn cubic(x: &Wide, divisor: f64) -> Wide {
    (x * x).mul_add(&(x / &wide(divisor)), x)
}

/// `1 + x² / divisor`
fn quadratic(x: &Wide, divisor: f64) -> Wide {
    x.mul_add(&(x / &wide(divisor)), &wide(1.0))
}

fn overflows_exp(x: &Wide) -> bool {
    x.abs() > wide(WIDE_EXPONENT as f64)
}

/// Takes any operand.
pub fn exp(x: &Wide) -> Wide {
    if is_tiny(x) {
        wide(1.0) + expm1(x)
    } else if x.is_nan() || overflows_exp(x) {
        wide(double::exp(x.stand_in() * f64::INFINITY))
    } else {
        dashu!(exp(x))
    }
}

pub fn expm1(x: &Wide) -> Wide {
    if is_tiny(x) {
        x.mul_add(&x.clone().scaled(-1), x)
    } else if x.abs() > wide(LARGE) {
        exp(x) - wide(1.0)
    } else {
        dashu!(exp_m1(x))
    }
}

pub fn exp2(x: &Wide) -> Wide {
    let whole = x.quantized(0, Rounding::Nearest);
    exp(&(&(x - &whole) * &LN_2)).scaled(whole.to_f64() as isize)
}

pub fn exp10(x: &Wide) -> Wide {
    pow(&wide(10.0), x)
}

pub fn log(x: &Wide) -> Wide {
    dashu!(ln(x))
}

pub fn log2(x: &Wide) -> Wide {
    snapped(&log(x) / &LN_2)
}

pub fn log10(x: &Wide) -> Wide {
    snapped(&log(x) / &LN_10)
}

pub fn log1p(x: &Wide) -> Wide {
    if is_tiny(x) {
        x.mul_add(&-x.clone().scaled(-1), x)
    } else if *x == wide(-1.0) {
        wide(f64::NEG_INFINITY)
    } else {
        dashu!(ln_1p(x))
    }
}

/// Drops the last bits, which hold the errors of several steps, so that a short result comes out exact.
fn snapped(x: Wide) -> Wide {
    x.top().map_or(x.clone(), |top| x.quantized(top - (PRECISION as isize - 20), Rounding::Nearest))
}

/// Takes any operands.
pub fn pow(x: &Wide, y: &Wide) -> Wide {
    let magnitude = if !x.is_regular() || !y.is_regular() {
        wide(double::pow(x.stand_in(), y.stand_in()))
    } else if x.negative && !y.is_whole() {
        wide(f64::NAN)
    } else {
        // dashu's own power rounds correctly, which may never end when the result is exactly a tie.
        let logarithm = y * &log(&x.abs());
        if is_tiny(&logarithm) { exp(&logarithm) } else { snapped(exp(&logarithm)) }
    };
    magnitude.with_sign(x.negative && y.is_odd())
}

/// The `n`th root of any magnitude.
pub fn root(magnitude: &Wide, n: &Wide) -> Wide {
    pow(magnitude, &(&wide(1.0) / n))
}

pub fn cbrt(x: &Wide) -> Wide {
    root(&x.abs(), &wide(3.0)).with_sign(x.negative)
}

/// Takes any operands.
pub fn hypot(x: &Wide, y: &Wide) -> Wide {
    if x.is_infinite() || y.is_infinite() { wide(f64::INFINITY) } else { x.mul_add(x, &(y * y)).sqrt() }
}

pub fn sin(x: &Wide) -> Wide {
    if is_tiny(x) { cubic(x, -6.0) } else { dashu!(sin(x)) }
}

pub fn cos(x: &Wide) -> Wide {
    if is_tiny(x) { quadratic(x, -2.0) } else { dashu!(cos(x)) }
}

pub fn tan(x: &Wide) -> Wide {
    if is_tiny(x) { cubic(x, 3.0) } else { dashu!(tan(x)) }
}

/// A function of half turns, from its versions for doubles, for radians and for what is left.
fn of_half_turns(x: &Wide, at_axes: fn(f64) -> f64, in_radians: fn(&Wide) -> Wide, rest: fn(&Wide) -> Wide) -> Wide {
    let angle = x % &wide(2.0);
    if angle.clone().scaled(1).is_whole() {
        wide(at_axes(angle.to_f64()))
    } else if is_tiny(&angle) {
        in_radians(&(&angle * &PI))
    } else {
        rest(&angle)
    }
}

pub fn sinpi(x: &Wide) -> Wide {
    of_half_turns(x, double::sinpi, sin, |x| dashu!(sin_pi(x)))
}

pub fn cospi(x: &Wide) -> Wide {
    of_half_turns(x, double::cospi, cos, |x| dashu!(cos_pi(x)))
}

pub fn tanpi(x: &Wide) -> Wide {
    of_half_turns(x, double::tanpi, tan, |x| dashu!(tan_pi(x)))
}

pub fn asin(x: &Wide) -> Wide {
    if is_tiny(x) { cubic(x, 6.0) } else { dashu!(asin(x)) }
}

/// Takes any operand.
pub fn acos(x: &Wide) -> Wide {
    if x.is_finite() { &acospi(x) * &PI } else { wide(f64::NAN) }
}

/// Takes any operand.
pub fn atan(x: &Wide) -> Wide {
    atan2(x, &wide(1.0))
}

pub fn asinpi(x: &Wide) -> Wide {
    snapped(&asin(x) / &PI)
}

pub fn acospi(x: &Wide) -> Wide {
    if is_tiny(x) { wide(0.5) - asinpi(x) } else { snapped(&dashu!(acos(x)) / &PI) }
}

pub fn atanpi(x: &Wide) -> Wide {
    atan2pi(x, &wide(1.0))
}

/// The arc tangent of a number between -1 and 1.
fn small_atan(x: &Wide) -> Wide {
    if is_tiny(x) { cubic(x, -3.0) } else { dashu!(atan(x)) }
}

/// Takes any operands.
pub fn atan2(y: &Wide, x: &Wide) -> Wide {
    if y.is_regular() && y.abs() < *x && x.is_finite() {
        small_atan(&(y / x)).with_sign(y.negative)
    } else {
        &atan2pi(y, x) * &PI
    }
}

/// Takes any operands.
pub fn atan2pi(y: &Wide, x: &Wide) -> Wide {
    if !x.is_regular() || !y.is_regular() {
        return wide(double::atan2pi(y.stand_in(), x.stand_in()));
    }
    let height = y.abs();
    let half_turns = |slope: Wide| snapped(&small_atan(&slope) / &PI);
    let angle = if height > x.abs() {
        wide(0.5) - half_turns(x / &height)
    } else {
        wide(f64::from(x.negative)) + half_turns(&height / x)
    };
    angle.with_sign(y.negative)
}

pub fn sinh(x: &Wide) -> Wide {
    if is_tiny(x) { cubic(x, 6.0) } else { (expm1(x) - expm1(&-x)).scaled(-1) }
}

pub fn cosh(x: &Wide) -> Wide {
    if is_tiny(x) { quadratic(x, 2.0) } else { (exp(x) + exp(&-x)).scaled(-1) }
}

pub fn tanh(x: &Wide) -> Wide {
    if is_tiny(x) {
        cubic(x, -3.0)
    } else if x.abs() > wide(LARGE) {
        (wide(1.0) - exp(&-x.abs().scaled(1)).scaled(1)).with_sign(x.negative)
    } else {
        dashu!(tanh(x))
    }
}

pub fn asinh(x: &Wide) -> Wide {
    if is_tiny(x) { cubic(x, -6.0) } else { dashu!(asinh(x)) }
}

pub fn acosh(x: &Wide) -> Wide {
    dashu!(acosh(x))
}

pub fn atanh(x: &Wide) -> Wide {
    if is_tiny(x) { cubic(x, 3.0) } else { (log1p(x) - log1p(&-x)).scaled(-1) }
}

/// Takes any operand.
pub fn degrees(x: &Wide) -> Wide {
    &(x * &wide(180.0)) / &PI
}

/// Takes any operand.
pub fn radians(x: &Wide) -> Wide {
    x * &PI / wide(180.0)
}
