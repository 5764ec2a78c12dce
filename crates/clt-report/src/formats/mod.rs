//! The report files. Each is written as results arrive, so that none holds a run in memory.

mod claim;
mod csv;
mod html;
mod json;
mod junit;

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use clt_outcome::{CaseResult, Header};

use self::claim::Claim;
use crate::Error;

/// How often a run looks whether its reports are still there. Hours of results must not go into a deleted file.
const VERIFY_EVERY: Duration = Duration::from_secs(1);

/// In `--junit specs/*.yaml`, where the report's name was forgotten, the first spec takes its place.
const SPEC_ENDINGS: [&str; 5] = ["yaml", "yml", "toml", "cl", "program_test"];

/// The report files to write.
#[derive(Clone, Debug, Default, clap::Args)]
#[command(about = None, long_about = None)]
pub struct Files {
    /// Write JSON Lines, one result a line as they arrive
    #[arg(long, value_name = "FILE", help_heading = "Reports")]
    pub json: Option<PathBuf>,
    /// Write JUnit XML, for GitLab, Jenkins and the like
    #[arg(long, value_name = "FILE", help_heading = "Reports")]
    pub junit: Option<PathBuf>,
    /// Write a results.csv as deqp-runner does
    #[arg(long, value_name = "FILE", help_heading = "Reports")]
    pub csv: Option<PathBuf>,
    /// Write one self-contained HTML page
    #[arg(long, value_name = "FILE", help_heading = "Reports")]
    pub html: Option<PathBuf>,
}

impl Files {
    /// Refuses a report that would overwrite another, or one of `inputs`, or what looks like an input.
    pub(crate) fn check_distinct(&self, inputs: &[PathBuf]) -> Result<(), Error> {
        let resolve = |path: &PathBuf| fs::canonicalize(path).or_else(|_| std::path::absolute(path)).ok();
        let mut taken: Vec<_> = inputs.iter().filter_map(resolve).collect();
        for path in [&self.json, &self.junit, &self.csv, &self.html].into_iter().flatten() {
            let ends_in = |ending: &str| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending));
            let is_input =
                SPEC_ENDINGS.into_iter().any(ends_in) || ends_in("jsonl") && self.json.as_ref() != Some(path);
            if is_input && path.exists() {
                return Err(Error::OverwriteInput { path: path.clone() });
            }
            match resolve(path) {
                Some(resolved) if taken.contains(&resolved) => return Err(Error::Overwrite { path: path.clone() }),
                resolved => taken.extend(resolved),
            }
        }
        Ok(())
    }
}

type Output = BufWriter<File>;

trait Format: Send {
    fn begin(&mut self, out: &mut Output, header: &Header) -> io::Result<()>;
    fn result(&mut self, out: &mut Output, result: &CaseResult) -> io::Result<()>;
    /// `gaps` says why the results are not those of a whole run. No format may look like a success then.
    fn end(&mut self, out: &mut Output, gaps: &[String]) -> io::Result<()>;
}

struct Report {
    claim: Claim,
    out: Output,
    format: Box<dyn Format>,
}

impl Report {
    fn begin(mut claim: Claim, mut format: Box<dyn Format>, header: &Header, keep_old: bool) -> Result<Self, Error> {
        let begun = claim.open(keep_old).map(BufWriter::new).and_then(|mut out| {
            format.begin(&mut out, header)?;
            out.flush().map(|()| out)
        });
        Ok(Self { out: begun.map_err(Error::writing(&claim.path))?, claim, format })
    }
}

pub(crate) struct Reports {
    open: Vec<Report>,
    verified: Instant,
}

impl Reports {
    /// With `keep_old`, files that exist stay as they are until [`Self::publish`].
    pub fn create(files: &Files, header: &Header, keep_old: bool) -> Result<Self, Error> {
        files.check_distinct(&[])?;
        // JSON comes last, so that earlier results outlive a failure to begin another report.
        let formats: [(_, Box<dyn Format>); 4] = [
            (&files.junit, Box::<junit::Junit>::default()),
            (&files.csv, Box::<csv::Csv>::default()),
            (&files.html, Box::<html::Html>::default()),
            (&files.json, Box::new(json::Json)),
        ];
        let wanted = formats.into_iter().filter_map(|(path, format)| Some((path.as_deref()?, format)));
        // None is emptied before all are ours, so that a run that is refused spoils nothing.
        let claimed = wanted.map(|(path, format)| Ok((Claim::new(path).map_err(Error::writing(path))?, format)));
        let claimed: Vec<_> = claimed.collect::<Result<_, Error>>()?;
        let open = claimed.into_iter().map(|(claim, format)| Report::begin(claim, format, header, keep_old));
        Ok(Self { open: open.collect::<Result<_, _>>()?, verified: Instant::now() })
    }

    pub fn publish(&mut self) -> Result<(), Error> {
        self.each(|report| report.claim.publish())
    }

    pub fn result(&mut self, result: &CaseResult) -> Result<(), Error> {
        let written = self.each(|report| report.format.result(&mut report.out, result));
        if self.verified.elapsed() < VERIFY_EVERY {
            return written;
        }
        self.verified = Instant::now();
        written.and(self.each(|report| report.claim.verify()))
    }

    pub fn finish(mut self, gaps: &[String]) -> Result<(), Error> {
        self.each(|report| {
            report.claim.verify()?;
            report.format.end(&mut report.out, gaps).and_then(|()| report.out.flush())
        })
    }

    /// A report that fails is given up, and costs the others nothing.
    fn each(&mut self, mut write: impl FnMut(&mut Report) -> io::Result<()>) -> Result<(), Error> {
        let mut first_error = None;
        self.open.retain_mut(|report| {
            let Err(cause) = write(report) else { return true };
            first_error.get_or_insert(Error::writing(&report.claim.path)(cause));
            false
        });
        first_error.map_or(Ok(()), Err)
    }
}
