//! The frozen files in `tests/version-1` mean today what they meant to the first release.

use std::fs;
use std::path::PathBuf;

use clt_outcome::CaseResult;

use crate::support::{Driver, Project, repository};

fn frozen(name: &str) -> PathBuf {
    repository().join("crates/clt-cli/tests/version-1").join(name)
}

fn with_frozen_results(project: Project) -> Project {
    project.file("frozen.jsonl", fs::read(frozen("results.jsonl")).unwrap())
}

/// All that a result promises: its wording may change, and the data that it saw may not.
fn meaning(result: &CaseResult) -> String {
    let mismatches = result.outcome.findings.iter().filter_map(|finding| finding.mismatch.as_ref());
    let bits: Vec<_> = mismatches.flat_map(|mismatch| &mismatch.window).map(|element| &element.actual_bits).collect();
    format!("{} {} {} {:?} {bits:?}", result.id, result.outcome.status, result.known, result.known_status)
}

#[test]
fn specs_suites_and_known_files_give_the_same_results() {
    let project = with_frozen_results(Project::on(&[Driver::pocl()]));
    let ran = project.run(&shlex::try_quote(frozen("suite").to_str().unwrap()).unwrap()).exits(1);
    let [then, now] =
        [&project.results("frozen.jsonl"), &ran.results].map(|results| results.iter().map(meaning).collect::<Vec<_>>());
    assert_eq!(now, then);
    project.clt("diff frozen.jsonl results.jsonl").exits(0).says("24 unchanged");
}

#[test]
fn a_result_file_gives_the_same_report() {
    let project = with_frozen_results(Project::on(&[]));
    project.clt("report frozen.jsonl --csv results.csv").exits(1).says("0x5281dfa6");
    assert_eq!(project.read("results.csv"), fs::read_to_string(frozen("results.csv")).unwrap());
}
