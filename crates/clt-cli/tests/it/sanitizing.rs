//! `--sanitize`. The loader is shown only PoCL, so clt must find Oclgrind itself.

use clt_outcome::Status::{Fail, Pass};

use crate::support::{Driver, Project, Ran};

const FAULTS: &str = r#"source: |
  #define ID get_global_id(0)
  kernel void sound(global int *y) { local int t[4]; t[ID] = ID; barrier(CLK_LOCAL_MEM_FENCE); y[ID] = t[3 - ID]; }
  kernel void race(global int *y) {
    local int t[4];
    t[ID] = ID;
    y[ID] = t[3 - ID];
  }
  kernel void beyond(global int *y) { y[ID + 1] = 0; }
  kernel void unset(global int *y) { int x; if (ID) x = 1; y[ID] = x; }
  kernel void blank(global int *y) { y[ID] += 1; }
  kernel void idle(global int *y) {}
buffers: { y: 'int[4]' }
global: 4
local: 4
cases:
  - { name: beyond, run: beyond(y) }
  - { name: blank, run: blank(y) }
  - { name: given, run: blank(y), buffers: { y: 'int[4] = 1' }, expect: { y: 2 } }
  - { name: idle, run: idle(y), expect: { y: 0 } }
  - { name: race, run: race(y), expect: { y: 3 - i } }
  - { name: sound, run: sound(y), expect: { y: 3 - i } }
  - { name: unset, run: unset(y) }
"#;

fn project() -> Project {
    Project::on(&[Driver::pocl()])
}

/// Where the findings of a case point.
fn places(ran: &Ran, case: &str) -> Vec<String> {
    let excerpts = ran.result(case).outcome.findings.iter().flat_map(|finding| &finding.excerpts);
    excerpts.map(|excerpt| format!("{}:{}", excerpt.file, excerpt.line)).collect()
}

#[test]
fn each_kind_of_fault_fails_at_the_kernels_line() {
    let project = project().file("a.yaml", FAULTS).env("OCLGRIND_LOG", "elsewhere").env("OCLGRIND_MAX_ERRORS", "0");
    let ran = project.run("a.yaml --sanitize -j 1").exits(1).gives(&[Fail, Fail, Pass, Fail, Fail, Pass, Fail]);
    for (case, words, lines) in [
        ("::beyond", "invalid write of size 4 in global memory", &["a.yaml:9"][..]),
        ("::blank", "uninitialized", &["a.yaml:11"]),
        ("::race", "read-write data race in local memory", &["a.yaml:6", "a.yaml:7"]),
        ("::unset", "uninitialized", &["a.yaml:10"]),
    ] {
        assert!(ran.result(case).outcome.message.contains(words), "{:?}", ran.result(case));
        let mut found = places(&ran, case);
        found.sort();
        assert_eq!(found, lines, "{case}");
    }
    assert_eq!(ran.result("::idle").outcome.findings[0].mismatch.as_ref().unwrap().never_written, 4);
    assert!(ran.result("::race").rerun.ends_with("--sanitize"));
    ran.says("at byte 16").says_times("addrspace", 0..=0);
}

#[test]
fn a_fault_in_a_source_file_or_a_header_is_shown_there() {
    let project = project()
        .file("k/get.h", "\n\nint get(global int *p) { return p[1]; }\n")
        .file("k/k.cl", "#include \"get.h\"\nkernel void k(global int *y) {\n  y[0] = get(y);\n  y[-1] = 0;\n}\n")
        .file("k/a.yaml", "source_file: k.cl\noptions: -I .\nbuffers: { y: 'int[1] = 0' }\nrun: k(y)");
    let ran = project.run("k --sanitize").exits(1).says("at byte -4");
    assert_eq!(places(&ran, "/a"), ["k/a.yaml:4", "k/get.h:3", "k/a.yaml:4", "k/k.cl:4"]);
}

#[test]
fn a_launch_that_nothing_waits_for_is_checked_in_its_own_program() {
    let spec = "source: 'kernel void other() {}'
texts:
  second: 'kernel void k(global int *y) { y[1] = 0; }'
buffers: { y: 'int[1] = 0' }
steps:
  - call: made = clCreateProgramWithSource(strings = [second])
  - call: clBuildProgram(made)
  - call: launched = clCreateKernel(made, \"k\")
  - call: clSetKernelArg(launched, 0, arg_value = y)
  - call: clEnqueueTask(queue, launched)
";
    let ran = project().file("a.yaml", spec).run("a.yaml --sanitize").exits(1);
    assert_eq!(places(&ran, "/a"), ["a.yaml:3"]);
}

#[test]
fn without_oclgrind_nothing_runs() {
    project().file("a.yaml", FAULTS).env("PATH", "").run("a.yaml --sanitize").exits(4).says("apt install oclgrind");
}

#[test]
fn two_stores_of_one_value_race_unless_that_check_is_skipped() {
    let spec = "source: 'kernel void k(global int *y) { *y = 1; }'\nbuffers: { y: 'int[1]' }\nrun: k(y)\nglobal: 2";
    let project = project().file("a.yaml", spec).file("b.yaml", FAULTS);
    project.run("a.yaml --sanitize").gives(&[Fail]).says("write-write data race");
    project.run("a.yaml --sanitize --skip-checks same-value").gives(&[Pass]);
    let ran = project.run("b.yaml --sanitize --skip-checks races,uninitialised --filter *::unset --filter *::beyond");
    assert!(ran.gives(&[Fail, Pass]).result("::beyond").rerun.ends_with("--skip-checks uninitialised"));
}

#[test]
fn pixels_are_not_called_uninitialised() {
    let spec = "source: |
  kernel void k(read_only image2d_t p, global float4 *y) { float4 v = 0; v = read_imagef(p, (int2)0); y[get_global_id(0)] = v; }
images: { p: 'float4[2][2] = 1 with CL_RGBA, CL_FLOAT' }
buffers: { y: 'float4[8]' }
matrix: { N: [6, 7, 8, 9] }
run: k(p, y)
global: N
";
    let ran = project().file("a.yaml", spec).run("a.yaml --sanitize -j 1").gives(&[Pass, Pass, Pass, Fail]);
    ran.says("in a case with images").says("invalid write");
}

#[test]
fn the_hosts_own_memory_is_not_called_uninitialised() {
    let spec = "source: 'kernel void k(global int *y) { *y += 1; }'
buffers: {y: 'int[1] = 1 with CL_MEM_USE_HOST_PTR'}\nrun: k(y)\nexpect: {y: 2}";
    Project::new().file("a.yaml", spec).run("a.yaml --sanitize").exits(0).says("with CL_MEM_USE_HOST_PTR");
}
