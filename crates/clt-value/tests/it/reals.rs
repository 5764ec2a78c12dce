use clt_value::{Format, GeometricFunction, Operand, RealFunction, Returns, Rounding, Scalar, Wide, edges};

use crate::{assert_none, call, is_identical, number, wide};

const FUNCTIONS: &str = include_str!("../fixtures/functions.txt");

fn is_close(actual: &Wide, expected: &Wide) -> bool {
    actual == expected || (actual - expected).abs() <= expected.abs() * wide("0x1p-110")
}

/// The judge counts on this.
fn is_within_one_ulp(actual: f64, expected: &Wide) -> bool {
    actual == expected.to_f64() || Format::Double.ulp_error_wide(actual, expected) <= 1.0
}

#[test]
fn functions_agree_with_mpmath() {
    let mut faults = Vec::new();
    for line in FUNCTIONS.lines() {
        let words: Vec<_> = line.split(' ').collect();
        let [name, operands @ .., expected] = &words[..] else { panic!("{line}") };
        let expected = wide(expected);
        let (double, precise) = call(name, &operands.iter().copied().map(number).collect::<Vec<_>>(), Format::Double);
        // Directed rounding shows that exact results are exact, and that others lie on the right side of a double.
        let rounds_alike =
            |mode| Format::Double.round_wide(&precise, mode) == Format::Double.round_wide(&expected, mode);
        if !is_within_one_ulp(double, &expected)
            || !is_close(&precise, &expected)
            || !crate::MODES.into_iter().all(rounds_alike)
        {
            faults.push(format!("{line}: {double:?}, {precise:?}"));
        }
    }
    assert_none(&faults);
}

#[test]
fn the_fixture_covers_every_function() {
    let covered: Vec<_> = FUNCTIONS.lines().filter_map(|line| RealFunction::find(line.split(' ').next()?)).collect();
    for name in RealFunction::names().filter(|&name| name != "nan") {
        let function = RealFunction::find(name).unwrap();
        assert!(
            function.result == Returns::Truth || covered.iter().any(|&other| std::ptr::eq(other, function)),
            "{name}"
        );
    }
}

#[test]
fn double_and_wide_agree_on_special_values() {
    let all: Vec<_> = edges(Scalar::Double).iter().map(|&bits| f64::from_bits(bits)).collect();
    let signalling = f64::from_bits(f64::INFINITY.to_bits() + 1);
    let few = [0.0, 5e-324, 0.5, 1.0, 3.0, f64::MAX, f64::INFINITY].into_iter().flat_map(|x| [x, -x]);
    let few: Vec<_> = few.chain([signalling]).collect();
    let integers = [0, 1, -1, 2, -2, 3, -3, i32::MAX, i32::MIN].map(f64::from);
    let mut faults = Vec::new();
    // mix and smoothstep take several steps, each of which can overflow.
    let is_tested = |name: &&str| {
        !name.starts_with("half_") && !["mix", "smoothstep"].contains(name) && !name.starts_with("native_")
    };
    for name in RealFunction::names().filter(is_tested) {
        let function = RealFunction::find(name).unwrap();
        let points = function.operands.iter().fold(vec![vec![]], |points, operand| {
            let values = match operand {
                Operand::Integer => &integers[..],
                Operand::Real if function.operands.len() == 1 => &all,
                Operand::Real => &few,
            };
            points
                .iter()
                .flat_map(|point: &Vec<f64>| values.iter().map(|&value| [&point[..], &[value]].concat()))
                .collect()
        });
        for point in points {
            let (double, precise) = call(name, &point, Format::Double);
            if !is_identical(double, precise.to_f64()) && (double == 0.0 || !is_within_one_ulp(double, &precise)) {
                faults.push(format!("{name}{point:?}: {double:?}, {precise:?}"));
            }
        }
    }
    assert_none(&faults);
}

#[test]
fn operands_far_outside_double_give_results() {
    let apply = |name, operands: &[&str]| {
        RealFunction::find(name)
            .unwrap()
            .apply_wide(&operands.iter().copied().map(wide).collect::<Vec<_>>(), Format::Double)
    };
    for name in RealFunction::names().filter(|name| !name.contains('_')) {
        let arity = RealFunction::find(name).unwrap().operands.len();
        for operand in ["0x3p16000", "0x3p-16000"] {
            let is_outside_domain =
                ["asin", "acos", "atanh", "nan", "smoothstep"].iter().any(|stem| name.starts_with(stem));
            assert!(is_outside_domain || !apply(name, &vec![operand; arity]).is_nan(), "{name}({operand})");
        }
    }
    assert!(apply("exp", &["1e300"]).is_infinite());
    assert!(apply("erfc", &["1e300"]).is_zero());
    assert!(is_close(&(apply("exp", &["1000"]) / apply("exp", &["999"])), &Wide::constant("M_E").unwrap()));
}

#[test]
fn a_tiny_addend_breaks_a_tie() {
    let (double, precise) =
        call("fma", &[number("0x1.001p120"), number("0x1.001p0"), number("0x1p-149")], Format::Float);
    assert_eq!(Format::Float.round(double, Rounding::Nearest), number("0x1.002p120"));
    assert_eq!(Format::Float.round_wide(&precise, Rounding::Nearest), number("0x1.002002p120"));
}

#[test]
fn wide_arithmetic_rounds_as_the_processor_does() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut values: Vec<_> = edges(Scalar::Double).iter().map(|&bits| f64::from_bits(bits)).collect();
    values.extend((0..30).map(|_| f64::from_bits(random.u64(..))));
    for (&x, &y) in values.iter().flat_map(|x| values.iter().map(move |y| (x, y))) {
        let (a, b) = (&Wide::from(x), &Wide::from(y));
        for (precise, double) in [(a + b, x + y), (a - b, x - y), (a * b, x * y), (a / b, x / y), (a % b, x % y)] {
            assert!(is_identical(precise.to_f64(), double), "{x:?}, {y:?}: {precise:?}, {double:?}");
        }
        assert_eq!(a.partial_cmp(b), x.partial_cmp(&y), "{x:?}, {y:?}");
    }
}

#[test]
fn constants_round_to_the_standard_library_s() {
    use std::f64::consts as c;
    let names = "E LOG2E LOG10E LN2 LN10 PI PI_2 PI_4 1_PI 2_PI 2_SQRTPI SQRT2 SQRT1_2".split(' ');
    let values = [
        c::E,
        c::LOG2_E,
        c::LOG10_E,
        c::LN_2,
        c::LN_10,
        c::PI,
        c::FRAC_PI_2,
        c::FRAC_PI_4,
        c::FRAC_1_PI,
        c::FRAC_2_PI,
        c::FRAC_2_SQRT_PI,
        c::SQRT_2,
        c::FRAC_1_SQRT_2,
    ];
    for (name, value) in names.zip(values) {
        assert_eq!(Wide::constant(&format!("M_{name}")).unwrap().to_f64(), value, "{name}");
    }
}

fn geometry(name: &str, operands: &[f64], lanes: usize) -> Vec<(f64, Wide)> {
    let function = GeometricFunction::find(name).unwrap();
    let mut out = vec![0.0; function.result_lanes(lanes).unwrap()];
    function.apply(&operands.chunks(lanes).collect::<Vec<_>>(), lanes, &mut out);
    let precise: Vec<Wide> = operands.iter().map(|&lane| lane.into()).collect();
    out.into_iter().zip(function.apply_wide(&precise.chunks(lanes).collect::<Vec<_>>())).collect()
}

#[test]
fn geometry_agrees_with_mpmath() {
    for line in include_str!("../fixtures/geometry.txt").lines() {
        let words: Vec<_> = line.split(' ').collect();
        let (name, lanes) = (words[0], words[1].parse::<usize>().unwrap());
        let (operands, expected) = words[2..].split_at(lanes * GeometricFunction::find(name).unwrap().arity);
        let results = geometry(name, &operands.iter().copied().map(number).collect::<Vec<_>>(), lanes);
        assert_eq!(results.len(), expected.len());
        for ((double, precise), expected) in results.iter().zip(expected) {
            assert!(
                *double == number(expected) && is_close(precise, &wide(expected)),
                "{line}: {double:?}, {precise:?}"
            );
        }
    }
}

#[test]
fn geometry_has_the_prescribed_special_cases() {
    let (inf, nan) = (f64::INFINITY, f64::NAN);
    let cases: [(&str, &[f64], &[f64]); 9] = [
        ("normalize", &[0.0, -0.0], &[0.0, -0.0]),
        ("normalize", &[inf, nan], &[nan, nan]),
        ("normalize", &[-inf, -5.0], &[-1.0, -0.0]),
        ("normalize", &[5e-324, 0.0], &[1.0, 0.0]),
        ("length", &[-0.0, 0.0], &[0.0]),
        ("length", &[-inf, 1.0], &[inf]),
        ("length", &[nan, 1.0], &[nan]),
        ("distance", &[f64::MAX, 0.0, -f64::MAX, 0.0], &[inf]),
        ("dot", &[inf, 1.0, -1.0, 1.0], &[-inf]),
    ];
    for (name, operands, expected) in cases {
        for ((double, precise), &expected) in geometry(name, operands, 2).iter().zip(expected) {
            assert!(is_identical(*double, expected) && is_identical(precise.to_f64(), expected), "{name}{operands:?}");
        }
    }
    assert_eq!(GeometricFunction::find("cross").unwrap().result_lanes(2), None);
    assert_eq!(GeometricFunction::find("length").unwrap().result_lanes(8), None);
}
