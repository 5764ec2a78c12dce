//! Functions and procedures.

use crate::{check_cases, check_refusals, first_case, load, show};

#[test]
fn a_case_replaces_a_default_of_the_same_name_whatever_its_parameters() {
    check_cases(
        "functions: {f(a): a, g(): 2}\nprocedures: {p(a): [check: a], idle(): [check: 0]}\ncases:\n\
         - {name: a, do: p(1)}\n\
         - {name: b, functions: {'f(a, b)': a + b}, procedures: {p(): [check: 2]}, do: p()}",
        &[
            "t::a; function f: a; function g: 2; procedure p {check a}; {do p(1)}",
            "t::b; function f: a + b; function g: 2; procedure p {check 2}; {do p()}",
        ],
    );
}

#[test]
fn a_parameter_hides_a_name_of_the_matrix() {
    check_cases(
        "matrix: {T: [int, char]}\nfunctions: {f(T): T.max, g(): T.min}\n\
         procedures: {p(T): [{check: T.bits, stdout: '${T}'}]}\ndo: p(T)",
        &["int", "char"]
            .map(|it| {
                format!(
                    "t[T={it}]; function f: T.max; function g: {it}.min; \
                     procedure p {{stdout ${{T}}; check T.bits}}; {{do p({it})}}"
                )
            })
            .each_ref()
            .map(String::as_str),
    );
}

#[test]
fn named_arguments_are_put_in_order() {
    check_cases(
        "procedures: {'p(a, b)': [check: a < b]}\ndo: p(b = 2, a = 1)",
        &["t; procedure p {check a < b}; {do p(1, 2)}"],
    );
}

#[test]
fn mistakes_are_shown_at_their_line() {
    check_refusals(&[
        ("functions:\n  f(x): 1 + f(x)\ncheck: true", "2:13 «f» the function `f` uses itself"),
        ("functions:\n  f(x): g(x)\n  g(x): f(x)\ncheck: true", "3:9 «f» the function `f` uses itself | the circle"),
        ("functions:\n  f(x): 1\n  f(y): 2\ncheck: true", "3:3 «f» the name `f` is given twice"),
        ("matrix: {F: [1]}\nfunctions:\n  F(x): 1\ncheck: true", "3:3 «F» `F` is already a name of the matrix"),
        ("functions:\n  f: 1\ncheck: true", "2:3 «f» expected a name, and the names of its parameters"),
        ("functions:\n  f(a, a): 1\ncheck: true", "2:8 «a» there are two parameters called `a`"),
        ("let: {x: 1}\nfunctions:\n  f(x): ${x}\ncheck: true", "3:11 «x» `x` is a parameter"),
        ("procedures:\n  p():\n  - steps: [do: p()]\ncheck: true", "3:17 «p()» the procedure `p` uses itself"),
        ("procedures: {hold(): [check: 1]}\ndo: hol()", "2:5 «hol» unknown procedure `hol` | did you mean `hold`?"),
        ("procedures: {p(a): [check: 1]}\ndo: p()", "2:5 «p()» `p` takes 1 argument, but has 0 | write `p(a)`"),
        ("procedures: {p(a): [check: 1]}\ndo: p(b = 1)", "2:7 «b» `p` has no parameter `b`"),
        ("procedures: {p(): [check: 1]}\ndo: x = p()", "2:5 «x» `do` gives nothing to bind"),
        ("procedures: {p(): [check: 1]}\ndo: p()\nerror: any", "3:1 «error» `error` cannot stand beside `do`"),
    ]);
}

/// Procedures of which each does the next so many times.
fn chain(length: usize, times: usize) -> String {
    let link = |n| format!("  p{n}(): [{}]\n", format!("do: p{}(), ", n + 1).repeat(times));
    format!("do: p0()\nprocedures:\n{}  p{length}(): [check: true]", (0..length).map(link).collect::<String>())
}

#[test]
fn procedures_are_limited_as_if_written_out() {
    assert_eq!(first_case(&chain(10, 2)).procedures.len(), 11);
    assert!(show(&load(&chain(30, 2)).1).contains("come to more than 100000 steps"));
    assert!(show(&load(&chain(5000, 1)).1).contains("a chain of more than 32"));
    let deep = chain(25, 1).replace("[do", "[steps: [steps: [do").replace(", ]", "]]]");
    assert!(show(&load(&deep).1).contains("nested more than 64 deep"));
}

#[test]
fn a_matrix_and_pasted_values_may_use_functions() {
    let spec = "functions: {twice(x): 2 * x, is_even(): N % 2 == 0}\nmatrix: {N: 1..twice(3)}\nwhere: is_even()\n\
                let: {r: 'int[3] = if(i == 0, N, twice(r[i - 1]))'}\nseed: ${r[2]}\ncheck: true";
    let (spec, findings) = load(spec);
    assert_eq!((crate::ids(&spec), show(&findings)), (vec!["t[N=2]".into(), "t[N=4]".into()], String::new()));
    assert_eq!(spec.case(1).unwrap().seed.as_deref(), Some("16"));
}

#[test]
fn a_function_that_a_matrix_cannot_use_is_refused() {
    for (function, wanted) in [("f()", "itself"), ("${f()}", "`f`"), ("random()", "cannot depend on random data")] {
        let spec = format!(
            "functions:\n  f(): {function}\nlet: {{r: 'int[1] = f()'}}\nmatrix: {{N: 1}}\nwhere: r[0] > 0\ncheck: N"
        );
        let got = show(&load(&spec).1);
        assert!(got.contains(wanted), "{got}");
    }
}
