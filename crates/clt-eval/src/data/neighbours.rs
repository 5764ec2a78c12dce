//! A short cut for a sweep, in which a built-in meets each float in turn: `exp(as_float(first + i))`.
//!
//! It makes no columns, and so stays in the processor's nearest cache. It can only pass a chunk.

use std::ops::Range;

use clt_syntax::ast::BinaryOp;
use clt_value::{Format, Judge, RealFunction, Rough, Scalar, Tolerance, floats_from};

use super::compare::{Actual, Sweep};
use super::grid::Grid;
use super::judge::{at, tolerances};
use crate::accuracy::Accuracy;
use crate::column::Integers;
use crate::node::{Node, Op};
use crate::run::{CHUNK, Frame, Mode};

const FLOAT: usize = size_of::<f32>();
/// Rows judged at once.
const BLOCK: usize = 512;
/// Rows whose operands are worked out at once. That costs nothing if they are neighbours, and a column if not.
const STRETCH: usize = 64 * CHUNK;

/// For operands, expected values and actual ones. A vector that straddles two cache lines costs twice as much.
#[repr(align(64))]
struct Room([[f64; BLOCK]; 3]);

pub(super) struct Neighbours<'a> {
    grid: &'a Grid,
    mode: Mode<'a>,
    function: &'a RealFunction,
    rough: Option<Rough>,
    is_monotonic: bool,
    /// Of the function's operand.
    bits: &'a Node,
    actual: &'a [u8],
    judge: Judge,
    tolerance: Option<Tolerance>,
    /// The latest stretch of rows, with the bits of its first operand if all are neighbours.
    stretch: (Range<usize>, Option<u32>),
}

impl<'a> Neighbours<'a> {
    /// `None` unless the expectation has that form, over many plain floats and with one tolerance for all.
    pub fn of(sweep: &'a Sweep, grid: &'a Grid) -> Option<Self> {
        let ([option], Actual::Array(array)) = (&sweep.options[..], sweep.actual) else { return None };
        let [check] = &option[..] else { return None };
        let (node, mode) = (&check.expected, Mode::plain(sweep.job));
        let (Op::Real(function, Format::Float), [operand]) = (&node.op, &node.operands[..]) else { return None };
        let is_dense = check.leaf.scalar == Scalar::Float && array.element.size() == FLOAT;
        let is_plain = node.accuracy <= Accuracy::Rounded && !function.can_be_undefined();
        if !(grid.rows() >= CHUNK && is_dense && is_plain && check.has_constant_tolerance())
            || check.poison_room.is_some()
        {
            return None;
        }
        let bits = bits_of(operand).filter(|bits| only_counts(bits))?;
        let tolerance = at(&tolerances(check, &Frame::new(1, mode), None).ok()?, 0);
        let rough = function.rough().filter(|_| tolerance.is_some());
        let exact_reference = rough.is_none() && node.rounds_truly(Format::Float);
        let judge = Judge { format: Format::Float, may_flush: false, exact_reference };
        let (is_monotonic, actual, stretch) = (function.is_monotonic(), &array.bytes[..], (0..0, None));
        Some(Self { grid, mode, function, rough, is_monotonic, bits, actual, judge, tolerance, stretch })
    }

    /// False says nothing about these rows.
    pub fn plainly_pass(&mut self, rows: &Range<usize>) -> bool {
        let (start, last) = (self.grid.flat(rows.start), self.grid.flat(rows.end - 1));
        let Some(first) = self.first_bits(rows).filter(|_| last - start == rows.len() - 1) else { return false };
        let bytes = &self.actual[start * FLOAT..(last + 1) * FLOAT];
        if self.passes_by_its_ends(first, bytes) {
            return true;
        }
        let mut room = Room([[0.0; BLOCK]; 3]);
        let mut blocks = bytes.chunks(BLOCK * FLOAT).enumerate();
        blocks.all(|(nth, bytes)| self.block_passes(first + (nth * BLOCK) as u32, bytes, &mut room))
    }

    /// Most floats are so small or so large that their neighbours have the same result.
    fn passes_by_its_ends(&self, first: u32, bytes: &[u8]) -> bool {
        let Some(tolerance) = self.tolerance.filter(|_| self.is_monotonic) else { return false };
        let ends = [first, first + (bytes.len() / FLOAT - 1) as u32];
        let sign_and_exponent = |bits: u32| bits >> (f32::MANTISSA_DIGITS - 1);
        if sign_and_exponent(ends[0]) != sign_and_exponent(ends[1]) || bytes[FLOAT..] != bytes[..bytes.len() - FLOAT] {
            return false;
        }
        let (mut actual, mut expected) = ([0.0], [0.0; 2]);
        Format::Float.decode_slice(&bytes[..FLOAT], &mut actual);
        self.function.apply(&[&ends.map(|bits| f32::from_bits(bits).into())], Format::Float, &mut expected);
        self.judge.passes_between(actual[0], expected, tolerance)
    }

    fn first_bits(&mut self, rows: &Range<usize>) -> Option<u32> {
        if rows.start < self.stretch.0.start || rows.end > self.stretch.0.end {
            let stretch = rows.start..self.grid.rows().min(rows.start + STRETCH);
            let bits = self.grid.frame(stretch.clone(), self.bits.uses, self.mode).evaluate(self.bits);
            let first = match bits.map(|column| column.integers()) {
                Ok(Integers::Run { start, step: 1, len }) if start + len as i64 <= 1 << 32 => start.try_into().ok(),
                _ => None,
            };
            self.stretch = (stretch, first);
        }
        Some(self.stretch.1? + (rows.start - self.stretch.0.start) as u32)
    }

    fn block_passes(&self, first: u32, bytes: &[u8], room: &mut Room) -> bool {
        let [operands, expected, actual] = room.0.each_mut().map(|column| &mut column[..bytes.len() / FLOAT]);
        if !self.rough.is_some_and(|rough| rough(first, expected)) {
            floats_from(first, operands);
            self.function.apply(&[operands], Format::Float, expected);
        }
        Format::Float.decode_slice(bytes, actual);
        let mut suspects = Vec::new();
        self.judge.screen(actual, expected, self.tolerance.as_ref().map(std::slice::from_ref), &mut suspects);
        suspects.is_empty()
    }
}

/// The integer that `as_float` was given.
fn bits_of(operand: &Node) -> Option<&Node> {
    match operand.op {
        Op::Input(..) => bits_of(&operand.operands[0]),
        Op::FromBits(Format::Float) => Some(&operand.operands[0]),
        _ => None,
    }
}

/// Whether it reads no data, and is cheap for any number of rows.
fn only_counts(node: &Node) -> bool {
    let is_sum = matches!(node.op, Op::Arithmetic(BinaryOp::Add | BinaryOp::Subtract | BinaryOp::Multiply));
    (is_sum || matches!(node.op, Op::Constant(..) | Op::Variable(_) | Op::Wrap(_) | Op::FitBits(_)))
        && node.operands.iter().all(only_counts)
}
