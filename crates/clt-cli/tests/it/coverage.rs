//! `clt coverage`.

use crate::support::Project;

const SPEC: &str = r#"
source: |
  #define APPLY(F, x) F(x)
  float helper(float x) { return APPLY(PICKED, x); }
  __attribute__((reqd_work_group_size(1, 1, 1))) kernel void used(global float *x) {
  #ifdef cl_no_such_extension
    *x = cosh(*x);
  #endif
    // tanh(x)
    *x = helper(*x) + convert_float2((int2)sizeof("sinh(x) }")).x;
  }
  kernel void unused(global float *x) { *x = erf(*x); }
  kernel void wrong(global float *x) { *x = cbrt(*x); }
options: -D PICKED=fabs
buffers:
  x: float[1] = -8
cases:
  - {name: kernel, run: used(x), local: 1, expect: {x: 18}}
  - {name: failing, run: wrong(x), expect: {x: 5}}
  - {name: refusal, call: "clCreateBuffer(size = 0)", error: CL_INVALID_BUFFER_SIZE}
  - {name: query, check: device.max_samplers > 0}
  - {name: failing call, call: "clFlush()", error: CL_INVALID_VALUE}
"#;

/// The names under a heading, in order.
fn section(report: &str, heading: &str) -> String {
    let (_, rest) = report.split_once(&format!("\n{heading}:\n")).unwrap_or_else(|| panic!("{report}"));
    rest.split("\n\n").next().unwrap().split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn only_what_passing_cases_reached_counts() {
    let project = Project::new().file("a.yaml", SPEC);
    let ran = project.clt("coverage a.yaml --exercised --json kept.jsonl").exits(1).says("of 3 passing cases");
    assert_eq!(section(&ran.stdout, "Built-ins exercised"), "conversions: convert_float math: fabs");
    assert_eq!(section(&ran.stdout, "Errors exercised"), "clCreateBuffer: CL_INVALID_BUFFER_SIZE");
    assert!(section(&ran.stdout, "Queries exercised").contains("CL_DEVICE_MAX_SAMPLERS"));
    assert!(section(&ran.stdout, "Functions exercised").contains("clEnqueueNDRangeKernel"));
    assert!(section(&ran.stdout, "Functions missing").contains("clFlush"));

    let again = project.clt("coverage kept.jsonl --exercised").exits(0);
    assert!(ran.stdout.ends_with(&again.stdout));
}

#[test]
fn results_without_coverage_are_refused() {
    let project = Project::new().file("a.yaml", "check: opencl >= 1.0");
    project.run("a.yaml").exits(0);
    project.clt("coverage results.jsonl").exits(2).says("run them with --coverage");
}

#[test]
fn an_older_file_is_not_reported_when_nothing_can_run() {
    let project = Project::new().file("a.yaml", "check: opencl >= 1.0");
    project.clt("coverage a.yaml --json kept.jsonl").exits(0).says("Functions missing");
    let bare = Project::on(&[]).file("a.yaml", project.read("a.yaml")).file("kept.jsonl", project.read("kept.jsonl"));
    bare.clt("coverage a.yaml --json kept.jsonl").exits(4).says_times("Functions missing", 0..=0);
}

#[test]
fn an_extension_counts_where_a_passing_case_asks_for_it() {
    let spec = r#"check: true
cases:
  - {name: a, requires: 'has("cl_khr_byte_addressable_store") || has("cl_khr_d3d10_sharing")'}
  - {name: b, rule: cl_khr_local_int32_base_atomics}
  - {name: c, requires: has(double)}
  - {name: d, rule: cl_khr_int64_base_atomics, check: false}
  - {name: e, check: has("cl_khr_3d_image_writes")}
"#;
    let report = Project::new().file("a.yaml", spec).clt("coverage a.yaml --exercised").exits(1).stdout;
    let exercised = "cl_khr_byte_addressable_store cl_khr_fp64 cl_khr_local_int32_base_atomics";
    assert_eq!(section(&report, "Extensions exercised"), exercised);
    assert!(section(&report, "Extensions missing").contains("cl_khr_int64_base_atomics"));
    assert!(section(&report, "Extensions that no device offers, not counted").contains("cl_khr_d3d10_sharing"));
}
