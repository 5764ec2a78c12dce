//! Functions of doubles, each within one ulp. Those from pxfm round as CORE-MATH does, which a test holds
//! them to. CORE-MATH itself compiles for the build machine's CPU, so a binary with it would not run everywhere.

pub use pxfm::{
    f_acos as acos, f_acosh as acosh, f_acospi as acospi, f_asin as asin, f_asinh as asinh, f_asinpi as asinpi,
    f_atan as atan, f_atan2 as atan2, f_atan2pi as atan2pi, f_atanh as atanh, f_atanpi as atanpi, f_cbrt as cbrt,
    f_cos as cos, f_cosh as cosh, f_cospi as cospi, f_erf as erf, f_erfc as erfc, f_exp as exp, f_exp2 as exp2,
    f_exp10 as exp10, f_expm1 as expm1, f_hypot as hypot, f_log as log, f_log1p as log1p, f_log2 as log2,
    f_log10 as log10, f_pow as pow, f_rsqrt as rsqrt, f_sin as sin, f_sinh as sinh, f_sinpi as sinpi, f_tan as tan,
    f_tanh as tanh, f_tanpi as tanpi, f_tgamma as tgamma,
};

pub fn lgamma(x: f64) -> f64 {
    if !(1e299..1e306).contains(&x) {
        return pxfm::f_lgamma(x);
    }
    // pxfm overflows into NaN here, where all of Stirling's series but `x * (log(x) - 1)` is lost in rounding.
    let logarithm = log(x);
    times(x, logarithm - 1.0, x.mul_add(exp(-logarithm), -1.0))
}

/// `pow(NaN, 0)` and `hypot(NaN, inf)` are numbers in OpenCL C, but C's rules make an exception of signalling NaNs.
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
