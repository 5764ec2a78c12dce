//! `clt report` and `clt diff`, on result files that the tests write.

mod diff;
mod formats;
mod html;
mod merge;
mod terminal;

use std::ops::Deref;

use serde_json::{Value, json};

use crate::support::Project;

/// Text that breaks whatever does not escape it.
const HOSTILE: &str =
    "</script><img src=x onerror=\"document.title='owned'\"><!-- ]]> &amp; \u{1b}[2J\0\u{ffff}\u{202e}";

/// A project of result files, with no driver.
struct Folder(Project);

impl Deref for Folder {
    type Target = Project;

    fn deref(&self) -> &Project {
        &self.0
    }
}

impl Folder {
    fn new() -> Self {
        Self(Project::on(&[]))
    }

    /// A result file of a whole run, but for what `header` says otherwise.
    fn write(&self, name: &str, header: Value, results: &[Value]) {
        let whole = json!({
            "type": "header", "format": 1, "clt": "0.1.0", "seed": 7, "selection": "abc",
            "devices": [device("cpu", "3.1")], "planned": results.len(),
        });
        let lines = [with(whole, header)].iter().chain(results).map(|line| format!("{line}\n")).collect::<String>();
        self.0.write(name, lines);
    }

    /// All that clt printed, after checking its exit status.
    #[track_caller]
    fn clt(&self, arguments: &str, status: i32) -> String {
        let ran = self.0.clt(arguments).exits(status);
        ran.stdout + &ran.stderr
    }
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is not in:\n{text}");
}

fn with(mut object: Value, fields: Value) -> Value {
    object.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    object
}

fn device(label: &str, driver_version: &str) -> Value {
    json!({ "label": label, "name": label, "platform": "Acme", "driver_version": driver_version })
}

fn result(id: &str, status: &str) -> Value {
    let message = if status == "pass" { String::new() } else { format!("why {id} is a {status}") };
    json!({
        "type": "result", "id": id, "file": "a.yaml", "device": "cpu", "status": status,
        "known": false, "seconds": 0.25, "message": message,
    })
}

fn on(device: &str, result: Value) -> Value {
    with(result, json!({ "device": device }))
}

/// A result that a known result names.
fn listed(id: &str, status: &str, known: &str) -> Value {
    with(result(id, status), json!({ "known": status == known, "known_status": known, "known_reason": "Alpha is 0." }))
}

/// One result of each verdict, but for an invalid spec.
fn every_verdict() -> Vec<Value> {
    let plain =
        ["pass", "skip", "fail", "crash", "timeout", "flaky"].map(|status| result(&format!("s/a::{status}"), status));
    let known = [
        listed("s/k::known", "fail", "fail"),
        listed("s/k::mended", "pass", "fail"),
        listed("s/k::worse", "crash", "fail"),
    ];
    plain.into_iter().chain(known).collect()
}

/// A failed expectation, with everything that one can hold.
fn mismatch(id: &str) -> Value {
    let element = |place, actual, bits, error: &str| {
        json!({
            "place": place, "differs": !error.is_empty(), "never_written": bits == "0x7b7b7b7b", "expected": "1.5",
            "actual": actual, "expected_bits": "0x3fc00000", "actual_bits": bits, "error": error,
            "inputs": [{ "text": "x[i]", "value": "0.75" }],
        })
    };
    let finding = json!({
        "title": "`y` is not as expected",
        "excerpts": [{
            "file": "a.yaml", "line": 12, "column": 6, "text": "  y: 2 * x[i] within 1 ulp", "start": 5, "end": 25, "label": "",
        }],
        "mismatch": {
            "compared": 1024, "differing": 2, "never_written": 1, "errors": [0, 5, 0.5, null], "error_unit": "ulp",
            "window": [
                element("y[9]", "1.5", "0x3fc00000", ""),
                element("y[10]", "1.5000006", "0x3fc00005", "5 ulp"),
                element("y[11]", "1.3057705e36", "0x7b7b7b7b", "1e43 ulp"),
            ],
            "picture": {
                "width": 2, "height": 1, "difference": [0, 255],
                "expected": [1, 2, 3, 255, 4, 5, 6, 255], "actual": [1, 2, 3, 255, 9, 8, 7, 255],
            },
        },
    });
    with(
        result(id, "fail"),
        json!({ "message": "`y` is not as expected", "findings": [finding], "output": "\u{1b}[31mdriver\u{1b}[0m: oops\n", "rerun": "clt run a.yaml" }),
    )
}

/// [`HOSTILE`] in every place that holds text, and the header to go with it.
fn hostile() -> (Value, Value) {
    let excerpt =
        json!({ "file": HOSTILE, "line": 1, "column": 1, "text": HOSTILE, "start": 0, "end": 9, "label": HOSTILE });
    let window = json!([{ "place": HOSTILE, "expected": HOSTILE, "inputs": [{ "text": HOSTILE, "value": HOSTILE }] }]);
    let finding = json!({ "title": HOSTILE, "excerpts": [excerpt], "notes": [{ "note": HOSTILE }], "mismatch": { "window": window } });
    let texts =
        json!({ "device": HOSTILE, "file": HOSTILE, "findings": [finding], "output": HOSTILE, "rerun": HOSTILE });
    (json!({ "devices": [device(HOSTILE, HOSTILE)] }), with(result(HOSTILE, "fail"), texts))
}
