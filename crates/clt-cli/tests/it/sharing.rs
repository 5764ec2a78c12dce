//! Cases with `call` steps share a context where their suite says so, and they cannot tell.

use clt_outcome::Status::{Crash, Pass};

use crate::support::{Driver, Project};

const ALWAYS: &str = "share_context = 'always'";
const PLAIN: &str = "call: clCreateBuffer(size = 4)";

/// How many contexts one worker makes and releases for `steps` between two plain cases.
fn contexts(suite: &str, steps: &str) -> [usize; 2] {
    let spec = format!("cases:\n- {{name: a, {PLAIN}}}\n- {{name: b, steps: [{steps}]}}\n- {{name: c, {PLAIN}}}");
    let project = Project::on(&[Driver::pocl()]).file("clt.toml", suite).file("a.yaml", spec);
    let trace = project.run("a.yaml --trace").exits(0).gives(&[Pass; 3]).stderr;
    ["  clCreateContext(", "  clReleaseContext("].map(|call| trace.matches(call).count())
}

#[test]
fn only_a_suite_that_asks_for_it_shares() {
    assert_eq!(contexts("", "{call: clFinish()}"), [3, 3]);
    assert_eq!(contexts("share_context = 'except-on-cpus'", "{call: clFinish()}"), [3, 3]);
    assert_eq!(contexts(ALWAYS, "{call: clFinish()}"), [1, 0]);
}

#[test]
fn a_case_that_could_tell_has_its_own_context() {
    for steps in [
        "{call: clRetainContext(context)}, {call: clReleaseContext(context)}",
        "{call: clReleaseContext(context)}",
        "{call: 'count = clGetContextInfo(context, CL_CONTEXT_REFERENCE_COUNT)', check: count == 1}",
        "{call: clGetPlatformIDs(), check: context.reference_count == 1}",
        "{call: clFinish(), check: queue.context.reference_count > 0}",
    ] {
        assert_eq!(contexts(ALWAYS, steps)[0], 2, "{steps}");
    }
}

#[test]
fn a_second_context_is_shared_too_and_is_not_the_first() {
    let spec = "matrix: {N: 0..3}\nlet: {second: new_context(device), third: new_context(device)}
call: made = clCreateUserEvent(second)\ncheck: [made.context == second, second != context, third != second]";
    let project = Project::on(&[Driver::pocl()]).file("clt.toml", ALWAYS).file("a.yaml", spec);
    project.run("a.yaml --trace").exits(0).says_times("  clCreateContext(", 5..=5);
}

#[test]
fn a_context_in_which_a_command_was_terminated_is_not_used_again() {
    let held = "{call: gate = clCreateUserEvent()}, {call: 'clEnqueueMarkerWithWaitList(event_wait_list = gate, event = &held)'}";
    for (status, counts) in [("CL_COMPLETE", [1, 0]), ("-1", [2, 1])] {
        let steps = format!("{held}, {{call: 'clSetUserEventStatus(gate, {status})'}}");
        assert_eq!(contexts(ALWAYS, &steps), counts, "{status}");
    }
}

#[test]
fn a_crash_on_releasing_the_shared_context_still_fails_the_run() {
    let project = Project::new().file("clt.toml", ALWAYS).file("a.yaml", PLAIN);
    let project = project.fault("runner.crash-on-releasing-context");
    project.run("a.yaml").exits(1).result("worker/exit");
    project.run("a.yaml --isolate").exits(1).gives(&[Crash]);
}
