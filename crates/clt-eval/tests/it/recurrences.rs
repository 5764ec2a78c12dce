//! Arrays that read their own earlier elements.

use clt_eval::Value;

use crate::support::{World, refusal};

#[test]
fn each_element_is_stored_before_the_next_reads_it() {
    let mut world = World::with(&["x: float[5000] = 1 + i % 7 / 3.0"]);
    let x = world.reals("float[5000] = x");
    let mut wanted = vec![x[0]];
    x[1..].iter().for_each(|x| wanted.push(f64::from((0.3 * wanted[wanted.len() - 1] + x) as f32)));
    let data = "if(i == 0, x[0], 0.3 * r[i - 1] + x[i])";
    assert_eq!(world.reals(&format!("float[5000] = {data}")), wanted);
    for (name, element) in [("single", "float"), ("unrounded", "double")] {
        let array = world.recurrence(&format!("{element}[5000] = {data}")).unwrap().unwrap();
        world.names.insert(name.into(), Value::Array(array));
    }
    world.declare("y: float[5000] = single").unwrap();
    world.judges(&["y: single[i]"], &["y: unrounded[i]"]);
}

#[test]
fn any_shape_and_element() {
    let world = World::with(&["Pair: struct { char a; long b; }", "before(p, n): if(n == 0, 1, p[n - 1])"]);
    for (source, shown) in [
        ("int[3][3] = if(i == 0 || j == 0, 1, r[i - 1][j] + r[i][j - 1])", "[[1, 1, 1], [1, 2, 3], [1, 3, 6]]"),
        ("int2[3] = if(i == 0, int2(1, 2), r[i - 1].yx * 2 + lane)", "[int2(1, 2), int2(4, 3), int2(6, 9)]"),
        ("Pair[2] = if(i == 0, Pair(1, 2), Pair(r[i - 1].b, 9))", "[Pair(a = 1, b = 2), Pair(a = 2, b = 9)]"),
        ("int[6] = if(i == 0, 1, sum(r[n] * r[i - 1 - n] for n in 0..i))", "[1, 1, 2, 5, 14, 42]"),
        ("int[4] = 1 + sum(r[0..i])", "[1, 2, 4, 8]"),
        ("int[4] = 2, r[0] + 1, r[1] * r[0], len(r)", "[2, 3, 6, 4]"),
        ("int[5] = if(i < 2, i, r[r[i - 1]] + 1)", "[0, 1, 2, 3, 4]"),
        ("uchar[4] = uchar(before(r, i) * 7)", "[7, 49, 87, 97]"),
        ("int[5] = if(i % 2 == 0, i, r[i - 1] + 6 / (i % 2))", "[0, 6, 2, 8, 4]"),
    ] {
        assert_eq!(Value::Array(world.recurrence(source).unwrap().unwrap()).describe(&world), shown, "{source}");
    }
}

#[test]
fn random_data_is_that_of_any_array() {
    let world = World::default();
    assert_eq!(
        world.reals("float[99] = random(1, 2) + if(i == 0, 0, 0 * r[i - 1])"),
        world.reals("float[99] = random(1, 2)")
    );
}

#[test]
fn reading_too_early_is_a_mistake() {
    let mut world = World::default();
    for sampling in [false, true] {
        world.sampling = sampling;
        for (source, words) in [
            ("int[4] = r[i] + 1", "`r[0]` reads itself"),
            ("int[4] = r", "`r[0]` reads itself"),
            ("int[4] = r[i - 1]", "index -1 is outside `r`"),
            ("int[2][3] = if(j == 2, r[1][0], 0)", "`r[0][2]` reads `r[1][0]`, which comes later"),
            ("int[4] = sum(r[0..i + 1])", "`r[0]` reads itself"),
            ("int[5000] = if(i == 4999, r[i], 0)", "`r[4999]` reads itself"),
            ("uchar[5000] = if(i == 0, 1, 16 * r[i - 1])", "256 does not fit"),
            ("int[4] = len(\"${r}\")", "still being made"),
            ("long[1 << 20] = sum(r[n] for n in 0..i)", "too much work"),
        ] {
            assert!(refusal(world.recurrence(source)).contains(words), "{source}");
        }
    }
}

#[test]
fn sampling_looks_only_at_the_ends() {
    let mut world = World::with(&[]);
    world.sampling = true;
    assert!(world.recurrence("int[1 << 30] = if(i == 0, 1, 1 / r[i - 1])").unwrap().is_none());
    assert!(world.recurrence("int[4] = if(i == 0, later, r[i - 1])").unwrap().is_none());
}

#[test]
fn looking_ahead_uses_no_poison() {
    let mut world = World::with(&["y: int[64] = if(i < 40, 1, poison)"]);
    world.unwritten = vec![world.array("y").clone().unwrap()];
    let sums = |count| format!("long[64] = if(i == 0, 0, if(i < {count}, r[i - 1] + result(y)[i], 0))");
    world.recurrence(&sums(40)).unwrap();
    assert_eq!(*world.used.borrow(), "");
    world.recurrence(&sums(41)).unwrap();
    assert_eq!(*world.used.borrow(), "[160..164]");
}
