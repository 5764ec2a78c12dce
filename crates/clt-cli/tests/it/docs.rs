//! The specs that the repository shows and ships.
//!
//! Words after a block's language say what it is: `ignore` for a fragment, `fails` for a spec that must fail,
//! `may-skip` for one that needs more than PoCL may have, and `file=NAME` for one that the page's other examples use by that name.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use clt_outcome::Status;

use crate::support::{Driver, Project, argument, repository};

struct Page {
    path: PathBuf,
    text: String,
}

struct Block<'a> {
    language: &'a str,
    marks: Vec<&'a str>,
    text: &'a str,
    line: usize,
}

fn pages() -> Vec<Page> {
    let docs = fs::read_dir(repository().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = docs.chain([repository().join("README.md")]).filter(|path| path.extension() == Some("md".as_ref()));
    pages.map(|path| Page { text: fs::read_to_string(&path).unwrap(), path }).collect()
}

impl Page {
    fn blocks(&self) -> impl Iterator<Item = Block<'_>> {
        let mut line = 1;
        let parts = self.text.split("\n```").map(move |part| {
            let (fence, text) = part.split_once('\n').unwrap_or((part, ""));
            let mut words = fence.split(' ');
            let block = Block { language: words.next().unwrap(), marks: words.collect(), text, line };
            line += part.matches('\n').count() + 1;
            block
        });
        parts.skip(1).step_by(2).filter(|block| !block.marks.contains(&"ignore"))
    }

    fn prose(&self) -> String {
        self.text.split("\n```").step_by(2).collect()
    }

    /// As GitHub makes them from the headings.
    fn anchors(&self) -> Vec<String> {
        let anchor = |heading: &str| {
            let kept = heading.trim_start_matches('#').trim().chars();
            kept.filter(|it| it.is_alphanumeric() || " -_".contains(*it)).collect::<String>().replace(' ', "-")
        };
        self.prose().to_lowercase().lines().filter(|line| line.starts_with('#')).map(anchor).collect()
    }

    /// Where its examples are written. The last part is in their ids, which the pages show.
    fn folder(&self) -> String {
        format!("{}/demo", self.path.strip_prefix(repository()).unwrap().with_extension("").display())
    }

    /// Where a block is written, if it is a spec or has a name.
    fn file_of(&self, block: &Block) -> Option<String> {
        let name = match block.marks.iter().find_map(|mark| mark.strip_prefix("file=")) {
            Some(name) => name.to_owned(),
            None if block.is_spec() => {
                format!("{}-{}.{}", self.path.file_stem()?.display(), block.line, block.language)
            }
            None => return None,
        };
        Some(format!("{}/{name}", self.folder()))
    }

    fn write_files(&self, project: &Project) {
        for block in self.blocks() {
            self.file_of(&block).inspect(|file| project.write(file, format!("{}\n", block.text)));
        }
    }
}

impl Block<'_> {
    fn is_spec(&self) -> bool {
        matches!(self.language, "yaml" | "toml") && !self.text.starts_with("library: true")
    }

    fn allows(&self, id: &str, status: Status) -> bool {
        match id.split_once("::").map_or("", |(_, name)| name) {
            name if name.starts_with("is an error") => status == Status::Error,
            name if name.starts_with("fails") || self.marks.contains(&"fails") => status == Status::Fail,
            _ => status == Status::Pass || status == Status::Skip && self.marks.contains(&"may-skip"),
        }
    }
}

#[test]
fn every_spec_in_the_docs_runs_as_shown() {
    let (project, pages) = (Project::on(&[Driver::pocl()]), pages());
    pages.iter().for_each(|page| page.write_files(&project));
    let (ran, mut surprises) = (project.run("."), Vec::new());
    for page in &pages {
        for block in page.blocks().filter(Block::is_spec) {
            let file = page.file_of(&block).unwrap();
            let own: Vec<_> = ran.results.iter().filter(|result| result.file.ends_with(&file)).collect();
            if own.is_empty() {
                surprises.push(format!("{file} has no case"));
            }
            let unexpected = own.iter().filter(|result| !block.allows(&result.id, result.outcome.status));
            surprises.extend(unexpected.map(|it| format!("{}: {:?} {}", it.id, it.outcome.status, it.outcome.message)));
        }
    }
    assert!(surprises.is_empty(), "{}{}{surprises:#?}", ran.stdout, ran.stderr);
}

/// Without indentation, blank lines and times.
fn comparable(text: &str) -> Vec<String> {
    let is_time = |word: &&str| word.strip_suffix('s').is_some_and(|number| number.parse::<f64>().is_ok());
    let line = |line: &str| line.split_whitespace().filter(|word| !is_time(word)).collect::<Vec<_>>().join(" ");
    text.lines().map(line).filter(|line| !line.is_empty()).collect()
}

/// A line `...` stands for any number of lines.
fn shows(shown: &[String], printed: &[String]) -> bool {
    match shown.split_first() {
        None => printed.is_empty(),
        Some((first, rest)) if first == "..." => (0..=printed.len()).any(|skipped| shows(rest, &printed[skipped..])),
        Some((first, rest)) => printed.first() == Some(first) && shows(rest, &printed[1..]),
    }
}

#[test]
fn every_command_in_a_console_block_prints_what_is_shown() {
    let (project, mut commands) = (Project::on(&[Driver::pocl()]), 0);
    let programs = Path::new(env!("CARGO_BIN_EXE_clt")).parent().unwrap();
    let project = project.env("PATH", format!("{}:{}", programs.display(), std::env::var("PATH").unwrap()));
    for page in pages() {
        page.write_files(&project);
        let sessions = page.blocks().filter(|block| block.language == "console");
        for exchange in sessions.flat_map(|block| block.text.strip_prefix("$ ").unwrap().split("\n$ ")) {
            let (command, shown) = exchange.split_once('\n').unwrap_or((exchange, ""));
            let mut shell = project.command("sh");
            shell.current_dir(project.path(&page.folder())).args(["-c", &format!("exec 2>&1; {command}")]);
            let printed = String::from_utf8(shell.output().unwrap().stdout).unwrap();
            assert!(shows(&comparable(shown), &comparable(&printed)), "{:?}: `{command}` prints\n{printed}", page.path);
            commands += 1;
        }
    }
    assert!(commands >= 6);
}

#[test]
fn shown_output_may_differ_only_in_times_and_marked_gaps() {
    let printed = comparable(" device A\n PASS 0.5s a\n\n1 passed");
    assert!(shows(&comparable("...\nPASS 0.1s a\n1 passed"), &printed));
    for wrong in ["...\nPASS 0.1s a", "...\nFAIL 0.1s a\n...", "device A\n1 passed", "...\n2 passed"] {
        assert!(!shows(&comparable(wrong), &printed), "{wrong}");
    }
}

#[test]
fn every_link_in_the_docs_leads_to_a_file_and_its_heading() {
    let pages = pages();
    for page in &pages {
        let prose: String = page.prose().split('`').step_by(2).collect();
        let links = prose.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for link in links.filter(|link| !link.starts_with("https://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let path = if file.is_empty() { page.path.clone() } else { page.path.with_file_name(file) };
            let has_anchor = |path: PathBuf| {
                anchor.is_empty()
                    || Page { text: fs::read_to_string(&path).unwrap(), path }.anchors().contains(&anchor.into())
            };
            assert!(path.canonicalize().is_ok_and(has_anchor), "{} links to {link}", page.path.display());
        }
    }
}

#[test]
fn the_index_leads_to_every_page() {
    let index = fs::read_to_string(repository().join("docs/README.md")).unwrap();
    for page in pages() {
        let name = page.path.file_name().unwrap().display().to_string();
        assert!(name == "README.md" || index.contains(&format!("]({name})")), "docs/README.md lacks {name}");
    }
}

#[test]
fn the_examples_pass() {
    let ran = Project::on(&[Driver::pocl()]).run(&argument("examples")).exits(0);
    let own = ran.results.iter().filter(|result| !result.file.contains("examples/vendor/"));
    let statuses: Vec<_> = own.map(|result| result.outcome.status).collect();
    assert!(statuses.len() >= 6 && statuses.iter().all(|status| *status == Status::Pass), "{statuses:?}");
}

#[test]
fn the_bundled_suite_has_no_mistake_and_no_warning() {
    Project::on(&[]).clt(&format!("check {}", argument("specs"))).exits(0).says_times("warning:", 0..=0);
}

#[test]
fn findings_and_planted_faults_name_cases_of_the_default_run() {
    let listed = Project::on(&[]).clt(&format!("list {} {}", argument("specs"), argument("examples/vendor"))).exits(0);
    let ids: HashSet<&str> = listed.stdout.lines().collect();
    let [findings, suite, caught] = ["docs/findings.md", "docs/suite.md", "tests/layer/caught.tsv"]
        .map(|name| fs::read_to_string(repository().join(name)).unwrap());
    let findings = findings.lines().chain(suite.lines().filter(|row| row.contains("| `clt/")));
    let findings = findings.filter_map(|row| row.strip_suffix("` |")?.rsplit('`').next());
    let named: Vec<_> = findings.chain(caught.lines().filter_map(|row| row.rsplit('\t').next())).collect();
    let absent: Vec<_> = named.iter().filter(|id| !ids.contains(&*id.replace("\\|", "|"))).collect();
    assert!(named.len() > 300 && absent.is_empty(), "{absent:#?}");
}
