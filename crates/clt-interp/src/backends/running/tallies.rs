//! `tally`: how often each outcome was seen.

use std::collections::BTreeMap;
use std::sync::Mutex;

use clt_driver::lock;
use clt_eval::{Result, Stop, Value};
use clt_outcome::Measure;
use clt_spec::Tally;
use clt_syntax::{Diagnostic, Span};

use crate::frame::Frame;
use crate::{judge, limits};

/// A failure lists this many of the outcomes that are allowed, and as many of the others.
const SHOWN: usize = 32;

#[derive(Default)]
struct Seen {
    words: String,
    count: u64,
    forbidden_by: Option<Span>,
}

/// By where each `tally` is written.
#[derive(Default)]
pub struct Tallies(Mutex<BTreeMap<Span, BTreeMap<Vec<i128>, Seen>>>);

impl Tallies {
    pub fn count(&self, frame: &Frame, tally: &Tally) -> Result<()> {
        let (Some(columns), Some((first, _))) = (judge::outcomes(frame, tally)?, tally.values.first()) else {
            return Ok(());
        };
        let mut counts = BTreeMap::<Vec<i128>, u64>::new();
        for row in 0..columns.iter().map(Vec::len).max().unwrap_or(0) {
            *counts.entry(columns.iter().map(|column| column[row % column.len()]).collect()).or_default() += 1;
        }
        for (outcome, count) in counts {
            let forbidden_by =
                judge::is_forbidden(frame, tally, outcome.iter().copied().map(Value::integer).collect())?;
            let words = tally.values.iter().zip(&outcome).map(|((name, _), value)| format!("{} = {value}", name.name));
            let (words, mut all) = (words.collect::<Vec<_>>().join(", "), lock(&self.0));
            let outcomes = all.entry(first.span).or_default();
            let seen = outcomes.entry(outcome).or_default();
            *seen = Seen { words, count: seen.count + count, forbidden_by: seen.forbidden_by.or(forbidden_by) };
            if outcomes.len() > limits::OUTCOMES {
                let mistake =
                    Diagnostic::error(first.span, format!("more than {} different outcomes", limits::OUTCOMES));
                return Err(mistake.help("count a condition, such as `x > 0`, in the place of the value").into());
            }
        }
        Ok(())
    }

    /// A forbidden outcome fails the case only now, so that the counts are whole.
    pub fn conclude(&self, frame: &Frame) -> Result<()> {
        let mut failures = Vec::new();
        for outcomes in lock(&self.0).values() {
            for Seen { words, count, .. } in outcomes.values() {
                frame.run().findings.measure(Measure::Tally { outcome: words.clone(), count: *count });
            }
            let Some(span) = outcomes.values().find_map(|seen| seen.forbidden_by) else { continue };
            let of_kind = |is_forbidden| {
                outcomes.values().filter(move |it| it.forbidden_by.is_some() == is_forbidden).take(SHOWN)
            };
            let line = |seen: &Seen| {
                format!(
                    "\n{:>10}  {}{}",
                    seen.count,
                    seen.words,
                    if seen.forbidden_by.is_some() { "  (forbidden)" } else { "" }
                )
            };
            let (lines, total) =
                (of_kind(true).chain(of_kind(false)).map(line), outcomes.values().map(|it| it.count).sum::<u64>());
            let note = format!("how often each was seen, of {total} in all:{}", lines.collect::<String>());
            failures.push(Diagnostic::error(span, "a forbidden outcome was seen").note(note));
        }
        if failures.is_empty() { Ok(()) } else { Err(Stop::Failures(failures)) }
    }
}
