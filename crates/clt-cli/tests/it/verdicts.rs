//! Specs whose right verdict is known, on a real driver: `tests/verdicts` says what each case must get.

use clt_outcome::{Finding, Status};
use clt_report::render_finding;
use clt_spec::{Options, Spec, discover};

use crate::support::{Driver, Project, repository};

fn gets_its_verdicts(file: &str) {
    let path = repository().join("crates/clt-cli/tests/verdicts").join(file);
    // On a big machine, one allocation may otherwise be past clt's own limit.
    let ran = Project::on(&[Driver::pocl()])
        .env("POCL_MEMORY_LIMIT", "1")
        .run(&shlex::try_quote(path.to_str().unwrap()).unwrap());
    let (spec, _) = Spec::load(&discover(&[path], &Options::default()).0[0]);
    assert_eq!(ran.results.len(), spec.entries().len());
    let wrong = spec.entries().filter_map(|entry| {
        let (status, words) = entry.description.split_once(": ").unwrap_or((&entry.description, ""));
        let outcome = &ran.result(&entry.id).outcome;
        let report =
            format!("{}\n{}", outcome.message, outcome.findings.iter().map(render_finding).collect::<String>());
        let is_right = outcome.status.to_string() == status && report.contains(words);
        (!is_right).then(|| format!("{} must get `{}`, not {}: {report}", entry.id, entry.description, outcome.status))
    });
    let wrong: Vec<String> = wrong.collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn data() {
    gets_its_verdicts("data.yaml");
}

#[test]
fn steps() {
    gets_its_verdicts("steps.yaml");
}

#[test]
fn calls() {
    gets_its_verdicts("calls.yaml");
}

#[test]
fn trust() {
    gets_its_verdicts("trust.yaml");
}

#[test]
fn unwritten() {
    gets_its_verdicts("unwritten.yaml");
}

#[test]
fn a_run_warns_of_what_only_it_can_see() {
    let spec = r#"source: "kernel void k() {}"
reference_file: idle.c
host: {y: "int[2] = 9"}
cases:
  - {name: nothing judged, expect: {y: "if(i > 5, 3, _)"}}
  - {name: nothing reached, steps: [{run: k()}, {when: "result(y)[0] == 0", expect: {y: 5}}]}
  - {name: nothing computed, reference: idle(y)}
"#;
    let ran = Project::new().file("a.yaml", spec).file("idle.c", "void idle(int *y) {}").run("a.yaml");
    ran.says("accepts anything").says("no step that checks anything was reached").says("changed none of its arrays");
}

#[test]
fn nesting() {
    gets_its_verdicts("nesting.yaml");
}

#[test]
fn races() {
    gets_its_verdicts("races.yaml");
}

#[test]
fn exports() {
    gets_its_verdicts("exports.yaml");
}

#[test]
fn one_check_reports_every_mistake_once() {
    let spec = "source: kernel void k() {}\nbuffers:\n  y: int[4] = nowhere\nsteps:\n  - call: b = clCreateBufer(size = 4)\n  \
                - call: clReleaseMemObject(b)\n  - run: k(3)\n    expect:\n      y: 1 << 40\n";
    let ran = Project::new().file("a.yaml", spec).clt("check a.yaml").exits(2);
    ran.says("a.yaml:3:15").says("a.yaml:5:15").says("a.yaml:7:12").says("a.yaml:9:10").says_times("a.yaml:", 4..=4);
}

#[test]
fn doubtful_specs_get_warnings() {
    let spec = "requires: has(\"cl_khr_fp640\")\nbuffers: {y: \"float[4]\"}\nexpect: {y: 0 within 1e38 abs}\n";
    Project::new()
        .file("a.yaml", spec)
        .clt("check a.yaml")
        .exits(0)
        .says("cl_khr_fp64")
        .says("even if nothing wrote it");
}

#[test]
fn a_build_error_in_a_header_points_there() {
    let project = Project::on(&[Driver::pocl()])
        .file("a.yaml", "source_file: a.cl\noptions: -I .\n")
        .file("a.cl", "#include \"a.h\"\nkernel void k() { second; }\n")
        .file("a.h", "\n\nint f(void) { return first; }\n");
    let ran = project.run("a.yaml").gives(&[Status::Fail]);
    let places = |finding: &Finding| {
        finding.excerpts.iter().map(|at| format!("{}:{}:{}", at.file, at.line, at.column)).collect::<Vec<_>>()
    };
    assert_eq!(places(&ran.result("a").outcome.findings[0])[1..], ["a.h:3:22", "a.cl:2:19"]);
}

const COUNTER: &str = "source: 'kernel void k(global int *y) { y[get_global_id(0)] = 1; }'\n\
                       matrix: {N: [3, 4]}\nbuffers: {y: 'int[3]'}\nrun: k(y)\nglobal: N\nexpect: {y: 1}\n";

#[test]
fn a_guard_catches_one_element_too_many() {
    let project = Project::on(&[Driver::pocl()]).file("a.yaml", COUNTER);
    project.run("a.yaml --guard").gives(&[Status::Pass, Status::Fail]).says("past the end of `y`").says("number 3");
}

#[test]
fn a_guard_makes_no_sub_buffer_for_a_copy_of_rectangles() {
    let spec = "buffers: {x: 'uchar[4] = i', y: 'uchar[4]'}
call: clEnqueueCopyBufferRect(src_buffer = x, dst_buffer = y, region = [2, 2, 1])\nexpect: {y: i}";
    let ran = Project::on(&[Driver::pocl()]).file("a.yaml", spec).run("a.yaml --guard --trace");
    ran.exits(0).says_times("clCreateSubBuffer", 0..=0);
}

#[test]
fn a_guard_catches_a_write_in_front_of_a_buffer_or_svm() {
    let spec = "source: 'kernel void k(global int *y, int at) { y[at] = 1; }'\nmatrix: {AT: [0, -2]}\n\
                buffers: {y: 'int[3] = 1'}\nrun: k(y, int(AT))\nexpect: {y: 1}\n";
    for spec in [spec, &spec.replace("buffers", "svm"), &spec.replace("= 1'", "= 1 with CL_MEM_USE_HOST_PTR'")] {
        let ran = Project::on(&[Driver::pocl()]).file("a.yaml", spec).run("a.yaml --guard -j 1");
        ran.gives(&[Status::Fail, Status::Pass]).says("before the start of `y`").says("number -2");
    }
}

#[test]
fn each_source_file_is_a_string_and_an_error_points_into_its_own() {
    let project = Project::on(&[Driver::pocl()])
        .file("a.yaml", "source_file: [a.cl, b.cl]\n")
        .file("a.cl", "\nint f(void) { return 1; }\n")
        .file("b.cl", "kernel void k() {\n  wrong; }\n");
    project.run("a.yaml --trace").gives(&[Status::Fail]).says("count = 2").says("b.cl:2:3");
}

#[test]
fn a_tally_shows_each_count() {
    let spec = "buffers: {y: 'int[6] = i % 3 == 0'}\ntally: {x: result(y)}\n";
    Project::new().file("a.yaml", spec).run("a.yaml -v").exits(0).says("x = 0: 4 times").says("x = 1: 2 times");
}

#[test]
fn a_seed_gives_cases_the_same_data() {
    let spec = "matrix: {N: [1, 2]}\nseed: one\nbuffers: {y: 'uint[8] = random()'}\nexpect: {y: 'file(\"y.npy\")'}\n";
    let project = Project::new().file("a.yaml", spec);
    project.run("a.yaml --bless").gives(&[Status::Pass, Status::Pass]);
    project.file("a.yaml", spec.replace("one", "two")).run("a.yaml").gives(&[Status::Fail, Status::Fail]);
}

#[test]
fn the_trace_shows_that_cases_share_a_program_and_which_route_it_took() {
    let project = Project::new().file("a.yaml", COUNTER.replace("[3, 4]", "[3, 0x3]"));
    let ran = project.run("a.yaml --trace").exits(0).says("global_work_size = [3]");
    ran.says_times("clBuildProgram(", 1..=1).says_times("clCreateProgramWithBinary(", 0..=0);
    project.run("a.yaml --trace --via binary").exits(0).says_times("clCreateProgramWithBinary(", 1..=1);
    project.run("a.yaml --via spirv").exits(3).says("no SPIR-V");
}

#[test]
fn a_program_that_may_have_variables_is_not_shared() {
    let spec = format!("options: -cl-std=CL3.0\n{}", COUNTER.replace("[3, 4]", "[3, 0x3]"));
    Project::on(&[Driver::pocl()])
        .file("a.yaml", spec)
        .run("a.yaml --trace")
        .exits(0)
        .says_times("clBuildProgram(", 2..=2);
}

#[test]
fn direct_calls_reach_the_driver_past_the_loader() {
    let spec = "call: clEnqueueNDRangeKernel(kernel = NULL, global_work_size = [1], command_queue = NULL)\nerror: CL_INVALID_VALUE\n";
    let project = Project::on(&[Driver::pocl()]).file("a.yaml", spec);
    project.run("a.yaml").gives(&[Status::Fail]).says("the loader, not the driver");
    project.run("a.yaml --direct").exits(1).says_times("the loader, not the driver", 0..=0);
    // A layer sits in the loader, so its fault shows only on the way through it.
    let project = project.file("a.yaml", "call: clCreateBuffer(size = 770007)\n").fault("runner.markers");
    project.run("a.yaml").gives(&[Status::Fail]);
    project.run("a.yaml --direct").gives(&[Status::Pass]);
}

#[test]
fn a_large_array_of_floats_is_judged_to_the_same_ulp() {
    let spec = "matrix: {F: [sin, cos, tan, exp, exp2, exp10, log, log2, log10], OFF: [2, 4]}
functions: {x(n): as_float(uint(0x41400000 + n))}
host: {y: 'float[8192] = as_float(as_uint(float(${F}(x(i)))) + uint(if(i == 5000, OFF, 0)))'}
expect: {y: '${F}(x(i)) within 3 ulp'}";
    Project::new()
        .file("a.yaml", spec)
        .run("a.yaml")
        .gives(&[[Status::Pass, Status::Fail]; 9].concat())
        .says_times("1 of 8192", 9..);
}

#[test]
fn heap_that_an_earlier_case_freed_hides_no_leak() {
    let spec = "procedures:
  keep(count):
    - for: n in 0..count
      steps:
        - call: small = clCreateBuffer(size = 1 << 16)
        - call: clEnqueueFillBuffer(buffer = small, pattern = int(1))
    - call: clFinish()
cases:
  - {name: a, steps: [{do: keep(1500)}]}
  - {name: b, steps: [{let: {before: process.memory}}, {do: keep(500)}, {check: process.memory - before < 16 << 20}]}";
    Project::new().file("a.yaml", spec).run("a.yaml -j 1").gives(&[Status::Pass, Status::Fail]).says("is false");
}

#[test]
fn a_null_among_listed_objects_fails_without_a_check() {
    let spec = "source: 'kernel void nothing(global int *x) {}'\ncall: clCreateKernelsInProgram()";
    Project::new().file("a.yaml", spec).run("a.yaml").gives(&[Status::Pass]);
    let project = Project::new().fault("runtime.listed-kernel-null").file("a.yaml", spec);
    project.run("a.yaml").gives(&[Status::Fail]).says("an object in the list is NULL");
}
