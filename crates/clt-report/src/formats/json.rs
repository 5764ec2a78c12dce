//! JSON Lines: the one format that keeps everything, and that clt reads back.

use std::io::{self, Write};

use clt_outcome::{CaseResult, FORMAT_VERSION, Header, Record};

use super::{Format, Output};

pub struct Json;

/// Flushes, so that a killed run loses no finished result.
fn write_record(out: &mut Output, record: &Record) -> io::Result<()> {
    serde_json::to_writer(&mut *out, record)?;
    out.write_all(b"\n")?;
    out.flush()
}

impl Format for Json {
    fn begin(&mut self, out: &mut Output, header: &Header) -> io::Result<()> {
        write_record(out, &Record::Header(Header { format: FORMAT_VERSION, ..header.clone() }.into()))
    }

    fn result(&mut self, out: &mut Output, result: &CaseResult) -> io::Result<()> {
        write_record(out, &Record::Result(Box::new(result.clone())))
    }

    fn end(&mut self, out: &mut Output, gaps: &[String]) -> io::Result<()> {
        gaps.iter().try_for_each(|gap| write_record(out, &Record::Gap { message: gap.clone() }))
    }
}
