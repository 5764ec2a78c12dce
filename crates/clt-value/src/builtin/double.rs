//! Functions of doubles, each within one ulp. Those from core-math are correctly rounded.

pub use core_math::{
    acos, acosh, acospi, asin, asinh, asinpi, atan, atan2, atan2pi, atanh, atanpi, cbrt, cos, cosh, cospi, erf, erfc,
    exp, exp2, exp10, expm1, hypot, lgamma, log, log1p, log2, log10, pow, rsqrt, sin, sinh, sinpi, tan, tanh, tanpi,
    tgamma,
};

/// `pow(NaN, 0)` and `hypot(NaN, inf)` are numbers in OpenCL C, but core-math makes an exception of signalling NaNs.
pub fn quiet(x: f64) -> f64 {
    if x.is_nan() { f64::from_bits(x.to_bits() | 1 << 51) } else { x }
}

/// The `n`th root of a number that is not negative.
pub fn root(magnitude: f64, n: f64) -> f64 {
    let exponent = 1.0 / n;
    let root = pow(magnitude, exponent);
    if root == 0.0 || !root.is_finite() {
        return root;
    }
    // The exponent was rounded, and the power magnifies that error.
    let exponent_error = (-exponent).mul_add(n, 1.0) / n;
    root.mul_add(exponent_error * log(magnitude), root)
}

/// `x` times a constant given as the double just below it and what is left.
fn times(x: f64, high: f64, low: f64) -> f64 {
    x.mul_add(high, x * low)
}

pub fn degrees(x: f64) -> f64 {
    times(x, 57.295779513082316, 5.117577790543373e-15)
}

pub fn radians(x: f64) -> f64 {
    times(x, 0.017453292519943295, 2.9486522708701687e-19)
}
