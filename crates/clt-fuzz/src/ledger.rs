//! The faults of a campaign, their files, and its counts.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Context;
use clt_outcome::{Outcome, Status};
use clt_runner::known::Known;
use clt_spec::SpecText;

use crate::fault::{Fault, are_alike, symptoms};
use crate::generator::{Features, Generator};
use crate::inquiry::{ERRATIC, Finding};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blame {
    Driver,
    /// The sanitizer objects to the spec: either it or the generator is wrong.
    Doubtful,
    /// The spec is invalid.
    Clt,
}

#[derive(Clone, Debug, Default)]
pub struct Tally {
    /// Generated specs that ran, without those of reductions.
    pub specs: usize,
    pub skipped: usize,
    /// Failures that a fresh worker did not show.
    pub unrepeated: usize,
    /// Failures that turned out to be a fault that was already counted.
    pub repeated: usize,
    pub new: usize,
    pub known: usize,
    pub doubtful: usize,
    pub own_bugs: usize,
}

pub enum Event {
    Found {
        blame: Blame,
        file: PathBuf,
        status: Status,
        message: String,
        size: String,
        replaces: Vec<PathBuf>,
    },
    /// A failure that a fresh worker did not show.
    Unrepeated {
        file: PathBuf,
        message: String,
    },
    /// A generator panicked on this spec.
    Panicked(String),
}

struct Entry {
    fault: Fault,
    /// If this campaign wrote it.
    written: Option<(PathBuf, Blame)>,
}

pub struct Ledger<'a> {
    folder: &'a Path,
    known: &'a Known,
    entries: Vec<Entry>,
    /// Other ways to those faults.
    variants: Vec<Fault>,
    tally: Tally,
}

impl<'a> Ledger<'a> {
    pub fn new(folder: &'a Path, known: &'a Known) -> Self {
        Self { folder, known, entries: Vec::new(), variants: Vec::new(), tally: Tally::default() }
    }

    pub fn tally(&self) -> Tally {
        let blames = self.entries.iter().map(|entry| entry.written.as_ref().map(|(_, blame)| *blame));
        let count = |wanted| blames.clone().filter(|&blame| blame == wanted).count();
        Tally {
            new: count(Some(Blame::Driver)),
            known: count(None),
            doubtful: count(Some(Blame::Doubtful)),
            own_bugs: self.tally.own_bugs + count(Some(Blame::Clt)),
            ..self.tally
        }
    }

    pub fn count(&mut self, change: impl FnOnce(&mut Tally)) {
        change(&mut self.tally);
    }

    pub fn avoided(&self, generator: Generator) -> Vec<Features> {
        let faults = self.entries.iter().map(|entry| &entry.fault).chain(&self.variants);
        faults.filter(|fault| fault.generator == generator).map(|fault| fault.features.clone()).collect()
    }

    pub fn add_known(&mut self, fault: Fault) {
        if self.entries.iter().all(|entry| entry.fault != fault) {
            self.entries.push(Entry { fault, written: None });
        }
    }

    /// Keeps one whole spec for each kind of symptom. `origin` says where it was found.
    pub fn add_unrepeated(
        &mut self,
        generator: Generator,
        spec: &str,
        outcome: Outcome,
        origin: &str,
    ) -> anyhow::Result<Option<Event>> {
        self.tally.unrepeated += 1;
        let name = Fault { generator, features: Features::new(), symptoms: symptoms(&outcome) }.name();
        let (file, message) = (self.folder.join(format!("unrepeated-{name}.yaml")), outcome.message.replace('\n', " "));
        if file.exists() {
            return Ok(None);
        }
        let comment = format!("This is {origin}.\nIt failed after other specs, but not in a fresh worker: {message}\n");
        write(&file, &(clt_print::commented(&comment) + spec))?;
        Ok(Some(Event::Unrepeated { file, message }))
    }

    /// Writes the spec of a fault that is new. `origin` says where it was found.
    pub fn add(&mut self, finding: Finding, origin: &str) -> anyhow::Result<Option<Event>> {
        if self
            .entries
            .iter()
            .any(|entry| entry.fault.covers(&finding.fault) || entry.fault.is_same_refusal(&finding.fault))
        {
            self.tally.repeated += 1;
            self.variants.push(finding.fault);
            return Ok(None);
        }
        let prefix = match finding.blame {
            Blame::Driver => "",
            Blame::Doubtful => "doubtful-",
            Blame::Clt => "clt-bug-",
        };
        let stem = format!("{prefix}{}", finding.fault.name());
        let usual = self.folder.join(format!("{stem}.yaml"));
        // Another seed gives the memory other names.
        let is_listed = self.known.entry(&SpecText::new(&usual.to_string_lossy(), "").id).is_some_and(|entry| {
            entry.accepts(&finding.outcome)
                || are_alike(&BTreeSet::from_iter(entry.symptoms.iter().cloned()), &finding.fault.symptoms)
        });
        // An erratic fault may have passed when its file was tried.
        let is_kept =
            |text: String| text.contains(ERRATIC) && Fault::read(&text).is_some_and(|it| it.covers(&finding.fault));
        if is_listed || fs::read_to_string(&usual).is_ok_and(is_kept) {
            self.add_known(finding.fault);
            return Ok(None);
        }
        let others = (2..).map(|number| self.folder.join(format!("{stem}-{number}.yaml")));
        let file = [usual].into_iter().chain(others).find(|file| !file.exists()).expect("the numbers have no end");
        write(&file, &(clt_print::commented(&comment(&finding, origin)) + &finding.spec))?;

        // An earlier spec of this campaign may have shown the same fault with more than it needs.
        let is_wider = |entry: &mut Entry| {
            entry.written.as_ref().is_some_and(|(_, blame)| *blame == finding.blame)
                && finding.fault.covers(&entry.fault)
        };
        let replaces = Vec::from_iter(self.entries.extract_if(.., is_wider).filter_map(|entry| Some(entry.written?.0)));
        for wider in &replaces {
            fs::remove_file(wider).with_context(|| format!("cannot remove {}", wider.display()))?;
        }
        self.tally.repeated += replaces.len();
        let Finding { fault, outcome, blame, size, .. } = finding;
        self.entries.push(Entry { fault, written: Some((file.clone(), blame)) });
        Ok(Some(Event::Found { blame, file, status: outcome.status, message: outcome.message, size, replaces }))
    }
}

fn comment(finding: &Finding, origin: &str) -> String {
    let verdict = match finding.blame {
        Blame::Clt => "This spec is invalid. That is a bug in clt, not in the driver".into(),
        _ => format!("The result is `{}`", finding.outcome.status),
    };
    let remarks: String = finding.remarks.iter().map(|remark| format!("{remark}\n")).collect();
    let message = finding.outcome.message.replace('\n', " ");
    format!("Reduced from {origin}.\n{verdict}: {message}\n{remarks}{}", finding.fault.record())
}

/// Whole or not at all, since a second Ctrl-C ends the process at once.
fn write(file: &Path, text: &str) -> anyhow::Result<()> {
    let draft = file.with_extension("part");
    let written = fs::create_dir_all(file.parent().unwrap_or(file))
        .and_then(|()| fs::write(&draft, text))
        .and_then(|()| fs::rename(&draft, file));
    written.with_context(|| format!("cannot write {}", file.display()))
}

#[cfg(test)]
mod tests {
    use super::{Event, Generator, Known, Ledger, Outcome, Status, fs};

    #[test]
    fn one_unrepeated_spec_is_kept_for_a_symptom_even_if_the_folder_has_gone() {
        let (folder, known) = (tempfile::tempdir().unwrap(), Known::default());
        let gone = folder.path().join("gone");
        let mut ledger = Ledger::new(&gone, &known);
        let mut add = |spec| ledger.add_unrepeated(Generator::Api, spec, Outcome::new(Status::Crash, "died"), "spec 3");
        let Some(Event::Unrepeated { file, .. }) = add("first").unwrap() else { panic!("it is kept") };
        assert!(add("second").unwrap().is_none() && fs::read_to_string(file).unwrap().ends_with("died\nfirst"));
        assert_eq!((ledger.tally().unrepeated, ledger.tally().new), (2, 0));
    }
}
