//! Sums, extremes and quantifiers, vectorised along whichever axis is the long one.

use std::ops::Range;

use clt_syntax::ast::BinaryOp;
use clt_syntax::{Diagnostic, Span};

use super::{CHUNK, Frame, Ran, zero};
use crate::Stop;
use crate::column::{Column, Integers};
use crate::node::{Atom, Node, Reduction};

/// With this many turns, one row's turns make a column that is worth evaluating.
const LONG: u64 = 256;

impl Frame<'_> {
    pub(super) fn reduce(&self, node: &Node, reduction: Reduction, slot: usize) -> Ran<Column> {
        let bounds = self.operands(&node.operands[..2])?.into_iter().map(Column::integers).collect::<Vec<_>>();
        let (Some(starts), Some(ends)) = (bounds[0].small(), bounds[1].small()) else {
            let mistake = Diagnostic::error(node.span, "the ends of this range do not fit in `long`");
            return Err(mistake.help("count from 0, and add the start to the variable").into());
        };
        let turns = |row: usize| if starts[row] < ends[row] { ends[row].abs_diff(starts[row]) } else { 0 };
        self.mode.budget.spend((0..self.len).map(turns).fold(0, u64::saturating_add), node.span)?;

        let (body, first) = (&node.operands[2], turns(0));
        if (1..LONG.min(self.len as u64)).contains(&first) && (1..self.len).all(|row| turns(row) == first) {
            let turn = |turn: u64| {
                let turn = Column::repeat(Atom::Integer(turn.into()), self.len);
                let variable = self.arithmetic(node, BinaryOp::Add, Column::Integers(bounds[0].clone()), turn)?;
                self.copy(body.uses).bind(slot, variable.integers()).evaluate(body)
            };
            return (1..first).try_fold(turn(0)?, |total, next| self.combine(node, reduction, total, turn(next)?));
        }
        let each = |row: usize| self.reduce_row(node, reduction, slot, row, starts[row]..ends[row]);
        Ok(Column::concatenate((0..self.len).map(each).collect::<Ran<_>>()?))
    }

    /// The values of `body` for one row, as `slot` walks `range`.
    pub fn walk(&self, body: &Node, slot: usize, row: usize, range: Range<i64>) -> impl Iterator<Item = Ran<Column>> {
        range.clone().step_by(CHUNK).map(move |start| {
            let len = range.end.abs_diff(start).min(CHUNK as u64) as usize;
            self.repeat(row, len, body.uses).bind(slot, Integers::Run { start, step: 1, len }).evaluate(body)
        })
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
            (None, Reduction::Min | Reduction::Max) => {
                let mistake = Diagnostic::error(node.span, "there is no least or greatest of nothing");
                Err(self.fault(node, row, mistake.help("guard the empty range with `if(...)`")))
            }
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
