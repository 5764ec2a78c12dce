//! What a case's steps say as they are written, before anything is evaluated.

use clt_api::{Function, Part};
use clt_spec::{Action, Binding, Case, MemoryKind, Step};
use clt_syntax::ast::Expr;

pub fn nested(step: &Step) -> &[Step] {
    match &step.action {
        Some(Action::For(repeat)) => &repeat.steps,
        _ => &[],
    }
}

/// Whether any step `matches`, at any depth.
pub fn any_step(case: &Case, matches: &dyn Fn(&Step) -> bool) -> bool {
    any_among(&case.setup, matches) || any_among(&case.steps, matches)
}

pub fn any_among(steps: &[Step], matches: &dyn Fn(&Step) -> bool) -> bool {
    steps.iter().any(|step| matches(step) || any_among(nested(step), matches))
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

pub fn has_checks(step: &Step) -> bool {
    step.wait.is_some() || !step.expect.is_empty() || step.stdout.is_some() || !step.check.is_empty()
}

/// A sole step that expects only an error also judges the making of declared memory, which nothing after it needs.
pub fn judge_of_declarations(case: &Case) -> Option<&Step> {
    let ([], [step]) = (&case.setup[..], &case.steps[..]) else { return None };
    let is_call = matches!(step.action, Some(Action::Call(_)));
    (step.error.is_some() && !is_call && step.when.is_none() && !has_checks(step)).then_some(step)
}

pub fn names(expr: &Expr, name: &str) -> bool {
    let mut found = false;
    expr.walk(&mut |inner| found |= inner.as_name() == Some(name));
    found
}

/// Whether a name stands in any `let`, condition, argument or expectation of the case.
pub fn mentions(case: &Case, name: &str) -> bool {
    let in_lets =
        |lets: &[(_, Binding)]| lets.iter().any(|(_, it)| matches!(it, Binding::Value(it) if names(it, name)));
    in_lets(&case.lets) || any_step(case, &|step| in_lets(&step.lets) || expressions(step).any(|it| names(it, name)))
}

fn expressions(step: &Step) -> impl Iterator<Item = &Expr> {
    let of_action: Vec<&Expr> = match &step.action {
        Some(Action::For(repeat)) => vec![&repeat.over],
        Some(Action::Call(call)) => call.arguments.iter().map(|argument| &argument.value).collect(),
        Some(Action::Run(launch)) => {
            let range = [&launch.global, &launch.local, &launch.offset].into_iter().flatten();
            launch.kernel.arguments.iter().map(|argument| &argument.value).chain(range).collect()
        }
        None => Vec::new(),
    };
    let expected = step.expect.iter().map(|(_, expected)| &expected.data);
    let conditions = step.check.iter().chain(&step.wait).chain(&step.when).chain(&step.requires);
    of_action.into_iter().chain(expected).chain(conditions)
}
