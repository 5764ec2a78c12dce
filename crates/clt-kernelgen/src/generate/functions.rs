//! Functions, each made for the arguments of its first call.

use super::builder::Builder;
use super::scope::{Scope, Tile};
use super::{numbers, places, sharing, statements};
use crate::tree::{Action, Block, Expression, Function, Space, Statement, Type};

const MOST_FUNCTIONS: usize = 5;

pub fn call(builder: &mut Builder) -> Option<Block> {
    let made = builder.kernel.functions.len();
    let (function, arguments) = if made > 0 && builder.dice.chance(35) {
        let function = builder.dice.below(made);
        (function, arguments_for(builder, function)?)
    } else if made < MOST_FUNCTIONS && builder.scope.depth < 3 {
        new_function(builder)
    } else {
        return None;
    };
    let mut block = vec![called(builder, function, arguments)];
    // A function with one caller is always inlined.
    if let Some(arguments) = arguments_for(builder, function).filter(|_| builder.dice.chance(30)) {
        block.push(called(builder, function, arguments));
    }
    Some(block)
}

fn called(builder: &mut Builder, function: usize, arguments: Vec<Expression>) -> Statement {
    let declares = builder.kernel.functions[function].returns.clone().map(|ty| builder.variable(ty));
    Statement { declares, ..Statement::new(Action::Call(function), arguments) }
}

fn arguments_for(builder: &mut Builder, function: usize) -> Option<Vec<Expression>> {
    let parameters = builder.kernel.functions[function].parameters.clone();
    let argument = |parameter: usize| match builder.kernel.variables[parameter].ty.clone() {
        Type::Number(number) => Some(numbers::second(builder, number, 1)),
        other => places::value_of(builder, &other),
    };
    parameters.into_iter().map(argument).collect()
}

/// An argument, and for a pointer how far it reaches.
fn argument(builder: &mut Builder) -> (Expression, usize) {
    builder.any_of(
        "argument",
        &[
            (5, |builder| {
                let number = builder.palette.number(&mut builder.dice);
                Some((numbers::second(builder, number, 1), 1))
            }),
            (3, places::pointer),
            (2, |builder| Some((places::find(builder, |it| matches!(it.ty(), Type::Record(_)))?.expression, 1))),
        ],
    )
}

fn new_function(builder: &mut Builder) -> (usize, Vec<Expression>) {
    let mut arguments: Vec<_> = (0..builder.dice.pick(&[1, 2, 2, 3, 4, 9])).map(|_| argument(builder)).collect();
    let tile = if builder.dice.chance(50) { sharing::tile(builder, Space::Local) } else { None };
    let tile = tile.filter(|tile| tile.space == Space::Local);
    let returns = match builder.dice.favourite("returns", &[(6, 0), (2, 1), (1, 2)]) {
        1 => Some(builder.palette.record(&mut builder.dice)),
        2 if arguments.iter().any(|(argument, _)| argument.ty.is_pointer()) => None,
        _ => Some(builder.palette.number(&mut builder.dice).into()),
    };
    let (parameters, body) = builder.nested(|builder| {
        let Scope { is_divergent, keeps_together, depth, .. } = builder.scope;
        builder.scope =
            Scope { function: Some(returns.clone()), is_divergent, keeps_together, depth, ..Scope::default() };
        let mut parameters = Vec::new();
        if let Some(tile) = tile {
            let first = tile.base.index(Expression::int(0)).address(Space::Local);
            parameters.push(builder.variable(first.ty.clone()));
            let base = builder.scope.places.remove(0).expression;
            builder.scope.tiles.push(Tile { base, space: Space::Local });
            arguments.insert(0, (first, 1));
        }
        for (argument, reach) in &arguments[parameters.len()..] {
            parameters.push(builder.variable(argument.ty.clone()));
            builder.scope.places.last_mut().expect("it was just declared").reach = *reach;
        }
        (parameters, body(builder, returns.as_ref()))
    });
    let is_never_inlined = builder.dice.habit("noinline", 30);
    let has_array_parameters = arguments.iter().any(|(it, _)| it.ty.is_pointer()) && builder.dice.chance(25);
    builder.kernel.functions.push(Function { parameters, returns, body, is_never_inlined, has_array_parameters });
    (builder.kernel.functions.len() - 1, arguments.into_iter().map(|(argument, _)| argument).collect())
}

fn body(builder: &mut Builder, returns: Option<&Type>) -> Block {
    let mut body = statements::some(builder);
    if !builder.scope.tiles.is_empty() {
        body.extend(sharing::exchange(builder).into_iter().flatten());
    }
    body.extend(statements::any(builder));
    let value = match returns {
        None => return body,
        Some(Type::Number(number)) => numbers::any(builder, *number),
        Some(ty) => places::value_of(builder, ty).unwrap_or_else(|| {
            let value = statements::initialiser(builder, ty);
            builder.declare(&mut body, value)
        }),
    };
    body.push(Statement::new(Action::Return, [value]));
    body
}
