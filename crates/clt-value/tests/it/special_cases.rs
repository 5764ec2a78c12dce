//! Results that OpenCL C and C99's annex F prescribe.

use clt_value::{Format, RealFunction};

use crate::{assert_none, call, is_identical, number};

/// A function, then cases of operands and the result. In a case, `±` stands for `+` throughout and for `-` throughout.
const CASES: &str = "
    acos: 1 0, 2 nan, inf nan
    acosh: 1 0, 0 nan, inf inf
    acospi: 1 0, -1 1, ±0 0.5, ±2 nan
    asinpi: ±0 ±0, ±1 ±0.5, ±2 nan
    atanh: ±0 ±0, ±1 ±inf, 2 nan
    atanpi: ±0 ±0, ±inf ±0.5
    atan2pi: ±0 -0 ±1, ±0 0 ±0, ±0 -3 ±1, ±0 3 ±0, -3 ±0 -0.5, 3 ±0 0.5, ±3 -inf ±1, ±3 inf ±0, ±inf 3 ±0.5
    atan2pi: ±inf -inf ±0.75, ±inf inf ±0.25
    ceil: -0.5 -0
    rint: -0.5 -0
    round: -0.25 -0, ±0.5 ±1, ±inf ±inf
    trunc: -0.5 -0
    cospi: ±0 1, ±0.5 0, ±1.5 0, ±inf nan, 1e300 1
    sinpi: ±0 ±0, ±1 ±0, ±2 ±0, ±1e300 ±0, ±inf nan
    tanpi: ±0 ±0, ±2 ±0, 1 -0, -1 0, 0.5 inf, 1.5 -inf, -0.5 -inf, -1.5 inf, ±inf nan
    sincos: ±0 ±0
    erf: ±0 ±0, ±inf ±1
    erfc: inf 0, -inf 2
    exp10: -inf 0, inf inf
    expm1: ±0 ±0, -inf -1
    log: ±0 -inf, 1 0, -1 nan
    log1p: ±0 ±0, -1 -inf, -2 nan
    sqrt: ±0 ±0, -1 nan
    rsqrt: ±0 ±inf, inf 0, -1 nan
    hypot: ±inf nan inf, nan ±inf inf, -3 ±0 3
    fdim: 1 nan nan, nan 1 nan, inf inf 0, 1 2 0
    fmax: nan 1 1, 1 nan 1, nan nan nan
    fmin: nan 1 1, 1 nan 1
    maxmag: nan -1 -1, -1 1 1
    minmag: 1 nan 1, 1 -1 -1
    fmod: ±0 nan nan, ±0 1 ±0, 1 0 nan, inf 1 nan, ±3 inf ±3, ±4 2 ±0
    remquo: inf 1 nan, 1 0 nan, ±4 2 ±0, 3 inf 3
    remquo_quotient: ±inf 1 0, 1 0 0, nan 1 0, 1 nan 0, 3 inf 0, ±129 1 ±1
    frexp: ±inf ±inf, nan nan, ±0 ±0
    frexp_exponent: ±inf 0, nan 0, 0 0
    fract: ±0 ±0, ±inf ±0, nan nan, -1 0, -1e-30 0x1.fffffep-1
    fract_floor: ±0 ±0, ±inf ±inf, nan nan
    modf: ±inf ±0, ±3 ±0, nan nan
    modf_whole: ±inf ±inf, ±0.5 ±0
    ilogb: ±inf 2147483647
    logb: ±0 -inf, ±inf inf
    lgamma_r: 1 0, 2 0, ±0 inf, -3 inf, ±inf inf
    lgamma_sign: ±0 0, -3 0, -0.5 -1, -1.5 1, inf 1
    tgamma: ±0 ±inf, -3 nan, -inf nan, inf inf
    nan: 5 nan
    nextafter: -0 1 0x1p-149, 0 -1 -0x1p-149, ±0x1p-149 0 ±0, ±inf 0 ±0x1.fffffep127, 0x1.fffffep127 inf inf
    nextafter: 0 -0 -0, 1 0 0x1.fffffep-1, 1 nan nan
    pow: ±0 -inf inf, ±0 -3 ±inf, ±0 -2 inf, ±0 3 ±0, -1 ±inf 1, 1 nan 1, nan ±0 1, -2 0.5 nan, -inf 3 -inf
    pow: -inf -3 -0, -inf 0.5 inf, 0.5 inf 0, -2 inf inf
    pown: nan 0 1, inf 0 1, 0 0 1, ±0 -3 ±inf, ±0 -2 inf, ±0 2 0, ±0 3 ±0
    powr: 3 ±0 1, ±0 -3 inf, ±0 -inf inf, ±0 3 0, 1 3 1, -1 2 nan, ±0 ±0 nan, inf ±0 nan, 1 ±inf nan, 1 nan nan, nan 0 nan
    rootn: ±0 -3 ±inf, ±0 -2 inf, ±0 2 0, ±0 3 ±0, -4 2 nan, 4 0 nan, ±8 3 ±2, ±inf -3 ±0
    sign: ±0 ±0, ±inf ±1, nan 0
    clamp: nan 1 2 1
    step: 1 nan 1, 1 1 1
    degrees: ±0 ±0, ±inf ±inf
    radians: ±0 ±0, ±inf ±inf
    isequal: 0 -0 1, nan nan 0, 1 2 0
    isnotequal: 0 -0 0, nan nan 1, 1 2 1
    isgreater: 2 1 1, 1 1 0, nan 1 0
    isgreaterequal: 1 1 1, 1 2 0, nan 1 0
    isless: 1 2 1, 1 1 0, nan 1 0
    islessequal: 1 1 1, 2 1 0, nan 1 0
    islessgreater: 1 2 1, 2 1 1, 1 1 0, nan 1 0
    isordered: 1 inf 1, 1 nan 0
    isunordered: 1 inf 0, nan 1 1
    isfinite: 1 1, ±inf 0, nan 0
    isinf: 1 0, ±inf 1, nan 0
    isnan: inf 0, nan 1
    isnormal: ±0x1p-126 1, 0x1p-127 0, 0 0, inf 0, nan 0
    signbit: -0 1, 0 0, -nan 1, nan 0";

#[test]
fn prescribed_results_hold_in_double_and_wide() {
    let mut faults = Vec::new();
    for (name, cases) in CASES.trim().lines().map(|line| line.trim().split_once(": ").unwrap()) {
        for case in cases.split(", ").flat_map(|case| ["+", "-"].map(|sign| case.replace('±', sign))) {
            let mut operands: Vec<_> = case.split(' ').map(number).collect();
            let expected = operands.pop().unwrap();
            let (double, precise) = call(name, &operands, Format::Float);
            if !is_identical(double, expected) || !is_identical(precise.to_f64(), expected) {
                faults.push(format!("{name} {case}: {double:?}, {precise:?}"));
            }
        }
    }
    assert_none(&faults);
}

#[test]
fn undefined_operands_are_told() {
    let is_undefined = |name, operands: &[f64]| RealFunction::find(name).unwrap().undefined(operands).is_some();
    assert!(is_undefined("clamp", &[0.0, 2.0, 1.0]) && !is_undefined("clamp", &[0.0, 1.0, 1.0]));
    assert!(is_undefined("smoothstep", &[1.0, 1.0, 0.0]) && !is_undefined("smoothstep", &[1.0, 2.0, 0.0]));
    assert!(is_undefined("ilogb", &[0.0]) && !is_undefined("ilogb", &[f64::INFINITY]));
}

#[test]
fn only_three_functions_need_the_format() {
    let names: Vec<_> = RealFunction::names().filter(|name| RealFunction::find(name).unwrap().needs_format).collect();
    assert_eq!(names, ["fract", "nextafter", "isnormal"]);
}
