//! Cases with `leave_running`.

use clt_outcome::Status::{Crash, Pass, Timeout};

use crate::harness::Harness;

#[test]
fn the_case_has_a_worker_to_itself() {
    let ran = Harness::default().run_spec("check: true\ncases: [name: a, { name: b, leave_running: true }, name: c]");
    assert_eq!(ran.messages(), ["case 1 of its worker"; 3]);
}

#[test]
fn its_worker_s_end_is_its_result_whatever_is_known_of_other_ends() {
    let spec = "check: true\nleave_running: true\n\
                cases: [name: spoil-finally-abort, { name: finally-dawdle, timeout: 1s }, name: spoil]";
    let known = "[[known]]\ncases = 'worker/exit'\nstatus = 'skip'\nreason = 'r'".to_owned();
    for known in [None, Some(known)] {
        assert_eq!(Harness { known, ..Harness::default() }.run_spec(spec).statuses(), [Crash, Timeout, Pass]);
    }
}
