//! Warnings about a case's steps as a whole.

use clt_spec::{Action, Step};
use clt_syntax::Diagnostic;

use super::has_checks;

fn checks_anything(step: &Step) -> bool {
    has_checks(step) || matches!(&step.action, Some(Action::For(repeat)) if repeat.steps.iter().any(checks_anything))
}

/// A warning at the first `run` after which nothing is checked.
pub fn unchecked_launch<'a>(steps: impl DoubleEndedIterator<Item = &'a Step>) -> Option<Diagnostic> {
    let unchecked = steps.rev().take_while(|step| !checks_anything(step));
    let warning = |step: &Step| match &step.action {
        Some(Action::Run(launch)) if step.error.is_none() => Some(
            Diagnostic::warning(launch.kernel.span, "nothing checks what this launch does")
                .note("the case passes whatever the kernel computes, unless it crashes")
                .help("add `expect`, `check` or `stdout`; if it need only run, say `error: CL_SUCCESS`"),
        ),
        Some(Action::For(repeat)) => unchecked_launch(repeat.steps.iter()),
        _ => None,
    };
    unchecked.filter_map(warning).last()
}
