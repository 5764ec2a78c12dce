//! What changed between two runs.

use std::collections::{BTreeMap, HashMap};
use std::fmt;
use std::path::Path;

use anstyle::Style;
use clt_outcome::{CaseResult, Header, Status};

use crate::style::{self, BAD, DOUBTFUL, FAINT, GOOD, STRONG};
use crate::{Error, ResultFile, describe, text};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ChangeKind {
    /// The case fails and did not, or fails in a worse way.
    Regression,
    /// The case passed, and is now skipped. A driver that loses a feature looks like this.
    Skipped,
    /// The case passed, and now has no result.
    Vanished,
    Fix,
    Other,
}

impl ChangeKind {
    fn of(old: Option<Status>, new: Option<&CaseResult>) -> Option<Self> {
        let Some(result) = new else {
            return Some(if old == Some(Status::Pass) { Self::Vanished } else { Self::Other });
        };
        let known_flaky = result.known_status == Some(Status::Flaky) && result.is_expected();
        Some(match (old, result.outcome.status) {
            (old, new) if old == Some(new) => return None,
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
}

/// Displays with styles, so show it through [`crate::print`].
#[derive(Debug)]
pub struct Diff {
    pub changes: Vec<Change>,
    /// Why the new run is not whole, and so may hide a regression.
    pub gaps: Vec<String>,
    warnings: Vec<String>,
    headers: [Header; 2],
    added: u64,
    unchanged: u64,
}

impl Diff {
    pub fn between(old: &Path, new: &Path) -> Result<Self, Error> {
        let (mut old, mut new) = (ResultFile::open(old)?, ResultFile::open(new)?);
        let headers = [old.header().clone(), new.header().clone()];
        let renamed = renamed_device(&headers);
        let mut before: HashMap<String, BTreeMap<String, Status>> = HashMap::new();
        for result in old.by_ref() {
            let result = result?;
            let device =
                renamed.filter(|(old, _)| *old == result.device).map_or(result.device, |(_, new)| new.to_owned());
            before.entry(device).or_default().insert(result.id, result.outcome.status);
        }

        let (mut changes, mut added, mut unchanged) = (Vec::new(), 0, 0);
        for result in new.by_ref() {
            let result = result?;
            let old = before.get_mut(&result.device).and_then(|cases| cases.remove(&result.id));
            match ChangeKind::of(old, Some(&result)) {
                Some(kind) => {
                    let (new, reason) = (Some(result.outcome.status), describe::reason(&result));
                    changes.push(Change { kind, id: result.id, device: result.device, old, new, reason });
                }
                None if old.is_none() => added += 1,
                None => unchanged += 1,
            }
        }
        for (device, cases) in before {
            changes.extend(cases.into_iter().filter_map(|(id, old)| {
                let kind = ChangeKind::of(Some(old), None)?;
                Some(Change { kind, id, device: device.clone(), old: Some(old), new: None, reason: String::new() })
            }));
        }
        changes.sort();

        let mut warnings: Vec<_> = old.gaps().collect();
        if headers[0].seed != headers[1].seed {
            warnings.push(format!("the seeds are {} and {}, so random data differs", headers[0].seed, headers[1].seed));
        }
        Ok(Self { changes, gaps: new.gaps().collect(), warnings, headers, added, unchanged })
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
                writeln!(f)?;
            }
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
