//! Where the elements that differ lie.

use clt_outcome::Spread;

use crate::support::World;

/// Of an array that should be zero. The number of threads must not matter.
fn spread(declaration: &str) -> Spread {
    let mut world = World::with(&["Pair: struct { int a; int b; int2 c; }", &format!("y: {declaration}")]);
    let [one, several] = [1, 3].map(|threads| {
        world.threads = Some(threads);
        world.mismatch("y: 0").unwrap().spread.unwrap()
    });
    assert_eq!(one, several, "{declaration}");
    one
}

#[test]
fn the_worst_element_and_the_bounds() {
    let found = spread("int[20][30] = if(i == 3 && j == 20, 2, if(i == 17 && j == 5, -9, 0))");
    assert_eq!(found.notes(), ["the worst is y[17][5]: -9 instead of 0, error -9", "they all lie in y[3..18][5..21]"]);
    let world = World::with(&["y: float[64] = if(i == 40, 1010, if(i == 50, 1.5, if(i < 45, 1000, 1)))"]);
    let found = world.mismatch("y[30..60]: if(i < 45, 1000, 1) within 1e-3 rel").unwrap().spread.unwrap();
    assert_eq!((&*found.worst.place, &*found.worst.error, &found.bounds[0]), ("y[50]", "0.5 rel", &(40..51)));
}

#[test]
fn patterns_are_named() {
    for (declaration, pattern) in [
        ("int[40][32] = j % 16 == 15", "only where j % 16 == 15, and every element there"),
        ("int[9][160] = j % 16 == 15 && (i + j) % 3 != 0", "only where j % 16 == 15"),
        ("int[9000] = i % 7 == 2", "only where i % 7 == 2, and every element there"),
        ("int[9000] = i % 64 >= 32", "only where i % 64 >= 32, and every element there"),
        ("int[1000] = i >= 992", "only from i = 992 on, and every element there"),
        ("int[1000] = i > 0", "only from i = 1 on, and every element there"),
        ("int[1000] = i >= 900 && i % 7 < 5 && i != 901", "only from i = 900 on"),
        ("int[1000] = i < 500 && i % 4 == 1", "only where i % 4 == 1, only up to i = 497, and every element there"),
        ("int[30][30] = i == 7", "only where i == 7, and every element there"),
        ("int[30][30] = i == 0", "only where i == 0, and every element there"),
        ("int[30][30] = j > i", "only where j > i, and every element there"),
        ("int[3][30][30] = j == k && j != 5", "only where k == j"),
        ("int4[50] = int4(0, 0, 0, 1)", "only lane 3"),
        ("int4[50] = int4(0, 0, 1, i % 2)", "only lanes 2 and 3"),
        ("Pair[50] = Pair(0, 1, 0)", "only the field `b`"),
        ("Pair[50] = Pair(1, 0, 1)", "only the fields `a` and `c`"),
        (
            "Pair[50] = Pair(0, 0, int2(0, i >= 40))",
            "only the field `c.s1`, only from i = 40 on, and every element there",
        ),
    ] {
        assert_eq!(spread(declaration).pattern, pattern, "{declaration}");
    }
}

#[test]
fn one_exception_or_too_little_evidence_leaves_no_pattern() {
    for declaration in [
        "int[9000] = i % 2 == 1 || i == 8000",
        "int[1000] = i == 15 || i == 31 || i == 991",
        "int4[1000] = int4(0, 0, 0, i == 15 || i == 32 || i == 500 || i == 991)",
        "int4[50] = if(i == 49, 1, int4(0, 0, 0, 1))",
        "int[50] = 1",
    ] {
        assert_eq!(spread(declaration).pattern, "", "{declaration}");
    }
}

#[test]
fn elements_drawn_by_lot_show_no_pattern() {
    for draw in 0..60 {
        let declaration = format!("int2[24][{}] = random(0, {}) == 0", 32 + draw, 20 + 5 * draw);
        assert_eq!(spread(&declaration).pattern, "", "{declaration}");
    }
}
