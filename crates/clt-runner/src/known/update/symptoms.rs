//! Gives an entry the symptoms that its cases showed, and splits it where they are of different kinds.
//!
//! Every case of an entry may show every symptom of it. Cases therefore share an entry only while that cannot hide
//! much: wrong data in one buffer or another, but not wrong data and a failed build.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use clt_outcome::{Status, kind_of_symptom, widened_symptom};
use toml_edit::Table;

use super::{Change, Observed, table};
use crate::known::Entry;

/// So many cases may be named beside the wildcard that they differ from. With more, it takes their symptoms too.
const EXCEPTIONS: usize = 8;
/// So many symptoms that differ only in their function or their numbers are listed. More become one with a `*`.
const VARIANTS: usize = 4;

/// Cases by their ids.
pub type Cases<'a> = Vec<(&'a str, &'a Observed)>;

/// Patterns that are to share an entry.
#[derive(Default)]
pub struct Group<'a> {
    pub patterns: Vec<&'a str>,
    symptoms: BTreeSet<&'a str>,
}

impl<'a> Group<'a> {
    pub fn add(&mut self, pattern: &'a str, symptoms: impl IntoIterator<Item = &'a String>) {
        self.patterns.push(pattern);
        self.symptoms.extend(symptoms.into_iter().map(String::as_str));
    }

    pub fn symptoms(&self) -> Vec<String> {
        let mut variants = BTreeMap::<_, Vec<_>>::new();
        self.symptoms.iter().for_each(|&it| variants.entry(widened_symptom(it)).or_default().push(it.to_owned()));
        variants.into_iter().flat_map(|(wide, each)| if each.len() > VARIANTS { vec![wide] } else { each }).collect()
    }
}

pub fn kinds<'a>(symptoms: impl IntoIterator<Item = &'a String>) -> BTreeSet<String> {
    BTreeSet::from_iter(symptoms).into_iter().map(|symptom| kind_of_symptom(symptom)).collect()
}

fn symptoms_of<'a>(cases: &[(&'a str, &'a Observed)]) -> impl Iterator<Item = &'a String> {
    cases.iter().flat_map(|(_, observed)| &observed.symptoms)
}

/// `failed` has, by pattern, the cases that failed with the entry's status. Returns the entries to put after it.
pub fn record(
    table: &mut Table,
    entry: &Entry,
    failed: &BTreeMap<&str, Cases>,
    changes: &mut Vec<Change>,
) -> Vec<Table> {
    let mut note = |pattern: &str, symptoms: &[String]| {
        let (pattern, now) = (pattern.to_owned(), symptoms.to_vec());
        changes.push(Change::Symptoms { pattern, was: entry.symptoms.clone(), now });
    };
    // One run shows only some of the ways in which a flaky case fails, so those of earlier runs stay.
    if entry.status() == Status::Flaky {
        let mut news = Group::default();
        for (pattern, cases) in failed.iter().filter(|(_, cases)| !symptoms_of(cases).all(|it| entry.lists(it))) {
            news.add(pattern, symptoms_of(cases).filter(|symptom| !entry.lists(symptom)));
        }
        if !news.patterns.is_empty() {
            let all = [entry.symptoms.clone(), news.symptoms()].concat();
            table::set_symptoms(table, &all);
            news.patterns.iter().for_each(|pattern| note(pattern, &all));
        }
        return Vec::new();
    }

    let written: Vec<_> = table::texts(table, "cases").into_iter().map(str::to_owned).collect();
    let mut groups: BTreeMap<_, Group> = BTreeMap::new();
    let mut seen = HashSet::new();
    for (pattern, cases) in written.iter().filter_map(|it| failed.get_key_value(it.as_str())) {
        for (pattern, cases) in seen.insert(pattern).then(|| regroup(entry, pattern, cases)).into_iter().flatten() {
            groups.entry(kinds(symptoms_of(&cases))).or_default().add(pattern, symptoms_of(&cases));
        }
    }
    let mut groups = Vec::from_iter(groups.into_values());
    for group in &groups {
        let symptoms = group.symptoms();
        group.patterns.iter().for_each(|pattern| note(pattern, &symptoms));
    }
    let mut moving: HashSet<_> = groups.iter().flat_map(|group| group.patterns.iter().copied()).collect();
    // If no pattern stays as it is, the first one's group keeps the table, with its comments.
    if written.iter().all(|pattern| moving.contains(pattern.as_str()))
        && let Some(at) = groups.iter().position(|group| group.patterns.contains(&written[0].as_str()))
    {
        let heir = groups.remove(at);
        table::set_symptoms(table, &heir.symptoms());
        let exceptions = heir.patterns.iter().copied().filter(|pattern| !failed.contains_key(pattern));
        table::edit(table, "cases", &HashSet::new(), &exceptions.collect::<Vec<_>>());
        heir.patterns.iter().for_each(|pattern| _ = moving.remove(pattern));
    }
    table::edit(table, "cases", &moving, &[]);
    groups.iter().map(|group| table::new(&entry.statuses, &entry.reason, &group.patterns, &group.symptoms())).collect()
}

/// The patterns that need other symptoms than the entry has, each with the cases that it then stands for.
fn regroup<'a>(entry: &Entry, pattern: &'a str, cases: &Cases<'a>) -> Vec<(&'a str, Cases<'a>)> {
    let by_id = |cases: Cases<'a>| cases.into_iter().map(|case| (case.0, vec![case]));
    let unlisted = cases.iter().filter(|(_, observed)| !observed.symptoms.iter().all(|it| entry.lists(it)));
    let unlisted: Cases = unlisted.copied().collect();
    // A run of a few cases says nothing of the others under their wildcard.
    if unlisted.is_empty() || (!entry.symptoms.is_empty() && unlisted.len() <= EXCEPTIONS) {
        return by_id(unlisted).collect();
    }
    let mut by_kinds: BTreeMap<_, Cases> = BTreeMap::new();
    cases.iter().for_each(|case| by_kinds.entry(kinds(&case.1.symptoms)).or_default().push(*case));
    let mut parts = Vec::from_iter(by_kinds.into_values());
    parts.sort_by_key(Vec::len);
    let usual = parts.pop().unwrap_or_default();
    match parts.concat() {
        others if others.len() > EXCEPTIONS => vec![(pattern, cases.clone())],
        others => [(pattern, usual)].into_iter().chain(by_id(others)).collect(),
    }
}
