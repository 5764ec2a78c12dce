//! The values of one node for a chunk of rows.

mod integers;
mod memory;

use std::cmp::Ordering;

use clt_syntax::ast::BinaryOp;
use clt_value::{Format, Rounding};
use ethnum::I256;

pub(crate) use integers::{Integers, Trouble};

use crate::node::{Atom, Kind};

/// The compiler gives each node operands of the kinds that it takes, so asking for another kind is a bug.
#[derive(Clone)]
pub(crate) enum Column {
    Bools(Vec<bool>),
    Integers(Integers),
    Reals(Vec<f64>),
}

impl Column {
    pub fn repeat(atom: Atom, len: usize) -> Self {
        match atom {
            Atom::Bool(truth) => Self::Bools(vec![truth; len]),
            Atom::Integer(integer) => Self::Integers(Integers::repeat(integer, len)),
            Atom::Real(real) => Self::Reals(vec![real; len]),
        }
    }

    pub fn from_atoms(kind: Kind, atoms: impl Iterator<Item = Atom>) -> Self {
        match kind {
            Kind::Bool => Self::Bools(atoms.map(|atom| atom == Atom::Bool(true)).collect()),
            Kind::Integer => Self::Integers(Integers::narrowed(atoms.map(Atom::integer).collect())),
            Kind::Real => Self::Reals(atoms.map(Atom::real).collect()),
        }
    }

    pub fn len(&self) -> usize {
        match self {
            Self::Bools(values) => values.len(),
            Self::Integers(values) => values.len(),
            Self::Reals(values) => values.len(),
        }
    }

    pub fn atom(&self, row: usize) -> Atom {
        match self {
            Self::Bools(values) => Atom::Bool(values[row]),
            Self::Integers(values) => Atom::Integer(values.get(row)),
            Self::Reals(values) => Atom::Real(values[row]),
        }
    }

    pub fn bools(self) -> Vec<bool> {
        match self {
            Self::Bools(values) => values,
            _ => unreachable!("a column of booleans was due"),
        }
    }

    pub fn integers(self) -> Integers {
        match self {
            Self::Integers(values) => values,
            Self::Bools(values) => Integers::Small(values.into_iter().map(i64::from).collect()),
            _ => unreachable!("a column of integers was due"),
        }
    }

    pub fn reals(self) -> Vec<f64> {
        match self {
            Self::Reals(values) => values,
            other => match other.integers() {
                Integers::Big(values) => values.into_iter().map(|value| Atom::Integer(value).real()).collect(),
                small => small.words().iter().map(|&value| value as f64).collect(),
            },
        }
    }

    pub fn select(&self, rows: &[usize]) -> Self {
        match self {
            Self::Bools(values) => Self::Bools(gather(values, rows)),
            Self::Integers(values) => Self::Integers(values.select(rows)),
            Self::Reals(values) => Self::Reals(gather(values, rows)),
        }
    }

    /// The first row, `len` times.
    pub fn broadcast(&self, len: usize) -> Self {
        Self::repeat(self.atom(0), len)
    }

    /// Joins columns of one kind, of which there is at least one.
    pub fn concatenate(parts: Vec<Self>) -> Self {
        match parts[0] {
            Self::Bools(_) => Self::Bools(parts.into_iter().flat_map(Self::bools).collect()),
            Self::Reals(_) => Self::Reals(parts.into_iter().flat_map(Self::reals).collect()),
            Self::Integers(_) => {
                let parts: Vec<Integers> = parts.into_iter().map(Self::integers).collect();
                Self::Integers(match parts.iter().map(Integers::small).collect::<Option<Vec<_>>>() {
                    Some(small) => Integers::Small(small.concat()),
                    None => Integers::Big(parts.iter().map(Integers::big).collect::<Vec<_>>().concat()),
                })
            }
        }
    }

    pub fn arithmetic(self, op: BinaryOp, other: Self) -> Result<Self, (usize, Trouble)> {
        fn each(mut left: Vec<f64>, right: &[f64], operation: impl Fn(f64, f64) -> f64) -> Vec<f64> {
            left.iter_mut().zip(right).for_each(|(a, &b)| *a = operation(*a, b));
            left
        }
        Ok(match (self, other) {
            (Self::Reals(left), Self::Reals(right)) => Self::Reals(match op {
                BinaryOp::Add => each(left, &right, |a, b| a + b),
                BinaryOp::Subtract => each(left, &right, |a, b| a - b),
                BinaryOp::Multiply => each(left, &right, |a, b| a * b),
                BinaryOp::Divide => each(left, &right, |a, b| a / b),
                _ => each(left, &right, |a, b| a % b),
            }),
            (left, right) => Self::Integers(left.integers().apply(op, &right.integers())?),
        })
    }

    /// Exact, also between an integer and a real.
    pub fn compare(self, op: BinaryOp, other: Self) -> Vec<bool> {
        match (self, other) {
            (Self::Reals(left), Self::Reals(right)) => compare(op, &left, &right),
            (Self::Reals(left), right) => {
                let right = right.integers();
                (0..left.len()).map(|row| holds(op, order(right.get(row), left[row]).map(Ordering::reverse))).collect()
            }
            (left, Self::Reals(right)) => {
                let left = left.integers();
                (0..right.len()).map(|row| holds(op, order(left.get(row), right[row]))).collect()
            }
            (left, right) => {
                let (left, right) = (left.integers(), right.integers());
                match (left.small(), right.small()) {
                    (Some(left), Some(right)) => compare(op, &left, &right),
                    _ => compare(op, &left.big(), &right.big()),
                }
            }
        }
    }
}

pub(crate) fn real_arithmetic(op: BinaryOp, left: f64, right: f64) -> f64 {
    match op {
        BinaryOp::Add => left + right,
        BinaryOp::Subtract => left - right,
        BinaryOp::Multiply => left * right,
        BinaryOp::Divide => left / right,
        _ => left % right,
    }
}

fn gather<T: Clone>(values: &[T], rows: &[usize]) -> Vec<T> {
    rows.iter().map(|&row| values[row].clone()).collect()
}

fn order(integer: I256, real: f64) -> Option<Ordering> {
    let below = Format::Double.round_integer(integer, Rounding::Down);
    match below.partial_cmp(&real)? {
        Ordering::Equal if below != Format::Double.round_integer(integer, Rounding::Up) => Some(Ordering::Greater),
        order => Some(order),
    }
}

pub(crate) fn holds(op: BinaryOp, order: Option<Ordering>) -> bool {
    match op {
        BinaryOp::Less => order.is_some_and(Ordering::is_lt),
        BinaryOp::LessOrEqual => order.is_some_and(Ordering::is_le),
        BinaryOp::Greater => order.is_some_and(Ordering::is_gt),
        BinaryOp::GreaterOrEqual => order.is_some_and(Ordering::is_ge),
        BinaryOp::Equal => order.is_some_and(Ordering::is_eq),
        _ => !order.is_some_and(Ordering::is_eq),
    }
}

fn compare<T: PartialOrd>(op: BinaryOp, left: &[T], right: &[T]) -> Vec<bool> {
    let pairs = left.iter().zip(right);
    match op {
        BinaryOp::Less => pairs.map(|(a, b)| a < b).collect(),
        BinaryOp::LessOrEqual => pairs.map(|(a, b)| a <= b).collect(),
        BinaryOp::Greater => pairs.map(|(a, b)| a > b).collect(),
        BinaryOp::GreaterOrEqual => pairs.map(|(a, b)| a >= b).collect(),
        BinaryOp::Equal => pairs.map(|(a, b)| a == b).collect(),
        _ => pairs.map(|(a, b)| a != b).collect(),
    }
}
