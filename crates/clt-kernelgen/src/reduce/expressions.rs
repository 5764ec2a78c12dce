//! Edits that put something plainer in the place of an expression, above all the value that it is known to have.

use std::cmp::Reverse;
use std::collections::HashSet;

use clt_value::Scalar;

use super::edit::{Edit, replace, splice};
use crate::run::{Seen, Trace};
use crate::tree::{Action, Expression, Form, Home, Id, Kernel, Statement, Type, Variable, VariableId};

/// A new buffer's element that has these values.
fn loaded(kernel: &mut Kernel, ty: &Type, seen: &Seen) -> Expression {
    let (items, any) = (kernel.launch.items(), first(seen));
    let data = (0..items).flat_map(|item| seen.get(&item).map_or(any, Vec::as_slice)).copied().collect();
    let buffer = kernel.add(Variable { ty: ty.clone().array(items), home: Home::Buffer, data });
    kernel.named(buffer).index(Expression::id(Id::Item))
}

fn first(seen: &Seen) -> &[u64] {
    seen.values().next().expect("something was seen")
}

/// Takes the scalars that it needs.
fn constant(ty: &Type, scalars: &mut dyn Iterator<Item = u64>) -> Option<Expression> {
    let parts: Vec<_> = match ty {
        Type::Number(number) => return Some(Expression::literal(*number, scalars.take(number.lanes).collect())),
        Type::Pointer(..) => return None,
        _ => ty.parts().into_iter().map(|part| constant(part, scalars)).collect::<Option<_>>()?,
    };
    Some(Expression::new(ty.clone(), Form::Braces { is_designated: false }, parts))
}

/// Gives a variable its first value directly, which cuts off all that this was computed from.
pub fn fix_variables(kernel: &Kernel, trace: &Trace) -> Vec<Edit> {
    let mut edits = Vec::new();
    for (at, statement) in kernel.statements().into_iter().enumerate().rev() {
        let Some((variable, seen)) = statement.declares.and_then(|it| Some((it, trace.initial_values(it)?.clone())))
        else {
            continue;
        };
        let ty = kernel.variables[variable].ty.clone();
        let values = [constant(&ty, &mut first(&seen).iter().copied()), zeros(&ty).filter(|_| ty.number().is_none())];
        edits.extend(
            values.into_iter().flatten().map(|it| Edit::replace_statement(at, vec![Statement::declare(variable, it)])),
        );
        if ty.number().is_some() {
            edits.push(Edit::new(move |kernel| {
                let value = loaded(kernel, &ty, &seen);
                splice(kernel, [(at, vec![Statement::declare(variable, value)])]);
            }));
        }
    }
    edits
}

/// The shortest initialiser.
fn zeros(ty: &Type) -> Option<Expression> {
    match ty.number() {
        Some(number) => Some(Expression::whole(number, 0)),
        None if ty.has_part(Type::is_pointer) => None,
        None => Some(Expression::new(ty.clone(), Form::Braces { is_designated: false }, [zeros(ty.parts()[0])?])),
    }
}

/// The sites of the expressions that name a place rather than give a value.
fn places(kernel: &Kernel) -> HashSet<usize> {
    let mut places = HashSet::new();
    for statement in kernel.statements().into_iter().filter(|it| matches!(it.action, Action::Assign(_))) {
        let place = &statement.operands[0];
        places.insert(place.site());
        places.extend(matches!(place.form, Form::Swizzle { .. }).then(|| place.operands[0].site()));
    }
    let is_part = |it: &&Expression| matches!(it.form, Form::Address | Form::Field(_) | Form::Index);
    let wholes = kernel.expressions().into_iter().filter(is_part).map(|it| &it.operands[0]);
    places.extend(wholes.filter(|it| !it.ty.is_pointer()).map(Expression::site));
    places
}

/// The largest expressions first.
pub fn simplify(kernel: &Kernel, trace: &Trace) -> Vec<Edit> {
    let places = places(kernel);
    let mut all: Vec<_> =
        kernel.expressions().into_iter().enumerate().filter(|(_, it)| !places.contains(&it.site())).collect();
    all.sort_by_key(|(_, it)| Reverse(it.nodes()));
    let mut edits = Vec::new();
    for (at, old) in all {
        let seen = trace.values(old);
        let is_uniform = seen.is_none_or(|seen| seen.values().all(|value| value == first(seen)));
        let literal = old.ty.number().map(|number| match seen {
            Some(seen) => Expression::literal(number, first(seen).to_vec()),
            None => Expression::whole(number, 1),
        });
        let mut literal = literal.map(|literal| Edit::replace_expression(at, literal));
        edits.extend(literal.take_if(|_| is_uniform));
        if let Some(seen) = seen.filter(|_| old.ty.number().is_some()).cloned() {
            let ty = old.ty.clone();
            edits.push(Edit::new(move |kernel| {
                let value = loaded(kernel, &ty, &seen);
                replace(kernel, at, value);
            }));
        }
        // Uniform, but still not known to the compiler.
        if let Some(seen) = seen.filter(|_| is_uniform && old.ty.number().is_some_and(|it| it.scalar != Scalar::Half)) {
            let argument = Variable { ty: old.ty.clone(), home: Home::Argument, data: first(seen).into() };
            edits.extend((old.nodes() > 1 && argument.ty.size() <= 8).then(|| {
                Edit::new(move |kernel| {
                    let argument = kernel.add(argument);
                    replace(kernel, at, kernel.named(argument));
                })
            }));
        }
        edits.extend(parts(old).into_iter().chain(literal_id(old)).map(|new| Edit::replace_expression(at, new)));
        edits.extend(literal);
    }
    edits
}

fn literal_id(old: &Expression) -> Option<Expression> {
    matches!(old.form, Form::Id(_)).then(|| Expression::id(Id::Item))
}

/// What it holds that could stand in its place.
fn parts(old: &Expression) -> Vec<Expression> {
    match (&old.form, old.ty.number()) {
        (Form::Braces { .. }, _) => {
            let shorter = old.operands[..old.operands.len().div_ceil(2)].to_vec();
            let shorter = Expression::new(old.ty.clone(), old.form.clone(), shorter);
            Vec::from_iter((!old.ty.has_part(Type::is_pointer)).then_some(shorter))
        }
        (Form::Dereference, _) if old.operands[0].form == Form::Address => old.operands[0].operands.clone(),
        (Form::Index | Form::Field(_), _) => Vec::new(),
        (_, None) => old.operands.iter().filter(|it| it.ty == old.ty).cloned().collect(),
        (_, Some(number)) => {
            let is_cast = matches!(old.form, Form::Cast | Form::Convert { .. } | Form::Swizzle { .. } | Form::Vector);
            let inner =
                old.operands.iter().filter(|_| is_cast).flat_map(|it| &it.operands).filter(|it| it.ty == old.ty);
            let operands = old.operands.iter().chain(inner).filter(|it| !matches!(it.form, Form::Literal(_)));
            operands.filter(|it| it.ty.number().is_some()).map(|it| it.clone().to(number)).collect()
        }
    }
}

/// Puts the first value of a variable that never changes in the place of each use.
pub fn inline_variables(kernel: &Kernel, _: &Trace) -> Vec<Edit> {
    let (changed, mut edits) = (kernel.changed(), Vec::new());
    for statement in kernel.statements().into_iter().filter(|it| it.action == Action::Declare) {
        let (variable, value) = (statement.declares.expect("it is a declaration"), statement.operands[0].clone());
        edits.push(Edit::new(move |kernel| kernel.variables[variable].home = Home::Private));
        let value = match kernel.variables[variable].ty {
            _ if changed.contains(&variable) => continue,
            Type::Number(number) => value.to(number),
            Type::Record(_) if value.is_place() => value,
            Type::Pointer(..) => value,
            _ if matches!(value.form, Form::Braces { .. }) && !value.ty.is_union() => {
                edits.push(Edit::new(move |kernel| inline_parts(kernel, variable, &value.operands)));
                continue;
            }
            _ => continue,
        };
        edits.push(Edit::new(move |kernel| {
            kernel.each_expression_mut(|it| match it.form {
                Form::Variable(named) if named == variable => *it = value.clone(),
                Form::Dereference if it.operands[0].form == Form::Address => *it = it.operands[0].operands[0].clone(),
                _ => {}
            });
        }));
    }
    edits
}

/// For a struct or an array that never changes.
fn inline_parts(kernel: &mut Kernel, variable: VariableId, parts: &[Expression]) {
    kernel.each_expression_mut(|it| {
        let position = match it.form {
            Form::Field(field) => Some(field),
            Form::Index => it.operands[1].as_whole().and_then(|index| index.try_into().ok()),
            _ => None,
        };
        let part = position.filter(|_| it.operands[0].form == Form::Variable(variable)).and_then(|at| parts.get(at));
        if let Some(part) = part.filter(|part| part.ty.parts().is_empty()) {
            *it = part.clone();
        }
    });
}
