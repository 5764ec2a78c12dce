//! A result that errs as arithmetic in double does must fail, and the true one must pass.

use clt_eval::Flush;

use crate::support::{World, expr, refusal};

/// Data is computed step by step in double, as a naive kernel would compute it.
#[track_caller]
fn tells_apart(memory: &[&str], ty: &str, formula: &str, truth: &str, tolerance: &str) {
    let (naive, right) = (format!("naive: {ty}[2] = {formula}"), format!("right: {ty}[2] = {truth}"));
    let world = World::with(&[memory, &[&naive, &right]].concat());
    world.judges(&[&format!("right: {formula} {tolerance}")], &[&format!("naive: {formula} {tolerance}")]);
}

#[test]
fn a_reference_that_errs_as_the_kernel_does_is_no_match() {
    for (x, ty, formula, truth, tolerance) in [
        ("800", "float", "log(1 + exp(x[i]))", "800", "within 4 ulp"),
        ("800", "float", "log(1 + exp(x[i]))", "800", ""),
        ("800", "float", "exp(x[i]) / (1 + exp(x[i]))", "1", "within 1e-3 abs"),
        ("-800", "float", "log(exp(x[i]))", "-800", "within 1e-3 rel"),
        ("1e-10", "double", "exp(x[i]) - 1", "expm1(x[i])", "within 3 ulp"),
        ("1e-10", "double", "exp(1e-10) - 1", "expm1(1e-10)", "within 3 ulp"),
        ("1e-9", "float", "1 - cos(x[i])", "x[i] * x[i] / 2", "within 8 ulp"),
        ("1e-20", "float", "(1 + x[i]) - 1", "x[i]", ""),
        ("1e-200", "double", "x[i] * x[i] / x[i]", "x[i]", "within 1 ulp"),
        ("1e308", "double", "2 * x[i] / 4", "x[i] / 2", ""),
        ("1e200", "double", "sqrt(x[i] * x[i])", "x[i]", "within 2 ulp"),
        ("0x1p27 + 1", "float", "cospi(x[i] * x[i])", "-1", "within 0.01 abs"),
        ("0x1p27 + 1", "float", "fmod(x[i] * x[i], 2)", "1", "within 0.01 abs"),
        ("1e17", "float", "sinpi(x[i] + 1e-5)", "sinpi(1e-5)", "within 1e-6 abs"),
        ("1e-20", "float", "if(1 + x[i] > 1, 5, 7)", "5", ""),
        ("1e-20", "float", "if(1 + 1e-20 > 1, 5, 7)", "5", ""),
        ("1e-100", "float", "floor(1 - x[i])", "0", ""),
        ("1e-20", "int", "int(1 - x[i])", "0", ""),
        ("1e-20", "int", "isgreater(1 + x[i], 1)", "1", ""),
        ("1e-20", "uint", "as_uint(float(1 + 1e-20 - 1))", "as_uint(1e-20f)", ""),
        ("0x1p60", "long", "x[i] + 100", "(1 << 60) + 100", "within 1 abs"),
        ("0x1p60", "long", "x[i] + 100", "(1 << 60) + 100", ""),
        ("1e20", "float", "mix(x[i], 1, 1)", "1", "within 1e-3 abs"),
        ("1e200", "double", "dot(double2(x[i], x[i]), double2(x[i], -x[i]))", "0", "within 1 abs"),
        ("1e-20", "float", "max((1 + x[n]) - 1 for n in 0..2)", "x[0]", "within 1 ulp"),
        ("1e-20", "float", "(1 + x[i]) - 1", "x[i]", "unordered"),
        ("1e-20", "float", "sorted((1 + v) - 1 for v in x)", "x[i]", ""),
    ] {
        tells_apart(&[&format!("x: double[2] = {x}")], ty, formula, truth, tolerance);
    }
}

#[test]
fn long_sums_are_right() {
    let memory = ["x: double[20000] = 0.1", "c: double[4] = 1e30, 1, -1e30, 1"];
    tells_apart(&memory, "double", "sum(x)", "2000", "within 2 ulp");
    tells_apart(&memory, "double", "scan(x)[19999]", "2000", "within 2 ulp");
    tells_apart(&memory, "double", "sum(x[n] * (i + 3) for n in 0..20000)", "2000 * (i + 3)", "within 2 ulp");
    tells_apart(&memory, "float", "sum(c)", "2", "");
    tells_apart(&memory, "float", "sum(c[n] * (i + 1) for n in 0..4)", "2 * (i + 1)", "");
}

#[test]
fn ties_and_harmless_overflows_have_verdicts() {
    let world = World::with(&[
        "x: float[300] = i",
        "n: int[300] = i",
        "even: int[300] = rint(i / 2.0)",
        "next: float[300] = nextafter(x[i], 999)",
        "far: float[4] = -1e30, 1e30, -800, 800",
        "step: float[4] = 0, 1, 0, 1",
    ]);
    world.judges(
        &[
            "n: int(x[i] / 255.0 * 255)",
            "even: convert_int_rte(x[i] / 255.0 / 2 * 255)",
            "x: sqrt(x[i]) * sqrt(x[i])",
            "x: floor(x[i] / 7 * 7)",
            "x: if(x[i] / 3 == x[i] / 3, x[i], -1)",
            "x[0]: sqrt(2.0) * sqrt(2.0) - 2",
            "next[129..256]: x[i] / 3 * 3 within 1 ulp",
            "step: 1 / (1 + exp(-far[i]))",
            "step: (tanh(exp(far[i]) * 99) + 0) within 1 ulp",
        ],
        &["next[129..256]: x[i] / 3 * 3 within 0.99 ulp", "step: 1 / (1 + exp(far[i]))"],
    );
}

#[test]
fn ties_inside_ties_do_not_multiply_the_work() {
    let nested = (0..24).fold("n[i]".to_owned(), |inner, _| format!("int({inner} / 3.0 * 3)"));
    let judge = move || World::with(&["n: int[2] = 1, 5"]).judges(&[&format!("n: {nested}")], &[]);
    std::thread::Builder::new().stack_size(16 << 20).spawn(judge).unwrap().join().unwrap();
}

#[test]
fn a_product_with_a_decimal_literal_decides_as_it_does_in_data() {
    let world = World::with(&["x: double[2] = 10, 0.7", "n: int[1] = int(10 * 0.7)", "p: int[9] = 1 << i"]);
    world.judges(
        &["n: 7", "n: int(10 * 0.7)", "n: floor(x[i] * 0.7)", "n: 7 * (x[i] * 0.7 >= 7)", "p: int(pow(2, i))"],
        &["n: int(10 * x[1])", "n: floor(x[i] * x[1])"],
    );
}

#[test]
fn a_real_that_no_integer_of_the_type_comes_near_is_a_mistake() {
    let world = World::with(&["y: uchar[1] = 255"]);
    world.judges(&["y: 255.5 + i within 1 abs"], &["y: 250.5 + i within 1 abs", "y: -0.5 + i within 1 abs"]);
    for entry in ["y: 300.5 + i within 1 abs", "y: sqrt(i - 1) within 1 abs"] {
        assert!(refusal(world.compare(entry)).contains("does not fit"), "{entry}");
    }
}

#[test]
fn what_no_precision_settles_is_a_mistake() {
    let world = World::with(&["x: double[2] = 1e-100, 1e6", "y: double[2] = 0, inf", "z: double[2] = x"]);
    for entry in [
        "y[0]: (1 + x[i]) - 1 within 2 ulp",
        "z[0]: (1 + x[i]) - 1 within 2 ulp",
        "y[0]: (1.0 / 3 + x[i]) - 1.0 / 3",
        "y[1]: log(1 + exp(x[i])) within 2 ulp",
        "z[1]: log(1 + exp(x[i])) within 2 ulp",
        "y[0]: if((1 + x[i]) - 1 > x[i] / 2, 1, 0)",
    ] {
        assert!(refusal(world.compare(entry)).contains("precisely enough"), "{entry}");
    }
    // Another option may pass, a looser tolerance may decide, and one sure failure is enough.
    world.judges(
        &["y[0]: one_of((1 + x[i]) - 1, 0)", "y[0]: (1 + x[i]) - 1 within 1e-30 abs"],
        &["y: (1 + x[i]) - 1 within 2 ulp"],
    );
}

#[test]
fn a_let_keeps_its_value_but_no_verdict_rests_on_a_spoiled_one() {
    let mut world = World::with(&[]);
    for (name, source) in [("lost", "exp(1e-10) - 1"), ("typed", "double(exp(1e-10) - 1)"), ("fine", "0.1 * 3 + 1")] {
        let value = world.value(source).unwrap();
        world.names.insert(name.into(), value);
    }
    world.declare("y: double[2] = lost, fine").unwrap();
    world.shows(&[("y[0]", "1.000000082740371e-10")]);
    world.judges(&["y: typed, fine", "y[0]: lost within 1e-5 rel"], &["y[1]: lost"]);
    assert!(refusal(world.compare("y[0]: lost within 3 ulp")).contains("precisely enough"));
}

#[test]
fn conditions_compare_true_values_rounded_to_double() {
    let world = World::with(&["x: double[2] = 1e-10", "y: double[3] = exp(x[0]) - 1, expm1(x[0]), 0.1 * 3"]);
    for (source, holds) in [
        ("y[0] == exp(x[0]) - 1", false),
        ("y[1] == exp(x[0]) - 1", true),
        ("all(fabs(y[0] - (exp(v) - 1)) < 1e-20 for v in x)", false),
        ("all(fabs(y[1] - (exp(v) - 1)) < 1e-20 for v in x)", true),
        ("y[2] == 0.1 * 3 && y[2] <= 0.1 * 3 * 1", true),
        ("log(1 + exp(800)) < 801", true),
        ("isinf(DBL_MAX * 2) && isinf(exp(800) * 2) && !isinf(log(exp(800)))", true),
    ] {
        assert_eq!(world.evaluator().condition(&expr(source)).unwrap(), Some(holds), "{source}");
    }
}

#[test]
fn a_mismatch_shows_the_true_value_and_says_when_steps_explain_it() {
    let world = World::with(&["x: double[1] = 1e-20", "y: double[1] = 0"]);
    assert_eq!(world.mismatch("y: 1 + x[i] - 1").unwrap().window[0].expected, "1e-20");
    assert!(world.warnings.take()[0].contains("each step"));
    world.judges(&["y: double(1 + x[i]) - 1"], &[]);
}

#[test]
fn a_tolerance_that_overflows_on_the_way_accepts_no_more() {
    let world = World::with(&["x: float[1] = 800", "y: float[1] = 900"]);
    world.judges(&["y: 800 within log(exp(x[i])) abs"], &["y: 800 within 1e-3 * log(exp(x[i])) abs"]);
    assert!(world.warnings.take().is_empty());
    world.judges(&["y: 800 within 1.0 / 0 abs"], &[]);
    assert!(world.warnings.take()[0].contains("infinite"));
}

#[test]
fn formulas_of_several_steps_may_be_flushed() {
    let mut world = World::with(&["x: float[1] = 0x1p-140", "y: float[1] = 0"]);
    let flushed = ["y: x[i] / 3 * 0x1p100 within 2 ulp", "y: sum(x) * 0x1p100", "y: sqrt(2.0) * 1e-42 * 3"];
    world.judges(&[], &flushed);
    world.flush = Flush { float: true, ..Flush::default() };
    world.judges(&flushed, &["y: x[i] / 3 + 1e-30"]);
}

#[test]
fn an_overflow_inside_the_ulp_bound_passes() {
    for (ty, next) in [("half", "0x1p16"), ("float", "0x1p128"), ("double", "")] {
        let (x, y) = (format!("x: {ty}[2] = {ty}.max, nextafter({ty}.min, 0)"), format!("y: {ty}[2] = inf, -inf"));
        let world = World::with(&[&x, &y]);
        world.judges(
            &["y[0]: x[i] within 1 ulp", "y: x[i] within 2 ulp", "y: x[i] / 3 * 3 within 2 ulp"],
            &["y[0]: x[i]", "y[0]: x[i] within 0.9 ulp", "y: x[i] within 1.9 ulp", "y: -x[i] within 9 ulp"],
        );
        world.judges(&[], &["y: x[i] within 0.5 rel", "y: x[i] within 1e300 abs"]);
        if !next.is_empty() {
            world.judges(&[&format!("y[0]: {next} + 0 * i within 0 ulp")], &[]);
        }
    }
}

#[test]
fn the_share_of_the_tolerance_is_measured() {
    let world = World::with(&["y: float[2] = 0x1p-12, 1.5 + 0x1p-22", "n: int[2] = 10, 21"]);
    for (entry, share, is_in_ulp) in [
        ("y: 0, 1.5 within 0x1p-10 abs", Some(0.25), false),
        ("y[1]: 1.5 within 4 ulp", Some(0.5), true),
        ("y[1]: 1.5 within 4 ulp or 0x1p-19 abs", Some(0.125), false),
        ("y[1]: 1.5 within 1 ulp", Some(2.0), true),
        ("y[1]: 1.5 + 0x1p-22 + 0x1p-25 within 0.1 ulp", Some(1.0), true),
        ("n: 10, 20 within 4 abs", Some(0.25), false),
        ("y[0]: 0x1p-12", None, true),
    ] {
        let comparison = world.compare(entry).unwrap();
        assert_eq!((comparison.largest_share, comparison.is_in_ulp), (share, is_in_ulp), "{entry}");
    }
}
