//! Arithmetic on the ids. Compilers that turn work-items into loops and lanes reason about it closely.

use clt_value::Scalar;

use super::builder::Builder;
use super::data::Spread;
use super::places;
use super::scope::Place;
use crate::tree::{Expression, Form, Home, Id, Number, Operator, Query, Space, Variable};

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
                use Query::{GlobalId, GlobalSize, GroupId, Groups, LocalId, LocalSize, Offset};
                // Every work-item function has a value for the dimensions that the range lacks.
                let dimensions = builder.kernel.launch.axes.len();
                if dimensions < 3 && builder.dice.chance(10) {
                    let query = builder.dice.pick(&[GlobalId, LocalId, GroupId, GlobalSize, LocalSize, Groups, Offset]);
                    return Some(Expression::id(Id::Query(query, dimensions)));
                }
                let query = builder.dice.pick(&[GroupId, GroupId, GlobalSize, LocalSize, Groups, Offset]);
                Some(Expression::id(Id::Query(query, builder.dice.below(dimensions))))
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
    use Operator::{Add, Divide, Multiply, Remainder, ShiftLeft, ShiftRight};
    let (size, number) = (builder.kernel.launch.items_in_group() as i128, term.number());
    match builder.dice.favourite("scale", &[(14, 0), (4, 1), (1, 2), (1, 3), (1, 4)]) {
        0 => term,
        1 => term.by(Multiply, builder.dice.pick(&[2, 2, 3, 4, -1, -2, size, size])),
        2 => term.by(ShiftLeft, builder.dice.between(1, 3)),
        3 => term.by(builder.dice.pick(&[ShiftRight, Divide, Remainder]), builder.dice.between(2, 3)),
        // Consecutive ids stop being so where a narrow type wraps.
        _ => {
            let narrow = builder.dice.pick(&[Scalar::Char, Scalar::UChar, Scalar::Short, Scalar::UShort]);
            let highest = narrow.integer_range().map_or(0, |(_, highest)| highest);
            term.by(Add, highest - builder.dice.between(0, size)).to(Number::one(narrow)).to(number)
        }
    }
}

/// Holds in some work-items and not in others, as a check of bounds does.
pub fn guard(builder: &mut Builder) -> Expression {
    use Operator::{AtLeast, AtMost, Equal, Greater, Less, Unequal};
    let operator = builder.dice.pick(&[Less, Less, AtMost, AtMost, Greater, Greater, AtLeast, AtLeast, Equal, Unequal]);
    if builder.dice.chance(35) {
        return distance(builder).by(operator, 0);
    }
    let position = if builder.dice.chance(30) { varying(builder) } else { affine(builder) };
    let bound = match builder.sample(&position) {
        Some(bound) if builder.dice.chance(30) => at_run_time(builder, bound),
        Some(bound) if builder.dice.chance(75) => bound,
        _ => uniform(builder),
    };
    if builder.dice.chance(70) { position.binary(operator, bound) } else { bound.binary(operator, position) }
}

/// An id, uniform values and a literal, added and subtracted in any order, which come to zero in some work-item.
fn distance(builder: &mut Builder) -> Expression {
    let mut terms = vec![Some(varying(builder)), None];
    for _ in 0..1 + builder.dice.below(2) {
        let term = uniform(builder);
        terms.push(Some(scaled(builder, term)));
    }
    builder.dice.shuffle(&mut terms);
    let mut signs: Vec<_> = terms.iter().map(|_| builder.dice.pick(&[Operator::Add, Operator::Subtract])).collect();
    signs[0] = Operator::Add;
    let with = |missing: i128| {
        let literal = |sign| Expression::whole(Number::INT, if sign == Operator::Add { missing } else { -missing });
        let mut terms =
            terms.iter().zip(&signs).map(|(term, &sign)| (sign, term.clone().unwrap_or_else(|| literal(sign))));
        let first = terms.next().expect("there are several").1;
        terms.fold(first, |sum, (sign, term)| sum.binary(sign, term))
    };
    let sample = builder.sample(&with(0)).and_then(|it| it.as_whole());
    with(sample.map_or(-2, |it| -it))
}

/// An argument with the value of a literal, if there is room for one.
pub fn at_run_time(builder: &mut Builder, literal: Expression) -> Expression {
    let Form::Literal(lanes) = &literal.form else { return literal };
    builder.given(Variable { ty: literal.ty.clone(), home: Home::Argument, data: lanes[..].into() }).unwrap_or(literal)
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
