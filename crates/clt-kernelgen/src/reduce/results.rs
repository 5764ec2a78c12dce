//! Edits of what a kernel stores. With fewer results, or earlier ones, most of its code is dead.

use super::edit::{Edit, splice};
use crate::run::Trace;
use crate::tree::{Action, Block, Expression, Form, Home, Id, Kernel, Statement, Variable, VariableId};

/// For faults that lie in the launch or the build.
pub fn store_only_ids(_: &Kernel, _: &Trace) -> Vec<Edit> {
    vec![Edit::new(Kernel::store_only_ids)]
}

/// The statements that store to one of the outputs that are not kept.
fn other_stores(kernel: &Kernel, kept: &[VariableId]) -> Vec<usize> {
    let dropped: Vec<_> = kernel.outputs().into_iter().filter(|it| !kept.contains(it)).collect();
    let is_dropped = |it: &Statement| it.declares.is_none() && it.target().is_some_and(|it| dropped.contains(&it));
    kernel.statements().into_iter().enumerate().filter(|(_, it)| is_dropped(it)).map(|(at, _)| at).collect()
}

pub fn keep(kernel: &Kernel, kept: &[VariableId]) -> Edit {
    Edit::remove(other_stores(kernel, kept))
}

pub fn halve(kernel: &Kernel, _: &Trace) -> Vec<Edit> {
    let targets: Vec<_> = kernel.statements().into_iter().filter_map(Statement::target).collect();
    let outputs: Vec<_> = kernel.outputs().into_iter().filter(|it| targets.contains(it)).collect();
    let (first, second) = outputs.split_at(outputs.len() / 2);
    [first, second].map(|half| keep(kernel, half)).into()
}

/// Stores a value after the statement at `at`, or in its place, and nothing else.
fn store_only(kernel: &Kernel, at: usize, value: &Expression, replaces: bool) -> Edit {
    let (statement, value) = (kernel.statements()[at].clone(), value.clone());
    let others = other_stores(kernel, &[]);
    Edit::new(move |kernel| {
        let buffer = kernel.add(Variable::result(value.ty.clone(), kernel.launch.items()));
        let store = Statement::assign(kernel.named(buffer).index(Expression::id(Id::Item)), value);
        let new = if replaces { vec![store] } else { vec![statement, store] };
        splice(kernel, others.into_iter().map(|other| (other, Block::new())).chain([(at, new)]));
    })
}

/// In place of the results, stores a variable that they were computed from.
pub fn look_earlier(kernel: &Kernel, trace: &Trace) -> Vec<Edit> {
    let edit = |(at, statement): (usize, &Statement)| {
        let place = match statement.action {
            Action::Assign(_) => statement.operands[0].clone(),
            _ => kernel.named(statement.declares?),
        };
        let is_result = place.root().is_some_and(|it| kernel.variables[it].home == Home::Result);
        let is_computed = statement.operands.iter().any(|it| !matches!(it.form, Form::Literal(_)));
        (place.ty.number().is_some() && !is_result && is_computed && trace.has_reached(statement))
            .then(|| store_only(kernel, at, &place, false))
    };
    kernel.statements().into_iter().enumerate().filter_map(edit).collect()
}

/// In place of an assignment and of the results, stores the value that is assigned, or one of its operands.
pub fn store_operand(kernel: &Kernel, trace: &Trace) -> Vec<Edit> {
    let mut edits = Vec::new();
    for (at, statement) in kernel.statements().into_iter().enumerate().filter(|(_, it)| trace.has_reached(it)) {
        let (Action::Assign(_) | Action::Store, Some(value)) = (&statement.action, assigned(statement)) else {
            continue;
        };
        let is_output = statement.target().is_some_and(|it| kernel.outputs().contains(&it));
        let values = [value].into_iter().chain(value.operands.iter().filter(|_| is_output));
        let values = values.filter(|it| it.ty.number().is_some() && !matches!(it.form, Form::Literal(_)));
        edits.extend(values.map(|it| store_only(kernel, at, it, true)));
    }
    edits
}

fn assigned(statement: &Statement) -> Option<&Expression> {
    statement.operands.get(usize::from(statement.action != Action::Store))
}
