//! Backtraces, `clt debug`, sanitized drivers and `--artifacts`, on a driver with real defects.

use std::fs;
use std::process::Command;

use clt_outcome::Status::{Crash, Fail, Pass};

use crate::support::{Driver, Project, fault_layer_built_with, worker, worker_by_bytes};

pub const NULL_WRITE: u32 = 880001;
const OVERREAD: u32 = 880002;

/// The defect is in the second of three cases.
pub fn with_defect(size: u32) -> Project {
    let spec = format!(
        "cases:
  - {{name: a, call: clCreateBuffer(size = 4)}}
  - name: b
    steps:
      - call: clFinish()
      - call: clCreateBuffer(size = {size})
  - {{name: c, call: clCreateBuffer(size = 4)}}
"
    );
    Project::on(&[Driver::pocl()]).fault("runner.defects").file("a.yaml", spec)
}

#[test]
fn a_crash_shows_the_drivers_stack_with_such_symbols_as_it_has() {
    for option in [String::new(), worker_by_bytes("")] {
        let ran = with_defect(NULL_WRITE).run(&format!("a.yaml {option}")).gives(&[Pass, Crash, Pass]);
        let ran = ran.says("#0  write_through_null at ").says("defects.c:");
        assert!(ran.results[1].outcome.stack.iter().any(|frame| frame.function == "hook_clCreateBuffer"));
    }
    let stripped = with_defect(NULL_WRITE).env("OPENCL_LAYERS", fault_layer_built_with("-s"));
    stripped.run("a.yaml").says("#0  (libclt_faults.so+0x");
}

#[test]
fn a_debugger_stops_before_a_step_and_then_at_the_crash() {
    let project = with_defect(NULL_WRITE);
    let gdb = "--debugger gdb -- -batch";
    project.clt(&format!("debug a.yaml --filter '*b' {gdb}")).says("SIGSEGV").says("write_through_null ()");
    project.clt(&format!("debug a.yaml --filter '*a' {gdb}")).says("pass: ").says("exited normally");
    for place in ["--step 2", "--line 6"] {
        let ran = project.clt(&format!("debug a.yaml --filter '*b' --trace {place} {gdb}"));
        ran.says("before the step at a.yaml:6").says("SIGTRAP").says("clFinish(").says_times("clCreateBuffer(", 0..=0);
    }
    project.clt("debug a.yaml --filter '*b' --step 3").exits(2).says("2, at line 6");
    project.clt("debug a.yaml").exits(2).says("3 cases are selected");
}

#[test]
fn a_case_under_a_debugger_has_its_output_and_its_variables_and_no_time_out() {
    let spec = r#"timeout: 1ms
env: {POCL_MAX_WORK_GROUP_SIZE: 32}
source: 'kernel void say() { printf("hi\n"); }'
run: say()
stdout: "hi\n"
check: device.max_work_group_size == 32"#;
    Project::on(&[Driver::pocl()]).file("a.yaml", spec).clt("debug a.yaml --debugger gdb -- -batch").says("pass: ");
}

#[test]
fn the_variables_of_the_driver_are_recorded_and_no_others() {
    let project = with_defect(NULL_WRITE).env("POCL_DEBUG", "a b").env("ACME_LEVEL", "3");
    let project = project.env("POCL_TOKEN", "hidden").env("DATABASE", "hidden").env("CLT_DRIVER_VARIABLES", "ACME_*");
    let project = ["ACME_PASSWORD", "CL_APIKEY", "POCL_secret"].iter().fold(project, |it, name| it.env(name, "hidden"));
    let ran = project.run("a.yaml --cold");
    let (rerun, file) = (&ran.results[1].rerun, project.read("results.jsonl"));
    assert!(rerun.starts_with("ACME_LEVEL=3 CLT_FAULT=runner.defects ") && rerun.contains("POCL_DEBUG='a b' clt run"));
    assert!(
        file.contains(r#""POCL_DEBUG":"a b""#) && !file.contains("hidden") && !file.contains("CACHE_DIR"),
        "{file}"
    );

    let line = rerun.replace(" clt run", concat!(" ", env!("CARGO_BIN_EXE_clt"), " run"));
    let mut shell = Command::new("sh");
    let again = shell.env_clear().current_dir(project.path("")).args(["-c", &line]).output().unwrap();
    assert!(String::from_utf8_lossy(&again.stdout).contains("write_through_null"), "{again:?}");

    project.clt("run --rerun results.jsonl").says_times("variables are not", 0..=0);
    let project = project.env("ACME_LEVEL", "4");
    for option in ["--rerun results.jsonl", "a.yaml --resume results.jsonl"] {
        project.clt(&format!("run {option}")).says("it had ACME_LEVEL=3");
    }
}

#[test]
fn the_report_of_a_sanitizer_fails_its_case() {
    for (tool, library, size, status, words) in [
        ("address", "libasan.so", OVERREAD, Crash, "AddressSanitizer reports heap-buffer-overflow, in read_past_block"),
        ("undefined", "libubsan.so", 880003, Fail, "UndefinedBehaviorSanitizer reports signed integer overflow"),
        ("thread", "libtsan.so", 880004, Fail, "ThreadSanitizer reports data race, in count_unguarded"),
    ] {
        let found = Command::new("cc").arg(format!("-print-file-name={library}")).output().unwrap().stdout;
        let preload = format!("LD_PRELOAD={}", String::from_utf8(found).unwrap().trim());
        let layer = fault_layer_built_with(&format!("-fsanitize={tool}"));
        let project = with_defect(size).env("OPENCL_LAYERS", layer).env("POCL_DEVICES", "basic");
        // ThreadSanitizer cannot cope with every layout that a recent kernel chooses.
        let option = worker(&["setarch", "-R", "env", &preload, "ASAN_OPTIONS=detect_leaks=0"]);
        project
            .run(&format!("a.yaml -j 1 {option}"))
            .exits(1)
            .gives(&[Pass, status, Pass])
            .says(words)
            .says("defects.c");
    }
}

#[test]
fn the_report_of_valgrind_fails_its_case() {
    let project = with_defect(OVERREAD).env("POCL_DEVICES", "basic").env("HWLOC_COMPONENTS", "-x86");
    let option = worker(&["valgrind", "-q", "--error-exitcode=9", "--undef-value-errors=no"]);
    let ran = project.run(&format!("a.yaml --filter '*b' --load-timeout 5m {option}")).exits(1);
    assert_eq!(ran.result("::b").outcome.message, "valgrind reports Invalid read of size 4, in read_past_block");
    let unchecked = worker(&["sh", "-c", r#"cat | valgrind -q "$0" "$@""#]);
    project.clt(&format!("devices --load-timeout 5m {unchecked}")).exits(4).says("--trace-children=yes");
}

#[test]
fn a_script_around_the_worker_hides_and_invents_nothing() {
    for script in [r#""$0" "$@"; true"#, r#"exec "$0" "$@" 2>/dev/null"#, r#"exec "$0" "$@" 2>&1"#] {
        let option = worker(&["sh", "-c", script]);
        with_defect(NULL_WRITE).run(&format!("a.yaml {option}")).gives(&[Pass, Crash, Pass]).says("SIGSEGV");
        with_defect(880005).run(&format!("a.yaml --fail-on-output slow {option}")).gives(&[Pass, Fail, Pass]);
    }
}

#[test]
fn a_forbidden_line_fails_its_case_or_else_the_worker() {
    let project = with_defect(880005);
    project.run("a.yaml").exits(0);
    let ran = project.run("a.yaml --fail-on-output '^driver warning'").gives(&[Pass, Fail, Pass]).says("slow path");
    assert!(ran.results[1].rerun.contains("--fail-on-output"));
    project.run("--rerun results.jsonl").gives(&[Fail]);
    let at_load = worker(&["sh", "-c", r#"echo 'loader warning' >&2; exec "$0" "$@""#]);
    project.run(&format!("a.yaml --fail-on-output ^loader {at_load}")).exits(1).gives(&[Pass, Pass, Pass, Fail]);
}

#[test]
fn artifacts_keep_output_traces_data_and_dumps() {
    let spec = "cases:
  - {name: dump, call: clCreateBuffer(size = 880006)}
  - {name: last, call: clCreateBuffer(size = 880007)}
  - {name: warn, call: clCreateBuffer(size = 880005)}
  - name: wrong
    source: 'kernel void k(global int *y) { y[get_global_id(0)] = 7; }'
    buffers: {y: 'int[4]'}
    run: k(y)
    global: 4
    expect: {y: 'if(i == 0, _, one_of(i, 9))'}
";
    for option in [String::new(), worker_by_bytes("")] {
        let project = Project::new().fault("runner.defects").file("s/a.yaml", spec);
        let ran = project.run(&format!("s -j 1 --artifacts kept {option}")).gives(&[Pass, Crash, Pass, Fail]);
        let file = |case, name| project.path(ran.result(case).artifacts.as_ref().unwrap()).join(name);
        let text = |case, name| fs::read_to_string(file(case, name)).unwrap();
        assert_eq!([text("dump", "dumps/kernel.ir"), text("last", "dumps/kernel.ir")], ["dumped\n"; 2]);
        assert!(!file("warn", "dumps").exists() && !project.path("s/kernel.ir").exists());
        assert_eq!(text("warn", "output.txt"), "driver warning: slow path\n");
        assert!(text("last", "trace.txt").contains("880007") && !ran.stderr.contains("clCreateBuffer("));
        for (side, last) in [("y.actual.npy", [7, 7, 7]), ("y.expected.npy", [1, 2, 3])] {
            assert!(fs::read(file("wrong", side)).unwrap().ends_with(last.map(i32::to_le_bytes).as_flattened()));
        }
    }
}
