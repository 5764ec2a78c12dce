//! Cases with `env`.

use clt_outcome::Status::{Crash, Error, Pass};

use crate::harness::{BYTES_ONLY, Harness};

const MIXED: &str = "check: true\ncases:
- { name: tell-a, env: { FAKE_VALUE: one } }
- { name: tell-b }
- { name: tell-c, env: { FAKE_VALUE: two } }
- { name: tell-d, env: { FAKE_VALUE: one } }
- { name: tell-e }";

#[test]
fn only_cases_with_the_same_variables_share_a_worker() {
    // The last passes on none of the variables.
    for wrapper in [None, Some(BYTES_ONLY.into()), Some(format!("unset FAKE_VALUE; {BYTES_ONLY}"))] {
        let wanted = [(1, ""), (2, ""), (1, "one"), (2, "one"), (1, "two")];
        let ran = Harness { wrapper, ..Harness::default() }.run_spec(MIXED);
        assert_eq!(ran.messages(), wanted.map(|(count, value)| format!("case {count} of its worker with `{value}`")));
    }
}

#[test]
fn each_fresh_worker_gets_them_too() {
    let mut harness = Harness::default();
    (harness.options.isolate, harness.options.repeat) = (true, 2);
    let ran = harness.run_spec("name: tell\nenv: { FAKE_VALUE: one }\ncheck: true");
    assert_eq!(ran.messages(), ["case 1 of its worker with `one`"]);
}

#[test]
fn the_device_is_found_again_or_the_case_is_an_error() {
    let spec = "name: locate\nmatrix: { D: ['a;twin;b;twin', twin] }\nenv: { FAKE_DEVICES: '${D}' }\ncheck: true";
    let ran = Harness { devices: vec!["1".into()], ..Harness::default() }.run_spec(spec);
    assert_eq!(ran.statuses(), [Pass, Error]);
    assert_eq!(
        ran.messages(),
        ["device 3", "with this case's `env`, the driver does not offer `twin #2` as before, but `twin`"]
    );
}

#[test]
fn a_crash_while_loading_is_the_case_s_own_and_loses_no_device() {
    let spec = "check: true\ncases:\n- { name: a, matrix: { N: 0..4 }, env: { FAKE_DEVICES: abort } }\n- { name: b, env: { Z: 1 } }";
    let known = "[[known]]\ncases = 't::a[N=0]'\nstatus = 'crash'\nreason = 'r'".to_owned();
    let ran = Harness { known: Some(known), ..Harness::default() }.run_spec(spec);
    assert_eq!(ran.statuses(), [Crash, Crash, Crash, Crash, Pass]);
    assert_eq!([ran.results[0].known, ran.results[1].known], [true, false]);
}
