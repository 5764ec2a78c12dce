//! Built-ins of estimates.

use std::cmp::Ordering;

use super::{Estimate, Precision, Total, larger};
use crate::{Format, GeometricFunction, RealFunction, Returns};

/// The operands of a geometric function on two vectors of four.
const MOST_OPERANDS: usize = 8;
/// A slope is measured over this many times the operand's error.
const PROBE_ERRORS: f64 = 256.0;
/// An error of this share of a period may hide a whole wave between the points that are probed.
const PERIOD_SHARE: f64 = 1.0 / 4096.0;

/// How a function answers to an error in its operands, and whether it adds one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Behaviour {
    Smooth,
    /// Smooth, with a period of about 1.
    Wave,
    /// Smooth, and fast enough to overflow or underflow in any precision.
    Grows,
    /// The same, with a pole at each whole number below zero.
    Gamma,
    /// Exact, and constant between its jumps.
    Steps,
    /// Exact, with kinks or jumps.
    Pieces,
    /// Exact, with its second operand or 1 as the period.
    Sawtooth,
    /// A sawtooth that is rounded.
    Fraction,
    /// Formulas of several steps, which are estimated step by step.
    Mix,
    Smoothstep,
}

impl Behaviour {
    pub fn is_exact(self) -> bool {
        matches!(self, Self::Steps | Self::Pieces | Self::Sawtooth)
    }

    /// Whether its result in double may be far from the true one, even for exact operands.
    pub fn is_formula(self) -> bool {
        matches!(self, Self::Mix | Self::Smoothstep)
    }

    fn is_smooth(self) -> bool {
        matches!(self, Self::Smooth | Self::Wave | Self::Grows)
    }
}

impl<R: Precision> Estimate<R> {
    pub fn of_function(function: &RealFunction, operands: &[Self], format: Format) -> Self {
        let constant = |value: f64| Self::exact(value.into());
        let call = |operands: &[R]| R::call(function, operands, format);
        match (function.behaviour, operands) {
            (Behaviour::Mix, [x, y, share]) => x.clone() + (y.clone() - x.clone()) * share.clone(),
            (Behaviour::Smoothstep, [low, high, x]) => {
                let t = (x.clone() - low.clone()) / (high.clone() - low.clone());
                // `clamp` takes a NaN to its lower bound.
                let t = if t.is_exact() && t.value.is_nan() { constant(0.0) } else { t };
                let t = t.extreme(constant(0.0), Ordering::Greater).extreme(constant(1.0), Ordering::Less);
                t.clone() * t.clone() * (constant(3.0) - constant(2.0) * t)
            }
            (_, [left, right]) if function.result == Returns::Truth => {
                let stand_ins = |order: Option<Ordering>| [order.map_or(f64::NAN, |order| (order as i8).into()), 0.0];
                let order = left.order(right);
                let value = call(&stand_ins(order.flatten()).map(R::from));
                if order.is_some() { Self::exact(value) } else { Self::unknown(value) }
            }
            (Behaviour::Gamma, [x]) if x.value.is_negative() && Self::may_hide_a_period(operands, Behaviour::Wave) => {
                Self::unknown(call(std::slice::from_ref(&x.value)))
            }
            (Behaviour::Gamma, _) => Self::through(operands, Behaviour::Grows, call),
            // A negative base has powers only at whole exponents, which may be all that the probes meet.
            (Behaviour::Grows, [base, exponent]) if base.value.is_negative() && !exponent.is_exact() => {
                Self::unknown(call(&[base.value.clone(), exponent.value.clone()]))
            }
            (behaviour, _) => Self::through(operands, behaviour, call),
        }
    }

    /// One lane of the result, from every lane of each argument.
    pub fn of_geometric(function: &GeometricFunction, operands: &[Self], lane: usize) -> Self {
        let (left, right) = operands.split_at(operands.len() / function.arity);
        let product = |first: usize, second: usize| left[first].clone() * right[second].clone();
        match function.result_lanes(left.len()) {
            _ if !function.sums_products() => {
                Self::through(operands, Behaviour::Smooth, |operands| R::call_geometric(function, operands, lane))
            }
            Some(1) => {
                let mut total = Total::default();
                (0..left.len()).for_each(|lane| total.add(product(lane, lane)));
                total.estimate()
            }
            _ if lane == 3 => Self::exact(0.0.into()),
            _ => product((lane + 1) % 3, (lane + 2) % 3) - product((lane + 2) % 3, (lane + 1) % 3),
        }
    }

    pub(super) fn through(operands: &[Self], behaviour: Behaviour, function: impl Fn(&[R]) -> R) -> Self {
        let mut values: [R; MOST_OPERANDS] =
            std::array::from_fn(|nth| operands.get(nth).map_or_else(|| 0.0.into(), |operand| operand.value.clone()));
        let values = &mut values[..operands.len()];
        let value = function(values);
        if operands.iter().any(Self::is_unknown) || Self::may_hide_a_period(operands, behaviour) {
            return Self::unknown(value);
        }
        // A domain may lie between the probes, as that of `asin` does between -2 and 2.
        if value.is_nan() && operands.iter().any(|it| it.value.is_finite() && !it.is_exact() && !it.is_within(0.5)) {
            return Self::unknown(value);
        }
        let mut carried = R::from(0.0);
        for (nth, operand) in operands.iter().enumerate().filter(|(_, operand)| !operand.is_exact()) {
            carried = carried
                + operand.effect(&value, behaviour, |probe| {
                    values[nth] = probe;
                    function(values)
                });
            values[nth] = operand.value.clone();
        }
        let has_absorbed = operands.iter().any(|operand| operand.has_absorbed);
        if behaviour == Behaviour::Steps || value.is_nan() {
            return Self { has_absorbed: has_absorbed && !carried.is(0.0), value, error: carried };
        }
        // An exact zero or infinity among the operands explains one in the result.
        let is_special = |operand: &Self| operand.is_exact() && (operand.value.is(0.0) || !operand.value.is_finite());
        let may_leave_range = !behaviour.is_exact()
            && (behaviour == Behaviour::Grows || !R::IS_VAST)
            && !operands.iter().all(is_special)
            && (behaviour != Behaviour::Grows || !operands.iter().any(is_special));
        if !value.is_finite() {
            let overflowed = operands.iter().filter(|operand| !operand.value.is_finite() && carried.is(0.0));
            let inherited = overflowed.map(|operand| operand.error.clone()).fold(carried.clone(), larger);
            return Self {
                value,
                error: if may_leave_range { inherited + R::least() } else { inherited },
                has_absorbed,
            };
        }
        let own = match value.is_near_underflow() {
            _ if behaviour.is_exact() || (behaviour == Behaviour::Grows && is_whole_power(operands, &value)) => {
                0.0.into()
            }
            true if may_leave_range => value.function_error() + R::least(),
            true if value.is(0.0) => 0.0.into(),
            _ => value.function_error(),
        };
        Self::rounded(value, carried, own, has_absorbed, &0.0.into())
    }

    /// How far this operand's error may move a result.
    fn effect(&self, result: &R, behaviour: Behaviour, mut result_for: impl FnMut(R) -> R) -> R {
        let mut furthest = |probes: [R; 2]| {
            let [first, second] = probes.map(|probe| distance(result, result_for(probe)));
            larger(first, second)
        };
        if behaviour == Behaviour::Steps || !self.value.is_finite() {
            return furthest(self.ends());
        }
        if behaviour.is_smooth() && result.is_finite() {
            // Over the error alone, the slope would be lost in the rounding of the operand and the result.
            let step = larger(self.error.clone() * PROBE_ERRORS.into(), self.value.magnitude() * R::PROBE.into());
            let moved = furthest(R::around(&self.value, &step));
            if moved.clone() * 16.0.into() <= result.magnitude() {
                return moved * (self.error.clone() / step);
            }
        }
        furthest(R::around(&self.value, &(self.error.clone() * R::MARGIN.into())))
    }

    fn may_hide_a_period(operands: &[Self], behaviour: Behaviour) -> bool {
        // Probes are no nearer than the digits of the value allow, however small its error is.
        let reach = |operand: &Self| match operand.is_exact() {
            true => R::from(0.0),
            false => operand.error.clone() + operand.value.magnitude() * R::PROBE.into(),
        };
        match operands {
            _ if !matches!(behaviour, Behaviour::Wave | Behaviour::Sawtooth | Behaviour::Fraction) => false,
            _ if operands.iter().all(Self::is_exact) => false,
            [x, period] => {
                let periods = (x.value.clone() / period.value.clone()).magnitude();
                let drift = if period.is_exact() { 0.0.into() } else { reach(period) * periods };
                reach(x) + drift > period.value.magnitude() * PERIOD_SHARE.into()
            }
            _ => reach(&operands[0]) > PERIOD_SHARE.into() || !operands[0].value.is_finite(),
        }
    }
}

/// Such as `pow(2, 5)`, which would otherwise need the wide reference each time that it is cast to an integer.
fn is_whole_power<R: Precision>(operands: &[Estimate<R>], result: &R) -> bool {
    let is_small_whole = |value: &R| {
        let double = value.nearest_double();
        (0.0..1e12).contains(&double) && double.fract() == 0.0 && value.is(double)
    };
    !result.is(0.0) && is_small_whole(result) && operands.iter().all(|it| it.is_exact() && is_small_whole(&it.value))
}

/// The error that `value` has if `other` is the true one.
fn distance<R: Precision>(value: &R, other: R) -> R {
    if value.is(0.0) && other.is(0.0) && value.is_negative() != other.is_negative() {
        R::least()
    } else if *value == other || (value.is_nan() && other.is_nan()) {
        0.0.into()
    } else if value.is_nan() || other.is_nan() || (!value.is_finite() && value.is_negative() != other.is_negative()) {
        f64::INFINITY.into()
    } else if value.is_finite() {
        (other - value.clone()).magnitude()
    } else {
        R::from(1.0) / other.magnitude()
    }
}
