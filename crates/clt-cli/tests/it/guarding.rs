//! `--guard`.

use clt_outcome::Status::{Fail, Pass};

use crate::support::{Driver, Project};

const SOURCE: &str = "source: 'kernel void put(global int *y, int at) { y[at] = 7; }'\n";

#[test]
fn a_write_behind_any_kind_of_buffer_fails() {
    let cases = "matrix: { AT: [3, 4] }
run: put(y, int(AT))
cases:
  - { name: a, buffers: { y: 'int[4]' }, check: y.size == 16 }
  - { name: b, buffers: { y: 'int[4] = 0 with CL_MEM_USE_HOST_PTR' } }
  - { name: c, buffers: { y: 'int[4] = 0 with CL_MEM_COPY_HOST_PTR, CL_MEM_HOST_NO_ACCESS' } }
  - name: d
    buffers: { y: 'int[4]' }
    steps:
      - call: putter = clCreateKernel(program, \"put\")
      - call: clSetKernelArg(putter, 0, arg_value = y)
      - call: clSetKernelArg(putter, 1, arg_value = int(AT))
      - call: clEnqueueTask(queue, putter)
";
    let ran = Project::new().file("a.yaml", format!("{SOURCE}{cases}")).run("a.yaml --guard -j 1");
    let ran = ran.exits(1).gives(&[Pass, Fail].repeat(4)).says_times("unguarded", 0..=0);
    ran.says_times("the first overwritten element is number 4", 4..=4).says("--guard");

    let svm = format!("{SOURCE}svm: {{ y: 'int[4]' }}\nrun: put(y, int(5))");
    Project::on(&[Driver::pocl()]).file("a.yaml", svm).run("a.yaml --guard").exits(1).says("element is number 5");
}

#[test]
fn memory_without_a_canary_is_named_and_its_case_is_unchanged() {
    let cases = "buffers: { y: 'int[4]' }
setup: [{ run: 'put(y, int(0))' }]
cases:
  - name: refusal
    call: clEnqueueFillBuffer(queue, y, int(0), offset = 16, size = 4)
    error: CL_INVALID_VALUE
  - { name: released, call: clReleaseMemObject(y) }
  - { name: made, call: made = clCreateBuffer(size = 16) }
  - { name: waiting, call: gate = clCreateUserEvent() }
  - { name: image, images: { picture: 'uint4[2][2] with CL_RGBA, CL_UNSIGNED_INT32' }, check: true }
";
    let ran = Project::new().file("a.yaml", format!("{SOURCE}{cases}")).run("a.yaml --guard -j 1");
    let ran = ran.exits(0).gives(&[Pass; 5]).says_times("unguarded", 5..=5);
    let ran = ran.says("`y`: a canary would change its size").says("`y`: the steps release it");
    ran.says("memory that a `call` makes").says("cannot finish").says("`picture`: only buffers and SVM");
}
