//! What `--rerun` and `--resume` take from an earlier run.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use clt_outcome::{CaseResult, Header};
use clt_report::ResultFile;
use clt_runner::is_observation;

use super::Args;

/// Ids, by the label of their device.
#[derive(Default)]
pub struct IdsByDevice(HashMap<String, HashSet<String>>);

impl IdsByDevice {
    fn insert(&mut self, result: CaseResult) -> bool {
        self.0.entry(result.device).or_default().insert(result.id)
    }

    pub fn contains(&self, device: &str, id: &str) -> bool {
        self.0.get(device).is_some_and(|ids| ids.contains(id))
    }
}

/// Options that were left out become those of the earlier run.
fn adopt(args: &mut Args, header: &Header) {
    args.seed.get_or_insert(header.seed);
    args.via = args.via.or_else(|| header.via.as_ref()?.parse().ok());
    let had = |mode| header.modes.iter().any(|earlier| earlier == mode);
    args.direct |= had("direct");
    // As on the command line, `--sanitize` goes with neither `--guard` nor `--device`.
    args.guard |= had("guard") && !args.sanitize;
    args.sanitize |= had("sanitize") && !args.guard && args.device.is_empty();
}

/// The results that failed an earlier run.
pub struct Failures {
    cases: IdsByDevice,
    /// Whether each runs only where it failed, as it does unless `--device` is given.
    pub on_own_device: bool,
}

impl Failures {
    pub fn ids(&self) -> HashSet<String> {
        self.cases.0.values().flatten().cloned().collect()
    }

    /// A file that did not load failed under its own id, and stands for all of its cases.
    pub fn includes(&self, device: &str, id: &str) -> bool {
        self.cases.contains(device, id) || self.cases.contains(device, clt_runner::file_part(id))
    }
}

pub fn failures(args: &mut Args) -> anyhow::Result<Option<Failures>> {
    let Some(path) = &args.rerun else { return Ok(None) };
    let mut reader = ResultFile::open(path)?;
    let (mut cases, mut files) = (IdsByDevice::default(), BTreeSet::new());
    for result in reader.by_ref() {
        let result = result?;
        if !result.is_expected() {
            files.extend((!clt_runner::is_about_driver(&result)).then(|| PathBuf::from(&result.file)));
            cases.insert(result);
        }
    }
    for gap in reader.gaps() {
        crate::say::warning(gap, [crate::say::help("--rerun runs only failures; --resume runs what is missing")]);
    }
    adopt(args, reader.header());
    if args.specs.paths.is_empty() {
        args.specs.paths = files.into_iter().collect();
    }
    let on_own_device = args.device.is_empty();
    if on_own_device {
        let labels = reader.header().devices.iter().map(|device| device.label.clone());
        args.device = labels.filter(|label| cases.0.contains_key(label)).collect();
    }
    Ok(Some(Failures { cases, on_own_device }))
}

/// The results that an interrupted run left, but for cases that could not be run: the cause may be mended by now.
pub struct Finished {
    path: PathBuf,
    header: Header,
    pub cases: IdsByDevice,
    pub count: usize,
}

/// A run that is killed at once leaves no file, or one that ends inside its first line.
fn never_began(path: &Path) -> bool {
    const START: &str = r#"{"type":"header""#;
    let mut text = Vec::new();
    let is_read = File::open(path).and_then(|file| file.take(1 << 20).read_to_end(&mut text)).is_ok();
    !path.exists() || (is_read && !text.contains(&b'\n') && text.iter().zip(START.bytes()).all(|(a, b)| *a == b))
}

pub fn finished(args: &mut Args) -> anyhow::Result<Option<Finished>> {
    let Some(path) = args.resume.clone() else { return Ok(None) };
    args.files.json.get_or_insert(path.clone());
    if never_began(&path) {
        return Ok(None);
    }
    let reader = ResultFile::open(&path)?;
    let mut finished = Finished { header: reader.header().clone(), path, cases: IdsByDevice::default(), count: 0 };
    for result in reader {
        let result = result?;
        finished.count += usize::from(is_observation(&result) && finished.cases.insert(result));
    }
    adopt(args, &finished.header);
    args.shard = args.shard.or(finished.header.shard);
    if args.device.is_empty() {
        args.device = finished.header.devices.iter().map(|device| device.label.clone()).collect();
    }
    Ok(Some(finished))
}

impl Finished {
    /// Refuses to mix results that do not belong together. `reused` of the results are part of the new run.
    pub fn check_against(&self, header: &Header, reused: usize) -> anyhow::Result<()> {
        let old = &self.header;
        let check = || {
            ensure!(old.seed == header.seed, "it was run with --seed {}", old.seed);
            ensure!(old.via == header.via, "it was run with another --via");
            ensure!(old.modes == header.modes, "it differs from this run in --direct, --guard or --sanitize");
            ensure!(old.shard == header.shard, "it holds another shard");
            for device in &old.devices {
                let now = header.devices.iter().find(|other| other.label == device.label);
                let is_same = now.is_none_or(|now| now.driver_version == device.driver_version);
                ensure!(
                    is_same,
                    "it was run with version {} of the driver for {}",
                    device.driver_version,
                    device.label
                );
            }
            let lost = self.count - reused;
            ensure!(
                lost == 0,
                "{lost} of its results are not part of this run; give the paths, filters and devices that it had"
            );
            Ok(())
        };
        check().with_context(|| format!("cannot resume {}", self.path.display()))
    }

    /// Each result once, read again from the file so that they are never all in memory.
    pub fn into_results(mut self) -> anyhow::Result<impl Iterator<Item = Result<CaseResult, clt_report::Error>>> {
        let mut is_first =
            move |it: &CaseResult| self.cases.0.get_mut(&it.device).is_some_and(|ids| ids.remove(&it.id));
        let results = ResultFile::open(&self.path)?;
        Ok(results
            .filter(move |result| result.as_ref().map_or(true, |result| is_observation(result) && is_first(result))))
    }
}
