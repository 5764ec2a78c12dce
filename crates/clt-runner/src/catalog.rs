//! The specs of a run, loaded.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use clt_outcome::{Finding, Severity};
use clt_spec::{Case, Entry, FileText, Program, Spec, SpecText};
use rayon::iter::{IndexedParallelIterator, IntoParallelIterator, IntoParallelRefIterator, ParallelIterator};

use crate::known::{self, KnownFile, Reach};
use crate::{LeftOut, Planned, Renames, Selection, renames};

pub type Loader = fn(&SpecText) -> (Spec, Vec<Finding>);

struct Loaded {
    text: Arc<SpecText>,
    spec: Spec,
    findings: Vec<Finding>,
}

impl Loaded {
    fn is_invalid(&self) -> bool {
        self.findings.iter().any(|finding| finding.severity == Severity::Error)
    }
}

pub struct Catalog {
    specs: Vec<Loaded>,
    reach: Arc<Reach>,
    /// The errors of each path that gives no case to attach them to.
    pub unreadable: BTreeMap<String, Vec<Finding>>,
    /// About paths and known files.
    pub warnings: Vec<Finding>,
}

impl Catalog {
    /// Takes what [`clt_spec::discover`] gives.
    pub fn load((texts, mut findings): (Vec<SpecText>, Vec<Finding>), loader: Loader) -> Self {
        let mut renamed = BTreeMap::new();
        for path in by_suite(&texts).values().filter_map(|text| text.renamed_file()) {
            renames::read_table(&path).map_or_else(|mistake| findings.push(mistake), |table| renamed.extend(table));
        }
        let load = |text| {
            let (spec, findings) = loader(&text);
            let is_ambiguous = |id: &String| id.contains('*') || renamed.contains_key(id);
            let ambiguous: Vec<_> = spec.entries().map(|entry| entry.id).filter(is_ambiguous).collect();
            (Loaded { text: Arc::new(text), spec, findings }, ambiguous)
        };
        let (specs, ambiguous): (Vec<_>, Vec<_>) = texts.into_par_iter().map(load).unzip();
        let ambiguous: HashSet<_> = ambiguous.into_iter().flatten().collect();
        // An id that a case has today means that case.
        renamed.retain(|former, _| !ambiguous.contains(former));
        let (errors, warnings) = findings.into_iter().partition(|finding| finding.severity == Severity::Error);
        let reach = Reach::new(specs.iter().map(|loaded| &*loaded.text), ambiguous, Renames::new(&renamed));
        let mut catalog = Self { specs, reach: reach.into(), unreadable: BTreeMap::new(), warnings };
        catalog.add_errors(errors);
        catalog
    }

    /// Records errors that belong to no case, each under its file.
    pub fn add_errors(&mut self, errors: Vec<Finding>) {
        for error in errors {
            let name =
                error.excerpts.first().map(|excerpt| &excerpt.file).or(error.path.as_ref()).unwrap_or(&error.title);
            let findings = self.unreadable.entry(name.clone()).or_default();
            if !findings.contains(&error) {
                findings.push(error);
            }
        }
    }

    /// The selected cases, in the order of their files, and how many more each tag kept out.
    ///
    /// A mistake can hide a case's name or tags, so a spec that does not load always has one invalid case selected.
    pub fn select(&self, selection: &Selection) -> (Vec<Planned>, LeftOut) {
        let filters = selection.filters.iter().map(|filter| self.reach.renames.today(filter).to_owned()).collect();
        let selection = &Selection { filters, ..selection.clone() };
        let select = |(at, loaded @ Loaded { spec, .. }): (usize, &Loaded)| {
            let (mut cases, mut left_out) = (Vec::new(), LeftOut::new());
            let witness =
                loaded.is_invalid().then(|| (0..spec.entries().len()).find(|&number| spec.case(number).is_err()));
            for entry in spec.entries() {
                let is_named = selection.names(&entry, self);
                let barring = is_named.then(|| selection.barring_tag(&entry)).flatten();
                if witness == Some(Some(entry.number)) || (is_named && barring.is_none()) {
                    let Entry { number, id, timeout, program, in_order, env, leave_running, .. } = entry;
                    cases.push(Planned { id, spec: at, case: number, timeout, program, in_order, env, leave_running });
                } else if let Some(tag) = barring {
                    *left_out.entry(tag).or_default() += 1;
                }
            }
            (cases, left_out)
        };
        let (cases, by_spec): (Vec<_>, Vec<_>) = self.specs.par_iter().enumerate().map(select).unzip();
        let mut left_out = LeftOut::new();
        by_spec.into_iter().flatten().for_each(|(tag, count)| *left_out.entry(tag).or_default() += count);
        (cases.into_iter().flatten().collect(), left_out)
    }

    /// Whatever their tags.
    pub fn every_case(&self) -> Vec<Planned> {
        self.select(&Selection::default().whatever_the_tags()).0
    }

    /// The errors that loading found, which are not all that checking finds.
    pub fn errors(&self) -> impl Iterator<Item = &Finding> {
        let of_specs = self.specs.iter().flat_map(|loaded| &loaded.findings);
        self.unreadable.values().flatten().chain(of_specs).filter(|finding| finding.severity == Severity::Error)
    }

    pub fn reach(&self) -> &Arc<Reach> {
        &self.reach
    }

    pub fn entry(&self, case: &Planned) -> Entry {
        self.specs[case.spec].spec.entry(case.case)
    }

    /// Whether a tag keeps it out of this selection.
    pub fn is_barred(&self, case: &Planned, selection: &Selection) -> bool {
        selection.barring_tag(&self.entry(case)).is_some()
    }

    pub fn case(&self, case: &Planned) -> Result<Case, Vec<Finding>> {
        self.specs[case.spec].spec.case(case.case)
    }

    /// Its steps and the lines of its source, together.
    pub(crate) fn size(&self, case: &Planned) -> Option<usize> {
        let case = self.case(case).ok()?;
        let lines = match &case.program {
            Some(Program::Source(text) | Program::Il(text)) => text.to_string().lines().count(),
            // What has a file of its own is seldom short.
            Some(Program::SourceFiles(_) | Program::IlFile(_)) => 100,
            None => 0,
        };
        Some(case.all_steps().count() + lines)
    }

    /// The path of its spec, as messages show it.
    pub fn file(&self, case: &Planned) -> &str {
        &self.specs[case.spec].text.file.name
    }

    /// The files of its spec, its suite and its libraries, even of those that are missing.
    pub fn texts_of(&self, case: &Planned) -> impl Iterator<Item = PathBuf> {
        let text = &self.specs[case.spec].text;
        text.files().map(|file| file.path.clone()).chain(text.libraries.iter().map(|library| library.asked.clone()))
    }

    /// The files of all the specs, their suites and their libraries.
    pub fn texts(&self) -> impl Iterator<Item = &FileText> {
        self.specs.iter().flat_map(|loaded| loaded.text.files())
    }

    /// The links to the places in the specification that it tests.
    pub fn rule_links(&self, case: &Planned) -> Vec<String> {
        self.entry(case).rule.iter().flat_map(|rule| clt_spec::rule_link(rule)).collect()
    }

    pub fn text(&self, case: &Planned) -> Arc<SpecText> {
        self.specs[case.spec].text.clone()
    }

    /// What loading its spec found.
    pub(crate) fn findings(&self, case: &Planned) -> &[Finding] {
        &self.specs[case.spec].findings
    }

    pub fn has_suite(&self) -> bool {
        self.specs.iter().any(|loaded| loaded.text.suite.is_some())
    }

    /// Reads the suites' known files, if `own`, and then `extra`. Where `paths` hold every case that a file may
    /// name, its entries that match none become warnings.
    pub fn read_known(&mut self, own: bool, extra: &[PathBuf], paths: &[PathBuf]) -> Vec<KnownFile> {
        let roots: Vec<_> = paths.iter().filter_map(|path| path.canonicalize().ok()).collect();
        let is_whole =
            |folder: &Path| folder.canonicalize().is_ok_and(|it| roots.iter().any(|root| it.starts_with(root)));
        let suites = by_suite(self.specs.iter().map(|loaded| &*loaded.text));
        let all_whole = suites.keys().all(|folder| is_whole(folder));
        let of_suites = suites.iter().filter(|_| own).flat_map(|(folder, text)| {
            text.known_files().into_iter().map(|path| (path, text.suite.clone(), is_whole(folder)))
        });
        let mut seen = HashSet::new();
        let wanted: Vec<_> = of_suites
            .chain(extra.iter().map(|path| (path.clone(), None, all_whole)))
            .filter(|(path, ..)| seen.insert(path.canonicalize().unwrap_or_else(|_| path.clone())))
            .collect();

        // The ids of a spec that does not load are not known.
        let all_load = self.unreadable.is_empty() && !self.specs.iter().any(Loaded::is_invalid);
        let mut files = Vec::new();
        for (path, suite, is_whole) in wanted {
            match KnownFile::read(&path, suite) {
                Ok(file) => files.push((file, is_whole && all_load)),
                Err(findings) => self.unreadable.entry(path.display().to_string()).or_default().extend(findings),
            }
        }
        let checkable: Vec<_> = files.iter().filter_map(|(file, is_checkable)| is_checkable.then_some(file)).collect();
        let ids = self.specs.iter().flat_map(|it| it.spec.entries().map(|entry| entry.id));
        self.warnings.extend(known::unmatched(&checkable, ids, &self.reach));
        files.into_iter().map(|(file, _)| file).collect()
    }
}

/// One spec of each suite, by the suite's folder.
fn by_suite<'a>(texts: impl IntoIterator<Item = &'a SpecText>) -> BTreeMap<&'a Path, &'a SpecText> {
    texts.into_iter().filter_map(|text| Some((text.suite.as_ref()?.path.parent()?, text))).collect()
}

/// A case that does nothing, with the API of `suite`: the setting for what is evaluated outside any spec.
pub fn empty_case(suite: Option<Arc<FileText>>) -> Result<Case, Vec<Finding>> {
    Spec::blank(suite).case(0)
}
