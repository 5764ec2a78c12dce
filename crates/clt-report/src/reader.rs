//! Reads a result file, a line at a time.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use clt_outcome::{CaseResult, FORMAT_VERSION, Header, Record};
use serde::Deserialize;

use crate::limits::RECORD_BYTES;
use crate::{Error, describe, text};

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// The results of a file that `--json` wrote. A last line that was cut short, and fields and kinds of line that a
/// later release added, are passed over.
#[derive(Debug)]
pub struct ResultFile {
    path: PathBuf,
    input: BufReader<File>,
    line: Vec<u8>,
    line_number: u64,
    header: Header,
    results: u64,
    gaps: Vec<String>,
    ended: bool,
}

/// All that every version of the header is sure to have.
#[derive(Deserialize)]
struct Versioned {
    format: u32,
}

impl ResultFile {
    pub fn open(path: &Path) -> Result<Self, Error> {
        let mut file = Self {
            path: path.to_owned(),
            input: BufReader::new(File::open(path).map_err(Error::reading(path))?),
            line: Vec::new(),
            line_number: 0,
            header: Header::default(),
            results: 0,
            gaps: Vec::new(),
            ended: false,
        };
        if !file.read_line()? {
            return Err(file.invalid("the file is empty; the run that was to write it never began"));
        }
        let line = file.line.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&file.line);
        match (serde_json::from_slice(line), serde_json::from_slice(line)) {
            (Ok(Versioned { format }), _) if format > FORMAT_VERSION => Err(file.invalid(format!(
                "the file has format {format}, and this clt reads up to format {FORMAT_VERSION}; use a newer clt"
            ))),
            (Ok(_), Ok(Record::Header(header))) => Ok(Self { header: *header, ..file }),
            _ => Err(file.invalid("this is not the header of a result file; `clt run --json FILE` writes one")),
        }
    }

    pub fn header(&self) -> &Header {
        &self.header
    }

    /// Why the results are not those of a whole run. Ask once all are read.
    pub fn gaps(&self) -> impl Iterator<Item = String> {
        // A run that was interrupted says so itself; one that was killed had no chance to.
        let shortfall = describe::shortfall(self.results, self.header.planned).filter(|gap| !self.gaps.contains(gap));
        self.gaps.iter().cloned().chain(shortfall).map(|gap| format!("{}: {gap}", self.path.display()))
    }

    fn invalid(&self, problem: impl Into<String>) -> Error {
        Error::Invalid { path: self.path.clone(), line: self.line_number, problem: problem.into() }
    }

    /// Reads the next line that is not blank, and tells whether there was one.
    fn read_line(&mut self) -> Result<bool, Error> {
        loop {
            self.line.clear();
            self.line_number += 1;
            let mut input = self.input.by_ref().take(RECORD_BYTES);
            let length = input.read_until(b'\n', &mut self.line).map_err(Error::reading(&self.path))?;
            if length as u64 == RECORD_BYTES {
                return Err(self.invalid(format!("the line is over {} MiB, so it is no result", RECORD_BYTES >> 20)));
            }
            if length == 0 || !self.line.trim_ascii().is_empty() {
                return Ok(length > 0);
            }
        }
    }

    fn read_result(&mut self) -> Result<Option<CaseResult>, Error> {
        while self.read_line()? {
            match serde_json::from_slice(&self.line) {
                Ok(Record::Result(result)) => {
                    self.results += u64::from(result.is_planned());
                    return Ok(Some(*result));
                }
                Ok(Record::Gap { message }) => self.gaps.push(message),
                Ok(Record::Unknown) => {}
                Ok(Record::Header(_)) => {
                    return Err(self.invalid("a second run begins here; join result files with `clt report --json`"));
                }
                Err(cause) if !cause.is_data() && !self.line.ends_with(b"\n") => break,
                Err(cause) => {
                    let cause = cause.to_string().replace(" at line 1 column ", " at column ");
                    return Err(self.invalid(format!("this is not a result: {}", text::line(&cause))));
                }
            }
        }
        Ok(None)
    }
}

impl Iterator for ResultFile {
    type Item = Result<CaseResult, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let item = if self.ended { None } else { self.read_result().transpose() };
        self.ended = !matches!(item, Some(Ok(_)));
        item
    }
}
