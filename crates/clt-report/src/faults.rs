//! The faults of drivers as a list for people, in plain text or Markdown.

use std::collections::BTreeSet;

use clt_outcome::{Status, counted};

use crate::style::{self, FAINT, STRONG};
use crate::text;

pub struct DriverFaults {
    pub name: String,
    /// The condition that most of its faults have. Empty if they apply to every device.
    pub condition: String,
    pub faults: Vec<Fault>,
}

pub struct Fault {
    pub reason: String,
    pub statuses: BTreeSet<Status>,
    /// An id or a pattern that shows it.
    pub case: String,
    /// Its own condition, where that is not its driver's.
    pub condition: Option<String>,
}

impl Fault {
    fn statuses(&self) -> String {
        Vec::from_iter(self.statuses.iter().rev().map(|status| status.name())).join(", ")
    }
}

fn one_line(words: &str) -> String {
    text::escape(&words.split_whitespace().collect::<Vec<_>>().join(" "))
}

impl DriverFaults {
    /// With styles, so show it through [`crate::print`].
    pub fn plain(&self) -> String {
        let heading = format!("{}: {}", one_line(&self.name), counted(self.faults.len(), "fault"));
        let mut page = format!("{}\n", style::paint(STRONG, heading));
        if !self.condition.is_empty() {
            page += &format!("where {}\n", one_line(&self.condition));
        }
        for fault in &self.faults {
            page += &format!("\n  {}: {}\n", fault.statuses(), one_line(&fault.reason));
            page.extend(fault.condition.iter().map(|condition| format!("    where {}\n", one_line(condition))));
            page += &format!("    {}\n", style::paint(FAINT, text::escape(&fault.case)));
        }
        page
    }

    pub fn markdown(&self) -> String {
        let place =
            if self.condition.is_empty() { String::new() } else { format!(", where {}", code(&self.condition)) };
        let mut page = format!("## {}\n\n{}{place}.\n\n", prose(&self.name), counted(self.faults.len(), "fault"));
        page += "| Fault | Result | Case |\n|---|---|---|\n";
        for fault in &self.faults {
            let place = fault.condition.as_deref().map(|it| format!(" Where {}.", code(it))).unwrap_or_default();
            let cells = [prose(&fault.reason) + &place, fault.statuses(), code(&fault.case)];
            page += &format!("| {} |\n", cells.map(|cell| cell.replace('|', "\\|")).join(" | "));
        }
        page
    }
}

/// Text that Markdown shows as it is. An underscore inside a word means nothing to it, and stays easy to read.
fn prose(words: &str) -> String {
    let words = one_line(words);
    let mut escaped = String::new();
    for (at, c) in words.char_indices() {
        let is_in_word =
            || words[..at].ends_with(char::is_alphanumeric) && words[at + 1..].starts_with(char::is_alphanumeric);
        if "\\`*[]<>&~$#@".contains(c) || (c == '_' && !is_in_word()) {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped
}

fn code(words: &str) -> String {
    let longest = words.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let (fence, margin) = ("`".repeat(longest + 1), if longest > 0 { " " } else { "" });
    format!("{fence}{margin}{}{margin}{fence}", text::escape(words))
}
