//! Evaluates reals together with a bound on their error, in double or wide.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::sync::OnceLock;

use clt_syntax::ast::BinaryOp;
use clt_value::{Estimate, Precision, Total, Wide};

use super::{Frame, Ran, if_known};
use crate::accuracy::{Accuracy, Folding};
use crate::column::Column;
use crate::node::{Node, Op, Origin, Reduction};

/// A precision whose estimates a folded constant keeps.
pub(crate) trait Kept: Precision {
    fn kept(folding: &Folding) -> &OnceLock<Estimate<Self>>;
}

impl Kept for f64 {
    fn kept(folding: &Folding) -> &OnceLock<Estimate<Self>> {
        &folding.in_double
    }
}

impl Kept for Wide {
    fn kept(folding: &Folding) -> &OnceLock<Estimate<Self>> {
        &folding.wide
    }
}

impl Frame<'_> {
    pub fn estimate<R: Kept>(&self, node: &Node) -> Ran<Vec<Estimate<R>>> {
        Estimator { frame: self, shared: BTreeMap::new() }.estimate(node)
    }
}

struct Estimator<'a, R> {
    frame: &'a Frame<'a>,
    shared: BTreeMap<usize, Vec<Estimate<R>>>,
}

impl<R: Kept> Estimator<'_, R> {
    fn estimate(&mut self, node: &Node) -> Ran<Vec<Estimate<R>>> {
        let frame = self.frame;
        if node.accuracy == Accuracy::Exact {
            return Ok(match frame.evaluate(node)? {
                Column::Reals(reals) => reals.into_iter().map(|real| Estimate::exact(real.into())).collect(),
                integers => integers.integers().big().iter().map(|&integer| R::of_integer(integer)).collect(),
            });
        }
        if frame.len > 1 && node.uses & frame.varying == 0 {
            return Ok(vec![frame.repeat(0, 1, node.uses).estimate(node)?.remove(0); frame.len]);
        }
        let Some(identity) = node.shared() else { return self.compute(node) };
        if !self.shared.contains_key(&identity) {
            let estimates = self.compute(node)?;
            self.shared.insert(identity, estimates);
        }
        Ok(self.shared[&identity].clone())
    }

    fn compute(&mut self, node: &Node) -> Ran<Vec<Estimate<R>>> {
        let frame = self.frame;
        frame.mode.job.poison.inherit(node.poison.as_ref());
        match &node.op {
            Op::Constant(_, Origin::Folded(folding)) => return Ok(vec![self.unfold(folding)?]),
            Op::Constant(atom, Origin::Spoiled(error)) => {
                return Ok(vec![Estimate::new(atom.real().into(), (*error).into())]);
            }
            Op::If | Op::Pick => return self.choose(node),
            Op::Reduce(reduction, slot) => return self.reduce(node, *reduction, *slot),
            _ => {}
        }
        // A mistake in one operand is found even if another needs a device.
        let operands: Vec<_> = node.operands.iter().map(|it| if_known(self.estimate(it))).collect::<Result<_, _>>()?;
        apply(frame, node, operands.into_iter().collect::<Option<_>>().ok_or(super::Halt::Unknown)?)
    }

    fn unfold(&self, folding: &Folding) -> Ran<Estimate<R>> {
        let kept = self.frame.mode.flushing.is_none().then(|| R::kept(folding));
        if let Some(estimate) = kept.and_then(OnceLock::get) {
            return Ok(estimate.clone());
        }
        let estimate = Frame::new(1, self.frame.mode).estimate(&folding.node)?.remove(0);
        Ok(kept.map_or(&estimate, |kept| kept.get_or_init(|| estimate.clone())).clone())
    }

    fn choose(&mut self, node: &Node) -> Ran<Vec<Estimate<R>>> {
        let frame = self.frame;
        let branches = frame.branches(node)?;
        if let [(branch, _)] = branches[..] {
            return self.estimate(branch);
        }
        let mut estimates = vec![Estimate::exact(0.0.into()); frame.len];
        for (branch, rows) in branches {
            let taken = frame.select(&rows, branch.uses, frame.mode).estimate(branch)?;
            rows.into_iter().zip(taken).for_each(|(row, estimate)| estimates[row] = estimate);
        }
        Ok(estimates)
    }

    fn reduce(&self, node: &Node, reduction: Reduction, slot: usize) -> Ran<Vec<Estimate<R>>> {
        let frame = self.frame;
        if reduction == Reduction::Sum {
            let totals = self.accumulate(node, slot, None, |total: &mut Option<Total<R>>, term| {
                total.get_or_insert_default().add(term);
            })?;
            let sum = |total: Option<Total<R>>| total.map_or(Estimate::exact(0.0.into()), |total| total.estimate());
            return Ok(totals.into_iter().map(sum).collect());
        }
        let side = if reduction == Reduction::Min { Ordering::Less } else { Ordering::Greater };
        let extremes = self.accumulate(node, slot, None, |best: &mut Option<Estimate<R>>, next| {
            *best = Some(best.take().map_or(next.clone(), |best| best.extreme(next, side)));
        })?;
        extremes.into_iter().enumerate().map(|(row, best)| best.ok_or_else(|| frame.no_extreme(node, row))).collect()
    }

    /// Feeds each row's turns to a state of its own.
    fn accumulate<S: Clone>(
        &self,
        node: &Node,
        slot: usize,
        start: S,
        add: impl Fn(&mut S, Estimate<R>),
    ) -> Ran<Vec<S>> {
        let (frame, body) = (self.frame, &node.operands[2]);
        let (turns, mut states) = (frame.turns(node)?, vec![start; frame.len]);
        if let Some(count) = turns.across_rows() {
            for turn in 0..count {
                let terms = frame.at_turn(node, slot, &turns, turn)?.estimate(body)?;
                states.iter_mut().zip(terms).for_each(|(state, term)| add(state, term));
            }
            return Ok(states);
        }
        for (row, state) in states.iter_mut().enumerate() {
            for chunk in frame.along_row(body.uses, slot, row, turns.of_row(row)) {
                chunk.estimate(body)?.into_iter().for_each(|term| add(state, term));
            }
        }
        Ok(states)
    }
}

/// An operation that is not lazy, on a column for each operand.
pub(super) fn apply<R: Precision>(
    frame: &Frame,
    node: &Node,
    mut operands: Vec<Vec<Estimate<R>>>,
) -> Ran<Vec<Estimate<R>>> {
    fn pairwise<T>(operands: Vec<Vec<T>>, operation: impl Fn(T, T) -> T) -> Vec<T> {
        let mut columns = operands.into_iter();
        let (left, right) = (columns.next().unwrap_or_default(), columns.next().unwrap_or_default());
        left.into_iter().zip(right).map(|(left, right)| operation(left, right)).collect()
    }
    let by_row = |function: &dyn Fn(&[Estimate<R>]) -> Estimate<R>| {
        let mut across = Vec::new();
        let each = |row: usize| {
            across.clear();
            across.extend(operands.iter().map(|column| column[row].clone()));
            function(&across)
        };
        (0..frame.len).map(each).collect()
    };
    Ok(match &node.op {
        Op::Real(function, format) => {
            if function.can_be_undefined() {
                let doubles = |column: &Vec<Estimate<R>>| column.iter().map(|it| it.value.nearest_double()).collect();
                frame.refuse_undefined(node, function, &operands.iter().map(doubles).collect::<Vec<_>>())?;
            }
            by_row(&|operands| Estimate::of_function(function, operands, *format))
        }
        Op::Geometric(function, lane) => by_row(&|operands| Estimate::of_geometric(function, operands, *lane)),
        Op::Arithmetic(BinaryOp::Add) => pairwise(operands, |left, right| left + right),
        Op::Arithmetic(BinaryOp::Subtract) => pairwise(operands, |left, right| left - right),
        Op::Arithmetic(BinaryOp::Multiply) => pairwise(operands, |left, right| left * right),
        Op::Arithmetic(BinaryOp::Divide) => pairwise(operands, |left, right| left / right),
        Op::Arithmetic(_) => pairwise(operands, |left, right| left % right),
        Op::Negate => operands.remove(0).into_iter().map(|estimate| -estimate).collect(),
        Op::Round(format, rounding) => operands.remove(0).into_iter().map(|it| it.round(*format, *rounding)).collect(),
        Op::Input(format, group) if frame.mode.flushing.is_some() => {
            let doubles: Vec<f64> = operands[0].iter().map(|estimate| estimate.value.nearest_double()).collect();
            let flushed = frame.flush(Column::Reals(doubles.clone()), *format, *group).reals();
            let after = |(row, estimate): (usize, _)| match flushed[row].to_bits() == doubles[row].to_bits() {
                true => estimate,
                false => Estimate::exact(flushed[row].into()),
            };
            operands.remove(0).into_iter().enumerate().map(after).collect()
        }
        Op::Input(..) | Op::ToReal => operands.remove(0),
        _ => unreachable!("no other real is inexact"),
    })
}
