//! Columns of exact integers, each kept in the cheapest form that holds it.

use std::borrow::Cow;

use clt_syntax::ast::BinaryOp;
use clt_value::Scalar;
use ethnum::I256;

#[derive(Clone, Debug)]
pub(crate) enum Integers {
    /// Evenly spaced, as indices and constants are. The last fits too.
    Run {
        start: i64,
        step: i64,
        len: usize,
    },
    Small(Vec<i64>),
    Big(Vec<I256>),
}

/// Why an operation has no value.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Trouble {
    DivisionByZero,
    NegativeShift,
    Overflow,
}

impl Integers {
    pub fn repeat(value: I256, len: usize) -> Self {
        match i64::try_from(value) {
            Ok(start) => Self::Run { start, step: 0, len },
            Err(_) => Self::Big(vec![value; len]),
        }
    }

    pub fn counting(start: usize, len: usize) -> Self {
        Self::Run { start: start as i64, step: 1, len }
    }

    pub fn narrowed(values: Vec<I256>) -> Self {
        match values.iter().map(|&value| i64::try_from(value).ok()).collect() {
            Some(small) => Self::Small(small),
            None => Self::Big(values),
        }
    }

    /// Values of a type, from the low bits of each word.
    pub fn from_bits(scalar: Scalar, words: impl Iterator<Item = u64>) -> Self {
        let spare = 64 - scalar.bits();
        if scalar.is_signed_integer() {
            return Self::Small(words.map(|word| (word << spare) as i64 >> spare).collect());
        }
        let small: Vec<i64> = words.map(|word| (word << spare >> spare) as i64).collect();
        if spare == 0 && small.iter().any(|&value| value < 0) {
            Self::Big(small.iter().map(|&value| I256::from(value as u64)).collect())
        } else {
            Self::Small(small)
        }
    }

    /// The low 64 bits of each value.
    pub fn words(&self) -> Cow<'_, [i64]> {
        match self {
            Self::Run { start, step: 0, len } => vec![*start; *len].into(),
            Self::Run { start, step, len } => {
                let mut next = start.wrapping_sub(*step);
                let advance = |_| {
                    next = next.wrapping_add(*step);
                    next
                };
                (0..*len).map(advance).collect()
            }
            Self::Small(values) => values.into(),
            Self::Big(values) => values.iter().map(|value| value.as_i64()).collect(),
        }
    }

    pub fn small(&self) -> Option<Cow<'_, [i64]>> {
        (!matches!(self, Self::Big(_))).then(|| self.words())
    }

    pub fn big(&self) -> Cow<'_, [I256]> {
        match self {
            Self::Big(values) => values.into(),
            _ => self.words().iter().map(|&value| I256::from(value)).collect(),
        }
    }

    pub fn len(&self) -> usize {
        match self {
            Self::Run { len, .. } => *len,
            Self::Small(values) => values.len(),
            Self::Big(values) => values.len(),
        }
    }

    pub fn get(&self, row: usize) -> I256 {
        match self {
            Self::Run { start, step, .. } => start.wrapping_add(step.wrapping_mul(row as i64)).into(),
            Self::Small(values) => values[row].into(),
            Self::Big(values) => values[row],
        }
    }

    /// The value of every row, if they are plainly the same.
    pub fn uniform(&self) -> Option<i64> {
        match *self {
            Self::Run { start, step, len } if step == 0 || len == 1 => Some(start),
            _ => None,
        }
    }

    pub fn select(&self, rows: &[usize]) -> Self {
        match self {
            Self::Run { start, step: 0, .. } => Self::Run { start: *start, step: 0, len: rows.len() },
            Self::Big(values) => Self::narrowed(rows.iter().map(|&row| values[row]).collect()),
            _ => Self::Small(rows.iter().map(|&row| self.get(row).as_i64()).collect()),
        }
    }

    /// The first row that is not within `low..=high`.
    pub fn first_outside(&self, low: i128, high: i128) -> Option<usize> {
        let (lowest, highest) = (I256::from(low), I256::from(high));
        let is_outside = |row: &usize| !(lowest..=highest).contains(&self.get(*row));
        let is_inside = match self {
            Self::Run { len, .. } => *len == 0 || !(is_outside(&0) || is_outside(&(len - 1))),
            Self::Small(values) => {
                let (low, high) = (low.max(i64::MIN.into()) as i64, high.min(i64::MAX.into()) as i64);
                values.iter().fold(true, |inside, &value| inside & (low <= value) & (value <= high))
            }
            Self::Big(_) => false,
        };
        if is_inside { None } else { (0..self.len()).find(is_outside) }
    }

    pub fn wrap(self, scalar: Scalar) -> Self {
        match (&self, scalar.integer_range()) {
            (Self::Run { .. }, Some((low, high))) if self.first_outside(low, high).is_none() => self,
            _ => Self::from_bits(scalar, self.words().iter().map(|&word| word as u64)),
        }
    }

    pub fn running_sums(&self) -> Self {
        let small = self.small().and_then(|values| {
            let mut total = 0i64;
            values.iter().map(|&value| total.checked_add(value).inspect(|&sum| total = sum)).collect()
        });
        small.map(Self::Small).unwrap_or_else(|| {
            let add = |total: &mut I256, value: &I256| {
                *total = total.saturating_add(*value);
                Some(*total)
            };
            Self::narrowed(self.big().iter().scan(I256::ZERO, add).collect())
        })
    }

    pub fn apply(&self, op: BinaryOp, other: &Self) -> Result<Self, (usize, Trouble)> {
        if let Some(run) = self.apply_to_runs(op, other) {
            return Ok(run);
        }
        if let (Some(left), Some(right)) = (self.small(), other.small())
            && let Some(small) = apply_small(op, &left, &right)
        {
            return Ok(Self::Small(small));
        }
        let (left, right) = (self.big(), other.big());
        let each = |(row, (&a, &b))| apply_big(op, a, b).map_err(|trouble| (row, trouble));
        left.iter().zip(right.iter()).enumerate().map(each).collect::<Result<_, _>>().map(Self::narrowed)
    }

    fn apply_to_runs(&self, op: BinaryOp, other: &Self) -> Option<Self> {
        let (&Self::Run { start: a, step: a_step, len }, &Self::Run { start: b, step: b_step, .. }) = (self, other)
        else {
            return None;
        };
        let (start, step) = match op {
            BinaryOp::Add => (a.checked_add(b)?, a_step.checked_add(b_step)?),
            BinaryOp::Subtract => (a.checked_sub(b)?, a_step.checked_sub(b_step)?),
            BinaryOp::Multiply if b_step == 0 => (a.checked_mul(b)?, a_step.checked_mul(b)?),
            BinaryOp::Multiply if a_step == 0 => (a.checked_mul(b)?, b_step.checked_mul(a)?),
            _ if a_step == 0 && b_step == 0 => (apply_big(op, a.into(), b.into()).ok()?.try_into().ok()?, 0),
            _ => return None,
        };
        start.checked_add(step.checked_mul(len as i64)?)?;
        Some(Self::Run { start, step, len })
    }
}

/// `None` if any row needs more than 64 bits, or has no value.
fn apply_small(op: BinaryOp, left: &[i64], right: &[i64]) -> Option<Vec<i64>> {
    fn each(left: &[i64], right: &[i64], operation: impl Fn(i64, i64) -> (i64, bool)) -> Option<Vec<i64>> {
        let mut failed = false;
        let apply = |(&a, &b)| {
            let (value, overflowed) = operation(a, b);
            failed |= overflowed;
            value
        };
        let values = left.iter().zip(right).map(apply).collect();
        (!failed).then_some(values)
    }
    let checked = |value: Option<i64>| (value.unwrap_or(0), value.is_none());
    match op {
        BinaryOp::Add => each(left, right, i64::overflowing_add),
        BinaryOp::Subtract => each(left, right, i64::overflowing_sub),
        BinaryOp::Multiply => each(left, right, i64::overflowing_mul),
        BinaryOp::Divide => each(left, right, |a, b| checked(a.checked_div(b))),
        BinaryOp::Remainder => each(left, right, |a, b| checked(a.checked_rem(b))),
        BinaryOp::ShiftLeft => each(left, right, |a, b| (a << (b & 63), b & !63 != 0 || a << b >> b != a)),
        BinaryOp::ShiftRight => each(left, right, |a, b| (a >> b.clamp(0, 63), b < 0)),
        BinaryOp::BitAnd => each(left, right, |a, b| (a & b, false)),
        BinaryOp::BitOr => each(left, right, |a, b| (a | b, false)),
        BinaryOp::BitXor => each(left, right, |a, b| (a ^ b, false)),
        _ => unreachable!("{op:?} is not arithmetic"),
    }
}

fn apply_big(op: BinaryOp, a: I256, b: I256) -> Result<I256, Trouble> {
    let count = || b.min(I256::new(255)).as_u32();
    match op {
        BinaryOp::Divide | BinaryOp::Remainder if b == 0 => return Err(Trouble::DivisionByZero),
        BinaryOp::ShiftLeft | BinaryOp::ShiftRight if b < 0 => return Err(Trouble::NegativeShift),
        BinaryOp::Add => a.checked_add(b),
        BinaryOp::Subtract => a.checked_sub(b),
        BinaryOp::Multiply => a.checked_mul(b),
        BinaryOp::Divide => a.checked_div(b),
        BinaryOp::Remainder => a.checked_rem(b),
        BinaryOp::ShiftLeft => Some(a << count()).filter(|&shifted| shifted >> count() == a),
        BinaryOp::ShiftRight => Some(a >> count()),
        BinaryOp::BitAnd => Some(a & b),
        BinaryOp::BitOr => Some(a | b),
        BinaryOp::BitXor => Some(a ^ b),
        _ => unreachable!("{op:?} is not arithmetic"),
    }
    .filter(|&value| value != I256::MIN)
    .ok_or(Trouble::Overflow)
}
