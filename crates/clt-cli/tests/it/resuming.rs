use clt_outcome::Status::{Error, Fail, Pass};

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
