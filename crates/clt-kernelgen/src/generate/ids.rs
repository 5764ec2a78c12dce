//! Arithmetic on the ids. Compilers that turn work-items into loops and lanes reason about it closely.

use clt_value::Scalar;

use super::builder::Builder;
use super::data::Spread;
use super::places;
use super::scope::Place;
use crate::tree::{Expression, Home, Id, Number, Operator, Query, Space};

/// An `int` that differs between the work-items of a group.
pub fn varying(builder: &mut Builder) -> Expression {
    let dimension = builder.dice.below(builder.kernel.launch.axes.len());
    let (global, local) = (Id::Query(Query::GlobalId, dimension), Id::Query(Query::LocalId, dimension));
    Expression::id(builder.dice.favourite("id", &[(3, Id::Item), (3, Id::InGroup), (2, global), (2, local)]))
}

/// A small `int` that is the same in all work-items of a group, but seldom known to the compiler.
pub fn uniform(builder: &mut Builder) -> Expression {
    builder.any_of(
        "uniform",
        &[
            (3, |_| Some(Expression::id(Id::Group))),
            (2, |builder| {
                use Query::{GlobalSize, GroupId, Groups, LocalSize, Offset};
                let query = builder.dice.pick(&[GroupId, GroupId, GlobalSize, LocalSize, Groups, Offset]);
                Some(Expression::id(Id::Query(query, builder.dice.below(builder.kernel.launch.axes.len()))))
            }),
            (4, |builder| {
                let inputs = builder.inputs.iter().filter(|_| builder.scope.is_kernel());
                let all =
                    inputs.chain(&builder.scope.places).filter(|it| it.is_uniform && *it.ty() == Number::INT.into());
                builder.dice.recent(&all.collect::<Vec<_>>()).map(|it| it.expression.clone())
            }),
            (2, |builder| {
                let argument = builder.filled(Number::INT.into(), Home::Argument, Spread::Tiny)?;
                let place = Place::read_only(argument.clone(), Space::Private);
                builder.inputs.push(Place { is_uniform: true, is_addressable: false, ..place });
                Some(argument)
            }),
        ],
    )
}

/// A sum of small multiples of ids and uniform values, mostly an `int`.
pub fn affine(builder: &mut Builder) -> Expression {
    let wide = if builder.abilities.long { [Scalar::Long, Scalar::ULong] } else { [Scalar::Int, Scalar::UInt] };
    let number = Number::one(
        builder.dice.favourite("affine", &[(8, Scalar::Int), (2, Scalar::UInt), (1, wide[0]), (1, wide[1])]),
    );
    let id = varying(builder).to(number);
    let mut sum = scaled(builder, id);
    for _ in 0..builder.dice.below(3) {
        let term = match builder.dice.below(8) {
            0 => varying(builder),
            1..=3 => Expression::int(builder.dice.below(20)),
            _ => uniform(builder),
        };
        let term = if term.as_whole().is_some() { term } else { scaled(builder, term) };
        let operator = builder.dice.pick(&[Operator::Add, Operator::Subtract]);
        sum = if builder.dice.chance(50) { sum.binary(operator, term) } else { term.binary(operator, sum) };
    }
    sum
}

fn scaled(builder: &mut Builder, term: Expression) -> Expression {
    let size = builder.kernel.launch.items_in_group() as i128;
    match builder.dice.favourite("scale", &[(10, 0), (4, 1), (1, 2), (1, 3)]) {
        0 => term,
        1 => term.by(Operator::Multiply, builder.dice.pick(&[2, 2, 3, 4, -1, -2, size, size])),
        2 => term.by(Operator::ShiftLeft, builder.dice.between(1, 3)),
        _ => term.by(
            builder.dice.pick(&[Operator::ShiftRight, Operator::Divide, Operator::Remainder]),
            builder.dice.between(2, 3),
        ),
    }
}

/// Holds in some work-items and not in others, as a check of bounds does.
pub fn guard(builder: &mut Builder) -> Expression {
    use Operator::{AtLeast, AtMost, Equal, Greater, Less, Unequal};
    let position = affine(builder);
    let operator = builder.dice.pick(&[Less, Less, AtMost, AtMost, Greater, Greater, AtLeast, AtLeast, Equal, Unequal]);
    let bound = match builder.sample(&position) {
        Some(bound) if builder.dice.chance(75) => bound,
        _ => uniform(builder),
    };
    match builder.dice.favourite("guard", &[(4, 0), (2, 1), (1, 2), (1, 3)]) {
        0 => position.binary(operator, bound),
        1 => bound.binary(operator, position),
        2 => position.binary(Operator::Subtract, bound).by(operator, 0),
        _ => bound.binary(Operator::Subtract, position).by(operator, 0),
    }
}

/// Holds in all work-items of a group or in none.
pub fn uniform_condition(builder: &mut Builder) -> Expression {
    let value = uniform(builder);
    let value = if builder.dice.chance(30) { places::below(value, 2) } else { value };
    let bound = builder.sample(&value).unwrap_or_else(|| Expression::int(builder.dice.below(3)));
    value.binary(builder.dice.pick(&Operator::COMPARISONS), bound)
}

/// The local id of some work-item of the same group.
pub fn neighbour(builder: &mut Builder) -> Expression {
    let (own, size) = (Expression::id(Id::InGroup), Expression::id(Id::GroupSize));
    let spot = match builder.dice.below(6) {
        0 => return size.by(Operator::Subtract, 1).binary(Operator::Subtract, own),
        1 => return Expression::int(builder.dice.below(builder.kernel.launch.items_in_group())),
        2 => own.by(Operator::Xor, 1 << builder.dice.below(4)),
        3 => own.binary(Operator::Add, uniform(builder)),
        4 => own.by(Operator::Multiply, builder.dice.between(2, 5)),
        _ => own.by(Operator::Add, builder.dice.between(1, 4)),
    };
    spot.binary(Operator::Remainder, size)
}
