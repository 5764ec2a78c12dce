//! The error and gamma functions of wide reals that are finite and not zero.

use std::f64::consts::EULER_GAMMA;
use std::sync::LazyLock;

use dashu_int::UBig;

use super::elementary::{PI, exp, is_tiny, log, sinpi, wide};
use super::{PRECISION, Wide};
use crate::Rounding;

/// `erf` has a quick series below this, and `erfc` a quick continued fraction above.
const ERF_SERIES_END: f64 = 4.0;

/// From here on, `STIRLING_TERMS` of Stirling's series leave an error below 2⁻¹⁸⁰.
const STIRLING_START: f64 = 60.0;
const STIRLING_TERMS: usize = 20;

/// e^(-x²) / √π
fn bell(x: &Wide) -> Wide {
    exp(&-(x * x)) / PI.sqrt()
}

pub fn erf(x: &Wide) -> Wide {
    if x.abs() >= wide(ERF_SERIES_END) {
        return (wide(1.0) - erfc(&x.abs())).with_sign(x.negative);
    }
    // The sum of x (2x²)ⁿ / (1·3·…·(2n+1)), in which nothing cancels.
    let ratio = (x * x).scaled(1);
    let (mut sum, mut term, mut odd) = (x.clone(), x.clone(), 1.0);
    while term.top() > sum.top().map(|top| top - PRECISION as isize) {
        odd += 2.0;
        term = &term * &ratio / wide(odd);
        sum = &sum + &term;
    }
    sum.scaled(1) * bell(x)
}

pub fn erfc(x: &Wide) -> Wide {
    if *x < wide(ERF_SERIES_END) {
        return wide(1.0) - erf(x);
    }
    // x + (1/2) / (x + (2/2) / (x + (3/2) / …))
    let depth = 60 + (2000.0 / x.to_f64().powi(2)) as u32;
    bell(x) / (1..=depth).rev().fold(x.clone(), |tail, level| x + &(wide(f64::from(level) / 2.0) / tail))
}

/// B(2k) / (2k (2k - 1)), from the tangent numbers, which are whole.
static STIRLING: LazyLock<Vec<Wide>> = LazyLock::new(|| {
    let mut tangent = vec![UBig::ONE];
    for k in 1..STIRLING_TERMS {
        tangent.push(&tangent[k - 1] * k);
    }
    for k in 1..STIRLING_TERMS {
        for j in k..STIRLING_TERMS {
            tangent[j] = &tangent[j - 1] * (j - k) + &tangent[j] * (j - k + 2);
        }
    }
    let coefficient = |(number, k): (UBig, usize)| {
        let divisor = ((UBig::ONE << (2 * k)) - 1u8) * (2 * k - 1);
        Wide::exact(k % 2 == 0, number, 0) / Wide::exact(false, divisor, 2 * k as isize)
    };
    tangent.into_iter().zip(1..).map(coefficient).collect()
});

/// x (x + 1) … up to the last factor below `end`, and the factor that would come next.
fn rising_product(x: &Wide, end: &Wide) -> (Wide, Wide) {
    let (mut product, mut factor) = (wide(1.0), x.clone());
    while factor < *end {
        product = &product * &factor;
        factor = factor + wide(1.0);
    }
    (product, factor)
}

pub fn lgamma(x: &Wide) -> Wide {
    if x.negative && x.is_whole() {
        return wide(f64::INFINITY);
    }
    if x.negative {
        return log(&PI) - log(&sinpi(x).abs()) - lgamma(&(&wide(1.0) - x));
    }
    if *x == wide(1.0) || *x == wide(2.0) {
        return wide(0.0);
    }
    let (product, x) = rising_product(x, &wide(STIRLING_START));
    let step = wide(1.0) / (&x * &x);
    let series = STIRLING.iter().rev().fold(wide(0.0), |sum, coefficient| sum.mul_add(&step, coefficient));
    let leading = (&x - &wide(0.5)).mul_add(&log(&x), &-&x);
    leading + log(&(PI.clone().scaled(1).sqrt() / product)) + series / x
}

pub fn tgamma(x: &Wide) -> Wide {
    if is_tiny(x) {
        &wide(1.0) / x - wide(EULER_GAMMA)
    } else if x.is_whole() && x.negative {
        wide(f64::NAN)
    } else if x.is_whole() && *x < wide(STIRLING_START) {
        rising_product(&wide(1.0), x).0
    } else {
        exp(&lgamma(x)).with_sign(x.negative && x.quantized(0, Rounding::Down).is_odd())
    }
}
