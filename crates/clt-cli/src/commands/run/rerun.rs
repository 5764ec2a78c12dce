//! `--rerun`: finds the failures of an earlier run among today's cases, and loses none that it cannot find.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};

use clt_outcome::{CaseResult, Finding, Header, Outcome, Severity, Status};
use clt_report::ResultFile;
use clt_runner::known::KnownFile;
use clt_runner::{Catalog, Planned, Selection, Target, file_part, is_about_driver, refusal};

use super::Args;
use crate::say;

/// The results that failed an earlier run. Only those about the driver keep their detail.
pub struct Failures {
    results: Vec<CaseResult>,
    pub header: Header,
    /// Whether each runs only where it failed, as it does unless `--device` is given.
    on_own_device: bool,
}

/// What became of the failures.
pub struct Found {
    /// By the id of a case, the labels of the devices on which it failed.
    cases: HashMap<String, HashSet<String>>,
    /// Those that cannot be run again.
    left_over: Vec<CaseResult>,
    /// How many are in files that the paths leave out.
    outside: usize,
    on_own_device: bool,
}

impl Failures {
    /// Also fills in what `args` leaves out.
    pub fn read(args: &mut Args) -> anyhow::Result<Option<Self>> {
        let Some(path) = &args.rerun else { return Ok(None) };
        let mut reader = ResultFile::open(path)?;
        let mut results = Vec::new();
        for result in reader.by_ref() {
            let mut result = result?;
            if !is_about_driver(&result) {
                (result.outcome, result.output) = (Outcome::new(result.outcome.status, ""), String::new());
            }
            results.extend((!result.is_expected()).then_some(result));
        }
        for gap in reader.gaps() {
            say::warning(gap, [say::help("--rerun runs only failures; --resume runs what is missing")]);
        }
        let failures = Self { results, header: reader.header().clone(), on_own_device: args.device.is_empty() };
        failures.fill_in(args);
        Ok(Some(failures))
    }

    fn fill_in(&self, args: &mut Args) {
        let header = &self.header;
        super::earlier::adopt(args, header);
        if args.specs.paths.is_empty() {
            let files = self.results.iter().filter(|result| !is_about_driver(result)).map(|result| &result.file);
            args.specs.paths = BTreeSet::from_iter(files).into_iter().map(PathBuf::from).collect();
        }
        if args.device.is_empty() {
            let failed: HashSet<_> = self.results.iter().map(|result| &result.device).collect();
            args.device = header.devices.iter().map(|it| it.label.clone()).filter(|it| failed.contains(it)).collect();
        }
    }

    pub fn is_empty(&self) -> bool {
        self.results.is_empty()
    }

    pub fn find(self, args: &Args, catalog: &Catalog, known: &[KnownFile]) -> anyhow::Result<Found> {
        let everything = catalog.every_case();
        let mut today = Today::new(catalog, &everything);
        let roots: Vec<_> = args.specs.roots()?.iter().flat_map(|root| [real(root), absolute(root)]).collect();
        let judged: HashSet<_> = known.iter().map(KnownFile::name).map(|name| real(name.as_ref())).collect();
        let mut found =
            Found { cases: HashMap::new(), left_over: Vec::new(), outside: 0, on_own_device: self.on_own_device };
        let selection = args.specs.selection();
        for mut failure in self.results {
            failure.id = catalog.reach().renames.today(&failure.id).into();
            if is_about_driver(&failure) {
                // With `--device all`, every driver is loaded again.
                let is_tried = failure.is_planned() && args.device.iter().any(|device| device == "all");
                found.left_over.extend((!is_tried).then(|| unrepeatable(failure)));
                continue;
            }
            let cases = today.cases_for(&failure, &selection);
            for case in &cases {
                found.cases.entry(case.id.clone()).or_default().insert(failure.device.clone());
            }
            let file = Path::new(&failure.file);
            if !cases.is_empty() || catalog.unreadable.contains_key(&failure.id) || judged.contains(&real(file)) {
                continue;
            }
            let is_inside = |root: &PathBuf| real(file).starts_with(root) || absolute(file).starts_with(root);
            match file.exists() && !roots.iter().any(is_inside) {
                true => found.outside += 1,
                false => found.left_over.push(missing(failure)),
            }
        }
        if found.outside > 0 {
            say::warning(format!("the paths leave out {} of the earlier failures", found.outside), []);
        }
        Ok(found)
    }
}

fn real(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.into())
}

fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.into())
}

/// Every case of the catalog.
struct Today<'a> {
    catalog: &'a Catalog,
    by_id: HashMap<&'a str, &'a Planned>,
    /// By real path.
    by_file: HashMap<PathBuf, Vec<&'a Planned>>,
    /// The real paths and devices for which all cases are already taken.
    taken_whole: HashSet<(PathBuf, String)>,
}

impl<'a> Today<'a> {
    fn new(catalog: &'a Catalog, cases: &'a [Planned]) -> Self {
        let mut by_file = HashMap::<_, Vec<_>>::new();
        for cases in cases.chunk_by(|one, next| catalog.file(one) == catalog.file(next)) {
            by_file.entry(real(catalog.file(&cases[0]).as_ref())).or_default().extend(cases);
        }
        let by_id = cases.iter().map(|case| (case.id.as_str(), case)).collect();
        Self { catalog, by_id, by_file, taken_whole: HashSet::new() }
    }

    fn cases_for(&mut self, failure: &CaseResult, selection: &Selection) -> Vec<&'a Planned> {
        let file = real(failure.file.as_ref());
        let cases = self.by_file.get(&file).map_or(&[][..], Vec::as_slice);
        // Outside a suite, a file's part of the id depends on which others are in the run, and two files may share it.
        let (spec, name) = failure.id.split_at(file_part(&failure.id).len());
        let in_same_file =
            cases.iter().take(1).filter_map(|case| self.by_id.get(&*(self.catalog.text(case).id.clone() + name)));
        let with_same_id = self.by_id.get(failure.id.as_str()).filter(|case| {
            self.catalog.text(case).suite.is_some() || !file.exists() || real(self.catalog.file(case).as_ref()) == file
        });
        if let Some(case) = with_same_id.into_iter().chain(in_same_file).next() {
            return vec![case];
        }
        // A mistake can hide any name, so an invalid file stands for all of its cases, as does one that had no others.
        let is_whole_file = spec == failure.id;
        if failure.outcome.status != Status::Error && !is_whole_file {
            return Vec::new();
        }
        let wanted = cases.iter().copied().filter(|case| !self.catalog.is_barred(case, selection));
        let is_first = self.taken_whole.insert((file, failure.device.clone()));
        wanted.take(if is_first { usize::MAX } else { 1 }).collect()
    }
}

fn missing(failure: CaseResult) -> CaseResult {
    let title = format!("cannot find `{}`, which failed in the earlier run", failure.id);
    let help = format!("if it was renamed or moved, run {} again without --rerun", say::quoted(&failure.file));
    CaseResult {
        seconds: 0.0,
        outcome: refusal(vec![Finding { title, notes: vec![say::help(help)], ..Finding::default() }]),
        ..failure
    }
}

fn unrepeatable(mut failure: CaseResult) -> CaseResult {
    let help = match failure.is_planned() {
        true => "add --device all, to load each driver again",
        false => "run the earlier command again, and add --isolate to learn which case is the cause",
    };
    let title = "this is the earlier run's result: it belongs to no case, so --rerun did not try it again".into();
    // A warning, so that the result keeps its symptoms.
    let remark = Finding { severity: Severity::Warning, title, notes: vec![say::help(help)], ..Finding::default() };
    if !failure.outcome.findings.contains(&remark) {
        failure.outcome.findings.push(remark);
    }
    failure
}

impl Found {
    pub fn ids(&self) -> HashSet<String> {
        self.cases.keys().cloned().collect()
    }

    /// A run of only some of the failures must not replace the one record of the others.
    pub fn refuse_loss(&self, args: &Args, selected: &[Planned]) -> anyhow::Result<()> {
        let left_out = self.outside + self.cases.len().saturating_sub(selected.len());
        match (&args.rerun, &args.files.json) {
            (Some(earlier), Some(json)) if left_out > 0 && real(earlier) == real(json) => anyhow::bail!(
                "this run leaves out {left_out} of the failures in {}, and would erase them; give --json another file",
                json.display()
            ),
            _ => Ok(()),
        }
    }

    pub fn includes(&self, device: &str, id: &str) -> bool {
        !self.on_own_device || self.cases.get(id).is_some_and(|devices| devices.contains(device))
    }

    /// As results of this run, so that its reports and a later `--rerun` have them too.
    pub fn left_over(&self, targets: &[Target]) -> Vec<CaseResult> {
        let mut seen = HashSet::new();
        let moved = self.left_over.iter().filter_map(|result| {
            let target = targets.iter().find(|target| target.device.info.label == result.device).or(targets.first())?;
            Some(target.adopt(result.clone()))
        });
        moved.filter(|result| seen.insert((result.device.clone(), result.id.clone()))).collect()
    }
}
