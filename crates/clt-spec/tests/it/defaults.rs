use clt_spec::{Spec, SpecText};

use crate::{check_cases, load, outlines};

#[test]
fn a_case_without_steps_is_one_step_but_keeps_its_let_and_requires() {
    check_cases(
        "source: s\nrequires: a\nlet: {N: 4}\nwhen: b\nrun: k()\nglobal: 4, N\nlocal: [2, 2]\noffset: 1\nerror: [A, B]",
        &["t; requires a; let N: 4; source s; {when b; run k(); global [4, N]; local [2, 2]; offset 1; error [A, B]}"],
    );
    check_cases("name: builds\nsource: s", &["t::builds; source s; {}"]);
}

#[test]
fn steps_nest_and_have_their_own_let_and_requires() {
    let text = "
steps:
  - for: n in 0..4
    threads: true
    steps:
      - {requires: a, call: e = clF(), error: any, wait: b, let: {m: 'int[1] = n'}}
  - write: {'x[0..2]': [[1, 2], NULL]}
    stdout: ''
    check: [c, d]";
    let wanted = "t; {for n in 0..4 at once {requires a; call e = clF(); any error; wait b; let m: int[1] = n}}\
                  {write x[0..2]: [[1, 2], NULL]; stdout ; check c; check d}";
    check_cases(text, &[wanted]);
}

#[test]
fn maps_merge_by_name_requires_add_up_and_the_rest_is_replaced() {
    let text = "
source: s
options: -a
timeout: 2m
requires: a
buffers: {x: 'int[1]', y: 'int[2]'}
run: k(x, y)
global: 4
expect: {x: 1, y: 2}
cases:
  - name: same
  - name: other
    source_file: f.cl
    options: ''
    timeout: 500ms
    requires: [b, c]
    buffers: {z: 'int[3]', x: 'char[1]'}
    global: 8
    expect: {y: 3}";
    check_cases(
        text,
        &[
            "t::same; timeout 120s; requires a; source s; options -a; Buffer x: int[1]; Buffer y: int[2]; \
             {run k(x, y); global 4; expect x: 1; expect y: 2}",
            "t::other; timeout 500ms; requires a; requires b; requires c; source_file f.cl; options ; Buffer x: char[1]; \
             Buffer y: int[2]; Buffer z: int[3]; {run k(x, y); global 8; expect x: 1; expect y: 3}",
        ],
    );
}

#[test]
fn step_keys_reach_only_the_cases_that_can_use_them() {
    check_cases(
        "run: k()\nglobal: 4\ncheck: c\ncases: [{name: a}, {name: b, steps: [call: f()]}, {name: c, call: g()}]",
        &["t::a; {run k(); global 4; check c}", "t::b; {call f()}", "t::c; {call g(); check c}"],
    );
}

#[test]
fn a_replaced_let_stays_before_its_users_and_after_what_it_uses() {
    check_cases(
        "source: s\nlet: {N: 1, M: N * 2}\ncases: [{name: a, let: {L: M + 1, J: 2, K: J, N: K}}]",
        &["t::a; let J: 2; let K: J; let N: K; let M: N * 2; let L: M + 1; source s; {}"],
    );
}

#[test]
fn entries_have_tags_and_descriptions() {
    let (spec, _) = load(
        "source: s\ntags: a\ndescription: d\ncases: [{name: x, tags: [b, a]}, {name: y, tags: 'c, e', description: f}]",
    );
    let listed: Vec<_> =
        spec.entries().map(|entry| format!("{} {:?} {}", entry.number, entry.tags, entry.description)).collect();
    assert_eq!(listed, [r#"0 ["a", "b"] d"#, r#"1 ["a", "c", "e"] f"#]);
}

#[test]
fn a_byte_order_mark_and_crlf_change_nothing() {
    for (name, text) in [
        ("t.yaml", "source: |\n  é\n  \tb\nstdout: |\n  c\n"),
        ("t.TOML", "source = '''\né\n\tb\n'''\nstdout = \"c\\n\"\n"),
    ] {
        let saved = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        assert_eq!(outlines(&Spec::load(&SpecText::new(name, &saved)).0), ["t; source é\n\tb\n; {stdout c\n}"]);
    }
}

#[test]
fn the_cases_of_another_reader_are_numbered_anew() {
    let (spec, _) = load("source: s\nmatrix: {N: [1, 2]}");
    let reversed = Spec::from_cases([1, 0].map(|number| (spec.entry(number), spec.case(number))).into());
    assert_eq!((reversed.entry(0).number, &*reversed.case(0).unwrap().id), (0, "t[N=2]"));
}
