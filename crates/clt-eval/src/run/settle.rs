//! Finds true values where an error in double would matter, with the wide reference for the rows that need it.

use clt_syntax::Diagnostic;
use clt_value::{Estimate, Format, Precision, Rounding, Wide};

use super::estimate::{self, Kept};
use super::{Frame, Halt, Mode, Ran, Use};
use crate::accuracy::{Accuracy, worst_to_decide};
use crate::column::{self, Column};
use crate::limits;
use crate::node::{Atom, Kind, Node, Op};

/// A real that is whole in double, with an error below this, is taken to be whole.
const WHOLE_ENOUGH: f64 = 1e-6;

impl Frame<'_> {
    /// One row by the wide reference; `None` if that takes too much work or meets a mistake.
    pub fn wide(&self, node: &Node, row: usize) -> Option<Estimate<Wide>> {
        self.widely(node, row, |frame| frame.estimate(node))
    }

    fn widely<T>(&self, node: &Node, row: usize, evaluate: impl FnOnce(&Frame) -> Ran<Vec<T>>) -> Option<T> {
        let job = self.mode.job.wide();
        evaluate(&self.select(&[row], node.uses, Mode { job: &job, ..self.mode })).ok()?.pop()
    }

    /// Values whose error is at most this share of them.
    pub fn settled(&self, node: &Node, share: f64) -> Ran<Column> {
        if node.accuracy != Accuracy::Compound || self.mode.job.used_for == Use::Data {
            return self.evaluate(node);
        }
        let settle = |(row, estimate): (usize, Estimate<f64>)| {
            if estimate.is_exact() || (estimate.value.is_normal() && estimate.is_within(share)) {
                return Ok(estimate.value);
            }
            let wide = self.wide(node, row).filter(|wide| wide.is_within(share));
            wide.map(|wide| wide.value.to_f64()).ok_or_else(|| self.cannot_tell(node, row))
        };
        self.estimate(node)?.into_iter().enumerate().map(settle).collect::<Ran<_>>().map(Column::Reals)
    }

    /// The best value that there is of the first row, for a message.
    pub fn shown(&self, node: &Node) -> Option<Atom> {
        self.settled(node, f64::EPSILON / 2.0).or_else(|_| self.evaluate(node)).ok().map(|column| column.atom(0))
    }

    /// How far a constant's value in double may be from the true one, if that is more than a few roundings explain.
    pub fn loss(&self, node: &Node, value: f64) -> Option<f64> {
        if node.accuracy != Accuracy::Compound {
            return None;
        }
        let trusted = limits::TRUSTED_ULPS * Format::Double.ulp(value);
        let beside = |best: f64, error: f64| match (value - best).abs() {
            distance if distance.is_finite() => distance + error,
            _ if error == 0.0 && (value == best || value.is_nan() && best.is_nan()) => 0.0,
            _ => f64::INFINITY,
        };
        let is_serious = |loss: &f64| *loss > trusted || loss.is_infinite();
        let Estimate { value: best, error, .. } = self.estimate::<f64>(node).ok()?.pop()?;
        let loss = Some(beside(best, error)).filter(is_serious)?;
        // The wide reference adds nothing if the loss is already known closely, as that of a long sum is.
        let wide = (error * 8.0 >= loss || loss.is_infinite()).then(|| self.wide(node, 0)).flatten();
        let loss = wide.map_or(loss, |wide| beside(wide.value.to_f64(), wide.error.to_f64()));
        Some(loss).filter(is_serious).map(|loss| if loss.is_finite() { loss + trusted / 4.0 } else { loss })
    }

    pub fn cannot_tell(&self, node: &Node, row: usize) -> Halt {
        let mistake = Diagnostic::error(node.span, "clt cannot compute this precisely enough to judge by it")
            .label("the error of the reference itself could change the verdict")
            .help("write it so that less cancels or overflows, as with `expm1` or `log1p`, or allow a larger error")
            .help("a `let` is computed in double: write its formula here, or cast it with `double(...)` to take it as it is");
        self.fault(node, row, mistake)
    }

    /// Whether this is an integer or a boolean that the error of a real could change.
    pub(super) fn needs_deciding(&self, node: &Node) -> bool {
        let least = match (&node.op, self.mode.job.used_for) {
            (_, Use::Data) => return false,
            (Op::Compare(_) | Op::Real(..), Use::Condition) => Accuracy::Compound,
            (Op::Compare(_) | Op::ToInteger(_) | Op::Fit(_) | Op::ToBits(_) | Op::Real(..), _) => Accuracy::Rounded,
            _ => return false,
        };
        node.kind != Kind::Real && worst_to_decide(&node.operands) >= least
    }

    pub(super) fn decide(&self, node: &Node) -> Ran<Column> {
        // Looking twice here too would double the work for each decision inside another.
        if self.mode.job.is_wide {
            let atoms: Option<Vec<Atom>> = self.decisions::<Wide>(node)?.into_iter().collect();
            return Ok(Column::from_atoms(node.kind, atoms.ok_or(Halt::Unknown)?.into_iter()));
        }
        let decide = |(row, decided): (usize, Option<Atom>)| {
            decided
                .or_else(|| self.widely(node, row, |frame| frame.decisions::<Wide>(node))?)
                .ok_or_else(|| self.cannot_tell(node, row))
        };
        let atoms: Vec<Atom> = self.decisions::<f64>(node)?.into_iter().enumerate().map(decide).collect::<Ran<_>>()?;
        Ok(Column::from_atoms(node.kind, atoms.into_iter()))
    }

    /// `None` for the rows that this precision leaves open.
    fn decisions<R: Kept>(&self, node: &Node) -> Ran<Vec<Option<Atom>>> {
        let mut operands: Vec<Vec<Estimate<R>>> =
            node.operands.iter().map(|it| self.estimate(it)).collect::<Ran<_>>()?;
        if self.mode.job.used_for == Use::Condition && matches!(node.op, Op::Compare(_) | Op::Real(..)) {
            for (side, _) in operands.iter_mut().zip(&node.operands).filter(|(_, side)| side.kind == Kind::Real) {
                side.iter_mut().for_each(|it| *it = it.clone().round(Format::Double, Rounding::Nearest));
            }
        }
        let exact = |estimate: &Estimate<R>| {
            (estimate.is_exact() || R::IS_VAST && estimate.is_within(0.0)).then(|| estimate.value.nearest_double())
        };
        match node.op {
            Op::Compare(op) => {
                let holds = |(left, right): (&Estimate<R>, _)| Some(Atom::Bool(column::holds(op, left.order(right)?)));
                Ok(operands[0].iter().zip(&operands[1]).map(holds).collect())
            }
            Op::Real(..) => {
                let atom = |real: f64| match node.kind {
                    Kind::Bool => Atom::Bool(real != 0.0),
                    _ => Atom::Integer((real as i64).into()),
                };
                Ok(estimate::apply(self, node, operands)?.iter().map(|result| exact(result).map(atom)).collect())
            }
            Op::ToInteger(conversion) => {
                let convert = |(row, real): (usize, &Estimate<R>)| match real.ends().map(|end| end.to_whole(conversion))
                {
                    _ if real.is_unknown() => Ok(None),
                    [Ok(low), Ok(high)] if low == high => Ok(Some(Atom::Integer(low))),
                    _ if real.value.to_whole(conversion).is_ok() => Ok(None),
                    _ => self.convert_row(node, row, Atom::Real(real.value.nearest_double())).map(|_| None),
                };
                operands[0].iter().enumerate().map(convert).collect()
            }
            _ => {
                let convert = |(row, real): (usize, &Estimate<R>)| {
                    let is_fit = matches!(node.op, Op::Fit(_));
                    let atom = match is_fit {
                        true if real.error < WHOLE_ENOUGH.into() => Some(whole_if_large(&real.value)),
                        true => None,
                        false => exact(&real.clone().round(Format::Double, Rounding::Nearest)).map(Atom::Real),
                    };
                    atom.map(|atom| self.convert_row(node, row, atom)).transpose()
                };
                operands[0].iter().enumerate().map(convert).collect()
            }
        }
    }

    fn convert_row(&self, node: &Node, row: usize, operand: Atom) -> Ran<Atom> {
        match operand {
            Atom::Real(real) if matches!(node.op, Op::Fit(scalar) if fits(real, scalar)) => {
                Ok(Atom::Integer(operand.integer()))
            }
            _ => Ok(self.repeat(row, 1, node.uses).convert(node, Column::repeat(operand, 1))?.atom(0)),
        }
    }
}

fn fits(real: f64, scalar: clt_value::Scalar) -> bool {
    real.fract() == 0.0 && scalar.integer_range().is_some_and(|(low, high)| (low..=high).contains(&(real as i128)))
}

/// A double would lose the low bits of a long.
fn whole_if_large<R: Precision>(real: &R) -> Atom {
    let nearest = real.nearest_double();
    match (real.clone() - nearest.into()).nearest_double().round() {
        rest if rest.is_finite() && rest != 0.0 && nearest.abs() <= u64::MAX as f64 => {
            Atom::Integer((nearest as i128 + rest as i128).into())
        }
        _ => Atom::Real(nearest),
    }
}
