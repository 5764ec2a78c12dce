//! `--watch`: which cases a change to a file affects.
//!
//! It polls, which works alike for every way that editors save, for files that do not exist yet, and over a network.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clt_runner::{Interrupt, Planned};
use rayon::iter::{IntoParallelRefIterator, ParallelIterator};
use walkdir::WalkDir;

use crate::specs::Specs;

const POLL: Duration = Duration::from_millis(150);

/// Differs after every save; `None` where there is no file.
type Stamp = Option<(u64, u64, i64, i64)>;
type Stamps = BTreeMap<PathBuf, Stamp>;

fn stamp(path: &Path) -> Stamp {
    path.metadata().ok().map(|file| (file.ino(), file.size(), file.ctime(), file.ctime_nsec()))
}

fn stamps(paths: impl IntoIterator<Item = PathBuf>) -> Stamps {
    paths.into_iter().map(|path| (path.clone(), stamp(&path))).collect()
}

pub struct Watcher<'a> {
    specs: &'a Specs,
    /// By id, what each case was made from when it last ran. A file that gives no case is here by its name.
    inputs: HashMap<String, Stamps>,
    /// Those files, the specs with no selected case, and the folders in which a new spec may appear.
    watched: Stamps,
}

impl<'a> Watcher<'a> {
    pub fn new(specs: &'a Specs) -> Self {
        Self { specs, inputs: HashMap::new(), watched: Stamps::new() }
    }

    /// The ids of the cases that are new, or whose files have changed, since this was last asked.
    pub fn affected(&mut self) -> anyhow::Result<HashSet<String>> {
        let mut now = stamps(self.watched.keys().cloned().chain(self.places()?));
        let catalog = self.specs.catalog()?;
        let (cases, _) = catalog.select(&self.specs.selection());
        let mut earlier = std::mem::take(&mut self.inputs);
        earlier.retain(|_, inputs| inputs.iter().all(|(path, stamp)| now.get(path) == Some(stamp)));

        let survey = |case: &Planned| {
            let read = catalog.case(case).map(|case| clt_interp::survey(&case).files).unwrap_or_default();
            (case.id.clone(), read.into_iter().chain(catalog.texts_of(case)).collect())
        };
        let mut changed: Vec<(_, Vec<_>)> =
            cases.par_iter().filter(|case| !earlier.contains_key(&case.id)).map(survey).collect();
        let unreadable = catalog.unreadable.keys().filter(|name| !earlier.contains_key(*name));
        changed.extend(unreadable.map(|name| (name.clone(), vec![name.into()])));

        let present = cases.iter().map(|case| &case.id).chain(catalog.unreadable.keys());
        self.inputs = present.filter_map(|id| earlier.remove_entry(id)).collect();
        for (id, paths) in &changed {
            let mut stamped = |path: &PathBuf| (path.clone(), *now.entry(path.clone()).or_insert_with(|| stamp(path)));
            self.inputs.insert(id.clone(), paths.iter().map(&mut stamped).collect());
        }
        self.watched = now;
        Ok(changed.into_iter().map(|(id, _)| id).collect())
    }

    /// The paths that were named, and the folders and specs under them.
    fn places(&self) -> anyhow::Result<Vec<PathBuf>> {
        let mut places = self.specs.roots()?;
        let is_searched = |entry: &walkdir::DirEntry| {
            let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
            entry.depth() == 0 || !is_hidden && !entry.path().join("CACHEDIR.TAG").exists()
        };
        for root in places.clone() {
            let entries = WalkDir::new(root).follow_links(true).into_iter().filter_entry(is_searched).flatten();
            let paths = entries.map(walkdir::DirEntry::into_path);
            places.extend(paths.filter(|path| path.is_dir() || clt_spec::Format::of(path).is_some()));
        }
        Ok(places)
    }

    /// Returns once a file has changed and then stayed as it is for a moment, or a signal has come.
    pub fn await_change(&self, interrupt: &Interrupt) {
        let mut last = self.watched.clone();
        while interrupt.signal().is_none() {
            std::thread::sleep(POLL);
            let now = stamps(self.watched.keys().cloned());
            if now == last && now != self.watched {
                return;
            }
            last = now;
        }
    }
}
