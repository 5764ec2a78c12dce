use clt_eval::{Flush, Shape, Stop, Target};
use clt_syntax::parse;
use clt_value::Type;

use crate::support::{World, refusal, text};

#[test]
fn without_a_tolerance_bits_must_match() {
    World::with(&["y: float[4] = 0.0, 0.1, as_float(0xffc00001), inf", "u: ulong[1] = 1 << 63"]).judges(
        &["y: 0.0, 0.1, nan, inf", "y[3]: 1e30 * 1e30", "u: 1 << 63", "u: 0x1p63"],
        &["y[0]: -0.0", "y[1]: nextafter(0.1f, 1)", "y[2]: 1", "y[1]: nan", "y[3]: FLT_MAX", "u: (1 << 63) + 1"],
    );
}

#[test]
fn tolerances_measure_from_the_unrounded_value() {
    let world = World::with(&["y: float[4] = as_float(as_uint(1.5f) + 5), -0.0, nan, inf", "n: int[2] = 10, 20"]);
    world.judges(
        &[
            "y[0]: 1.5 within 5 ulp",
            "y[0]: 1.5 + 0x1p-24 within 4.5 ulp",
            "y[0]: 1.5 within 1 ulp or 1e-6 abs",
            "y[0]: 1.5 within 4e-7 rel",
            "y[1]: 0.0 within 0 ulp",
            "y[2]: nan within nan * i abs",
            "y[3]: 1e30 * 1e30 within 0 ulp",
            "n: 11, 18 within (i + 1) abs",
            "n: 10.5, 19.5 within 0.5 abs",
        ],
        &[
            "y[0]: 1.5 within 4.99 ulp",
            "y[0]: 1.5 + 0x1p-24 within 4.4 ulp",
            "y[0]: 1.5 within 3e-7 rel or 5e-7 abs",
            "y[0]: nan within inf abs",
            "y[0]: inf within inf abs",
            "y[2]: 1 within inf abs",
            "n: 11, 18 within 1 abs",
            "n: 11, 20 within 5 ulp",
        ],
    );
    assert_eq!(world.compare("y[0]: 1.5 within 6 ulp").unwrap().largest_ulp, Some(5.0));
    for entry in ["y[0]: 1.5 within nan ulp", "y[1]: 0 within -1 abs", "n: 10, 20 within (0 - i) abs"] {
        assert!(refusal(world.compare(entry)).contains("accepts nothing"), "{entry}");
    }
}

#[test]
fn the_wide_reference_settles_what_double_cannot() {
    // In double the sum is a tie, which rounds down; the true sum is above it.
    World::with(&["a: float[2] = 1", "y: float[2] = 1, 1 + 0x1p-23", "d: double[1] = 0x1p-80"]).judges(
        &["y[1]: a[i] + 0x1p-24 + 0x1p-80", "y[1]: 1 + 0x1p-24 + 0x1p-80", "d: a[i] + 0x1p-80 - 1 within 1 ulp"],
        &["y[0]: a[i] + 0x1p-24 + 0x1p-80", "d: a[i] + 0x1p-79 - 1 within 1 ulp"],
    );
}

#[test]
fn subnormals_are_flushed_only_where_allowed() {
    let mut world =
        World::with(&["x: float[1] = 0x1p-140", "zero: float[1] = 0", "half: float[1] = 0x1p-40", "n: int[1] = 0"]);
    let flushed =
        ["zero: x[i]", "zero: x[i] * 0x1p100", "zero: x[0] * 0x1p100", "n: x[i] > 0", "half: (x[i] + x[i]) * 0x1p100"];
    world.judges(&[], &flushed);
    world.flush = Flush { double: true, ..Flush::default() };
    world.judges(&[], &flushed);
    world.flush.float = true;
    world.judges(&flushed, &["n: as_int(x[i])", "zero: FLT_MIN", "zero: x[i] + 1"]);
}

#[test]
fn patterns_accept_what_they_say_and_no_more() {
    let world =
        World::with(&["Pair: struct { int a; float b; }", "p: Pair[2] = Pair(i, 0.5)", "y: int2[2] = 1, 2, 3, 4"]);
    world.judges(
        &[
            "y: 1, _, one_of(9, 3), 4",
            "y: if(i == 0, _, int2(3, _))",
            "y: one_of([1, 2, 3, 5], [1, 2, 3, 4])",
            "p: Pair(_, 0.5)",
            "p: one_of(Pair(0, 0.5), Pair(1, 0.5))",
            "p: Pair(i, 0.5001) within 1e-3 abs",
        ],
        &[
            "y: 1, _, one_of(9, 8), 4",
            "y: if(i == 1, _, int2(3, _))",
            "y: one_of([1, 2, 3, 5], [0, 2, 3, 4])",
            "y: poison",
            "p: one_of(Pair(0, 0.5), Pair(1, 0), Pair(7, 0.5))",
            "p: Pair(0, 0.5) within 4 ulp",
        ],
    );
    assert!(world.warnings.borrow().is_empty());
    world.judges(&["y: _", "y: if(i < 9, _, 0)"], &[]);
    assert_eq!(*world.warnings.borrow(), ["this expectation accepts anything"; 2]);
}

#[test]
fn unordered_counts_each_value() {
    World::with(&["y: float[4] = 2, nan, 1, 1"]).judges(
        &["y: 1, 1, 2, -nan unordered", "y[2..4]: 1 unordered"],
        &["y: 1, 2, 2, nan unordered", "y[0..2]: 1, nan unordered"],
    );
}

#[test]
fn indices_count_from_the_start_of_the_array() {
    World::with(&["y: int[4][200] = 1000 * i + j"]).judges(
        &[
            "y[1..3][2..5]: 1000 * i + j",
            "y[1..3][10..190]: 1000 * i + j",
            "y[1..3][2..4]: 1002, 1003, 2002, 2003",
            "y[2]: 2000..2200",
        ],
        &["y[1..3][2..5]: 1000 * (i - 1) + j - 2"],
    );
}

#[test]
fn a_mismatch_shows_its_window_inputs_and_profile() {
    let world =
        World::with(&["x: float[512] = i", "y: float[512] = if(i == 300, 600 + 0x1p-13, if(i == 511, poison, 2 * i))"]);
    let mismatch = world.mismatch("y: 2 * x[i] within 1 ulp").unwrap();
    assert_eq!((mismatch.compared, mismatch.differing, mismatch.never_written), (512, 2, 1));
    let places: Vec<_> = mismatch.window.iter().map(|element| (&*element.place, element.differs)).collect();
    assert_eq!(places, [("y[299]", false), ("y[300]", true), ("y[301]", false), ("y[510]", false), ("y[511]", true)]);
    let wrong = &mismatch.window[1];
    assert_eq!([&wrong.expected, &wrong.actual_bits, &wrong.error], ["600.0", "0x44160002", "2 ulp"]);
    assert_eq!([&wrong.inputs[0].text, &wrong.inputs[0].value], ["x[i]", "300.0"]);
    assert!(mismatch.window[4].never_written && mismatch.picture.is_none());
    assert_eq!((mismatch.errors.len(), mismatch.errors[149], mismatch.errors[150]), (256, Some(0.0), Some(2.0)));
}

#[test]
fn a_picture_keeps_a_lone_wrong_pixel() {
    let mismatch = World::with(&["y: uchar2[3][130] = int2(j, j + (i == 2 && j == 129))"]).mismatch("y: j").unwrap();
    assert_eq!(mismatch.window.iter().find(|element| element.differs).unwrap().place, "y[2][129].s1");
    let picture = mismatch.picture.unwrap();
    assert_eq!((picture.width, picture.height, picture.expected.len(), picture.actual.len()), (64, 3, 768, 768));
    assert_eq!(picture.difference.iter().position(|&pixel| pixel != 0), Some(191));
}

#[test]
fn an_expectation_without_a_value_never_passes() {
    let world = World::with(&["y: int[2] = 0"]);
    for entry in ["y: later", "y: 0, later", "y: 0 within later abs", "y: later unordered"] {
        assert!(refusal(world.compare(entry)).contains("cannot be evaluated"), "{entry}");
    }
    for source in ["all(p > 0 for p in 0..0)", "y[1..1] == result(y)[1..1]"] {
        assert!(matches!(world.value(source), Err(Stop::Failures(_))), "{source}");
    }
}

#[test]
fn expectations_that_poison_satisfies_are_found() {
    let (world, shape) = (World::with(&[]), Shape { element: Type::parse("uchar"), dimensions: vec![Some(5000)] });
    let target = Target { name: "y", shape: &shape, window: None, key: 0, picture: false };
    let accepts = |source| world.evaluator().accepts_poison(&parse::expected(&text(source)).unwrap(), &target);
    assert_eq!(["123", "100 within 30 abs"].map(accepts), [true; 2]);
    assert_eq!(["122", "if(i == 0, 123, 0)", "poison", "_", "later"].map(accepts), [false; 5]);
}

#[test]
fn structs_in_one_of_get_the_wide_reference() {
    let world = World::with(&["Pair: struct { int first; double second; }", "p: Pair[2] = Pair(1, 0x1p-60)"]);
    let either = |first| format!("p: one_of(Pair(0, 7), Pair({first}, (1 + 0x1p-60 + i) - 1 - i)) within 1 ulp");
    world.judges(&[&either(1)], &[&either(2)]);
}
