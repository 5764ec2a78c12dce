//! Rewrites files of known results from a run, keeping their comments and reasons.

mod draft;
mod symptoms;
mod table;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use clt_outcome::{CaseResult, DeviceInfo, Status, WORKER_EXIT};
use toml_edit::Value;

pub use self::draft::Draft;
use self::draft::{Evidence, Neighbours};
use super::Reach;
use super::patterns::Patterns;
use crate::Renames;

/// Each round uncovers one more of the patterns that match a case. Real files need two or three.
const ROUNDS: usize = 100;

/// What a run gave for one case that really ran: see [`crate::is_observation`].
#[derive(Clone)]
pub struct Observed {
    status: Status,
    /// Of each run.
    statuses: BTreeSet<Status>,
    message: String,
    symptoms: BTreeSet<String>,
    /// Whether the run found an entry for it.
    was_listed: bool,
}

impl From<&CaseResult> for Observed {
    fn from(CaseResult { outcome, known_status, .. }: &CaseResult) -> Self {
        let (message, symptoms) = (outcome.message.clone(), outcome.symptoms());
        Self {
            status: outcome.status,
            statuses: outcome.each_status(),
            message,
            symptoms,
            was_listed: known_status.is_some(),
        }
    }
}

impl Observed {
    /// For two results that one entry must cover: if their statuses differ, they are flaky.
    pub fn merge(&mut self, other: &Self) {
        let worst = self.status.max(other.status);
        if other.status > self.status {
            self.message.clone_from(&other.message);
        }
        self.status = if self.status != other.status && worst.is_failure() { Status::Flaky } else { worst };
        self.statuses.extend(&other.statuses);
        self.symptoms.extend(other.symptoms.iter().cloned());
    }
}

/// One device's part of a run.
#[derive(Default)]
pub struct DeviceRun {
    /// The files that apply to it, as positions in the drafts, in the order in which a run reads them.
    pub files: Vec<usize>,
    pub observed: BTreeMap<String, Observed>,
}

impl DeviceRun {
    pub fn add(&mut self, id: String, observed: Observed) {
        self.observed.entry(id).and_modify(|other| other.merge(&observed)).or_insert(observed);
    }

    /// For the results of an earlier release.
    pub fn rename(&mut self, renames: &Renames) {
        for (id, observed) in std::mem::take(&mut self.observed) {
            self.add(renames.today(&id).into(), observed);
        }
    }
}

#[derive(Debug, PartialEq, Eq)]
pub enum Change {
    Added {
        id: String,
        status: Status,
    },
    Removed {
        pattern: String,
    },
    /// A wildcard gave way to the ids for which it still holds.
    Narrowed {
        pattern: String,
        kept: usize,
    },
    Renamed {
        was: String,
        now: String,
    },
    /// A list of statuses has gained another.
    Widened {
        pattern: String,
        now: BTreeSet<Status>,
    },
    Symptoms {
        pattern: String,
        was: Vec<String>,
        now: Vec<String>,
    },
}

/// A file with no entry, for this device and this version of its driver.
pub fn start(device: &DeviceInfo) -> String {
    let is = |query, text: &str| format!("{query} == \"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""));
    let mut condition =
        vec![is("platform.name", &device.platform), is("device.driver_version", &device.driver_version)];
    // A CPU driver has the same faults on any processor, yet names its device after the processor.
    condition.extend((device.kind != "cpu").then(|| is("device.name", &device.name)));
    format!(
        "# Widen this condition to cover other versions of the driver.\ndriver = {}\n",
        Value::from(condition.join(" && "))
    )
}

/// Reads patterns as the run did.
struct Reading<'a> {
    reach: &'a Reach,
    runs: &'a [DeviceRun],
}

impl Reading<'_> {
    fn is_id(&self, pattern: &str) -> bool {
        self.reach.is_starred_id(pattern) || self.runs.iter().any(|run| run.observed.contains_key(pattern))
    }

    /// Without its spec, only the run can tell whether `a[OP=*]` is a pattern or the id of a case that was left out.
    fn covers(&self, home: Option<&Path>, pattern: &str, id: &str, observed: &Observed) -> bool {
        let may_be_other_id = pattern != id && pattern.ends_with(']') && !self.reach.has_spec_of(id);
        (observed.was_listed || !may_be_other_id) && self.reach.covers(home, pattern, id)
    }
}

/// A result changes only the file whose entry counts for it. Cases that were not observed keep their entries.
///
/// The error is the id of a failure that none of its device's files can take.
pub fn update(drafts: &mut [Draft], runs: &[DeviceRun], reach: &Reach) -> Result<(), String> {
    let reading = Reading { reach, runs };
    let changes = |drafts: &[Draft]| drafts.iter().map(|draft| draft.changes.len()).sum::<usize>();
    drafts.iter_mut().for_each(|draft| draft.rename(&reach.renames));
    for _ in 0..ROUNDS {
        let (before, evidence) = (changes(drafts), share_out(drafts, &reading)?);
        drafts.iter_mut().zip(&evidence).for_each(|(draft, evidence)| draft.amend(evidence, &reading));
        if changes(drafts) == before {
            break;
        }
    }
    Ok(())
}

/// For each draft, the results that it answers for.
fn share_out<'a>(drafts: &[Draft], reading: &Reading<'a>) -> Result<Vec<Evidence<'a>>, String> {
    let neighbours = Neighbours::new(drafts);
    let mut shares = vec![Evidence::new(); drafts.len()];
    let mut unlisted = Vec::new();
    for run in reading.runs {
        let patterns = run.files.iter().flat_map(|&at| drafts[at].patterns().map(move |(pattern, _)| (pattern, at)));
        let index = Patterns::new(patterns, &reading.reach.renames, |pattern| reading.is_id(pattern));
        for (id, observed) in &run.observed {
            let mut matching = index.matching(id, &reading.reach.renames);
            let listed = matching.find(|(it, at)| reading.covers(drafts[**at].home(), it, id, observed));
            let at = match listed {
                Some((_, &at)) => at,
                None if observed.status.is_failure() => {
                    let is_own = |home: &Path| id == WORKER_EXIT || reading.reach.suite_of(id) == Some(home);
                    let own: Vec<_> =
                        run.files.iter().copied().filter(|&at| drafts[at].home().is_none_or(is_own)).collect();
                    neighbours.nearest(id, &own).ok_or(id)?
                }
                None => {
                    unlisted.push((run, id, observed));
                    continue;
                }
            };
            shares[at].entry(id).and_modify(|other| other.merge(observed)).or_insert_with(|| observed.clone());
        }
    }
    // An entry for another device's failure would apply to these passes too.
    for (run, id, observed) in unlisted.into_iter().filter(|_| reading.runs.len() > 1) {
        run.files.iter().for_each(|&at| _ = shares[at].get_mut(id.as_str()).map(|other| other.merge(observed)));
    }
    Ok(shares)
}
