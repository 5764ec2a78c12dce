//! `clt reduce`, on faults that the test layer plants in the device but not in the reference.

use clt_outcome::Status::{Crash, Fail, Pass};

use crate::support::{Driver, Project};

/// In `hadd` of `uint`, the planted fault loses the carry.
const FAULT: &str = "compiler.hadd-overflows";

const AVERAGES: &str = r#"matrix: { T: [int, uint] }
let: { N: 32 }
source_file: k.cl
options: -I . -D T=${T} -D UNUSED=1 -cl-mad-enable
buffers:
  x: T[N] = random()
  y: T[N]
  spare: int[4] = 0
steps:
  - { run: 'mean(y, x, spare)', global: N }
  - { write: { spare: 5 }, expect: { spare: 5 } }
  - expect: { x: x, y: 'hadd(x[i], x[i])' }
  - check: true
"#;

const KERNEL: &str = "#include \"id.h\"
int unused(int a) { return a * 3; }
kernel void mean(global T *y, global const T *x, global int *spare) {
  y[ID] = hadd(x[ID], x[ID]);
}
";

fn averages() -> Project {
    Project::new().file("a.yaml", AVERAGES).file("k.cl", KERNEL).file("id.h", "#define ID get_global_id(0)\n")
}

/// Asserts that the spec fails with the fault and passes without it, under any name and with no other file.
#[track_caller]
fn shows_the_fault(name: &str, spec: &str) {
    let project = Project::new().file(name, spec);
    project.run(&format!("{name} --sanitize")).gives(&[Pass]);
    project.fault(FAULT).run(name).gives(&[Fail]);
}

#[test]
fn steps_options_sizes_and_then_the_source_shrink() {
    let project = averages().fault(FAULT);
    project.clt("reduce a.yaml").exits(2).says("2 cases are selected");
    project.clt("reduce a.yaml --filter *=int]").exits(2).says("the case passes");
    project.clt("reduce a.yaml --filter *=uint] --keep-source -o b.yaml").exits(0).says("clt run b.yaml");
    let spec = project.read("b.yaml");
    for line in [" -D T=uint\n", "N: 1\n", "run: mean(y, x, spare)\n", "y[0]: hadd(x[i], x[i])\n"] {
        assert!(spec.contains(line), "`{line}` is not in:\n{spec}");
    }
    assert!(["UNUSED", "write", "check", "random"].iter().all(|word| !spec.contains(word)), "{spec}");

    project.clt("reduce b.yaml --tries 40 -o c.toml").exits(0).says("stopped early").says_times("warning", 0..=0);
    let spec = project.read("c.toml");
    assert!(["unused", "include", "spare"].iter().all(|word| !spec.contains(word)), "{spec}");
    assert!(spec.contains("\nkernel void mean(global T *y, global const T *x) {"), "{spec}");
    shows_the_fault("moved/other.toml", &spec);
    project.clt("reduce b.yaml -o c.toml").exits(2).says("exists already");
}

#[test]
fn random_data_and_the_references_results_are_written_out() {
    let spec = "source: 'kernel void k(global uint *y, global uint *x) { y[0] = hadd(x[0], x[1]); }'
buffers: { x: 'uint[2] = random(UINT_MAX - 99, UINT_MAX)', y: 'uint[1]' }
run: k(y, x)
check: result(y)[0] == hadd(x[0], x[1])
";
    let project = Project::new().fault(FAULT).file("a.yaml", spec);
    project.clt("reduce a.yaml --tries 0").exits(0);
    assert!(project.read("a-reduced.yaml").contains("x: uint[2] = [4294967"));
    shows_the_fault("other.yaml", &project.read("a-reduced.yaml"));
    project.clt("reduce a.yaml --differential -o b.yaml").exits(2).says("has no `expect`");

    project.write("a.yaml", spec.replace("check: result(y)[0] ==", "expect:\n  y:"));
    project.clt("reduce a.yaml --differential --keep-source -o b.yaml").exits(0);
    assert!(project.read("b.yaml").contains("y[0]: 4294967"), "{}", project.read("b.yaml"));
    shows_the_fault("other.yaml", &project.read("b.yaml"));
}

#[test]
fn a_kernel_that_is_itself_at_fault_is_refused() {
    let spec = "source: 'kernel void k(global int *y) { y[0] = y[1]; }'\nbuffers: { y: 'int[1] = 1' }\nrun: k(y)\nexpect: { y: 5 }";
    let project = Project::new().file("a.yaml", spec);
    project.clt("reduce a.yaml").exits(1).says("invalid read").says("the driver may be right");
    assert!(!project.path("a-reduced.yaml").exists());
}

#[test]
fn a_crash_stays_the_same_crash_and_keeps_the_calls_that_order_it() {
    let spec = r#"source: kernel void idle() {}
steps:
  - call: idler = clCreateKernel(program, "idle")
  - for: turn in 0..3
    steps: [{ call: 'clEnqueueTask(queue, idler)' }]
  - call: clFinish()
  - { call: 'clEnqueueTask(queue, idler, 1, NULL)', error: CL_INVALID_EVENT_WAIT_LIST }
  - check: false
"#;
    let project = Project::new().file("a.yaml", spec);
    project.clt("reduce a.yaml").exits(1).says("--against DEVICE");
    project.clt("reduce a.yaml --unchecked").exits(0);
    let spec = project.read("a-reduced.yaml");
    assert!(spec.contains("clFinish") && !spec.contains("turn") && !spec.contains("false"), "{spec}");
    project.run("a-reduced.yaml").gives(&[Crash]).says("in clEnqueueTask");
}

#[test]
fn a_spec_written_to_another_folder_finds_its_source_headers_and_data() {
    let spec = "source_file: ../k.cl\noptions: -Iinc\nlet: { NAME: '\"x.bin\"' }
buffers: { x: 'uint[1] = file(\"x.bin\")', z: 'uint[1] = file(NAME)', y: 'uint[1]' }
run: k(y, x, z)\nexpect: { y: UINT_MAX }";
    let kernel =
        "#include <a.h>\n#include \"b.h\"\nkernel void k(global A *y, global B *x, global B *z) { *y = hadd(*x, *z); }";
    let project = Project::new().fault(FAULT).file("in/a.yaml", spec).file("k.cl", kernel).file("in/x.bin", [255; 4]);
    let project = project.file("in/inc/a.h", "typedef uint A;").file("in/b.h", "typedef uint B;");
    for output in ["out/deep/b.yaml", "b.toml"] {
        project.clt(&format!("reduce in/a.yaml --tries 0 --keep-source -o {output}")).exits(0);
        project.run(output).gives(&[Fail]).says("`y`");
    }
}

#[test]
fn against_a_plain_device_local_memory_stays_as_large_as_the_kernel_needs() {
    // Only PoCL adds 1. An overrun of `room` changes nothing there.
    let spec = "source: |
  kernel void k(global int *y, local volatile int *room) {
    room[5] = 1;
    *y = room[5] + (__OPENCL_VERSION__ >= 300);
  }
buffers: { y: 'int[1]' }
run: k(y, local(int[8]))
expect: { y: 2 }";
    let drivers = [Driver::pocl(), Driver::oclgrind().expect("this test needs Oclgrind; `make test` installs it")];
    let project = Project::on(&drivers).file("a.yaml", spec);
    let reduce = "reduce a.yaml --device oclgrind --keep-source";
    project.clt(&format!("{reduce} --against pocl -o b.yaml")).exits(0).says_times("warning", 0..=0);
    project.clt(&format!("{reduce} --unchecked -o c.yaml")).exits(0);
    for (name, size) in [("b.yaml", "local(int[6])"), ("c.yaml", "local(int[8])")] {
        assert!(project.read(name).contains(size), "{}", project.read(name));
    }
    project.write("a.yaml", spec.replace("room[5] = 1;", "room[5] = room[8] = 1;"));
    project.clt(&format!("{reduce} --against pocl -o d.yaml")).exits(0).says("sizes are kept");
    assert!(project.read("d.yaml").contains("local(int[8])"));
}
