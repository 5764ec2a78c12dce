//! Lists, texts and bytes that are built, constructors that end in `...`, and `has` for another device.

use clt_eval::Value;

use crate::support::{World, refusal};

fn world() -> World {
    World::with(&[
        "x: uchar[3] = hex(\"00 fF10\")",
        "m: int[1][2] = j",
        "Box: struct { int count; float2 at[2]; pointer next; }",
    ])
}

#[test]
fn values() {
    world().shows(&[
        ("[[n * p for p in 0..n] for n in [0, 1, 3]]", "[[], [0], [0, 3, 6]]"),
        ("[T.bits for T in [char, long]]", "[8, 64]"),
        ("\"{${[2 * v for v in x]}}\"", "\"{0, 510, 32}\""),
        ("concat([device], [], 1..3, x[1..2])", "[object -1, 1, 2, 255]"),
        ("concat(\"a\", \"\", \"bc\")", "\"abc\""),
        ("concat(m, m)", "[[0, 1], [0, 1]]"),
        ("sizeof(concat(x, \"ab\", hex(\"80\")))", "6"),
        ("join([\"a${n}\" for n in 0..3], \" + \")", "\"a0 + a1 + a2\""),
        ("join([], \",\") + join([int, 0.5f], \" \")", "\"int 0.5f\""),
        ("Box(count = 3, ...) == Box(3, 0, NULL) && Box(...) == Box(0, 0, NULL)", "true"),
        ("[int4(7, ...), int4(int2(1, 2), 3, ...)]", "[int4(7, 0, 0, 0), int4(1, 2, 3, 0)]"),
        ("[has(\"there\", device), has(\"there\"), has(\"there\", x)]", "[true, false, false]"),
    ]);
    for source in ["[n for n in later]", "concat(later, [1])", "join([later], \"\")", "has(int, later)", "hex(later)"] {
        assert!(matches!(world().value(source), Ok(Value::Unknown)), "{source}");
    }
}

#[test]
fn as_data() {
    let mut world = world();
    world.declare("b: Box[2] = Box(i, ...)").unwrap();
    world.judges(
        &["x: hex(\"00ff10\")", "x: [x[n] for n in 0..3]", "x: concat([_], x[1..3])", "b: Box(count = i, ...)"],
        &["x: hex(\"00ff11\")", "x: [n for n in 0..3]", "x: concat(x[1..3], x[0..1])", "b: Box(...)"],
    );
    world.declare("b: Box[1] = Box(0, at = 1, ...)").unwrap();
    world.judges(&[], &["b: Box(0, ...)"]);
}

#[test]
fn joining_uses_poison() {
    let mut world = World::with(&["y: int[2] = 1, poison"]);
    world.unwritten = vec![world.array("y").clone().unwrap()];
    world.value("concat(result(y), result(y))[1]").unwrap();
    assert_eq!(*world.used.borrow(), "[4..8]");
}

#[test]
fn a_spec_keeps_its_own_names() {
    let world = World::with(&["hex: struct { int a; }", "join(a): a + 1", "concat: int[1] = 4"]);
    world.shows(&[("[hex(1), join(1), concat[0], concat([1], [2])]", "[hex(a = 1), 2, 4, [1, 2]]")]);
}

#[test]
fn mistakes() {
    let mut world = world();
    world.declare("big: uchar[1 << 20]").unwrap();
    for (source, words) in [
        ("[n for n in 0..1 << 40]", "more than the limit of 131072"),
        ("[p for n in 0..0]", "unknown name `p`"),
        ("[n for n in 3]", "expected a list, an array or a range"),
        ("concat()", "nothing to join"),
        ("concat([1], 2)", "put one entry in brackets"),
        ("concat([1], \"a\")", "text is joined only to text"),
        (&format!("concat({})", "big, ".repeat(257)), "at most 256 MiB"),
        ("[concat(big, x) for n in 0..1000]", "more than 256 MiB"),
        ("join(\"ab\", \",\")", "expected a list"),
        ("join([device], \",\")", "cannot be put into text"),
        ("hex(\"0x00\")", "`x` is not a hexadecimal digit"),
        ("hex(\"0 0\")", "half a byte"),
        ("Box(1, 2, NULL, 4, ...)", "only 3 fields"),
        ("int2(1, 2, 3, ...)", "takes 2 lanes"),
        ("max(1, ...)", "may end in `...`"),
        ("int(...)", "may end in `...`"),
        ("has(int, 3)", "expected a device"),
        ("has(int, device, 3)", "takes 2 arguments"),
    ] {
        assert!(refusal(world.value(source)).contains(words), "{source}");
    }
}
