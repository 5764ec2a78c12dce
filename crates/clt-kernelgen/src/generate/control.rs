//! Branches, loops and jumps.

use super::builder::Builder;
use super::builtins::named;
use super::scope::Place;
use super::{data, ids, numbers, places, statements, strides};
use crate::tree::Operator::{
    Add, And, AtLeast, AtMost, Both, Either, Equal, Greater, Less, Multiply, Or, ShiftLeft, ShiftRight, Subtract,
    Unequal,
};
use crate::tree::{Action, Block, Expression, Home, Id, Loop, Number, Operator, Space, Statement, Type, Variable};

const DEEPEST: usize = 3;

fn may_nest(builder: &mut Builder) -> Option<()> {
    (builder.scope.depth < DEEPEST && builder.dice.below(builder.scope.depth + 1) == 0).then_some(())
}

/// Whether the next construct should be one that a barrier may stand in.
fn stays_uniform(builder: &mut Builder) -> bool {
    builder.scope.keeps_together && !builder.scope.is_divergent && builder.dice.chance(60)
}

fn condition(builder: &mut Builder, is_uniform: bool) -> Expression {
    if is_uniform { ids::uniform_condition(builder) } else { numbers::condition(builder, 1) }
}

fn arm(builder: &mut Builder, is_uniform: bool) -> Block {
    builder.nested(|builder| {
        builder.scope.is_divergent |= !is_uniform;
        statements::some(builder)
    })
}

pub fn branch(builder: &mut Builder) -> Option<Block> {
    may_nest(builder)?;
    let is_uniform = stays_uniform(builder);
    let (condition, then) = (condition(builder, is_uniform), arm(builder, is_uniform));
    let otherwise = if builder.dice.chance(45) { arm(builder, is_uniform) } else { Block::new() };
    Some(vec![Statement::new(Action::If, [condition]).around([then, otherwise])])
}

pub fn switch(builder: &mut Builder) -> Option<Block> {
    may_nest(builder)?;
    let (is_uniform, range) = (stays_uniform(builder), builder.dice.pick(&[3, 4, 4, 5, 8, 16]));
    let number = builder.palette.integer(&mut builder.dice).with_lanes(1);
    let mut selector = match builder.dice.below(3) {
        _ if is_uniform => ids::uniform(builder),
        0 => ids::affine(builder),
        _ => numbers::of(builder, number, 1),
    };
    if builder.dice.chance(70) {
        selector = places::below(selector, range);
    }
    let mut labels = Vec::new();
    for _ in 0..2 + builder.dice.below(4) {
        let sample = builder.sample(&selector).and_then(|it| it.as_whole()).filter(|it| it.abs() < 1 << 31);
        let label = builder.dice.chance(85).then(|| sample.unwrap_or_else(|| builder.dice.below(range) as i128));
        if !labels.contains(&label) {
            labels.push(label);
        }
    }
    // Arms that only pick a literal become a table.
    let table = places::writable_number(builder).filter(|_| builder.dice.habit("tables", 30));
    let arm = |builder: &mut Builder| {
        builder.scope.may_break = true;
        let mut block = match &table {
            Some(place) => vec![Statement::assign(place.clone(), data::literal(&mut builder.dice, place.number()))],
            None if builder.dice.chance(15) => return Block::new(),
            None => arm(builder, is_uniform),
        };
        block.extend(builder.dice.chance(75).then(|| Statement::new(Action::Break, [])));
        block
    };
    let arms: Vec<_> = labels.iter().map(|_| builder.nested(arm)).collect();
    Some(vec![Statement::new(Action::Switch(labels), [selector]).around(arms)])
}

/// How a loop counts.
struct Count {
    start: Expression,
    test: (Operator, Expression),
    step: (Operator, usize),
    /// The counter stays below this, and is not negative.
    limit: usize,
}

/// At most `most`, and not negative.
fn bound(builder: &mut Builder, most: usize, is_uniform: bool) -> Expression {
    let value = match builder.dice.favourite("bound", &[(3, 0), (2, 1), (2, 2), (2, 3)]) {
        0 => return Expression::int(most),
        2 if !is_uniform => ids::affine(builder),
        3 if !is_uniform => numbers::plain_integer(builder),
        _ => ids::uniform(builder).by(Add, builder.dice.between(1, 3)),
    };
    places::below(value, most + 1).to(Number::INT)
}

fn count(builder: &mut Builder, limit: usize, is_uniform: bool) -> Count {
    let (end, zero) = (bound(builder, limit, is_uniform), Expression::int(0));
    let stride = builder.dice.pick(&[1, 1, 1, 2, 3]);
    let (start, test, step) =
        match builder.dice.favourite("count", &[(8, 0), (2, 1), (1, 2), (2, 3), (1, 4), (1, 5), (2, 6)]) {
            1 => (bound(builder, limit / 2, is_uniform), (AtMost, end.by(Subtract, 1)), (Add, stride)),
            2 => (zero, (Unequal, end), (Add, 1)),
            3 => (end.by(Subtract, 1), (AtLeast, zero), (Subtract, stride)),
            4 => (Expression::int(1), (Less, end), (ShiftLeft, 1)),
            5 => (end.by(Subtract, 1), (Greater, zero), (ShiftRight, 1)),
            // The work-items of a group share the trips out.
            6 if !is_uniform => (ids::varying(builder), (Less, end), (Add, 1 + builder.dice.below(4))),
            _ => (zero, (Less, end), (Add, stride)),
        };
    Count { start, test, step, limit }
}

fn counted(builder: &mut Builder, count: Count, is_uniform: bool, body: impl FnOnce(&mut Builder) -> Block) -> Block {
    let other = builder.palette.integer(&mut builder.dice).with_lanes(1);
    let is_int = count.step.0 == Subtract || count.test.0 != Less || builder.dice.chance(70);
    let number = if is_int { Number::INT } else { other };
    let variable = builder.kernel.add(Variable::new(number, Home::Private));
    let counter = builder.kernel.named(variable);
    let place = Place { is_addressable: false, is_uniform, ..Place::read_only(counter.clone(), Space::Private) };
    builder.scope.places.push(place);
    let again = Loop::Goto(builder.label());
    let form = builder.dice.favourite("loop", &[(6, Loop::For), (2, Loop::Do), (1, again)]);
    let form = if count.test.0 == Less { form } else { Loop::For };
    let mut body = builder.nested(|builder| {
        builder.scope.is_divergent |= !is_uniform;
        builder.scope.counters.push((counter.clone(), count.limit));
        if form != again {
            (builder.scope.may_break, builder.scope.may_continue) = (true, true);
        }
        body(builder)
    });
    let mut steps =
        vec![Statement::new(Action::Assign(Some(count.step.0)), [counter.clone(), Expression::int(count.step.1)])];
    let mut continues = false;
    body.iter().for_each(|statement| statement.each(&mut |it| continues |= it.action == Action::Continue));
    if !continues && builder.dice.chance(20) {
        body.append(&mut steps);
    }
    let condition = counter.binary(count.test.0, count.test.1);
    vec![
        Statement::declare(variable, count.start),
        Statement::new(Action::Loop(form), [condition]).around([body, steps]),
    ]
}

pub fn repeat(builder: &mut Builder) -> Option<Block> {
    may_nest(builder)?;
    let is_uniform = stays_uniform(builder);
    let limits: &[usize] = if builder.scope.counters.is_empty() { &[2, 3, 3, 4, 5, 7, 7, 15] } else { &[2, 3, 3] };
    let limit = builder.dice.pick(limits);
    let count = count(builder, limit, is_uniform);
    Some(counted(builder, count, is_uniform, statements::some))
}

/// A short loop over arrays, of the kind that is unrolled or vectorised.
pub fn sweep(builder: &mut Builder) -> Option<Block> {
    may_nest(builder).filter(|()| builder.scope.counters.is_empty())?;
    let is_row = |it: &Place| it.ty().length() > Some(2) && it.ty().element().and_then(Type::number).is_some();
    let rows: Vec<_> = (0..3).filter_map(|_| places::find(builder, is_row)).collect();
    let limit = rows.first()?.ty().length()?;
    let mut block = statements::declare_number(builder)?;
    let total = builder.scope.places.last()?.expression.clone();
    let is_uniform = builder.dice.chance(60);
    let count = count(builder, limit, is_uniform);
    block.extend(counted(builder, count, is_uniform, |builder| {
        let (counter, _) = builder.scope.counters[0].clone();
        let long_enough = rows.into_iter().filter(|row| row.ty().length() >= Some(limit));
        builder
            .scope
            .places
            .extend(long_enough.map(|row| Place { expression: row.expression.index(counter.clone()), ..row }));
        let element = places::writable_number(builder).filter(|_| builder.dice.chance(50));
        element.into_iter().chain([total]).flat_map(|place| statements::assign_to(builder, place)).collect()
    }));
    Some(block)
}

/// The work-items share out the elements of a buffer: each takes every so many, or one piece.
pub fn share_out(builder: &mut Builder) -> Option<Block> {
    may_nest(builder).filter(|()| builder.scope.counters.is_empty())?;
    let (items, id) = (builder.kernel.launch.items(), Expression::id(Id::Item));
    let (element, each) = (builder.palette.number(&mut builder.dice), 2 + builder.dice.below(3));
    let limit = (each * items - builder.dice.below(items)).min(strides::MOST_SCALARS / element.lanes);
    let buffer = builder.given(Variable::result(element.into(), limit))?;
    let mut end = Expression::int(limit);
    if builder.dice.chance(50) {
        end = ids::at_run_time(builder, end);
    }
    let (start, end, stride) = if builder.dice.chance(35) {
        (id, end, items)
    } else {
        let (first, early) = (id.clone().by(Multiply, each as i128), builder.dice.below(each));
        let next = first.clone().by(Add, (each - early) as i128);
        let start = match builder.dice.chance(50) {
            _ if early == 0 => first,
            true => named("max", [first.by(Subtract, early as i128), Expression::int(0)]),
            false => id.by(Equal, 0).choose(Expression::int(0), first.by(Subtract, early as i128)),
        };
        let end = match builder.dice.chance(50) {
            true => named("min", [next, end]),
            false => next.clone().binary(Greater, end.clone()).choose(end, next),
        };
        (start, end, 1)
    };
    let test = if builder.dice.chance(70) { (Less, end) } else { (AtMost, end.by(Subtract, 1)) };
    Some(counted(builder, Count { start, test, step: (Add, stride), limit }, false, |builder| {
        let (counter, _) = builder.scope.counters[0].clone();
        let mut body = if builder.dice.chance(40) { statements::any(builder) } else { Block::new() };
        body.push(Statement::assign(buffer.index(counter), numbers::any(builder, element)));
        body
    }))
}

pub fn jump(builder: &mut Builder) -> Option<Block> {
    let action = match builder.dice.favourite("jump", &[(3, 0), (3, 1), (6, 2), (1, 3)]) {
        0 if builder.scope.may_break => Action::Break,
        1 if builder.scope.may_continue => Action::Continue,
        2 => Action::Goto(builder.dice.recent(&builder.scope.labels_ahead)?),
        3 => Action::Return,
        _ => return None,
    };
    let scope = &builder.scope;
    // A jump out of divergent code could pass a barrier by, and one that stays inside it cannot.
    let is_uniform = scope.keeps_together && (!scope.is_divergent || action == Action::Return) && scope.is_kernel();
    if is_uniform && scope.is_divergent {
        return None;
    }
    let condition = condition(builder, is_uniform);
    let mut block =
        if builder.dice.chance(35) && builder.scope.depth < DEEPEST { arm(builder, is_uniform) } else { Block::new() };
    let value = match builder.scope.function.clone().flatten().filter(|_| action == Action::Return) {
        Some(Type::Number(number)) => Some(numbers::any(builder, number)),
        Some(ty) => Some(places::value_of(builder, &ty)?),
        None => None,
    };
    builder.scope.is_divergent |= !is_uniform && builder.scope.depth > 0;
    block.push(Statement::new(action, Vec::from_iter(value)));
    Some(vec![Statement::when(condition, block)])
}

/// Statements that may be left by a `goto`, whose label follows them or is inside a later branch.
pub fn labelled(builder: &mut Builder) -> Option<Block> {
    may_nest(builder)?;
    let (label, is_uniform) = (builder.label(), stays_uniform(builder));
    let mut block = builder.nested(|builder| {
        builder.scope.labels_ahead.push(label);
        builder.scope.is_divergent |= !is_uniform;
        let mut block = statements::some(builder);
        block.push(Statement::when(condition(builder, is_uniform), vec![Statement::new(Action::Goto(label), [])]));
        block.extend(statements::some(builder));
        block
    });
    let mut target = vec![Statement::new(Action::Label(label), [])];
    if builder.dice.chance(35) {
        let entered = [arm(builder, is_uniform), target, arm(builder, is_uniform)].concat();
        target = vec![Statement::when(condition(builder, is_uniform), entered)];
    }
    block.extend(target);
    Some(block)
}

/// Lets some work-items out before they have done anything.
pub fn guard(builder: &mut Builder) -> Block {
    let mut condition = ids::guard(builder);
    if builder.dice.chance(25) {
        condition = condition.binary(builder.dice.pick(&[Both, Either, Either, And, Or]), ids::guard(builder));
    }
    vec![Statement::when(condition, vec![Statement::new(Action::Return, [])])]
}
