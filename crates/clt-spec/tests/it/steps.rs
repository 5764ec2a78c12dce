//! Groups, loops, callbacks and the other later keys of steps and cases.

use crate::{check_cases, check_refusals, first_case, load};

#[test]
fn later_keys_stay_free_as_names() {
    let later = "import library functions procedures do while carry callback reference reference_file atomic save \
                 tally forbidden env il rule seed leave_running";
    for name in later.split(' ') {
        first_case(&format!("buffers: {{{name}: 'int[1]'}}\nexpect: {{{name}: 1}}"));
        first_case(&format!("matrix: {{{name}: [1]}}\ncheck: {name} == 1"));
        first_case(&format!("steps: [let: {{{name}: 1}}]"));
    }
}

#[test]
fn steps_alone_are_a_group_and_a_case_s_own_are_not() {
    check_cases(
        "steps: [{when: a, steps: [check: b]}, {while: c, steps: [check: d]}]",
        &["t; {when a; {check b}}{while c {check d}}"],
    );
}

#[test]
fn a_default_reaches_only_the_cases_that_have_its_companion() {
    let (spec, _) = load("call: clFoo()\ncallback: [check: 1]\ncases: [name: a, {name: b, run: k()}]");
    assert_eq!([0, 1].map(|number| spec.case(number).unwrap().steps[0].callback.len()), [1, 0]);
}

#[test]
fn a_case_that_saves_a_file_shares_no_program() {
    assert_eq!(first_case("source: s").program_owner, None);
    let case = first_case("source: s\nprocedures: {p(): [steps: [save: {a.h: ''}]]}\ndo: p()");
    assert_eq!(case.program_owner.as_deref(), Some("t"));
}

#[test]
fn matrix_values_reach_the_entry() {
    let (spec, _) = load("matrix: {N: [1, 2]}\nenv: {B: '${N}', A: ''}\nseed: s${N}\nrule: r${N}\ncheck: true");
    let (entry, case) = (spec.entry(1), spec.case(1).unwrap());
    assert_eq!(*entry.env, [("A".into(), "".into()), ("B".into(), "2".into())]);
    assert_eq!((&*case.env, case.seed.as_deref(), &*case.rule[0]), (&*entry.env, Some("s2"), "r2"));
}

#[test]
fn mistakes_are_shown_at_their_line() {
    check_refusals(&[
        ("steps: [while: a]", "1:9 «while» `while` means nothing without `steps`"),
        ("steps: [{carry: a, steps: [check: 1]}]", "1:10 «carry» `carry` means nothing without `for` or `while`"),
        ("steps: [{while: a, threads: true, steps: [check: 1]}]", "1:20 «threads» `threads` means nothing without"),
        ("steps: [{for: n in x, threads: true, carry: a, steps: [check: 1]}]", "1:38 «carry» `carry` cannot stand"),
        ("steps: [{for: n in x, carry: 'a, n', steps: [check: 1]}]", "1:34 «n» `n` is the loop's own name"),
        ("steps: [{run: k(), steps: [check: 1]}]", "1:20 «steps» `steps` cannot stand beside `run`"),
        ("steps: [{steps: [check: 1], error: any}]", "1:29 «error» `error` cannot stand beside `steps`"),
        ("steps: [{run: k(), callback: [check: 1]}]", "1:20 «callback» `callback` means nothing without `call`"),
        ("steps: [forbidden: x]", "1:9 «forbidden» `forbidden` means nothing without `tally`"),
        ("tally: {x: 1, forbidden: x == 1}", "1:15 «forbidden» `forbidden` stands beside `tally`"),
        ("reference: f()", "1:12 «f()» `reference` has no file"),
        ("save: {../a.h: x}", "1:8 «../a.h» `../a.h` is no file in the case's scratch folder"),
        ("source: a\nil: b", "2:1 «il» `il` cannot stand beside `source`"),
        (
            "env: {OCL_ICD_VENDORS: x}\ncheck: 1",
            "1:7 «OCL_ICD_VENDORS» `env` cannot set `OCL_ICD_VENDORS`, which chooses",
        ),
        ("env: {A=B: x}\ncheck: 1", "1:7 «A=B» `env` cannot set"),
        ("env: {A: '${device.name}'}\ncheck: 1", "1:13 «device» `device` needs a device"),
    ]);
}
