use clt_outcome::Status::{Crash, Error, Fail, Pass};
use clt_outcome::{Outcome, Record};

use crate::support::Project;

fn project() -> Project {
    Project::new().file("s/a.yaml", "matrix: { N: 0..4 }\ncheck: N != 0")
}

#[test]
fn resume_goes_on_from_a_file_cut_in_mid_line() {
    let project = project();
    project.run("s -j 1 --seed 5");
    let whole = project.read("results.jsonl");
    let kept: String = whole.split_inclusive('\n').take(3).collect();
    project.write("cut.jsonl", &whole[..kept.len() + 20]);

    project.clt("run s --resume cut.jsonl --csv r.csv").exits(1).says("[N=2]").says_times("[N=1]", 0..=0);
    assert!(project.read("cut.jsonl").starts_with(&kept));
    assert_eq!(project.results("cut.jsonl").len(), 4);
    assert_eq!(project.read("r.csv").lines().count(), 4);
}

#[test]
fn resume_starts_afresh_where_no_run_began() {
    let project = project().file("empty.jsonl", "").file("cut.jsonl", "{\"type\":\"header\",\"for");
    for file in ["absent.jsonl", "empty.jsonl", "cut.jsonl"] {
        project.clt(&format!("run s --resume {file}")).exits(1);
        assert_eq!(project.results(file).len(), 4);
    }
}

#[test]
fn resume_refuses_what_would_mix_or_lose_results() {
    let project = project().file("notes.txt", "precious");
    project.run("s");
    let before = project.read("results.jsonl");
    project.clt("run s --resume results.jsonl --seed 1").exits(2).says("--seed 0");
    project.clt("run s --resume results.jsonl --filter '*=1]'").exits(2).says("3 of its results");
    project.clt("run s --resume notes.txt").exits(2);
    assert_eq!([project.read("results.jsonl"), project.read("notes.txt")], [before, "precious".into()]);
}

#[test]
fn rerun_runs_the_failures_with_their_seed() {
    let project = project().file("s/b.yaml", "cases: [");
    project.run("s --seed 5").gives(&[Fail, Pass, Pass, Pass, Error]);
    project.write("s/b.yaml", "check: true\ncases: [{ name: x }, { name: y }]");
    let ran = project.run("--rerun results.jsonl").exits(1).gives(&[Fail, Pass, Pass]);
    assert!(ran.results[0].rerun.contains("--seed 5"));
}

#[test]
fn a_fault_that_only_a_mode_shows_is_not_lost_by_going_on_without_it() {
    let spec = "source: 'kernel void k(global int *y) { y[4] = 7; }'\nbuffers: { y: 'int[4]' }\nrun: k(y)";
    let project = Project::new().file("a.yaml", spec);
    for (mode, words) in [("--guard", "wrote past the end"), ("--sanitize", "invalid write")] {
        project.run(&format!("a.yaml {mode}")).gives(&[Fail]);
        project.run("--rerun results.jsonl").gives(&[Fail]).says(words);
    }
    let project = self::project();
    project.run("s");
    project.clt("run s --resume results.jsonl --guard").exits(2).says("differs from this run");
}

#[test]
fn rerun_names_a_failure_that_it_cannot_find() {
    let project = Project::new().file("s/a.yaml", "check: false\ncases: [{ name: x }, { name: y }]");
    project.run("s");
    project.write("s/a.yaml", "check: true\ncases: [{ name: x }, { name: z, check: false }]");
    project.run("--rerun results.jsonl").exits(2).gives(&[Pass, Error]).says("cannot find `s/a::y`");
    project.run("--rerun results.jsonl").exits(1).gives(&[Pass, Fail]);
    std::fs::remove_file(project.path("s/a.yaml")).unwrap();
    project.run("--rerun results.jsonl").exits(2).says("cannot find `s/a::z`");
}

#[test]
fn rerun_runs_all_of_a_file_that_did_not_load() {
    for broken in [&b"check: \xff"[..], b"name: n\nmatrix: { N: 0..x }\ncheck: true"] {
        let project = Project::new().file("s/a.yaml", broken);
        project.run("s").exits(2);
        project.write("s/a.yaml", "name: n\nmatrix: { N: 0..2 }\ncheck: N == 0");
        project.run("--rerun results.jsonl").exits(1).gives(&[Pass, Fail]);
    }
}

#[test]
fn rerun_tells_apart_loose_files_that_share_an_id() {
    let project = Project::new().file("a/q/t.yaml", "check: false").file("b/q/t.yaml", "check: true");
    project.run("a b").exits(1);
    project.run("--rerun results.jsonl").exits(1).gives(&[Fail]);
    project.clt("run b --rerun results.jsonl").exits(3).says("the paths leave out 1");
    project.run("a b --rerun results.jsonl").exits(1).gives(&[Fail]);
}

#[test]
fn resume_runs_again_what_has_changed() {
    let spec =
        "source_file: k.cl\noptions: -I .\nbuffers: { y: 'uchar[1]' }\nrun: k(y)\nexpect: { y: file(\"y.bin\") }";
    let kernel = "#include \"k.h\"\nkernel void k(global uchar *y) { y[0] = VALUE; }";
    let known = "[[known]]\ncases = 's/a'\nstatus = 'fail'\nreason = 'r'";
    let project = Project::new().file("s/clt.toml", "").file("s/b.yaml", "check: true");
    let files = [
        ("s/a.yaml", spec, spec.replace("run:", "check: false\nrun:")),
        ("s/k.cl", kernel, kernel.replace("VALUE", "0")),
        ("s/k.h", "#define VALUE 65", "#define VALUE 66".into()),
        ("s/y.bin", "A", "B".into()),
        ("s/known/k.toml", "known = []", known.into()),
    ];
    files.iter().for_each(|(name, text, _)| project.write(name, text));
    project.run("s").exits(0);
    let resume = |options: &str| project.clt(&format!("run s --resume results.jsonl {options}"));
    resume("").exits(0).says_times("PASS", 0..=0);
    for (name, text, changed) in &files {
        project.write(name, changed);
        resume("").exits(1).says("1 result of results.jsonl may be stale").says_times("s/b", 0..=0);
        project.write(name, text);
        resume("").exits(0);
    }
    project.write("s/known/k.toml", known);
    project.write("s/y.bin", "B");
    resume("").exits(0).says("KNOWN");
    resume("--no-known").exits(1);
    project.write("s/clt.toml", "name = 's'");
    resume("").exits(0).says("2 results of");
    project.write("s/b.yaml", "name: renamed\ncheck: false");
    resume("").exits(1);
    assert_eq!(project.results("results.jsonl").len(), 2);
}

#[test]
fn resume_keeps_no_result_that_lacks_a_digest() {
    let project = project();
    project.run("s");
    project.write("results.jsonl", project.read("results.jsonl").replace("\"inputs\":", "\"other\":"));
    project.clt("run s --resume results.jsonl").exits(1).says_times("PASS", 3..=3);
}

#[test]
fn a_worker_s_end_outlives_resume_and_rerun_until_it_is_known() {
    let project = Project::new().file("s/clt.toml", "").file("s/a.yaml", "check: true");
    let mut end = project.run("s").results.remove(0);
    (end.id, end.file) = ("worker/exit".into(), String::new());
    end.outcome = Outcome::new(Crash, "a worker crashed with SIGABRT as it ended");
    let line = serde_json::to_string(&Record::Result(end.into())).unwrap();
    project.write("results.jsonl", project.read("results.jsonl") + &line + "\n");

    project.clt("run s --resume results.jsonl").exits(1).says("1 passed, 1 failed");
    for paths in ["", "s"] {
        project
            .clt(&format!("run {paths} --rerun results.jsonl"))
            .exits(1)
            .says("--isolate")
            .says_times("cannot find", 0..=0);
    }
    project.clt("known update results.jsonl").exits(0).says("added    worker/exit (crash)");
    project.clt("run s --resume results.jsonl").exits(0).says("1 known").says_times("matches no case", 0..=0);
}

#[test]
fn a_filter_that_selects_nothing_beside_others_is_named() {
    project().run("s --filter '*=1]' --filter '*=9]'").exits(0).says("--filter '*=9]' selects no case");
}

#[test]
fn a_rerun_of_some_failures_does_not_erase_the_others() {
    let project = project().file("s/b.yaml", "check: 1 == 2");
    project.run("s");
    for narrowing in ["s/b.yaml", "--filter '*b'"] {
        project
            .clt(&format!("run {narrowing} --rerun results.jsonl --json results.jsonl"))
            .exits(2)
            .says("would erase");
    }
    project.clt("run --rerun results.jsonl --json results.jsonl").exits(1).says("2 failed");
}

#[test]
fn resume_notices_what_references_and_calls_include() {
    let spec = r##"texts: {code: "#include \"call.h\""}
cases:
  - {name: c, reference_file: r.c, host: {y: "int[1]"}, reference: one(y)}
  - {name: python, reference_file: r.py, host: {y: "int[1]"}, reference: one(y)}
  - {name: macro, source: "#include NAMED", options: "-I inc -DNAMED=<macro.h>"}
  - name: call
    steps: [{call: "p = clCreateProgramWithSource(strings = code)"}, {call: 'clBuildProgram(p, options = "-I inc")'}]
"##;
    let project = Project::new()
        .file("a.yaml", spec)
        .file("r.c", "#include \"inc/r.h\"\nvoid one(int *y) { *y = 1; }")
        .file("r.py", "import helper\ndef one(y): y[0] = 1");
    let used = ["inc/r.h", "helper.py", "inc/macro.h", "inc/call.h"];
    used.iter().for_each(|name| {
        project.write(name, if name.starts_with("inc/r") || name.ends_with("py") { "" } else { "kernel void k() {}" })
    });
    project.run("a.yaml").gives(&[Pass; 4]);
    used.iter().for_each(|name| project.write(name, "broken!"));
    project.clt("run a.yaml --resume results.jsonl").says("0 passed");
}
