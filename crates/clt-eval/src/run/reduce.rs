//! Sums, extremes and quantifiers, vectorised along whichever axis is the long one.

use std::ops::Range;

use clt_syntax::ast::BinaryOp;
use clt_syntax::{Diagnostic, Span};

use super::{CHUNK, Frame, Halt, Ran, zero};
use crate::Stop;
use crate::column::{Column, Integers};
use crate::node::{Atom, Node, Reduction};

/// With this many turns, one row's turns make a column that is worth evaluating.
const LONG: u64 = 256;

/// The turns of a reduction in each row.
pub(super) struct Turns {
    first: Integers,
    starts: Vec<i64>,
    ends: Vec<i64>,
}

impl Turns {
    pub fn of_row(&self, row: usize) -> Range<i64> {
        self.starts[row]..self.ends[row]
    }

    fn count(&self, row: usize) -> u64 {
        if self.starts[row] < self.ends[row] { self.ends[row].abs_diff(self.starts[row]) } else { 0 }
    }

    /// Their number, if it is the same few in many rows, so that each turn is best taken in all rows at once.
    pub fn across_rows(&self) -> Option<u64> {
        let (count, rows) = (self.count(0), self.starts.len());
        ((1..LONG.min(rows as u64)).contains(&count) && (1..rows).all(|row| self.count(row) == count)).then_some(count)
    }
}

impl Frame<'_> {
    pub(super) fn reduce(&self, node: &Node, reduction: Reduction, slot: usize) -> Ran<Column> {
        let turns = self.turns(node)?;
        if let Some(count) = turns.across_rows() {
            let turn = |turn| self.at_turn(node, slot, &turns, turn)?.evaluate(&node.operands[2]);
            return (1..count).try_fold(turn(0)?, |total, next| self.combine(node, reduction, total, turn(next)?));
        }
        let each = |row: usize| self.reduce_row(node, reduction, slot, row, turns.of_row(row));
        Ok(Column::concatenate((0..self.len).map(each).collect::<Ran<_>>()?))
    }

    /// Also pays for them.
    pub(super) fn turns(&self, node: &Node) -> Ran<Turns> {
        let bounds = self.operands(&node.operands[..2])?.into_iter().map(Column::integers).collect::<Vec<_>>();
        let (Some(starts), Some(ends)) = (bounds[0].small(), bounds[1].small()) else {
            let mistake = Diagnostic::error(node.span, "the ends of this range do not fit in `long`");
            return Err(mistake.help("count from 0, and add the start to the variable").into());
        };
        let turns = Turns { first: bounds[0].clone(), starts: starts.into_owned(), ends: ends.into_owned() };
        self.mode.job.spend((0..self.len).map(|row| turns.count(row)).fold(0, u64::saturating_add), node.span)?;
        Ok(turns)
    }

    /// Every row, at one of its turns.
    pub(super) fn at_turn(&self, node: &Node, slot: usize, turns: &Turns, turn: u64) -> Ran<Self> {
        let turn = Column::repeat(Atom::Integer(turn.into()), self.len);
        let variable = self.arithmetic(node, BinaryOp::Add, Column::Integers(turns.first.clone()), turn)?;
        Ok(self.copy(node.operands[2].uses).bind(slot, variable.integers()))
    }

    /// One row, as `slot` walks `range`.
    pub fn along_row(&self, uses: u64, slot: usize, row: usize, range: Range<i64>) -> impl Iterator<Item = Self> {
        range.clone().step_by(CHUNK).map(move |start| {
            let len = range.end.abs_diff(start).min(CHUNK as u64) as usize;
            self.repeat(row, len, uses).bind(slot, Integers::Run { start, step: 1, len })
        })
    }

    /// The values of `body` along one row.
    pub fn walk(&self, body: &Node, slot: usize, row: usize, range: Range<i64>) -> impl Iterator<Item = Ran<Column>> {
        self.along_row(body.uses, slot, row, range).map(|chunk| chunk.evaluate(body))
    }

    pub(super) fn no_extreme(&self, node: &Node, row: usize) -> Halt {
        let mistake = Diagnostic::error(node.span, "there is no least or greatest of nothing");
        self.fault(node, row, mistake.help("guard the empty range with `if(...)`"))
    }

    fn reduce_row(&self, node: &Node, reduction: Reduction, slot: usize, row: usize, range: Range<i64>) -> Ran<Column> {
        let mut total = None;
        for column in self.walk(&node.operands[2], slot, row, range) {
            total = Some(self.collapse(node, reduction, total, column?)?);
        }
        match (total, reduction) {
            (Some(total), _) => Ok(total),
            (None, Reduction::Sum) => Frame::new(1, self.mode).evaluate(&Node::constant(zero(node.kind), node.span)),
            (None, Reduction::Any) => Ok(Column::Bools(vec![false])),
            (None, Reduction::All) => Err(Stop::Failures(vec![self.locate(node, row, empty_all(node.span))]).into()),
            (None, Reduction::Min | Reduction::Max) => Err(self.no_extreme(node, row)),
        }
    }

    /// Folds a column into a total of one row. Reals are added in order, so that chunking never changes a sum.
    fn collapse(&self, node: &Node, reduction: Reduction, total: Option<Column>, column: Column) -> Ran<Column> {
        let part = match (reduction, column) {
            (Reduction::All, Column::Bools(truths)) => Atom::Bool(!truths.contains(&false)),
            (_, Column::Bools(truths)) => Atom::Bool(truths.contains(&true)),
            (_, Column::Reals(reals)) => {
                let all = total.map(|total| total.atom(0).real()).into_iter().chain(reals);
                return Ok(Column::Reals(all.reduce(|a, b| combine_reals(reduction, a, b)).into_iter().collect()));
            }
            (_, Column::Integers(integers)) if !matches!(integers, Integers::Big(_)) => {
                let words = integers.words();
                let values = words.iter().map(|&value| i128::from(value));
                Atom::Integer(match reduction {
                    Reduction::Min => values.min().unwrap_or(0).into(),
                    Reduction::Max => values.max().unwrap_or(0).into(),
                    _ => values.sum::<i128>().into(),
                })
            }
            (_, column) => {
                let (first, total) = total.map_or_else(|| (1, column.select(&[0])), |total| (0, total));
                let add = |total, row| self.combine(node, reduction, total, column.select(&[row]));
                return (first..column.len()).try_fold(total, add);
            }
        };
        let part = Column::repeat(part, 1);
        match total {
            Some(total) => self.combine(node, reduction, total, part),
            None => Ok(part),
        }
    }

    fn combine(&self, node: &Node, reduction: Reduction, total: Column, next: Column) -> Ran<Column> {
        Ok(match (reduction, total, next) {
            (Reduction::Sum, total, next) => self.arithmetic(node, BinaryOp::Add, total, next)?,
            (_, Column::Bools(total), Column::Bools(next)) => {
                let both = |(a, b)| if reduction == Reduction::All { a & b } else { a | b };
                Column::Bools(total.into_iter().zip(next).map(both).collect())
            }
            (_, Column::Reals(total), Column::Reals(next)) => {
                Column::Reals(total.into_iter().zip(next).map(|(a, b)| combine_reals(reduction, a, b)).collect())
            }
            (_, total, next) => {
                let op = if reduction == Reduction::Min { BinaryOp::Less } else { BinaryOp::Greater };
                let wins = next.clone().compare(op, total.clone());
                let is_nan = |row| next.atom(row).real().is_nan();
                let rows: Vec<usize> =
                    (0..wins.len()).map(|row| if wins[row] || is_nan(row) { wins.len() + row } else { row }).collect();
                Column::concatenate(vec![total, next]).select(&rows)
            }
        })
    }
}

pub(crate) fn empty_all(span: Span) -> Diagnostic {
    Diagnostic::error(span, "`all` has nothing to check")
        .help("if that is fine here, guard it, as in `len(x) == 0 || all(...)`")
}

/// A NaN is never skipped, or `max(error) < limit` would hold for a NaN.
fn combine_reals(reduction: Reduction, total: f64, next: f64) -> f64 {
    match reduction {
        Reduction::Min if next < total || next.is_nan() => next,
        Reduction::Max if next > total || next.is_nan() => next,
        Reduction::Min | Reduction::Max => total,
        _ => total + next,
    }
}
