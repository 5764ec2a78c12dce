//! How a worker's process ends.

use clt_outcome::Status::{Crash, Fail, Pass};

use crate::harness::{Harness, run};

fn knowing(status: &str) -> Harness {
    let known = format!("driver = 'true'\nknown = [{{ cases = ['worker/exit'], status = '{status}', reason = 'r' }}]");
    Harness { known: Some(known), ..Harness::default() }
}

#[test]
fn a_bad_end_is_a_result_that_names_the_workers_cases() {
    let ran = run(&["first-say", "launch-return-finally-abort"]);
    assert_eq!(ran.statuses(), [Pass, Pass, Crash]);
    let end = &ran.results[2];
    assert_eq!((&*end.id, ran.messages()[2]), ("worker/exit", "the process crashed with SIGABRT during shutdown"));
    let findings = format!("{:?}", end.outcome.findings);
    assert!(["t::first", "t::launch", "--sanitize"].iter().all(|words| findings.contains(words)), "{findings}");
    assert!(!end.is_expected());
    assert_eq!(end.output, "last words");
}

#[test]
fn an_exit_status_is_not_dropped_even_if_only_a_wrapper_gives_it() {
    let ran = run(&["finally-leak"]);
    assert_eq!(ran.messages()[1], "the process exited with status 23 during shutdown");
    assert_eq!(ran.results[1].output, "9 bytes are lost");
    for wrapper in [r#""$0" "$@"; exit 9"#, r#"cat | "$0" "$@" | cat; echo Goodbye; exit 9"#] {
        let ran = Harness { wrapper: Some(wrapper.into()), ..Harness::default() }.run(&["fine"]);
        assert_eq!(ran.messages()[1], "the process exited with status 9 during shutdown");
    }
}

#[test]
fn a_slow_end_is_waited_for() {
    assert_eq!(Harness::default().run(&["finally-dawdle"]).statuses(), [Pass]);
}

#[test]
fn each_device_has_one_such_result_at_most_from_any_of_its_workers() {
    let ends = |jobs, selected| {
        let mut harness = Harness { devices: vec!["0,1".into()], selected, ..Harness::default() };
        (harness.options.jobs, harness.options.settings) = (jobs, "abort".into());
        let results = harness.run(&["a", "b", "c"]).results.into_iter();
        let mut devices: Vec<_> = results.filter(|it| it.id == "worker/exit").map(|it| it.device).collect();
        devices.sort();
        devices
    };
    // One worker changes device; several end together; all are spares.
    for (jobs, selected) in [(1, 1), (3, 3), (2, 0)] {
        assert_eq!(ends(jobs, selected), ["twin", "twin #2"]);
    }
}

#[test]
fn with_isolation_it_is_the_cases_own_result() {
    let mut harness = Harness::default();
    harness.options.isolate = true;
    let ran = harness.run(&["finally-abort", "fine", "fail-finally-leak"]);
    assert_eq!(ran.statuses(), [Crash, Pass, Crash]);
    assert!(ran.messages()[2].starts_with("the process exited with status 23 during shutdown; before that: "));
}

#[test]
fn the_end_of_a_damaged_worker_is_not_judged() {
    assert_eq!(run(&["finally-abort-spoil", "finally-abort-fail"]).statuses(), [Pass, Fail]);
}

#[test]
fn known_results_can_list_it() {
    for isolate in [false, true] {
        let mut harness = knowing("crash");
        harness.options.isolate = isolate;
        let ran = harness.run(&["finally-abort", "b-finally-abort"]);
        assert_eq!(ran.statuses(), [Pass, Pass, Crash]);
        assert!(ran.results[2].known);
    }
    assert_eq!(knowing("crash").run(&["fine"]).statuses(), [Pass]);
    assert_eq!(knowing("skip").run(&["finally-abort"]).statuses(), [Pass]);
    let other = &knowing("timeout").run(&["finally-abort"]).results[1];
    assert!(!other.is_expected());
}
