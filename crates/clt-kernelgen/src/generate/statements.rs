//! The choice among all statements, and those that declare and store.

use super::builder::{Builder, Recipe};
use super::data::Spread;
use super::scope::Place;
use super::{builtins, control, data, functions, numbers, places, sharing, strides};
use crate::tree::{Action, Block, Expression, Form, Home, Id, Layout, Operator, Space, Statement, Type, Variable};

const RECIPES: [(usize, Recipe<Block>); 28] = [
    (8, declare_number),
    (6, declare_number),
    (10, assign),
    (6, assign),
    (4, declare_aggregate),
    (3, declare_pointer),
    (3, assign_object),
    (1, store_lanes),
    (1, shift_limbs),
    (1, aggregate_input),
    (4, result),
    (7, control::branch),
    (7, control::repeat),
    (3, control::sweep),
    (3, control::switch),
    (6, control::jump),
    (2, control::labelled),
    (4, functions::call),
    (6, sharing::exchange),
    (2, sharing::combine),
    (3, sharing::barrier),
    (2, sharing::atomic),
    (2, sharing::sub_group),
    (2, sharing::own_element),
    (2, strides::gather),
    (2, strides::scatter),
    (2, control::share_out),
    (3, built_ins),
];

/// A few statements that belong together.
pub fn any(builder: &mut Builder) -> Block {
    builder.any_of("statement", &RECIPES)
}

/// The contents of a block, which end in something that lasts beyond it.
pub fn some(builder: &mut Builder) -> Block {
    let outer = builder.scope.places.len();
    let mut block: Block = (0..builder.dice.pick(&[0, 1, 1, 2, 3])).flat_map(|_| any(builder)).collect();
    let inner = builder.scope.places.split_off(outer);
    let place = places::writable_number(builder);
    builder.scope.places.extend(inner);
    let last = match place {
        Some(place) if builder.dice.chance(85) => Some(assign_to(builder, place)),
        _ => result(builder),
    };
    block.extend(last.into_iter().flatten());
    block
}

pub fn declare_number(builder: &mut Builder) -> Option<Block> {
    let number = builder.palette.number(&mut builder.dice);
    let value = numbers::any(builder, number);
    if !builder.dice.habit("volatile", 3) {
        return Some(vec![Statement::declare(builder.variable(number), value)]);
    }
    let variable = builder.kernel.add(Variable::new(number, Home::Volatile));
    let place = Place::writable(builder.kernel.named(variable), Space::Private);
    builder.scope.places.push(Place { is_addressable: false, ..place });
    Some(vec![Statement::declare(variable, value)])
}

fn assign(builder: &mut Builder) -> Option<Block> {
    places::writable_number(builder).map(|place| assign_to(builder, place))
}

pub fn assign_to(builder: &mut Builder, place: Expression) -> Block {
    let number = place.number();
    let operator = builder.dice.habit("compound assignment", 55).then(|| numbers::operator(builder, number));
    let value = match operator {
        Some(Operator::Add | Operator::Subtract) if builder.dice.chance(15) => {
            Expression::whole(number.with_lanes(1), 1)
        }
        Some(operator) if operator.is_shift() || builder.dice.chance(30) => {
            numbers::right_operand(builder, operator, number, 1)
        }
        None if !number.is_vector() && builder.dice.chance(20) => {
            let other = builder.palette.number(&mut builder.dice).with_lanes(1);
            numbers::any(builder, other)
        }
        _ => numbers::any(builder, number),
    };
    vec![Statement::new(Action::Assign(operator), [place, value])]
}

pub fn initialiser(builder: &mut Builder, ty: &Type) -> Expression {
    if let Some(number) = ty.number() {
        let (is_literal, depth) = (builder.dice.habit("constant initialisers", 60), builder.dice.below(4) / 3);
        return if is_literal { data::literal(&mut builder.dice, number) } else { numbers::of(builder, number, depth) };
    }
    let mut parts = ty.parts();
    if builder.dice.habit("short initialisers", 25) {
        parts.truncate(1 + builder.dice.below(parts.len()));
    }
    let parts: Vec<_> = parts.into_iter().map(|part| initialiser(builder, part)).collect();
    Expression::new(ty.clone(), Form::Braces { is_designated: builder.dice.chance(10) }, parts)
}

pub fn declare_aggregate(builder: &mut Builder) -> Option<Block> {
    let is_array = builder.dice.chance(50);
    let ty =
        if is_array { builder.palette.array(&mut builder.dice) } else { builder.palette.record(&mut builder.dice) };
    let copy = if is_array || builder.dice.chance(50) { None } else { places::value_of(builder, &ty) };
    let value = copy.unwrap_or_else(|| initialiser(builder, &ty));
    let mut block = vec![Statement::declare(builder.variable(ty), value)];
    let declared = builder.scope.places.last()?.clone();
    for _ in 0..builder.dice.below(3) {
        let place = number_in(builder, declared.clone());
        block.extend(assign_to(builder, place));
    }
    Some(block)
}

fn number_in(builder: &mut Builder, mut place: Place) -> Expression {
    while let Some(part) = places::part(builder, place.clone()) {
        place = part;
    }
    place.expression
}

fn declare_pointer(builder: &mut Builder) -> Option<Block> {
    let (mut value, mut reach) = places::pointer(builder)?;
    if let Some(other) = places::value_of(builder, &value.ty).filter(|_| builder.dice.chance(40)) {
        (value, reach) = (numbers::condition(builder, 1).choose(value, other), 1);
    }
    if builder.dice.habit("pointers in structs", 20) {
        let number = builder.palette.number(&mut builder.dice);
        let mut parts = vec![value, numbers::of(builder, number, 0)];
        builder.dice.shuffle(&mut parts);
        let ty = builder.palette.record_of(Layout::Struct, parts.iter().map(|part| part.ty.clone()).collect());
        (value, reach) = (Expression::new(ty, Form::Braces { is_designated: false }, parts), 1);
    }
    let mut block = Block::new();
    builder.declare(&mut block, value);
    builder.scope.places.last_mut()?.reach = reach;
    block.extend(assign(builder).into_iter().flatten());
    Some(block)
}

/// Copies a struct or a union, or moves a pointer.
fn assign_object(builder: &mut Builder) -> Option<Block> {
    let place = places::find(builder, |it| it.is_writable && matches!(it.ty(), Type::Record(_) | Type::Pointer(..)))?;
    if place.reach > 1 && builder.dice.chance(50) {
        return Some(vec![Statement::new(Action::Assign(Some(Operator::Add)), [place.expression, Expression::int(1)])]);
    }
    let value = places::value_of(builder, place.ty()).filter(|value| *value != place.expression)?;
    Some(vec![Statement::assign(place.expression, value)])
}

fn store_lanes(builder: &mut Builder) -> Option<Block> {
    let lanes = Some(builder.palette.number(&mut builder.dice).lanes).filter(|&lanes| lanes > 1)?;
    let (number, [offset, pointer]) = numbers::row_access(builder, lanes, true)?;
    Some(vec![Statement::new(Action::Store, [numbers::any(builder, number), offset, pointer])])
}

/// Shifts several variables as one wide number.
fn shift_limbs(builder: &mut Builder) -> Option<Block> {
    let (number, mut block) = (builder.palette.integer(&mut builder.dice).unsigned(), Block::new());
    let values: Vec<_> = (0..2 + builder.dice.below(2)).map(|_| numbers::of(builder, number, 0)).collect();
    let limbs: Vec<_> = values.into_iter().map(|value| builder.declare(&mut block, value)).collect();
    let (bits, count) = (i128::from(number.scalar.bits()), builder.dice.pick(&[1, 1, 3, 7]));
    let [there, back] =
        builder.dice.pick(&[[Operator::ShiftLeft, Operator::ShiftRight], [Operator::ShiftRight, Operator::ShiftLeft]]);
    for pair in limbs.windows(2) {
        let shifted = pair[0].clone().by(there, count).binary(Operator::Or, pair[1].clone().by(back, bits - count));
        block.push(Statement::assign(pair[0].clone(), shifted));
    }
    Some(block)
}

/// Stores several functions of the same fresh operands. Deep in an expression, few bits of a result reach a buffer.
fn built_ins(builder: &mut Builder) -> Option<Block> {
    let number = (builder.scope.depth == 0).then(|| builder.palette.number(&mut builder.dice))?;
    let block = builder.nested(|builder| {
        let ty = Type::from(number).array(builder.kernel.launch.items());
        builder.scope.places.clear();
        for _ in 0..3 {
            let spread = builder.dice.pick(&[Spread::Mixed, Spread::Mixed, Spread::Edges, Spread::Small]);
            let own = builder.filled(ty.clone(), Home::Buffer, spread)?.index(Expression::id(Id::Item));
            builder.scope.places.push(Place::read_only(own, Space::Global));
        }
        let store = |_| {
            let value = match builder.dice.chance(25) {
                true => {
                    let operand = numbers::of(builder, number, 0);
                    let other = builder.palette.number(&mut builder.dice).with_lanes(number.lanes);
                    let integer = builder.palette.sized(other, builder.dice.pick(&[1, 2, 4, 8])).unwrap_or(other);
                    let to = builder.dice.pick(&[other, integer.signed(), integer.unsigned()]);
                    numbers::converted(builder, operand, to)
                }
                false => builtins::call(builder, number, 0)?,
            };
            stored(builder, value)
        };
        Some((0..6).filter_map(store).flatten().collect())
    });
    // An empty block is no addition, and the caller would not try another.
    block.filter(|block: &Block| !block.is_empty())
}

fn aggregate_input(builder: &mut Builder) -> Option<Block> {
    let ty = builder.palette.record(&mut builder.dice);
    let input = places::input(builder, ty)?;
    let (value, mut block) = (number_in(builder, input), Block::new());
    builder.declare(&mut block, value);
    Some(block)
}

pub fn result(builder: &mut Builder) -> Option<Block> {
    let number = builder.scope.is_kernel().then(|| builder.palette.number(&mut builder.dice))?;
    let value = numbers::any(builder, number);
    stored(builder, value)
}

/// Stores a value to a buffer of its own: in a short loop, perhaps once for each trip.
pub fn stored(builder: &mut Builder, value: Expression) -> Option<Block> {
    let (items, id) = (builder.kernel.launch.items(), Expression::id(Id::Item));
    let is_small = |trips: usize| trips * items * value.ty.leaves().len() <= strides::MOST_SCALARS;
    let (index, length) = match builder.scope.counters.last().cloned() {
        Some((counter, trips)) if is_small(trips) && builder.dice.chance(50) => {
            (id.by(Operator::Multiply, trips as i128).binary(Operator::Add, counter), items * trips)
        }
        _ => (id, items),
    };
    let buffer = builder.given(Variable::result(value.ty.clone(), length))?;
    Some(vec![Statement::assign(buffer.index(index), value)])
}

/// Stores what a variable holds, or some of it.
pub fn observed(builder: &mut Builder, place: Place) -> Option<Block> {
    let is_small = place.ty().leaves().len() <= 16;
    if matches!(place.ty(), Type::Record(_)) && place.ty().suits_host() && is_small && builder.dice.chance(50) {
        return stored(builder, place.expression);
    }
    let count = if place.ty().number().is_some() || place.ty().is_pointer() { 1 } else { 2 };
    let mut block = Block::new();
    for _ in 0..count {
        let value = number_in(builder, place.clone());
        block.extend(stored(builder, value)?);
    }
    Some(block)
}
