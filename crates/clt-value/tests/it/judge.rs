use clt_value::Verdict::{Doubtful, Fail, Pass};
use clt_value::{Format, Judge, Tolerance, Verdict, Wide, edges};

use crate::{FORMATS, call, number, wide};

const FLOAT: Judge = Judge { format: Format::Float, may_flush: false, exact_reference: false };
const DOUBLE: Judge = Judge { format: Format::Double, ..FLOAT };

fn ulp(ulp: f64) -> Option<Tolerance> {
    Some(Tolerance { ulp, ..Tolerance::default() })
}

/// Checks the verdict in double, and whether the wide one is a pass.
#[track_caller]
fn check(judge: Judge, actual: &str, expected: &str, tolerance: Option<Tolerance>, verdicts: (Verdict, bool)) {
    let actual = number(actual);
    assert_eq!(
        (judge.judge(actual, number(expected), tolerance), judge.judge_wide(actual, &wide(expected), tolerance)),
        verdicts
    );
}

#[test]
fn without_a_tolerance_bits_must_match() {
    check(FLOAT, "0x1.99999ap-4", "0.1", None, (Pass, true));
    check(FLOAT, "0x1.999998p-4", "0.1", None, (Fail, false));
    check(FLOAT, "0", "-0", None, (Fail, false));
    check(FLOAT, "-0", "-1e-60", None, (Pass, true));
    check(FLOAT, "-nan", "nan", None, (Pass, true));
    check(FLOAT, "1", "nan", None, (Fail, false));
    check(FLOAT, "inf", "1e39", None, (Pass, true));
}

#[test]
fn a_midpoint_is_doubtful_unless_the_reference_is_exact() {
    check(FLOAT, "1", "0x1.00000100000000000001", None, (Doubtful, false));
    check(FLOAT, "0x1.000002", "0x1.00000100000000000001", None, (Doubtful, true));
    let exact = Judge { exact_reference: true, ..FLOAT };
    check(exact, "1", "0x1.000001", None, (Pass, true));
    check(exact, "0x1.000002", "0x1.000001", None, (Fail, false));
}

#[test]
fn error_is_measured_from_the_unrounded_value() {
    check(FLOAT, "0x1.800004", "0x1.8000008", ulp(1.8), (Pass, true));
    check(FLOAT, "0x1.800004", "0x1.8000008", ulp(1.7), (Fail, false));
    check(FLOAT, "0x1.800004", "0x1.8000008", ulp(1.75), (Doubtful, true));
    check(FLOAT, "0x1.8", "0x1.8000008", ulp(0.0), (Pass, true));
    check(FLOAT, "-0", "0", ulp(0.0), (Pass, true));
    assert_eq!(Format::Float.ulp_error(number("0x1.800004"), number("0x1.8000008")), 1.75);
}

#[test]
fn any_one_tolerance_is_enough() {
    let (abs, rel) = (Tolerance { abs: 0.3, ..Tolerance::default() }, Tolerance { rel: 0.03, ulp: 1.0, abs: f64::NAN });
    check(FLOAT, "10.25", "10", Some(abs), (Pass, true));
    check(FLOAT, "10.5", "10", Some(abs), (Fail, false));
    check(FLOAT, "-10.25", "-10", Some(rel), (Pass, true));
    check(FLOAT, "-10.5", "-10", Some(rel), (Fail, false));
}

#[test]
fn no_tolerance_covers_infinity_or_nan() {
    let any = Some(Tolerance { ulp: f64::INFINITY, abs: f64::INFINITY, rel: f64::INFINITY });
    for (actual, expected) in [("nan", "1"), ("1", "nan"), ("0x1.fffffep127", "inf"), ("-inf", "inf"), ("inf", "1")] {
        check(FLOAT, actual, expected, any, (Fail, false));
    }
    check(FLOAT, "inf", "0x1p128", ulp(1.0), (Pass, true));
    check(FLOAT, "0x1.fffffep127", "0x1p128", ulp(2.0), (Pass, true));
}

#[test]
fn the_ulp_doubles_just_above_a_power_of_two() {
    let (double, precise) = call("exp", &[1e-100], Format::Float);
    let actual = number("0x1.000004");
    assert_eq!(FLOAT.judge(actual, double, ulp(3.0)), Doubtful);
    assert!(FLOAT.judge_wide(actual, &precise, ulp(3.0)));
    assert!(!FLOAT.judge_wide(actual, &wide("1"), ulp(3.0)));
}

#[test]
fn doubles_near_the_edge_or_out_of_range_are_doubtful() {
    check(DOUBLE, "0x1.8000000000002", "0x1.80000000000004", ulp(4.0), (Pass, true));
    check(DOUBLE, "0x1.8000000000004", "0x1.80000000000004", ulp(4.0), (Doubtful, true));
    check(DOUBLE, "0x1.8000000000004", "0x1.7ffffffffffffc", ulp(4.0), (Doubtful, false));
    check(DOUBLE, "0x1.fffffffffffffp1023", "0x1p1024", ulp(4.0), (Doubtful, true));
    check(DOUBLE, "1.6", "1.5", ulp(4.0), (Fail, false));
    assert_eq!(DOUBLE.judge(f64::INFINITY, f64::INFINITY, ulp(4.0)), Doubtful);
}

#[test]
fn subnormal_results_may_be_flushed_only_if_allowed() {
    let flushing = Judge { may_flush: true, ..FLOAT };
    check(FLOAT, "0", "0x1p-130", None, (Fail, false));
    check(flushing, "-0", "0x1p-130", None, (Pass, true));
    check(flushing, "0", "0x1p-126", None, (Doubtful, false));
    check(flushing, "0", "0x1.000002p-126", ulp(2.0), (Pass, true));
    check(flushing, "0", "0x1p-125", ulp(2.0), (Fail, false));
    check(flushing, "0x1p-131", "0x1p-130", None, (Fail, false));
}

#[test]
fn a_verdict_in_double_never_contradicts_the_wide_one() {
    let mut random = fastrand::Rng::with_seed(4);
    for (format, may_flush) in FORMATS.into_iter().flat_map(|format| [(format, false), (format, true)]) {
        let judge = Judge { format, may_flush, exact_reference: false };
        for tolerance in [None, ulp(0.5), ulp(1.0), ulp(2.5)] {
            for &bits in edges(format.scalar()).iter().cycle().take(1000) {
                let centre = format.decode(bits);
                let quarters = f64::from(random.i32(-6..=6)) / 4.0 + f64::from(random.i32(-1..=1)) * 1e-12;
                let expected = Wide::from(format.ulp(centre)).mul_add(&quarters.into(), &centre.into());
                let actual = format.decode(bits.wrapping_add_signed(random.i64(-3..=3)));
                let verdict = judge.judge(actual, expected.to_f64(), tolerance);
                let passes = judge.judge_wide(actual, &expected, tolerance);
                let mut suspects = Vec::new();
                judge.screen(
                    &[actual],
                    &[expected.to_f64()],
                    tolerance.as_ref().map(std::slice::from_ref),
                    &mut suspects,
                );
                assert!(passes || suspects == [0], "{judge:?} {actual:?} {expected:?} {tolerance:?}");
                assert!(
                    verdict == Doubtful || (verdict == Pass) == passes,
                    "{judge:?} {actual:?} {expected:?} {tolerance:?}"
                );
            }
        }
    }
}

#[test]
fn screening_finds_a_change_of_one_bit_anywhere() {
    for format in FORMATS {
        let expected: Vec<_> = (0..1000).map(f64::from).collect();
        let mut actual = expected.clone();
        let changed = [0, 255, 256, 999];
        for index in changed {
            actual[index] = format.decode(format.encode(actual[index]) ^ 1);
        }
        let suspects = |tolerances: Option<&[Tolerance]>| {
            let mut suspects = Vec::new();
            Judge { format, ..FLOAT }.screen(&actual, &expected, tolerances, &mut suspects);
            suspects
        };
        let mut each = vec![ulp(8.0).unwrap(); 1000];
        assert_eq!(suspects(None), changed);
        assert_eq!(suspects(Some(&[ulp(0.5).unwrap()])), changed);
        assert!(suspects(Some(&each[..1])).is_empty());
        each[256] = Tolerance::default();
        assert_eq!(suspects(Some(&each)), [256]);
    }
}
