//! One self-contained page. The results are lines of JSON inside it, and its script draws only those in view.

use std::io::{self, Write};

use clt_outcome::{CaseResult, Class, Finding, Header, Picture};
use serde::Serialize;
use serde_json::json;

use super::{Format, Output};
use crate::groups::Groups;
use crate::limits::{HTML_DETAIL_BYTES, HTML_EXPECTED_DETAIL_BYTES};
use crate::{describe, finding, mismatch, style, text};

const SHOWN_TIMINGS: usize = 100;
const PAGE: &str = include_str!("page.html");
const STYLE: &str = include_str!("page.css");
const SCRIPTS: [&str; 4] =
    [include_str!("results.js"), include_str!("detail.js"), include_str!("triage.js"), include_str!("grid.js")];

#[derive(Default)]
pub struct Html {
    header: Header,
    /// The grid's columns: the labels of the header's devices, then any others that results name.
    columns: Vec<String>,
    groups: Groups,
    detail_bytes: usize,
    expected_detail_bytes: usize,
}

#[derive(Serialize)]
struct Detail<'a> {
    file: &'a str,
    findings: Vec<FindingView<'a>>,
    measures: Vec<String>,
    stack: String,
    output: String,
    rule: &'a [String],
    artifacts: Option<&'a str>,
    rerun: &'a str,
}

#[derive(Default, Serialize)]
struct FindingView<'a> {
    text: String,
    headings: Vec<&'static str>,
    /// Whether the element differs, and its cells.
    rows: Vec<(bool, Vec<String>)>,
    compared: u64,
    errors: &'a [Option<f32>],
    unit: &'a str,
    picture: Option<&'a Picture>,
}

impl<'a> FindingView<'a> {
    fn new(finding: &'a Finding) -> Self {
        let text = style::strip(&finding::diagnostic(finding));
        let Some(found) = &finding.mismatch else { return Self { text, ..Self::default() } };
        let (headings, rows) = mismatch::columns(&found.window);
        Self {
            text,
            headings,
            rows: found.window.iter().map(|element| element.differs).zip(rows).collect(),
            compared: found.compared,
            errors: &found.errors,
            unit: &found.error_unit,
            picture: found.picture.as_ref(),
        }
    }
}

/// JSON that cannot end the `script` element that holds it.
fn embed(value: &impl Serialize) -> io::Result<String> {
    Ok(serde_json::to_string(value)?.replace('<', "\\u003c"))
}

impl Html {
    /// Empty if there is none, and `null` if the page has no room for it.
    fn detail(&mut self, result: &CaseResult) -> io::Result<String> {
        let (outcome, expected) = (&result.outcome, result.is_expected());
        if outcome.findings.is_empty()
            && outcome.measures.is_empty()
            && outcome.compared.is_none()
            && outcome.timings.is_empty()
            && result.output.is_empty()
            && result.rule.is_empty()
            && result.rerun.is_empty()
        {
            return Ok(String::new());
        }
        if self.detail_bytes >= HTML_DETAIL_BYTES
            || (expected && self.expected_detail_bytes >= HTML_EXPECTED_DETAIL_BYTES)
        {
            return Ok("null".to_owned());
        }
        let detail = embed(&Detail {
            file: &result.file,
            findings: outcome.findings.iter().map(FindingView::new).collect(),
            measures: [describe::measures(&outcome.measures), describe::launches(outcome, SHOWN_TIMINGS)].concat(),
            stack: describe::stack(outcome),
            artifacts: result.artifacts.as_deref(),
            output: describe::output(result),
            rule: &result.rule,
            rerun: &result.rerun,
        })?;
        self.detail_bytes += detail.len();
        self.expected_detail_bytes += if expected { detail.len() } else { 0 };
        Ok(detail)
    }
}

impl Format for Html {
    fn begin(&mut self, out: &mut Output, header: &Header) -> io::Result<()> {
        self.header = header.clone();
        self.columns = header.devices.iter().map(|device| device.label.clone()).collect();
        writeln!(out, r#"{}<script id="results" type="text/plain">"#, PAGE.replace("/* page.css */", STYLE))
    }

    /// A tab parts the summary from the detail, which the page parses only when it is asked for.
    fn result(&mut self, out: &mut Output, result: &CaseResult) -> io::Result<()> {
        let column = self.columns.iter().position(|label| *label == result.device).unwrap_or_else(|| {
            self.columns.push(result.device.clone());
            self.columns.len() - 1
        });
        let (verdict, status, seconds) =
            (result.verdict(), result.outcome.status, (result.seconds * 1e3).round() / 1e3);
        let (id, reason) = (text::escape(&result.id), describe::reason(result));
        let (class, group) = (result.outcome.class(), self.groups.add(result));
        let summary = embed(&(id, column, verdict, status, seconds, reason, class, group))?;
        writeln!(out, "{summary}\t{}", self.detail(result)?)
    }

    fn end(&mut self, out: &mut Output, gaps: &[String]) -> io::Result<()> {
        let header = &self.header;
        let driver = |column: usize| header.devices.get(column).map(describe::driver).unwrap_or_default();
        let devices =
            self.columns.iter().enumerate().map(|(column, label)| json!({ "label": label, "driver": driver(column) }));
        let run = embed(&json!({
            "clt": header.clt,
            // JavaScript's numbers cannot hold every seed.
            "seed": header.seed.to_string(),
            "shard": header.shard.map(|shard| shard.to_string()),
            "devices": devices.collect::<Vec<_>>(),
            "gaps": gaps,
            "classes": Class::ALL.map(|class| (class, class.meaning())),
            "groups": self.groups.sorted(),
        }))?;
        writeln!(out, "</script>\n<script id=\"run\" type=\"application/json\">{run}</script>")?;
        writeln!(out, "<script>\n\"use strict\";\n{}</script>\n</body>\n</html>", SCRIPTS.join("\n"))
    }
}
