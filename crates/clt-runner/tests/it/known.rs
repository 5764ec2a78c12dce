use clt_outcome::Verdict::{Crash, Fail, Known, Pass, Skip, Unexpected};

use crate::harness::Harness;

fn harness(driver: &str, entries: &[(&str, &str)]) -> Harness {
    let entry =
        |(case, status): &(&str, &str)| format!("[[known]]\ncases = ['*{case}']\nstatus = '{status}'\nreason = 'r'\n");
    let known = format!("driver = '{driver}'\n{}", entries.iter().map(entry).collect::<String>());
    Harness { known: Some(known), ..Harness::default() }
}

#[test]
fn only_the_known_status_is_accepted() {
    let entries = [("one", "fail"), ("two", "flaky"), ("three", "skip")];
    let names = ["fail-one", "pass-one", "abort-one", "pass-two", "abort-two", "abort-three"];
    let verdicts = |driver| Vec::from_iter(harness(driver, &entries).run(&names).results.iter().map(|it| it.verdict()));
    assert_eq!(verdicts("true"), [Known, Unexpected, Crash, Pass, Known, Skip]);
    assert_eq!(verdicts("false"), [Fail, Pass, Crash, Pass, Crash, Crash]);
}

#[test]
fn a_known_failure_costs_no_worker() {
    let ran = harness("true", &[("fail", "fail")]).run(&["a", "fail", "b"]);
    assert_eq!(ran.messages(), [1, 2, 3].map(|n| format!("case {n} of its worker")));
}
