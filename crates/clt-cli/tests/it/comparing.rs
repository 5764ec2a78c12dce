//! `clt run --against` and the reduction of a difference. The test layer plants faults in the device, and none in the
//! reference.

use clt_outcome::Status::{Error, Fail, Flaky, Pass, Skip};

use crate::support::{Driver, Project};

const SOUND: &str = "--against-env CLT_FAULT=control.prefix";
/// In `hadd` of `uint`, the planted fault loses the carry.
const CARRY: &str = "compiler.hadd-overflows";

/// As a recording has it: calls, memory that is only bytes, and a header. The second launch is the first to overflow.
const CALLS: &str = r#"source: |
  #include "id.h"
  typedef struct { uint by; float unused[2]; } Step;
  kernel void ramp(global uint *x, Step step) { x[ID] = ID < 70 ? ID : ID * step.by; }
  kernel void mean(global uint *y, global const uint *x, local uint *room) { *room = 1; y[ID] = hadd(x[ID], x[ID]); }
options: -I .
types: { Step: 'struct { uint by; float unused[2]; }' }
steps:
  - call: x = clCreateBuffer(size = 400)
  - call: y = clCreateBuffer(size = 512)
  - call: ramp = clCreateKernel(program, "ramp")
  - call: mean = clCreateKernel(program, "mean")
  - call: clSetKernelArg(ramp, 0, arg_value = x)
  - call: clSetKernelArg(ramp, 1, arg_value = Step(1 << 25, [1, 2]))
  - call: clEnqueueNDRangeKernel(kernel = ramp, global_work_size = [100])
  - call: clSetKernelArg(mean, 0, arg_value = y)
  - call: clSetKernelArg(mean, 1, arg_value = x)
  - call: clSetKernelArg(mean, 2, arg_size = 4, arg_value = NULL)
  - for: turn in 0..3
    steps:
      - call: clEnqueueNDRangeKernel(kernel = mean, global_work_size = [100], local_work_size = [1], event = &done)
      - call: clWaitForEvents(event_list = [done])
"#;

fn calls() -> Project {
    Project::new().fault(CARRY).file("rec/a.yaml", CALLS).file("rec/id.h", "#define ID get_global_id(0)\n")
}

/// The reference is the same device, with `OTHER` defined.
fn with_other(spec: &str, options: &str) -> (Project, crate::support::Ran) {
    let project = Project::new().file("a.yaml", spec);
    let ran = project.run(&format!("a.yaml --against-options -DOTHER {options}"));
    (project, ran)
}

const OTHER: &str = "#ifdef OTHER\n  #define ON_DEVICE 0\n  #else\n  #define ON_DEVICE 1\n  #endif";

#[test]
fn the_first_launch_that_differs_is_named_shown_and_written_as_a_spec() {
    let project = calls();
    let ran = project.run(&format!("rec {SOUND}")).exits(1).gives(&[Fail]);
    let ran = ran.says("`y` differs from the reference after launch 2, of `mean`").says("30 of 128 elements differ");
    let ran = ran.says("y[70]").says("no tolerance would pass").says("--sanitize").says_times("by itself", 0..=0);
    assert!(ran.results[0].rerun.ends_with("--against-env 'CLT_FAULT=control.prefix'"), "{}", ran.results[0].rerun);
    let spec = ran.results[0].outcome.compared.as_ref().unwrap().spec.clone().unwrap();
    assert!(project.read(&spec).contains("run: mean(y, x, local(uint[1]))"), "{}", project.read(&spec));

    project.clt("run --rerun results.jsonl").exits(1).says("differs from the reference");
    std::fs::remove_dir_all(project.path("rec")).unwrap();
    project.run(&spec).gives(&[Fail]);
    project.run(&format!("{spec} {SOUND}")).gives(&[Fail]).says("is in differences already");
    project.fault("control.prefix").run(&spec).gives(&[Pass]);
}

#[test]
fn two_drivers_agree_although_nothing_initialised_their_memory() {
    let drivers = [Driver::pocl(), Driver::oclgrind().expect("this test needs Oclgrind; `make test` installs it")];
    let project = Project::on(&drivers).file("a.yaml", CALLS).file("id.h", "#define ID get_global_id(0)\n");
    let project = project.env("MALLOC_PERTURB_", "90");
    let ran = project.run("a.yaml --device all --against pocl").exits(0).gives(&[Pass]).says("4 launches agree");
    assert_eq!(ran.results[0].outcome.compared.as_ref().unwrap().bytes, 4 * (400 + 512));
    project.clt("run a.yaml --device pocl --against pocl").exits(2).says("both sides are");
    project.clt("run a.yaml --against acme").exits(4).says("no device matches `acme`");
    for options in ["--within 1ulp", "--against 1 --within 1", "--against-env A", "--against 1 --sanitize"] {
        project.clt(&format!("run a.yaml {options}")).exits(2);
    }
}

#[test]
fn the_tolerance_that_a_message_names_passes_every_launch_and_a_smaller_one_does_not() {
    // Each launch is judged from the same inputs, so the errors of 2, 5 and 2 ulp do not add up.
    let spec = format!(
        "source: |
  {OTHER}
  kernel void nudge(global float *x, int by) {{ *x = as_float(as_int(*x) + by * ON_DEVICE); }}
buffers: {{ x: 'float[1] = 1.5' }}
steps:
  - {{ for: 'by in [2, 5, 2]', steps: [{{ run: 'nudge(x, int(by))' }}] }}
  - expect: {{ x: 1.5 }}"
    );
    with_other(&spec, "").1.gives(&[Fail]).says("after launch 1").says("--within 5ulp would pass every launch");
    let (project, ran) = with_other(&spec, "--within 4ulp");
    let written = ran.gives(&[Fail]).says("after launch 2").results.remove(0).outcome.compared.unwrap().spec.unwrap();
    assert!(project.read(&written).contains("x: 1.5 within 4 ulp"));
    with_other(&spec, "--within 5ulp").1.gives(&[Pass]).says("an exact expectation holds for the reference's");

    let demanding = spec.replace("x: 1.5 }", "x: 1.5 within 1 ulp }");
    with_other(&demanding, "--within 5ulp").1.gives(&[Fail]).says("agree with the reference: 3 of 3");
    with_other(&demanding, "--within 5ulp --differences-only").1.gives(&[Pass]);
}

#[test]
fn only_a_comparison_that_compared_something_passes() {
    let spec = format!(
        "source: |
  {OTHER}
  kernel void idle() {{}}
  kernel void pad(global int3 *y) {{ *y = 1; ((global int *)y)[3] = ON_DEVICE; }}
  kernel void put(global int *y) {{ *y = 1; }}
  kernel void double_up(global int *y, global const int *x) {{ *y = 2 * *x + ON_DEVICE; }}
cases:
  - {{ name: a no launch, check: true }}
  - {{ name: b no memory, run: idle() }}
  - {{ name: c from poison, buffers: {{ x: 'int[1]', y: 'int[1] = 0' }}, run: 'double_up(y, x)' }}
  - {{ name: d from data, buffers: {{ x: 'int[1] = 1', y: 'int[1]' }}, run: 'double_up(y, x)' }}
  - {{ name: e wrong on both, buffers: {{ y: 'int[1]' }}, run: put(y), expect: {{ y: 2 }} }}
  - {{ name: f no reference, source: 'kernel void k(global int *y) {{ int OTHER = 1; *y = OTHER; }}', buffers: {{ y: 'int[1]' }}, run: k(y) }}
  - name: g only padding
    buffers: {{ y: 'int[4]' }}
    run: pad(y)
  - name: h from a binary
    buffers: {{ y: 'int[1]' }}
    steps:
      - call: loaded = clCreateProgramWithBinary(binaries = program.binaries)
      - call: clBuildProgram(loaded)
      - {{ run: put(y), program: loaded }}
  - name: i skipped after a difference
    buffers: {{ x: 'int[1] = 1', y: 'int[1]' }}
    steps: [{{ run: 'double_up(y, x)' }}, {{ requires: false, check: true }}]
  - {{ name: j skipped after none, buffers: {{ y: 'int[1]' }}, steps: [{{ run: put(y) }}, {{ requires: false, check: true }}] }}"
    );
    let (project, ran) = with_other(&spec, "");
    let ran = ran
        .gives(&[Skip, Skip, Skip, Fail, Fail, Error, Pass, Skip, Fail, Skip])
        .says("memory that nothing initialised");
    ran.says("its result on the reference is `fail`");
    project.clt("run a.yaml --against-options -DOTHER --filter '*no launch'").exits(3).says("nothing was compared");
}

#[test]
fn a_reference_that_varies_and_a_kernel_that_is_at_fault_are_not_blamed_on_the_device() {
    let spec = format!(
        "source: |
  {OTHER}
  kernel void put(global long *y, long value) {{ *y = value; }}
  kernel void race(global long *y) {{ *y = get_global_id(0) + ON_DEVICE; }}
buffers: {{ y: 'long[1] = 0' }}
cases:
  - {{ name: races, run: race(y), global: 2, local: 2 }}
  - name: varies
    steps:
      - call: timed = clCreateCommandQueue(properties = CL_QUEUE_PROFILING_ENABLE)
      - call: clEnqueueMarkerWithWaitList(timed, event = &now)
      - call: clFinish(timed)
      - call: time = clGetEventProfilingInfo(now, CL_PROFILING_COMMAND_END)
      - call: clEnqueueFillBuffer(buffer = y, pattern = long(time))
      - run: put(y, long(1))"
    );
    let ran = with_other(&spec, "").1.gives(&[Fail, Flaky]);
    ran.says("Oclgrind finds a fault in the kernel itself").says("two runs on the reference itself differ");
}

const GATED: &str = "source: 'kernel void mean(global uint *y) { *y = hadd(*y, *y); }'
buffers: { y: 'uint[1] = UINT_MAX', spare: 'int[1] = 0' }
steps:
  - call: gate = clCreateUserEvent()
  - call: mean = clCreateKernel(program, \"mean\")
  - call: clSetKernelArg(mean, 0, arg_value = y)
  - call: clEnqueueTask(kernel = mean, event_wait_list = [gate])
  - call: clEnqueueTask(kernel = mean)
  - call: clSetUserEventStatus(gate, CL_COMPLETE)
";

#[test]
fn launches_that_wait_for_the_host_are_compared_once_they_can_end_and_reduced_whole() {
    let project = Project::new().fault(CARRY).file("a.yaml", GATED);
    project.run(&format!("a.yaml {SOUND}")).gives(&[Fail]).says("after launches 1 to 2").says("no spec was written");
    project.clt(&format!("reduce a.yaml {SOUND} --keep-source --tries 14")).exits(0).says("--device 0 --against-env");
    assert!(project.read("a-reduced.yaml").len() < GATED.len() + 300);
    project.run(&format!("a-reduced.yaml {SOUND}")).gives(&[Fail]);
}

#[test]
fn a_launch_whose_results_are_gone_before_clt_can_look_is_not_counted() {
    let gated = |name: &str, before: &str, after: &str| {
        format!(
            "  - name: {name}
    steps:
      - call: b = clCreateBuffer(size = 4)
      - call: gate = clCreateUserEvent()
      - call: k = clCreateKernel(program, \"put\")
      - call: clSetKernelArg(k, 0, arg_value = b)
      - call: clSetKernelArg(k, 1, arg_value = x)
      - call: other = clCreateCommandQueue()
      - call: {before}
      - call: clEnqueueTask(queue, k, event_wait_list = [gate])
      - call: clEnqueueReadBuffer(queue, b, CL_FALSE, ptr = &got)
      - call: {after}
      - call: clSetUserEventStatus(gate, CL_COMPLETE)\n"
        )
    };
    let (idle, fill) = ("clRetainKernel(k)", "clEnqueueFillBuffer(queue, b, pattern = int(0))");
    let held_up = |queue| format!("clEnqueueFillBuffer({queue}, b, pattern = int(0), event_wait_list = [gate])");
    let cases = [
        gated("a released", idle, "clReleaseMemObject(b)"),
        gated("b filled", idle, fill),
        gated("c copied over", idle, "clEnqueueCopyBuffer(queue, x, b, size = 4)"),
        gated("d filled from another queue", &held_up("other"), idle),
        gated("e filled before", &held_up("queue"), idle),
        gated("f only its input is lost", idle, "clEnqueueFillBuffer(queue, x, pattern = int(0))"),
        gated("g only copied", idle, "clEnqueueCopyBuffer(queue, b, y, size = 4)"),
        gated("h launched again", idle, "clEnqueueTask(queue, k)"),
    ];
    let spec = format!(
        "source: 'kernel void put(global int *y, global const int *x) {{ *y = *x; }}'
buffers: {{ x: 'int[1] = 5', y: 'int[1] = 0' }}
cases:
{}  - name: i a thread that releases
    steps:
      - for: n in 0..2
        threads: true
        steps: [{{ call: b = clCreateBuffer(size = 4) }}, {{ when: n == 0, run: 'put(b, x)' }}, {{ call: clReleaseMemObject(b) }}]
  - name: j a thread that writes
    steps:
      - {{ for: n in 0..2, threads: true, steps: [{{ when: n == 0, steps: [{{ run: 'put(y, x)' }}, {{ write: {{ y: 0 }} }}] }}] }}",
        cases.concat()
    );
    let ran = with_other(&spec, "").1.gives(&[Skip, Skip, Skip, Skip, Pass, Pass, Pass, Pass, Skip, Skip]);
    let ran = ran.says("`b` is released before clt can look").says("`b` may be overwritten before clt can look");
    assert_eq!(ran.results[7].outcome.compared.as_ref().unwrap().launches, 1);
}

#[test]
fn a_wrong_copy_after_the_last_launch_is_found_even_if_its_memory_is_released() {
    let spec = "source: 'kernel void put(global uchar *x) { *x = 1; }'
buffers: { x: 'uchar[8] = i' }
setup: [{ call: y = clCreateBuffer(size = 8) }, { run: put(x) }]
cases:
  - { name: a kept, call: 'clEnqueueCopyBuffer(queue, x, y, size = 7)' }
  - name: b released
    steps: [{ call: 'clEnqueueCopyBuffer(queue, x, y, size = 7)' }, { call: clReleaseMemObject(y) }, { run: put(x) }]
  - name: c right
    steps: [{ call: 'clEnqueueCopyBuffer(queue, x, y, size = 8)' }, { call: clReleaseMemObject(y) }, { run: put(x) }]
  - { name: d left mapped, call: 'seen = clEnqueueMapBuffer(buffer = x, map_flags = CL_MAP_READ)' }";
    let project = Project::new().fault("runtime.copy-drops-odd-bytes").file("a.yaml", spec);
    let ran = project.run(&format!("a.yaml {SOUND} --differences-only")).gives(&[Fail, Fail, Pass, Pass]);
    let ran = ran.says("`y` differs from the reference at the end of the case").says("at the release of `y`");
    ran.says("this step is the last to write it").says("2 launches agree").says_times("leaves some memory out", 0..=0);
}

#[test]
fn what_a_kernel_stores_as_integers_is_exact_however_the_spec_declares_it() {
    // As floats, -1 and -2 are both NaNs, and 7 and 8 are very near.
    let spec = format!(
        "source: |
  {OTHER}
  kernel void put(global int *y, int value) {{ y[3] = value - ON_DEVICE; }}
  kernel void both(global int *y, global float *same) {{ y[3] = -1 - ON_DEVICE; }}
  kernel void real(global float4 *y) {{ y->w = 1e-9f * ON_DEVICE; }}
types: {{ Pair: 'struct {{ int n; float x; }}' }}
cases:
  - {{ name: a nan, buffers: {{ y: 'float[4] = 0' }}, run: 'put(y, int(-1))' }}
  - {{ name: b near, buffers: {{ y: 'float[2][2] = 0' }}, run: 'put(y, int(8))' }}
  - {{ name: c field, buffers: {{ y: 'Pair[2] = Pair(0, 0)' }}, run: 'put(y, int(8))' }}
  - {{ name: d padding, buffers: {{ y: 'int3[1] = 0' }}, run: 'put(y, int(8))' }}
  - {{ name: e twice, buffers: {{ y: 'float[4] = 0' }}, run: 'both(y, y)' }}
  - name: f in a thread
    buffers: {{ y: 'float[4] = 0' }}
    steps: [{{ for: n in 0..2, threads: true, steps: [{{ when: n == 0, run: 'put(y, int(8))' }}] }}]
  - {{ name: g reals, buffers: {{ y: 'float[2][2] = 0' }}, run: real(y) }}"
    );
    let ran = with_other(&spec, "--within 1e-6abs").1.gives(&[Fail, Fail, Fail, Fail, Fail, Fail, Pass]);
    ran.says("a kernel takes it for something else").says_times("by itself", 0..=0);
}

#[test]
fn a_wrong_transfer_and_a_stray_write_are_told_from_a_wrong_result() {
    let spec = "source: 'kernel void put(global int *y) { y[0] = 1; }'
buffers: { x: 'int[4] = 0', y: 'int[4] = 0' }
setup: [{ call: 'clEnqueueFillBuffer(buffer = x, pattern = short(7), offset = 8, size = 8)' }]
cases: [{ name: argument, run: put(x) }, { name: other, run: put(y) }]";
    let project = Project::new().fault("runtime.fill-offset-ignored").file("a.yaml", spec);
    let ran = project.run(&format!("a.yaml {SOUND}")).gives(&[Fail, Fail]);
    ran.says("`x` differs from the reference before launch 1").says("it is none of the kernel's arguments");
}

#[test]
fn images_samplers_and_structs_are_written_into_the_launchs_spec() {
    let spec = "source: |
  typedef struct { char mark; float2 at; } Place;
  kernel void blur(read_only image2d_t from, sampler_t how, write_only image2d_t to, Place place, global int *none) {
    write_imagef(to, (int2)(get_global_id(0), 0), read_imagef(from, how, place.at + (float2)(get_global_id(0), 0)));
  }
types: { Place: 'struct { char mark; float2 at; }' }
images:
  from: uchar4[2][4] = 4 * j with CL_MEM_READ_ONLY, CL_RGBA, CL_UNORM_INT8
  to: uchar4[1][3] with CL_MEM_WRITE_ONLY, CL_RGBA, CL_UNORM_INT8
run: blur(from, sampler(CL_FALSE, CL_ADDRESS_CLAMP_TO_EDGE, CL_FILTER_LINEAR), to, Place(1, float2(1, 0.5)), NULL)
global: 3";
    let project = Project::new().fault("runtime.linear-filter-ignored").file("a.yaml", spec);
    project.run(&format!("a.yaml {SOUND}")).gives(&[Fail]).says("--within 7.9e-3abs").says_times("by itself", 0..=0);
    project.run("differences").gives(&[Fail]).says("`to` does not hold");
    project.run(&format!("a.yaml {SOUND} --within 7.9e-3abs")).gives(&[Pass]);
}

#[test]
fn a_difference_and_a_recording_reduce_to_one_element_of_one_launch() {
    let read_back = (0..100u32).map(|at| if at < 70 { at } else { at << 25 });
    let recording = format!("{CALLS}  - expect: {{ 'y[0..400]': 'file(\"y.bin\")' }}\n");
    let project = calls().file("b/a.yaml", recording).file("b/id.h", "#define ID get_global_id(0)\n");
    let project = project.file("b/y.bin", Vec::from_iter(read_back.flat_map(u32::to_le_bytes)));
    for (command, output) in [(format!("rec {SOUND}"), "rec-reduced.yaml"), ("b".into(), "b-reduced.yaml")] {
        project.clt(&format!("reduce {command} --keep-source")).exits(0).says("only launch 2, of `mean`");
        let spec = project.read(output);
        assert!(
            spec.contains("x: uint[1] = 2348810240") && !spec.contains("file(") && !spec.contains("call"),
            "{spec}"
        );
        let alone = Project::new().file("a.yaml", spec);
        alone.run("a.yaml").gives(&[Pass]);
        alone.fault(CARRY).run("a.yaml").gives(&[Fail]);
    }
    let sound = project.fault("control.prefix");
    sound.clt(&format!("reduce rec {SOUND} -o c.yaml")).exits(2).says("no launch differs");
}
