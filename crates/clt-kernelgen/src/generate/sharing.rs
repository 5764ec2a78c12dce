//! What work-items do together: barriers, local memory, atomics and sub-groups.

use clt_value::Scalar;

use super::builder::Builder;
use super::data::Spread;
use super::scope::{Place, Tile};
use super::{builtins, ids, numbers, places, statements};
use crate::tree::{Action, Block, Expression, Home, Id, Loop, Number, Operator, Space, Statement, Type, Variable};

/// Each gives `$` back, for any unsigned integer and however the driver forms sub-groups.
const IDENTITIES: [&str; 7] = [
    "sub_group_scan_inclusive_add($) - sub_group_scan_exclusive_add($)",
    "$ + sub_group_reduce_add($) - sub_group_broadcast(sub_group_scan_inclusive_add($), get_sub_group_size() - 1)",
    "$ ^ sub_group_reduce_min($) ^ sub_group_broadcast(sub_group_scan_inclusive_min($), get_sub_group_size() - 1)",
    "$ ^ sub_group_scan_inclusive_max($) ^ max(sub_group_scan_exclusive_max($), $)",
    "$ ^ sub_group_broadcast($, 0) ^ sub_group_reduce_add(get_sub_group_local_id() == 0 ? $ : 0)",
    "$ + (!sub_group_any(($ & 4) != 0) != !sub_group_reduce_max($ & 4))",
    "$ + (!sub_group_all(($ & 7) != 0) != !sub_group_reduce_min($ & 7))",
];

fn together(builder: &Builder) -> Option<()> {
    (builder.scope.keeps_together && !builder.scope.is_divergent).then_some(())
}

fn wait(space: Space) -> Statement {
    Statement::new(Action::Barrier(space), [])
}

fn own() -> Expression {
    Expression::id(Id::InGroup)
}

impl Tile {
    fn slot(&self, in_group: Expression) -> Expression {
        let first = Expression::id(Id::Group).binary(Operator::Multiply, Expression::id(Id::GroupSize));
        self.base.clone().index(if self.space == Space::Local {
            in_group
        } else {
            first.binary(Operator::Add, in_group)
        })
    }

    fn element(&self) -> &Type {
        self.base.ty.element().expect("an array or a pointer")
    }
}

fn local_array(builder: &mut Builder, element: Type, length: usize) -> Option<Expression> {
    let home = if builder.dice.chance(30) { Home::LocalArgument } else { Home::Local };
    builder.given(Variable::new(element.array(length), home))
}

fn element(builder: &mut Builder) -> Type {
    match builder.dice.habit("shared records", 20) {
        true => builder.palette.record(&mut builder.dice),
        false => builder.palette.number(&mut builder.dice).into(),
    }
}

/// One that is free, or a new one in this space.
pub fn tile(builder: &mut Builder, space: Space) -> Option<Tile> {
    together(builder)?;
    if !builder.scope.tiles.is_empty() && (!builder.scope.is_kernel() || builder.dice.chance(50)) {
        return builder.dice.recent(&builder.scope.tiles);
    }
    let launch = builder.kernel.launch.clone();
    let element = element(builder);
    let base = match space {
        Space::Local => local_array(builder, element, launch.items_in_group()),
        _ => builder.filled(element.array(launch.items()), Home::Buffer, Spread::Tiny),
    };
    Some(Tile { base: base?, space })
}

fn value_for(builder: &mut Builder, block: &mut Block, ty: &Type) -> Expression {
    match ty.number() {
        Some(number) => numbers::any(builder, number),
        None => places::value_of(builder, ty).unwrap_or_else(|| {
            let value = statements::initialiser(builder, ty);
            builder.declare(block, value)
        }),
    }
}

/// An element of local memory that the work-item has to itself, and can use like any variable.
pub fn own_element(builder: &mut Builder) -> Option<Block> {
    let (element, mut block) = (element(builder), Block::new());
    let slot = local_array(builder, element, builder.kernel.launch.items_in_group())?.index(own());
    let value = value_for(builder, &mut block, &slot.ty);
    block.push(Statement::assign(slot.clone(), value));
    builder.scope.places.push(Place::writable(slot, Space::Local));
    Some(block)
}

pub fn barrier(builder: &mut Builder) -> Option<Block> {
    together(builder)?;
    Some(vec![wait(builder.dice.pick(&[Space::Local, Space::Global]))])
}

/// Each work-item, or just one, leaves a value for others to pick up.
pub fn exchange(builder: &mut Builder) -> Option<Block> {
    let space = if builder.dice.habit("global tiles", 20) { Space::Global } else { Space::Local };
    let (tile, mut block) = (tile(builder, space)?, Block::new());
    builder.scope.tiles.retain(|free| free.base != tile.base);
    let value = value_for(builder, &mut block, tile.element());
    let from = if builder.dice.chance(20) {
        let last = Expression::id(Id::GroupSize).by(Operator::Subtract, 1);
        let writer = own().binary(Operator::Equal, builder.dice.pick(&[Expression::int(0), last]));
        block.push(Statement::when(writer, vec![Statement::assign(tile.slot(Expression::int(0)), value)]));
        Expression::int(0)
    } else {
        block.push(Statement::assign(tile.slot(own()), value));
        ids::neighbour(builder)
    };
    block.push(wait(tile.space));
    builder.declare(&mut block, tile.slot(from.clone()));
    if let Some(place) = places::writable_number(builder) {
        block.extend(statements::assign_to(builder, place));
    }
    if builder.scope.depth > 0 || builder.dice.chance(60) {
        block.push(wait(tile.space));
        builder.scope.tiles.push(tile);
    } else {
        builder.scope.places.push(Place::read_only(tile.slot(from), tile.space));
    }
    Some(block)
}

/// A reduction by halves, or a scan by doubling.
pub fn combine(builder: &mut Builder) -> Option<Block> {
    use Operator::{Add, AtLeast, Both, Greater, Less, Or, ShiftLeft, ShiftRight, Subtract, Xor};
    let tile = tile(builder, Space::Local)?;
    let (number, size) = (tile.element().number()?, Expression::id(Id::GroupSize));
    let mut block = vec![Statement::assign(tile.slot(own()), numbers::any(builder, number)), wait(tile.space)];
    let joined = |builder: &mut Builder, other: Expression| match builder.dice.below(4) {
        0 => builtins::named("max", [tile.slot(own()), other]),
        1 if !number.is_real() => tile.slot(own()).binary(builder.dice.pick(&[Xor, Or]), other),
        _ => tile.slot(own()).binary(Add, other),
    };
    let variable = builder.kernel.add(Variable::new(Number::INT, Home::Private));
    let step = builder.kernel.named(variable);
    let (first, condition, operator, body) = if builder.dice.chance(50) {
        let other = own().binary(Add, step.clone());
        let takes_part = own().binary(Less, step.clone()).binary(Both, other.clone().binary(Less, size));
        let body = vec![Statement::assign(tile.slot(own()), joined(builder, tile.slot(other)))];
        let first = builder.kernel.launch.items_in_group().next_power_of_two() / 2;
        (first, step.clone().by(Greater, 0), ShiftRight, vec![Statement::when(takes_part, body), wait(tile.space)])
    } else {
        let body = builder.nested(|builder| {
            let (mut body, sum) = (Block::new(), joined(builder, tile.slot(own().binary(Subtract, step.clone()))));
            let sum = builder
                .declare(&mut body, own().binary(AtLeast, step.clone()).choose(sum, tile.slot(own())).to(number));
            body.extend([wait(tile.space), Statement::assign(tile.slot(own()), sum), wait(tile.space)]);
            body
        });
        (1, step.clone().binary(Less, size), ShiftLeft, body)
    };
    let steps = vec![Statement::new(Action::Assign(Some(operator)), [step, Expression::int(1)])];
    block.push(Statement::declare(variable, Expression::int(first)));
    block.push(Statement::new(Action::Loop(Loop::For), [condition]).around([body, steps]));
    let from = if builder.dice.chance(50) { own() } else { Expression::int(0) };
    builder.declare(&mut block, tile.slot(from));
    block.push(wait(tile.space));
    Some(block)
}

/// An atomic function whose total does not depend on the order, and the type that it works on.
fn commuting(builder: &mut Builder, names: &[&'static str]) -> (&'static str, Number) {
    let name = builder.dice.pick(names);
    let may_be_signed = matches!(name, "atomic_min" | "atomic_max" | "atomic_and" | "atomic_or" | "atomic_xor");
    (name, if may_be_signed && builder.dice.chance(50) { Number::INT } else { Number::UINT })
}

fn atomic_call(builder: &mut Builder, name: &'static str, pointer: Expression) -> Statement {
    let number = pointer.ty.element().and_then(Type::number).expect("a pointer to an integer");
    let count = match name {
        "atomic_inc" | "atomic_dec" => 0,
        "atomic_cmpxchg" => 2,
        _ => 1,
    };
    let values = (0..count).map(|_| numbers::second(builder, number, 1));
    Statement::new(Action::Atomic(name), [pointer].into_iter().chain(values).collect::<Vec<_>>())
}

pub fn atomic(builder: &mut Builder) -> Option<Block> {
    const NAMES: [&str; 9] = [
        "atomic_add",
        "atomic_sub",
        "atomic_inc",
        "atomic_dec",
        "atomic_min",
        "atomic_max",
        "atomic_and",
        "atomic_or",
        "atomic_xor",
    ];
    let (name, number) = commuting(builder, &NAMES);
    match builder.dice.below(4) {
        // On the work-item's own element, so that the old value is known.
        0 => {
            let name = builder.dice.pick(&[name, "atomic_xchg", "atomic_cmpxchg"]);
            let all =
                builder.filled(Type::from(number).array(builder.kernel.launch.items()), Home::Buffer, Spread::Tiny)?;
            let call = atomic_call(builder, name, all.index(Expression::id(Id::Item)).address(Space::Global));
            Some(vec![call.declaring(builder.variable(number))])
        }
        1 if together(builder).is_some() => {
            let total = local_array(builder, number.into(), 1)?.index(Expression::int(0));
            let start = Statement::assign(total.clone(), numbers::second(builder, number, 0));
            let mut call = atomic_call(builder, name, total.clone().address(Space::Local));
            if builder.dice.chance(50) {
                call = Statement::when(numbers::condition(builder, 1), vec![call]);
            }
            let first = Statement::when(own().by(Operator::Equal, 0), vec![start]);
            let mut block = vec![first, wait(Space::Local), call, wait(Space::Local)];
            builder.declare(&mut block, total);
            block.extend((builder.scope.depth > 0).then(|| wait(Space::Local)));
            Some(block)
        }
        _ => {
            let bins = builder.dice.pick(&[1, 1, 3, 4]);
            let totals = builder.filled(Type::from(number).array(bins), Home::Buffer, Spread::Small)?;
            let pointer = totals.index(places::index(builder, bins)).address(Space::Global);
            Some(vec![atomic_call(builder, name, pointer)])
        }
    }
}

pub fn sub_group(builder: &mut Builder) -> Option<Block> {
    together(builder).filter(|()| builder.abilities.sub_groups)?;
    if builder.dice.chance(40) {
        let (name, number) = commuting(builder, &["atomic_add", "atomic_min", "atomic_max"]);
        let totals =
            builder.filled(Type::from(number).array(builder.kernel.launch.groups()), Home::Buffer, Spread::Small)?;
        let pointer = totals.index(Expression::id(Id::Group)).address(Space::Global);
        return Some(vec![Statement::new(Action::SubGroupTotal(name), [pointer, numbers::any(builder, number)])]);
    }
    let is_wide = builder.abilities.long && builder.dice.chance(25);
    let (number, mut block) = (Number::one(if is_wide { Scalar::ULong } else { Scalar::UInt }), Block::new());
    let value = numbers::any(builder, number);
    let value = builder.declare(&mut block, value);
    let identity = Statement::new(Action::SubGroupIdentity(builder.dice.pick(&IDENTITIES)), [value]);
    block.push(identity.declaring(builder.variable(number)));
    Some(block)
}
