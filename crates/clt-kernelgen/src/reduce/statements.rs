//! Edits that remove statements, or the constructs around them.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::edit::{Edit, splice};
use crate::run::Trace;
use crate::tree::{Action, Block, Kernel, Loop, Statement};

/// Declarations and labels go by themselves, once nothing names them.
fn is_removable(statement: &Statement) -> bool {
    let gives_value = statement.action == Action::Return && !statement.operands.is_empty();
    statement.declares.is_none() && !matches!(statement.action, Action::Label(_)) && !gives_value
}

pub fn remove_unreached(kernel: &Kernel, trace: &Trace) -> Vec<Edit> {
    let all = kernel.statements().into_iter().enumerate();
    vec![Edit::remove(all.filter(|(_, it)| is_removable(it) && !trace.has_reached(it)).map(|(at, _)| at))]
}

/// Halves of each block, then quarters, and so on.
pub fn remove(kernel: &Kernel, _: &Trace) -> Vec<Edit> {
    let all = kernel.statements();
    let positions: HashMap<_, _> = all.iter().enumerate().map(|(at, it)| (it.site(), at)).collect();
    let mut runs: Vec<Vec<&Statement>> = Vec::new();
    for block in kernel.bodies().chain(all.iter().flat_map(|it| &it.blocks)) {
        let removable: Vec<_> = block.iter().filter(|it| is_removable(it)).collect();
        let lengths = std::iter::successors(Some(removable.len().max(1)), |&it| (it > 1).then(|| it.div_ceil(2)));
        runs.extend(lengths.flat_map(|length| removable.chunks(length)).map(<[_]>::to_vec));
    }
    runs.push(all.iter().copied().filter(|it| matches!(it.action, Action::Barrier(_))).collect());
    runs.sort_by_key(|run| Reverse(run.iter().map(|it| it.nodes()).sum::<usize>()));
    runs.into_iter().map(|run| Edit::remove(run.into_iter().map(|it| positions[&it.site()]))).collect()
}

/// Puts one block of a statement in its place, or makes the statement a plainer one.
pub fn unwrap(kernel: &Kernel, _: &Trace) -> Vec<Edit> {
    let mut edits = Vec::new();
    for (at, statement) in kernel.statements().into_iter().enumerate() {
        let without_jumps = |block: &Block| {
            block.iter().filter(|it| !matches!(it.action, Action::Break | Action::Continue)).cloned().collect()
        };
        let mut blocks: Vec<Block> = statement.blocks.iter().filter(|it| !it.is_empty()).map(without_jumps).collect();
        let doing = |action| vec![Statement { action, ..statement.clone() }];
        match &statement.action {
            Action::Loop(form) => {
                blocks.truncate(1);
                blocks.extend(matches!(form, Loop::Goto(_)).then(|| doing(Action::Loop(Loop::Do))));
            }
            Action::Switch(labels) => blocks.extend((0..labels.len()).map(|arm| {
                let (mut labels, mut arms) = (labels.clone(), statement.blocks.clone());
                let _ = (labels.remove(arm), arms.remove(arm));
                vec![Statement::new(Action::Switch(labels), statement.operands.clone()).around(arms)]
            })),
            Action::Assign(Some(_)) if statement.operands[0].ty.number().is_some() => {
                blocks.push(doing(Action::Assign(None)))
            }
            Action::SubGroupIdentity(_) => blocks.push(doing(Action::Declare)),
            Action::SubGroupTotal(name) => blocks.push(doing(Action::Atomic(name))),
            _ => {}
        }
        edits.extend(blocks.into_iter().map(|block| Edit::replace_statement(at, block)));
    }
    edits
}

/// Moves the body of a function to its only call, or drops what it returns.
pub fn inline_calls(kernel: &Kernel, _: &Trace) -> Vec<Edit> {
    let (all, mut edits) = (kernel.statements(), Vec::new());
    for (number, function) in kernel.functions.iter().enumerate() {
        let calls: Vec<_> = all.iter().enumerate().filter(|(_, it)| it.action == Action::Call(number)).collect();
        if let [(at, call)] = calls[..] {
            let arguments = function.parameters.iter().zip(&call.operands);
            let mut block: Block = arguments.map(|(&it, value)| Statement::declare(it, value.clone())).collect();
            block.extend(function.body.iter().cloned());
            if let Some(last) = block.pop_if(|last| last.action == Action::Return) {
                block.extend(call.declares.map(|it| Statement::declare(it, last.operands[0].clone())));
            }
            edits.push(Edit::new(move |kernel| splice(kernel, [(at, block)])));
        }
        if calls.iter().all(|(_, call)| call.declares.is_none()) {
            edits.push(Edit::new(move |kernel| return_nothing(kernel, number)));
        }
        edits.push(Edit::new(move |kernel| kernel.functions[number].is_never_inlined = false));
        edits.push(Edit::new(move |kernel| kernel.functions[number].has_array_parameters = false));
    }
    edits
}

fn return_nothing(kernel: &mut Kernel, function: usize) {
    let function = &mut kernel.functions[function];
    function.returns = None;
    function.body.pop_if(|last| last.action == Action::Return);
    for statement in &mut function.body {
        statement.each_mut(&mut |it| it.operands.retain(|_| it.action != Action::Return));
    }
}
