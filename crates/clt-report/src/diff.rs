//! What changed between two runs.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fmt;
use std::path::Path;

use anstyle::Style;
use clt_outcome::{CaseResult, Header, Status, WORKER_EXIT};

use crate::style::{self, BAD, DOUBTFUL, FAINT, GOOD, STRONG};
use crate::{Error, ResultFile, Speeds, describe, text};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ChangeKind {
    /// The case fails and did not, or fails in a worse way or with a new symptom.
    Regression,
    /// The case passed, and is now skipped. A driver that loses a feature looks like this.
    Skipped,
    /// The case passed, and now has no result.
    Vanished,
    Fix,
    Other,
}

/// All that is compared of a result.
struct Summary {
    status: Status,
    symptoms: BTreeSet<String>,
}

impl From<&CaseResult> for Summary {
    fn from(result: &CaseResult) -> Self {
        Self { status: result.outcome.status, symptoms: result.outcome.symptoms() }
    }
}

impl ChangeKind {
    fn of_absent(id: &str, old: Status) -> Self {
        match old {
            Status::Pass => Self::Vanished,
            // It has a result only when it fails.
            _ if id == WORKER_EXIT => Self::Fix,
            _ => Self::Other,
        }
    }

    fn of(old: Option<&Summary>, new: &Summary, result: &CaseResult) -> Option<Self> {
        let known_flaky = result.known_status == Some(Status::Flaky) && result.is_expected();
        if let Some(old) = old.filter(|old| old.status == new.status) {
            let is_excused = known_flaky || new.symptoms.is_subset(&old.symptoms);
            return (old.symptoms != new.symptoms).then_some(if is_excused { Self::Other } else { Self::Regression });
        }
        Some(match (old.map(|old| old.status), new.status) {
            (None, Status::Pass | Status::Skip) => return None,
            (Some(Status::Pass), Status::Skip) => Self::Skipped,
            _ if known_flaky => Self::Other,
            (None | Some(Status::Skip), _) if result.is_expected() => Self::Other,
            (Some(old), Status::Pass) if old.is_failure() => Self::Fix,
            // An invalid spec said nothing of the driver, so any failure after it is news.
            (old, new) if new.is_failure() && (old < Some(new) || old == Some(Status::Error)) => Self::Regression,
            _ => Self::Other,
        })
    }
}

const SECTIONS: [(ChangeKind, &str, &str, Style); 5] = [
    (ChangeKind::Regression, "Regressions:", "regressed", BAD),
    (ChangeKind::Skipped, "Passed before, and are skipped now:", "now skipped", BAD),
    (ChangeKind::Vanished, "Passed before, and have no result now:", "vanished", BAD),
    (ChangeKind::Fix, "Fixes:", "fixed", GOOD),
    (ChangeKind::Other, "Other changes:", "otherwise changed", DOUBTFUL),
];

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Change {
    pub kind: ChangeKind,
    pub id: String,
    pub device: String,
    pub old: Option<Status>,
    pub new: Option<Status>,
    reason: String,
    /// The lines that show the old and the new symptoms, where nothing else has changed.
    symptoms: String,
}

/// Displays with styles, so show it through [`crate::print`].
pub struct Diff {
    pub changes: Vec<Change>,
    /// Why the new run is not whole, and so may hide a regression.
    pub gaps: Vec<String>,
    pub speeds: Option<Speeds>,
    warnings: Vec<String>,
    headers: [Header; 2],
    added: u64,
    unchanged: u64,
}

impl Diff {
    /// With `slower`, times are compared too, and may grow by that share.
    pub fn between(old: &Path, new: &Path, slower: Option<f64>) -> Result<Self, Error> {
        let mut speeds = slower.map(Speeds::new);
        let (mut old, mut new) = (ResultFile::open(old)?, ResultFile::open(new)?);
        let headers = [old.header().clone(), new.header().clone()];
        let renamed = renamed_device(&headers);
        let mut before: HashMap<String, BTreeMap<String, Summary>> = HashMap::new();
        // For when the old run is that of the later release.
        let mut later_ids = HashMap::new();
        for result in old.by_ref() {
            let result = result?;
            later_ids.extend(result.formerly.iter().map(|former| (former.clone(), result.id.clone())));
            let summary = Summary::from(&result);
            let device =
                renamed.filter(|(old, _)| *old == result.device).map_or(&*result.device, |(_, new)| new).to_owned();
            speeds.iter_mut().for_each(|speeds| speeds.add_old(&device, &result));
            before.entry(device).or_default().insert(result.id, summary);
        }

        let (mut changes, mut added, mut unchanged) = (Vec::new(), 0, 0);
        for result in new.by_ref() {
            let result = result?;
            let mut ids = std::iter::once(&result.id).chain(&result.formerly).chain(later_ids.get(&result.id));
            let cases = before.get_mut(&result.device);
            let (old_id, old) = cases.and_then(|cases| ids.find_map(|id| cases.remove_entry(id))).unzip();
            let old_id = old_id.unwrap_or_else(|| result.id.clone());
            let new = Summary::from(&result);
            speeds.iter_mut().for_each(|speeds| speeds.add_new(&result, old_id.clone(), headers[1].devices.len() > 1));
            match ChangeKind::of(old.as_ref(), &new, &result) {
                Some(kind) => {
                    let symptoms =
                        old.as_ref().filter(|old| old.status == new.status).map_or_else(String::new, |old| {
                            describe::symptoms("was", &old.symptoms) + &describe::symptoms("now", &new.symptoms)
                        });
                    let (old, new, reason) = (old.map(|old| old.status), Some(new.status), describe::reason(&result));
                    changes.push(Change { kind, id: result.id, device: result.device, old, new, reason, symptoms });
                }
                None if old.is_none() => added += 1,
                None => unchanged += 1,
            }
        }
        for (device, cases) in before {
            changes.extend(cases.into_iter().map(|(id, Summary { status, .. })| {
                let (kind, reason, symptoms) = (ChangeKind::of_absent(&id, status), String::new(), String::new());
                Change { kind, id, device: device.clone(), old: Some(status), new: None, reason, symptoms }
            }));
        }
        changes.sort();

        let mut warnings: Vec<_> = old.gaps().collect();
        if headers[0].seed != headers[1].seed {
            warnings.push(format!("the seeds are {} and {}, so random data differs", headers[0].seed, headers[1].seed));
        }
        if (&headers[0].via, &headers[0].modes) != (&headers[1].via, &headers[1].modes) {
            warnings
                .push("the runs differ in --via, --direct, --guard or --sanitize, in --class or --fail-on-output, or in their reference".to_owned());
        }
        warnings.extend(speeds.iter().flat_map(Speeds::warnings));
        let gaps = new.gaps().chain(speeds.as_ref().and_then(Speeds::gaps)).collect();
        Ok(Self { changes, gaps, speeds, warnings, headers, added, unchanged })
    }

    pub fn has(&self, kind: ChangeKind) -> bool {
        self.changes.iter().any(|change| change.kind == kind)
    }
}

/// Devices are paired by label. If that leaves one in each run they are a pair too: new drivers rename devices.
fn renamed_device([old, new]: &[Header; 2]) -> Option<(&str, &str)> {
    fn only_in<'a>(own: &'a Header, other: &Header) -> Option<&'a str> {
        let mut alone = own.devices.iter().filter(|device| other.devices.iter().all(|d| d.label != device.label));
        alone.next().filter(|_| alone.next().is_none()).map(|device| device.label.as_str())
    }
    only_in(old, new).zip(only_in(new, old))
}

impl fmt::Display for Diff {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (side, header) in ["old", "new"].into_iter().zip(&self.headers) {
            for device in &header.devices {
                writeln!(f, "{} {}", style::paint(STRONG, side), describe::device(device))?;
            }
        }
        let several_devices = self.headers.iter().any(|header| header.devices.len() > 1);
        let mut counts = Vec::new();
        for (kind, heading, words, colour) in SECTIONS {
            let changes: Vec<_> = self.changes.iter().filter(|change| change.kind == kind).collect();
            if !changes.is_empty() {
                writeln!(f, "\n{}", style::paint(colour, heading))?;
            }
            if !changes.is_empty() || matches!(kind, ChangeKind::Regression | ChangeKind::Fix) {
                counts.push(format!("{} {words}", changes.len()));
            }
            for change in changes {
                let [old, new] = [change.old, change.new].map(|status| status.map_or("absent", Status::name));
                write!(f, "{old:>7} -> {new:<7} {}", text::line(&change.id))?;
                if several_devices {
                    write!(f, " on {}", text::line(&change.device))?;
                }
                if !change.reason.is_empty() {
                    write!(f, "  {}", style::paint(FAINT, &change.reason))?;
                }
                write!(f, "\n{}", text::indent(&" ".repeat(16), &change.symptoms))?;
            }
        }
        if let Some(speeds) = &self.speeds {
            write!(f, "{speeds}")?;
            counts.push(speeds.counts());
        }
        writeln!(f)?;
        for (level, colour, messages) in [("warning", DOUBTFUL, &self.warnings), ("error", BAD, &self.gaps)] {
            for message in messages {
                writeln!(f, "{}: {}", style::paint(colour, level), text::line(message))?;
            }
        }
        writeln!(f, "{}, {} new, {} unchanged", counts.join(", "), self.added, self.unchanged)
    }
}
