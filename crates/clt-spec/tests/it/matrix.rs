use std::sync::Arc;

use clt_spec::Program;
use clt_syntax::ast::Part;

use crate::{check_cases, check_mistakes, ids, load};

#[test]
fn axes_combine_in_order_and_tied_names_move_together() {
    let (spec, _) =
        load("source: s\nname: n\nmatrix:\n  F, ULPS: [[sin, 4], [exp, 1.10]]\n  N: -1..1\n  G: [[2, 3]]\n  O: -w");
    let wanted = ["F=sin,ULPS=4,N=-1", "F=sin,ULPS=4,N=0", "F=exp,ULPS=1.10,N=-1", "F=exp,ULPS=1.10,N=0"];
    assert_eq!(ids(&spec), wanted.map(|values| format!("t::n[{values},G=[2, 3],O=-w]")));
}

#[test]
fn values_are_pasted_or_stand_in_parentheses() {
    let text = r#"
matrix: {T: [int], K: [go], S: [1 + 1], V: [binary], O: ['']}
source: ${T} ${ K }_${T} T $${T} ${vec(T, S)} ${device.name}
options: ${O}
via: ${V}
buffers:
  x_${T}: T[S * 2] = ${S} * 2
run: K(convert_${vec(T, S)}(T.max), "T ${T} ${S * 2}")
"#;
    let wanted = "t[T=int,K=go,S=1 + 1,V=binary,O=]; source int go_int T $${T} ${vec(int, 1 + 1)} ${device.name}; options ; \
                  via binary; Buffer x_int: int[(1 + 1) * 2] = 1 + 1 * 2; {run go(convert_int2(int.max), \"T int ${(1 + 1) * 2}\")}";
    check_cases(text, &[wanted]);
}

#[test]
fn a_brace_in_a_string_does_not_end_an_insert() {
    check_cases(
        "matrix: {N: [1, 2]}\nsource: ${\"}\" + if(N == 1, \"a\", \"b\")}",
        &[r#"t[N=1]; source ${"}" + if(1 == 1, "a", "b")}; {}"#, r#"t[N=2]; source ${"}" + if(2 == 1, "a", "b")}; {}"#],
    );
    check_cases(r#"check: ${len("\"}${"}"}$${") + '}'} > 0"#, &["t; {check 130 > 0}"]);
}

#[test]
fn a_value_may_use_another() {
    check_cases(
        "matrix: {R: ['as_${T}(T.min)'], T: [int]}\ncheck: R == 0\nsource: ${R}",
        &["t[R=as_${T}(T.min),T=int]; source as_int(T.min); {check as_int(int.min) == 0}"],
    );
}

#[test]
fn where_and_ranges_may_use_lets_and_constants() {
    let text = "
let: {G: device.max_work_group_size, TOP: 1 + CL_MEM_WRITE_ONLY, BYTES: sizeof(T) * N}
matrix: {T: [char, int], N: 1..TOP}
where: [BYTES < 8, '\"${T}${N}\" != \"char1\"']
source: s";
    assert_eq!(ids(&load(text).0), ["t[T=char,N=2]", "t[T=int,N=1]"]);
}

#[test]
fn where_may_use_types_texts_and_arrays() {
    let text = "
types: {P: 'struct { char a; T b; }'}
texts: {word: 'a ${T}'}
let: {sizes: 'int[2] = 2, 16'}
matrix: {T: [char, int, long], N: 0..len(sizes)}
where: sizeof(P) == sizes[N] && contains(word, \"n\")
source: s";
    assert_eq!(ids(&load(text).0), ["t[T=long,N=1]"]);
}

#[test]
fn values_reach_names_tags_and_timeouts() {
    let (spec, _) =
        load("source: s\nmatrix:\n  N, TAG: [[1, ''], [2, slow]]\nname: n${N * 2}\ntags: ${TAG}\ntimeout: ${N}s");
    let listed: Vec<_> =
        spec.entries().map(|entry| format!("{} {:?} {:?}", entry.id, entry.tags, entry.timeout)).collect();
    assert_eq!(listed, ["t::n2[N=1,TAG=] [] Some(1s)", r#"t::n4[N=2,TAG=slow] ["slow"] Some(2s)"#]);
}

#[test]
fn a_default_is_parsed_anew_where_a_matrix_changes_it() {
    check_cases(
        "check: N > ${K}\nwhen: N\ncases: [{name: a, let: {K: 1}}, {name: b, let: {K: 2}, matrix: {N: [3]}}, {name: c, let: {K: 4}}]",
        &[
            "t::a; let K: 1; {when N; check N > 1}",
            "t::b[N=3]; let K: 2; {when 3; check 3 > 2}",
            "t::c; let K: 4; {when N; check N > 4}",
        ],
    );
}

#[test]
fn what_has_no_matrix_name_is_parsed_once() {
    let (spec, _) = load("matrix: {N: 0..2}\nsource: N");
    let parts = |number| match spec.case(number).unwrap().program {
        Some(Program::Source(source)) => source.parts,
        other => panic!("{other:?}"),
    };
    assert!(Arc::<[Part]>::ptr_eq(&parts(0), &parts(1)));
}

#[test]
fn cases_share_a_program_key_when_they_share_a_program() {
    let text = "
let: {W: T.bits}
source: N ${W}
matrix: {T: [int, char], N: [1, 2]}
cases: [{name: a}, {name: b}, {name: c, options: '-D${N}'}, {name: d, let: {W: 0}}]";
    let keys: Vec<_> = load(text).0.entries().map(|entry| entry.program).collect();
    let firsts: Vec<_> = keys.iter().map(|key| keys.iter().position(|other| other == key).unwrap()).collect();
    assert_eq!(firsts, [0, 0, 2, 2, 0, 0, 2, 2, 8, 9, 10, 11, 12, 12, 12, 12]);
}

#[test]
fn a_large_matrix_is_not_expanded() {
    let (spec, _) = load("source: s\nmatrix: {A: 0..2000, B: 0..2000}");
    assert_eq!((spec.entries().len(), &*spec.case(3_999_999).unwrap().id), (4_000_000, "t[A=1999,B=1999]"));
}

#[test]
fn a_mistake_in_one_combination_spoils_only_that_one() {
    check_cases(
        "matrix: {N: [1, 010]}\ncheck: 0 < ${N} + 1",
        &[
            "t[N=1]; {check 0 < 1 + 1}",
            "2:12 «${N}» `010` starts with a zero, which C reads as octal | write `10`, or `8` if octal was meant",
        ],
    );
}

#[test]
fn mistakes() {
    check_mistakes(&[
        (
            "source: s\nmatrix: {A: 1..4, B: 0..A}",
            "2:25 «A» an axis cannot depend on `A`, a name of the matrix | give it all the values, and drop combinations with `where`",
        ),
        (
            "source: s\nlet: {r: 'int[1] = random()'}\nmatrix: {N: '0..r[0]'}",
            "2:20 «random()» a matrix cannot depend on random data | list the values, so that the cases are the same for every seed",
        ),
        ("source: s\nmatrix: {N: []}", "2:13 «[]» this axis has no values | list at least one"),
        ("source: s\nmatrix: {N: 4..4}", "2:13 «4..4» the range 4..4 has no values | a range `a..b` stops before b"),
        (
            "source: s\nmatrix: {N: 1..=4}",
            "2:13 «1» this starts a range that has no plain end | write `a..b`, which stops before b",
        ),
        ("source: s\nmatrix: {N: [1, 1]}", "2:17 «1» `N=1` is in the matrix twice | remove one of the two"),
        (
            "source: s\nmatrix:\n  A, B: [[1, 2], [3]]",
            "3:18 «[3]» this row needs 2 values, but has 1 | write each row as a list: `[A, B]`",
        ),
        (
            "source: s\nmatrix:\n  A: [1]\n  B, A: [[1, 2]]",
            "4:6 «A» `A` is on two axes of the matrix | to replace a default axis, repeat all of its names",
        ),
        (
            "source: s\nmatrix: {A: 0..9999, B: 0..0x7fffffffffffffffffff}",
            "2:22 «B» this file's matrices have more than 4000000 combinations | cover many values in one case, with `for` or a larger buffer",
        ),
        (
            "source: s\nmatrix: {N: 0..4}\nwhere: N > 4",
            "3:8 «N > 4» `where` drops every combination of the matrix | it keeps the combinations for which it is true",
        ),
        (
            "source: s\nmatrix: {T: [int]}\nwhere: has(T)",
            "3:12 «T» `has` needs a device, but this is evaluated before there is one | to skip cases by device, use `requires`; in an expression, write the value without `${}`",
        ),
        (
            "source: s\nlet: {G: device.max_compute_units}\nmatrix: {N: 0..G}",
            "2:10 «device» `device` needs a device, but this is evaluated before there is one | to skip cases by device, use `requires`; in an expression, write the value without `${}`",
        ),
        (
            "source: s\nlet: {A: B, B: A}\nmatrix: {N: 0..A}",
            "2:16 «A» `A` depends on itself | a `let` may use only those before it",
        ),
        (
            "source: s\nmatrix: {N: [1]}\nlet: {N: 2}",
            "3:7 «N» `N` is already a name of the matrix | choose another name",
        ),
        (
            "source: ${A}\nmatrix: {A: ['${A}']}",
            "2:15 «${A}» this is pasted into itself, or nested too deep | write the value out",
        ),
        (
            "source: s\nwhere: true",
            "2:1 «where» `where` has no `matrix` to choose from | to skip a case, use `requires`",
        ),
        (
            "source: s\ncases: [{name: a, matrix: {N: [1]}}, {name: 'a[N=1]'}]",
            "2:46 «a[N=1]» two cases have the id `t::a[N=1]` | rename one of them",
        ),
    ]);
}
