//! Result files into one report. They are read again and again, so that only their ids are ever in memory.

use std::collections::hash_map::Entry;
use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use clt_outcome::{CaseResult, DeviceInfo, Header, Tally, Verdict, WORKER_EXIT, counted};

use crate::groups::Groups;
use crate::shards::{self, Source};
use crate::{Error, Options, Reporter, ResultFile, print};

#[derive(Debug)]
pub struct Merged {
    pub tally: Tally,
    /// Why the results are not those of whole runs that belong together. The reports show these too.
    pub gaps: Vec<String>,
}

/// Prints the failures and the summary of `paths`, and writes the reports that `options` names.
/// With `as_device`, each file's only device gets that label: equal machines may name their devices differently.
pub fn merge(paths: &[PathBuf], as_device: Option<&str>, options: &Options) -> Result<Merged, Error> {
    options.files.check_distinct(paths)?;
    // In `--json shard*.jsonl`, where the report's name was forgotten, the first shard takes its place.
    let is_of_a_run = |path: &PathBuf| path.is_file() && ResultFile::open(path).is_ok_and(|file| !file.header().merged);
    if let Some(path) = options.files.json.clone().filter(is_of_a_run) {
        return Err(Error::OverwriteInput { path });
    }
    let mut survey = Survey::default();
    for path in paths {
        survey.add(path, as_device)?;
    }
    let mut gaps = survey.gaps();
    for Source { header, .. } in &survey.sources {
        let counted = Vec::from_iter(header.classes());
        let lost = options.classes.iter().filter(|class| !counted.is_empty() && !counted.contains(class));
        gaps.extend(lost.map(|class| format!("a run's own --class left out the failures of the class `{class}`")));
    }
    gaps.dedup();
    let mut reporter = Reporter::retell(options, &survey.header())?;
    let each_kept = |take: &mut dyn FnMut(&CaseResult) -> Result<(), Error>| {
        for (file, path) in paths.iter().enumerate() {
            for (position, result) in ResultFile::open(path)?.enumerate() {
                let mut result = survey.relabel(file, result?);
                let kept = survey.kept.get(&result.device).and_then(|kept| kept.get(&result.id));
                if kept.is_some_and(|kept| kept.place == (file, position)) {
                    result.keep_only(&options.classes);
                    take(&result)?;
                }
            }
        }
        Ok::<_, Error>(())
    };
    if survey.kept.values().flat_map(HashMap::values).any(|kept| !kept.verdict.is_expected()) {
        let mut groups = Groups::default();
        each_kept(&mut |result| Ok(_ = groups.add(result)))?;
        groups.render().map_or(Ok(()), |groups| print(&format!("\n{groups}\n")))?;
    }
    each_kept(&mut |result| reporter.result(result))?;
    Ok(Merged { tally: reporter.finish_with_gaps(&gaps)?, gaps })
}

/// The result that stands for a case on a device: of several, the worst, so that no failure is lost.
struct Kept {
    /// The file, and the position in it.
    place: (usize, usize),
    verdict: Verdict,
}

/// What the first reading learns.
#[derive(Default)]
struct Survey {
    /// Their headers hold the merged report's labels.
    sources: Vec<Source>,
    /// For each file, its own device labels and what they become.
    labels: Vec<HashMap<String, String>>,
    /// Each with the label that it would have had, were it alone.
    devices: Vec<(String, DeviceInfo)>,
    /// By device, then by id.
    kept: HashMap<String, HashMap<String, Kept>>,
    /// For two files, how many cases both hold, and the first of them.
    overlaps: BTreeMap<(usize, usize), (u64, String)>,
    incomplete: Vec<String>,
}

impl Survey {
    fn add(&mut self, path: &Path, as_device: Option<&str>) -> Result<(), Error> {
        let (file, mut results) = (self.sources.len(), ResultFile::open(path)?);
        let mut header = results.header().clone();
        let as_device = as_device.filter(|_| header.devices.len() == 1);
        let mut labels = HashMap::new();
        for device in &mut header.devices {
            let label = self.label(as_device.unwrap_or(&device.label), device);
            labels.insert(std::mem::replace(&mut device.label, label.clone()), label);
        }
        self.labels.push(labels);
        self.sources.push(Source { path: path.to_owned(), header });
        for (position, result) in results.by_ref().enumerate() {
            self.keep(self.relabel(file, result?), (file, position));
        }
        self.incomplete.extend(results.gaps());
        Ok(())
    }

    /// One device under two drivers gets two labels.
    fn label(&mut self, wanted: &str, device: &DeviceInfo) -> String {
        let namesakes: Vec<_> =
            self.devices.iter().filter(|(label, _)| label == wanted).map(|(_, known)| known).collect();
        let same_driver = |known: &&&DeviceInfo| {
            (&known.platform_version, &known.driver_version) == (&device.platform_version, &device.driver_version)
        };
        if let Some(known) = namesakes.iter().find(same_driver) {
            return known.label.clone();
        }
        let mut label = wanted.to_owned();
        for number in 2.. {
            if self.devices.iter().all(|(_, known)| known.label != label) {
                break;
            }
            label = format!("{wanted} #{number}");
        }
        self.devices.push((wanted.to_owned(), DeviceInfo { label: label.clone(), ..device.clone() }));
        label
    }

    fn relabel(&self, file: usize, mut result: CaseResult) -> CaseResult {
        if let Some(label) = self.labels[file].get(&result.device) {
            result.device.clone_from(label);
        }
        result
    }

    fn keep(&mut self, result: CaseResult, place: (usize, usize)) {
        let new = Kept { place, verdict: result.verdict() };
        match self.kept.entry(result.device).or_default().entry(result.id) {
            Entry::Vacant(entry) => drop(entry.insert(new)),
            Entry::Occupied(mut entry) => {
                let old = entry.get();
                // Every shard reads every spec, and so may report the same invalid one. Each has its own workers, too.
                if (old.verdict, new.verdict) != (Verdict::Error, Verdict::Error) && entry.key() != WORKER_EXIT {
                    self.overlaps.entry((old.place.0, place.0)).or_insert_with(|| (0, entry.key().clone())).0 += 1;
                }
                if new.verdict > old.verdict {
                    entry.insert(new);
                }
            }
        }
    }

    fn gaps(&self) -> Vec<String> {
        let overlaps = self.overlaps.iter().map(|(&(one, other), (count, id))| {
            let (one, other) = (self.sources[one].path.display(), self.sources[other].path.display());
            let cases = counted(count, "case");
            format!("{one} and {other} both hold {cases} on one device, such as {id}; the worse result is kept")
        });
        shards::gaps(&self.sources).into_iter().chain(self.incomplete.iter().cloned()).chain(overlaps).collect()
    }

    fn header(&self) -> Header {
        let first = self.sources.first().map(|source| source.header.clone()).unwrap_or_default();
        let mut known_files = BTreeMap::<_, Vec<String>>::new();
        for (source, labels) in self.sources.iter().zip(&self.labels) {
            for (label, files) in &source.header.known_files {
                let merged = known_files.entry(labels.get(label).unwrap_or(label).clone()).or_default();
                merged.extend(files.iter().filter(|file| !merged.contains(file)).cloned().collect::<Vec<_>>());
            }
        }
        let one_selection = self.sources.iter().all(|source| source.header.selection == first.selection);
        Header {
            devices: self.devices.iter().map(|(_, device)| device.clone()).collect(),
            shard: None,
            planned: self.kept.values().flat_map(HashMap::keys).filter(|id| *id != WORKER_EXIT).count() as u64,
            selection: if one_selection { first.selection.clone() } else { String::new() },
            known_files,
            merged: true,
            ..first
        }
    }
}
