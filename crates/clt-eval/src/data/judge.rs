//! Judges one scalar of each element in a frame.

use std::cell::Cell;

use clt_syntax::Diagnostic;
use clt_syntax::ast::{BinaryOp, Unit};
use clt_value::{Format, Judge, Leaf, Rounding, Tolerance, Verdict, Wide};

use crate::column::Column;
use crate::node::{Atom, Kind, Node, Op};
use crate::run::{Budget, Flushing, Frame, Halt, Mode, Ran, if_known};
use crate::{Flush, describe, limits};

/// What one scalar of an element must be.
pub(super) struct Check {
    pub leaf: Leaf,
    pub expected: Node,
    /// `None` when only looking for mistakes.
    pub actual: Option<Node>,
    pub tolerances: Vec<(Unit, Node)>,
}

/// A row that differs, and by how much.
#[derive(Clone, Copy)]
pub(super) struct Miss {
    pub row: usize,
    pub error: f64,
}

impl Check {
    pub fn nodes(&self) -> impl Iterator<Item = &Node> {
        self.tolerances.iter().map(|(_, amount)| amount).chain([&self.expected]).chain(&self.actual)
    }

    /// What errors are measured in.
    pub fn unit(&self) -> Unit {
        match self.tolerances.first() {
            Some(&(unit, _)) => unit,
            None if self.leaf.scalar.is_real() => Unit::Ulp,
            None => Unit::Abs,
        }
    }

    pub fn error(&self, actual: Atom, expected: Atom) -> f64 {
        let distance = match (actual, expected) {
            (Atom::Integer(actual), Atom::Integer(expected)) => {
                Atom::Integer(actual.saturating_sub(expected)).real().abs()
            }
            _ => (actual.real() - expected.real()).abs(),
        };
        match (self.unit(), self.leaf.scalar.format()) {
            (Unit::Ulp, Some(format)) if self.tolerances.is_empty() => {
                format.ulp_error(actual.real(), format.round(expected.real(), Rounding::Nearest))
            }
            (Unit::Ulp, Some(format)) => format.ulp_error(actual.real(), expected.real()),
            (Unit::Rel, _) if distance != 0.0 => distance / expected.real().abs(),
            _ => distance,
        }
    }
}

/// One thread's judge.
pub(super) struct Judging {
    flush: Flush,
    /// The groups of inputs that may be flushed.
    groups: u8,
    /// Failures that every second look has upheld.
    pub confirmed: u64,
    measuring: bool,
    pub largest_ulp: Option<f64>,
    /// Whether anything but `_` was met.
    pub has_judged: bool,
}

impl Judging {
    pub fn new(flush: Flush, flushable: usize) -> Self {
        let groups = if flush == Flush::default() { 0 } else { flushable.min(limits::FLUSH_GROUPS.into()) as u8 };
        Self { flush, groups, confirmed: 0, measuring: false, largest_ulp: None, has_judged: false }
    }

    pub fn measuring(self, on: bool) -> Self {
        Self { measuring: on, ..self }
    }

    /// The rows that differ, in order. Misses that another option may yet excuse are not `is_final`.
    pub fn misses(&mut self, check: &Check, expected: &Node, frame: &Frame, is_final: bool) -> Ran<Vec<Miss>> {
        match expected.op {
            Op::Any => Ok(Vec::new()),
            Op::OneOf => {
                // The distance to an option that was not taken is no measure of accuracy.
                let largest = self.largest_ulp;
                let mut misses = self.misses(check, &expected.operands[0], frame, false)?;
                for option in &expected.operands[1..] {
                    let others = self.misses(check, option, frame, false)?;
                    let both = |miss: Miss| {
                        let other = others[others.binary_search_by_key(&miss.row, |other| other.row).ok()?];
                        Some(Miss { error: miss.error.min(other.error), ..miss })
                    };
                    misses = misses.into_iter().filter_map(both).collect();
                }
                self.largest_ulp = largest;
                Ok(if is_final { self.uphold(check, expected, frame, misses) } else { misses })
            }
            Op::If | Op::Pick if expected.is_pattern => {
                let mut misses = Vec::new();
                for (branch, rows) in frame.branches(expected)? {
                    let found = self.misses(check, branch, &frame.select(&rows, u64::MAX, frame.mode), is_final)?;
                    misses.extend(found.into_iter().map(|miss| Miss { row: rows[miss.row], ..miss }));
                }
                misses.sort_by_key(|miss| miss.row);
                Ok(misses)
            }
            _ => {
                self.has_judged = true;
                let mut misses = self.first_look(check, expected, frame)?;
                if !misses.is_empty() && expected.has_reals {
                    self.excuse_flushing(check, expected, frame, &mut misses);
                }
                Ok(if is_final { self.uphold(check, expected, frame, misses) } else { misses })
            }
        }
    }

    /// Whether a row that missed every option passes all of one by the wide reference.
    pub fn excuses_element(&mut self, options: &[Vec<Check>], frame: &Frame, row: usize) -> bool {
        if self.confirmed >= limits::CONFIRMED_FAILURES {
            return false;
        }
        let frame = frame.select(&[row], u64::MAX, frame.mode);
        let passes = |check: &Check| {
            let mut afresh = Self { confirmed: 0, ..*self };
            afresh.misses(check, &check.expected, &frame, true).is_ok_and(|misses| misses.is_empty())
        };
        let is_excused = options.iter().any(|option| option.iter().all(passes));
        self.confirmed += u64::from(!is_excused);
        is_excused
    }

    /// Keeps the misses that the wide reference agrees with: cancellation may have spoiled the one in double.
    fn uphold(&mut self, check: &Check, expected: &Node, frame: &Frame, mut misses: Vec<Miss>) -> Vec<Miss> {
        let options =
            if matches!(expected.op, Op::OneOf) { &expected.operands[..] } else { std::slice::from_ref(expected) };
        misses.retain(|miss| {
            let excuses = |option: &Node| {
                option.has_reals && !option.is_pattern && self.wide_look(check, option, frame, miss.row) == Some(true)
            };
            let is_upheld = self.confirmed >= limits::CONFIRMED_FAILURES || !options.iter().any(excuses);
            self.confirmed += u64::from(is_upheld);
            is_upheld
        });
        if check.unit() == Unit::Ulp {
            misses.iter().filter(|miss| miss.error.is_finite()).for_each(|miss| self.note_ulp(miss.error));
        }
        misses
    }

    fn note_ulp(&mut self, error: f64) {
        self.largest_ulp = Some(self.largest_ulp.unwrap_or(0.0).max(error));
    }

    /// Drops the misses that flushing some subnormal inputs explains. A flushed zero may lose its sign.
    fn excuse_flushing(&mut self, check: &Check, expected: &Node, frame: &Frame, misses: &mut Vec<Miss>) {
        for (groups, keeps_sign) in (1..1u8 << self.groups).rev().flat_map(|groups| [(groups, true), (groups, false)]) {
            let flushing = Flushing { formats: self.flush, groups, keeps_sign, met_subnormal: Cell::new(false) };
            let mode = Mode { flushing: Some(&flushing), ..frame.mode };
            let rows: Vec<usize> = misses.iter().map(|miss| miss.row).collect();
            if let Ok(still) = self.first_look(check, expected, &frame.select(&rows, u64::MAX, mode)) {
                *misses = still.iter().map(|miss| misses[miss.row]).collect();
            }
            let is_every_group = groups.count_ones() == u32::from(self.groups);
            if misses.is_empty() || (is_every_group && !flushing.met_subnormal.get()) {
                return;
            }
        }
    }

    fn first_look(&mut self, check: &Check, node: &Node, frame: &Frame) -> Ran<Vec<Miss>> {
        let expected = if_known(frame.evaluate(node))?;
        let tolerances = tolerances(check, frame, expected.as_ref())?;
        let (expected, Some(actual)) = (expected.ok_or(Halt::Unknown)?, &check.actual) else { return Ok(Vec::new()) };
        let actual = frame.evaluate(actual)?;
        let Some(format) = check.leaf.scalar.format() else {
            let differs = actual.clone().compare(BinaryOp::NotEqual, expected.clone());
            let rows = differs.iter().enumerate().filter(|(_, differs)| **differs).map(|(row, _)| row);
            let misses = rows.filter(|&row| !is_near(actual.atom(row), expected.atom(row), at(&tolerances, row)));
            return Ok(misses
                .map(|row| Miss { row, error: check.error(actual.atom(row), expected.atom(row)) })
                .collect());
        };
        let (actual, mut expected, judge) = (actual.reals(), expected.reals(), self.judge(format, node));
        let mut suspects = Vec::new();
        judge.screen(&actual, &expected, tolerances.as_deref(), &mut suspects);
        let mut misses = Vec::new();
        for row in suspects {
            let tolerance = at(&tolerances, row);
            let passes = match judge.judge(actual[row], expected[row], tolerance) {
                Verdict::Doubtful => (self.confirmed < limits::CONFIRMED_FAILURES)
                    .then(|| self.wide_look(check, node, frame, row))
                    .flatten()
                    .unwrap_or_else(|| judge.judge_wide(actual[row], &expected[row].into(), tolerance)),
                verdict => verdict == Verdict::Pass,
            };
            if !passes {
                misses.push(Miss { row, error: check.error(Atom::Real(actual[row]), Atom::Real(expected[row])) });
            }
            // A miss may yet be excused, and a flushed result is no measure of accuracy.
            if !passes || actual[row] == 0.0 {
                expected[row] = f64::NAN;
            }
        }
        if self.measuring && tolerances.is_some() && frame.mode.is_plain() {
            self.note_ulp(largest_ulp(format, &actual, &expected, self.largest_ulp.unwrap_or(0.0)));
        }
        Ok(misses)
    }

    fn judge(&self, format: Format, expected: &Node) -> Judge {
        Judge { format, may_flush: self.flush.allows(format), exact_reference: expected.rounds_truly(format) }
    }

    /// Whether one row passes by the wide reference; `None` if that has no answer within its budget.
    fn wide_look(&self, check: &Check, node: &Node, frame: &Frame, row: usize) -> Option<bool> {
        let expected = wide_value(node, frame, row)?;
        let frame = frame.select(&[row], u64::MAX, Mode::plain(frame.mode.budget));
        let tolerance = at(&tolerances(check, &frame, None).ok()?, 0);
        let actual = frame.evaluate(check.actual.as_ref()?).ok()?.atom(0);
        Some(match check.leaf.scalar.format() {
            Some(format) => self.judge(format, node).judge_wide(actual.real(), &expected.wides()[0], tolerance),
            None => is_near(actual, expected.atom(0), tolerance),
        })
    }
}

/// One row by the wide reference; `None` if that has no answer within its budget.
pub(super) fn wide_value(node: &Node, frame: &Frame, row: usize) -> Option<Column> {
    let budget = Budget::new(limits::WIDE_WORK);
    let wide = Mode { budget: &budget, is_wide: true, ..frame.mode };
    frame.select(&[row], node.uses, wide).evaluate(node).ok()
}

pub(super) fn at(tolerances: &Option<Vec<Tolerance>>, row: usize) -> Option<Tolerance> {
    tolerances.as_ref().map(|each| each[row % each.len()])
}

/// One for all rows, or one for each. Beside an expected value that is not finite, a tolerance does not matter.
pub(super) fn tolerances(check: &Check, frame: &Frame, expected: Option<&Column>) -> Ran<Option<Vec<Tolerance>>> {
    if check.tolerances.is_empty() {
        return Ok(None);
    }
    let is_constant = check.tolerances.iter().all(|(_, amount)| amount.uses == 0);
    let mode = Mode::plain(frame.mode.budget);
    let own = match is_constant {
        true => Some(Frame::new(1, mode)),
        false => (!frame.mode.is_plain()).then(|| frame.select(&(0..frame.len).collect::<Vec<_>>(), u64::MAX, mode)),
    };
    let frame = own.as_ref().unwrap_or(frame);
    let mut tolerances = vec![Tolerance::default(); frame.len];
    for (unit, node) in &check.tolerances {
        for (row, (tolerance, amount)) in tolerances.iter_mut().zip(frame.evaluate(node)?.reals()).enumerate() {
            let matters = || is_constant || expected.is_some_and(|expected| expected.atom(row).real().is_finite());
            if (amount.is_nan() || amount < 0.0) && matters() {
                let title = format!("a tolerance of {} accepts nothing", describe::atom(Atom::Real(amount), None));
                let mistake = Diagnostic::error(node.span, title)
                    .help("make it zero or more, with `fabs(...)` or `fmax(..., 0)`");
                return Err(frame.fault(node, row, mistake));
            }
            let kind = match unit {
                Unit::Ulp => &mut tolerance.ulp,
                Unit::Abs => &mut tolerance.abs,
                Unit::Rel => &mut tolerance.rel,
            };
            *kind = kind.max(amount);
        }
    }
    Ok(Some(tolerances))
}

/// For an integer element.
pub(super) fn is_near(actual: Atom, expected: Atom, tolerance: Option<Tolerance>) -> bool {
    let Some(Tolerance { abs, rel, .. }) = tolerance else { return actual == expected };
    let allowance = abs.max(rel * expected.real().abs());
    match expected.kind() {
        Kind::Real if !expected.real().is_finite() => false,
        Kind::Real if actual.real().abs() < f64::from(u32::MAX) => (actual.real() - expected.real()).abs() <= allowance,
        Kind::Real => (&Wide::from(actual.integer()) - &Wide::from(expected.real())).abs() <= Wide::from(allowance),
        _ => actual.integer().saturating_sub(expected.integer()).saturating_abs() <= Atom::Real(allowance).integer(),
    }
}

/// The largest finite error, if it is above `largest`. Few rows get past the first test, which has no division.
fn largest_ulp(format: Format, actual: &[f64], expected: &[f64], mut largest: f64) -> f64 {
    const EXPONENT: u64 = 0x7FF << 52;
    let (epsilon, least) = (format.epsilon(), format.min_subnormal());
    for (&actual, &expected) in actual.iter().zip(expected) {
        let binade = f64::from_bits(expected.abs().to_bits().saturating_sub(1) & EXPONENT);
        let ulp = if binade * epsilon > least { binade * epsilon } else { least };
        if (actual - expected).abs() > largest * ulp {
            let error = format.ulp_error(actual, expected);
            largest = if error.is_finite() { largest.max(error) } else { largest };
        }
    }
    largest
}
