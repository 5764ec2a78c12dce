//! Expressions that give a number of a wanted type. They may be undefined: `repair` mends those that turn out to be.

use clt_value::{Rounding, Scalar};

use super::builder::Builder;
use super::{builtins, data, idioms, ids, places};
use crate::tree::{Expression, Form, Number, Operator, Type, Unary};

/// Gives any number, which is then converted to the wanted type. Its operands have the depth that it is given.
type Recipe = fn(&mut Builder, Number, usize) -> Option<Expression>;

const RECIPES: [(usize, Recipe); 14] = [
    (8, arithmetic),
    (8, arithmetic),
    (5, builtins::call),
    (6, idioms::any),
    (2, unary),
    (2, comparison),
    (3, choice),
    (3, conversion),
    (1, reinterpretation),
    (2, vector),
    (2, swizzle),
    (1, load),
    (1, size),
    (3, |builder, wanted, _| Some(leaf(builder, wanted))),
];

pub fn of(builder: &mut Builder, wanted: Number, depth: usize) -> Expression {
    loop {
        let Some(depth) = depth.checked_sub(1) else { return leaf(builder, wanted) };
        if let Some(made) = builder.dice.favourite("expression", &RECIPES)(builder, wanted, depth) {
            return made.to(wanted);
        }
    }
}

/// Of the usual depth.
pub fn any(builder: &mut Builder, wanted: Number) -> Expression {
    let depth = builder.dice.favourite("depth", &[(3, 1), (4, 2), (2, 3)]);
    let first = of(builder, wanted, depth);
    // One that is the same everywhere has mostly lost its operands' bits, and would hide a fault in them.
    let values = builder.machine.values(&builder.kernel, &first);
    let is_flat = values.len() > 3 && values.iter().all(|value| *value == values[0]);
    if is_flat && builder.dice.chance(75) { of(builder, wanted, depth) } else { first }
}

/// Often a literal.
pub fn second(builder: &mut Builder, wanted: Number, depth: usize) -> Expression {
    if builder.dice.habit("literals", 35) {
        data::literal(&mut builder.dice, wanted)
    } else {
        of(builder, wanted, depth)
    }
}

fn leaf(builder: &mut Builder, wanted: Number) -> Expression {
    if builder.dice.habit("ids", 8) {
        return ids::varying(builder).to(wanted);
    }
    let found = places::number(builder, wanted);
    let wants_new =
        found.as_ref().is_none_or(|it| builder.dice.chance(if it.ty().number() == Some(wanted) { 6 } else { 40 }));
    let new = if wants_new && builder.inputs.len() < 14 { places::input(builder, wanted.into()) } else { None };
    let new = new.and_then(|it| if it.ty().number().is_some() { Some(it) } else { places::part(builder, it) });
    match new.or(found) {
        Some(place) => place.expression.to(wanted),
        None => ids::varying(builder).to(wanted),
    }
}

/// A scalar integer that takes no search to find, for use where a search is already going on.
pub fn plain_integer(builder: &mut Builder) -> Expression {
    let all = builder.scope.places.iter().filter(|it| it.ty().number().is_some_and(|it| !it.is_real()));
    match builder.dice.recent(&all.collect::<Vec<_>>()) {
        Some(place) => place.expression.clone().to(place.expression.number().with_lanes(1)),
        None => ids::varying(builder),
    }
}

pub fn operator(builder: &mut Builder, number: Number) -> Operator {
    use Operator::{Add, And, Divide, Multiply, Or, Remainder, ShiftLeft, ShiftRight, Subtract, Xor};
    match number.scalar {
        Scalar::Double => builder.dice.pick(&[Add, Subtract, Multiply, Divide]),
        Scalar::Half | Scalar::Float => builder.dice.pick(&[Add, Subtract, Multiply]),
        _ => builder.dice.favourite(
            "operator",
            &[
                (4, Add),
                (3, Subtract),
                (3, Multiply),
                (1, Divide),
                (1, Remainder),
                (2, And),
                (2, Or),
                (3, Xor),
                (2, ShiftLeft),
                (2, ShiftRight),
            ],
        ),
    }
}

/// What stands to the right of the operator, which for a vector may be a scalar.
pub fn right_operand(builder: &mut Builder, operator: Operator, left: Number, depth: usize) -> Expression {
    let number = if builder.dice.chance(25) { left.with_lanes(1) } else { left };
    if operator.is_shift() && builder.dice.chance(60) {
        let bits = i128::from(left.scalar.bits());
        let counts = [1, bits - 1, bits / 2, builder.dice.between(0, bits - 1), builder.dice.between(0, 2 * bits - 1)];
        return Expression::whole(number, builder.dice.pick(&counts));
    }
    let is_mixed = !left.is_vector() && !left.is_real() && builder.dice.habit("mixed types", 25);
    let number = if is_mixed { builder.palette.integer(&mut builder.dice).with_lanes(1) } else { number };
    second(builder, number, depth)
}

fn arithmetic(builder: &mut Builder, wanted: Number, depth: usize) -> Option<Expression> {
    let operator = operator(builder, wanted);
    let left =
        if builder.dice.chance(10) { data::literal(&mut builder.dice, wanted) } else { of(builder, wanted, depth) };
    Some(left.binary(operator, right_operand(builder, operator, wanted, depth)))
}

fn unary(builder: &mut Builder, wanted: Number, depth: usize) -> Option<Expression> {
    let all = [Unary::Negate, Unary::Complement, Unary::Complement, Unary::Not];
    let operator = if wanted.is_real() { Unary::Negate } else { builder.dice.pick(&all) };
    Some(of(builder, wanted, depth).unary(operator))
}

/// Of two numbers of this type. The second is often a value of the first, so that both answers occur.
pub fn compared(builder: &mut Builder, number: Number, depth: usize) -> Expression {
    let left = of(builder, number, depth);
    let sample = if builder.dice.chance(50) { builder.sample(&left) } else { None };
    let right = sample.unwrap_or_else(|| second(builder, number, depth));
    left.binary(builder.dice.pick(&Operator::COMPARISONS), right)
}

fn logical(builder: &mut Builder, mut operand: impl FnMut(&mut Builder) -> Expression) -> Expression {
    let operator = builder.dice.pick(&[Operator::Both, Operator::Either, Operator::And, Operator::Or, Operator::Xor]);
    operand(builder).binary(operator, operand(builder))
}

fn comparison(builder: &mut Builder, wanted: Number, depth: usize) -> Option<Expression> {
    let number = builder.palette.number(&mut builder.dice).with_lanes(wanted.lanes);
    let one = |builder: &mut Builder| compared(builder, number, depth.min(1));
    Some(if builder.dice.chance(25) { logical(builder, one) } else { one(builder) })
}

/// A scalar.
pub fn condition(builder: &mut Builder, depth: usize) -> Expression {
    let number = builder.palette.number(&mut builder.dice);
    match builder.dice.favourite("condition", &[(5, 0), (4, 1), (2, 2), (2, 3), (2, 4), (1, 5)]) {
        1 => ids::guard(builder),
        2 => ids::uniform_condition(builder),
        3 if depth > 0 => logical(builder, |builder| condition(builder, depth - 1)),
        4 if !number.is_real() => {
            of(builder, number.with_lanes(1), depth).by(Operator::And, 1 << builder.dice.below(7))
        }
        5 if number.is_vector() => {
            let name = builder.dice.pick(&["any", "all"]);
            Expression::new(Number::INT, Form::Builtin(name), [compared(builder, number, depth)])
        }
        _ => compared(builder, number.with_lanes(1), depth),
    }
}

fn choice(builder: &mut Builder, wanted: Number, depth: usize) -> Option<Expression> {
    let condition = match builder.dice.below(4) {
        0 if wanted.is_vector() => of(builder, wanted.signed(), depth),
        1 | 2 if wanted.is_vector() => compared(builder, wanted, depth),
        _ => condition(builder, depth.min(1)),
    };
    Some(condition.choose(of(builder, wanted, depth), second(builder, wanted, depth)))
}

fn conversion(builder: &mut Builder, wanted: Number, depth: usize) -> Option<Expression> {
    let mut from = builder.palette.number(&mut builder.dice).with_lanes(wanted.lanes);
    if from == wanted || builder.dice.chance(20) {
        from = builder.palette.sized(from, builder.dice.pick(&[1, 2, 4, 8]))?;
        from = builder.dice.pick(&[from.signed(), from.unsigned()]);
    }
    let operand = of(builder, from, depth);
    if builder.dice.chance(40) {
        return Some(operand);
    }
    Some(converted(builder, operand, wanted))
}

/// By some function `convert_type`.
pub fn converted(builder: &mut Builder, operand: Expression, wanted: Number) -> Expression {
    let modes = [Rounding::Nearest, Rounding::Zero, Rounding::Up, Rounding::Down];
    let rounds = (operand.number().is_real() || wanted.is_real()) && builder.dice.chance(60);
    let saturates = !wanted.is_real() && builder.dice.chance(60);
    Expression::new(wanted, Form::Convert { saturates, rounding: rounds.then(|| builder.dice.pick(&modes)) }, [operand])
}

/// It shows how a compiler lays out a record, and which type it gives an expression.
fn size(builder: &mut Builder, _: Number, _: usize) -> Option<Expression> {
    let number = builder.dice.chance(25).then(|| builder.palette.number(&mut builder.dice))?;
    let record = places::find(builder, |it| matches!(it.ty(), Type::Record(_)) && !it.ty().has_part(Type::is_pointer));
    let operand = record.map(|it| it.expression).or_else(|| arithmetic(builder, number, 0))?;
    Some(Expression::new(Number::INT, Form::Size, [operand]))
}

fn reinterpretation(builder: &mut Builder, wanted: Number, depth: usize) -> Option<Expression> {
    let other = builder.palette.number(&mut builder.dice).with_lanes(wanted.lanes);
    let all = [other, other, wanted.signed(), wanted.unsigned()];
    let from = Some(builder.dice.pick(&all)).filter(|it| *it != wanted && it.size() == wanted.size())?;
    Some(Expression::new(wanted, Form::Reinterpret, [of(builder, from, depth)]))
}

fn vector(builder: &mut Builder, wanted: Number, depth: usize) -> Option<Expression> {
    let (mut parts, mut left) = (Vec::new(), Some(wanted.lanes).filter(|&lanes| lanes > 1)?);
    while left > 0 {
        let fitting = [1, 2, 3, 4, 8].into_iter().filter(|&it| it <= left && it < wanted.lanes && it * 4 >= left);
        let lanes = builder.dice.pick(&fitting.collect::<Vec<_>>());
        parts.push(second(builder, wanted.with_lanes(lanes), depth.saturating_sub(1)));
        left -= lanes;
    }
    Some(Expression::new(wanted, Form::Vector, parts))
}

fn swizzle(builder: &mut Builder, wanted: Number, depth: usize) -> Option<Expression> {
    let width = Some(builder.palette.number(&mut builder.dice).lanes).filter(|&lanes| lanes > 1)?;
    let (first, step) = (builder.dice.below(width), builder.dice.pick(&[1, 1, 2, width - 1]));
    let lanes = match builder.dice.chance(50) {
        true => (0..wanted.lanes).map(|at| (first + at * step) % width).collect(),
        false => (0..wanted.lanes).map(|_| builder.dice.below(width)).collect(),
    };
    Some(of(builder, wanted.with_lanes(width), depth).swizzle(lanes, builder.dice.chance(70)))
}

fn load(builder: &mut Builder, wanted: Number, _: usize) -> Option<Expression> {
    let lanes = Some(wanted.lanes).filter(|&lanes| lanes > 1)?;
    let (number, operands) = row_access(builder, lanes, false)?;
    Some(Expression::new(number, Form::Load, operands))
}

/// The vector type, the offset and the pointer for `vloadN` or `vstoreN`.
pub fn row_access(builder: &mut Builder, lanes: usize, is_written: bool) -> Option<(Number, [Expression; 2])> {
    let (mut pointer, length) = places::scalar_row(builder, lanes, is_written)?;
    let number = pointer.ty.element()?.number()?.with_lanes(lanes);
    let skipped = builder.dice.below(length - lanes + 1);
    if skipped > 0 {
        pointer = pointer.by(Operator::Add, skipped as i128);
    }
    Some((number, [places::index(builder, (length - skipped) / lanes), pointer]))
}
