use std::process::Stdio;

use serde_json::json;

use super::{Folder, assert_has, device, every_verdict, hostile, mismatch, on, result, with};

#[test]
fn a_mismatch_shows_its_place_its_window_and_how_to_rerun_it() {
    let folder = Folder::new();
    folder.write("r", json!({}), &[mismatch("s/a"), result("s/b", "pass")]);
    assert_eq!(folder.clt("report r", 1), include_str!("mismatch.txt"));
}

#[test]
fn each_verdict_has_its_word_and_its_reason() {
    let folder = Folder::new();
    folder.write("r", json!({}), &every_verdict());
    let printed = folder.clt("report -v r", 1);
    for line in [
        "   PASS    0.250s s/a::pass\n",
        "   SKIP    0.250s s/a::skip  why s/a::skip is a skip\n",
        "TIMEOUT    0.250s s/a::timeout  why s/a::timeout is a timeout\n",
        "  KNOWN    0.250s s/k::known  known fail: Alpha is 0.\n",
        "  XPASS    0.250s s/k::mended  unexpected pass, listed as a known fail: Alpha is 0.\n",
        "  CRASH    0.250s s/k::worse  why s/k::worse is a crash (listed as a known fail: Alpha is 0.)\n",
        "1 passed, 6 failed, 1 skipped, 1 known (of the failed: 2 crashed, 1 timed out, 1 flaky, 1 did not fail as known)\n",
    ] {
        assert_has(&printed, line);
    }
}

#[test]
fn measures_are_shown_only_when_asked_for() {
    let folder = Folder::new();
    let measures = json!([{ "largest_error": { "target": "y", "ulp": 0.5 } }, { "device_time": { "kernel": "k", "seconds": 0.002 } }]);
    folder.write("r", json!({}), &[with(result("s/a", "fail"), json!({ "measures": measures }))]);
    let printed = folder.clt("report -v r", 1);
    assert_has(&printed, "y: largest error 0.500 ulp");
    assert_has(&printed, "k: 2.000 ms on the device");
    assert!(!folder.clt("report r", 1).contains("ulp"));
}

#[test]
fn the_table_of_devices_holds_only_the_cases_that_differ() {
    let folder = Folder::new();
    let pair = |id, cpu, gpu| [result(id, cpu), on("gpu", result(id, gpu))];
    let results =
        [pair("a", "pass", "skip"), pair("b", "pass", "pass"), pair("c", "crash", "pass"), pair("d", "fail", "fail")];
    folder.write("r", json!({ "devices": [device("cpu", "1"), device("gpu", "2")] }), results.as_flattened());
    let table =
        "Cases that differ by device:\n  A      B     case\n  crash  pass  c\n  pass   skip  a\n\n  A  cpu  2 passed";
    assert_has(&folder.clt("report r", 1), table);
}

#[test]
fn the_recap_is_bounded() {
    let folder = Folder::new();
    folder.write("r", json!({}), &(0..60).map(|n| result(&n.to_string(), "fail")).collect::<Vec<_>>());
    assert_has(&folder.clt("report r", 1), "why 49 is a fail\n  ... and 10 more\n\n0 passed, 60 failed, 0 skipped\n");
}

#[test]
fn no_text_steers_the_terminal_or_floods_it() {
    let folder = Folder::new();
    let (header, result) = hostile();
    let flood = format!("first\n{}{}\nlast", "line\n".repeat(5000), "x".repeat(100_000));
    folder.write("r", header, &[with(result, json!({ "output": flood }))]);
    let output = folder.clt_command("report r").env_remove("NO_COLOR").env("CLICOLOR_FORCE", "1").output().unwrap();
    let printed = String::from_utf8(output.stdout).unwrap();
    assert!(!printed.contains("\u{1b}[2J") && !printed.contains(['\0', '\u{202e}']), "{printed}");
    assert!(printed.len() < 6000, "{printed}");
    for part in ["| first\n", "4903 lines left out", "| last\n", r"\u{1b}[2J"] {
        assert_has(&printed, part);
    }
}

#[test]
fn no_color_has_the_last_word() {
    let folder = Folder::new();
    folder.write("r", json!({}), &[mismatch("s/a")]);
    let mut command = folder.clt_command("report r");
    assert!(command.env_remove("NO_COLOR").env("CLICOLOR_FORCE", "1").output().unwrap().stdout.contains(&0x1b));
    assert!(!command.env("NO_COLOR", "1").output().unwrap().stdout.contains(&0x1b));
}

#[test]
fn a_closed_pipe_changes_neither_the_reports_nor_the_status() {
    let folder = Folder::new();
    folder.write("r", json!({}), &[mismatch("s/a")]);
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = folder.clt_command("report r --csv out").stdout(writer).stderr(Stdio::piped()).output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(1), Vec::new()));
    assert_eq!(folder.read("out"), "s/a,Fail,0.250\n");
}

#[test]
fn both_figures_of_an_expectation_share_a_line() {
    let folder = Folder::new();
    let used = |target, share| json!({ "tolerance_used": { "target": target, "share": share } });
    let measures = json!([{ "largest_error": { "target": "y", "ulp": 3e41 } }, used("y", 0.25), used("y", 1.5)]);
    folder.write("r", json!({}), &[with(result("s/a", "pass"), json!({ "measures": measures }))]);
    let printed = folder.clt("report -v r", 0);
    assert_has(&printed, "y: 25.0% of the tolerance, largest error 3.0e41 ulp\n");
    assert_has(&printed, "y: 150.0% of the tolerance\n");
}

#[test]
fn devices_that_agree_are_said_to_agree_in_status_only() {
    let folder = Folder::new();
    let results = [result("a", "pass"), on("gpu", result("a", "pass"))];
    folder.write("r", json!({ "devices": [device("cpu", "1"), device("gpu", "2")] }), &results);
    assert_has(&folder.clt("report r", 0), "No case's status differs by device.");
}
