//! Built-in functions, by way of clt's references.

use clt_value::{Format, IntegerFunction, RealFunction, Returns, Scalar};
use ethnum::I256;

use super::arithmetic::{fitted, lane, ordinary, rounded, top_bit, truth};
use super::{Refusal, Value};
use crate::tree::{Number, integer, wrapped};

pub fn apply(name: &str, values: &[Value], types: &[Number], result: Number) -> Result<Value, Refusal> {
    let first = types[0].scalar;
    let one = |at: usize| {
        let operands: Vec<u64> = values.iter().map(|value| lane(value, at)).collect();
        match (name, first.format()) {
            ("any", _) => Ok(values[0].iter().any(|&bits| top_bit(first, bits)).into()),
            ("all", _) => Ok(values[0].iter().all(|&bits| top_bit(first, bits)).into()),
            ("select", _) if result.is_vector() => Ok(operands[usize::from(top_bit(first, operands[2]))]),
            ("select", _) => Ok(operands[usize::from(operands[2] != 0)]),
            ("shuffle" | "shuffle2", _) => {
                let lanes = values[..values.len() - 1].concat();
                Ok(lanes[(operands[values.len() - 1] % lanes.len() as u64) as usize])
            }
            ("bitselect", _) => ordinary(first, operands[0] & !operands[2] | operands[1] & operands[2]),
            (_, None) => on_integers(name, &operands, types, result.scalar),
            (_, Some(format)) => on_reals(name, &operands, types, format, result),
        }
    };
    (0..result.lanes).map(one).collect()
}

fn on_integers(name: &str, operands: &[u64], types: &[Number], result: Scalar) -> Result<u64, Refusal> {
    let operands: Vec<I256> = operands.iter().zip(types).map(|(&bits, ty)| integer(ty.scalar, bits).into()).collect();
    let reference = |name, operands: &[I256]| {
        let function = IntegerFunction::find(name).expect("the generator uses only known functions");
        function.apply(operands, Some(types[0].scalar)).map(|it| it.as_i128()).map_err(|_| Refusal::Unspecified)
    };
    let value = reference(name, &operands)?;
    // These are defined by `*` and `+`, so a signed result must not overflow.
    let added = operands.get(2).map_or(0, |it| it.as_i128());
    match name {
        "mad_hi" => fitted(result, reference("mul_hi", &operands[..2])? + added),
        "mul24" | "mad24" => {
            let product = (operands[0] * operands[1]).as_i128();
            fitted(result, product).and(fitted(result, product + added))
        }
        _ => Ok(wrapped(result, value)),
    }
}

fn on_reals(name: &str, operands: &[u64], types: &[Number], format: Format, result: Number) -> Result<u64, Refusal> {
    let real = |(&bits, ty): (&u64, &Number)| {
        ty.scalar.format().map_or_else(|| integer(ty.scalar, bits) as f64, |format| format.decode(bits))
    };
    let operands: Vec<f64> = operands.iter().zip(types).map(real).collect();
    let function = RealFunction::find(name).expect("the generator uses only known functions");
    let has = |zero: f64| operands.iter().any(|it| it.to_bits() == zero.to_bits());
    let picks_a_zero = (name.contains("min") || name.contains("max") || name == "clamp") && has(0.0) && has(-0.0);
    if picks_a_zero || function.undefined(&operands).is_some() {
        return Err(Refusal::Unspecified);
    }
    let mut value = [0.0];
    function.apply(&operands.iter().map(std::slice::from_ref).collect::<Vec<_>>(), format, &mut value);
    let [value] = value;
    match (function.result, name, format) {
        (Returns::Truth, ..) => Ok(truth(result, value != 0.0)),
        (Returns::Int, ..) => Ok(wrapped(result.scalar, value as i128)),
        (_, "sqrt", Format::Half | Format::Float) => Err(Refusal::Inexact),
        (_, "ldexp", _) if value == 0.0 && operands[0] != 0.0 => Err(Refusal::SpecialReal),
        // The reference has rounded to a double, and rounding that again could go the wrong way.
        (_, "fma", Format::Float) => {
            rounded(format, value, None)?;
            rounded(format, (operands[0] as f32).mul_add(operands[1] as f32, operands[2] as f32).into(), None)
        }
        (_, "fma", Format::Half) if value - operands[2] != operands[0] * operands[1] => Err(Refusal::Inexact),
        _ => rounded(format, value, None),
    }
}

/// What an atomic function leaves in memory.
pub fn atomic(name: &str, scalar: Scalar, old: u64, arguments: &[u64]) -> Result<u64, Refusal> {
    let is_signed_sum = scalar.is_signed_integer() && commuting_kind(name) == Some(0);
    let (x, y) = (integer(scalar, old), arguments.last().map_or(1, |&bits| integer(scalar, bits)));
    let new = match name {
        // Whether a partial sum overflows would depend on the order.
        _ if is_signed_sum && x.abs().max(y.abs()) >= 1 << 15 => return Err(Refusal::Overflow),
        "atomic_add" | "atomic_inc" => x + y,
        "atomic_sub" | "atomic_dec" => x - y,
        "atomic_min" => x.min(y),
        "atomic_max" => x.max(y),
        "atomic_and" => x & y,
        "atomic_or" => x | y,
        "atomic_xor" => x ^ y,
        "atomic_cmpxchg" if old != arguments[0] => x,
        _ => y,
    };
    Ok(wrapped(scalar, new))
}

/// Atomic functions of one kind leave the same total in any order.
pub fn commuting_kind(name: &str) -> Option<u8> {
    match name {
        "atomic_add" | "atomic_sub" | "atomic_inc" | "atomic_dec" => Some(0),
        "atomic_min" => Some(1),
        "atomic_max" => Some(2),
        "atomic_and" => Some(3),
        "atomic_or" => Some(4),
        "atomic_xor" => Some(5),
        _ => None,
    }
}
