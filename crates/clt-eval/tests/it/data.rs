use std::collections::HashSet;

use clt_value::{Scalar, npy};

use crate::support::{World, refusal};

#[track_caller]
fn generates(world: &mut World, cases: &[(&str, &str)]) {
    for (declaration, shown) in cases {
        world.declare(&format!("y: {declaration}")).unwrap_or_else(|stop| panic!("{declaration}: {stop:?}"));
        world.shows(&[("result(y)", shown)]);
    }
}

#[test]
fn every_form_of_data() {
    let mut world = World::with(&["x: int[4] = 4, 3, 2, 1", "v: int2[2] = 1, 2, 3, 4"]);
    let cases = [
        ("int[3] = 7", "[7, 7, 7]"),
        ("int[2][2] = [[1, 2], [3, 4]]", "[[1, 2], [3, 4]]"),
        ("int[2][2] = 1, 2, 3, 4", "[[1, 2], [3, 4]]"),
        ("int[2][1][2] = 100 * i + 10 * j + k", "[[[0, 1]], [[100, 101]]]"),
        ("int2[2] = 5, int2(6, 7)", "[int2(5, 5), int2(6, 7)]"),
        ("int2[2] = [[1, 2], [3, 4]]", "[int2(1, 2), int2(3, 4)]"),
        ("int2[2] = 10 * i + lane", "[int2(0, 1), int2(10, 11)]"),
        ("int2[2] = x[2 * i + lane]", "[int2(4, 3), int2(2, 1)]"),
        ("int2[2] = v[i][1 - lane]", "[int2(2, 1), int2(4, 3)]"),
        ("int2[2] = if(lane == 0, v[i][lane + 1], 0)", "[int2(2, 0), int2(4, 0)]"),
        ("int[4] = x[i][lane]", "[4, 3, 2, 1]"),
        ("int2[2] = x", "[int2(4, 3), int2(2, 1)]"),
        ("float[4] = v", "[1.0, 2.0, 3.0, 4.0]"),
        ("long[4] = sorted(x)", "[1, 2, 3, 4]"),
        ("int[3] = 2..5", "[2, 3, 4]"),
        ("int[5] = cycle(1, 2, i)", "[1, 2, 2, 1, 2]"),
        ("int2[2] = cycle(1, 2, 3)", "[int2(1, 2), int2(3, 1)]"),
        ("int[3] = [5, 6, 7][2 - i]", "[7, 6, 5]"),
        ("int[4] = if(i > 0, x[i - 1], -1)", "[-1, 4, 3, 2]"),
        ("int[3] = i > 0 && 2 / i == 1", "[0, 0, 1]"),
        ("int[4] = sum(x[0..i])", "[0, 4, 7, 9]"),
        ("int[3] = if(i > 5, 1 / 0, 2.0 * i)", "[0, 2, 4]"),
        ("char[3] = \"hi\"", "[104, 105, 0]"),
        ("uchar[2] = 1, poison", "[1, 123]"),
        ("float[1] = 1.00000005960464477539062501", "[1.0000001]"),
        ("float[2] = 1e30 * 1e30 * i", "[0.0, inf]"),
    ];
    generates(&mut world, &cases);
    assert!(world.warnings.borrow().is_empty());
}

#[test]
fn structs_are_built_per_element_and_padding_holds_poison() {
    let mut world = World::with(&["Pair: struct { char a; short b[2]; }", "Node: struct { int n; pointer next; }"]);
    generates(
        &mut world,
        &[("Pair[2] = Pair(b = [2 * i, 9], a = i)", "[Pair(a = 0, b = [0, 9]), Pair(a = 1, b = [2, 9])]")],
    );
    assert_eq!(world.array("y").as_ref().unwrap().bytes[6..], [1, 0x7B, 2, 0, 9, 0]);
    world.declare("nodes: Node[3] = Node(i, address(nodes[(i + 1) % 3]))").unwrap();
    world.shows(&[
        ("[nodes[2].next == address(nodes[0]), nodes[0].next == address(nodes[0])]", "[true, false]"),
        ("[y[1].b[0], sum(each.a for each in y), y[0] == Pair(0, [0, 9]), y[0] == y[1]]", "[2, 1, true, false]"),
    ]);
}

#[test]
fn copies_keep_every_bit() {
    let mut world =
        World::with(&["x: float[2] = as_float(0x7f800001 + i)", "a: float[2] = x", "b: float[2] = if(i < 5, x[i], 0)"]);
    let bytes = world.array("x").clone();
    assert_eq!(bytes.as_ref().unwrap().bytes[..4], 0x7f80_0001_u32.to_ne_bytes());
    assert_eq!((world.array("a").clone(), world.array("b").clone()), (bytes.clone(), bytes));
}

#[test]
fn random_data_fills_its_range_and_no_two_streams_agree() {
    World::with(&["n: char[999] = random(-2, 2)", "m: char[999] = random(-2, 2)", "f: float2[999] = random(1, 2)"])
        .shows(&[
            ("[min(n), max(n), n == m]", "[-2, 2, false]"),
            ("all(v >= 1 && v <= 2 && v.x != v.y for v in f)", "true"),
        ]);
    let world =
        World::with(&["S: struct { long a[2]; }", "s: S[1] = S(random())", "d: int[99] = random(0, 9) - random(0, 9)"]);
    world.shows(&[("[s[0].a[0] == s[0].a[1], any(d)]", "[false, true]")]);
}

#[test]
fn edges_meet_in_every_pair_and_random_data_follows() {
    let mut world = World::with(&["a: float[5000] = edges(0)", "b: int[5000] = edges(1)"]);
    let words = |world: &mut World, name| {
        world.array(name).as_ref().unwrap().bytes.chunks(4).map(|word| Scalar::UInt.read_bits(word)).collect::<Vec<_>>()
    };
    let (a, b) = (words(&mut world, "a"), words(&mut world, "b"));
    let pairs: HashSet<_> = a.iter().zip(&b).collect();
    for first in clt_value::edges(Scalar::Float) {
        assert!(clt_value::edges(Scalar::Int).iter().all(|second| pairs.contains(&(first, second))));
    }
    assert!(a[4096..].iter().collect::<HashSet<_>>().len() > 900);
    assert!(refusal(world.declare("c: float[4] = edges(0)")).contains("declare at least"));
    assert!(refusal(world.declare("c: float[4095] = edges(1)")).contains("needs 4096 scalars"));
}

#[test]
fn files_are_checked_for_type_and_count() {
    let mut world = World::with(&["x: short[2][3] = i + j"]);
    let saved = npy::encode(world.array("x").as_ref().unwrap()).unwrap();
    world.files.extend([("x.npy".into(), saved), ("x.bin".into(), vec![1, 0, 2, 0]), ("bad.NPY".into(), vec![0])]);
    let cases = [
        (r#"short[2][3] = file("x.npy")"#, "[[0, 1, 2], [1, 2, 3]]"),
        (r#"short3[2] = file("x.npy")"#, "[short3(0, 1, 2), short3(1, 2, 3)]"),
        (r#"short[2] = file("x.bin")"#, "[1, 2]"),
    ];
    generates(&mut world, &cases);
    let refused = [
        (r#"int[2][3] = file("x.npy")"#, "the file holds `short`"),
        (r#"short[5] = file("x.npy")"#, "has 6 entries"),
        (r#"short[3][2] = file("x.npy")"#, "[3][2] is due"),
        (r#"long[1] = file("x.bin")"#, "no whole number"),
        (r#"int[1] = file("bad.NPY")"#, "cannot be read"),
    ];
    for (declaration, words) in refused {
        assert!(refusal(world.declare(&format!("z: {declaration}"))).contains(words), "{declaration}");
    }
}

#[test]
fn sampling_finds_mistakes_at_the_ends_without_doing_the_work() {
    let mut world = World::with(&[]);
    world.sampling = true;
    world.declare("small: int[1024] = i").unwrap();
    world.declare("big: int[1 << 30] = i").unwrap();
    assert!(world.array("small").is_some() && world.array("big").is_none());
    assert!(refusal(world.declare("y: short[1 << 30] = i")).contains("does not fit"));
    assert!(refusal(world.declare("y: int[1 << 30] = big[i + 1]")).contains("is outside `big`"));
    assert!(refusal(world.compare("big: 0.5")).contains("not a whole number"));
    world.shows(&[("sum(p for p in 0..1 << 30)", "unknown")]);
}

#[test]
fn integer_division_in_real_data_is_warned_of() {
    let warnings = |entry| World::with(&[entry]).warnings.into_inner().len();
    assert_eq!(["y: float[4] = i / 2", "y: float[4] = sin(1 / 3 * 2.0)"].map(warnings), [1, 1]);
    assert_eq!(["y: float[4] = int(i / 2)", "y: float[4] = 8 / 2", "y: int[4] = i / 2"].map(warnings), [0, 0, 0]);
}
