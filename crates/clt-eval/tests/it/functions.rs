//! A spec's own functions.

use clt_eval::{Stop, Value};

use crate::support::{World, expr, refusal};

fn chain(count: usize, first: &str, body: impl Fn(String) -> String) -> World {
    let mut world = World::with(&["x: int[4] = i", &format!("f0(a): {first}")]);
    (1..=count).for_each(|n| world.declare(&format!("f{n}(a): {}", body(format!("f{}", n - 1)))).unwrap());
    world
}

fn nested(function: &str, count: usize, innermost: &str) -> String {
    format!("{}{innermost}{}", format!("{function}(").repeat(count), ")".repeat(count))
}

#[test]
fn parameters_take_any_value() {
    let world = World::with(&[
        "x: int[4] = 10 * i",
        "Pair: struct { int a; float b; }",
        "at(p, n): p[n]",
        "now(p): result(p)",
        "place(p): address(p)",
        "make(T, v): T(v)",
        "pair(a): Pair(a, b = 0.5)",
        "greet(who): \"hello ${who}\"",
        "same(a): a",
        "three(): 3",
        "less(a, b): a - b",
    ]);
    world.shows(&[
        ("at(x, 2) + at([1, 2], 1) + at(now(x), 3) + now(x[1])", "62"),
        ("place(x[2]) == address(x[2])", "true"),
        ("make(uchar, 257)", "1"),
        ("pair(three())", "Pair(a = 3, b = 0.5)"),
        ("greet(vec(int, 2))", "\"hello int2\""),
        ("same(x)", "object 0"),
        ("[less(5, 1), less(5, b = 2), less(b = 5, a = 2)]", "[4, 3, -3]"),
    ]);
    world.judges(
        &["x: at(x, i)", "x: same(x)", "x: same(_)", "x: same(one_of(1, 10 * i))", "x: same([0, 10, _, 30])"],
        &["x: at(x, 3 - i)", "x: same(one_of(1, 10))"],
    );
}

#[test]
fn a_call_gives_the_bits_of_its_body_written_out() {
    let world = World::with(&["same(a): a", "noise(s): random(-s, s)", "less(a): a - a", "small(a): char(a) + a"]);
    for (called, written) in [
        ("same(random(1, 2)) + noise(3)", "random(1, 2) + random(-3, 3)"),
        ("less(random(1, 2))", "random(1, 2) - random(1, 2)"),
        ("small(cycle(1, 2, 3) + lane)", "char(cycle(1, 2, 3) + lane) + cycle(1, 2, 3) + lane"),
        ("char(same(random()))", "char(random())"),
        ("same(1.00000005960464477539062500001)", "1.00000005960464477539062500001"),
    ] {
        let reals = |data| world.reals(&format!("float2[8] = {data}"));
        assert_eq!(reals(called), reals(written), "{called}");
    }
}

#[test]
fn verdicts_are_by_the_true_value() {
    let world =
        World::with(&["naive: double[1] = exp(1e-10) - 1", "good: double[1] = expm1(1e-10)", "f(a): exp(a) - 1"]);
    world.judges(&["good: f(1e-10) within 2 ulp"], &["naive: f(1e-10) within 2 ulp"]);
}

#[test]
fn arguments_are_lazy_and_shared() {
    let world = World::with(&["x: int[4] = i", "guard(c, a): if(c, a, 0)", "twice(a): a + a", "first(a, b): a"]);
    world.judges(&["x: guard(i > 0, x[i - 1] + 1)"], &["x: guard(i > 0, x[i - 1])"]);
    world.shows(&[("guard(false, device.refused) + first(1, 1 / 0)", "1")]);
    assert!(refusal(world.value("first(1, nothing)")).contains("unknown name `nothing`"));
    world.shows(&[(&nested("twice", 10, "device.ticks"), "1024")]);
    assert_eq!(world.queries.get(), 1);
    world.judges(&[&format!("x: {} / 1024", nested("twice", 10, "x[i]"))], &[]);
}

#[test]
fn a_body_sees_its_parameters_and_the_case() {
    let mut world = World::with(&[
        "x: int[4] = 3 * i",
        "index(): i",
        "which(): lane",
        "variable(): m",
        "base(): n",
        "thrice(a): sum(a for n in 0..3)",
        "hidden(a): sum(a for a in 0..3)",
        "sin(a): 7",
        "through(a): echo(a + n)",
    ]);
    world.names.insert("n".into(), Value::integer(100));
    world.bound.extend([("n".into(), Value::integer(5)), ("m".into(), Value::integer(6))]);
    world.shows(&[
        ("[base(), thrice(n), sum(thrice(n) for n in 1..3), hidden(9), sin(0)]", "[100, 15, 9, 3, 7]"),
        ("[through(n), sum(through(p) for p in 0..2), sum(echo(p + n) for p in 0..2)]", "[105, 201, 11]"),
        ("if(true, 1, through(2))", "1"),
    ]);
    world.judges(&["x: thrice(i)", "x: thrice(sum(1 for n in 0..i))"], &["x: thrice(1)"]);
    assert!(refusal(world.compare("x: index()")).contains("pass `i` as an argument"));
    assert!(refusal(world.compare("x: which()")).contains("unknown name `lane`"));
    assert!(refusal(world.value("sum(variable() for m in 0..2)")).contains("unknown name `m`"));
    assert!(refusal(world.compare("x: through(i)")).contains("the same for every element"));
}

#[test]
fn mistakes_are_clear_and_show_the_call() {
    let world = World::with(&[
        "x: int[4] = i",
        "next(n): x[n + 1]",
        "odd(n): if(n == 0, false, even(n - 1))",
        "even(n): if(n == 0, true, odd(n - 1))",
        "again(n): echo(again(n))",
        "typo(n): m + m",
    ]);
    for (source, words) in [
        ("odd(0)", "odd -> even -> odd"),
        ("again(0)", "`again` calls itself"),
        ("next(1, 2)", "`next` takes 1 argument, and is given 2"),
        ("next()", "write `next(n)`"),
        ("next(m = 1)", "`next` has no parameter `m`"),
        ("next(1, n = 1)", "`n` is given twice"),
        ("next(...)", "may end in `...`"),
        ("next + 1", "`next` is a function"),
        ("1 + typo(1)", "start: 4, end: 11 }, \"in this call\""),
        ("1 + next(3)", "start: 4, end: 11 }, \"in this call\""),
    ] {
        assert!(refusal(world.value(source)).contains(words), "{source}: {}", refusal(world.value(source)));
    }
    assert!(refusal(world.compare("x: next(i)")).contains("in this call"));
    let repeated = chain(8, "nothing", |f| format!("{f}(a) + {f}(a)")).value("f8(1)");
    assert!(matches!(repeated, Err(Stop::Mistakes(mistakes)) if mistakes.len() == 1));
}

#[test]
fn growth_is_refused() {
    let check = || {
        let deep = chain(32, "a", |f| format!("{f}(a)"));
        deep.shows(&[("f31(7)", "7")]);
        assert!(refusal(deep.value("f32(7)")).contains("more than 32 functions"));
        assert!(refusal(deep.value("f20(7) + f32(7)")).contains("more than 32 functions"));
        let wide = chain(30, "a", |f| format!("{f}(a) + {f}(a)"));
        wide.shows(&[("f10(1)", "1024")]);
        assert!(refusal(wide.value("f30(1)")).contains("more than 131072 parts"));
        assert!(refusal(chain(10, "a + 1", |f| format!("{f}({f}(a))")).value("f10(1)")).contains("levels deep"));
        let branching = World::with(&["x: int[4] = i", "size(a): if(a > 0, a, -a)"]);
        let entry = format!("x: {}", nested("size", 30, "i - 2"));
        assert!(refusal(branching.compare(&entry)).contains("more than 131072 parts"));
    };
    std::thread::Builder::new().stack_size(8 << 20).spawn(check).unwrap().join().unwrap();
}

#[test]
fn failures_show_operands() {
    let world = World::with(&[
        "x: int[4] = 0, 1, 7, 3",
        "close(a, b): abs(a - b) < 1 && a > 0",
        "rising(p): all(result(p)[n] < result(p)[n + 1] for n in 0..3)",
        "before(p, n): p[n - 1] + 1",
    ]);
    let shown = |source| {
        let (truth, operands) = world.evaluator().explain(&expr(source)).unwrap();
        assert_eq!(truth, Some(false));
        operands.into_iter().map(|(_, value)| value).collect::<Vec<_>>()
    };
    assert_eq!(shown("close(result(x)[2], 3)"), ["7", "4"]);
    assert_eq!(shown("rising(x)"), ["7", "3", "first false where n = 2"]);
    assert!(format!("{:?}", world.mismatch("x: if(i == 0, 0, before(x, i))")).contains("x[i - 1]"));
}
