//! Makes lengths, ranges and counts smaller.

use std::collections::BTreeSet;
use std::sync::Arc;

use clt_spec::{Action, Binding, Case};
use clt_syntax::ast::{Declaration, Expr, ExprKind};

use super::edit::{each_integer, each_step, gather};
use super::search::Search;
use super::stored::{Cutter, each_data, length_of};

/// Below this, every smaller number is worth a try.
const SMALL: u128 = 8;

fn each_size(case: &mut Case, visit: &mut dyn FnMut(&mut u128)) {
    for (_, binding) in &mut case.lets {
        match binding {
            Binding::Value(value) => each_integer(value, visit),
            Binding::Array(array) => array.dimensions.iter_mut().for_each(|length| each_integer(length, visit)),
        }
    }
    for Declaration { dimensions, data, .. } in case.memory.iter_mut().map(|memory| &mut memory.declaration) {
        let count = data.iter_mut().filter(|data| matches!(data.kind, ExprKind::Integer(..)));
        dimensions.iter_mut().chain(count).for_each(|size| each_integer(size, visit));
    }
    each_step(case, &mut |step| {
        let mut sizes: Vec<&mut Expr> = Vec::new();
        match &mut step.action {
            Some(Action::Run(launch)) => {
                sizes.extend([&mut launch.global, &mut launch.local, &mut launch.offset].into_iter().flatten());
                sizes.extend(Arc::make_mut(&mut launch.kernel.arguments).iter_mut().map(|it| &mut it.value));
            }
            // A call's numbers are left alone: with others, drivers may rightly differ in what they refuse.
            Some(Action::For(repeat)) => sizes.push(&mut repeat.over),
            _ => {}
        }
        sizes.extend(step.write.iter_mut().map(|(place, _)| place));
        sizes.extend(step.expect.iter_mut().map(|(place, _)| place));
        sizes.into_iter().for_each(|size| each_integer(size, visit));
    });
}

fn sizes(case: &Case) -> Vec<u128> {
    let mut sizes = Vec::new();
    each_size(&mut case.clone(), &mut |size| sizes.push(*size));
    sizes
}

/// Replaces each size by what `new` makes of its number and value, and cuts lists and files to the length of their memory.
fn resize(case: &mut Case, cutter: &Cutter, new: impl Fn(usize, u128) -> u128) {
    let lengths = |case: &Case| Vec::from_iter(case.memory.iter().map(|memory| length_of(memory).unwrap_or(0)));
    let (before, mut numbers) = (lengths(case), 0..);
    each_size(case, &mut |size| *size = new(numbers.next().unwrap_or_default(), *size));
    for (at, (before, after)) in before.into_iter().zip(lengths(case)).enumerate().filter(|(_, (a, b))| b < a) {
        let name = case.memory[at].name.name.clone();
        each_data(case, &mut |memory, data| {
            if memory == Some(&name) {
                cutter.keep(data, before, std::slice::from_ref(&(0..after)));
            }
        });
    }
}

fn runs_a_kernel(case: &Case) -> bool {
    let launches = gather(case, |step| match &step.action {
        Some(Action::Run(_)) => Some(true),
        Some(Action::Call(call)) => {
            call.function.as_name().map(|name| name.contains("NDRange") || name.ends_with("Task"))
        }
        _ => None,
    });
    launches.contains(&true)
}

/// What to try in place of a size, boldest first.
fn smaller(size: u128) -> BTreeSet<u128> {
    let steps = if size <= SMALL { Vec::from_iter(1..size) } else { vec![1, size / 16, size / 2, size - size / 4] };
    steps.into_iter().filter(|smaller| *smaller > 0).collect()
}

impl Search<'_> {
    /// Sizes that belong together are often equal or in proportion, so they are tried together before one by one.
    pub fn shrink_sizes(&mut self) {
        // A kernel may depend on any of them, and an overrun of local memory or a stray read seldom shows by itself.
        if !self.is_sanitized() && runs_a_kernel(&self.best) {
            return;
        }
        let cutter = &self.cutter();
        self.try_change(|case| resize(case, cutter, |_, size| size.min(1)));
        while self.try_change(|case| resize(case, cutter, |_, size| if size > SMALL { size / 2 } else { size })) {}
        for mut value in BTreeSet::from_iter(sizes(&self.best)).into_iter().rev() {
            let mut is_accepted = |value, new| {
                self.try_change(|case| resize(case, cutter, |_, size| if size == value { new } else { size }))
            };
            while let Some(new) = smaller(value).into_iter().find(|new| is_accepted(value, *new)) {
                value = new;
            }
        }
        for (number, mut value) in sizes(&self.best).into_iter().enumerate() {
            let mut is_accepted =
                |new| self.try_change(|case| resize(case, cutter, |at, size| if at == number { new } else { size }));
            while let Some(new) = smaller(value).into_iter().find(|new| is_accepted(*new)) {
                value = new;
            }
        }
    }
}
