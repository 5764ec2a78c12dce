//! JUnit XML, with one `testsuite` a device.

use std::fs::File;
use std::io::{self, BufWriter, Seek, Write};

use clt_outcome::{CaseResult, Header, Verdict};
use quick_xml::escape::escape;

use super::{Format, Output};
use crate::{describe, style, text};

#[derive(Default)]
pub struct Junit {
    suites: Vec<Suite>,
    several_devices: bool,
}

/// A suite's opening tag holds its counts, so its cases wait in a temporary file.
struct Suite {
    name: String,
    properties: Vec<(&'static str, String)>,
    cases: BufWriter<File>,
    counts: Counts,
}

#[derive(Clone, Copy, Default)]
struct Counts {
    tests: u64,
    failures: u64,
    errors: u64,
    skipped: u64,
    seconds: f64,
}

fn attribute(value: &str) -> String {
    escape(text::escape(value)).into_owned()
}

impl Suite {
    fn new(name: &str, properties: Vec<(&'static str, String)>) -> io::Result<Self> {
        let cases = tempfile::tempfile().map_err(|cause| {
            io::Error::new(cause.kind(), format!("no temporary file in {}: {cause}", std::env::temp_dir().display()))
        })?;
        Ok(Self { name: name.to_owned(), properties, cases: BufWriter::new(cases), counts: Counts::default() })
    }

    fn add(&mut self, result: &CaseResult, class_suffix: &str) -> io::Result<()> {
        let (verdict, counts) = (result.verdict(), &mut self.counts);
        counts.tests += 1;
        counts.seconds += result.seconds;
        // Jenkins splits a class name at its last dot, and GitLab takes cases with equal names for one.
        let class = result.id.split("::").next().and_then(|file| file.split('[').next()).unwrap_or_default();
        let class = format!("{class}{class_suffix}").replace('.', "_").replace('/', ".");
        let (class, name) = (attribute(&class), attribute(&result.id));
        write!(self.cases, r#"    <testcase classname="{class}" name="{name}" time="{:.3}""#, result.seconds)?;
        let (element, count) = match verdict {
            Verdict::Pass => return writeln!(self.cases, "/>"),
            Verdict::Skip | Verdict::Known => ("skipped", &mut counts.skipped),
            Verdict::Unexpected | Verdict::Flaky | Verdict::Fail => ("failure", &mut counts.failures),
            Verdict::Timeout | Verdict::Crash | Verdict::Error => ("error", &mut counts.errors),
        };
        *count += 1;
        let reason = describe::reason(result);
        let message = attribute(&reason);
        if verdict.is_expected() {
            return writeln!(self.cases, r#"><{element} message="{message}"/></testcase>"#);
        }
        // GitLab shows the element's text and not its message.
        let body = escape(format!("{reason}\n\n{}", style::strip(&describe::detail(result))));
        let kind = describe::label(verdict, result.outcome.status).to_lowercase();
        writeln!(self.cases, r#"><{element} type="{kind}" message="{message}">{body}</{element}></testcase>"#)
    }

    fn write(self, out: &mut Output) -> io::Result<()> {
        let Counts { tests, failures, errors, skipped, seconds } = self.counts;
        write!(out, r#"  <testsuite name="{}" tests="{tests}" failures="{failures}""#, attribute(&self.name))?;
        writeln!(out, r#" errors="{errors}" skipped="{skipped}" time="{seconds:.3}">"#)?;
        if !self.properties.is_empty() {
            writeln!(out, "    <properties>")?;
            for (name, value) in &self.properties {
                writeln!(out, r#"      <property name="{name}" value="{}"/>"#, attribute(value))?;
            }
            writeln!(out, "    </properties>")?;
        }
        let mut cases = self.cases.into_inner()?;
        cases.rewind()?;
        io::copy(&mut cases, out)?;
        writeln!(out, "  </testsuite>")
    }
}

impl Junit {
    fn suite(&mut self, name: &str) -> io::Result<&mut Suite> {
        let position = self.suites.iter().position(|suite| suite.name == name).unwrap_or(self.suites.len());
        if position == self.suites.len() {
            self.suites.push(Suite::new(name, Vec::new())?);
        }
        Ok(&mut self.suites[position])
    }
}

impl Format for Junit {
    fn begin(&mut self, out: &mut Output, header: &Header) -> io::Result<()> {
        self.several_devices = header.devices.len() > 1;
        for device in &header.devices {
            let properties = vec![
                ("clt", header.clt.clone()),
                ("seed", header.seed.to_string()),
                ("platform", device.platform.clone()),
                ("platform_version", device.platform_version.clone()),
                ("device_version", device.version.clone()),
                ("driver_version", device.driver_version.clone()),
            ];
            self.suites.push(Suite::new(&device.label, properties)?);
        }
        writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)
    }

    fn result(&mut self, _: &mut Output, result: &CaseResult) -> io::Result<()> {
        let suffix = if self.several_devices { format!(" on {}", result.device) } else { String::new() };
        self.suite(if result.device.is_empty() { "clt" } else { &result.device })?.add(result, &suffix)
    }

    fn end(&mut self, out: &mut Output, gaps: &[String]) -> io::Result<()> {
        if !gaps.is_empty() {
            let suite = self.suite("clt")?;
            suite.counts.tests += 1;
            suite.counts.errors += 1;
            let (message, body) = (attribute(&gaps[0]), escape(text::block(&gaps.join("\n"))));
            write!(suite.cases, r#"    <testcase classname="clt" name="whole run" time="0.000">"#)?;
            writeln!(suite.cases, r#"<error type="incomplete" message="{message}">{body}</error></testcase>"#)?;
        }
        let sum = |count: fn(Counts) -> u64| self.suites.iter().map(|suite| count(suite.counts)).sum::<u64>();
        let (tests, failures, errors) = (sum(|c| c.tests), sum(|c| c.failures), sum(|c| c.errors));
        writeln!(out, r#"<testsuites name="clt" tests="{tests}" failures="{failures}" errors="{errors}">"#)?;
        self.suites.drain(..).try_for_each(|suite| suite.write(out))?;
        writeln!(out, "</testsuites>")
    }
}
