//! Poison in a device's array is reported when a value uses it, and only then.

use clt_syntax::Span;

use crate::support::{World, expr, refusal};

/// Elements 1 and 3 of each array, or a part of them, were never written.
fn world() -> World {
    let mut world = World::with(&[
        "Pair: struct { char a; int b; }",
        "y: int[4] = 1, poison, 3, poison",
        "f: float[4] = 1, poison, 3, poison",
        "u: uchar[4] = 1, poison, 3, poison",
        "v: short3[2] = 1, 2, 3, 4, poison, 6",
        "p: Pair[2] = Pair(1, 2), Pair(3, poison)",
        "m: uchar[2][2] = 1, poison, 3, poison",
        "z: int[4] = 1, poison, 3, poison",
    ]);
    for name in ["y", "f", "u", "v", "p", "m"] {
        let array = world.array(name).clone().unwrap();
        world.unwritten.push(array);
    }
    let got = world.value("result(y)").unwrap();
    world.names.insert("got".into(), got);
    world
}

const BOTH: &str = "[4..8, 12..16]";

#[test]
fn values_report_just_the_poison_that_they_use() {
    let world = world();
    for (source, used) in [
        ("result(y)[0]", ""),
        ("result(y)[1]", "[4..8]"),
        ("got[3] > 0", "[12..16]"),
        ("sum(result(y))", BOTH),
        ("all(v > 0 for v in result(f))", BOTH),
        ("max(result(u))", "[1..2, 3..4]"),
        ("sorted(result(f))", BOTH),
        ("scan(got)", BOTH),
        ("result(y) == z", BOTH),
        ("result(y)[0..2]", "[4..8]"),
        ("sum(result(y[2..4]))", "[12..16]"),
        ("result(m)[1]", "[3..4]"),
        ("as_uint(result(f)[1])", "[4..8]"),
        ("int2(got[0], got[1])", "[4..8]"),
        ("if(got[1] > 0, 1, 2)", "[4..8]"),
        ("got[1] > 0 && true", "[4..8]"),
        ("z[result(u)[1] - 123]", "[1..2]"),
        ("len(0..result(u)[3])", "[3..4]"),
        ("\"${got}\"", BOTH),
        ("result(v)[1].y", "[10..12]"),
        ("result(p)[1]", "[12..16]"),
        ("result(y)", ""),
        ("len(result(y))", ""),
        ("result(v)[1].xz", ""),
        ("result(v)[0..1]", ""),
        ("result(p)[1].a + result(p)[0].b", ""),
        ("sum(if(n % 2 == 0, got[n], 0) for n in 0..4)", ""),
        ("sum(if(n > 9, got[1] + 1, 0) for n in 0..4)", ""),
        ("sum(if(n > 2, got[1], 0) for n in 0..4)", "[4..8]"),
        ("got[3] == poison && poison != got[1]", ""),
        ("all(v == poison for v in result(f))", ""),
        ("count(v != poison for v in result(u))", ""),
        ("got == [1, poison, 3, poison]", ""),
        ("result(p)[1] == Pair(3, poison)", ""),
        ("all(v == poison || v < 9 for v in got)", ""),
        ("got[3] == poison && got[1] != 0", "[4..8]"),
    ] {
        world.value(source).unwrap();
        assert_eq!(world.used.take(), used, "{source}");
    }
}

#[test]
fn expectations_data_and_loops_report_it_too() {
    let mut world = world();
    for (entry, used) in [
        ("z: result(y)", BOTH),
        ("z: result(y) unordered", BOTH),
        ("z[0]: 1 within got[1] abs", "[4..8]"),
        ("z: if(i % 2 == 0, got[i], _)", ""),
        ("z: if(i == 0, got[i] + 1, _)", ""),
        ("y: 1, poison, 3, poison", ""),
    ] {
        world.mismatch(entry);
        assert_eq!(world.used.take(), used, "{entry}");
    }
    world.declare("w: long[2] = got[i] * 2").unwrap();
    assert_eq!(world.used.take(), "[4..8]");
    world.evaluator().items(&expr("got")).unwrap();
    assert_eq!(world.used.take(), BOTH);
    world.evaluator().encode(&world.names["got"], &clt_value::Type::parse("int4").unwrap(), Span::default()).unwrap();
    assert_eq!(world.used.take(), BOTH);
    // Showing an operand is no use of it.
    assert_eq!(world.evaluator().explain(&expr("got[1] != poison")).unwrap().0, Some(false));
    assert_eq!(world.used.take(), "");
    assert!(refusal(world.value("z[got[1]]")).contains("outside"));
    assert_eq!(world.used.take(), "[4..8]");
}

#[test]
fn ranges_are_merged_across_lanes_chunks_and_threads() {
    let mut world = World::with(&["y: uchar2[5000] = if(i < 100, 0, poison)", "z: uchar2[5000] = y"]);
    let array = world.array("y").clone().unwrap();
    world.unwritten.push(array);
    world.threads = Some(3);
    world.mismatch("z: result(y)[4999 - i]");
    assert_eq!(world.used.take(), "[200..10000]");
}
