use clt_outcome::Status::{Error, Fail, Flaky, Pass};

use crate::support::Project;

fn suite() -> Project {
    Project::new().file("s/clt.toml", "name = 's'").file("s/a.yaml", "matrix: { N: 0..3 }\ncheck: N != 1")
}

fn known(driver: &str, case: &str) -> String {
    format!(
        "driver = '{driver}'\n\n# Seen since spring.\n[[known]]\ncases = ['{case}']\nstatus = 'fail'\nreason = 'Off by one.'\n"
    )
}

#[test]
fn a_file_applies_where_its_condition_holds() {
    let project = suite().file("s/known/d.toml", known("opencl >= 1.0", "s/a[N=1]"));
    assert!(project.run("s").exits(0).gives(&[Pass, Fail, Pass]).results[1].known);
    project.run("s --no-known").exits(1);
    project.run("s --no-known --known s/known/d.toml").exits(0);
    project.write("s/known/d.toml", known("contains(platform.name, \"Abacus\")", "s/a[N=1]"));
    project.run("s").exits(1).says("clt known update results.jsonl");
}

#[test]
fn an_unexpected_pass_fails_the_run() {
    suite().file("s/known/d.toml", known("true", "s/a*")).run("s").exits(1).says("Off by one.");
}

#[test]
fn an_entry_that_matches_no_case_is_reported_for_the_whole_suite() {
    let project = suite().file("s/known/d.toml", known("true", "s/gone*"));
    project.run("s").says("`s/gone*` matches no case").says("d.toml:5:");
    project.clt("check s").exits(0).says("matches no case");
    project.run("s/a.yaml").says_times("matches no case", 0..=0);
}

#[test]
fn a_mistake_in_a_known_file_is_an_error_and_the_specs_still_run() {
    let project = suite();
    for (text, place) in
        [(known("devise.name", "s/a*"), "d.toml:1:"), (known("true", "s/a*").replace("fail", "fails"), "d.toml:6:")]
    {
        project.write("s/known/d.toml", text);
        project.run("s").exits(2).gives(&[Pass, Fail, Pass, Error]).says(place);
    }
}

#[test]
fn update_starts_a_file_that_makes_the_run_pass() {
    let project = suite();
    project.run("s").exits(1);
    project.clt("known update results.jsonl").exits(0).says("s/known/").says("added    s/a[N=1] (fail)");
    project.run("s").exits(0);
    project.clt("known update results.jsonl").exits(0).says("nothing to change");
}

#[test]
fn update_keeps_comments_and_reasons_of_a_file_as_it_was_saved() {
    let saved = |case| format!("\u{feff}{}", known("true", case).replace('\n', "\r\n"));
    let project = suite().file("s/known/d.toml", saved("s/a*"));
    project.run("s").exits(1);
    project.clt("known update results.jsonl").exits(0).says("narrowed s/a* to 1 case");
    assert_eq!(
        project.read("s/known/d.toml").replace('"', "'").trim_start_matches('\u{feff}'),
        saved("s/a[N=1]")[3..].to_owned() + "symptom = '`1 != 1` is false'\r\n"
    );
    project.run("s").exits(0);
}

fn doubling(statement: &str) -> String {
    format!(
        "source: 'kernel void k(global int *x, global int *y, global int *z) {{ int i = get_global_id(0); {statement} }}'
buffers: {{ x: 'int[8] = random(1, 99)', y: 'int[8]', z: 'int[8]' }}
run: k(x, y, z)
global: 8
expect: {{ y: '2 * x[i]', z: 'x[i]' }}"
    )
}

#[test]
fn a_known_failure_hides_no_other() {
    let project = suite().file("s/a.yaml", doubling("y[i] = 3 * x[i]; z[i] = x[i];"));
    project.run("s").exits(1);
    project.clt("known update results.jsonl").exits(0);
    project.run("s --seed 9").exits(0);
    project.write("old.jsonl", project.read("results.jsonl"));
    for (statement, symptom) in [
        ("y[i] = ;", "clBuildProgram returned CL_BUILD_PROGRAM_FAILURE"),
        ("y[i] = 3 * x[i]; z[i] = 0;", "wrong data in `z`"),
        ("z[i] = x[i];", "nothing written to `y`"),
    ] {
        project.write("s/a.yaml", doubling(statement));
        let now = format!("now: {symptom}");
        project.run("s --seed 9").exits(1).says("known: wrong data in `y`").says(&now);
        project.clt("diff old.jsonl results.jsonl").exits(1).says("was: wrong data in `y`").says(&now);
    }
    project.clt("known update results.jsonl").exits(0).says("changed  s/a: nothing written to `y`");
    project.run("s").exits(0);
}

#[test]
fn a_flaky_entry_with_a_symptom_takes_a_pass_or_that_symptom() {
    let flaky =
        |symptom| known("true", "s/a*").replace("'fail'", &format!("'flaky'\nsymptom = ['crashed', '{symptom}']"));
    suite().file("s/known/d.toml", flaky("`* != 1` is false")).run("s").exits(0);
    suite().file("s/known/d.toml", flaky("exited")).run("s").exits(1).says("another symptom");
}

#[test]
fn a_suite_speaks_for_another_only_by_its_name() {
    let project = suite().file("s/a.yaml", "check: false").file("t/clt.toml", "").file("t/a.yaml", "check: false");
    let is_known = |pattern, arguments| {
        project.write("s/known/d.toml", known("true", pattern));
        Vec::from_iter(project.run(arguments).results.iter().map(|result| result.known))
    };
    assert_eq!(is_known("t*", "s t"), [false, false]);
    assert_eq!(is_known("t/*", "s t"), [false, true]);
    assert_eq!(is_known("*/a", "s t --no-known --known s/known/d.toml"), [true, true]);
    assert_eq!(is_known("*/a", "s t"), [true, false]);
    project.clt("known update results.jsonl").exits(0).says("t/known/").says("added    t/a");
    project.run("s t").exits(0);
}

#[test]
fn update_leaves_an_id_with_a_star_that_did_not_run() {
    let project = suite().file("s/a.yaml", "matrix: { OP: ['*', '+'] }\ncheck: 2 ${OP} 3 == 5");
    project.write("s/known/d.toml", known("true", "s/a[OP=*]"));
    project.run("s --filter '*+]'").exits(0);
    project.clt("known update results.jsonl").exits(0).says("nothing to change");
}

#[test]
fn list_gives_each_fault_once_by_driver_and_keeps_text_as_text() {
    let hostile = known("true", "s/`a|b`").replace("Off by one.", "<b>*x*</b> | [a_b](c) __d");
    let project = Project::on(&[])
        .file("s/clt.toml", "")
        .file("s/known/acme-1.0/a.toml", known("opencl >= 1.0", "s/a*"))
        .file("s/known/acme-1.0/b.toml", known("opencl >= 1.0", "s/b").replace("fail", "crash"))
        .file("s/known/acme-1.0/c.toml", known("opencl >= 2.0", "s/c"))
        .file("s/known/other.toml", hostile);
    let plain = project.clt("known list").exits(0).says("acme-1.0: 2 faults").says("other: 1 fault");
    plain.says("crash, fail: Off by one.\n    s/a*").says("    where opencl >= 2.0\n    s/c");
    let row = r"| \<b\>\*x\*\</b\> \| \[a_b\](c) \_\_d | fail | `` s/`a\|b` `` |";
    project.clt("known list s --markdown --driver OTH").exits(0).says(row).says_times("acme", 0..=0);
    project.clt("known list --driver absent").exits(3).says("acme-1.0, other");
    project.file("s/known/bad.toml", "known = 1").clt("known list s").exits(2).says("bad.toml:1").says("other: 1");
}

#[test]
fn a_list_of_statuses_accepts_those_and_no_others() {
    let listing = |case, statuses| known("true", case).replace("'fail'", statuses);
    let project = suite().file("s/known/d.toml", listing("s/a*", "['pass', 'fail']"));
    project.run("s").exits(0);
    project.write("s/known/d.toml", listing("s/a*", "['pass', 'crash']"));
    project.run("s").exits(1).says("listed as a known pass or crash").says("2 passed, 1 failed");
    project.write("s/known/d.toml", listing("s/a*", "['fail', 'crash']"));
    project.run("s").exits(1).says_times("XPASS", 2..);
    for statuses in ["'pass'", "['skip']", "['pass', 'skip']", "['flaky', 'crash']"] {
        project.write("s/known/d.toml", listing("s/a*", statuses));
        project.run("s").exits(2).says("d.toml:6:");
    }
}

#[test]
fn runs_that_differ_are_known_only_if_each_is() {
    let spec = "cases: [{name: a, buffers: {x: 'int[1]'}, write: {x: 1}, expect: {x: 1}},
  {name: b, call: 'clCreateBuffer(size = 770008)'}]";
    let project = Project::new().fault("runner.markers").file("s/clt.toml", "name = 's'").file("s/a.yaml", spec);
    project.run("s -j 1").exits(1).gives(&[Pass, Flaky]);
    project.clt("known update results.jsonl --file d.toml").exits(0);
    assert!(project.read("d.toml").contains(r#"status = ["pass", "fail"]"#), "{}", project.read("d.toml"));
    project.run("s/a.yaml --filter '*::b' --repeat 2 --known d.toml").exits(0);
}

#[test]
fn update_lists_what_several_runs_saw_and_widens_a_list() {
    let project = suite();
    project.clt("run s --json first.jsonl");
    project.write("s/a.yaml", "matrix: { N: 0..3 }\ncheck: N < 5");
    project.run("s");
    project.clt("known update first.jsonl results.jsonl --file d.toml").exits(0);
    assert!(project.read("d.toml").contains(r#"status = ["pass", "fail"]"#));
    project.write("s/a.yaml", "matrix: { N: 0..3 }\nrequires: N != 1\ncheck: N < 5");
    project.run("s --known d.toml").exits(1).says("XSKIP");
    project.clt("known update results.jsonl").exits(0).says("widened  s/a[N=1] to skip or pass or fail");
    project.run("s --known d.toml").exits(0);
}
