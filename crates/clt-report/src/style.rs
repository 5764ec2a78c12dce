//! The terminal's colours. Text is always styled; the stream strips the styles where they are not wanted.

use std::fmt::Display;

use anstyle::{AnsiColor, Style};
use clt_outcome::Verdict;

pub const PLAIN: Style = Style::new();
pub const STRONG: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const DOUBTFUL: Style = AnsiColor::Yellow.on_default().bold();

pub fn of_verdict(verdict: Verdict) -> Style {
    match verdict {
        Verdict::Pass => GOOD,
        Verdict::Skip => DOUBTFUL,
        Verdict::Known => AnsiColor::Cyan.on_default().bold(),
        Verdict::Unexpected | Verdict::Flaky => AnsiColor::Magenta.on_default().bold(),
        Verdict::Fail | Verdict::Timeout | Verdict::Crash | Verdict::Error => BAD,
    }
}

pub fn paint(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}

pub fn strip(styled: &str) -> String {
    let mut plain = String::with_capacity(styled.len());
    plain.extend(anstream::adapter::strip_str(styled));
    plain
}
