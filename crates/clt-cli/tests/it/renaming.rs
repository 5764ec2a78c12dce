//! A suite's table of renamed cases, which files from before the renaming rely on.

use clt_outcome::Status::{Error, Fail, Pass};

use crate::support::Project;

const TABLE: &str = r#"{"s/a[OP=*]": "s/a[times]", "s/a[OP=+]": "s/a[sum]", "s/a[sum]": "s/a[plus]"}"#;

/// With `old.jsonl` from before the renaming. Only the product is wrong.
fn renamed_suite() -> Project {
    let project = Project::new().file("s/clt.toml", "name = 's'");
    project.write("s/a.yaml", "matrix: {OP: ['*', '+']}\ncheck: 2 ${OP} 3 == 5");
    project.clt("run s --json old.jsonl").exits(1);
    project
        .file("s/clt.toml", "name = 's'\nrenamed = 'renamed.json'")
        .file("s/renamed.json", format!("\u{feff}{TABLE}\r\n"))
        .file("s/a.yaml", "matrix: {OP: {times: '*', plus: '+'}}\ncheck: 2 ${OP} 3 == 5")
}

fn known(case: &str) -> String {
    format!("[[known]]\ncases = ['{case}'] # Since spring.\nstatus = 'fail'\nreason = 'Too large.'\n")
}

#[test]
fn a_known_file_speaks_for_the_cases_that_it_did_before() {
    let project = renamed_suite().file("mine.toml", known("s/a[OP=*]"));
    project.run("s --known mine.toml").exits(0).gives(&[Pass, Fail]).says_times("matches no case", 0..=0);
    project.write("mine.toml", known("*OP=+*"));
    project.run("s --known mine.toml").exits(1).says("XPASS");
}

#[test]
fn a_filter_and_a_rerun_find_a_case_by_its_former_id() {
    let project = renamed_suite();
    project.run("s --filter 's/a[OP=+]'").gives(&[Pass]).result("s/a[plus]");
    project.run("--rerun old.jsonl").exits(1).gives(&[Fail]).result("s/a[times]");
}

#[test]
fn a_diff_pairs_the_ids_in_either_direction_and_still_sees_a_regression() {
    let project = renamed_suite();
    project.run("s");
    for files in ["old.jsonl results.jsonl", "results.jsonl old.jsonl"] {
        project.clt(&format!("diff {files}")).exits(0).says("0 new, 2 unchanged");
    }
    project.write("s/a.yaml", project.read("s/a.yaml").replace("== 5", "== 6"));
    project.run("s");
    project.clt("diff old.jsonl results.jsonl").exits(1).says("pass -> fail    s/a[plus]");
}

#[test]
fn an_update_writes_the_new_ids_even_from_an_old_run() {
    let project = renamed_suite().file("mine.toml", known("s/a[OP=*]"));
    project.clt("known update old.jsonl --file mine.toml").exits(0).says("renamed  s/a[times]");
    let text = project.read("mine.toml");
    assert!(text.contains(r#"["s/a[times]"] # Since spring."#) && text.matches("[[known]]").count() == 1, "{text}");
}

#[test]
fn an_id_that_is_in_use_again_means_its_own_case() {
    let project = renamed_suite().file("s/renamed.json", r#"{"s/a[plus]": "s/a[times]"}"#);
    project.run("s --filter 's/a[plus]'").gives(&[Pass]);
}

#[test]
fn a_damaged_table_is_an_error_and_the_specs_still_run() {
    let project = renamed_suite().file("s/renamed.json", "{\n\"a\": 1}");
    project.run("s").exits(2).gives(&[Pass, Fail, Error]).says("s/renamed.json").says("line 2");
}
