//! One file of known results, as it is being rewritten.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};

use clt_outcome::Status;
use toml_edit::{DocumentMut, Item, Table, TomlError};

use super::symptoms::{self, Cases, Group};
use super::{Change, Observed, Reading, table};
use crate::Renames;
use crate::known::patterns::Patterns;
use crate::known::{Entry, KnownFile, Statuses};

/// What runs gave for the cases that one file answers for, by id.
pub(super) type Evidence<'a> = BTreeMap<&'a str, Observed>;

pub struct Draft {
    /// All but the entries.
    document: DocumentMut,
    tables: Vec<Table>,
    has_carriage_returns: bool,
    home: Option<PathBuf>,
    pub changes: Vec<Change>,
}

impl Draft {
    /// `home` is the folder of the suite whose `known/` holds the file.
    pub fn new(text: &str, home: Option<PathBuf>) -> Result<Self, TomlError> {
        let mut document: DocumentMut = text.parse()?;
        let known = document.get_mut("known").map(std::mem::take).unwrap_or_default();
        let tables = known.into_array_of_tables().unwrap_or_default().into_iter().collect();
        Ok(Self { document, tables, has_carriage_returns: text.contains("\r\n"), home, changes: Vec::new() })
    }

    /// For a file that is not TOML. It takes part in an update, but cannot be saved.
    pub fn without_text(file: &KnownFile, home: Option<PathBuf>) -> Self {
        let tables = file.entries().map(|(Entry { statuses, reason, symptoms }, patterns)| {
            table::new(statuses, reason, &Vec::from_iter(patterns), symptoms)
        });
        let (document, tables) = (DocumentMut::new(), tables.collect());
        Self { document, tables, has_carriage_returns: false, home, changes: Vec::new() }
    }

    pub fn text(&self) -> String {
        let mut document = self.document.clone();
        document["known"] = Item::ArrayOfTables(self.tables.iter().cloned().collect());
        let text = document.to_string();
        if self.has_carriage_returns { text.replace("\r\n", "\n").replace('\n', "\r\n") } else { text }
    }

    pub fn home(&self) -> Option<&Path> {
        self.home.as_deref()
    }

    /// Each with the number of its entry.
    pub(super) fn patterns(&self) -> impl Iterator<Item = (&str, usize)> {
        let numbered = self.tables.iter().enumerate();
        numbered.flat_map(|(at, table)| table::texts(table, "cases").into_iter().map(move |pattern| (pattern, at)))
    }

    pub(super) fn rename(&mut self, renames: &Renames) {
        let renamed = self.tables.iter_mut().flat_map(|table| table::rename_cases(table, renames));
        self.changes.extend(renamed.map(|(was, now)| Change::Renamed { was, now }));
    }

    /// One step toward agreeing with the evidence. A pattern that it takes away can uncover another that is wrong too.
    pub(super) fn amend(&mut self, evidence: &Evidence, reading: &Reading) {
        let index = Patterns::new(self.patterns(), &reading.reach.renames, |pattern| reading.is_id(pattern));
        let mut covered: Vec<BTreeMap<&str, Cases>> = vec![BTreeMap::new(); self.tables.len()];
        let mut newcomers = Newcomers::default();
        for (&id, observed) in evidence {
            let mut matching = index.matching(id, &reading.reach.renames);
            match matching.find(|(pattern, _)| reading.covers(self.home(), pattern, id, observed)) {
                Some((pattern, &at)) => covered[at].entry(pattern).or_default().push((id, observed)),
                None if observed.status.is_failure() => newcomers.add(id, observed, None),
                None => {}
            }
        }
        for (mut table, mut covered) in std::mem::take(&mut self.tables).into_iter().zip(covered) {
            let mut siblings = Vec::new();
            // `skip` is a decision, not an observation, so no run can refute it.
            if let Some(mut entry) = table::entry(&table).filter(|entry| entry.status() != Status::Skip) {
                self.widen(&mut table, &mut entry, &covered);
                covered = self.drop_wrong_patterns(&mut table, &entry, covered, &mut newcomers);
                siblings = symptoms::record(&mut table, &entry, &covered, &mut self.changes);
            }
            self.tables.extend((!table::texts(&table, "cases").is_empty()).then_some(table));
            self.tables.append(&mut siblings);
        }
        for ((statuses, reason, _), group) in newcomers.0 {
            let status = statuses.summary();
            self.changes.extend(group.patterns.iter().map(|&id| Change::Added { id: id.into(), status }));
            self.tables.push(table::new(&statuses, &reason, &group.patterns, &group.symptoms()));
        }
    }

    /// One run shows only some of the results that an unsteady case has, so a list of them only grows.
    fn widen(&mut self, table: &mut Table, entry: &mut Entry, covered: &BTreeMap<&str, Cases>) {
        for (pattern, cases) in covered.iter().filter(|_| !entry.statuses.several().is_empty()).collect::<Vec<_>>() {
            let seen = cases.iter().flat_map(|(_, observed)| &observed.statuses).copied().collect();
            if !entry.statuses.accept(&seen) {
                entry.statuses = Statuses::seen(entry.statuses.all() | &seen);
                table::set_statuses(table, &entry.statuses);
                self.changes.push(Change::Widened { pattern: (*pattern).into(), now: entry.statuses.all().clone() });
            }
        }
    }

    /// Returns the cases that failed with the entry's status, by the pattern that now covers them.
    fn drop_wrong_patterns<'a>(
        &mut self,
        table: &mut Table,
        entry: &Entry,
        covered: BTreeMap<&'a str, Cases<'a>>,
        newcomers: &mut Newcomers<'a>,
    ) -> BTreeMap<&'a str, Cases<'a>> {
        let (mut failed, mut removed, mut added) = (BTreeMap::new(), HashSet::new(), Vec::new());
        for (pattern, cases) in covered {
            let (mut kept, others): (Cases, Cases) =
                cases.iter().partition(|(_, it)| entry.statuses.accept(&it.statuses));
            for (id, observed) in others.iter().filter(|(_, observed)| observed.status.is_failure()) {
                newcomers.add(id, observed, Some(&entry.reason));
            }
            // Another failure under a wildcard is outranked by its id, and needs no more.
            if others.iter().all(|(id, observed)| observed.status.is_failure() && *id != pattern) {
                kept.retain(|(_, observed)| observed.status.is_failure());
                failed.insert(pattern, kept);
                continue;
            }
            self.changes.push(match (pattern.to_owned(), kept.len()) {
                (pattern, 0) => Change::Removed { pattern },
                (pattern, kept) => Change::Narrowed { pattern, kept },
            });
            removed.insert(pattern);
            added.extend(kept.iter().map(|(id, _)| *id));
            failed.extend(kept.into_iter().map(|case| (case.0, vec![case])));
        }
        table::edit(table, "cases", &removed, &added);
        failed
    }
}

/// The failures that need a new entry, by its status, its reason and what its symptoms must have in common.
#[derive(Default)]
struct Newcomers<'a>(BTreeMap<(Statuses, String, BTreeSet<String>), Group<'a>>);

impl<'a> Newcomers<'a> {
    /// With no `reason` from an earlier entry, nothing says that two cases have one cause unless they fail alike.
    fn add(&mut self, id: &'a str, observed: &'a Observed, reason: Option<&str>) {
        let Observed { status, statuses, message, symptoms, .. } = observed;
        let likeness = if reason.is_some() { symptoms::kinds(symptoms) } else { symptoms.clone() };
        let reason = reason.unwrap_or(if message.trim().is_empty() { status.name() } else { message });
        self.0.entry((Statuses::seen(statuses.clone()), reason.to_owned(), likeness)).or_default().add(id, symptoms);
    }
}

/// Which files list the cases of which folders, so that a new entry goes beside its neighbours.
pub(super) struct Neighbours<'a>(HashMap<(usize, &'a str), usize>);

fn folders(id: &str) -> impl Iterator<Item = &str> {
    let file = crate::file_part(id);
    file.rmatch_indices('/').map(|(at, _)| &file[..at])
}

impl<'a> Neighbours<'a> {
    pub fn new(drafts: &'a [Draft]) -> Self {
        let mut counts = HashMap::new();
        for (at, draft) in drafts.iter().enumerate() {
            for folder in draft.patterns().flat_map(|(pattern, _)| folders(pattern)) {
                *counts.entry((at, folder)).or_default() += 1;
            }
        }
        Self(counts)
    }

    /// Of `files`, the one with the most patterns in the nearest folder, else the first.
    pub fn nearest(&self, id: &'a str, files: &[usize]) -> Option<usize> {
        let busiest =
            |folder| files.iter().rev().filter_map(|&at| Some((self.0.get(&(at, folder))?, at))).max_by_key(|it| it.0);
        folders(id).find_map(busiest).map(|(_, at)| at).or(files.first().copied())
    }
}
