//! deqp-runner's `results.csv`: `name,Status,seconds`, with no heading and no quoting. A failure adds the class
//! that its run recorded.

use std::io::{self, Write};

use clt_outcome::{CaseResult, Header, Status, Verdict};

use super::{Format, Output};

#[derive(Default)]
pub struct Csv {
    several_devices: bool,
}

/// deqp-runner ends a name at its first comma, and takes a line that starts with `#` for a comment; spreadsheets take
/// some first characters for a formula. So commas become semicolons, and the rest is percent-encoded, which keeps
/// different ids different.
fn name(id: &str) -> String {
    let mut name = String::with_capacity(id.len());
    for (offset, c) in id.char_indices() {
        if c == ',' {
            name.push(';');
        } else if c.is_ascii_control() || ";%\"".contains(c) || (offset == 0 && "#=+-@".contains(c)) {
            name += &format!("%{:02X}", u32::from(c));
        } else {
            name.push(c);
        }
    }
    name
}

fn status(result: &CaseResult) -> &'static str {
    match (result.verdict(), result.outcome.status) {
        (Verdict::Pass, _) => "Pass",
        (Verdict::Skip, _) => "Skip",
        (Verdict::Known, _) if result.known_status == Some(Status::Flaky) => "KnownFlake",
        (Verdict::Known, _) => "ExpectedFail",
        (Verdict::Unexpected, Status::Skip) => "UnexpectedImprovement(Skip)",
        (Verdict::Unexpected, _) => "UnexpectedImprovement(Pass)",
        (Verdict::Flaky, _) => "Flake",
        (Verdict::Fail | Verdict::Error, _) => "Fail",
        (Verdict::Timeout, _) => "Timeout",
        (Verdict::Crash, _) => "Crash",
    }
}

impl Format for Csv {
    fn begin(&mut self, _: &mut Output, header: &Header) -> io::Result<()> {
        self.several_devices = header.devices.len() > 1;
        Ok(())
    }

    fn result(&mut self, out: &mut Output, result: &CaseResult) -> io::Result<()> {
        let name =
            if self.several_devices { name(&format!("{}@{}", result.id, result.device)) } else { name(&result.id) };
        let class = result.outcome.class.map(|class| format!(",{class}")).unwrap_or_default();
        writeln!(out, "{name},{},{:.3}{class}", status(result), result.seconds)
    }

    fn end(&mut self, out: &mut Output, gaps: &[String]) -> io::Result<()> {
        if gaps.is_empty() { Ok(()) } else { writeln!(out, "clt::whole run,Missing,0.000") }
    }
}
