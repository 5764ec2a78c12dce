use clt_eval::Stop;

use crate::support::{World, expr, refusal};

#[track_caller]
fn says(refusal: &str, words: &str, source: &str) {
    assert!(refusal.contains(words) && refusal.contains("Help("), "{source}: {refusal}");
}

#[test]
fn mistakes_in_expressions_come_with_a_remedy() {
    let world = World::with(&[
        "x: int[4] = i",
        "wide: int[2][3] = 1",
        "tall: int[3][2] = 1",
        "Pair: struct { int first; int second; }",
    ]);
    let cases = [
        ("result(x) != [1, 2, 3]", "3 and 4 entries"),
        ("x[0..2] != result(x)", "2 and 4 entries"),
        ("result(x) != \"abc\"", "3 and 4 entries"),
        ("wide == tall", "[3][2], and [2][3] is due"),
        ("1.5f != 1e40", "does not fit in `float`"),
        ("INT_MAXX", "did you mean `INT_MAX`?"),
        ("i", "exists only in data"),
        ("sin", "is a function"),
        ("clFinish()", "a step of its own"),
        ("sin(1, 2)", "takes 1 argument"),
        ("sin(a = 1)", "by position"),
        ("~1", "has no type"),
        ("clz(x[0] + 1)", "has no type"),
        ("isnormal(1.0)", "has no type"),
        ("add_sat(uchar(1), 300)", "300 does not fit"),
        ("1.5 & 1", "expected an integer"),
        ("if(1, 2, 3)", "expected a condition"),
        ("not 1", "expected a condition"),
        ("1 / 0", "divided by zero"),
        ("1 << -1", "negative"),
        ("1 << 255", "255 bits"),
        ("int(1e10)", "is undefined"),
        ("clamp(1.0, 2, 0)", "undefined"),
        ("1e40f", "does not fit"),
        ("x[4]", "index 4 is outside `x`"),
        ("x[-1]", "index -1"),
        ("x[3..2]", "not a slice"),
        ("[1, 2][2]", "index 2"),
        ("x + 1", "one element at a time"),
        ("x == 1", "element by element"),
        ("int2(1, 2) + int3(1)", "do not go together"),
        ("int4(1, 2, 3)", "takes 4 lanes"),
        ("int2(1).z", "names a lane"),
        ("as_int(1.0h)", "takes 4 bytes"),
        ("as_float(1 << 32)", "32 bits"),
        ("vec(int, 5)", "no vector of 5"),
        ("int.maximum", "has no `maximum`"),
        ("Pair(1)", "`second` of `Pair` is not given"),
        ("Pair(1, first = 2)", "given twice"),
        ("Pair(1, 2).frist", "did you mean `first`?"),
        ("Pair(1, 0.5)", "not a whole number"),
        ("_ + 1", "no value to compute with"),
        ("random()", "makes data"),
        ("min(x[0..0])", "of nothing"),
        ("result(1)", "expected memory"),
        (r#"matches("a", "(")"#, "not a regular expression"),
        ("sum(sum(p + q for q in 0..1 << 20) for p in 0..1 << 20)", "too much work"),
        ("sum(sum(p + q for q in 0..p) for p in 0..1 << 20)", "too much work"),
    ];
    for (source, words) in cases {
        says(&refusal(world.value(source)), words, source);
    }
    says(&refusal(world.evaluator().condition(&expr("1"))), "expected a condition", "1");
    says(&refusal(world.evaluator().condition(&expr("int2(1) > 0"))), "one boolean", "a vector");
}

#[test]
fn mistakes_in_data_come_with_a_remedy() {
    let mut world = World::with(&["x: int[4] = i"]);
    let cases = [
        ("int[0]", "a length of 0"),
        ("int[-1]", "a length of -1"),
        ("int[1 << 40][1 << 40]", "larger than the limit"),
        ("x[4]", "expected a type"),
        ("int[4] = 0xFFFFFFFF", "4294967295 does not fit in `int`"),
        ("uchar[300] = i", "where i = 256"),
        ("uchar[1] = random(0, 256)", "256 does not fit"),
        ("int[1] = random(2, 1)", "nothing to choose from"),
        ("int[1] = nan", "does not fit"),
        ("half[1] = 70000", "does not fit"),
        ("float[1] = 1e39", "does not fit"),
        ("int[4] = 1, 2, 3", "has 3 entries"),
        ("int[2][2] = [[1], [2, 3, 4]]", "has 1 entry"),
        ("int[5] = x", "has 4 entries"),
        ("int[4] = x[i + 1]", "where i = 3"),
        ("int[4] = j", "only the index `i`"),
        ("int[2] = int2(1, 2)", "a value for `int`"),
        ("int[2] = 1, _", "cannot be stored"),
        ("int[2] = one_of(1, 2)", "cannot be stored"),
        ("int[2] = \"ab\"", "text is not data"),
        ("int[2] = len(if(i > 0, \"a\", \"bc\"))", "the same for every element"),
        ("long[1 << 20] = 1 + sum(p for p in 0..i)", "too much work"),
        ("long[1 << 20] = if(i > 0, max(p ^ i for p in 0..1 << 20), 0)", "too much work"),
        ("double[4] = long(random(-1, ULONG_MAX))", "no range of 64-bit integers"),
        ("int[1 << 20] = count(p == i for p in 0..1 << 20)", "too much work"),
    ];
    for (declaration, words) in cases {
        says(&refusal(world.declare(&format!("y: {declaration}"))), words, declaration);
    }
}

#[test]
fn one_pass_finds_every_mistake() {
    let world = World::with(&["y: int[3] = 0"]);
    let count = |stop| if let Stop::Mistakes(mistakes) = stop { mistakes.len() } else { 0 };
    assert_eq!(count(world.value("one + sni(two) * ~1").unwrap_err()), 4);
    assert_eq!(count(world.compare("y: 0.5, 0, 1 << 40 within typo abs").unwrap_err()), 2);
}

#[test]
fn one_long_row_is_not_taken_for_too_much_work() {
    let world = World::with(&["y: long[100000] = sum(p for p in 0..if(i == 47000, 1000000, 0))"]);
    world.shows(&[("y[47000]", "499999500000")]);
}

#[test]
fn an_all_that_is_empty_for_one_turn_fails() {
    let world = World::with(&["x: int[4] = i"]);
    let ordered = |first| world.value(&format!("all(all(x[m] < x[n] for m in 0..n) for n in {first}..4)"));
    assert!(matches!(ordered(0), Err(Stop::Failures(_))));
    assert!(matches!(ordered(1), Ok(clt_eval::Value::Bool(true))));
}

#[test]
fn a_slice_of_a_result_is_of_the_wrong_length_only_if_checking_can_tell() {
    let mut world = World::with(&["x: int[4] = i"]);
    world.shows(&[("result(x)[0..3] == [0, 1]", "false")]);
    *world.array("x") = None;
    says(&refusal(world.value("result(x)[0..3] != [0, 1]")), "2 and 3 entries", "a slice");
}
