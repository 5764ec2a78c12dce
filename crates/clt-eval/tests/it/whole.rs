//! `l2` and `outliers`.

use clt_eval::{Flush, Shape, Target};
use clt_syntax::parse;
use clt_value::Type;

use crate::support::{World, refusal, text};

#[test]
fn a_norm_is_relative_to_the_expected_data() {
    let world = World::with(&["y: float[100] = if(i == 0, 1.5, 1)", "z: float2[2] = 3, 0, 0.5, 4", "n: int[2] = 3, 5"]);
    world.judges(
        &["y: 1 within 0.05 l2", "y[1..9]: 1 within 0 l2", "y[0..4]: 1 within 0.25 l2", "z: 3, 0, 0, 4 within 0.1 l2"],
        &["y: 1 within 0.04999 l2", "y[0..4]: 1 within 0.249 l2", "z: 3, 0, 0, 4 within 0.099 l2"],
    );
    world.judges(&["n: 3, 4 within 0.2 l2"], &["n: 3, 4 within 0.19 l2"]);
    assert_eq!(world.compare("y: 1 within 0.1 l2").unwrap().largest_share, Some(0.5));
    let found = world.mismatch("y: 1 within 0.01 l2").unwrap();
    let norm = found.norm.unwrap();
    assert_eq!((norm.ratio, norm.limit, norm.even_share, found.differing), (Some(0.05), 0.01, 0.01, 1));
    assert!(world.warnings.borrow().is_empty());
}

#[test]
fn a_norm_neither_overflows_nor_underflows() {
    for scale in ["0x1p1020", "0x1p447", "0x1p-450", "0x1p-1070"] {
        let entry = |limit| format!("y: {scale} * (3 + i) within {limit} l2");
        World::with(&[&format!("y: double[2] = {scale} * (3 + 2 * i)")]).judges(&[&entry(0.2)], &[&entry(0.19)]);
    }
    World::with(&["y: double[2] = 0, 1e-320", "n: ulong[1] = (1 << 63) + 1"]).judges(
        &["y[0]: 0 within 0.1 l2", "n: 0x1p63 within 1e-18 l2"],
        &["y: 0 within 0.1 l2", "n: 0x1p63 within 1e-20 l2", "n: 1 << 63 within 1e-20 l2"],
    );
}

#[test]
fn nothing_hides_an_error_from_a_norm() {
    let world = World::with(&["y: float[5] = 1, nan, poison, inf, 2"]);
    world.judges(
        &["y: 1, _, _, inf, one_of(7, 2.01) within 0.01 l2"],
        &[
            "y[0..2]: 1, nan within 0.5 l2",
            "y[0..2]: 1 within inf l2",
            "y[2..3]: 1e36 within 0.9 l2",
            "y: 1, _, poison, _, 2 within 0.1 l2",
            "y: 1, _, _, inf, 3 within 0.1 l2",
            "y: 1, _, _, 1e38, 2 within 0.1 l2",
            "y: inf, _, _, _, 2 within 0.1 l2",
            "y: 1, _, _, _, one_of(7, 3) within 0.1 l2",
        ],
    );
    let found = world.mismatch("y[2..3]: 1e36 within 0.9 l2").unwrap();
    assert_eq!((found.never_written, found.norm.unwrap().ratio), (1, None));
}

#[test]
fn a_byte_that_looks_like_poison_counts_only_if_it_is_the_furthest_off() {
    World::with(&["y: uchar[250] = i + 1", "hole: uchar[250] = if(i == 120, poison, i + 1)"])
        .judges(&["y: i within 0.01 l2", "y: i + 1 within 0 l2"], &["hole: i within 0.1 l2"]);
}

#[test]
fn a_norm_is_measured_from_the_true_values() {
    let mut world = World::with(&["x: double[2] = 0x1p-80", "zero: float[2] = 0", "tiny: float[2] = 0x1p-140"]);
    let flushed = ["zero: tiny[i] within 0.1 l2", "zero: tiny[i] * 0x1p100 within 0.1 l2"];
    world.judges(&["x: (1 + x[i]) - 1 within 1e-9 l2"], &["zero: (1 + x[i]) - 1 within 0.5 l2"]);
    assert!(refusal(world.compare("x: (1 + 1e-100 * x[i]) * 1e100 - 1e100 within 0.1 l2")).contains("precisely"));
    world.judges(&[], &flushed);
    world.flush = Flush { float: true, ..Flush::default() };
    world.judges(&flushed, &["zero: tiny[i] + 1 within 0.1 l2"]);

    let world = World::with(&["y: float[2] = 0.1"]);
    world.judges(&["y: 0.1 within 1e-7 l2", "y: 0.1f within 0 l2"], &["y: 0.1 within 1e-9 l2"]);
    assert!(world.warnings.borrow()[0].starts_with("rounding to the element's type"));
}

#[test]
fn outliers_are_counted_in_elements() {
    let mut world = World::with(&["y: float[1000] = if(i % 5 == 0, 9, 1)", "v: int2[4] = if(i == 1, 7, 0)"]);
    for threads in [1, 3] {
        world.threads = Some(threads);
        world.judges(
            &["y: 1 outliers 200", "y: 1.05 within 0.1 abs outliers 1000 / 5", "v: 0 outliers 1"],
            &["y: 1 outliers 199", "y: 1.05 within 0.01 abs outliers 999", "v: 0 outliers 0"],
        );
    }
    let found = world.mismatch("y: 1 outliers 3").unwrap();
    assert_eq!((found.differing, found.outliers), (200, Some(3)));
    assert_eq!(world.compare("y: 1 within 1 ulp outliers 400").unwrap().largest_share, Some(0.5));
}

#[test]
fn many_outliers_do_not_cost_the_rest_their_wide_reference() {
    let entry = "y: (1 + x[i]) - 1 within 1 ulp outliers 100";
    let world = |rest| World::with(&["x: double[200] = 0x1p-80", &format!("y: double[200] = if(i < 100, 5, {rest})")]);
    world("x[i]").judges(&[entry], &[]);
    world("0").judges(&[], &[entry]);
}

#[test]
fn what_was_never_written_is_no_outlier() {
    let world = World::with(&[
        "y: int[40] = if(i == 39, poison, i < 20)",
        "v: float2[3] = 0, 0, 0, poison, 0, 0",
        "bytes: uchar[3] = 0, 123, 0",
        "pixels: uchar2[3] = 0, 123, 0, 0, 123, 123",
    ]);
    world.judges(
        &["pixels[0..2]: 0 outliers 1", "bytes: 1, 122, 9 within 1 abs outliers 1"],
        &["v: 0 outliers 2", "bytes: 0 outliers 2", "pixels: 0 outliers 2"],
    );
    assert!(world.mismatch("y: 0 outliers 30").unwrap().window.last().unwrap().never_written);
}

#[test]
fn limits_that_mean_nothing_are_mistakes() {
    let mut world = World::with(&["y: float2[4] = 1", "Pair: struct { int a, b; }", "p: Pair[1] = Pair(0, 0)"]);
    for (entry, says) in [
        ("y: 1 outliers -1", "cannot be -1"),
        ("y: 1 outliers 4", "lets all of 4 elements"),
        ("y[0..2]: 1 outliers 2", "lets all of 2 elements"),
        ("y: 1 outliers 0.5", "an integer"),
        ("y: 1 outliers i", "the same for every element"),
        ("y: 1 outliers later", "cannot be evaluated"),
        ("y: 1 within -1 l2", "accepts nothing"),
        ("y: 1 within nan l2", "accepts nothing"),
        ("y: 1 within i l2", "one number"),
        ("y: 1 within float2(1, 2) l2", "one number"),
        ("y: later within 0.1 l2", "cannot be evaluated"),
        ("p: one_of(Pair(0, 0), Pair(1, 1)) within 0.1 l2", "between structs"),
    ] {
        assert!(refusal(world.compare(entry)).contains(says), "{entry}");
    }
    world.warnings.get_mut().clear();
    world.judges(&["y: 2 within 1 l2", "p: Pair(1, _) within 2 l2"], &[]);
    assert_eq!(*world.warnings.borrow(), ["this `l2` tolerance accepts an array of zeros"; 2]);
}

#[test]
fn an_export_is_offered_no_more_than_the_judge_accepts() {
    let (world, shape) = (World::with(&[]), Shape { element: Type::parse("float"), dimensions: vec![Some(3)] });
    let target = Target { name: "y", shape: &shape, window: None, key: 0, picture: false };
    let read = |source| parse::expected(&text(source)).unwrap();
    let allowed = |source| world.evaluator().allowed(&read(source), &target, Flush::default()).unwrap();
    let reference = |source| world.evaluator().norm_reference(&read(source), &target).unwrap();
    assert!(allowed("1 within 0.1 l2").is_none());
    let (lenient, strict) = (allowed("i outliers 2").unwrap(), allowed("i").unwrap());
    assert_eq!((lenient.outliers, lenient.alternatives), (2, strict.alternatives));
    let found = reference("0.1, _, (1 + 0x1p-80) - 1 within 1e-6 l2").unwrap();
    assert_eq!(found.values, [Some(0.1), None, Some(2f64.powi(-80))]);
    assert!((0.999e-6..1e-6).contains(&found.limit));
    assert_eq!(["one_of(1, 2) within 0.1 l2", "1", "0.1 within 1e-17 l2"].map(reference), [None, None, None]);
}
