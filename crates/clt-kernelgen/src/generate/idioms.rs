//! The shapes that compilers recognise and fuse into one instruction, and near misses of them.

use super::builder::Builder;
use super::builtins::{bounds, named};
use super::{data, numbers};
use crate::tree::Operator::{
    Add, And, AtLeast, AtMost, Both, Divide, Equal, Greater, Less, Multiply, Or, Remainder, ShiftLeft, ShiftRight,
    Subtract, Unequal, Xor,
};
use crate::tree::{Expression, Number, Unary};

/// Makes an idiom of three operands of one type. It may repeat them, and leave some out.
type Idiom = fn(&mut Builder, [Expression; 3]) -> Option<Expression>;

const ON_ANY: [Idiom; 5] = [multiply_add, clamp, extreme, magnitude, cancelling];

const ON_INTEGERS: [Idiom; 16] = [
    rotation,
    funnel_shift,
    carry,
    saturating_sum,
    saturating_narrowing,
    high_product,
    average,
    widened_sum_of_products,
    byte_swap,
    bit_field,
    sign_extension,
    blend,
    lowest_bit,
    division_by_literal,
    range_check,
    sign_mask,
];

pub fn any(builder: &mut Builder, wanted: Number, depth: usize) -> Option<Expression> {
    let idiom = match wanted.is_real() || builder.dice.chance(25) {
        true => builder.dice.liked("idiom", &ON_ANY),
        false => builder.dice.liked("integer idiom", &ON_INTEGERS),
    };
    let depth = depth.saturating_sub(1);
    let operands =
        [numbers::of(builder, wanted, depth), numbers::second(builder, wanted, 0), numbers::second(builder, wanted, 0)];
    idiom(builder, operands)
}

fn bits(operand: &Expression) -> i128 {
    operand.scalar().bits().into()
}

fn unsigned(operand: Expression) -> Expression {
    let number = operand.number().unsigned();
    operand.to(number)
}

fn like(operand: &Expression, value: i128) -> Expression {
    Expression::whole(operand.number(), value)
}

/// Mostly the value, and sometimes one beside it, which the idiom must not be taken for.
fn about(builder: &mut Builder, value: i128) -> i128 {
    value + builder.dice.pick(&[0, 0, 0, 0, 0, 0, 1, -1])
}

fn widened<const N: usize>(builder: &Builder, operands: [Expression; N]) -> Option<[Expression; N]> {
    let wide = builder.palette.sized(operands[0].number(), 2 * operands[0].scalar().size())?;
    Some(operands.map(|operand| operand.to(wide)))
}

fn multiply_add(builder: &mut Builder, [x, y, z]: [Expression; 3]) -> Option<Expression> {
    let (product, operator) = (x.binary(Multiply, y), builder.dice.pick(&[Add, Subtract]));
    Some(if builder.dice.chance(50) { product.binary(operator, z) } else { z.binary(operator, product) })
}

fn clamped(builder: &mut Builder, x: Expression, [low, high]: [Expression; 2]) -> Expression {
    match builder.dice.below(4) {
        0 => named("min", [named("max", [x, low]), high]),
        1 => named("max", [named("min", [x, high]), low]),
        2 => named("clamp", [x, low, high]),
        _ => {
            let capped = x.clone().binary(Greater, high.clone()).choose(high, x.clone());
            x.binary(builder.dice.pick(&[Less, AtMost]), low.clone()).choose(low, capped)
        }
    }
}

fn clamp(builder: &mut Builder, [x, ..]: [Expression; 3]) -> Option<Expression> {
    let ends = bounds(builder, x.number());
    Some(clamped(builder, x, ends))
}

fn extreme(builder: &mut Builder, [x, y, _]: [Expression; 3]) -> Option<Expression> {
    Some(x.clone().binary(builder.dice.pick(&[Less, AtMost, Greater, AtLeast]), y.clone()).choose(x, y))
}

fn magnitude(builder: &mut Builder, [x, y, _]: [Expression; 3]) -> Option<Expression> {
    let operator = builder.dice.pick(&[Less, AtMost, Greater, AtLeast]);
    Some(match builder.dice.chance(50) {
        true => x.clone().binary(operator, like(&x, 0)).choose(x.clone().unary(Unary::Negate), x),
        false => {
            x.clone().binary(operator, y.clone()).choose(x.clone().binary(Subtract, y.clone()), y.binary(Subtract, x))
        }
    })
}

/// An operand occurs twice, so that the expression can be simplified.
fn cancelling(builder: &mut Builder, [x, y, z]: [Expression; 3]) -> Option<Expression> {
    let [first, second, third] = [(); 3].map(|()| numbers::operator(builder, x.number()));
    let other = if builder.dice.chance(50) { y.clone() } else { z };
    Some(match builder.dice.chance(50) {
        true => x.clone().binary(first, y).binary(second, x.binary(third, other)),
        false => x.binary(first, y.clone()).binary(second, y),
    })
}

fn rotation(builder: &mut Builder, [x, y, z]: [Expression; 3]) -> Option<Expression> {
    let (value, count) = if builder.dice.chance(25) { (y, x) } else { (x, y) };
    if builder.dice.chance(50) {
        return funnel_shift(builder, [value.clone(), value, z]);
    }
    let (value, count, last) = (unsigned(value), unsigned(count), bits(&z) - 1);
    let back = count.clone().unary(Unary::Negate).by(And, last);
    let [there, home] = builder.dice.pick(&[[ShiftLeft, ShiftRight], [ShiftRight, ShiftLeft]]);
    Some(value.clone().binary(there, count.by(And, last)).binary(Or, value.binary(home, back)))
}

fn funnel_shift(builder: &mut Builder, [x, y, _]: [Expression; 3]) -> Option<Expression> {
    let width = bits(&x);
    let counts = [1, width / 2, width - 1, builder.dice.between(1, width - 1)];
    let count = builder.dice.pick(&counts);
    let low = unsigned(y).by(ShiftRight, about(builder, width - count));
    Some(unsigned(x).by(ShiftLeft, count).binary(builder.dice.pick(&[Or, Or, Or, Add, Xor]), low))
}

fn carry(builder: &mut Builder, operands: [Expression; 3]) -> Option<Expression> {
    let [x, y, z] = operands.map(unsigned);
    let number = x.number();
    let (operator, flag) = match builder.dice.chance(50) {
        true => (Add, x.clone().binary(Add, y).to(number).binary(Less, x)),
        false => (Subtract, x.binary(Less, y)),
    };
    Some(z.binary(operator, flag.to(number)))
}

fn saturating_sum(builder: &mut Builder, operands: [Expression; 3]) -> Option<Expression> {
    let [x, y, _] = operands.map(unsigned);
    let sum = x.clone().binary(Add, y.clone()).to(x.number());
    Some(match builder.dice.below(3) {
        0 => sum.clone().binary(builder.dice.pick(&[Less, Less, AtMost]), x.clone()).choose(like(&x, -1), sum),
        1 => x.clone().binary(Greater, y.clone()).choose(x.clone().binary(Subtract, y), like(&x, 0)),
        _ => named("max", [x, y.clone()]).binary(Subtract, y),
    })
}

fn saturating_narrowing(builder: &mut Builder, [x, y, _]: [Expression; 3]) -> Option<Expression> {
    let (lowest, highest) = x.scalar().integer_range()?;
    let [x, y] = widened(builder, [x, y])?;
    let number = if builder.dice.chance(70) { x.number().signed() } else { x.number() };
    let result = x.to(number).binary(builder.dice.pick(&[Add, Subtract, Multiply]), y.to(number));
    let ends = [lowest, about(builder, highest)].map(|end| like(&result, end));
    Some(clamped(builder, result, ends))
}

fn high_product(builder: &mut Builder, [x, y, _]: [Expression; 3]) -> Option<Expression> {
    let width = bits(&x);
    let [x, y] = widened(builder, [x, y])?;
    let product = x.binary(Multiply, y);
    Some(match builder.dice.chance(70) {
        true => product.by(ShiftRight, about(builder, width)),
        false => product.by(Add, 1 << (width - 2)).by(ShiftRight, width - 1),
    })
}

fn average(builder: &mut Builder, [x, y, _]: [Expression; 3]) -> Option<Expression> {
    if builder.dice.chance(30) {
        return Some(x.clone().binary(And, y.clone()).binary(Add, x.binary(Xor, y).by(ShiftRight, 1)));
    }
    let [x, y] = widened(builder, [x, y])?;
    let sum = x.binary(Add, y).by(Add, about(builder, 1));
    Some(if builder.dice.chance(70) { sum.by(ShiftRight, 1) } else { sum.by(Divide, 2) })
}

fn widened_sum_of_products(builder: &mut Builder, [x, ..]: [Expression; 3]) -> Option<Expression> {
    let narrow = builder.palette.sized(x.number(), x.scalar().size() / builder.dice.pick(&[2, 2, 4]))?;
    let mut factor = || {
        let number = builder.dice.pick(&[narrow, narrow, narrow.signed(), narrow.unsigned()]);
        numbers::second(builder, number, 0).to(x.number())
    };
    Some(factor().binary(Multiply, factor()).binary(Add, factor().binary(Multiply, factor())))
}

fn byte_swap(builder: &mut Builder, [x, ..]: [Expression; 3]) -> Option<Expression> {
    let x = unsigned(x);
    let parts = builder.dice.pick(&[2, 4]);
    let width = bits(&x) / parts;
    let mut order: Vec<_> = (0..parts).rev().collect();
    if builder.dice.chance(30) {
        builder.dice.shuffle(&mut order);
    }
    let moved = |(from, to): (i128, i128)| {
        x.clone().by(ShiftRight, from * width).by(And, (1 << width) - 1).by(ShiftLeft, to * width)
    };
    order.into_iter().zip(0..).map(moved).reduce(|all, part| all.binary(Or, part))
}

fn bit_field(builder: &mut Builder, [x, y, _]: [Expression; 3]) -> Option<Expression> {
    let first = builder.dice.between(0, bits(&x) - 2);
    let mask = (1 << builder.dice.between(1, bits(&x) - first - 1)) - 1;
    Some(match builder.dice.below(3) {
        0 => x.by(ShiftRight, first).by(And, mask),
        1 => x.by(And, !(mask << first)).binary(Or, y.by(And, mask).by(ShiftLeft, first)),
        _ => unsigned(like(&x, 1)).binary(ShiftLeft, unsigned(y)).by(Subtract, 1).binary(And, unsigned(x)),
    })
}

fn sign_extension(builder: &mut Builder, [x, ..]: [Expression; 3]) -> Option<Expression> {
    let (signed, spare) = (x.number().signed(), builder.dice.between(1, bits(&x) - 1));
    let sign = 1 << (bits(&x) - spare - 1);
    Some(match builder.dice.chance(60) {
        true => unsigned(x).by(ShiftLeft, spare).to(signed).by(ShiftRight, about(builder, spare)),
        false => x.by(And, 2 * sign - 1).by(Xor, sign).by(Subtract, sign),
    })
}

fn blend(builder: &mut Builder, [x, y, mask]: [Expression; 3]) -> Option<Expression> {
    Some(match builder.dice.chance(50) {
        true => x.binary(And, mask.clone()).binary(Or, y.binary(And, mask.unary(Unary::Complement))),
        false => x.binary(Xor, y.clone()).binary(And, mask).binary(Xor, y),
    })
}

fn lowest_bit(builder: &mut Builder, [x, ..]: [Expression; 3]) -> Option<Expression> {
    let x = unsigned(x);
    let other = if builder.dice.chance(60) { x.clone().by(Subtract, 1) } else { x.clone().unary(Unary::Negate) };
    let bit = x.clone().binary(builder.dice.pick(&[And, And, Xor, Or]), other).to(x.number());
    Some(match builder.dice.below(4) {
        0 => bit.by(Equal, 0),
        1 => named(builder.dice.pick(&["clz", "popcount"]), [bit]),
        _ => bit,
    })
}

fn division_by_literal(builder: &mut Builder, [x, y, _]: [Expression; 3]) -> Option<Expression> {
    let usual = like(&x, builder.dice.pick(&[2, 3, 5, 6, 7, 8, 10, 14, 60, 100, 127, -2, -3, -8]));
    let divisor = if builder.dice.chance(60) { usual } else { data::literal(&mut builder.dice, x.number()) };
    Some(match builder.dice.below(5) {
        0 => x.binary(Divide, divisor),
        1 => x.binary(Remainder, divisor),
        2 => x.binary(Remainder, divisor).by(builder.dice.pick(&[Equal, Unequal]), builder.dice.between(0, 1)),
        3 => x.clone().binary(Subtract, x.binary(Divide, divisor.clone()).binary(Multiply, divisor)),
        _ => x.binary(Add, y).binary(Divide, divisor),
    })
}

fn range_check(builder: &mut Builder, [x, y, z]: [Expression; 3]) -> Option<Expression> {
    let [low, high] = bounds(builder, x.number());
    let is_inside = x.clone().binary(AtLeast, low).binary(builder.dice.pick(&[Both, And]), x.binary(Less, high));
    Some(is_inside.choose(y, z))
}

fn sign_mask(builder: &mut Builder, [x, y, _]: [Expression; 3]) -> Option<Expression> {
    let number = x.number();
    let mask = x.clone().to(number.signed()).by(ShiftRight, about(builder, bits(&x) - 1)).to(number);
    Some(match builder.dice.below(3) {
        0 => x.binary(Xor, mask.clone()).binary(Subtract, mask),
        1 => mask.binary(builder.dice.pick(&[And, Or, Add]), y),
        _ => x.clone().binary(Greater, y.clone()).binary(Subtract, x.binary(Less, y)),
    })
}
