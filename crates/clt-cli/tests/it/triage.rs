//! Classes and groups of failures, `--bisect`, and deqp-runner.

use clt_outcome::Class;
use clt_outcome::Status::{Crash, Fail, Skip};

use crate::support::{Driver, Project, repository};

const SPEC: &str = "cases:
  - name: accepted
    matrix: {SIZE: [4, 8, 16]}
    call: clCreateBuffer(size = SIZE)
    error: CL_INVALID_BUFFER_SIZE
  - {name: bad and crashes, call: clCreateBuffer(size = 880007), error: CL_INVALID_VALUE}
  - {name: crashes early, steps: [{call: clFinish()}, {call: clCreateBuffer(size = 880001)}]}
  - {name: crashes too, call: clCreateBuffer(size = 880001)}
  - {name: refused, call: clCreateBuffer(size = 0)}
  - name: wrong
    matrix: {'F, N': {large: [fabs, 64], small: [fabs, 2], third: [rint, 2]}}
    source: 'kernel void k(global float *y) { y[get_global_id(0)] = ${F}(y[get_global_id(0)]) + 1; }'
    buffers: {y: 'float[N] = i'}
    run: k(y)
    global: N
    expect: {y: '${F}(y[i])'}
";

fn project() -> Project {
    Project::new().fault("runner.defects").file("s/clt.toml", "name = 's'").file("s/a.yaml", SPEC)
}

#[test]
fn failures_are_classed_and_grouped_in_every_report() {
    use Class::{InvalidCall, Refused, WrongResult};
    let project = project();
    let ran = project.run("s --csv r.csv --junit r.xml --html r.html");
    let classes = Vec::from_iter(ran.results.iter().filter_map(|result| result.outcome.class));
    assert_eq!(classes, [&[InvalidCall; 4][..], &[Class::Crash; 2], &[Refused], &[WrongResult; 3]].concat());

    let told = project.clt("report results.jsonl").exits(1).stdout;
    assert!(told.find("10 failures in 6 groups").unwrap() < told.find("FAIL").unwrap(), "{told}");
    for text in [&ran.stdout, &told] {
        let places = [
            "2  wrong results of `fabs`\n         smallest: s/a::wrong[small]",
            "1  wrong results of `rint`",
            "2  a crash in write_through_null, called by defect_on_buffer\n         smallest: s/a::crashes too",
            "1  clCreateBuffer returned CL_INVALID_BUFFER_SIZE",
            "3  clCreateBuffer returned CL_SUCCESS",
        ];
        assert!(places.map(|it| text.find(it).unwrap_or_else(|| panic!("no {it} in {text}"))).is_sorted());
    }
    assert_eq!(project.read("r.csv").matches(",invalid-call\n").count(), 4);
    assert_eq!(project.read("r.xml").matches("class: wrong-result").count(), 3);
    assert!(project.read("r.html").contains(r#""cause":"wrong results of `fabs`""#));
}

#[test]
fn a_run_or_a_report_counts_only_the_classes_that_it_is_told_to() {
    let project = project();
    project.clt("run s --json all.jsonl");
    project.clt("report all.jsonl --class crash,refused").exits(1).says("3 failed, 7 skipped");
    project.clt("known update all.jsonl --file known.toml").exits(0);
    let known = project.read("known.toml");

    let ran = project.run("s --class crash,wrong-result").says("left out by --class: an invalid call mishandled");
    ran.exits(1).gives(&[Skip, Skip, Skip, Skip, Crash, Crash, Skip, Fail, Fail, Fail]);
    project.clt("known update results.jsonl --file known.toml").says("nothing to change");
    assert_eq!(project.read("known.toml"), known);
    project.clt("report results.jsonl --class refused").exits(2).says("left out the failures of the class `refused`");
    project.clt("run s --class wrong").exits(2).says("wrong-result, crash, refused, invalid-call");
}

#[test]
fn a_case_that_fails_in_two_ways_counts_under_either_class() {
    let project = project().file("b.yaml", "{call: clCreateBuffer(size = 880005), error: CL_INVALID_VALUE}");
    for (class, status) in [("wrong-result", Fail), ("invalid-call", Fail), ("refused", Skip)] {
        project.run(&format!("b.yaml --fail-on-output slow --class {class}")).gives(&[status]);
    }
    let project = project.fault("runner.crash-on-releasing-context");
    project.run("b.yaml --class crash").gives(&[Crash]);
    project.run("b.yaml --class invalid-call").gives(&[Crash]);
}

#[test]
fn git_finds_the_commit_that_broke_a_driver_past_those_that_do_not_load() {
    let project = Project::on(&[Driver::pocl()]).fault("").file("a.yaml", "check: context.num_devices == 1");
    let script = format!(
        r#"git init -q . && git config user.name clt && git config user.email clt@localhost
for fault in '' '' '' runner.crash-on-load runner.crash-on-load '' $BAD $BAD runner.exit-on-load $BAD; do
  echo "$fault" >fault && git add fault && git commit -q --allow-empty -m "build $((++number))"
done
git bisect start HEAD HEAD~9 && git bisect run sh -c 'CLT_FAULT=$(cat fault) "$0" run a.yaml --bisect' '{}'
git log -1 --format='culprit: %s' refs/bisect/bad"#,
        env!("CARGO_BIN_EXE_clt")
    );
    let output = project.command("bash").args(["-c", &script]).env("BAD", "runtime.context-device-count").output();
    let printed = String::from_utf8(output.unwrap().stdout).unwrap();
    assert!(printed.contains("is the first bad commit") && printed.ends_with("culprit: build 7\n"), "{printed}");

    project.clt("run a.yaml --bisect --no-such-option").exits(128);
    project.clt("run missing.yaml --bisect").exits(128);
    project.clt("run a.yaml --bisect --filter nothing").exits(125);
    let project = project.icd("broken", "/no/such/driver.so");
    project.clt("run a.yaml --bisect").exits(125);
    project.clt("run a.yaml --bisect --device portable").exits(0);
}

#[test]
#[ignore = "needs deqp-runner; `make test` runs it"]
fn deqp_runner_judges_by_its_own_baseline_and_flakes() {
    let others = "  - {name: fine, matrix: {A: [1], B: ['\";%']}, check: true}\n  - {name: absent, requires: false, check: true}\n";
    let project = project().file("s/a.yaml", format!("{SPEC}{others}")).env("CLT", env!("CARGO_BIN_EXE_clt"));
    let run = |baseline: &str, flakes: &str| {
        project.write("baseline.csv", baseline);
        project.write("flakes.txt", flakes);
        let _ = std::fs::remove_dir_all(project.path("out"));
        let mut script = project.command(repository().join("examples/ci/deqp-runner.sh"));
        let output = script.args(["out", "baseline.csv", "flakes.txt", "s"]).output().unwrap();
        assert!(project.path("out/failures.csv").exists(), "{output:?}");
        (output.status.code(), project.read("out/failures.csv"))
    };
    let (status, failures) = run("", "");
    assert_eq!((status, failures.lines().count(), failures.matches(",Crash").count()), (Some(1), 10, 3), "{failures}");
    let results = project.read("out/results.csv");
    assert!(results.contains("s/a::fine[A=1;B=%22%3B%25],Pass") && results.contains("s/a::absent,Skip"), "{results}");

    assert_eq!(run(&failures, "").0, Some(0));
    let shorter = failures.replace("s/a::refused,Fail\n", "");
    assert_eq!(run(&shorter, ""), (Some(1), "s/a::refused,Fail\n".into()));
    assert_eq!(run(&shorter, "s/a::refused").0, Some(0));
}
