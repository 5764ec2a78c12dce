use serde_json::{Value, json};

use super::{Folder, assert_has, device, listed, on, result, with};

/// Files `1`, `2` and `3`, the last with `third` in its header.
fn shards(third: Value) -> Folder {
    let folder = Folder::new();
    for (index, fields) in [(1, json!({})), (2, json!({})), (3, third)] {
        let header = with(json!({ "shard": { "index": index, "count": 3 } }), fields);
        let label = header["devices"][0]["label"].as_str().unwrap_or("cpu").to_owned();
        folder.write(&index.to_string(), header, &[on(&label, result(&format!("case{index}"), "pass"))]);
    }
    folder
}

#[test]
fn all_shards_in_any_order_are_a_whole_run() {
    let folder = shards(json!({}));
    assert_has(&folder.clt("report 3 1 2 --json all", 0), "3 passed, 0 failed, 0 skipped");
    assert_has(&folder.clt("report all", 0), "3 passed, 0 failed, 0 skipped");
}

#[test]
fn missing_and_repeated_shards_are_named() {
    let folder = shards(json!({}));
    assert_has(&folder.clt("report 1 3", 2), "shard 2/3 is missing from the run of 1");
    assert_has(&folder.clt("report 2", 2), "shards 1/3, 3/3 are missing");
    let printed = folder.clt("report 1 2 3 ./2", 2);
    assert_has(&printed, "shard 2/3 is repeated: 2 and ./2 both hold it");
    assert_has(&printed, "3 passed");
}

#[test]
fn a_shard_of_another_run_is_named_with_what_differs() {
    for (third, difference) in [
        (json!({ "seed": 8 }), "its seed is 8, not 7"),
        (json!({ "clt": "0.2.0" }), "clt 0.2.0 wrote it, not 0.1.0"),
        (json!({ "via": "binary" }), "it built programs via binary, not via each case's own way"),
        (json!({ "modes": ["guard"] }), "it ran with --guard, not plainly"),
        (json!({ "selection": "xyz" }), "its run selected other cases"),
        (json!({ "shard": { "index": 3, "count": u32::MAX } }), "it is one of 4294967295 shards, not of 3"),
        (json!({ "devices": [device("cpu", "7.1")] }), "it ran on cpu #2 (Acme 7.1), not on cpu (Acme 3.1)"),
    ] {
        assert_has(&shards(third).clt("report 1 2 3", 2), &format!("3 does not belong with 1: {difference}"));
    }
}

#[test]
fn shards_may_be_declared_to_have_run_on_one_device() {
    let folder = shards(json!({ "devices": [device("other cpu", "3.1")] }));
    folder.clt("report 1 2 3", 2);
    assert_has(&folder.clt("report 1 2 3 --as-device farm", 0), "device farm (Acme 3.1)");
    shards(json!({ "devices": [device("other cpu", "7.1")] })).clt("report 1 2 3 --as-device farm", 2);
}

#[test]
fn runs_under_two_drivers_stand_side_by_side() {
    let folder = Folder::new();
    folder.write("old", json!({}), &[result("a", "pass")]);
    folder.write("new", json!({ "devices": [device("cpu", "7.1")] }), &[result("a", "fail")]);
    assert_has(&folder.clt("report old new", 1), "  pass  fail  a\n");
}

#[test]
fn of_a_case_held_twice_the_worse_result_is_kept() {
    let folder = Folder::new();
    folder.write("good", json!({}), &[result("a", "pass")]);
    folder.write("bad", json!({}), &[result("a", "crash")]);
    for files in ["good bad", "bad good"] {
        assert_has(&folder.clt(&format!("report {files}"), 2), "both hold 1 case on one device, such as a");
        assert_has(&folder.clt(&format!("report --partial {files}"), 1), "0 passed, 1 failed");
    }
}

#[test]
fn the_exit_status_is_that_of_a_run() {
    for (results, status) in [
        (vec![result("a", "pass"), result("b", "skip"), listed("c", "crash", "crash")], 0),
        (vec![listed("a", "pass", "flaky")], 0),
        (vec![result("a", "flaky")], 1),
        (vec![listed("a", "pass", "fail")], 1),
        (vec![listed("a", "crash", "fail")], 1),
        (vec![result("a", "fail"), with(result("b", "error"), json!({ "known": true }))], 2),
        (vec![result("a", "skip")], 3),
        (vec![], 3),
    ] {
        let folder = Folder::new();
        folder.write("r", json!({}), &results);
        folder.clt("report r", status);
    }
}

#[test]
fn the_known_files_of_each_device_follow_it_into_the_merge() {
    let folder = Folder::new();
    folder.write("1", json!({ "known_files": { "cpu": ["a"] } }), &[result("x", "pass")]);
    folder.write("2", json!({ "known_files": { "cpu": ["a", "b"] } }), &[result("y", "pass")]);
    folder.write("3", json!({ "known_files": { "cpu": ["c"] }, "devices": [device("cpu", "7.1")] }), &[]);
    folder.clt("report 1 2 3 --json all", 0);
    assert_has(&folder.read("all"), r#""known_files":{"cpu":["a","b"],"cpu #2":["c"]}"#);
}

#[test]
fn a_merge_replaces_an_earlier_merge_but_not_the_results_of_a_run() {
    let folder = shards(json!({}));
    let first = folder.read("1");
    assert_has(&folder.clt("report --json 1 2 3", 2), "would overwrite 1");
    assert_eq!(folder.read("1"), first);
    folder.clt("report 1 2 --json all", 2);
    folder.clt("report 1 2 3 --json all", 0);
    assert_has(&folder.clt("report all", 0), "3 passed");
}

#[test]
fn a_worker_s_end_is_neither_an_overlap_nor_a_stand_in_for_a_case() {
    let folder = Folder::new();
    let header = |index| json!({ "shard": { "index": index, "count": 2 }, "planned": 1 });
    let known = listed("worker/exit", "crash", "crash");
    folder.write("1", header(1), &[result("a", "skip"), known.clone()]);
    folder.write("2", header(2), &[result("b", "pass"), known.clone()]);
    folder.clt("report 1 2 --json all", 0);
    folder.clt("report all", 0);
    folder.clt("report 1 --partial", 3);
    folder.write("2", header(2), &[result("b", "pass"), result("worker/exit", "timeout")]);
    folder.clt("report 1 2", 1);
    folder.write("2", header(2), &[known]);
    assert_has(&folder.clt("report 1 2", 2), "it has 0 of 1 result");
}
