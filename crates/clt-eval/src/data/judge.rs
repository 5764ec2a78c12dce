//! Judges one scalar of each element in a frame.

use std::cell::Cell;

use clt_syntax::Diagnostic;
use clt_syntax::ast::Unit;
use clt_value::{Leaf, POISON, Rounding, Tolerance};

use super::reference::{References, allowance};
use super::usage::Usage;
use crate::accuracy::Accuracy;
use crate::column::Column;
use crate::node::{Atom, Node, Op};
use crate::run::{Flushing, Frame, Halt, Mode, Ran, if_known};
use crate::{Flush, describe, limits};

/// What one scalar of an element must be.
#[derive(Clone)]
pub(super) struct Check {
    pub leaf: Leaf,
    pub expected: Node,
    /// `None` when only looking for mistakes.
    pub actual: Option<Node>,
    pub tolerances: Vec<(Unit, Node)>,
    /// If given, a NaN differs whatever is expected, and so does poison that is further off than this.
    pub poison_room: Option<f64>,
}

/// A row that differs, and by how much.
#[derive(Clone, Copy)]
pub(super) struct Miss {
    pub row: usize,
    pub error: f64,
    /// Of its tolerance.
    pub share: f64,
    /// False if the reference is not precise enough to tell.
    pub is_certain: bool,
}

impl Check {
    pub fn nodes(&self) -> impl Iterator<Item = &Node> {
        self.tolerances.iter().map(|(_, amount)| amount).chain([&self.expected]).chain(&self.actual)
    }

    pub fn has_constant_tolerance(&self) -> bool {
        self.tolerances.iter().all(|(_, amount)| amount.uses == 0)
    }

    pub fn poison(&self) -> Atom {
        Atom::decode(self.leaf.scalar, self.leaf.scalar.read_bits(&[POISON; 8]))
    }

    /// The rows that `poison_room` rules out, in order.
    fn ruled_out(&self, actual: &Column, expected: &Column) -> Vec<usize> {
        let Some(room) = self.poison_room else { return Vec::new() };
        let poison = self.poison();
        let is_ruled_out = |&row: &usize| {
            let held = actual.atom(row);
            held.real().is_nan() || (held == poison && distance(held, expected.atom(row)) > room)
        };
        (0..actual.len()).filter(is_ruled_out).collect()
    }

    /// What errors are measured in.
    pub fn unit(&self) -> Unit {
        match self.tolerances.first() {
            Some(&(unit, _)) => unit,
            None if self.leaf.scalar.is_real() => Unit::Ulp,
            None => Unit::Abs,
        }
    }

    /// Of the most lenient tolerance.
    fn share(&self, actual: Atom, expected: Atom, tolerance: Tolerance) -> f64 {
        match self.leaf.scalar.format() {
            Some(format) => format.share(actual.real(), expected.real(), tolerance),
            None => distance(actual, expected) / allowance(Some(tolerance), expected.real().abs()),
        }
    }

    pub fn error(&self, actual: Atom, expected: Atom) -> f64 {
        let distance = distance(actual, expected);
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

pub(super) fn distance(actual: Atom, expected: Atom) -> f64 {
    match (actual, expected) {
        (Atom::Integer(actual), Atom::Integer(expected)) => Atom::Integer(actual.saturating_sub(expected)).real().abs(),
        _ => (actual.real() - expected.real()).abs(),
    }
}

/// One thread's judge.
pub(super) struct Judging {
    flush: Flush,
    /// The groups of inputs that may be flushed.
    groups: u8,
    /// Scalars that differ, and those without a verdict. Past `patience` of either, the rest get no second look.
    failed: u64,
    undecided: u64,
    patience: u64,
    measuring: bool,
    /// Of the scalars that pass, and of those that differ.
    pub usage: Usage,
    pub excess: Usage,
    /// The scalars that met anything but `_`.
    pub judged: u64,
}

impl Judging {
    /// `spare` scalars may differ before a failure is certain.
    pub fn new(flush: Flush, flushable: usize, spare: u64) -> Self {
        let groups = if flush == Flush::default() { 0 } else { flushable.min(limits::FLUSH_GROUPS.into()) as u8 };
        let (usage, patience) = (Usage::default(), limits::CONFIRMED_FAILURES + spare);
        Self { flush, groups, failed: 0, undecided: 0, patience, measuring: false, usage, excess: usage, judged: 0 }
    }

    pub fn flush_groups(&self) -> u8 {
        self.groups
    }

    /// The groups that are flushed, all of them first, and whether a flushed zero keeps its sign.
    pub fn ways_to_flush(&self) -> impl Iterator<Item = (u8, bool)> + use<> {
        (1..1u8 << self.groups).rev().flat_map(|groups| [(groups, true), (groups, false)])
    }

    pub fn measuring(self, on: bool) -> Self {
        Self { measuring: on, ..self }
    }

    pub fn is_measuring(&self) -> bool {
        self.measuring
    }

    /// The rows that differ, in order.
    pub fn misses(&mut self, check: &Check, expected: &Node, frame: &Frame) -> Ran<Vec<Miss>> {
        match expected.op {
            Op::Any => Ok(Vec::new()),
            Op::OneOf => {
                // The distance to an option that was not taken is no measure of accuracy.
                let usage = self.usage;
                let mut misses = self.misses(check, &expected.operands[0], frame)?;
                for option in &expected.operands[1..] {
                    let others = self.misses(check, option, frame)?;
                    let both = |miss: Miss| {
                        let other = others[others.binary_search_by_key(&miss.row, |other| other.row).ok()?];
                        let is_certain = miss.is_certain && other.is_certain;
                        Some(Miss { is_certain, ..if other.error < miss.error { other } else { miss } })
                    };
                    misses = misses.into_iter().filter_map(both).collect();
                }
                self.usage = usage;
                Ok(misses)
            }
            Op::If | Op::Pick if expected.is_pattern => {
                let mut misses = Vec::new();
                for (branch, rows) in frame.branches(expected)? {
                    let found = self.misses(check, branch, &frame.select(&rows, u64::MAX, frame.mode))?;
                    misses.extend(found.into_iter().map(|miss| Miss { row: rows[miss.row], ..miss }));
                }
                misses.sort_by_key(|miss| miss.row);
                Ok(misses)
            }
            _ => {
                self.judged += frame.len as u64;
                let mut misses = self.look(check, expected, frame)?;
                if !misses.is_empty() && expected.has_reals {
                    self.excuse_flushing(check, expected, frame, &mut misses);
                }
                Ok(misses)
            }
        }
    }

    /// Counts and measures a miss that nothing excuses.
    pub fn note(&mut self, check: &Check, miss: &Miss) {
        if !miss.is_certain {
            self.undecided += 1;
            return;
        }
        self.failed += 1;
        if check.unit() == Unit::Ulp {
            self.excess.note_ulp(miss.error);
        }
        self.excess.note_share(miss.share);
    }

    /// Drops the misses that flushing some subnormal inputs explains. A flushed zero may lose its sign.
    fn excuse_flushing(&mut self, check: &Check, expected: &Node, frame: &Frame, misses: &mut Vec<Miss>) {
        for (groups, keeps_sign) in self.ways_to_flush() {
            let flushing = Flushing { formats: self.flush, groups, keeps_sign, met_subnormal: Cell::new(false) };
            let mode = Mode { flushing: Some(&flushing), ..frame.mode };
            let rows: Vec<usize> = misses.iter().map(|miss| miss.row).collect();
            if let Ok(still) = self.look(check, expected, &frame.select(&rows, u64::MAX, mode)) {
                let kept = |again: &Miss| Miss {
                    is_certain: again.is_certain && misses[again.row].is_certain,
                    ..misses[again.row]
                };
                *misses = still.iter().map(kept).collect();
            }
            let is_every_group = groups.count_ones() == u32::from(self.groups);
            if misses.is_empty() || (is_every_group && !flushing.met_subnormal.get()) {
                return;
            }
        }
    }

    fn look(&mut self, check: &Check, node: &Node, frame: &Frame) -> Ran<Vec<Miss>> {
        let scalar = check.leaf.scalar;
        let references = if_known(References::of(node, frame, scalar))?;
        let tolerances = tolerances(check, frame, references.as_ref().map(|references| &references.values))?;
        let (references, Some(actual)) = (references.ok_or(Halt::Unknown)?, &check.actual) else {
            return Ok(Vec::new());
        };
        let (actual, may_flush) = (frame.evaluate(actual)?, scalar.format().is_some_and(|it| self.flush.allows(it)));
        let measured = tolerances.as_deref().filter(|_| self.measuring && frame.mode.is_plain());
        // The expected values of the rows that had a closer look, or NaN for those that are not to be measured.
        let (mut misses, mut revised) = (Vec::new(), Vec::new());
        let mut suspects = references.suspects(&actual, tolerances.as_deref(), may_flush);
        let ruled_out = check.ruled_out(&actual, &references.values);
        if !ruled_out.is_empty() {
            suspects.extend(&ruled_out);
            suspects.sort_unstable();
            suspects.dedup();
        }
        for row in suspects {
            let (held, tolerance) = (actual.atom(row), at(&tolerances, row));
            let reference = references.row(row, tolerance);
            let verdict = if ruled_out.binary_search(&row).is_ok() {
                Some(false)
            } else if self.failed >= self.patience {
                Some(reference.guess(held, may_flush))
            } else if self.undecided >= self.patience {
                reference.plain_verdict(held, may_flush)
            } else {
                reference.passes(held, may_flush)
            };
            let expected = reference.value();
            let share = || tolerance.map_or(f64::NAN, |tolerance| check.share(held, expected, tolerance));
            if verdict != Some(true) {
                misses.push(Miss {
                    row,
                    error: check.error(held, expected),
                    share: share(),
                    is_certain: verdict.is_some(),
                });
            } else if measured.is_some() && !scalar.is_real() {
                self.usage.note_share(share());
            }
            // A miss may yet be excused, and a flushed result is no measure of accuracy.
            if measured.is_some() {
                revised
                    .push((row, if verdict == Some(true) && held.real() != 0.0 { expected.real() } else { f64::NAN }));
            }
        }
        match (measured, scalar.format()) {
            (Some(tolerances), Some(format)) => {
                let mut expected = references.values.reals();
                revised.into_iter().for_each(|(row, value)| expected[row] = value);
                self.usage.note_passing(format, &actual.reals(), &expected, tolerances);
            }
            (Some(_), None) => self.usage.note_share(0.0),
            (None, _) => {}
        }
        Ok(misses)
    }
}

pub(super) fn at(tolerances: &Option<Vec<Tolerance>>, row: usize) -> Option<Tolerance> {
    tolerances.as_ref().map(|each| each[row % each.len()])
}

/// One for all rows, or one for each. Beside an expected value that is not finite, a tolerance does not matter.
pub(super) fn tolerances(check: &Check, frame: &Frame, expected: Option<&Column>) -> Ran<Option<Vec<Tolerance>>> {
    if check.tolerances.is_empty() {
        return Ok(None);
    }
    let is_constant = check.has_constant_tolerance();
    let mode = Mode::plain(frame.mode.job);
    let own = match is_constant {
        true => Some(Frame::new(1, mode)),
        false => (!frame.mode.is_plain()).then(|| frame.select(&(0..frame.len).collect::<Vec<_>>(), u64::MAX, mode)),
    };
    let frame = own.as_ref().unwrap_or(frame);
    let mut tolerances = vec![Tolerance::default(); frame.len];
    for (unit, node) in &check.tolerances {
        for (row, (tolerance, amount)) in tolerances.iter_mut().zip(frame.evaluate(node)?.reals()).enumerate() {
            // A tolerance that overflowed on the way would accept anything, and one that cancelled nothing.
            let amount = match node.accuracy == Accuracy::Compound && !amount.is_normal() {
                true => frame.repeat(row, 1, node.uses).shown(node).map_or(amount, Atom::real),
                false => amount,
            };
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
                Unit::Rel | Unit::L2 => &mut tolerance.rel,
            };
            *kind = kind.max(amount);
        }
    }
    Ok(Some(tolerances))
}
