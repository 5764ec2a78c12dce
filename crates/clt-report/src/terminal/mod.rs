//! What a person sees during and after a run.

mod progress;
mod summary;

use std::io::{self, Write};
use std::path::Path;
use std::sync::OnceLock;
use std::time::Instant;

use clt_outcome::{CaseResult, Finding, Header, Severity, Tally, Verdict};

use self::progress::Progress;
use self::summary::Summary;
use crate::style::{self, FAINT, STRONG};
use crate::{Error, describe, finding, text};

const SHOWN_TIMINGS: usize = 10;

/// Writes to standard output, with styles only where they are wanted. A reader that went away is no error.
pub fn print(styled: &str) -> Result<(), Error> {
    // Choosing takes a system call, and a run prints a line for each case.
    static CHOICE: OnceLock<anstream::ColorChoice> = OnceLock::new();
    let choice = *CHOICE.get_or_init(|| anstream::AutoStream::choice(&io::stdout()));
    match write_whole(anstream::AutoStream::new(io::stdout(), choice), styled) {
        Err(cause) if cause.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written.map_err(Error::writing(Path::new("standard output"))),
    }
}

/// Writes to standard error.
pub fn print_finding(finding: &Finding) {
    // There is nowhere left to report a failure of standard error.
    let _ = write_whole(anstream::stderr(), &(finding::styled(finding) + "\n"));
}

/// Strips styles beforehand: the stream would do it with one system call for each stretch between two of them.
fn write_whole<S>(mut stream: anstream::AutoStream<S>, styled: &str) -> io::Result<()>
where
    S: anstream::stream::RawStream + anstream::stream::AsLockedWrite,
{
    match stream.current_choice() {
        anstream::ColorChoice::Never => stream.into_inner().write_all(style::strip(styled).as_bytes()),
        _ => stream.write_all(styled.as_bytes()),
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    Failures,
    /// Also a line for each expected result.
    Results,
    /// Also measures, and the findings of known results.
    Everything,
}

pub struct Terminal {
    detail: Detail,
    summary: Summary,
    /// Both only for a run that is going on.
    progress: Progress,
    started: Option<Instant>,
}

impl Terminal {
    pub fn new(header: &Header, detail: Detail) -> Result<Self, Error> {
        let summary = Summary::new(&header.devices);
        let mut opening = String::new();
        for device in &header.devices {
            let name = summary.short_name(&device.label).unwrap_or_else(|| "device".to_owned());
            opening += &format!("{} {}\n", style::paint(STRONG, format_args!("{name:>7}")), describe::device(device));
        }
        if let Some(shard) = header.shard {
            opening += &format!("  {} {shard}\n", style::paint(STRONG, "shard"));
        }
        print(&opening)?;
        Ok(Self { detail, summary, progress: Progress::hidden(), started: None })
    }

    pub fn live(header: &Header, detail: Detail) -> Result<Self, Error> {
        let terminal = Self::new(header, detail)?;
        Ok(Self { progress: Progress::start(header.planned), started: Some(Instant::now()), ..terminal })
    }

    /// Counts a result toward the progress bar and the summary.
    pub fn remember(&mut self, result: &CaseResult, tally: &Tally) {
        self.summary.add(result);
        self.progress.show(tally);
    }

    pub fn result(&self, result: &CaseResult) -> Result<(), Error> {
        let (expected, verbose) = (result.is_expected(), self.detail == Detail::Everything);
        if expected && self.detail == Detail::Failures {
            return Ok(());
        }
        let explained = result.outcome.findings.iter().any(|finding| finding.severity == Severity::Error);
        // For a plain failure, the findings say what the reason does, at greater length.
        let plain = matches!(result.verdict(), Verdict::Fail | Verdict::Error) && result.known_status.is_none();
        let mut shown = self.summary.headline(result, !(plain && explained));
        let measures = if verbose { describe::measures(&result.outcome.measures) } else { Vec::new() };
        let launches = describe::launches(&result.outcome, if verbose { usize::MAX } else { SHOWN_TIMINGS });
        for line in measures.into_iter().chain(launches) {
            shown += &format!("{:18}{}\n", "", style::paint(FAINT, line));
        }
        let detail = if !expected || (verbose && result.outcome.status.is_failure()) {
            describe::detail(result)
        } else if explained {
            String::new()
        } else {
            result.outcome.findings.iter().map(finding::styled).collect()
        };
        if !detail.is_empty() {
            shown += &format!("\n{}\n", text::indent("    ", &detail));
        }
        self.progress.above(|| print(&shown))
    }

    pub fn finish(self, tally: &Tally, gaps: &[String]) -> Result<(), Error> {
        drop(self.progress);
        print(&self.summary.render(tally, gaps, self.started.map(|started| started.elapsed())))
    }
}
