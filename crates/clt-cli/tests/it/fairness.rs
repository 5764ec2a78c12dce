//! A device is not blamed for what it lacks, and no spoilt result passes.

use std::path::Path;

use clt_outcome::Status::{Error, Fail, Pass, Skip};

use crate::support::{Driver, Project, argument, library};

const MARK: &str = "source: 'kernel void mark(global int *y) { *y = 1; }'\nbuffers: {y: 'int[1]'}\n";

fn imitation(test: &str) -> impl AsRef<Path> + use<> {
    library(&format!("imitation-{test}"), include_str!("../../../../tests/imitation/imitation.c"))
}

fn imitating(what: &str) -> Project {
    Project::new().env("OPENCL_LAYERS", imitation(what).as_ref()).env("CLT_IMITATE", what)
}

#[test]
fn a_device_without_a_compiler_skips_unless_it_claims_one() {
    let cases = "cases:
  - {name: a, run: mark(y), expect: {y: 1}}
  - {name: b, steps: [{call: 'p = clCreateProgramWithSource(strings = source)'}, {call: clBuildProgram(p)}]}
  - {name: c, error: CL_COMPILER_NOT_AVAILABLE}
  - {name: d, write: {y: 2}, expect: {y: 2}}
";
    let spec = format!("{MARK}{cases}");
    imitating("no-compiler").file("a.yaml", &spec).run("a.yaml").gives(&[Skip, Skip, Pass, Pass]).says("no compiler");
    imitating("hidden-lack-of-compiler").file("a.yaml", &spec).run("a.yaml").gives(&[Fail, Fail, Pass, Pass]);
}

#[test]
fn a_big_endian_device_runs_no_kernel() {
    let cases = "cases: [{name: a, run: mark(y), expect: {y: 1}}, {name: b, write: {y: 2}, expect: {y: 2}}]";
    imitating("big-endian")
        .file("a.yaml", format!("{MARK}{cases}"))
        .run("a.yaml")
        .gives(&[Skip, Pass])
        .says("big-endian");
}

#[test]
fn a_device_may_lack_3d_images() {
    let spec = "matrix: {SIZE: ['[2][2]', '[2][2][2]']}\nimages: {p: 'float4${SIZE} = 1 with CL_RGBA, CL_FLOAT'}\nexpect: {p: 1}";
    imitating("no-3d-images").file("a.yaml", spec).run("a.yaml").gives(&[Skip, Pass]).says("IMAGE3D_MAX_DEPTH is 0");
}

#[test]
fn a_refused_kernel_is_not_offered_its_own_name() {
    let project = imitating("lost-kernels").file("a.yaml", format!("{MARK}run: mark(y)\nexpect: {{y: 1}}"));
    project.run("a.yaml").gives(&[Fail]).says("a name that it lists itself").says_times("did you mean", 0..=0);
}

#[test]
fn one_spoilt_scalar_fails_a_passing_spec() {
    let forms = "source: |
  kernel void next(global const ${T} *x, global ${T} *y) { size_t i = get_global_id(0); y[i] = x[i] + (${T})1; }
matrix:
  T: [uchar, short4, int, long2, float, float8]
  WANTED: ['x[i][j] + 1', 'x[i][j] + 1 within 0.5 abs', 'x[i][j] + 1 within 1e-3 rel', 'one_of(x[i][j] + 1, x[i][j] + 2)',
           'x[i][j] + 1 unordered', 'result(want)']
host: {want: '${T}[4][16] = x[i][j] + 1'}
buffers: {x: '${T}[4][16] = random(1, 60)', y: '${T}[4][16]'}
run: next(x, y)
global: 64
expect: {y: '${WANTED}'}
"
;
    let examples = ["saxpy.yaml", "histogram.toml", "reduction.toml"].map(|name| argument(&format!("examples/{name}")));
    let specs = format!("forms.yaml {}", examples.join(" "));
    let mut project = Project::new().file("forms.yaml", forms);
    let cases = project.run(&specs).exits(0).results.len();
    project = project.env("OPENCL_LAYERS", imitation("spoiling").as_ref()).env("CLT_IMITATE", "spoilt-results");
    let mut random = fastrand::Rng::with_seed(11);
    for _ in 0..2 {
        project = project.env("CLT_SPOILT_WORD", random.u32(..).to_string());
        project.run(&format!("{specs} --isolate --seed {}", random.u16(..))).gives(&vec![Fail; cases]);
    }
}

#[test]
fn one_unwritten_byte_is_told_from_a_result_with_the_value_of_poison() {
    let spec = "source: 'kernel void k(global uchar *y) { y[get_global_id(0)] = 123; }'
matrix: {N: [3, 4]}\nbuffers: {y: 'uchar[4]'}\nrun: k(y)\nglobal: N\nexpect: {y: 123}";
    Project::new().file("a.yaml", spec).run("a.yaml").gives(&[Fail, Pass]).says("1 of 4 elements of `y` were never");
}

#[test]
fn a_launch_that_nothing_checks_and_a_binding_that_is_lost_get_warnings() {
    let chain = "steps:
  - call: clEnqueueMarkerWithWaitList(event = &last)
  - {for: n in 0..2, steps: [{call: 'clEnqueueMarkerWithWaitList(event_wait_list = [last], event = &last)'}]}
";
    let project = Project::new().file("a.yaml", format!("{MARK}run: mark(y)")).file("b.yaml", chain);
    project.clt("check a.yaml").exits(0).says("nothing checks what this launch does");
    project.clt("check b.yaml").exits(0).says("the outer `last` keeps its value");
    let project = project.file("c.yaml", format!("{MARK}steps: [{{run: mark(y)}}, {{expect: {{y: 1}}}}]"));
    project.clt("check c.yaml").exits(0).says_times("warning", 0..=0);
}

#[test]
fn a_list_in_a_pointer_field_is_passed_by_address() {
    let suite = "name = 'v'\n[api.types]\nacme_box = 'struct { void *inside; }'\n";
    let spec = "let: {box: 'acme_box(inside = [int(5)])'}\ncheck: ulong(box.inside) > 4096";
    Project::new().file("clt.toml", suite).file("a.yaml", spec).run("a.yaml").gives(&[Pass]);
}

#[test]
fn assembly_is_no_module() {
    let project = Project::new().file("a.yaml", "il_file: k.spv").file("k.spv", "OpCapability Kernel\n");
    project.run("a.yaml").gives(&[Error]).says("k.spv:1:1").says("no memory model");
}

#[test]
fn the_spirv_route_keeps_the_meaning_of_the_source() {
    let Some(intel) = Driver::intel() else { return };
    let cases = r#"via: spirv
cases:
  - {name: a, source: "kernel void k() { intel_sub_group_shuffle(7, 0); }", requires: 'has("cl_intel_subgroups")'}
  - {name: b, source: "kernel void k() { nowhere(); }"}
  - {name: c, source: "kernel void k() {}", run: k(), global: 3, local: 2, error: CL_INVALID_WORK_GROUP_SIZE}
"#;
    Project::on(&[intel]).file("a.yaml", cases).run("a.yaml").gives(&[Skip, Error, Pass]);
}
