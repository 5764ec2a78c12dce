use std::fmt::Display;

use clt_syntax::ast::{Expr, ExprKind};
use clt_syntax::{Diagnostic, Text, limits, parse};

use crate::{check_all, show, text};

fn printed<T: Display>(parser: fn(&Text) -> Result<T, Diagnostic>) -> impl Fn(&str) -> String {
    move |source| parser(&text(source)).map_or_else(|mistake| show(source, mistake), |parsed| parsed.to_string())
}

fn grouped(expr: &Expr) -> String {
    match &expr.kind {
        ExprKind::Binary(operator, left, right) => format!("({} {operator} {})", grouped(left), grouped(right)),
        ExprKind::Range(start, end) => format!("({} .. {})", grouped(start), grouped(end)),
        ExprKind::Unary(operator, operand) => format!("({operator}{})", grouped(operand)),
        _ => expr.to_string(),
    }
}

#[test]
fn precedence_is_that_of_c() {
    check_all(
        |source| grouped(&parse::expression(&text(source)).unwrap()),
        &[
            ("a - b - c * d % e", "((a - b) - ((c * d) % e))"),
            ("a << b + 1 < c == d", "(((a << (b + 1)) < c) == d)"),
            ("a | b ^ c & d", "(a | (b ^ (c & d)))"),
            ("a || not b && !c.d", "(a || ((!b) && (!c.d)))"),
            ("-a[0] * ~b(1)", "((-a[0]) * (~b(1)))"),
            ("a + 1..b || c", "((a + 1) .. (b || c))"),
            ("0..4", "(0 .. 4)"),
            ("0x10..0x20", "(16 .. 32)"),
            ("0.5...5", "(0.5 .. 0.5)"),
            ("0xe+1", "(14 + 1)"),
            ("nothing - notes", "(nothing - notes)"),
        ],
    );
}

#[test]
fn literals() {
    check_all(
        printed(parse::data),
        &[
            ("0, 7u, 7L, 7ull, 0b101, 1_000, 'a', '\\n',", "[0, 7u, 7l, 7ul, 5, 1000, 97, 10]"),
            (".5, 1., 1.f, 1e-3H, 0x1.8p-3F, 010.5", "[0.5, 1.0, 1.0f, 1e-3h, 0x1.8p-3f, 010.5]"),
            ("340282366920938463463374607431768211455", "340282366920938463463374607431768211455"),
            (r#""a\n\x41\"\d+ $${x} ${f("}")}$""#, r#""a\nA\"\\d+ $${x} ${f("}")}\x24""#),
            ("sum(in[n] for n in in)", "sum(in[n] for n in in)"),
            ("[[n*m for m in 0..n] for n in x]", "[[n * m for m in 0..n] for n in x]"),
            ("n for n in 0..4", "n for n in 0..4"),
            ("Box(...), Box(1, ... ), Box(count=3,...)", "[Box(...), Box(1, ...), Box(count = 3, ...)]"),
            ("vec(T, 4)(0,).s3", "vec(T, 4)(0).s3"),
        ],
    );
}

#[test]
fn mistakes_in_expressions() {
    check_all(
        printed(parse::expression),
        &[
            (
                "1 + 010",
                "1:5 «010» `010` starts with a zero, which C reads as octal | write `10`, or `8` if octal was meant",
            ),
            (
                "0 < x < 10",
                "1:1 «0 < x < 10» comparisons cannot be chained | join them with `&&`, as in `0 < x && x < 10`",
            ),
            (
                "flags & A != 0",
                "1:1 «flags & A != 0» a comparison binds tighter than `&` | add parentheses, as in `(flags & A) != 0`",
            ),
            (
                "a == A | B",
                "1:1 «a == A | B» a comparison binds tighter than `|` | add parentheses, as in `(flags | A) != 0`",
            ),
            ("f(a ? b : c)", "1:5 «?» there is no `?:` operator | write `if(condition, a, b)`"),
            ("a and b", "1:3 «and» expected an operator or the end, found `and` | write `&&`"),
            ("(a or b)", "1:4 «or» expected `)`, found `or` | write `||`"),
            ("a = 1", "1:3 «=» expected an operator or the end, found `=` | to compare, write `==`"),
            ("2 ** 3", "1:4 «*» expected a value, found `*` | for a power, write `pow(x, y)`"),
            (
                "(float)x",
                "1:8 «x» expected an operator or the end, found `x` | an operator or a comma is missing; a cast is written as a call, `float(x)`",
            ),
            ("1 − 2", "1:3 «−» expected an operator or the end, found `−` (\\u{2212})"),
            ("f(1, 2", "1:6 «2» expected `,` or `)`, but nothing follows"),
            ("x[4..]", "1:3 «4» this starts a range that has no plain end | write `a..b`, which stops before b"),
            ("1f", "1:1 «1f» `1f` is not a number | write `1.0f`"),
            ("0x1.8", "1:1 «0x1.8» `0x1.8` is not a number | a hexadecimal real has an exponent: `0x1.8p0`"),
            ("0x", "1:1 «0x» `0x` is not a number | it has no digits"),
            (
                "0x100000000000000000000000000000000",
                "1:1 «0x100000000000000000000000000000000» this integer needs more than 128 bits | write it as a real, such as `1e40`",
            ),
            ("has('fp64')", "1:5 «'» single quotes hold one ASCII character | put text in double quotes"),
            ("f(\"open)", "1:3 «\"» this text is never closed | end it with `\"`"),
            ("Box(..., 1)", "1:5 «...» `...` must be the last argument | write it like `Box(count = 3, ...)`"),
            (
                "[0, n for n in x]",
                "1:5 «n for n in x» an entry with `for` must be the only one | join two lists, as in `concat([0], [x[n] for n in 0..4])`",
            ),
            ("f(a = 1, a = 2)", "1:10 «a» `a` is given twice | remove one of the two"),
            (
                "f(a = 1, 2)",
                "1:10 «2» an argument without a name follows one with a name | write `parameter = ` before it, or move it to the front",
            ),
            (
                "f(&x[4])",
                "1:3 «&» expected a value, found `&` | `&name` is only an argument of `call`; a pointer into memory is `address(x[4])`",
            ),
            (
                "max(0, n for n in x)",
                "1:8 «n for n in x» an argument with `for` must be the only one | give it a call of its own, as in `max(0, max(x[n] for n in 0..4))`",
            ),
        ],
    );
}

#[test]
fn declarations() {
    check_all(
        printed(parse::declaration),
        &[
            ("vec(T,N)[M][K]=1,2 with A,B|C", "vec(T, N)[M][K] = [1, 2] with A, B | C"),
            ("uchar4[1] with CL_RGBA", "uchar4[1] with CL_RGBA"),
            (
                "int = 3",
                "1:1 «int» a declaration starts with a type and one to three sizes | write it like `float[1024]`, `int[3] = 1, 2, 3` or `float[4][8] = i + j`",
            ),
            ("int[2] 1, 2", "1:8 «1» expected `=`, `with` or the end, found `1`"),
        ],
    );
    check_all(
        printed(parse::binding),
        &[
            ("x[2] == 1", "x[2] == 1"),
            ("int[2]=1,2", "int[2] = [1, 2]"),
            (
                "int[1] = 1 with A",
                "1:17 «A» an array under `let` takes no `with` | memory is declared under `buffers`, `images` or `svm`",
            ),
        ],
    );
}

#[test]
fn expectations() {
    check_all(
        printed(parse::expected),
        &[
            ("1,_ within (a*b) abs or ULPS ulp or 1e-3 rel", "[1, _] within a * b abs or ULPS ulp or 1e-3 rel"),
            ("x within abs(y) abs", "x within abs(y) abs"),
            ("sorted(x)unordered", "sorted(x) unordered"),
            ("x within 4", "1:10 «4» this tolerance has no unit | follow it with `ulp`, `abs`, `rel` or `l2`"),
            ("x within 4ulp", "1:10 «4ulp» `4ulp` is not a number | write `4 ulp`"),
            ("x within 1 ulp || 1 abs", "1:16 «|» expected `or` or the end, found `|`"),
            (
                "x within 1 ulp unordered",
                "1:1 «x within 1 ulp unordered» `within` and `unordered` cannot be combined | keep one; `check` can compare `sorted(result(y))` with a tolerance",
            ),
        ],
    );
}

#[test]
fn structs_invocations_and_loops() {
    check_all(
        printed(parse::struct_definition),
        &[
            ("packed struct{char a,b[2][3];vec(T,4) c};", "packed struct { char a; char b[2][3]; vec(T, 4) c; }"),
            ("struct { }", "1:10 «}» expected a field, such as `int count;`, found `}`"),
            ("struct { int a; char a; }", "1:22 «a» there are two fields called `a` | rename one of them"),
            ("struct { int *p; }", "1:14 «*» expected a name, found `*` | a pointer field is written `pointer next;`"),
            (
                "struct { unsigned int a; }",
                "1:10 «unsigned» a field's type is one word | write `uchar`, `ushort`, `uint` or `ulong`",
            ),
        ],
    );
    check_all(
        printed(parse::invocation),
        &[
            ("p=clF(a==b,event=&done)", "p = clF(a == b, event = &done)"),
            ("kernels[0](local(int[4]))", "kernels[0](local(int[4]))"),
            (
                "saxpy",
                "1:1 «saxpy» the arguments are missing | write `saxpy()`, with any arguments between the parentheses",
            ),
            ("a() + b()", "1:5 «+» expected one call and nothing after it, found `+`"),
        ],
    );
    let (name, over) = parse::iteration(&text("n in 0..len(x)")).unwrap();
    assert_eq!(format!("{name} {over}"), "n 0..len(x)");
}

#[test]
fn templates() {
    check_all(
        printed(parse::template),
        &[
            ("\"\\n\" $x $${a} ${ a+1 }", "\"\\n\" $x $${a} ${a + 1}"),
            ("a ${b:-c}", "1:6 «:» expected `}`, found `:` | a literal `${` is written `$${`"),
        ],
    );
    assert_eq!(parse::template(&text("a $${b}")).unwrap().as_literal(), Some("a ${b}"));
}

#[test]
fn substitutes_stand_in_parentheses_and_may_use_each_other() {
    let values = [("A", "1 + B"), ("B", "B * 2"), ("F", "sin")].map(|(name, value)| (name.into(), text(value)));
    let parsed = parse::expression(&text("F(A * x.A, A = 0)").with_substitutes(values.into())).unwrap();
    assert_eq!(parsed.to_string(), "sin((1 + B * 2) * x.A, A = 0)");
}

#[test]
fn substitutes_cannot_grow_without_bound() {
    let padding = " ".repeat(10_000);
    let values = (0..30).map(|n| (format!("V{n}").into(), text(&format!("V{0} + V{0}{padding}", n + 1))));
    let mistake = parse::expression(&text("V0").with_substitutes(values.collect())).unwrap_err();
    assert_eq!(mistake.title(), "the matrix values put in here exceed 4 MiB");
}

#[test]
fn every_kind_of_depth_is_bounded() {
    let kinds = [
        ("(", ")"),
        ("[", "]"),
        ("-", ""),
        ("f(", ")"),
        ("", "+1"),
        ("", ".x"),
        ("", "[0]"),
        ("\"${", "}\""),
        ("x[", "]"),
    ];
    for (before, after) in kinds {
        let nested = |depth| parse::expression(&text(&format!("{}x{}", before.repeat(depth), after.repeat(depth))));
        assert!(nested(limits::EXPRESSION_DEPTH - 1).is_ok(), "{before}x{after}");
        for depth in [limits::EXPRESSION_DEPTH, 100_000] {
            assert_eq!(nested(depth).unwrap_err().title(), "this expression is more than 100 levels deep");
        }
    }
}
