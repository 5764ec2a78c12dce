//! Describes the elements that differ.

use std::collections::BTreeSet;

use clt_outcome::{Element, Mismatch, Operand, Spread};
use clt_syntax::ast::Unit;
use clt_value::Scalar;

use super::compare::Sweep;
use super::grid::Grid;
use super::judge::{Check, at, tolerances};
use super::picture::Canvas;
use super::reference::allowance;
use super::tally::Tally;
use crate::accuracy::Accuracy;
use crate::describe;
use crate::node::{Atom, Node, Op};
use crate::run::{Frame, Halt, Mode, misfit};

const SHOWN_INPUTS: usize = 6;
/// Up to this many elements, the window says enough of where they differ.
const SMALL_ARRAY: usize = 16;

impl Sweep<'_> {
    pub fn mismatch(&self, grid: &Grid, tally: &Tally, canvas: Option<&Canvas>) -> Mismatch {
        let (checks, scalars) = (&self.options[0], self.options[0].len());
        let neighbourhood = |&(row, scalar): &(usize, usize)| {
            let position: usize = row * scalars + scalar;
            position.saturating_sub(1)..(position + 2).min(grid.rows() * scalars)
        };
        let no_outlier = tally.first_unwritten.iter().filter(|_| self.outliers > 0);
        let shown: BTreeSet<usize> = tally.first.iter().chain(no_outlier).flat_map(neighbourhood).collect();
        let profiled = tally.first.first().map_or(0, |&(_, scalar)| scalar);
        let finite = |error: &Option<f64>| Some(error.unwrap_or(0.0) as f32).filter(|error| error.is_finite());
        Mismatch {
            builtin: None,
            compared: grid.rows() as u64,
            differing: tally.differing,
            never_written: tally.never_written,
            window: shown
                .into_iter()
                .filter_map(|position| self.element(grid, position / scalars, position % scalars))
                .collect(),
            errors: tally.stretches.iter().map(finite).collect(),
            error_unit: unit_name(checks[profiled].unit()).to_owned(),
            picture: canvas.map(|canvas| canvas.paint(self, grid, &tally.pixels)),
            spread: self.spread(grid, tally),
            outliers: (self.outliers > 0).then_some(self.outliers),
            norm: None,
        }
    }

    fn spread(&self, grid: &Grid, tally: &Tally) -> Option<Spread> {
        let (_, (row, nth)) = tally.worst.filter(|_| tally.differing > 1 && grid.rows() > SMALL_ARRAY)?;
        Some(Spread {
            worst: self.element(grid, row, nth)?,
            bounds: tally.scatter.bounds(),
            pattern: tally.scatter.pattern(grid, self.target.shape.element.as_ref()?),
        })
    }

    /// Whether the first scalar that differs is just what its formula gives if each step is rounded to double.
    pub fn differs_by_steps(&self, grid: &Grid, tally: &Tally) -> Option<bool> {
        let &(row, nth) = tally.first.first()?;
        let (check, frame) = (&self.options[0][nth], grid.one_row(row, Mode::plain(self.job)));
        let is_at_risk = check.leaf.scalar == Scalar::Double && check.tolerances.is_empty();
        let formula = Some(&check.expected).filter(|node| node.accuracy == Accuracy::Compound && !node.is_pattern)?;
        Some(
            is_at_risk && frame.evaluate(formula).ok()?.atom(0) == frame.evaluate(check.actual.as_ref()?).ok()?.atom(0),
        )
    }

    /// The mistake of expecting, of the first integer that differs, a real that no such integer comes near.
    pub fn out_of_reach(&self, grid: &Grid, tally: &Tally) -> Option<Halt> {
        let &(row, nth) = tally.first.first()?;
        let ([option], frame) = (&self.options[..], grid.one_row(row, Mode::plain(self.job))) else { return None };
        let (check, scalar) = (&option[nth], option[nth].leaf.scalar);
        let (low, high) = scalar.integer_range()?;
        let [Some(Atom::Real(real))] = accepted(&check.expected, &frame)[..] else { return None };
        let room = allowance(at(&tolerances(check, &frame, None).ok()?, 0), real.abs());
        let is_in_reach = real.is_finite() && (low as f64 - room..=high as f64 + room).contains(&real);
        (!is_in_reach).then(|| frame.fault(&check.expected, 0, misfit(check.expected.span, Atom::Real(real), scalar)))
    }

    fn element(&self, grid: &Grid, row: usize, nth: usize) -> Option<Element> {
        let (check, frame) = (&self.options[0][nth], grid.one_row(row, Mode::plain(self.job)));
        let (scalar, bytes) = (check.leaf.scalar, self.element_bytes(grid, row)?);
        let differs = self
            .judge(&mut self.judging(), &frame)
            .ok()?
            .iter()
            .any(|(miss, scalar)| *scalar == nth && miss.is_certain);
        let actual_bits = scalar.read_bits(&bytes[check.leaf.offset..]);
        let actual = Atom::decode(scalar, actual_bits);
        let mut accepted: Vec<Option<Atom>> =
            self.options.iter().flat_map(|option| accepted(&option[nth].expected, &frame)).collect();
        let mut seen = BTreeSet::new();
        accepted.retain(|atom| seen.insert(atom.map(|atom| (atom.integer(), atom.real().to_bits()))));
        // Beside an integer, a real expectation has no bits.
        let rounded = |atom: Atom| (scalar.is_real() || atom.kind() == actual.kind()).then(|| atom.bits(scalar));
        let text =
            |atom: Atom| describe::atom(rounded(atom).map_or(atom, |bits| Atom::decode(scalar, bits)), Some(scalar));
        let texts: Vec<String> = accepted.iter().map(|atom| atom.map_or_else(|| "_".to_owned(), text)).collect();
        let only = if let [only] = accepted[..] { only } else { None };
        let never_written = differs && self.is_unwritten(grid, row, nth);
        Some(Element {
            place: place(self.target.name, grid, row) + &check.leaf.path,
            differs,
            never_written,
            expected: texts.join(" or "),
            actual: describe::atom(actual, Some(scalar)),
            expected_bits: only.and_then(rounded).map(|bits| hexadecimal(bits, scalar)).unwrap_or_default(),
            actual_bits: hexadecimal(actual_bits, scalar),
            error: only.filter(|_| !never_written).map(|expected| error(check, actual, expected)).unwrap_or_default(),
            inputs: self.operands(&frame, nth),
        })
    }

    /// An input that a lazy branch guards may not exist at this row, and is left out.
    fn operands(&self, frame: &Frame, nth: usize) -> Vec<Operand> {
        let mut operands: Vec<Operand> = Vec::new();
        for (expr, number) in &self.inputs {
            let text = expr.to_string();
            let value = |lane: &Node| Some(describe::atom(frame.evaluate(lane).ok()?.atom(0), number.scalar));
            let lanes: Option<Vec<String>> = number.lanes.iter().map(value).collect();
            let value = match lanes {
                Some(_) if operands.iter().any(|operand| operand.text == text) => continue,
                Some(lanes) if lanes.len() == 1 => lanes.concat(),
                Some(lanes) if lanes.len() > 4 && lanes.len() == self.options[0].len() => {
                    format!("{} in this lane", lanes[nth])
                }
                Some(lanes) => format!("({})", lanes.join(", ")),
                None => continue,
            };
            operands.push(Operand { text, value });
            if operands.len() == SHOWN_INPUTS {
                break;
            }
        }
        operands
    }
}

/// The values that a frame's one row may have. `None` stands for any.
pub(super) fn accepted(node: &Node, frame: &Frame) -> Vec<Option<Atom>> {
    match node.op {
        Op::Any => vec![None],
        Op::OneOf => node.operands.iter().flat_map(|option| accepted(option, frame)).collect(),
        _ if node.is_pattern => {
            frame.branches(node).ok().into_iter().flatten().flat_map(|(branch, _)| accepted(branch, frame)).collect()
        }
        _ => vec![frame.shown(node)],
    }
}

pub(super) fn place(name: &str, grid: &Grid, row: usize) -> String {
    let indices: Vec<usize> = (0..grid.window.len()).map(|dimension| grid.index(row, dimension)).collect();
    format!("{name}{}", describe::dimensions(&indices))
}

pub(super) fn hexadecimal(bits: u64, scalar: Scalar) -> String {
    format!("0x{bits:0digits$x}", digits = scalar.size() * 2)
}

fn unit_name(unit: Unit) -> &'static str {
    match unit {
        Unit::Ulp => "ulp",
        Unit::Abs => "abs",
        Unit::Rel => "rel",
        Unit::L2 => "l2",
    }
}

fn error(check: &Check, actual: Atom, expected: Atom) -> String {
    let (error, unit) = (check.error(actual, expected), unit_name(check.unit()));
    match (actual, expected) {
        (Atom::Integer(actual), Atom::Integer(expected)) if actual != expected => {
            format!("{:+}", actual.saturating_sub(expected))
        }
        _ if error == 0.0 || !error.is_finite() => String::new(),
        _ if (0.01..1e6).contains(&error) => format!("{} {unit}", (error * 1e3).round() / 1e3),
        _ => format!("{error:.2e} {unit}"),
    }
}
