use clt_outcome::Status::{Crash, Error, Fail, Flaky, Pass, Timeout};

use crate::harness::{Harness, run};

#[test]
fn a_crash_has_a_place_and_the_run_goes_on() {
    let ran = run(&["say-trace-call-abort", "call-return-exit", "teardown-call-abort", "fine"]);
    assert_eq!(ran.statuses(), [Crash, Crash, Crash, Pass]);
    assert_eq!(
        ran.messages()[..3],
        [
            "the driver crashed with SIGABRT in clFinish, in the step at line 3",
            "the driver exited with status 0 after clFinish returned, in the step at line 5",
            "the driver crashed with SIGABRT in clFinish during teardown",
        ]
    );
    assert_eq!(ran.results[0].output, "last words");
    assert_eq!(ran.trace, ["clFinish(queue)"]);
}

#[test]
fn a_hang_times_out_even_in_an_endless_flood() {
    let ran = run(&["call-hang-short", "call-babble-short", "fine"]);
    assert_eq!(ran.statuses(), [Timeout, Timeout, Pass]);
    assert_eq!(ran.messages()[0], "the driver timed out after 500ms in clFinish, in the step at line 3");
    assert!(ran.results[1].output.ends_with("yyy") && ran.results[1].output.len() < 5000);
}

#[test]
fn teardown_keeps_the_failure_before_it() {
    let ran = run(&["fail-teardown-call-hang-short", "fail-teardown-call-abort"]);
    assert_eq!(ran.statuses(), [Fail, Crash]);
    for result in ran.results {
        assert_eq!(result.outcome.findings[0].title, "wrong data");
        assert!(result.outcome.findings[1].title.ends_with("in clFinish during teardown"));
    }
}

#[test]
fn the_driver_is_not_blamed_for_our_own_work() {
    let ran = run(&["call-panic", "own-dawdle-disown-short", "own-call-hang-short"]);
    assert_eq!(ran.statuses(), [Error, Pass, Timeout]);
    assert!(ran.messages()[0].contains("a bug in clt") && ran.messages()[0].contains("out of order"));
}

#[test]
fn our_own_failures_are_told_by_their_evidence() {
    let ran = run(&["launch-return-own-starve", "launch-return-own-recurse", "call-starve", "call-recurse"]);
    assert_eq!(ran.statuses(), [Error, Error, Crash, Crash]);
    assert!(ran.messages()[0].starts_with("clt ran out of memory after clEnqueueNDRangeKernel returned"));
    assert!(ran.messages()[1].starts_with("clt ran out of stack"));
}

#[test]
fn an_end_during_our_own_work_with_no_such_evidence_is_a_crash() {
    let ran = run(&["call-return-own-trap", "call-return-own-exit", "call-return-own-abort", "own-trap"]);
    assert_eq!(ran.statuses(), [Crash; 4]);
    assert!(ran.messages()[0].starts_with("the driver crashed with SIGILL after clFinish returned"));
    assert!(ran.messages()[2].starts_with("the process crashed with SIGABRT after clFinish returned"));
    assert!(ran.messages()[3].starts_with("the process crashed with SIGILL outside any call"));
}

#[test]
fn a_memory_fault_after_a_launch_may_be_the_kernels() {
    let ran = run(&["launch-return-own-abort", "launch-return-call-abort", "launch-return", "call-abort"]);
    assert_eq!(ran.statuses(), [Crash, Crash, Pass, Crash]);
    assert!(ran.messages()[1].starts_with("the process crashed with SIGABRT in clFinish"));
    let hints = ran.results.iter().map(|it| format!("{:?}", it.outcome.findings).contains("--sanitize or --guard"));
    assert_eq!(Vec::from_iter(hints), [true, true, false, false]);
}

#[test]
fn a_signal_from_outside_is_no_fault_of_the_driver_even_if_a_second_run_passes() {
    let ran = run(&["call-kill", "fine", "call-terminate"]);
    assert_eq!(ran.statuses(), [Error, Pass, Error]);
    assert_eq!(ran.messages()[0], "the worker was killed from outside by SIGKILL in clFinish, in the step at line 3");
    assert!(ran.messages()[2].starts_with("2 runs differed (1 error, 1 pass): the worker was killed from outside"));
}

#[test]
fn a_call_is_named_with_the_step_of_its_own_thread() {
    let ran = run(&["call-elsewhere-hang-short", "call-meanwhile-hang-short", "call-meanwhile-abort"]);
    assert_eq!(
        ran.messages(),
        [
            "the driver timed out after 500ms in clFinish, in the step at line 3",
            "the driver timed out after 500ms in clFinish, in the step at line 5",
            "the driver crashed with SIGABRT in clFlush, in the step at line 6",
        ]
    );
}

#[test]
fn a_case_sees_only_its_own_output_and_is_not_judged_on_a_part_of_it() {
    let ran = run(&["flood", "say-say-quote", "quote", "flood-quote", "flood-quote-fail", "shout", "shout-listen"]);
    assert_eq!(ran.statuses(), [Pass, Pass, Pass, Error, Error, Pass, Error]);
    assert_eq!(ran.messages()[1..3], ["last wordslast words", ""]);
}

#[test]
fn a_connection_that_breaks_costs_one_case_and_blames_no_driver() {
    let wrapper =
        Some(r#"cat | "$0" "$@" | { stdbuf -o0 head -c 2000000; [ $(head -c 1 | wc -c) = 0 ] || kill 0; }"#.into());
    let ran = Harness { wrapper, ..Harness::default() }.run(&["call-flood-hang", "fine"]);
    assert_eq!(ran.statuses(), [Error, Pass]);
    assert!(ran.messages()[0].starts_with("the worker could not be reached (its command died of SIGTERM)"));
}

#[test]
fn a_failure_that_an_earlier_case_caused_is_flaky_and_names_it() {
    let ran = run(&["poison", "victim"]);
    assert_eq!(ran.statuses(), [Pass, Flaky]);
    assert!(ran.messages()[1].starts_with("2 runs differed (1 fail, 1 pass)"));
    assert!(format!("{:?}", ran.results[1].outcome.findings).contains("t::poison"));
}

#[test]
fn workers_are_reused_only_while_they_can_be_trusted() {
    let ran = run(&["a", "b", "fail", "c", "spoil", "d"]);
    assert_eq!(ran.messages(), [1, 2, 1, 1, 2, 1].map(|n| format!("case {n} of its worker")));
}

#[test]
fn isolation_gives_each_case_a_worker() {
    let mut harness = Harness::default();
    harness.options.isolate = true;
    assert_eq!(harness.run(&["poison", "victim"]).messages(), ["case 1 of its worker"; 2]);
}

#[test]
fn repeats_make_one_result() {
    let mut harness = Harness::default();
    harness.options.repeat = 4;
    let ran = harness.run(&["third", "fail", "fine"]);
    assert_eq!(ran.statuses(), [Flaky, Fail, Pass]);
    assert!(ran.messages()[0].starts_with("4 runs differed (1 fail, 3 pass)"));
    assert_eq!(ran.messages()[2], "case 4 of its worker");
}

#[test]
fn a_device_that_cannot_be_opened_gives_crashes_that_are_not_known() {
    let known = "driver = 'true'\nknown = [{ cases = ['*'], status = 'crash', reason = 'r' }]";
    let mut harness = Harness { known: Some(known.into()), ..Harness::default() };
    harness.options.settings = "crash".into();
    let ran = harness.run(&["a", "b"]);
    assert_eq!(ran.messages(), ["not run: the driver crashed with SIGABRT while loading"; 2]);
    assert!(ran.results.iter().all(|result| !result.is_expected()));
}

#[test]
fn a_case_does_not_pass_on_fewer_runs_than_were_asked_for() {
    let folder = tempfile::tempdir().unwrap();
    let wrapper = Some(format!(r#"mkdir '{}/once' && exec "$0" "$@""#, folder.path().display()));
    let mut harness = Harness { wrapper, ..Harness::default() };
    harness.options.repeat = 2;
    let ran = harness.run(&["spoil"]);
    assert_eq!(ran.statuses(), [Error]);
    assert!(ran.messages()[0].starts_with("not run: the driver was not loaded, as the worker could not be reached"));
}

#[test]
fn a_known_failure_in_the_second_run_does_not_hide_another_in_the_first() {
    let known =
        "driver = 'true'\nknown = [{ cases = ['*fail*'], status = 'fail', symptom = 'wrong data', reason = 'r' }]";
    let run = |names| Harness { known: Some(known.into()), ..Harness::default() }.run(names).results.remove(1);
    assert!(run(&["fine", "fail-misprint"]).is_expected());
    let result = run(&["poison", "fail-misprint"]);
    assert!(!result.is_expected());
    assert!(format!("{:?}", result.outcome.findings).contains("t::poison"));
}
