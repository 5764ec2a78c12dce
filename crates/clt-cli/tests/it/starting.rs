//! `clt new` and `clt init`.

use clt_outcome::Status::Pass;

use crate::support::Project;

const HEADER: &str = "#define TILE 8
typedef float real;
typedef struct __attribute__((packed)) { char tag; real weights[2], bias; } Layer;
struct Model { Layer first; unsigned count; };
";

const KERNELS: &str = r#"#include "types.h"
// kernel void commented(global int *x) {}
kernel void scale(const __global real *restrict in, __global real *out, real by, const unsigned int n);
real twice(real x) { return 2 * x; }
kernel void scale(const __global real *restrict in, __global real *out, real by, const unsigned int n) {
  size_t i = get_global_id(0);
  if (i < n) out[i] = twice(by) * in[i];
}
__kernel __attribute__((reqd_work_group_size(TILE, 2, 1)))
void gather(global int *source, constant ushort *index, local T *room, int width) {
  int at = get_global_id(1) * width + get_global_id(0);
  room[get_local_id(1) * TILE + get_local_id(0)] = 1;
  source[at] += index[index[at]];
}
kernel void layers(global Layer *k, struct Model model, float4 shift) {
  if (get_global_id(0) < model.count) k[get_global_id(0)].bias += model.first.weights[1] + shift.w;
}
kernel void copy(read_only image2d_t from, __write_only image2d_t to, sampler_t edge) {
  int2 at = (int2)(get_global_id(0), get_global_id(1));
  write_imageui(to, at, read_imageui(from, edge, at));
}
kernel void idle(void) { char text[LENGTH] = "{"; }
"#;

#[test]
fn a_new_spec_runs_every_kernel_soundly_in_either_format() {
    let project = Project::new().file("src/types.h", HEADER).file("src/all.cl", KERNELS.replace('\n', "\r\n"));
    project.clt("new src/all.cl").exits(0).says("scale, gather, layers, copy, idle");
    project.clt("new src/all.cl -o tests/all.toml --options '-D T=int'").exits(0);
    project
        .run("src tests --sanitize -j 1")
        .exits(0)
        .gives(&[Pass; 10])
        .says_times("warning", 2..=2)
        .says_times("in a case with images", 2..=2);
    let spec = project.read("src/all.yaml");
    for line in ["$schema=.clt/spec.json", "out: float[N]\n", "scale(in_, out, float(1), uint(N))", "local: [8, 2]"] {
        assert!(spec.contains(line), "`{line}` is not in:\n{spec}");
    }
    assert!(project.read("tests/all.toml").contains("local(int[N][N])"));
    assert_eq!(project.read("src/.clt/spec.json"), project.clt("schema").stdout);
}

#[test]
fn new_follows_conditions_and_macros_through_files_that_a_host_joins() {
    let common =
        "// For the host to include.\nR\"(\n#if BITS == 16\ntypedef short number;\n#else\ntypedef int number;\n#endif
#define FILL(name, value) kernel void fill_##name(global number *y) { y[get_global_id(0)] = value; }\n)\"\n";
    let kernels = "#ifdef __cplusplus\nextern \"C\" {\n#endif\nFILL(one, 1)\n#ifdef MORE\nFILL(two, 2)\n#endif\n";
    let project = Project::new().file("common.opencl", common).file("fill.cl", kernels);
    project.clt("new fill.cl").exits(2).says("found no kernel").says("--options");
    project.clt("new common.opencl fill.cl").exits(0).says("a case for fill_one\n");
    project
        .clt("new common.opencl fill.cl -o more.toml --options '-DMORE -D BITS=16'")
        .exits(0)
        .says("fill_one, fill_two");
    assert!(project.read("fill.yaml").contains("y: int[N]") && project.read("more.toml").contains("short[N]"));
    project.run("fill.yaml more.toml --sanitize").exits(0).gives(&[Pass; 3]);
    project.write(
        "tag.cl",
        "typedef struct salt { int n[ORDER + 1]; } salt_t;
kernel void k(global salt_t *salt) { int AT; AT = 0; salt[AT * SIDE * CHAR_BIT].n[0] = 1; }",
    );
    project.clt("new tag.cl").exits(0);
    assert!(project.read("tag.yaml").contains("options: -D ORDER=16 -D SIDE=16\n"));
    project.run("tag.yaml").gives(&[Pass]);
    project.write("lone.cl", "#include \"absent.h\"\nkernel void k() {}");
    project.clt("new lone.cl").exits(0).says("`absent.h` file not found");
}

#[test]
fn new_says_what_it_could_not_follow() {
    let code = b"// J\xf6rg\n#if INT_MAX > 40000\ntypedef int number;\n#endif\n#pragma pack(1)\nDECLARE(c)
kernel void after(global number *y) {}\n#ifdef cl_khr_fp16\nkernel void halves(void) {}\n#endif\n";
    let project = Project::new().file("a.cl", code).file("cut.cl", "kernel void cut(global int *y) { if (*y) {");
    let ran = project.clt("new a.cl").exits(0).says("a case for after\n").says("`DECLARE` is used like a macro");
    ran.says("a device without cl_khr_fp16").says("`#pragma pack`");
    assert!(project.read("a.yaml").contains("y: int[N]"));
    project.clt("new a.cl -o b.yaml --options -Dcl_khr_fp16").says("after, halves").says_times("without", 0..=0);
    project.clt("new cut.cl").says("never closed");
}

#[test]
fn a_folder_of_headers_may_have_a_space_in_its_name() {
    let code = "#include \"t.h\"\nkernel void k(global T *y) { y[get_global_id(0)] = 1; }";
    let project = Project::new().file("my code/t.h", "typedef short T;").file("my code/k.cl", code);
    project.clt("new 'my code/k.cl' -o k.yaml").exits(0);
    assert!(project.read("k.yaml").contains("short[N]"));
    project.run("k.yaml --sanitize").exits(0).gives(&[Pass]);
    let spec = "source_file: k.cl\noptions: -I .\nbuffers:\n  y: short[1]\nrun: k(y)\nglobal: 1\nexpect:\n  y: 2\n";
    project.write("my code/wrong.yaml", spec);
    project.clt("reduce 'my code/wrong.yaml' --unchecked --tries 0 -o moved.yaml");
    project.run("moved.yaml --sanitize").exits(1).says("does not hold the expected data");
}

#[test]
fn the_suggested_expectation_catches_a_change_to_the_kernel() {
    let kernel = "kernel void add(global int *y) { y[get_global_id(0)] += 1; }";
    let project = Project::new().file("add.cl", kernel);
    project.clt("new add.cl").exits(0);
    project.write("add.yaml", project.read("add.yaml").replace("# expect:\n# ", "expect:\n"));
    project.run("add.yaml --bless").exits(0).says("blessed add-y.npy");
    project.write("add.cl", kernel.replace('1', "2"));
    project.run("add.yaml").exits(1).says("64 of 64");
}

#[test]
fn new_replaces_nothing_and_refuses_a_file_without_kernels() {
    let project = Project::new().file("a.cl", "kernel void a() {}").file("a.yaml", "mine").file("b.cl", "int f() { (");
    project.clt("new a.cl").exits(2).says("a.yaml exists already");
    assert_eq!(project.read("a.yaml"), "mine");
    project.clt("new a.cl -o a.txt").exits(2).says("ends in .yaml");
    project.clt("new b.cl").exits(2).says("found no kernel");
    project.clt("new c.cl").exits(2).says("cannot read c.cl");
}

#[test]
fn init_starts_a_suite_that_runs_and_shares_its_schema() {
    let project = Project::new().file("k.cl", "kernel void k() {}");
    project.clt("init tests --name acme").exits(0);
    project.clt("new k.cl -o tests/more/k.yaml").exits(0);
    let ran = project.run("tests -j 1").exits(0).gives(&[Pass, Pass]);
    assert_eq!([&ran.results[0].id, &ran.results[1].id], ["acme/example", "acme/more/k"]);
    assert!(project.read("tests/more/k.yaml").contains("$schema=../.clt/spec.json"));
    project.clt("init tests").exits(2).says("a suite already");
}
