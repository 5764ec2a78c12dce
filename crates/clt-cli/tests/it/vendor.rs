//! Extensions, built in and from a suite's own `[api]`, on the example suite and on PoCL's command buffers.

use clt_outcome::Status;

use crate::support::{Driver, Project, argument};

#[test]
fn the_example_suite_is_valid() {
    Project::on(&[]).clt(&format!("check {}", argument("examples/vendor"))).exits(0).says_times("warning", 0..1);
}

#[test]
fn two_suites_run_together_each_with_its_own_api() {
    let paths = ["specs/api/platform/listing.yaml", "examples/vendor"].map(argument).join(" ");
    let filters = "--filter 'clt/*this platform' --filter 'vendor/*each time*' --filter 'vendor/*before it is final*'";
    let ran = Project::on(&[Driver::pocl()]).run(&format!("{paths} {filters} -j 1")).gives(&[Status::Pass; 3]);
    assert_eq!(ran.results.iter().filter(|result| result.id.starts_with("vendor/")).count(), 2);
}

#[test]
fn a_vendors_call_is_judged() {
    let suite = r#"
        name = "acme"
        [api]
        functions = [
          "cl_command_buffer_khr clCreateCommandBufferKHR(cl_uint num_queues, const cl_command_queue *queues, const cl_command_buffer_properties_khr *properties, cl_int *errcode_ret)",
          "cl_int clReleaseCommandBufferKHR(cl_command_buffer_khr command_buffer)",
          "cl_int clPolishACME(cl_context context)",
        ]
        handles = { cl_command_buffer_khr = "clReleaseCommandBufferKHR" }
        queries = { CL_DEVICE_UNITS_ACME = { value = 0x1002, object = "device", type = "cl_uint" } }
    "#;
    let spec = "
cases:
  - name: a
    call: clCreateCommandBufferKHR()
    check: device.units_acme == device.max_compute_units
  - name: b
    call: clCreateCommandBufferKHR(num_queues = 0)
  - name: c
    call: clPolishACME()
";
    let project = Project::on(&[Driver::pocl()]).file("acme/clt.toml", suite).file("acme/calls.yaml", spec);
    let ran = project.run("acme -j 1").gives(&[Status::Pass, Status::Fail, Status::Fail]);
    ran.says("clCreateCommandBufferKHR returned CL_INVALID_VALUE").says("clPolishACME");
}

#[test]
fn an_extension_of_khronos_needs_no_declaration_and_is_released() {
    let spec = "
source: 'kernel void twice(global int *data) { data[get_global_id(0)] *= 2; }'
buffers:
  data: int[4] = i
steps:
  - call: twice = clCreateKernel(kernel_name = \"twice\")
  - call: clSetKernelArg(twice, 0, arg_value = data)
  - call: recording = clCreateCommandBufferKHR()
  - call: clCommandNDRangeKernelKHR(recording, kernel = twice, global_work_size = [4])
  - call: clFinalizeCommandBufferKHR(recording)
    check: recording.num_queues_khr == 1
  - call: clEnqueueCommandBufferKHR(command_buffer = recording)
  - call: clFinish()
    expect:
      data: 2 * i
";
    let project = Project::on(&[Driver::pocl()]).file("recording.yaml", spec);
    project.run("recording.yaml --trace").gives(&[Status::Pass]).says("clReleaseCommandBufferKHR(");
    project.clt("api clCommandCopyBufferKHR").exits(0).says("from cl_khr_command_buffer").says("before version 0.9.5");
}
