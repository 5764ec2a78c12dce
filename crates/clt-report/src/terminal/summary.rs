//! The closing summary: where devices differ, what failed, and the tally.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::time::Duration;

use clt_outcome::{CaseResult, DeviceInfo, Status, Tally, Verdict};

use crate::groups::{Groups, rank};
use crate::limits::SUMMARY_ROWS;
use crate::style::{self, BAD, DOUBTFUL, FAINT, GOOD, PLAIN, STRONG};
use crate::{Table, describe, text};

/// A case's result on each device, as far as it has one.
type Row = Vec<Option<(Verdict, Status)>>;

pub struct Summary {
    /// Each device's label and tally. Empty with one device, which needs no telling apart.
    devices: Vec<(String, Tally)>,
    groups: Groups,
    /// By the [`rank`] of their class, the headlines of the first failures.
    failures: BTreeMap<usize, Vec<String>>,
    /// The cases on which the devices are not yet known to agree.
    unsettled: BTreeMap<String, Row>,
}

impl Summary {
    pub fn new(devices: &[DeviceInfo]) -> Self {
        let devices = if devices.len() > 1 { devices } else { &[] };
        let devices = devices.iter().map(|device| (device.label.clone(), Tally::default())).collect();
        Self { devices, groups: Groups::default(), failures: BTreeMap::new(), unsettled: BTreeMap::new() }
    }

    fn position(&self, label: &str) -> Option<usize> {
        self.devices.iter().position(|(known, _)| known == label)
    }

    /// Such as `B`: labels are too long for every line, and numbers would pass for those of `--device`.
    pub fn short_name(&self, label: &str) -> Option<String> {
        self.position(label).map(letters)
    }

    /// The result in one line.
    pub fn headline(&self, result: &CaseResult, with_reason: bool) -> String {
        let verdict = result.verdict();
        let label = describe::label(verdict, result.outcome.status);
        let mut line = format!(
            "{} {} {}",
            style::paint(style::of_verdict(verdict), format_args!("{label:>7}")),
            style::paint(FAINT, format_args!("{:>8.3}s", result.seconds)),
            style::paint(if verdict.is_expected() { PLAIN } else { STRONG }, text::line(&result.id)),
        );
        if let Some(name) = self.short_name(&result.device) {
            line += &format!(" on {name}");
        }
        let reason = describe::reason(result);
        if with_reason && !reason.is_empty() {
            line += &format!("  {}", style::paint(FAINT, reason));
        }
        line + "\n"
    }

    pub fn add(&mut self, result: &CaseResult) {
        if self.groups.add(result).is_some() {
            let headline = self.headline(result, true);
            let alike = self.failures.entry(rank(result.outcome.class())).or_default();
            alike.extend((alike.len() < SUMMARY_ROWS).then_some(headline));
        }
        let Some(device) = self.position(&result.device) else { return };
        self.devices[device].1.add(result);
        let row = self.unsettled.entry(result.id.clone()).or_insert_with(|| vec![None; self.devices.len()]);
        row[device] = Some((result.verdict(), result.outcome.status));
        if row.iter().all(Option::is_some) && !differs(row) {
            self.unsettled.remove(&result.id);
        }
    }

    pub fn render(&self, tally: &Tally, gaps: &[String], elapsed: Option<Duration>) -> String {
        let mut sections = Vec::from_iter(self.groups.render());
        if !self.failures.is_empty() {
            let heading = style::paint(STRONG, "Failures:");
            let first: String = self.failures.values().flatten().take(SUMMARY_ROWS).map(String::as_str).collect();
            sections.push(format!("{heading}\n{first}{}", and_more(tally.failed() as usize)));
        }
        if !self.devices.is_empty() {
            sections.extend([self.differences(), self.device_tallies()]);
        }
        let mut closing: String =
            gaps.iter().map(|gap| format!("{}: {}\n", style::paint(BAD, "error"), text::line(gap))).collect();
        let mood = match tally.exit_code() {
            0 if gaps.is_empty() => GOOD,
            0 | 3 => DOUBTFUL,
            _ => BAD,
        };
        let time = elapsed.map(|elapsed| format!(" in {:.2}s", elapsed.as_secs_f64())).unwrap_or_default();
        closing += &format!("{}{time}\n", style::paint(mood, tally));
        sections.push(closing);
        format!("\n{}", sections.join("\n"))
    }

    /// Failures come first: a case that one device merely skips is the least telling.
    fn differences(&self) -> String {
        let mut rows: Vec<_> = self.unsettled.iter().filter(|(_, row)| differs(row)).collect();
        if rows.is_empty() {
            return "No case's status differs by device. Only statuses were compared, not data.\n".to_owned();
        }
        rows.sort_by_key(|(_, row)| Reverse(row.iter().flatten().map(|&(verdict, _)| verdict).max()));
        let mut table = Table::new((0..self.devices.len()).map(letters).chain(["case".to_owned()]));
        for (id, row) in rows.iter().take(SUMMARY_ROWS) {
            let cells = row.iter().map(|cell| match *cell {
                Some((Verdict::Known, status)) => (style::of_verdict(Verdict::Known), format!("known {status}")),
                Some((verdict, status)) => (style::of_verdict(verdict), status.to_string()),
                None => (FAINT, "-".to_owned()),
            });
            table.styled_row(cells.chain([(PLAIN, (*id).clone())]));
        }
        let heading = style::paint(STRONG, "Cases that differ by device:");
        format!("{heading}\n{}{}", text::indent("  ", &table.to_string()), and_more(rows.len()))
    }

    fn device_tallies(&self) -> String {
        let mut table = Table::default();
        for (position, (label, tally)) in self.devices.iter().enumerate() {
            table.styled_row([(STRONG, letters(position)), (PLAIN, label.clone()), (PLAIN, tally.to_string())]);
        }
        text::indent("  ", &table.to_string())
    }
}

fn differs(row: &Row) -> bool {
    let mut statuses = row.iter().flatten().map(|&(_, status)| status);
    statuses.next().is_some_and(|first| statuses.any(|status| status != first))
}

/// A to Z, then AA, AB and so on.
fn letters(position: usize) -> String {
    let last = char::from(b'A' + (position % 26) as u8);
    if position < 26 { last.to_string() } else { format!("{}{last}", letters(position / 26 - 1)) }
}

fn and_more(rows: usize) -> String {
    if rows > SUMMARY_ROWS { format!("  ... and {} more\n", rows - SUMMARY_ROWS) } else { String::new() }
}
