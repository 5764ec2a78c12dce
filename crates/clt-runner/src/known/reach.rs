//! Which cases a pattern may speak for.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use clt_outcome::WORKER_EXIT;
use clt_spec::SpecText;

use crate::Renames;

/// What reading a pattern needs to know about the cases.
#[derive(Debug, Default)]
pub struct Reach {
    /// The ids that hold a `*`. Only a matrix value or a name can put one there.
    starred_ids: HashSet<String>,
    /// By the id of a spec, its suite's folder and name.
    suites: HashMap<String, Option<(PathBuf, String)>>,
    pub renames: Renames,
}

impl Reach {
    pub(crate) fn new<'a>(
        specs: impl Iterator<Item = &'a SpecText>,
        starred_ids: HashSet<String>,
        renames: Renames,
    ) -> Self {
        let suite = |spec: &SpecText| Some((spec.suite.as_ref()?.folder().to_owned(), spec.suite_name()?.to_owned()));
        Self { starred_ids, renames, suites: specs.map(|spec| (spec.id.clone(), suite(spec))).collect() }
    }

    /// Whether a text with a `*` is, or once was, the id of one case.
    pub(crate) fn is_starred_id(&self, text: &str) -> bool {
        self.starred_ids.contains(text) || self.renames.today(text) != text
    }

    fn spec_of(&self, id: &str) -> Option<&Option<(PathBuf, String)>> {
        let ends = [id.len()].into_iter().chain(id.rmatch_indices([':', '[']).map(|(at, _)| at));
        ends.into_iter().find_map(|end| self.suites.get(&id[..end]))
    }

    /// Whether the file that an id starts with is among the specs.
    pub fn has_spec_of(&self, id: &str) -> bool {
        self.spec_of(id).is_some()
    }

    /// The folder of the suite that has this case. A worker's end counts as part of the first suite.
    pub fn suite_of(&self, id: &str) -> Option<&Path> {
        let first = || self.suites.values().flatten().min();
        let suite = if id == WORKER_EXIT { first() } else { self.spec_of(id)?.as_ref() };
        suite.map(|(folder, _)| folder.as_path())
    }

    /// Whether `pattern`, which matches `id`, counts for it. In the `known/` of the suite in the folder `home`, it does
    /// for that suite's cases, and for others only if it spells out the name of their suite.
    pub(super) fn covers(&self, home: Option<&Path>, pattern: &str, id: &str) -> bool {
        let Some(home) = home.filter(|_| self.renames.today(pattern) != id) else { return true };
        let start = pattern.split('*').next().unwrap_or_default();
        match self.spec_of(id) {
            Some(Some((folder, name))) => folder == home || start.len() > name.len(),
            _ => start.contains('/'),
        }
    }
}
