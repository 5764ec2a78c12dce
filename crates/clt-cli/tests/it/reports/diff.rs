use serde_json::{Value, json};

use super::{Folder, assert_has, device, listed, on, result, with};

fn runs(old: &[Value], new: &[Value]) -> Folder {
    let folder = Folder::new();
    folder.write("old", json!({}), old);
    folder.write("new", json!({}), new);
    folder
}

#[test]
fn each_change_is_in_its_section_and_only_losses_fail() {
    for (old, new, heading, status) in [
        ("pass", "fail", "Regressions:", 1),
        ("pass", "flaky", "Regressions:", 1),
        ("pass", "error", "Regressions:", 1),
        ("skip", "crash", "Regressions:", 1),
        ("absent", "fail", "Regressions:", 1),
        ("fail", "crash", "Regressions:", 1),
        ("error", "fail", "Regressions:", 1),
        ("pass", "skip", "are skipped now:", 1),
        ("pass", "absent", "have no result now:", 1),
        ("timeout", "pass", "Fixes:", 0),
        ("crash", "fail", "Other changes:", 0),
        ("fail", "skip", "Other changes:", 0),
        ("fail", "absent", "Other changes:", 0),
        ("skip", "pass", "Other changes:", 0),
    ] {
        let side = |status| Vec::from_iter((status != "absent").then(|| result("a", status)));
        assert_has(
            &runs(&side(old), &side(new)).clt("diff old new", status),
            &format!("{heading}\n{old:>7} -> {new:<7} a"),
        );
    }
}

#[test]
fn an_old_failure_and_a_new_pass_are_only_counted() {
    let folder = runs(&[result("a", "fail")], &[result("b", "pass"), result("a", "fail")]);
    assert_has(&folder.clt("diff old new", 0), "\n\n0 regressed, 0 fixed, 1 new, 1 unchanged\n");
}

#[test]
fn known_results_excuse_flakes_and_new_cases_but_not_a_lost_pass() {
    runs(&[result("a", "pass")], &[listed("a", "flaky", "flaky"), listed("b", "fail", "fail")]).clt("diff old new", 0);
    runs(&[result("a", "pass")], &[listed("a", "fail", "fail")]).clt("diff old new", 1);
}

#[test]
fn vanished_cases_can_be_allowed_but_an_incomplete_run_cannot() {
    let folder = runs(&[result("a", "pass"), result("b", "pass")], &[result("a", "pass")]);
    folder.clt("diff old new --allow-vanished", 0);
    folder.write("new", json!({ "planned": 2 }), &[result("a", "pass")]);
    assert_has(&folder.clt("diff old new --allow-vanished", 2), "error: new: the run is incomplete");
    assert_has(&folder.clt("diff new old", 0), "warning: new: the run is incomplete");
}

#[test]
fn devices_are_paired_by_label_and_the_odd_ones_with_each_other() {
    let folder = Folder::new();
    let header = |labels: [&str; 2]| json!({ "devices": labels.map(|label| device(label, "1")) });
    folder.write("old", header(["cpu", "gpu"]), &[result("a", "pass"), on("gpu", result("a", "fail"))]);
    folder.write(
        "new",
        header(["gpu", "renamed"]),
        &[on("gpu", result("a", "fail")), on("renamed", result("a", "fail"))],
    );
    let printed = folder.clt("diff old new", 1);
    assert_has(&printed, "pass -> fail    a on renamed");
    assert_has(&printed, "1 regressed, 0 fixed, 0 new, 1 unchanged");
}

#[test]
fn a_new_symptom_is_a_regression_and_a_lost_one_a_change() {
    let failing = |titles: &[&str]| {
        let findings = Vec::from_iter(titles.iter().map(|title| json!({ "title": title })));
        [with(result("a", "fail"), json!({ "findings": findings }))]
    };
    let (one, two) = (failing(&["it has 4 bytes"]), failing(&["it has 8 bytes", "`b` is false"]));
    assert_has(&runs(&one, &two).clt("diff old new", 1), "now: `b` is false\n");
    assert_has(&runs(&two, &one).clt("diff old new", 0), "1 otherwise changed");
    assert_has(&runs(&one, &failing(&["it has 8 bytes"])).clt("diff old new", 0), "1 unchanged");
}

#[test]
fn a_worker_that_ends_badly_is_a_regression_and_its_absence_a_fix() {
    let folder = runs(&[], &[]);
    folder.write("new", json!({ "planned": 0 }), &[result("worker/exit", "crash")]);
    folder.clt("diff old new", 1);
    assert_has(&folder.clt("diff new old", 0), "1 fixed");
}
