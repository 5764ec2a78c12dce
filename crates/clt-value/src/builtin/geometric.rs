//! The geometric built-ins. For doubles, sums carry their rounding errors along, to stay within one ulp.

use super::formulas::{Real, copysign, truth};
use crate::Wide;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Dot,
    Cross,
    Length,
    Distance,
    Normalize,
}

#[derive(Debug)]
pub struct GeometricFunction {
    name: &'static str,
    pub arity: usize,
    kind: Kind,
}

static FUNCTIONS: &[GeometricFunction] = &[
    GeometricFunction { name: "dot", arity: 2, kind: Kind::Dot },
    GeometricFunction { name: "cross", arity: 2, kind: Kind::Cross },
    GeometricFunction { name: "length", arity: 1, kind: Kind::Length },
    GeometricFunction { name: "distance", arity: 2, kind: Kind::Distance },
    GeometricFunction { name: "normalize", arity: 1, kind: Kind::Normalize },
    GeometricFunction { name: "fast_length", arity: 1, kind: Kind::Length },
    GeometricFunction { name: "fast_distance", arity: 2, kind: Kind::Distance },
    GeometricFunction { name: "fast_normalize", arity: 1, kind: Kind::Normalize },
];

const MOST_LANES: usize = 4;

impl GeometricFunction {
    pub fn find(name: &str) -> Option<&'static Self> {
        FUNCTIONS.iter().find(|function| function.name == name)
    }

    pub fn names() -> impl Iterator<Item = &'static str> {
        FUNCTIONS.iter().map(|function| function.name)
    }

    /// Whether its terms may cancel, or overflow though the result does not.
    pub fn sums_products(&self) -> bool {
        matches!(self.kind, Kind::Dot | Kind::Cross)
    }

    /// `None` if the function does not take operands of that many lanes.
    pub fn result_lanes(&self, lanes: usize) -> Option<usize> {
        match (self.kind, lanes) {
            (Kind::Cross, 3..=MOST_LANES) | (Kind::Normalize, 1..=MOST_LANES) => Some(lanes),
            (Kind::Dot | Kind::Length | Kind::Distance, 1..=MOST_LANES) => Some(1),
            _ => None,
        }
    }

    /// Computes a column. In it and in each operand, an element's lanes lie together, without padding.
    pub fn apply(&self, operands: &[&[f64]], lanes: usize, out: &mut [f64]) {
        let result_lanes = self.result_lanes(lanes).expect("the caller checks the lanes");
        let pairs = operands[0].chunks_exact(lanes).zip(operands[self.arity - 1].chunks_exact(lanes));
        for ((first, last), out) in pairs.zip(out.chunks_exact_mut(result_lanes)) {
            self.compute(first, last, out);
        }
    }

    /// Computes one element from each operand's lanes.
    pub fn apply_wide(&self, operands: &[&[Wide]]) -> Vec<Wide> {
        let result_lanes = self.result_lanes(operands[0].len()).expect("the caller checks the lanes");
        let mut out = vec![Wide::from(0.0); result_lanes];
        self.compute(operands[0], operands[self.arity - 1], &mut out);
        out
    }

    fn compute<R: Geometry>(&self, first: &[R], last: &[R], out: &mut [R]) {
        let origin: [R; MOST_LANES] = std::array::from_fn(|_| 0.0.into());
        match self.kind {
            Kind::Dot => out[0] = R::dot(first, last),
            Kind::Length => out[0] = R::distance(first, &origin),
            Kind::Distance => out[0] = R::distance(first, last),
            Kind::Cross => {
                out.fill(0.0.into());
                for (lane, out) in out[..3].iter_mut().enumerate() {
                    let (next, previous) = ((lane + 1) % 3, (lane + 2) % 3);
                    let left = [first[next].clone(), -first[previous].clone()];
                    *out = R::dot(&left, &[last[previous].clone(), last[next].clone()]);
                }
            }
            Kind::Normalize => {
                out.clone_from_slice(first);
                if first.iter().any(R::is_nan) {
                    return out.fill(f64::NAN.into());
                }
                if first.iter().any(R::is_infinite) {
                    out.iter_mut().for_each(|lane| *lane = copysign(truth(lane.is_infinite()), lane));
                }
                if !first.iter().all(|lane| lane.is(0.0)) {
                    R::shrink_to_unit(out);
                }
            }
        }
    }
}

trait Geometry: Real {
    fn dot(left: &[Self], right: &[Self]) -> Self;
    fn distance(from: &[Self], to: &[Self]) -> Self;
    /// The vector is finite and not zero.
    fn shrink_to_unit(vector: &mut [Self]);
}

impl Geometry for Wide {
    fn dot(left: &[Self], right: &[Self]) -> Self {
        left.iter().zip(right).fold((-0.0).into(), |sum, (x, y)| x.mul_add(y, &sum))
    }

    fn distance(from: &[Self], to: &[Self]) -> Self {
        let difference: Vec<_> = from.iter().zip(to).map(|(x, y)| x - y).collect();
        Self::dot(&difference, &difference).sqrt()
    }

    fn shrink_to_unit(vector: &mut [Self]) {
        let length = Self::dot(vector, vector).sqrt();
        vector.iter_mut().for_each(|lane| *lane = &*lane / &length);
    }
}

/// A number as a double and what rounding took from it.
#[derive(Clone, Copy, Default)]
struct Compensated {
    value: f64,
    error: f64,
}

impl Compensated {
    fn sum(x: f64, y: f64) -> Self {
        let value = x + y;
        let from_y = value - x;
        Self { value, error: (x - (value - from_y)) + (y - from_y) }
    }

    fn plus_product(self, x: f64, y: f64) -> Self {
        let product = x * y;
        let sum = Self::sum(self.value, product);
        Self { value: sum.value, error: self.error + sum.error + x.mul_add(y, -product) }
    }

    /// Infinities leave NaN in the error, and adding a zero could change a zero's sign.
    fn total(self) -> f64 {
        if self.error.is_normal() || self.error.is_subnormal() { self.value + self.error } else { self.value }
    }

    /// The length over 2 to the power that comes second, which keeps the squares from overflow and underflow.
    fn scaled_length(lanes: impl Iterator<Item = Self> + Clone) -> (Self, i32) {
        let place = lanes.clone().filter_map(|lane| lane.value.leading_place()).max().unwrap_or(0);
        let squares = lanes.fold(Self::default(), |sum, lane| {
            let (value, error) = (lane.value.scale(-place), lane.error.scale(-place));
            let sum = sum.plus_product(value, value);
            Self { error: sum.error + 2.0 * value * error, ..sum }
        });
        let value = squares.value.sqrt();
        (Self { value, error: ((-value).mul_add(value, squares.value) + squares.error) / (2.0 * value) }, place)
    }
}

impl Geometry for f64 {
    fn dot(left: &[Self], right: &[Self]) -> Self {
        let nothing = Compensated { value: -0.0, error: 0.0 };
        left.iter().zip(right).fold(nothing, |sum, (&x, &y)| sum.plus_product(x, y)).total()
    }

    fn distance(from: &[Self], to: &[Self]) -> Self {
        let (length, place) = Compensated::scaled_length(from.iter().zip(to).map(|(&x, &y)| Compensated::sum(x, -y)));
        length.total().scale(place)
    }

    fn shrink_to_unit(vector: &mut [Self]) {
        let (length, place) = Compensated::scaled_length(vector.iter().map(|&value| Compensated { value, error: 0.0 }));
        for lane in vector {
            let scaled = lane.scale(-place);
            let value = scaled / length.value;
            let error = ((-value).mul_add(length.value, scaled) - value * length.error) / length.value;
            *lane = Compensated { value, error }.total();
        }
    }
}
