//! Calls of the built-in functions whose results are exact or correctly rounded.

use clt_value::Scalar;

use super::builder::Builder;
use super::{data, numbers};
use crate::tree::{Expression, Form, Number, Operator};

const ON_INTEGERS: [(&str, usize); 22] = [
    ("abs", 1),
    ("abs_diff", 2),
    ("add_sat", 2),
    ("sub_sat", 2),
    ("hadd", 2),
    ("rhadd", 2),
    ("min", 2),
    ("max", 2),
    ("clamp", 3),
    ("clz", 1),
    ("popcount", 1),
    ("mul_hi", 2),
    ("mad_hi", 3),
    ("mad_sat", 3),
    ("mul24", 2),
    ("mad24", 3),
    ("rotate", 2),
    ("upsample", 2),
    ("bitselect", 3),
    ("select", 3),
    ("shuffle", 1),
    ("shuffle2", 2),
];

const ON_REALS: [(&str, usize); 34] = [
    ("fabs", 1),
    ("copysign", 2),
    ("floor", 1),
    ("ceil", 1),
    ("trunc", 1),
    ("rint", 1),
    ("round", 1),
    ("fmin", 2),
    ("fmax", 2),
    ("minmag", 2),
    ("maxmag", 2),
    ("min", 2),
    ("max", 2),
    ("clamp", 3),
    ("fma", 3),
    ("fdim", 2),
    ("fmod", 2),
    ("remainder", 2),
    ("sqrt", 1),
    ("step", 2),
    ("sign", 1),
    ("ldexp", 2),
    ("logb", 1),
    ("ilogb", 1),
    ("nextafter", 2),
    ("isless", 2),
    ("isgreaterequal", 2),
    ("isnotequal", 2),
    ("isnormal", 1),
    ("signbit", 1),
    ("bitselect", 3),
    ("select", 3),
    ("shuffle", 1),
    ("shuffle2", 2),
];

/// The result has the type of the first operand.
pub fn named(name: &'static str, operands: impl Into<Vec<Expression>>) -> Expression {
    let operands = operands.into();
    Expression::new(operands[0].ty.clone(), Form::Builtin(name), operands)
}

pub fn call(builder: &mut Builder, wanted: Number, depth: usize) -> Option<Expression> {
    let (name, count) = match wanted.is_real() {
        true => builder.dice.liked("real built-in", &ON_REALS),
        false => builder.dice.liked("integer built-in", &ON_INTEGERS),
    };
    let number = match name {
        "mul24" | "mad24" if wanted.scalar.size() != 4 => return None,
        "sqrt" if wanted.scalar != Scalar::Double => return None,
        "upsample" => builder.palette.sized(wanted, wanted.scalar.size() / 2)?,
        "shuffle" | "shuffle2" if matches!(wanted.lanes, 1 | 3) => return None,
        "shuffle" | "shuffle2" => wanted.with_lanes(builder.dice.pick(&[wanted.lanes, wanted.lanes, 2, 4, 8, 16])),
        _ => wanted,
    };
    let mut operands = vec![numbers::of(builder, number, depth)];
    operands.extend((1..count).map(|_| numbers::second(builder, number, depth)));
    if builder.dice.chance(30) {
        builder.dice.shuffle(&mut operands);
    }
    let mut result = wanted;
    match name {
        "abs" | "abs_diff" => result = wanted.unsigned(),
        "ilogb" => result = wanted.of(Scalar::Int),
        "isless" | "isgreaterequal" | "isnotequal" | "isnormal" | "signbit" => result = wanted.truth(),
        "upsample" => operands[1] = operands[1].clone().to(number.unsigned()),
        "select" if builder.dice.chance(50) => {
            operands[2] = numbers::compared(builder, number, depth).to(number.signed())
        }
        "select" => operands[2] = numbers::of(builder, number.unsigned(), depth),
        "shuffle" | "shuffle2" => operands.push(numbers::second(builder, wanted.unsigned(), depth)),
        "ldexp" => operands[1] = numbers::second(builder, wanted.of(Scalar::Int), depth).by(Operator::Remainder, 8),
        "sqrt" => operands[0] = named("fabs", [operands[0].clone()]),
        "clamp" => operands.splice(1.., bounds(builder, number)).for_each(drop),
        _ => {}
    }
    // These also take scalars beside a vector.
    if matches!(name, "min" | "max" | "fmin" | "fmax") && builder.dice.chance(20) {
        operands[1] = numbers::second(builder, number.with_lanes(1), depth);
    }
    Some(Expression::new(result, Form::Builtin(name), operands))
}

/// Two literals, the lower first.
pub fn bounds(builder: &mut Builder, number: Number) -> [Expression; 2] {
    let (lowest, highest) = number.scalar.integer_range().unwrap_or((-100, 100));
    let mut ends = [(); 2].map(|()| {
        let literal = data::literal(&mut builder.dice, number.with_lanes(1)).as_whole();
        literal.unwrap_or_else(|| builder.dice.between(lowest, highest))
    });
    ends.sort_unstable();
    ends.map(|end| Expression::whole(number, end))
}
