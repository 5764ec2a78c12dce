use clt_outcome::Status::{Error, Fail, Pass};

use crate::support::Project;

fn suite() -> Project {
    Project::new().file("s/clt.toml", "name = 's'").file("s/a.yaml", "matrix: { N: 0..3 }\ncheck: N != 1")
}

fn known(driver: &str, case: &str) -> String {
    format!(
        "driver = '{driver}'\n\n# Seen since spring.\n[[known]]\ncases = ['{case}']\nstatus = 'fail'\nreason = 'Off by one.'\n"
    )
}

#[test]
fn a_file_applies_where_its_condition_holds() {
    let project = suite().file("s/known/d.toml", known("opencl >= 1.0", "s/a[N=1]"));
    assert!(project.run("s").exits(0).gives(&[Pass, Fail, Pass]).results[1].known);
    project.run("s --no-known").exits(1);
    project.run("s --no-known --known s/known/d.toml").exits(0);
    project.write("s/known/d.toml", known("contains(platform.name, \"Abacus\")", "s/a[N=1]"));
    project.run("s").exits(1).says("clt known update results.jsonl");
}

#[test]
fn an_unexpected_pass_fails_the_run() {
    suite().file("s/known/d.toml", known("true", "s/a*")).run("s").exits(1).says("Off by one.");
}

#[test]
fn an_entry_that_matches_no_case_is_reported_for_the_whole_suite() {
    let project = suite().file("s/known/d.toml", known("true", "s/gone*"));
    project.run("s").says("`s/gone*` matches no case").says("d.toml:5:");
    project.clt("check s").exits(0).says("matches no case");
    project.run("s/a.yaml").says_times("matches no case", 0..=0);
}

#[test]
fn a_mistake_in_a_known_file_is_an_error_and_the_specs_still_run() {
    let project = suite();
    for (text, place) in
        [(known("devise.name", "s/a*"), "d.toml:1:"), (known("true", "s/a*").replace("fail", "fails"), "d.toml:6:")]
    {
        project.write("s/known/d.toml", text);
        project.run("s").exits(2).gives(&[Pass, Fail, Pass, Error]).says(place);
    }
}

#[test]
fn update_starts_a_file_that_makes_the_run_pass() {
    let project = suite();
    project.run("s").exits(1);
    project.clt("known update results.jsonl").exits(0).says("s/known/").says("added    s/a[N=1] (fail)");
    project.run("s").exits(0);
    project.clt("known update results.jsonl").exits(0).says("nothing to change");
}

#[test]
fn update_keeps_comments_and_reasons_of_a_file_as_it_was_saved() {
    let saved = |case| format!("\u{feff}{}", known("true", case).replace('\n', "\r\n"));
    let project = suite().file("s/known/d.toml", saved("s/a*"));
    project.run("s").exits(1);
    project.clt("known update results.jsonl").exits(0).says("narrowed s/a* to 1 case");
    assert_eq!(
        project.read("s/known/d.toml").replace('"', "'").trim_start_matches('\u{feff}'),
        &saved("s/a[N=1]")[3..]
    );
    project.run("s").exits(0);
}
