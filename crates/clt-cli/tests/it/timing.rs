//! `clt run --time` and `clt diff --slower`. No test here depends on how long anything takes.

use clt_outcome::Status::{Fail, Pass};

use crate::support::{Driver, Project};

/// A launch that does not find its inputs crashes the process.
const STEPS: &str = "source: |
  kernel void advance(global int *x, int from, global int *nowhere) { if (*x != from) *nowhere = 1; *x = from + 1; }
buffers: { x: 'int[1] = 0' }
cases:
  - name: right
    steps:
      - run: advance(x, int(0), NULL)
      - call: next = clCreateKernel(program, \"advance\")
      - call: clSetKernelArg(next, 0, arg_value = x)
      - call: clSetKernelArg(next, 1, arg_value = int(1))
      - call: clSetKernelArg(next, 2, arg_value = NULL)
      - { call: clEnqueueTask(kernel = next), expect: { x: 2 } }
  - { name: wrong, run: 'advance(x, int(0), NULL)', expect: { x: 2 } }";

#[test]
fn each_launch_of_a_passing_case_is_timed_from_its_own_inputs() {
    let project = Project::on(&[Driver::pocl()]).file("a.yaml", STEPS);
    let ran =
        project.run("a.yaml --time 5").gives(&[Pass, Fail]).says("launch 2, advance: ").says_times("warning", 0..=0);
    let timings = &ran.result("right").outcome.timings;
    assert_eq!(Vec::from_iter(timings.iter().map(|it| (it.launch, it.runs))), [(1, 5), (2, 5)]);
    assert!(
        timings.iter().all(|it| it.device.is_some_and(|device| device.least <= device.median) && it.host.least > 0.0)
    );
    assert!(ran.result("wrong").outcome.timings.is_empty());
    for options in ["--time 2", "--time 5 -j 2"] {
        project.clt(&format!("run a.yaml {options}")).exits(2);
    }
}

#[test]
fn a_driver_with_constant_profiling_times_is_named() {
    let project = Project::new().fault("runner.constant-profiling").file("a.yaml", STEPS);
    let ran = project.run("a.yaml --time 3 --filter *right").exits(0).says_times("are constants", 1..=1);
    assert!(ran.results[0].outcome.timings.iter().all(|it| it.constant_profiling && it.device.is_none()));
    project.clt("diff results.jsonl results.jsonl --slower 20%").exits(0).says("are constants").says("0 of 1 kernel");
}

#[test]
fn a_slowdown_beyond_the_noise_fails_a_diff_and_so_does_a_run_without_times() {
    let project = Project::new().file("a.yaml", STEPS);
    project.run("a.yaml --time 3 --filter *right").exits(0);
    let timed = project.read("results.jsonl");
    for (name, median, spread, least) in
        [("old", 1.0, 0.01, 0.9), ("slow", 1.5, 0.01, 1.1), ("noisy", 1.5, 0.5, 1.1), ("both", 31.0, 170.0, 30.0)]
    {
        let line = |line: &str| {
            let mut record: serde_json::Value = serde_json::from_str(line).unwrap();
            for timing in record.get_mut("timings").and_then(|it| it.as_array_mut()).into_iter().flatten() {
                timing["device"] = serde_json::json!({ "median": median, "spread": spread, "least": least });
            }
            format!("{record}\n")
        };
        project.write(name, timed.lines().map(line).collect::<String>());
    }
    project.clt("diff old slow --slower 20%").exits(1).says("+50% `advance` in ").says("1 of 1 kernel slower");
    project.clt("diff old noisy --slower 20%").exits(0).says("within the noise");
    project.clt("diff old both --slower 20%").exits(1).says("1 of 1 kernel slower");
    for arguments in ["old slow", "old slow --slower 60%", "slow old --slower 20%"] {
        project.clt(&format!("diff {arguments}")).exits(0);
    }
    project.clt("diff old slow --slower 20").exits(2).says("such as 20%");
    project.run("a.yaml --filter *right").exits(0);
    project.clt("diff old results.jsonl --slower 20%").exits(2).says("no kernel has times in both runs");
}
