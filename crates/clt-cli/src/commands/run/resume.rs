//! `--resume`: the results of an earlier run that still hold.

use std::cell::LazyCell;
use std::collections::{HashMap, HashSet};
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use clt_outcome::{CaseResult, Header, Note, counted};
use clt_report::ResultFile;
use clt_runner::{Catalog, Planned, Target, is_observation};

use super::Args;
use super::earlier::adopt;
use super::inputs::Inputs;
use crate::say;

/// The results that an interrupted run left, but for cases that could not be run: the cause may be mended by now.
pub struct Finished {
    path: PathBuf,
    header: Header,
    /// By the label of a device and then by id, the digest of the result's inputs.
    cases: HashMap<String, HashMap<String, String>>,
    /// Of workers that ended badly. No case can be run again to renew these.
    worker_ends: Vec<CaseResult>,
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
    let mut finished =
        Finished { header: reader.header().clone(), path, cases: HashMap::new(), worker_ends: Vec::new() };
    for result in reader {
        let result = result?;
        if !result.is_planned() {
            finished.worker_ends.push(result);
        } else if is_observation(&result) {
            finished.cases.entry(result.device).or_default().entry(result.id).or_insert(result.inputs);
        }
    }
    adopt(args, &finished.header);
    args.shard = args.shard.or(finished.header.shard);
    if args.device.is_empty() {
        args.device = finished.header.devices.iter().map(|device| device.label.clone()).collect();
    }
    Ok(Some(finished))
}

impl Finished {
    pub fn has(&self, device: &str, id: &str) -> bool {
        self.cases.get(device).is_some_and(|cases| cases.contains_key(id))
    }

    fn count(&self) -> usize {
        self.cases.values().map(HashMap::len).sum()
    }

    /// Forgets the results whose inputs have changed or are not recorded, and those of cases that their spec has lost.
    /// Returns how many.
    pub fn forget_stale(&mut self, catalog: &Catalog, cases: &[Planned], inputs: &Inputs, targets: &[Target]) -> usize {
        let before = self.count();
        let selected: HashSet<_> = cases.iter().map(|case| case.id.as_str()).collect();
        let existing = LazyCell::new(|| catalog.every_case().into_iter().map(|case| case.id).collect::<HashSet<_>>());
        for target in targets {
            let Some(results) = self.cases.get_mut(&target.device.info.label) else { continue };
            results.retain(|id, digest| match selected.contains(id.as_str()) {
                true => inputs.digest(target, id).as_ref() == Some(digest),
                // It is kept, so that `check_against` refuses a selection that would lose it.
                false => !catalog.reach().has_spec_of(id) || existing.contains(id),
            });
        }
        before - self.count()
    }

    pub fn announce_stale(&self, stale: usize) {
        if stale > 0 {
            let title =
                format!("{} of {} may be stale, and cannot be kept", counted(stale, "result"), self.path.display());
            let note = "a spec, a file that it reads or a known result has changed, or another clt wrote the results";
            say::warning(title, [Note::Note(note.into())]);
        }
    }

    /// Refuses to mix results that do not belong together. `reused` of the results are part of the new run.
    pub fn check_against(&self, header: &Header, reused: usize) -> anyhow::Result<()> {
        let old = &self.header;
        super::earlier::compare_environments(old, header);
        let check = || {
            ensure!(old.seed == header.seed, "it was run with --seed {}", old.seed);
            ensure!(old.via == header.via, "it was run with another --via");
            ensure!(
                old.modes == header.modes,
                "it differs from this run in --direct, --guard or --sanitize, or in its reference"
            );
            ensure!(old.time == header.time, "it was run with another --time");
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
            let has_device = |end: &&CaseResult| header.devices.iter().any(|device| device.label == end.device);
            let lost = self.count() - reused + self.worker_ends.iter().filter(|end| !has_device(end)).count();
            ensure!(
                lost == 0,
                "{lost} of its results are not part of this run; give the paths, filters and devices that it had"
            );
            Ok(())
        };
        check().with_context(|| format!("cannot resume {}", self.path.display()))
    }

    /// Each result once, read again from the file so that they are never all in memory.
    pub fn into_results(
        mut self,
        targets: &[Target],
    ) -> anyhow::Result<impl Iterator<Item = Result<CaseResult, clt_report::Error>> + use<>> {
        let ends = Vec::from_iter(self.worker_ends(targets).map(Ok));
        let mut is_first =
            move |it: &CaseResult| self.cases.get_mut(&it.device).is_some_and(|ids| ids.remove(&it.id).is_some());
        let results = ResultFile::open(&self.path)?;
        let kept = results.filter(move |result| result.as_ref().map_or(true, |it| is_observation(it) && is_first(it)));
        Ok(kept.chain(ends))
    }

    pub fn worker_ends(&self, targets: &[Target]) -> impl Iterator<Item = CaseResult> {
        self.worker_ends.iter().filter_map(|end| {
            Some(targets.iter().find(|target| target.device.info.label == end.device)?.adopt(end.clone()))
        })
    }
}
