//! The value that one scalar is expected to have, as precisely as a verdict needs it.

use std::cell::OnceCell;

use clt_value::{Estimate, Format, Judge, Scalar, Tolerance, Verdict, Wide};

use crate::accuracy::Accuracy;
use crate::column::Column;
use crate::node::{Atom, Kind, Node};
use crate::run::{Frame, Ran};

/// Integers below this are doubles.
const EXACT_INTEGERS: f64 = (1u64 << 53) as f64;
/// Covers the rounding of a distance and of an allowance.
const GUARD: f64 = 1.0 + 4.0 * f64::EPSILON;

/// A node's values in a frame.
pub(super) struct References<'a> {
    node: &'a Node,
    frame: &'a Frame<'a>,
    scalar: Scalar,
    pub values: Column,
    /// Only where one rounding is not all that can be wrong with the values.
    errors: Option<Vec<f64>>,
}

impl<'a> References<'a> {
    pub fn of(node: &'a Node, frame: &'a Frame<'a>, scalar: Scalar) -> Ran<Self> {
        let least = if scalar.is_real() { Accuracy::Compound } else { Accuracy::Rounded };
        if node.accuracy < least {
            return Ok(Self { node, frame, scalar, values: frame.evaluate(node)?, errors: None });
        }
        let (values, errors) = frame.estimate::<f64>(node)?.into_iter().map(|it| (it.value, it.error)).unzip();
        Ok(Self { node, frame, scalar, values: Column::Reals(values), errors: Some(errors) })
    }

    /// The rows that do not plainly pass, in order.
    pub fn suspects(&self, actual: &Column, tolerances: Option<&[Tolerance]>, may_flush: bool) -> Vec<usize> {
        let mut suspects = Vec::new();
        match (self.scalar.format(), actual, &self.values, &self.errors) {
            (Some(format), Column::Reals(actual), Column::Reals(values), None) => {
                self.judge(format, may_flush).screen(actual, values, tolerances, &mut suspects);
            }
            (Some(format), Column::Reals(actual), Column::Reals(values), Some(errors)) => {
                self.judge(format, may_flush).screen_estimates(actual, values, errors, tolerances, &mut suspects);
            }
            (.., Some(_)) => suspects.extend(0..actual.len()),
            _ => {
                let differs = actual.clone().compare(clt_syntax::ast::BinaryOp::NotEqual, self.values.clone());
                suspects.extend(differs.iter().enumerate().filter(|(_, differs)| **differs).map(|(row, _)| row));
            }
        }
        suspects
    }

    pub fn row(&self, row: usize, tolerance: Option<Tolerance>) -> Reference<'_> {
        Reference { all: self, row, tolerance, wide: OnceCell::new() }
    }

    fn judge(&self, format: Format, may_flush: bool) -> Judge {
        Judge { format, may_flush, exact_reference: self.errors.is_none() && self.node.rounds_truly(format) }
    }
}

pub(super) struct Reference<'a> {
    all: &'a References<'a>,
    row: usize,
    tolerance: Option<Tolerance>,
    wide: OnceCell<Option<Estimate<Wide>>>,
}

impl Reference<'_> {
    /// The wide value if that was needed, and otherwise the one in double.
    pub fn value(&self) -> Atom {
        match self.wide.get() {
            Some(Some(wide)) if !wide.is_unknown() => Atom::Real(wide.value.to_f64()),
            _ => self.all.values.atom(self.row),
        }
    }

    fn estimate(&self) -> Option<Estimate<f64>> {
        Some(Estimate::new(self.all.values.atom(self.row).real(), self.all.errors.as_ref()?[self.row]))
    }

    /// How far the value in double may be from the true one.
    pub fn doubt(&self) -> f64 {
        let value = self.all.values.atom(self.row).real();
        match self.estimate() {
            Some(estimate) if estimate.is_exact() => 0.0,
            Some(estimate) if value.is_finite() && !estimate.is_unknown() => estimate.error,
            Some(_) => f64::INFINITY,
            None if self.all.node.accuracy == Accuracy::Exact || value == 0.0 || !value.is_finite() => 0.0,
            None => Format::Double.ulp(value),
        }
    }

    pub fn wide(&self) -> Option<&Estimate<Wide>> {
        let References { node, frame, errors, .. } = self.all;
        let plain = || errors.is_none().then(|| Estimate::exact(self.all.values.atom(self.row).real().into()));
        // One operation is as good as exact in the wide reference, also where it leaves even that range.
        let trusted = |wide: Estimate<Wide>| if errors.is_none() { Estimate::exact(wide.value) } else { wide };
        self.wide.get_or_init(|| frame.wide(node, self.row).map(trusted).or_else(plain)).as_ref()
    }

    /// The verdict in double.
    fn first_look(&self, actual: Atom, may_flush: bool) -> Verdict {
        let (value, estimate) = (self.all.values.atom(self.row), self.estimate());
        if let Some(format) = self.all.scalar.format() {
            let judge = self.all.judge(format, may_flush);
            return match estimate {
                Some(estimate) => judge.judge_estimate(actual.real(), &estimate, self.tolerance),
                None => judge.judge(actual.real(), value.real(), self.tolerance),
            };
        }
        let Some(Estimate { value, error, .. }) = estimate.filter(|estimate| !estimate.is_exact()) else {
            return if is_near(actual, value, self.tolerance) { Verdict::Pass } else { Verdict::Fail };
        };
        let distance = (actual.real() - value).abs();
        if actual.real().abs() >= EXACT_INTEGERS || !value.is_finite() {
            Verdict::Doubtful
        } else if (distance + error) * GUARD <= allowance(self.tolerance, (value.abs() - error).max(0.0)) {
            Verdict::Pass
        } else if distance > (error + allowance(self.tolerance, value.abs() + error)) * GUARD {
            Verdict::Fail
        } else {
            Verdict::Doubtful
        }
    }

    /// `None` if not even the wide reference can tell.
    pub fn passes(&self, actual: Atom, may_flush: bool) -> Option<bool> {
        match (self.first_look(actual, may_flush), self.all.scalar.format()) {
            (Verdict::Doubtful, Some(format)) => {
                self.all.judge(format, may_flush).judge_wide_estimate(actual.real(), self.wide()?, self.tolerance)
            }
            (Verdict::Doubtful, None) => {
                let actual = Wide::from(actual.integer());
                self.wide()?.verdict(&actual, 1.0, |expected| is_near_wide(&actual, expected, self.tolerance))
            }
            (verdict, _) => Some(verdict == Verdict::Pass),
        }
    }

    /// `None` if it needs the wide reference.
    pub fn plain_verdict(&self, actual: Atom, may_flush: bool) -> Option<bool> {
        Some(self.first_look(actual, may_flush)).filter(|it| *it != Verdict::Doubtful).map(|it| it == Verdict::Pass)
    }

    /// The likely verdict, without the wide reference.
    pub fn guess(&self, actual: Atom, may_flush: bool) -> bool {
        match (self.first_look(actual, may_flush), self.all.scalar.format()) {
            (Verdict::Doubtful, Some(format)) => {
                self.all.judge(format, may_flush).judge_wide(actual.real(), &self.value().real().into(), self.tolerance)
            }
            (Verdict::Doubtful, None) => is_near(actual, self.value(), self.tolerance),
            (verdict, _) => verdict == Verdict::Pass,
        }
    }
}

/// For an integer element, whose expected value has this magnitude.
pub(super) fn allowance(tolerance: Option<Tolerance>, magnitude: f64) -> f64 {
    tolerance.map_or(0.0, |Tolerance { abs, rel, .. }| abs.max(rel * magnitude))
}

fn is_near(actual: Atom, expected: Atom, tolerance: Option<Tolerance>) -> bool {
    let allowance = allowance(tolerance, expected.real().abs());
    match expected.kind() {
        _ if tolerance.is_none() => actual == expected,
        Kind::Real if !expected.real().is_finite() => false,
        Kind::Real if actual.real().abs() < f64::from(u32::MAX) => (actual.real() - expected.real()).abs() <= allowance,
        Kind::Real => is_near_wide(&actual.integer().into(), &expected.real().into(), tolerance),
        _ => actual.integer().saturating_sub(expected.integer()).saturating_abs() <= Atom::Real(allowance).integer(),
    }
}

fn is_near_wide(actual: &Wide, expected: &Wide, tolerance: Option<Tolerance>) -> bool {
    expected.is_finite() && (actual - expected).abs() <= allowance(tolerance, expected.to_f64().abs()).into()
}
