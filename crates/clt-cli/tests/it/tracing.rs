//! `--trace` and `-v`.

use clt_outcome::Measure;

use crate::support::{Driver, Project};

const HALVE: &str =
    "source: 'kernel void halve(global float *y, float by, local int *room) { y[get_global_id(0)] *= by; }'
buffers: { y: 'float[4] = 1' }
run: halve(y, float(0.5), local(int[3]))
global: 4
expect: { y: 0.5 + 0x1p-23 within 3 ulp }
";

#[test]
fn a_trace_has_every_call_with_its_arguments_and_result() {
    let ran = Project::new().file("a.yaml", HALVE).run("a.yaml --trace").exits(0);
    let lines: Vec<_> = ran.stderr.lines().skip(1).collect();
    let names: Vec<_> = lines.iter().step_by(2).map(|line| line.trim().split('(').next().unwrap()).collect();
    assert_eq!(
        names.join(" "),
        "clCreateContext clCreateBuffer clCreateCommandQueue clEnqueueWriteBuffer clCreateProgramWithSource \
         clBuildProgram clCreateKernel clSetKernelArg clSetKernelArg clSetKernelArg clEnqueueNDRangeKernel \
         clWaitForEvents clReleaseEvent clReleaseKernel clEnqueueReadBuffer clFinish clReleaseMemObject"
    );
    assert!(lines.iter().skip(1).step_by(2).all(|line| line.contains("-> CL_SUCCESS")), "{}", ran.stderr);
    let ran = ran.says("flags = CL_MEM_READ_WRITE, size = 16").says("global_work_size = [4]");
    ran.says("arg_value = float(0.5)")
        .says("arg_size = 12, arg_value = NULL")
        .says("properties = [CL_CONTEXT_PLATFORM, 0x");
}

#[test]
fn a_trace_ends_at_the_call_that_crashes() {
    let spec = "source: kernel void idle() {}
steps:
  - call: idler = clCreateKernel(program, \"idle\")
  - call: clEnqueueTask(queue, idler, 1, NULL)
    error: CL_INVALID_EVENT_WAIT_LIST
";
    let ran = Project::new().file("a.yaml", spec).run("a.yaml --trace").exits(1).says("crashed");
    assert!(ran.stderr.lines().last().unwrap().contains("num_events_in_wait_list = 1, event_wait_list = NULL"));
}

#[test]
fn verbose_shows_the_largest_error_and_the_device_time() {
    let project = Project::on(&[Driver::pocl()]).file("a.yaml", HALVE);
    let ran = project
        .run("a.yaml -v")
        .exits(0)
        .says("y: 66.7% of the tolerance, largest error 2.000 ulp")
        .says("ms on the device");
    let measures = &ran.result("/a").outcome.measures;
    assert!(matches!(&measures[0], Measure::DeviceTime { kernel, seconds } if kernel == "halve" && *seconds > 0.0));
    project.run("a.yaml").says_times("largest error", 0..=0);
}
