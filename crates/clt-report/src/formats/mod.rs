//! The report files. Each is written as results arrive, so that none holds a run in memory.

mod csv;
mod html;
mod json;
mod junit;

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use clt_outcome::{CaseResult, Header};
use tempfile::{NamedTempFile, TempPath};

use crate::Error;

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
    path: PathBuf,
    out: Output,
    format: Box<dyn Format>,
    /// Where `out` really writes, until [`Reports::publish`].
    staged: Option<TempPath>,
}

impl Report {
    fn create(path: &Path, format: Box<dyn Format>, header: &Header, keep_old: bool) -> io::Result<Self> {
        let folder = path.parent().unwrap_or(Path::new(""));
        fs::create_dir_all(folder)?;
        let (path, file, staged) = if keep_old && path.is_file() {
            let path = fs::canonicalize(path)?;
            let (file, staged) = NamedTempFile::new_in(path.parent().unwrap_or(folder))?.into_parts();
            file.set_permissions(path.metadata()?.permissions())?;
            (path, file, Some(staged))
        } else {
            (path.to_owned(), File::create(path)?, None)
        };
        let mut report = Self { path, out: BufWriter::new(file), format, staged };
        report.format.begin(&mut report.out, header)?;
        report.out.flush()?;
        Ok(report)
    }
}

pub(crate) struct Reports(Vec<Report>);

impl Reports {
    /// With `keep_old`, files that exist stay as they are until [`Self::publish`].
    pub fn create(files: &Files, header: &Header, keep_old: bool) -> Result<Self, Error> {
        files.check_distinct(&[])?;
        // JSON comes last, so that earlier results outlive a mistake in another report's path.
        let formats: [(_, Box<dyn Format>); 4] = [
            (&files.junit, Box::<junit::Junit>::default()),
            (&files.csv, Box::<csv::Csv>::default()),
            (&files.html, Box::<html::Html>::default()),
            (&files.json, Box::new(json::Json)),
        ];
        let wanted = formats.into_iter().filter_map(|(path, format)| Some((path.as_deref()?, format)));
        let reports =
            wanted.map(|(path, format)| Report::create(path, format, header, keep_old).map_err(Error::writing(path)));
        reports.collect::<Result<_, _>>().map(Self)
    }

    pub fn publish(&mut self) -> Result<(), Error> {
        self.each(|report| report.staged.take().map_or(Ok(()), |staged| Ok(staged.persist(&report.path)?)))
    }

    pub fn result(&mut self, result: &CaseResult) -> Result<(), Error> {
        self.each(|report| report.format.result(&mut report.out, result))
    }

    pub fn finish(mut self, gaps: &[String]) -> Result<(), Error> {
        self.each(|report| report.format.end(&mut report.out, gaps).and_then(|()| report.out.flush()))
    }

    /// A report that fails is given up, and costs the others nothing.
    fn each(&mut self, mut write: impl FnMut(&mut Report) -> io::Result<()>) -> Result<(), Error> {
        let mut first_error = None;
        self.0.retain_mut(|report| {
            let Err(cause) = write(report) else { return true };
            first_error.get_or_insert(Error::writing(&report.path)(cause));
            false
        });
        first_error.map_or(Ok(()), Err)
    }
}
