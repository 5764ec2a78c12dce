//! Operators and conversions, on the bits of one lane.

use clt_value::{Conversion, Format, Rounding, Scalar};

use super::{Refusal, Value};
use crate::tree::{Number, Operator, Unary, integer, wrapped};

/// Doubles stay between this and its reciprocal, so that the interpreter's own products never underflow.
const LARGEST: f64 = 1e90;

fn is_ordinary(format: Format, value: f64) -> bool {
    value == 0.0 || (format.min_normal().max(1.0 / LARGEST)..=format.max().min(LARGEST)).contains(&value.abs())
}

/// Refuses subnormals, infinities and NaN, which devices and build options may treat in their own ways.
pub fn ordinary(scalar: Scalar, bits: u64) -> Result<u64, Refusal> {
    let is_fine = scalar.format().is_none_or(|format| is_ordinary(format, format.decode(bits)));
    if is_fine { Ok(bits) } else { Err(Refusal::SpecialReal) }
}

/// The bits of a result. A device chooses how halves round by default, so those must be exact.
pub fn rounded(format: Format, exact: f64, rounding: Option<Rounding>) -> Result<u64, Refusal> {
    let value = format.round(exact, rounding.unwrap_or(Rounding::Nearest));
    if !is_ordinary(format, exact) {
        Err(Refusal::SpecialReal)
    } else if format == Format::Half && rounding.is_none() && value != exact {
        Err(Refusal::Inexact)
    } else {
        Ok(format.encode(value))
    }
}

/// Unsigned results wrap, and signed ones must fit.
pub fn fitted(scalar: Scalar, exact: i128) -> Result<u64, Refusal> {
    let bits = wrapped(scalar, exact);
    if scalar.is_signed_integer() && integer(scalar, bits) != exact { Err(Refusal::Overflow) } else { Ok(bits) }
}

pub fn is_true(scalar: Scalar, bits: u64) -> bool {
    scalar.format().map_or(bits != 0, |format| format.decode(bits) != 0.0)
}

pub fn top_bit(scalar: Scalar, bits: u64) -> bool {
    bits >> (scalar.bits() - 1) == 1
}

/// True is 1 in a scalar, and all ones in a vector.
pub fn truth(result: Number, holds: bool) -> u64 {
    wrapped(result.scalar, if result.is_vector() { -i128::from(holds) } else { holds.into() })
}

/// A scalar stands in each lane.
pub fn lane(value: &[u64], lane: usize) -> u64 {
    value[lane.min(value.len() - 1)]
}

pub fn convert(bits: u64, from: Scalar, to: Scalar, saturate: bool, mode: Option<Rounding>) -> Result<u64, Refusal> {
    let conversion = Conversion { scalar: to, lanes: 1, saturate, rounding: mode.unwrap_or(Rounding::Zero) };
    match (from.format(), to.format()) {
        (None, None) => Ok(wrapped(to, conversion.integer_to_integer(integer(from, bits).into()).as_i128())),
        (Some(from), None) => {
            let whole = conversion.real_to_integer(from.decode(bits)).map_err(|_| Refusal::OutOfRange)?;
            Ok(wrapped(to, whole.as_i128()))
        }
        (None, Some(Format::Half)) => rounded(Format::Half, integer(from, bits) as f64, mode),
        (None, Some(to)) => {
            Ok(to.encode(to.round_integer(integer(from, bits).into(), mode.unwrap_or(Rounding::Nearest))))
        }
        (Some(from), Some(to)) => rounded(to, from.decode(bits), mode),
    }
}

/// As by a cast or an assignment.
pub fn cast(value: &[u64], from: Number, to: Number) -> Result<Value, Refusal> {
    let one =
        |bits| if from.scalar == to.scalar { Ok(bits) } else { convert(bits, from.scalar, to.scalar, false, None) };
    (0..to.lanes).map(|at| one(lane(value, at))).collect()
}

pub fn unary(operator: Unary, value: &[u64], number: Number) -> Result<Value, Refusal> {
    let (from, to) = (number.scalar, number.promoted().scalar);
    let one = |&bits: &u64| match operator {
        Unary::Not => Ok(truth(number.truth(), !is_true(from, bits))),
        Unary::Negate if from.is_real() => Ok(bits ^ 1 << (from.bits() - 1)),
        Unary::Negate => fitted(to, -integer(from, bits)),
        Unary::Complement => Ok(wrapped(to, !integer(from, bits))),
    };
    value.iter().map(one).collect()
}

/// If the compiler `contracts`, it may or may not round a product, which must therefore be exact.
pub fn binary(operator: Operator, operands: [(&[u64], Number); 2], contracts: bool) -> Result<Value, Refusal> {
    let [(left, left_type), (right, right_type)] = operands;
    let result = operator.result(left_type, right_type);
    let common = if operator.is_shift() { result } else { left_type.common(right_type) };
    let (left, right) = (cast(left, left_type, common)?, cast(right, right_type, common)?);
    let scalar = common.scalar;
    let one = |(x, y): (u64, u64)| match (operator, scalar.format()) {
        (Operator::Both, _) => Ok(truth(result, is_true(scalar, x) && is_true(scalar, y))),
        (Operator::Either, _) => Ok(truth(result, is_true(scalar, x) || is_true(scalar, y))),
        (_, None) if operator.is_comparison() => {
            Ok(truth(result, compare(operator, integer(scalar, x), integer(scalar, y))))
        }
        (_, Some(it)) if operator.is_comparison() => Ok(truth(result, compare(operator, it.decode(x), it.decode(y)))),
        (_, None) => on_integers(operator, scalar, integer(scalar, x), integer(scalar, y)),
        (_, Some(format)) => on_reals(operator, format, format.decode(x), format.decode(y), contracts),
    };
    left.into_iter().zip(right).map(one).collect()
}

pub fn compare<T: PartialOrd>(operator: Operator, x: T, y: T) -> bool {
    match operator {
        Operator::Less => x < y,
        Operator::AtMost => x <= y,
        Operator::Greater => x > y,
        Operator::AtLeast => x >= y,
        Operator::Equal => x == y,
        _ => x != y,
    }
}

fn on_integers(operator: Operator, scalar: Scalar, x: i128, y: i128) -> Result<u64, Refusal> {
    let count = y as u32 % scalar.bits();
    let exact = match operator {
        Operator::Add => x + y,
        Operator::Subtract => x - y,
        Operator::Multiply => x.wrapping_mul(y),
        Operator::Divide | Operator::Remainder if y == 0 => return Err(Refusal::DivisionByZero),
        Operator::Divide => x / y,
        Operator::Remainder => fitted(scalar, x / y).map(|_| x % y)?,
        Operator::And => x & y,
        Operator::Or => x | y,
        Operator::Xor => x ^ y,
        // OpenCL C masks the count, but does not say that it lifts C's rule for signed values.
        Operator::ShiftLeft if x < 0 => return Err(Refusal::Overflow),
        Operator::ShiftLeft => x << count,
        Operator::ShiftRight => x >> count,
        _ => unreachable!("{operator:?} gives a truth"),
    };
    fitted(scalar, exact)
}

/// A double has over twice the digits of a float, so rounding to one and then to the other is rounding once.
fn on_reals(operator: Operator, format: Format, x: f64, y: f64, contracts: bool) -> Result<u64, Refusal> {
    let result = match operator {
        Operator::Add => x + y,
        Operator::Subtract => x - y,
        Operator::Multiply if contracts && x.mul_add(y, -format.round(x * y, Rounding::Nearest)) != 0.0 => {
            return Err(Refusal::Inexact);
        }
        Operator::Multiply => x * y,
        Operator::Divide if format == Format::Double => x / y,
        _ => return Err(Refusal::Inexact),
    };
    rounded(format, result, None)
}
