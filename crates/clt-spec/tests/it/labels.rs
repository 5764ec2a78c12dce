//! Rows of a matrix that have labels.

use clt_spec::{Spec, SpecText};

use crate::{check_cases, check_refusals, outlines};

#[test]
fn the_id_holds_the_label_alone_in_the_order_written() {
    let wanted = ["t[T=float,sine]; {check sin(4)}", "t[T=float,cosine]; {check cos(5)}"];
    check_cases("matrix:\n  T: [float]\n  F, ULPS: {sine: [sin, 4], cosine: [cos, 5]}\ncheck: F(ULPS)", &wanted);
    let toml = "check = 'F(ULPS)'\n[matrix]\nT = ['float']\n'F, ULPS' = { sine = ['sin', 4], cosine = ['cos', 5] }";
    assert_eq!(outlines(&Spec::load(&SpecText::new("t.toml", toml)).0), wanted);
}

#[test]
fn a_row_of_one_name_is_any_value_and_where_sees_it() {
    check_cases(
        "matrix: {N: {none: [], pair: [1, 2], same: [1, 2]}}\nwhere: len(N) > 0\ncheck: N",
        &["t[pair]; {check [1, 2]}", "t[same]; {check [1, 2]}"],
    );
}

#[test]
fn mistakes_are_shown_at_their_line() {
    check_refusals(&[
        ("matrix: {N: {'a,b': 1}}\ncheck: N", "1:15 «a,b» `a,b` cannot be the label of a row"),
        ("matrix: {N: {'N=1': 1}}\ncheck: N", "1:15 «N=1» `N=1` cannot be the label"),
        ("matrix: {N: {'a]': 1}}\ncheck: N", "1:15 «a]» `a]` cannot be the label"),
        ("matrix: {N: {a: 1, a: 2}}\ncheck: N", "1:20 «a»"),
        ("matrix: {N: {a: {b: 1}}}\ncheck: N", "1:18 «b» `a` takes a single value, not a map"),
        ("matrix: {'N, M': {a: 1}}\ncheck: N", "1:22 «1» this row needs 2 values, but has 1"),
    ]);
}
