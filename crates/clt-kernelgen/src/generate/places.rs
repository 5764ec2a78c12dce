//! Finds memory to read, write and point at, and makes the inputs.

use clt_value::Scalar;

use super::builder::Builder;
use super::scope::Place;
use super::{data, ids, numbers};
use crate::tree::{Expression, Form, Home, Id, Layout, Number, Operator, Space, Type};

/// Walks down from some variable until `suits` accepts where it has got to.
pub fn find(builder: &mut Builder, suits: impl Fn(&Place) -> bool) -> Option<Place> {
    (0..6).find_map(|_| {
        let mut place = root(builder)?;
        while !suits(&place) {
            place = part(builder, place)?;
        }
        Some(place)
    })
}

/// A number, of this type if one is soon found.
pub fn number(builder: &mut Builder, wanted: Number) -> Option<Place> {
    find(builder, |it| it.ty().number() == Some(wanted)).or_else(|| find(builder, |it| it.ty().number().is_some()))
}

pub fn writable_number(builder: &mut Builder) -> Option<Expression> {
    let place = find(builder, |it| it.is_writable && it.ty().number().is_some())?.expression;
    let width = place.number().lanes;
    if width == 1 || !builder.dice.habit("stores to lanes", 30) {
        return Some(place);
    }
    let mut lanes: Vec<_> = (0..width).collect();
    if builder.dice.chance(50) {
        builder.dice.shuffle(&mut lanes);
    } else {
        lanes.rotate_left(width / 2 * builder.dice.below(2));
    }
    lanes.truncate(builder.dice.pick(&[1, width / 2, 2, 3]).min(width));
    Some(place.swizzle(lanes, builder.dice.chance(70)))
}

fn root(builder: &mut Builder) -> Option<Place> {
    if !builder.scope.places.is_empty() && builder.dice.chance(65) {
        return builder.dice.recent(&builder.scope.places);
    }
    let visible = builder.inputs.iter().filter(|it| {
        builder.scope.is_kernel()
            || it.expression.root().is_some_and(|it| builder.kernel.variables[it].home == Home::Table)
    });
    builder.dice.recent(&visible.collect::<Vec<_>>()).cloned()
}

/// An element, a field, or what a pointer points at.
pub fn part(builder: &mut Builder, whole: Place) -> Option<Place> {
    let Place { expression, reach, .. } = whole;
    Some(match expression.ty.clone() {
        Type::Number(_) => return None,
        Type::Array(_, length) => {
            Place { expression: expression.index(index(builder, length)), is_uniform: false, ..whole }
        }
        Type::Record(record) => Place {
            expression: expression.field(builder.dice.below(record.fields.len())),
            is_addressable: whole.is_addressable && record.layout == Layout::Struct,
            ..whole
        },
        Type::Pointer(space, _) => {
            let target = if reach > 1 { expression.index(index(builder, reach)) } else { expression.dereference() };
            Place { is_writable: space != Space::Constant, ..Place::writable(target, space) }
        }
    })
}

/// Below `length`.
pub fn index(builder: &mut Builder, length: usize) -> Expression {
    let fitting: Vec<_> = builder.scope.counters.iter().filter(|(_, limit)| *limit <= length).collect();
    if let Some((counter, _)) = builder.dice.recent(&fitting).filter(|_| builder.dice.chance(70)) {
        let mirrored = Expression::int(length - 1).binary(Operator::Subtract, counter.clone());
        return if builder.dice.chance(80) { counter.clone() } else { mirrored };
    }
    match builder.dice.favourite("index", &[(5, 0), (2, 1), (2, 2)]) {
        1 if length > 1 => below(ids::affine(builder), length),
        2 if length > 1 => below(numbers::plain_integer(builder), length),
        _ => Expression::int(builder.dice.below(length)),
    }
}

/// Any scalar integer, brought below `length`.
pub fn below(integer: Expression, length: usize) -> Expression {
    if length.is_power_of_two() {
        integer.by(Operator::And, length as i128 - 1)
    } else {
        let unsigned = integer.number().unsigned();
        integer.to(unsigned).by(Operator::Remainder, length as i128)
    }
}

/// A new run-time value of this type, or an array of them.
pub fn input(builder: &mut Builder, ty: Type) -> Option<Place> {
    let (items, spread) = (builder.kernel.launch.items(), data::spread(&mut builder.dice));
    let own = |array: Expression| array.index(Expression::id(Id::Item));
    let length = builder.dice.pick(&[2, 4, 7, 8, 16, 19]).min(1 + 64 / ty.leaves().len());
    let place = match builder.dice.favourite("input", &[(10, 0), (3, 1), (2, 2), (2, 3), (2, 4), (1, 5)]) {
        1 => Place::writable(own(builder.filled(ty.array(items), Home::Buffer, spread)?), Space::Global),
        2 if ty.size() <= 64 && !ty.has_part(is_unfit_argument) => {
            let argument = builder.filled(ty, Home::Argument, spread)?;
            match builder.dice.chance(25) {
                true => Place::writable(argument, Space::Private),
                false => {
                    Place { is_uniform: true, is_addressable: false, ..Place::read_only(argument, Space::Private) }
                }
            }
        }
        3 => Place::read_only(builder.filled(ty.array(length), Home::Table, spread)?, Space::Constant),
        4 => Place::read_only(builder.filled(ty.array(length), Home::Buffer, spread)?, Space::Global),
        5 => Place::read_only(builder.filled(ty.array(length), Home::ConstantBuffer, spread)?, Space::Constant),
        _ => Place::read_only(own(builder.filled(ty.array(items), Home::Buffer, spread)?), Space::Global),
    };
    builder.inputs.push(place.clone());
    Some(place)
}

/// A kernel may not take a half, and a spec cannot write a union.
fn is_unfit_argument(ty: &Type) -> bool {
    ty.is_union() || ty.number().is_some_and(|it| it.scalar == Scalar::Half)
}

/// The first element of an array of scalars that has at least `least` of them, and how many it has.
pub fn scalar_row(builder: &mut Builder, least: usize, is_written: bool) -> Option<(Expression, usize)> {
    let is_row = |it: &Place| {
        let is_scalar = it.ty().element().and_then(Type::number).is_some_and(|it| !it.is_vector());
        is_scalar && it.ty().length() >= Some(least) && it.is_addressable && (it.is_writable || !is_written)
    };
    let row = find(builder, is_row)?;
    let length = row.ty().length()?;
    Some((row.expression.index(Expression::int(0)).address(row.space), length))
}

/// A pointer to something, and how many elements it has ahead of it.
pub fn pointer(builder: &mut Builder) -> Option<(Expression, usize)> {
    let stops_early = builder.dice.chance(60);
    let place = find(builder, |it| it.is_addressable && (stops_early || it.ty().number().is_some()))?;
    let (mut pointer, mut reach) = match place.ty().length() {
        None => (place.clone().address(), 1),
        Some(_) if place.ty().element()?.length().is_some() => return None,
        Some(length) => {
            let first = builder.dice.below(length) * builder.dice.below(2);
            (place.expression.index(Expression::int(first)).address(place.space), length - first)
        }
    };
    let target = pointer.ty.element()?.clone();
    if target.is_plain_bytes() && target.size() > 1 && builder.dice.habit("byte casts", 30) {
        let byte = Type::from(Number::one(builder.dice.pick(&[Scalar::UChar, Scalar::UChar, Scalar::Char])));
        (pointer, reach) = (cast(pointer, byte, place.space), target.size());
    }
    let may_be_generic = builder.abilities.generic_space && !matches!(place.space, Space::Constant | Space::Generic);
    if may_be_generic && builder.dice.habit("generic pointers", 25) {
        let target = pointer.ty.element()?.clone();
        pointer = cast(pointer, target, Space::Generic);
    }
    Some((pointer, reach))
}

fn cast(pointer: Expression, target: Type, space: Space) -> Expression {
    Expression::new(target.pointer(space), Form::Cast, [pointer])
}

/// A value for a pointer, a struct or a union: a copy of one, an address, or a choice between two.
pub fn value_of(builder: &mut Builder, ty: &Type) -> Option<Expression> {
    let one = |builder: &mut Builder| match ty {
        Type::Pointer(space, target) if builder.dice.chance(75) => {
            let is_in_reach =
                |it: &Place| it.space == *space || (*space == Space::Generic && it.space != Space::Constant);
            let address = find(builder, |it| it.is_addressable && it.ty() == &**target && is_in_reach(it))?.address();
            Some(if address.ty == *ty { address } else { cast(address, (**target).clone(), *space) })
        }
        _ => find(builder, |it| it.ty() == ty).map(|it| it.expression),
    };
    let first = one(builder)?;
    match one(builder).filter(|_| builder.dice.habit("chosen objects", 40)) {
        Some(second) => Some(numbers::condition(builder, 1).choose(first, second)),
        None => Some(first),
    }
}
