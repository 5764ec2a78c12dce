//! The double references against CORE-MATH, whose results are correctly rounded.

use clt_value::{Format, RealFunction};

const SAMPLES: usize = 5000;
const SPECIAL: [f64; 8] = [0.0, 0.5, 1.0, 5e-324, f64::MIN_POSITIVE, f64::MAX, f64::INFINITY, f64::NAN];

fn arguments(seed: u64) -> Vec<f64> {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut argument = || {
        let magnitude = match random.u8(..7) {
            0 => f64::from_bits(random.u64(..f64::INFINITY.to_bits())),
            1 => f32::from_bits(random.u32(..f32::INFINITY.to_bits())).into(),
            2 => random.f64(),
            3 => random.f64() * 20.0,
            4 => random.f64() * 750.0,
            5 => f64::from(random.u16(..800)) / 4.0,
            _ => SPECIAL[random.usize(..SPECIAL.len())],
        };
        if random.bool() { magnitude } else { -magnitude }
    };
    (0..SAMPLES).map(|_| argument()).collect()
}

fn assert_agrees(name: &str, operands: &[&[f64]], oracle: impl Fn(usize) -> f64) {
    let mut results = vec![0.0; SAMPLES];
    RealFunction::find(name).unwrap().apply(operands, Format::Double, &mut results);
    for (n, result) in results.into_iter().enumerate() {
        let expected = oracle(n);
        assert!(
            result.to_bits() == expected.to_bits() || (result.is_nan() && expected.is_nan()),
            "{name}{:?} is {expected:e}, not {result:e}",
            operands.iter().map(|operand| operand[n]).collect::<Vec<_>>(),
        );
    }
}

#[test]
fn functions_of_one_operand_are_correctly_rounded() {
    let x = arguments(1);
    macro_rules! check {
        ($($name:ident)*) => { $(assert_agrees(stringify!($name), &[&x], |n| core_math::$name(x[n]));)* };
    }
    check!(acos acosh acospi asin asinh asinpi atan atanh atanpi cbrt cos cosh cospi erf erfc exp);
    check!(lgamma exp2 exp10 expm1 log log1p log2 log10 rsqrt sin sinh sinpi tan tanh tanpi tgamma);
}

#[test]
fn functions_of_two_operands_are_correctly_rounded() {
    let (x, y) = (arguments(2), arguments(3));
    for (name, oracle) in [
        ("atan2", core_math::atan2 as fn(f64, f64) -> f64),
        ("atan2pi", core_math::atan2pi),
        ("hypot", core_math::hypot),
        ("pow", core_math::pow),
    ] {
        assert_agrees(name, &[&x, &y], |n| oracle(x[n], y[n]));
    }
}

#[test]
fn lgamma_is_within_one_ulp_up_to_its_overflow() {
    let x: Vec<_> = (0..SAMPLES).map(|n| 10f64.powf(298.0 + 10.0 * n as f64 / SAMPLES as f64)).collect();
    let mut results = vec![0.0; SAMPLES];
    RealFunction::find("lgamma").unwrap().apply(&[&x], Format::Double, &mut results);
    for (x, result) in x.into_iter().zip(results) {
        assert!(result.to_bits().abs_diff(core_math::lgamma(x).to_bits()) <= 1, "lgamma({x:e}) is not {result:e}");
    }
}
