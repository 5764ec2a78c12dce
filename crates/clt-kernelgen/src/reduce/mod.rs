//! Proposes smaller trees. They need not be well defined, since the interpreter is asked about each.
//!
//! A driver takes far longer to try one than it takes to make many, so the passes that cut most come first, and all that
//! an edit leaves dead goes with it.

mod edit;
mod expressions;
mod results;
mod setting;
mod statements;
mod types;

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use crate::features;
use crate::run::{self, Trace};
use crate::tree::{Form, Id, Kernel, VariableId};
use edit::Edit;

struct Pass {
    edits: fn(&Kernel, &Trace) -> Vec<Edit>,
    /// Whether a success makes its earlier edits worth another try, as in a search by halves.
    starts_again: bool,
}

const fn pass(edits: fn(&Kernel, &Trace) -> Vec<Edit>, starts_again: bool) -> Pass {
    Pass { edits, starts_again }
}

const PASSES: [Pass; 16] = [
    pass(results::store_only_ids, false),
    pass(results::halve, true),
    pass(setting::plain_build, false),
    pass(statements::remove_unreached, false),
    pass(statements::remove, false),
    pass(results::look_earlier, true),
    pass(statements::unwrap, false),
    pass(results::store_operand, true),
    pass(expressions::fix_variables, false),
    pass(statements::inline_calls, false),
    pass(expressions::simplify, false),
    pass(setting::smaller_launch, true),
    pass(expressions::inline_variables, false),
    pass(types::plainer, false),
    pass(setting::plainer_build, false),
    pass(setting::shorter_arrays, false),
];

/// The edit that made a kernel.
#[derive(Clone, Copy, Debug, Default)]
pub struct Progress {
    pass: usize,
    edit: usize,
}

/// Goes once round all edits, from where the last one was.
pub fn candidates(kernel: &Kernel, from: Progress) -> impl Iterator<Item = (Kernel, Progress)> {
    let (trace, limit, mut seen) = (run::trace(kernel), weight(kernel), HashSet::new());
    let edits = (0..=PASSES.len()).flat_map(move |turn| {
        let pass = (from.pass + turn) % PASSES.len();
        let is_due = move |at: usize| pass != from.pass || (at >= from.edit) == (turn == 0);
        let edits = (PASSES[pass].edits)(kernel, &trace).into_iter().enumerate().filter(move |(at, _)| is_due(*at));
        edits.map(move |(at, edit)| (edit, Progress { pass, edit: if PASSES[pass].starts_again { 0 } else { at } }))
    });
    let edited = edits.map(|(edit, progress)| (edit.applied_to(kernel), progress));
    let hasher = BuildHasherDefault::<DefaultHasher>::default();
    edited.filter(move |(kernel, _)| weight(kernel) < limit && seen.insert(hasher.hash_one(kernel)))
}

pub fn keeping(kernel: &Kernel, output: VariableId) -> Option<Kernel> {
    Some(results::keep(kernel, &[output]).applied_to(kernel)).filter(|smaller| weight(smaller) < weight(kernel))
}

/// Code counts for much more than data.
pub fn weight(kernel: &Kernel) -> usize {
    let node = |form: &Form| match form {
        Form::Literal(_) => 1,
        Form::Id(Id::Item) => 2,
        Form::Id(_) | Form::Variable(_) => 3,
        _ => 4,
    };
    let nodes: usize = kernel.expressions().iter().map(|it| node(&it.form)).sum();
    let blocks: usize = kernel.statements().iter().map(|it| 8 + it.blocks.len()).sum();
    let called = kernel.functions.iter().filter(|it| !it.body.is_empty());
    let functions: usize = called.map(|it| 20 + 12 * it.parameters.len() + usize::from(it.returns.is_some())).sum();
    let code = nodes + blocks + functions + 4 * features::of_kernel(kernel).len();
    let data: usize = kernel.used().into_iter().map(|it| kernel.variables[it].ty.size()).sum();
    let (launch, build) = (&kernel.launch, &kernel.build);
    let oddities =
        usize::from(build.has_wide_ids) + usize::from(!build.contracts) + launch.axes.len() + launch.groups();
    (code << 20) + data + launch.items() + oddities
}
