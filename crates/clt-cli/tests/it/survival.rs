//! Runs on a driver that the fault layer makes crash, hang, flood and exit.

use std::collections::BTreeMap;

use clt_outcome::Status::{self, Crash, Error, Fail, Flaky, Pass, Timeout};

use crate::support::{Driver, Project, library, worker_by_bytes};

/// A buffer of this many bytes, plus a mishap's number, brings that mishap.
const MARKER: u32 = 770_000;
const SEGFAULT: u32 = 1;
const ABORT: u32 = 2;
const HANG: u32 = 3;
const FLOOD: u32 = 4;
const ENDLESS_FLOOD: u32 = 5;
const EXIT: u32 = 6;
const REFUSE: u32 = 7;
const REFUSE_IF_USED: u32 = 8;
const TEARDOWN_CRASH: u32 = 9;

fn case(name: &str, mishap: u32) -> String {
    let size = if mishap == 0 { 16 } else { MARKER + mishap };
    let timeout = if matches!(mishap, HANG | ENDLESS_FLOOD) { "500ms" } else { "60s" };
    format!("  - {{ name: {name}, timeout: {timeout}, call: buffer = clCreateBuffer(size = {size}) }}\n")
}

fn project(cases: impl IntoIterator<Item = String>) -> Project {
    Project::new().fault("runner.markers").file("a.yaml", format!("cases:\n{}", String::from_iter(cases)))
}

#[test]
fn two_thousand_cases_with_random_mishaps_have_one_right_result_each() {
    let kinds = [
        (SEGFAULT, Crash, 6),
        (ABORT, Crash, 4),
        (EXIT, Crash, 4),
        (TEARDOWN_CRASH, Crash, 3),
        (HANG, Timeout, 2),
        (ENDLESS_FLOOD, Timeout, 1),
        (FLOOD, Pass, 10),
        (REFUSE, Fail, 4),
    ];
    let mut fates: Vec<_> = kinds.iter().flat_map(|&(mishap, status, count)| vec![(mishap, status); count]).collect();
    fates.resize(2000, (0, Pass));
    fastrand::Rng::with_seed(2000).shuffle(&mut fates);
    let project = project(fates.iter().enumerate().map(|(n, (mishap, _))| case(&format!("c{n:04}"), *mishap)));
    for jobs in [1, 8] {
        let ran = project.run(&format!("a.yaml -j {jobs}")).exits(1);
        let found: BTreeMap<&str, Status> = ran.results.iter().map(|it| (it.id.as_str(), it.outcome.status)).collect();
        assert_eq!((ran.results.len(), found.len()), (2000, 2000));
        let wrong: Vec<_> = ran.results.iter().zip(&fates).filter(|(it, fate)| it.outcome.status != fate.1).collect();
        assert!(wrong.is_empty(), "at -j {jobs}: {wrong:#?}");
        assert!(project.read("results.jsonl").len() + ran.stdout.len() < 2 << 20);
    }
}

#[test]
fn a_crash_names_its_step_call_signal_and_last_output() {
    let ran = project([case("a", SEGFAULT)]).run("a.yaml").exits(1).gives(&[Crash]);
    ran.says("crashed with SIGSEGV in clCreateBuffer").says("a.yaml:2:").says("planted fault: dying of signal 11");
}

#[test]
fn a_failure_that_needs_a_used_worker_is_flaky_unless_cases_are_isolated() {
    let project = project([case("earlier", 0), case("later", REFUSE_IF_USED)]);
    let ran = project.run("a.yaml -j 1").exits(1).gives(&[Pass, Flaky]);
    assert!(format!("{:?}", ran.results[1].outcome.findings).contains("a::earlier"));
    project.run("a.yaml -j 1 --isolate").exits(0);
    project.run("a.yaml --filter '*later' --repeat 3").exits(1).gives(&[Flaky]);
}

#[test]
fn a_driver_that_cannot_start_is_no_usable_device() {
    for (fault, words) in [("exit-on-load", "exited with status 0"), ("crash-on-context", "SIGSEGV")] {
        let project = Project::new().fault(&format!("runner.{fault}")).file("a.yaml", "call: clFinish()");
        let ran = project.run("a.yaml").says(words);
        assert!(matches!(ran.code, Some(1 | 4)), "{:?}", ran.code);
    }
}

#[test]
fn a_worker_is_replaced_after_a_known_failure_to_refuse_a_command() {
    let accepted = "  - { name: accepted, buffers: {x: 'int[4]'}, call: 'clEnqueueReadBuffer(queue, x)', \
                    error: CL_INVALID_VALUE }\n";
    let known = "driver = 'true'\n[[known]]\ncases = ['*accepted']\nstatus = 'fail'\nreason = 'Unchecked.'\n";
    let project = project([accepted.to_owned(), case("next", REFUSE_IF_USED)]).file("known.toml", known);
    project.run("a.yaml -j 1 --known known.toml").exits(0).gives(&[Fail, Pass]);
}

#[test]
fn a_case_that_is_known_to_be_flaky_shares_no_worker() {
    let known = "driver = 'true'\n[[known]]\ncases = ['*racy']\nstatus = 'flaky'\nreason = 'A race.'\n";
    let cases = [case("earlier", 0), case("racy", REFUSE_IF_USED), case("later", REFUSE_IF_USED)];
    project(cases).file("known.toml", known).run("a.yaml -j 1 --known known.toml").exits(0).gives(&[Pass, Pass, Pass]);
}

/// With a library among the drivers that does this as the process ends.
fn ending_with(name: &str, statement: &str) -> Project {
    let source = format!(
        "#include <stdlib.h>\n#include <unistd.h>\n__attribute__((destructor)) void end(void) {{ {statement}; }}\n\
         #define DEVICES 1\n#define FIRST_SLOT 0\n{}",
        include_str!("stub_driver.c")
    );
    Project::on(&[]).icd("stub", library(name, &source)).file("a.yaml", "check: true")
}

#[test]
fn a_driver_that_aborts_as_the_process_ends_fails_the_run() {
    let project = ending_with("aborting-at-exit", "abort()");
    let ran = project.run("a.yaml").exits(1).says("crashed with SIGABRT during shutdown");
    assert_eq!((ran.result("/a").outcome.status, ran.result("worker/exit").outcome.status), (Pass, Crash));
    project.run("a.yaml --isolate").exits(1).gives(&[Crash]);
}

#[test]
fn a_driver_that_hangs_as_the_process_ends_fails_the_run() {
    let ran = ending_with("hanging-at-exit", "for (;;) pause()").run("a.yaml --load-timeout 1s").exits(1);
    assert_eq!(ran.result("worker/exit").outcome.message, "the process timed out after 3s during shutdown");
}

#[test]
fn a_kernel_that_writes_out_of_bounds_is_suspected() {
    let spec = "source: 'kernel void wild(global int *y, long at) { y[at] = 1; }'\n\
                buffers: { y: 'int[4]' }\nrun: wild(y, long(1 << 45))\nglobal: 1\nexpect: { y: 1 }";
    let ran = Project::on(&[Driver::pocl()]).file("a.yaml", spec).run("a.yaml").exits(1).gives(&[Crash]);
    ran.says("the process crashed with SIG").says("writes out of bounds").says("--sanitize or --guard");
}

#[test]
fn memory_that_clt_cannot_have_is_no_crash_of_the_driver() {
    let project =
        ending_with("ending-well", "").file("a.yaml", "host: { y: 'uchar[1000000000] = 1' }\nexpect: { y: 1 }");
    let script = r#"ulimit -v 900000; exec "$0" run a.yaml --json r.jsonl"#;
    project
        .command("sh")
        .args(["-c", script, env!("CARGO_BIN_EXE_clt")])
        .env("RAYON_NUM_THREADS", "1")
        .output()
        .unwrap();
    let outcome = &project.results("r.jsonl")[0].outcome;
    assert!(outcome.status == Error && outcome.message.contains("memory"), "{outcome:?}");
}

#[test]
fn a_worker_needs_only_two_byte_streams() {
    let printing = r#"source: 'kernel void say() { printf("{}\n"); }', run: say(), stdout: "{}\n""#;
    let more = printing.replace("stdout: \"", "stdout: \"more");
    let spec = format!("cases:\n{}  - {{name: b, {printing}}}\n  - {{name: c, {more}}}", case("a", SEGFAULT));
    let project = Project::new().fault("runner.markers").file("a.yaml", spec);
    let ran = project.run(&format!("a.yaml {}", worker_by_bytes(""))).gives(&[Crash, Pass, Fail]);
    assert_eq!(
        ran.results[0].outcome.message,
        "the driver crashed with SIGSEGV in clCreateBuffer, in the step at line 2"
    );
}
