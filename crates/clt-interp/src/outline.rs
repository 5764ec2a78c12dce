//! What a case's steps say as they are written, before anything is evaluated.

use std::collections::HashSet;

use clt_api::{Function, Part};
use clt_spec::{Action, Binding, Case, MemoryKind, Step};
use clt_syntax::ast::{Expr, ExprKind, Ident};

/// The steps directly inside it, or in the procedure that it does.
pub fn nested<'a>(case: &'a Case, step: &'a Step) -> Vec<&'a Step> {
    step.inner()
        .chain(step.procedure().and_then(|name| case.procedure(name)).into_iter().flat_map(|it| &it.steps))
        .collect()
}

/// Whether any step `matches`, at any depth.
pub fn any_step(case: &Case, matches: &dyn Fn(&Step) -> bool) -> bool {
    case.all_steps().any(matches)
}

/// Whether any `call` step names a function that `matches`.
pub fn calls_any(case: &Case, matches: &dyn Fn(&Function) -> bool) -> bool {
    any_step(case, &|step| match &step.action {
        Some(Action::Call(call)) => {
            call.function.as_name().and_then(|name| case.api.function(name)).is_some_and(matches)
        }
        _ => false,
    })
}

pub fn has_images(case: &Case) -> bool {
    case.memory.iter().any(|memory| memory.kind == MemoryKind::Image)
        || calls_any(case, &|function| function.part(Part::ImageFormat).is_some())
}

/// The extensions that it requires, itself or by a type, or cites as its rule.
pub fn extensions_asked_for(case: &Case) -> impl Iterator<Item = String> {
    let mut names = case.rule.clone();
    for condition in case.requires.iter().chain(case.all_steps().flat_map(|step| &step.requires)) {
        condition.walk(&mut |part| match &part.kind {
            ExprKind::Text(text) => names.extend(text.as_literal().map(str::to_owned)),
            ExprKind::Name(name) if &**name == "double" => names.push("cl_khr_fp64".into()),
            ExprKind::Name(name) if &**name == "half" => names.push("cl_khr_fp16".into()),
            _ => {}
        });
    }
    names.into_iter().filter(|name| clt_api::extension_names().any(|extension| extension == name))
}

/// Whether a memory object may lie in the host's own memory.
pub fn uses_host_memory(case: &Case) -> bool {
    const FLAG: &str = "CL_MEM_USE_HOST_PTR";
    let mut flags = case.memory.iter().flat_map(|memory| memory.declaration.with.iter());
    flags.any(|flag| names(case, flag, FLAG)) || mentions(case, FLAG)
}

pub fn has_checks(step: &Step) -> bool {
    step.wait.is_some()
        || !step.expect.is_empty()
        || step.stdout.is_some()
        || !step.check.is_empty()
        || step.tally.is_some()
}

/// A sole step that expects only an error also judges the making of declared memory, which nothing after it needs.
pub fn judge_of_declarations(case: &Case) -> Option<&Step> {
    let ([], [step]) = (&case.setup[..], &case.steps[..]) else { return None };
    let is_call = matches!(step.action, Some(Action::Call(_)));
    (step.error.is_some() && !is_call && step.when.is_none() && !has_checks(step)).then_some(step)
}

/// Visits each name that an expression uses, and those in the bodies of the functions that it leads to.
/// The second argument says whether the name stands in a body, which sees nothing that steps have bound.
pub fn each_name(case: &Case, expr: &Expr, visit: &mut dyn FnMut(&str, bool)) {
    let (mut pending, mut entered) = (vec![(expr, None)], HashSet::new());
    while let Some((expr, function)) = pending.pop() {
        expr.walk(&mut |part| {
            let is_parameter =
                |it: &clt_spec::Function| it.parameters.iter().any(|it| part.as_name() == Some(&it.name));
            let Some(name) = part.as_name().filter(|_| !function.is_some_and(is_parameter)) else { return };
            match case.function(name) {
                Some(called) if entered.insert(&called.name.name) => pending.push((&called.body, Some(called))),
                Some(_) => {}
                None => visit(name, function.is_some()),
            }
        });
    }
}

pub fn names(case: &Case, expr: &Expr, name: &str) -> bool {
    let mut found = false;
    each_name(case, expr, &mut |used, _| found |= used == name);
    found
}

/// Whether any `let`, condition, argument or expectation of the case `matches`.
pub fn any_expression(case: &Case, matches: &dyn Fn(&Expr) -> bool) -> bool {
    values(&case.lets).any(matches) || any_step(case, &|step| expressions(step).any(matches))
}

fn values(lets: &[(Ident, Binding)]) -> impl Iterator<Item = &Expr> {
    lets.iter().filter_map(|(_, binding)| if let Binding::Value(expr) = binding { Some(expr) } else { None })
}

/// Whether a step uses the name that runs even if no callback is ever called.
pub fn mentions_outside_callbacks(case: &Case, name: &str) -> bool {
    let (mut pending, mut seen) = (Vec::from_iter(case.setup.iter().chain(&case.steps)), HashSet::new());
    while let Some(step) = pending.pop() {
        if expressions(step).any(|expr| names(case, expr, name)) {
            return true;
        }
        if step.callback.is_empty() && step.procedure().is_none_or(|procedure| seen.insert(procedure)) {
            pending.extend(nested(case, step));
        }
    }
    false
}

pub fn mentions(case: &Case, name: &str) -> bool {
    any_expression(case, &|expr| names(case, expr, name))
}

fn expressions(step: &Step) -> impl Iterator<Item = &Expr> {
    let of_action: Vec<&Expr> = match &step.action {
        Some(Action::For(repeat)) => vec![&repeat.over],
        Some(Action::While(repeat)) => vec![&repeat.condition],
        Some(Action::Call(call) | Action::Do(call) | Action::Reference(call) | Action::Atomic(call)) => {
            call.arguments.iter().map(|argument| &argument.value).collect()
        }
        Some(Action::Run(launch)) => {
            let range = [&launch.global, &launch.local, &launch.offset].into_iter().flatten();
            launch.kernel.arguments.iter().map(|argument| &argument.value).chain(range).collect()
        }
        Some(Action::Group(_)) | None => Vec::new(),
    };
    let expected = step.expect.iter().map(|(_, expected)| &expected.data);
    let tallied = step.tally.iter().flat_map(|tally| &tally.values).map(|(_, value)| value);
    let conditions = step.check.iter().chain(&step.wait).chain(&step.when).chain(&step.requires);
    of_action.into_iter().chain(expected).chain(tallied).chain(conditions).chain(values(&step.lets))
}
