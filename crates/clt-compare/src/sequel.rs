//! What `clt run` does with a case after its verdict.

use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io};

use clt_interp::Settings;
use clt_interp::watching::{Difference, LaunchCopy, Tolerance};
use clt_outcome::{Note, Outcome, Severity, Status};
use clt_runner::{Again, Device, Launcher, Loader, Probe, Sequel, Trials, limits, oclgrind};

use crate::remarks::{annotate, stated};
use crate::{Comparison, DataFiles, compare, timing, verdict, write_launch};

/// Nobody asked for this check, so it may not take long.
const SANITIZER_TIME: Duration = Duration::from_secs(5);
const LONGEST_FOLDER_NAME: usize = 80;

pub struct Reference {
    pub device: Device,
    pub settings: Settings,
    /// Its device and driver, with its options and variables.
    pub description: String,
}

pub struct Against {
    /// For each target, its device and its reference.
    pub pairs: Vec<(Device, Reference)>,
    /// Those of the targets.
    pub settings: Settings,
    pub tolerance: Tolerance,
    pub counts_expectations: bool,
    /// Gets a folder for each launch that differs.
    pub folder: PathBuf,
    pub timeout: Option<Duration>,
    pub launcher: Launcher,
    pub loader: Loader,
}

pub struct FurtherRuns {
    pub against: Option<Against>,
    /// How often each launch is timed.
    pub time: Option<u32>,
}

fn for_workers(settings: &Settings) -> serde_json::Value {
    serde_json::to_value(settings).unwrap_or_default()
}

impl Sequel for FurtherRuns {
    fn reference(&self, target: usize) -> Option<(&Device, serde_json::Value)> {
        let (_, reference) = self.against.as_ref()?.pairs.get(target)?;
        Some((&reference.device, for_workers(&reference.settings)))
    }

    fn follow(&self, target: usize, case: (&str, &str), mut verdict: Outcome, again: &mut Again) -> Option<Outcome> {
        if let Some(against) =
            self.against.as_ref().filter(|_| matches!(verdict.status, Status::Pass | Status::Fail | Status::Skip))
        {
            verdict = against.follow(target, case, verdict, again)?;
        }
        match self.time.filter(|_| verdict.status == Status::Pass) {
            Some(runs) => timing::time(verdict, runs, again),
            None => Some(verdict),
        }
    }
}

impl Against {
    fn follow(&self, target: usize, (id, file): (&str, &str), own: Outcome, again: &mut Again) -> Option<Outcome> {
        let scratch = match tempfile::Builder::new().prefix("clt-against-").tempdir() {
            Ok(scratch) => scratch,
            Err(error) => {
                return Some(stated(Status::Error, format!("cannot make a folder for the comparison: {error}"), []));
            }
        };
        let comparison = compare(again, self.tolerance, scratch.path())?;
        let difference =
            if let Comparison::Differs(_, difference) = &comparison { Some(difference.clone()) } else { None };
        let mut outcome = verdict::settle(own, self.counts_expectations, comparison, &self.pairs[target].1.description);
        if let Some(mut difference) = difference {
            // Or each run of a folder would double its specs, and `--watch` would never rest.
            if self
                .folder
                .canonicalize()
                .is_ok_and(|folder| Path::new(file).canonicalize().is_ok_and(|it| it.starts_with(folder)))
            {
                difference.copy = Err(format!("this spec is in {} already", self.folder.display()));
            }
            let (notes, spec) = self.keep(target, id, &difference);
            annotate(&mut outcome, notes);
            outcome.compared.iter_mut().for_each(|compared| compared.spec = spec.clone());
        }
        Some(outcome)
    }

    /// Writes the launch's spec, and tries it. Gives what there is to say, and its path.
    fn keep(&self, target: usize, id: &str, difference: &Difference) -> (Vec<Note>, Option<String>) {
        let doubt =
            "a difference is not yet the driver's fault: races, stray accesses and uninitialised values cause some";
        let write = |copy: &LaunchCopy| {
            let (device, reference) = &self.pairs[target];
            let (place, device, reference) = (&difference.place, &device.info.label, &reference.description);
            let heading = format!(
                "From {id}: {place}, with its inputs.\nIt expects the results on {reference}.\nThose on {device} differ."
            );
            let written =
                self.new_folder(id).and_then(|folder| write_launch(copy, &heading, &folder, DataFiles::CopiedBeside));
            written.map_err(|error| format!("cannot write in {}: {error}", self.folder.display()))
        };
        match difference.copy.clone().and_then(|copy| Ok((write(&copy)?, copy.timeout))) {
            Ok((path, timeout)) => {
                let name = path.display().to_string();
                let command = format!("clt run {} --sanitize", shlex::try_quote(&name).unwrap_or_default());
                let written = format!("the launch is now a spec of its own, with these inputs: {name}");
                let notes = [written].into_iter().chain(self.try_out(target, &path, timeout)).map(Note::Note);
                (notes.chain([Note::Help(format!("{doubt};\nlook for those with: {command}"))]).collect(), Some(name))
            }
            Err(why) => {
                let help =
                    format!("{doubt};\nlook for those with --sanitize. `clt reduce --against` shrinks the whole case");
                (vec![Note::Note(format!("no spec was written for the launch: {why}")), Note::Help(help)], None)
            }
        }
    }

    /// Never one that exists: its spec may have been worked on.
    fn new_folder(&self, id: &str) -> io::Result<PathBuf> {
        let words =
            id.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_').filter(|it| !it.is_empty());
        let mut stem = Vec::from_iter(words).join("-");
        stem.truncate(LONGEST_FOLDER_NAME);
        fs::create_dir_all(&self.folder)?;
        for number in 1.. {
            let folder = self.folder.join(if number == 1 { stem.clone() } else { format!("{stem}.{number}") });
            match fs::create_dir(&folder) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
                made => return made.map(|()| folder),
            }
        }
        unreachable!("the numbers do not end")
    }

    /// Notes on where the written spec does not behave as the launch did, and on what Oclgrind finds in it.
    fn try_out(&self, target: usize, spec: &Path, timeout: Option<Duration>) -> Vec<String> {
        let (device, reference) = &self.pairs[target];
        let (texts, _) = clt_spec::discover(&[spec.to_owned()], &clt_spec::Options::default());
        let run = |device: &Device, settings: &Settings, timeout| {
            Some(Trials::new(device.clone(), self.loader).run(texts.first()?, 0, &for_workers(settings), timeout)?.0)
        };
        let timeout = self.timeout.or(timeout).unwrap_or(limits::DEFAULT_TIMEOUT);
        let statuses = [run(device, &self.settings, timeout), run(&reference.device, &reference.settings, timeout)];
        let surprise = match statuses.map(|outcome| outcome.map_or(Status::Error, |it| it.status)) {
            [Status::Fail, Status::Pass] => None,
            [ours, theirs] => Some(format!(
                "by itself it does not show the difference, with `{ours}` on the device and `{theirs}` on the reference:\n\
                 it depends on more than the launch's arguments, or on chance"
            )),
        };
        let misuse = oclgrind::launcher(&self.launcher).ok().flatten().and_then(|(launcher, _folder)| {
            let simulator = Probe::start(&launcher).finish().devices.into_iter().next()?;
            let outcome = run(&simulator, &Settings { sanitize: true, ..Settings::default() }, SANITIZER_TIME)?;
            let mut errors = outcome.findings.into_iter().filter(|it| it.severity == Severity::Error);
            errors
                .find(|it| it.title.contains(", in the kernel `"))
                .map(|it| format!("Oclgrind finds a fault in the kernel itself: {}", it.title))
        });
        surprise.into_iter().chain(misuse).collect()
    }
}
