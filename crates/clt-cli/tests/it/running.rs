use clt_outcome::Status::{Error, Fail, Pass, Skip};

use crate::support::{Driver, Project};

const FILL: &str = "source: 'kernel void fill(global int *y) { y[get_global_id(0)] = 7; }'
buffers: { y: 'int[4]' }
run: fill(y)
global: 4
";

#[test]
fn each_kind_of_run_has_its_exit_status() {
    let project = Project::new()
        .file("pass.yaml", format!("{FILL}expect: {{ y: 7 }}"))
        .file("fail.yaml", format!("{FILL}expect: {{ y: 8 }}"))
        .file("skip.yaml", "requires: opencl > 99\ncheck: true")
        .file("invalid.yaml", "check: missing");
    project.run("pass.yaml skip.yaml").exits(0).gives(&[Pass, Skip]);
    project.run("pass.yaml fail.yaml").exits(1).gives(&[Fail, Pass]);
    project.run("pass.yaml invalid.yaml").exits(2).gives(&[Error, Pass]).says("invalid.yaml:1:8");
    project.run("skip.yaml").exits(3);
    project.run("skip.yaml --allow-empty").exits(0);
    project.run("pass.yaml --filter other").exits(3).gives(&[]);
}

#[test]
fn a_file_that_cannot_be_read_is_an_error_in_the_reports() {
    let project = Project::new().file("a.yaml", "check: true").file("binary.yaml", [0xff, 0xfe, 0xfd, 0]);
    let ran = project.run("a.yaml binary.yaml missing.yaml --junit j.xml").exits(2);
    assert_eq!(ran.results.iter().filter(|result| result.outcome.status == Error).count(), 2);
    assert_eq!(ran.result("/a").outcome.status, Pass);
    assert!(project.read("j.xml").contains("missing.yaml"));
}

#[test]
fn an_unwritable_report_is_refused_before_the_run() {
    let ran = Project::new().file("a.yaml", "check: true").clt("run a.yaml --junit a.yaml/j.xml");
    ran.exits(2).says("a.yaml/j.xml").says_times("PASS", 0..=0);
}

#[test]
fn the_printed_command_reruns_just_that_case() {
    let spec = "tags: [slow]\nmatrix: { OP: ['*', '+'] }\ncases: [{ name: \"it's $odd\", check: '2 ${OP} 3 == 0' }]";
    let project = Project::new().file("a b/c.yaml", spec);
    let first = project.run("'a b' --all --seed 9 --via binary").gives(&[Fail, Fail]);
    let command = &first.result("[OP=*]").rerun;
    assert!(command.ends_with(" --seed 9 --device 0 --via binary"), "{command}");
    let script = format!("clt() {{ \"$CLT\" \"$@\" --json again.jsonl; }}; {command}");
    project.command("sh").args(["-c", &script]).env("CLT", env!("CARGO_BIN_EXE_clt")).output().unwrap();
    assert_eq!(Vec::from_iter(project.results("again.jsonl").iter().map(|it| &it.id)), [&first.result("[OP=*]").id]);
}

#[test]
fn fail_fast_stops_and_says_what_did_not_run() {
    let project = Project::new().file("a.yaml", "matrix: { N: 0..500 }\ncheck: N == 0");
    let ran = project.run("a.yaml -j 1 --fail-fast").exits(1);
    assert!(ran.results.len() < 10, "{}", ran.results.len());
}

#[test]
fn shards_together_run_each_case_once() {
    let project = Project::new().file("a.yaml", "matrix: { P: 0..4, N: 0..2 }\nsource: '// ${P}'\ncheck: N < 2");
    let mut ids = Vec::new();
    for shard in ["1/2", "2/2"] {
        let ran = project.run(&format!("a.yaml --shard {shard}")).exits(0).gives(&[Pass; 4]);
        ids.extend(ran.results.into_iter().map(|result| result.id));
    }
    ids.sort();
    assert_eq!(ids, Vec::from_iter(project.clt("list a.yaml").stdout.lines()));
}

#[test]
fn what_kernels_print_reaches_the_spec_and_not_the_terminal() {
    let spec = "matrix: { N: 0..3 }
source: 'kernel void say(int n) { printf(\"{kernel %d}\\n\", n); }'
run: say(int(N))
stdout: \"{kernel ${N}}\\n\"";
    Project::new().file("a.yaml", spec).run("a.yaml -j 1").gives(&[Pass; 3]).says_times("{kernel", 0..=0);
}

#[test]
fn trace_shows_the_calls() {
    let ran = Project::new().file("a.yaml", format!("{FILL}expect: {{ y: 7 }}")).run("a.yaml --trace").exits(0);
    assert!(ran.stderr.contains("trace of ") && ran.stderr.contains("clEnqueueNDRangeKernel("), "{}", ran.stderr);
}

#[test]
fn a_cold_run_leaves_the_drivers_cache_alone() {
    let project = Project::on(&[Driver::pocl()]).file("a.yaml", "source: kernel void idle() {}");
    let cache = project.path("cache");
    let project = project.env("POCL_CACHE_DIR", &cache);
    project.run("a.yaml --cold").exits(0);
    assert!(!cache.exists());
    project.run("a.yaml").exits(0);
    assert!(cache.exists());
}

#[test]
fn a_suite_keeps_some_tags_for_those_who_ask() {
    let spec =
        "check: true\ncases: [{name: plain}, {name: open, tags: advisory}, {name: long, tags: 'advisory, slow'}]";
    let project = Project::new().file("s/clt.toml", "name = 's'").file("s/a.yaml", spec);
    let listed =
        |options: &str| project.clt(&format!("list s {options}")).stdout.replace("s/a::", "").replace('\n', " ");
    assert_eq!(listed(""), "plain open ");
    project.write("s/clt.toml", "name = 's'\non_request = 'advisory'");
    let options = ["", "--all", "--tag advisory", "--tag advisory --all", "--filter s/a::long"];
    assert_eq!(options.map(listed), ["plain ", "plain ", "open ", "open long ", "long "]);
    project.clt("run s --filter '*open'").exits(3).says("--tag advisory includes 1 case");
    project.clt("check s").exits(0).says("checked 3 cases");
}
