use clt_outcome::Status::{Crash, Fail, Pass, Timeout};

use super::{Change, DeviceRun, Draft, Observed, Reach, Status, update};

/// An id, its status and its symptoms, with `;` between them.
type Seen<'a> = (&'a str, Status, &'a str);

fn run(files: Vec<usize>, results: &[Seen]) -> DeviceRun {
    let observed = results.iter().map(|&(id, status, symptoms)| {
        let symptoms = symptoms.split_terminator(';').map(str::to_owned).collect();
        (id.into(), Observed { status, statuses: [status].into(), message: "seen".into(), symptoms, was_listed: false })
    });
    DeviceRun { files, observed: observed.collect() }
}

/// Also asserts that a second update changes nothing.
fn updated_together(texts: &[&str], runs: &[DeviceRun]) -> Vec<Draft> {
    let mut drafts: Vec<_> = texts.iter().map(|text| Draft::new(text, None).unwrap()).collect();
    update(&mut drafts, runs, &Reach::default()).unwrap();
    let mut again: Vec<_> = drafts.iter().map(|draft| Draft::new(&draft.text(), None).unwrap()).collect();
    update(&mut again, runs, &Reach::default()).unwrap();
    for (first, second) in drafts.iter().zip(again) {
        assert_eq!((second.text(), second.changes), (first.text(), Vec::new()));
    }
    drafts
}

fn updated(text: &str, results: &[Seen]) -> (String, Vec<Change>) {
    let draft = updated_together(&[text], &[run(vec![0], results)]).remove(0);
    (draft.text(), draft.changes)
}

/// The text's entries, a line each.
fn entries(text: &str) -> Vec<String> {
    let document: toml_edit::DocumentMut = text.parse().unwrap();
    let tables = document.get("known").and_then(|known| known.as_array_of_tables()).into_iter().flatten();
    let line = |table| ["cases", "status", "symptom"].map(|key| super::table::texts(table, key).join(";")).join(" | ");
    tables.map(line).collect()
}

fn entry(cases: &str, status: &str, symptom: &str) -> String {
    let symptom = if symptom.is_empty() { String::new() } else { format!("symptom = \"{symptom}\"\n") };
    format!("[[known]]\ncases = {cases}\nstatus = \"{status}\"\nreason = \"r\"\n{symptom}")
}

const FILE: &str = r#"# Our driver.
driver = 'true'

# Reported upstream.
[[known]]
cases = [
  "s::a", # the first
  "s::b", # the second
  "s::unrun",
]
status = "fail"
reason = "Alpha reads as 0."
symptom = "x" # seen twice
"#;

#[test]
fn a_fixed_case_leaves_and_all_else_stays() {
    let (text, changes) = updated(FILE, &[("s::a", Fail, "x"), ("s::b", Pass, "")]);
    assert_eq!(text, FILE.replace("  \"s::b\", # the second\n", ""));
    assert_eq!(changes, [Change::Removed { pattern: "s::b".into() }]);
}

#[test]
fn a_changed_status_keeps_its_reason_and_a_new_failure_gets_its_message() {
    let (text, _) = updated(FILE, &[("s::a", Crash, "crashed"), ("s::new", Timeout, "timed out")]);
    assert!(text.contains("cases = [\"s::a\"]\nstatus = \"crash\"\nreason = \"Alpha reads as 0.\""), "{text}");
    assert!(text.contains("[\"s::new\"]\nstatus = \"timeout\"\nreason = \"seen\"\nsymptom = \"timed out\""), "{text}");
}

#[test]
fn wildcards_that_cover_a_pass_are_narrowed() {
    let flaky = entry("[\"t*\"]", "flaky", "");
    let file = entry("\"s::*\"", "fail", "x") + &entry("[\"s::x*\"]", "crash", "") + &flaky;
    let results = [("s::a", Fail, "x"), ("s::x1", Pass, ""), ("t", Pass, "")];
    assert_eq!(updated(&file, &results).0, entry("[\"s::a\"]", "fail", "x") + &flaky);
}

#[test]
fn a_changed_symptom_replaces_the_old_one_for_its_case_alone() {
    let (text, _) = updated(FILE, &[("s::a", Fail, "x;y"), ("s::b", Fail, "x")]);
    assert_eq!(entries(&text), ["s::b;s::unrun | fail | x", "s::a | fail | x;y"]);
    let (text, _) = updated(FILE, &[("s::a", Fail, "y"), ("s::b", Fail, "y"), ("s::unrun", Fail, "y")]);
    assert_eq!(text, FILE.replace("\"x\"", "\"y\""));
    let (text, _) = updated(&entry("'s::*'", "fail", "x"), &[("s::a", Fail, "y")]);
    assert_eq!(entries(&text), ["s::* | fail | x", "s::a | fail | y"]);
}

#[test]
fn an_entry_without_symptoms_is_split_only_by_their_kind() {
    let (y, z, build) = ("wrong data in `y`", "wrong data in `z`", "clBuildProgram returned CL_INVALID_VALUE");
    let file = entry("['s::*', 't', 'u']", "fail", "") + &entry("['v', 'unrun']", "fail", "");
    let results = [
        ("s::a", Fail, y),
        ("s::b", Fail, y),
        ("s::c", Fail, build),
        ("t", Fail, z),
        ("u", Fail, build),
        ("v", Fail, y),
    ];
    let wanted = [
        &format!("s::*;t | fail | {y};{z}"),
        &format!("s::c;u | fail | {build}"),
        "unrun | fail | ",
        &format!("v | fail | {y}"),
    ];
    assert_eq!(entries(&updated(&file, &results).0), wanted);
}

#[test]
fn many_functions_with_one_fault_make_one_symptom() {
    let cases = ["A", "B", "C", "D", "E"].map(|name| (format!("s::{name}"), format!("cl{name} returned CL_SUCCESS")));
    let results = Vec::from_iter(cases.iter().map(|(id, symptom)| (id.as_str(), Fail, symptom.as_str())));
    assert_eq!(entries(&updated(&entry("'s::*'", "fail", ""), &results).0), ["s::* | fail | cl* returned CL_SUCCESS"]);
}

#[test]
fn a_flaky_entry_gathers_symptoms() {
    let (text, _) = updated(&entry("['a', 'b']", "flaky", "x"), &[("a", Crash, "crashed"), ("b", Pass, "")]);
    assert_eq!(entries(&text), ["a;b | flaky | x;crashed"]);
}

#[test]
fn only_the_file_whose_entry_counts_is_changed() {
    let (wide, narrow) = (entry("'s::*'", "fail", "x"), entry("['s::a', 's::b']", "flaky", "crashed"));
    let results = [("s::a", Crash, "crashed"), ("s::b", Pass, ""), ("s::c", Fail, "x")];
    let drafts = updated_together(&[&wide, &narrow], &[run(vec![0, 1], &results)]);
    assert!(drafts.iter().all(|draft| draft.changes.is_empty()));

    let drafts = updated_together(&[&wide, &entry("'s::b'", "crash", "")], &[run(vec![0, 1], &results[1..])]);
    assert_eq!([entries(&drafts[0].text()), entries(&drafts[1].text())], [vec!["s::c | fail | x"], vec![]]);
}

#[test]
fn a_new_failure_goes_beside_its_neighbours() {
    let files = [entry("'s/images/a'", "fail", ""), entry("'s/math/a'", "fail", "")];
    let drafts = updated_together(&[&files[0], &files[1]], &[run(vec![0, 1], &[("s/math/b", Fail, "x")])]);
    assert_eq!([drafts[0].changes.len(), drafts[1].changes.len()], [0, 1]);
}

#[test]
fn devices_that_share_a_file_and_differ_give_a_case_both_statuses() {
    let runs = [run(vec![0], &[("a", Pass, "")]), run(vec![0], &[("a", Fail, "x")])];
    assert_eq!(entries(&updated_together(&[""], &runs)[0].text()), ["a | pass;fail | x"]);
}

#[test]
fn an_id_with_a_star_is_no_pattern_though_it_did_not_run() {
    assert_eq!(updated(&entry("'s/a[OP=*]'", "fail", ""), &[("s/a[OP=+]", Pass, "")]).1, []);
}
