//! The specs that the repository shows and ships.

use std::collections::HashSet;
use std::fs;
use std::path::PathBuf;

use clt_outcome::Status;

use crate::support::{Driver, Project, repository};

fn pages() -> Vec<(PathBuf, String)> {
    let docs = fs::read_dir(repository().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = docs.chain([repository().join("README.md")]).filter(|path| path.extension() == Some("md".as_ref()));
    pages.map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

/// What follows each opening fence, and the block's text.
fn blocks(page: &str) -> impl Iterator<Item = (&str, &str)> {
    page.split("\n```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap_or((block, "")))
}

fn quoted(folder: &str) -> String {
    shlex::try_quote(repository().join(folder).to_str().unwrap()).unwrap().into()
}

/// A block marked `ignore` is a fragment or another kind of file, and one marked `fails` must fail.
#[test]
fn every_spec_in_the_docs_runs_as_shown() {
    let project = Project::on(&[Driver::pocl()]);
    for (path, page) in pages() {
        for (number, (marks, text)) in blocks(&page).enumerate() {
            let (format, mark) = marks.split_once(' ').unwrap_or((marks, "passes"));
            if matches!(format, "yaml" | "toml") && mark != "ignore" {
                let page = path.file_stem().unwrap().display();
                project.write(&format!("{mark}/{page}-{number}.{format}"), format!("{text}\n"));
            }
        }
    }
    for (folder, code, status) in [("passes", 0, Status::Pass), ("fails", 1, Status::Fail)] {
        let results = project.run(folder).exits(code).results;
        for file in fs::read_dir(project.path(folder)).unwrap().map(|entry| entry.unwrap().file_name()) {
            let own = results.iter().filter(|result| result.file.ends_with(file.to_str().unwrap()));
            let statuses: Vec<_> = own.map(|result| result.outcome.status).collect();
            assert!(statuses.contains(&status), "{file:?} gives {statuses:?}");
        }
    }
}

#[test]
fn every_link_in_the_docs_leads_to_a_file() {
    for (path, page) in pages() {
        let prose: String = page.split('`').step_by(2).collect();
        for link in prose.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next()) {
            let is_there = link.starts_with("https://") || path.parent().unwrap().join(link).exists();
            assert!(is_there, "{} links to {link}", path.display());
        }
    }
}

#[test]
fn the_examples_pass() {
    let ran = Project::on(&[Driver::pocl()]).run(&quoted("examples")).exits(0);
    let own = ran.results.iter().filter(|result| !result.file.contains("examples/vendor/"));
    let statuses: Vec<_> = own.map(|result| result.outcome.status).collect();
    assert!(statuses.len() >= 6 && statuses.iter().all(|status| *status == Status::Pass), "{statuses:?}");
}

#[test]
fn the_bundled_suite_has_no_mistake_and_no_warning() {
    Project::on(&[]).clt(&format!("check {}", quoted("specs"))).exits(0).says_times("warning:", 0..=0);
}

#[test]
fn findings_and_planted_faults_name_cases_of_the_default_run() {
    let listed = Project::on(&[]).clt(&format!("list {} {}", quoted("specs"), quoted("examples/vendor"))).exits(0);
    let ids: HashSet<&str> = listed.stdout.lines().collect();
    let [findings, caught] =
        ["docs/findings.md", "tests/layer/caught.tsv"].map(|name| fs::read_to_string(repository().join(name)).unwrap());
    let findings = findings.lines().filter_map(|row| row.strip_suffix("` |")?.rsplit('`').next());
    let named: Vec<_> = findings.chain(caught.lines().filter_map(|row| row.rsplit('\t').next())).collect();
    let absent: Vec<_> = named.iter().filter(|id| !ids.contains(&*id.replace("\\|", "|"))).collect();
    assert!(named.len() > 300 && absent.is_empty(), "{absent:#?}");
}
