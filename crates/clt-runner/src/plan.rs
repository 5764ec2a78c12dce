//! Which cases a run has: filters, tags and shards.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap, HashMap, HashSet};
use std::time::Duration;

use clt_outcome::Shard;
use clt_spec::{Entry, matches_glob};

use crate::Catalog;
use crate::environment::Variables;

pub const SLOW: &str = "slow";

/// By a tag, how many cases it alone kept out of a selection.
pub type LeftOut = BTreeMap<String, usize>;

/// A selected case. There may be very many, so it holds no more than scheduling needs.
#[derive(Clone, Debug, Default)]
pub struct Planned {
    pub id: String,
    pub(crate) spec: usize,
    /// Its place in its file, from 0.
    pub case: usize,
    pub(crate) timeout: Option<Duration>,
    pub(crate) program: u64,
    pub(crate) in_order: bool,
    pub(crate) env: Variables,
    pub(crate) leave_running: bool,
}

impl Planned {
    pub fn has_spec_of(&self, other: &Self) -> bool {
        self.spec == other.spec
    }
}

#[derive(Clone, Debug, Default)]
pub struct Selection {
    /// A case must match one, if there are any.
    pub filters: Vec<String>,
    /// A case must have one, if there are any.
    pub tags: Vec<String>,
    /// Includes the cases tagged `slow`.
    pub all: bool,
    /// Includes those that their suite runs only on request.
    pub unrequested: bool,
    /// Only these ids. That of a file stands for all of its cases.
    pub only: Option<HashSet<String>>,
}

impl Selection {
    pub fn whatever_the_tags(self) -> Self {
        Self { all: true, unrequested: true, ..self }
    }

    pub(crate) fn names(&self, entry: &Entry, catalog: &Catalog) -> bool {
        let matches = |filter: &String| {
            *filter == entry.id || (matches_glob(filter, &entry.id) && !catalog.reach().is_starred_id(filter))
        };
        (self.filters.is_empty() || self.filters.iter().any(matches))
            && (self.tags.is_empty() || self.tags.iter().any(|tag| entry.tags.contains(tag)))
            && self.only.as_ref().is_none_or(|ids| ids.contains(&entry.id) || ids.contains(file_part(&entry.id)))
    }

    /// The tag by which the case would have to be asked for. Its exact id always asks for it.
    pub(crate) fn barring_tag(&self, entry: &Entry) -> Option<String> {
        let is_asked = |tag: &String| self.tags.contains(tag);
        let is_requested = self.unrequested || entry.on_request.iter().any(is_asked);
        let slow = entry.tags.iter().find(|tag| *tag == SLOW && !self.all && !is_asked(tag));
        let barring = entry.on_request.first().filter(|_| !is_requested).or(slow)?;
        let is_named =
            self.only.as_ref().is_some_and(|ids| ids.contains(&entry.id)) || self.filters.contains(&entry.id);
        (!is_named).then(|| barring.clone())
    }
}

/// An id without its case's name and matrix values.
pub fn file_part(id: &str) -> &str {
    let unnamed = || id.split_once('[').filter(|_| id.ends_with(']'));
    id.split_once("::").or_else(unnamed).map_or(id, |(file, _)| file)
}

/// Groups positions in `cases` by their program, in the order of each group's first case.
pub(crate) fn by_program(positions: impl Iterator<Item = usize>, cases: &[Planned]) -> Vec<Vec<usize>> {
    let mut groups: Vec<Vec<usize>> = Vec::new();
    let mut numbers = HashMap::new();
    for position in positions {
        let number = *numbers.entry(cases[position].program).or_insert(groups.len());
        groups.resize_with(numbers.len(), Vec::new);
        groups[number].push(position);
    }
    groups
}

/// Deals whole programs, the largest first, each to the shard with the fewest cases so far. Only ids and the
/// grouping count, so every machine deals alike, wherever its files lie and in whatever order it names them.
pub fn keep_shard(cases: &mut Vec<Planned>, shard: Shard) {
    let mut groups = by_program(0..cases.len(), cases);
    groups.sort_by_cached_key(|group| (Reverse(group.len()), group.iter().map(|&at| &cases[at].id).min()));
    let shards = (1..=shard.count).take(groups.len());
    let mut loads: BinaryHeap<_> = shards.map(|index| Reverse((0, index))).collect();
    let mut kept = HashSet::new();
    for group in groups {
        let Some(mut lightest) = loads.peek_mut() else { break };
        let Reverse((load, index)) = &mut *lightest;
        *load += group.len();
        if *index == shard.index {
            kept.insert(cases[group[0]].program);
        }
    }
    cases.retain(|case| kept.contains(&case.program));
}

/// Tells whether two runs selected the same ids. It is FNV-1a, since it must not change between releases.
pub fn digest(cases: &[Planned]) -> String {
    let step = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    let hashes = cases.iter().map(|case| case.id.bytes().chain([0]).fold(0xcbf2_9ce4_8422_2325, step));
    format!("{:016x}", hashes.fold(0, u64::wrapping_add))
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::{Planned, Shard, digest, keep_shard};

    #[test]
    fn shards_part_the_cases_evenly_by_program_in_any_order() {
        let mut random = fastrand::Rng::with_seed(7);
        let programs: Vec<u64> = (0..1000).map(|_| random.u64(0..200)).collect();
        let planned = |salt: u64| -> Vec<Planned> {
            let case = |(n, program)| Planned { id: format!("s::{n}"), program: salt ^ program, ..Planned::default() };
            programs.iter().enumerate().map(case).collect()
        };
        let (here, mut elsewhere) = (planned(0), planned(0xabcd));
        random.shuffle(&mut elsewhere);
        assert_eq!(digest(&here), digest(&elsewhere));
        assert_ne!(digest(&here), digest(&here[1..]));

        let (mut ids, mut seen_programs) = (BTreeSet::new(), BTreeSet::new());
        for index in 1..=7 {
            let [mine, theirs] = [here.clone(), elsewhere.clone()].map(|mut cases| {
                keep_shard(&mut cases, Shard { index, count: 7 });
                cases
            });
            assert_eq!(digest(&mine), digest(&theirs));
            assert!(mine.len().abs_diff(1000 / 7) <= 2, "{}", mine.len());
            let own: BTreeSet<_> = mine.iter().map(|case| case.program).collect();
            assert!(own.into_iter().all(|program| seen_programs.insert(program)));
            ids.extend(mine.into_iter().map(|case| case.id));
        }
        assert_eq!(ids.len(), 1000);
    }
}
